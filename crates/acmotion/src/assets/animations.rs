//! Motion tables and rigs, baked when first asked for.

use std::sync::Arc;

use acmotion_dat::records;

use super::Assets;
use crate::anim::{Animation, MotionTable, Rig};
use crate::{AnimationId, MotionTableId, Result, SetupId};

impl Assets {
    /// A setup's placements and default animation. An animation or a placement that is bad is left
    /// out, and listed by [`Self::faults`].
    pub fn rig(&self, setup: SetupId) -> Result<Arc<Rig>> {
        self.0.rigs.get(setup.0, || {
            let setup: records::Setup = self.required("setup", setup.0)?;
            let animation = self.animation(AnimationId(setup.default_animation));
            let table = animation.map(MotionTable::looping).unwrap_or_default();
            Rig::bake(&setup, table, |fault| self.add_fault(fault))
        })
    }

    /// A table is baked with all of its animations, so that playing it never reads a file or takes
    /// a lock. Clips whose animation is missing or bad are left out.
    pub(crate) fn motion_table(&self, id: MotionTableId) -> Result<Arc<MotionTable>> {
        self.0.motion_tables.get(id.0, || {
            MotionTable::bake(&self.required("motion table", id.0)?, |id| Ok(self.animation(id)))
        })
    }

    fn animation(&self, id: AnimationId) -> Option<Arc<Animation>> {
        let bake = || match self.record(id.0)? {
            Some(record) => Ok(Animation::bake(id, &record)?.map(Arc::new)),
            None => Ok(None),
        };
        Option::clone(&*self.record_fault(self.0.animations.get(id.0, bake))?)
    }
}
