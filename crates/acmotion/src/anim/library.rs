//! Motion tables, baked when first asked for, and rest poses.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acmotion_dat::{Source, records};
use rustc_hash::FxHashMap;

use super::MotionTable;
use super::animation::{Animation, sound_frame};
use crate::{AnimationId, Error, Frame, MotionTableId, Result};

/// The placement that a figure shows without a clip, if its setup has one.
const RESTING_PLACEMENT: u32 = 0x65;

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
    bad_animations: Vec<AnimationId>,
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
        let table = MotionTable::bake(&record, |id| {
            let animation = shelves.animations.entry(id).or_insert_with(|| {
                let baked = self.animation(id).inspect_err(|_| shelves.bad_animations.push(id));
                baked.unwrap_or_default().map(Arc::new)
            });
            Ok(animation.clone())
        })?;
        Ok(shelves.tables.entry(id).or_insert(Arc::new(table)).clone())
    }

    fn animation(&self, id: AnimationId) -> Result<Option<Animation>> {
        self.source.get(id.0)?.map_or(Ok(None), |record| Animation::bake(id, &record))
    }

    /// What is wrong with each animation that was left out of a table for being bad.
    pub fn faults(&self) -> Vec<Error> {
        let bad = self.shelves().bad_animations.clone();
        bad.into_iter().filter_map(|id| self.animation(id).err()).collect()
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        // Only whole entries are ever added, so a source that panicked has left nothing half done.
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A frame for each of a setup's parts, for when no clip poses it.
pub(crate) fn rest_pose(setup: &records::Setup) -> Result<Arc<[Frame]>> {
    let placed = setup.placement(RESTING_PLACEMENT).map_or(&[][..], |pose| &pose.parts);
    let part = |index| {
        let frame = placed.get(index).map_or(Some(Frame::IDENTITY), sound_frame);
        frame.ok_or_else(|| {
            Error::bad_record(setup.id, format!("part {index} rests at no likely place"))
        })
    };
    (0..setup.parts.len()).map(part).collect()
}
