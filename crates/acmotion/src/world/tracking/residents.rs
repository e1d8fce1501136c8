//! Bodies by the landblock of their cell. A dungeon's rooms lie outside their landblock's square, so
//! the broad phase cannot answer this.

use std::collections::BTreeMap;

use super::entry;
use crate::{BodyId, LandblockId};

#[derive(Clone, Default)]
pub(super) struct Residents {
    /// A list that empties is kept, so that coming back allocates nothing.
    lists: BTreeMap<LandblockId, Vec<BodyId>>,
    /// By slot, the body's list and its index there.
    places: Vec<Option<(LandblockId, u32)>>,
}

impl Residents {
    /// In an order that must have no say in any result.
    pub(super) fn of(&self, landblock: LandblockId) -> &[BodyId] {
        self.lists.get(&landblock).map_or(&[], Vec::as_slice)
    }

    /// Moves a body to the list of a landblock, or with `None` takes it out.
    pub(super) fn file(&mut self, id: BodyId, landblock: Option<LandblockId>) {
        let old = *entry(&mut self.places, id);
        if old.map(|(landblock, _)| landblock) == landblock {
            return;
        }
        if let Some((landblock, index)) = old {
            let list = self.lists.entry(landblock).or_default();
            list.swap_remove(index as usize);
            if let Some(&moved) = list.get(index as usize) {
                *entry(&mut self.places, moved) = old;
            }
        }
        *entry(&mut self.places, id) = landblock.map(|landblock| {
            let list = self.lists.entry(landblock).or_default();
            list.push(id);
            (landblock, list.len() as u32 - 1)
        });
    }
}
