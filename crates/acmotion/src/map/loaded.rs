//! The landblocks that one world holds, where a step finds them with no lock or reference count.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::assets::{Baked, bytes_of};
use crate::space::LandblockId;

type Column = Box<[OnceLock<Baked>; 256]>;

/// Steps and queries borrow from this set, so it only grows. To drop landblocks, make a [subset](Self::subset).
pub(super) struct LoadedBlocks {
    columns: [OnceLock<Column>; 256],
    /// The size of the landblocks that steps and queries have brought in.
    bytes_reached: AtomicUsize,
    /// The landblocks that the caller asked to have loaded.
    preloaded: Mutex<BTreeSet<LandblockId>>,
}

impl Default for LoadedBlocks {
    fn default() -> Self {
        Self {
            columns: [const { OnceLock::new() }; 256],
            bytes_reached: AtomicUsize::new(0),
            preloaded: Mutex::default(),
        }
    }
}

impl LoadedBlocks {
    #[inline]
    pub(super) fn get(&self, id: LandblockId) -> Option<&Baked> {
        self.columns[usize::from(id.x())].get()?[usize::from(id.y())].get()
    }

    /// Adds a landblock, unless another thread just has.
    pub(super) fn insert(&self, id: LandblockId, baked: Baked) -> &Baked {
        let column = &self.columns[usize::from(id.x())];
        let column = column.get_or_init(|| Box::new([const { OnceLock::new() }; 256]));
        column[usize::from(id.y())].get_or_init(|| baked)
    }

    /// As [`Self::insert`], and counts it toward [`Self::bytes_reached`].
    pub(super) fn insert_reached(&self, id: LandblockId, baked: Baked) -> &Baked {
        self.bytes_reached.fetch_add(bytes_of(&baked), Ordering::Relaxed);
        self.insert(id, baked)
    }

    #[inline]
    pub(super) fn bytes_reached(&self) -> usize {
        self.bytes_reached.load(Ordering::Relaxed)
    }

    pub(super) fn preloaded(&self) -> MutexGuard<'_, BTreeSet<LandblockId>> {
        self.preloaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A new set with those of `ids` that this one has.
    pub(super) fn subset(&self, ids: impl IntoIterator<Item = LandblockId>) -> Self {
        let (subset, preloaded) = (Self::default(), self.preloaded());
        for (id, baked) in ids.into_iter().filter_map(|id| Some((id, self.get(id)?))) {
            subset.insert(id, baked.clone());
            subset.preloaded().extend(preloaded.get(&id));
        }
        subset
    }

    /// By rising id.
    pub(super) fn iter(&self) -> impl Iterator<Item = (LandblockId, &Baked)> {
        let columns = (0..=255).zip(&self.columns).filter_map(|(x, c)| Some((x, c.get()?)));
        columns.flat_map(|(x, column)| {
            let slots = (0..=255).zip(column.iter());
            slots.filter_map(move |(y, slot)| Some((LandblockId::new(x, y), slot.get()?)))
        })
    }
}
