//! Motion tables and rigs, baked when first asked for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acmotion_dat::{Source, records};
use rustc_hash::FxHashMap;

use super::animation::Animation;
use super::{MotionTable, Rig};
use crate::{AnimationId, Error, MotionTableId, Result, SetupId};

/// Bakes each record once. A table is baked with all of its animations, which other tables share,
/// so that playing it never reads a file or takes a lock.
#[derive(Debug)]
pub(crate) struct Library {
    source: Arc<dyn Source>,
    shelves: Mutex<Shelves>,
}

#[derive(Debug, Default)]
struct Shelves {
    tables: FxHashMap<MotionTableId, Arc<MotionTable>>,
    /// `None` for one that is missing or bad.
    animations: FxHashMap<AnimationId, Option<Arc<Animation>>>,
    rigs: FxHashMap<SetupId, Arc<Rig>>,
    faults: Vec<Error>,
}

impl Library {
    pub fn new(source: Arc<dyn Source>) -> Self {
        Self { source, shelves: Mutex::default() }
    }

    /// Clips whose animation is missing or bad are left out of the table.
    pub fn motion_table(&self, id: MotionTableId) -> Result<Arc<MotionTable>> {
        let shelves = &mut *self.shelves();
        if let Some(table) = shelves.tables.get(&id) {
            return Ok(table.clone());
        }
        let missing = Error::MissingRecord { kind: "motion table", id: id.0 };
        let record = self.source.get(id.0)?.ok_or(missing)?;
        let table = MotionTable::bake(&record, |id| Ok(self.shared_animation(id, shelves)))?;
        Ok(shelves.tables.entry(id).or_insert(Arc::new(table)).clone())
    }

    /// A default animation that is missing or bad is left out.
    pub fn rig(&self, id: SetupId) -> Result<Arc<Rig>> {
        let shelves = &mut *self.shelves();
        if let Some(rig) = shelves.rigs.get(&id) {
            return Ok(rig.clone());
        }
        let missing = Error::MissingRecord { kind: "setup", id: id.0 };
        let found = if id.0 >> 24 == 2 { self.source.get(id.0)? } else { None };
        let setup: records::Setup = found.ok_or(missing)?;
        let animation = Some(AnimationId(setup.default_animation)).filter(|id| id.0 != 0);
        let animation = animation.and_then(|id| self.shared_animation(id, shelves));
        let table = animation.map(MotionTable::looping).unwrap_or_default();
        let rig = Rig::bake(&setup, table, |fault| shelves.faults.push(fault))?;
        Ok(shelves.rigs.entry(id).or_insert(Arc::new(rig)).clone())
    }

    fn shared_animation(&self, id: AnimationId, shelves: &mut Shelves) -> Option<Arc<Animation>> {
        let bake = || {
            let baked = self.animation(id).map_err(|fault| shelves.faults.push(fault));
            baked.unwrap_or_default().map(Arc::new)
        };
        shelves.animations.entry(id).or_insert_with(bake).clone()
    }

    fn animation(&self, id: AnimationId) -> Result<Option<Animation>> {
        self.source.get(id.0)?.map_or(Ok(None), |record| Animation::bake(id, &record))
    }

    /// What is wrong with each animation or placement that was left out for being bad.
    pub fn faults(&self) -> Vec<Error> {
        self.shelves().faults.clone()
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        // Only whole entries are ever added, so a source that panicked has left nothing half done.
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
