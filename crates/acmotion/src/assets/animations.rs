//! Motion tables and rigs, baked when first asked for.

use std::sync::Arc;

use acmotion_dat::records;

use super::Assets;
use crate::anim::{Animation, MotionTable, Rig};
use crate::error::within;
use crate::{AnimationId, Hook, Motion, MotionTableId, Result, SetupId};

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

    /// The seconds that `motion` takes at `speed` (0.001 to 1,000), when a body with this table is
    /// given it in `stance` while `from` is its cycle. That is an action with its way there and back,
    /// or the links into a cycle or a stance. `None` if the table lacks any of the three.
    ///
    /// `hook` gets each hook that playing it would fire, in order, with its seconds from the start.
    ///
    /// ```
    /// # use acmotion::*;
    /// # let assets = Assets::new(acmotion_build::demo::world());
    /// let (table, stance) = (MotionTableId::HUMAN, Motion::NON_COMBAT);
    /// let mut blows = Vec::new();
    /// let length = assets.time_motion(table, stance, Motion::READY, Motion::WAVE, 1.5, |at, hook| {
    ///     blows.extend(matches!(hook.kind, HookKind::Attack(_)).then_some(at));
    /// })?;
    /// assert!(length.is_some() && blows.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn time_motion(
        &self,
        table: MotionTableId,
        stance: Motion,
        from: Motion,
        motion: Motion,
        speed: f32,
        hook: impl FnMut(f32, Hook),
    ) -> Result<Option<f32>> {
        let speed = within("speed", speed, 0.001..=1000.0)?;
        Ok(self.motion_table(table)?.time_motion((stance, from), (motion, speed), hook))
    }

    /// A table is baked with all of its animations, so that playing it never reads a file or takes
    /// a lock. Clips whose animation is missing or bad are left out.
    pub(crate) fn motion_table(&self, id: MotionTableId) -> Result<Arc<MotionTable>> {
        self.0.motion_tables.get(id.0, || {
            MotionTable::bake(&self.required("motion table", id.0)?, |id| Ok(self.animation(id)))
        })
    }

    pub(crate) fn animation(&self, id: AnimationId) -> Option<Arc<Animation>> {
        let bake = || match self.record(id.0)? {
            Some(record) => Ok(Animation::bake(id, &record)?.map(Arc::new)),
            None => Ok(None),
        };
        Option::clone(&*self.record_fault(self.0.animations.get(id.0, bake))?)
    }
}
