//! Baked landblocks that all worlds share, within a budget of memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::Result;
use crate::map::Block;
use crate::space::LandblockId;

/// What baking gives. `None` if the source lacks the landblock.
pub(crate) type Baked = Result<Option<Arc<Block>>>;

/// Roughly the bytes that keeping a result takes.
pub(crate) fn bytes_of(baked: &Baked) -> usize {
    baked.as_ref().ok().and_then(Option::as_deref).map_or(256, |block| block.bytes)
}

/// Keeps the landblocks that were asked for last, and finds any other that a world still holds.
#[derive(Default)]
pub(crate) struct LandblockCache(Mutex<State>);

#[derive(Default)]
struct State {
    /// Each with its key in `by_age`.
    recent: BTreeMap<LandblockId, (Baked, u64)>,
    by_age: BTreeMap<u64, LandblockId>,
    /// Counts the requests.
    clock: u64,
    /// The size of all in `recent`.
    bytes: usize,
    /// Those that left `recent` while a world held them.
    still_held: BTreeMap<LandblockId, Weak<Block>>,
    /// The bytes that have left `recent` since the last clean-up.
    dropped: usize,
}

impl LandblockCache {
    /// No lock is held during `bake`. Two threads may both bake, and then get the same copy.
    ///
    /// Drops the oldest landblocks that are over `limit` bytes. Each time that it has dropped as
    /// much again, it calls `clean_up`.
    pub(super) fn get(
        &self,
        id: LandblockId,
        limit: usize,
        bake: impl FnOnce() -> Baked,
        clean_up: impl FnOnce(),
    ) -> Baked {
        let known = self.lock().find(id);
        let baked = known.unwrap_or_else(bake);

        let mut state = self.lock();
        let baked = state.find(id).unwrap_or(baked);
        state.put(id, baked.clone());
        // Freed after the lock is released.
        let mut evicted = Vec::new();
        while let Some((_, &oldest)) =
            state.by_age.first_key_value().filter(|_| state.bytes > limit)
        {
            evicted.extend(state.evict(oldest));
        }
        let is_due = state.dropped > limit;
        if is_due {
            state.dropped = 0;
            state.still_held.retain(|_, block| block.strong_count() > 0);
        }
        drop((state, evicted));
        if is_due {
            clean_up();
        }
        baked
    }

    /// Lets go of a landblock. It is freed unless a world holds it.
    pub(crate) fn release(&self, id: LandblockId) {
        let _freed_after_the_lock = self.lock().evict(id);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn find(&self, id: LandblockId) -> Option<Baked> {
        let recent = self.recent.get(&id).map(|(baked, _)| baked.clone());
        recent.or_else(|| Some(Ok(Some(self.still_held.get(&id)?.upgrade()?))))
    }

    fn put(&mut self, id: LandblockId, baked: Baked) {
        self.take(id);
        self.clock += 1;
        self.bytes += bytes_of(&baked);
        self.by_age.insert(self.clock, id);
        self.recent.insert(id, (baked, self.clock));
    }

    fn take(&mut self, id: LandblockId) -> Option<Baked> {
        self.still_held.remove(&id);
        let (baked, asked_at) = self.recent.remove(&id)?;
        self.by_age.remove(&asked_at);
        self.bytes -= bytes_of(&baked);
        Some(baked)
    }

    fn evict(&mut self, id: LandblockId) -> Option<Baked> {
        if !self.recent.contains_key(&id) {
            return None;
        }
        let baked = self.take(id)?;
        self.dropped = self.dropped.saturating_add(bytes_of(&baked));
        if let Ok(Some(block)) = &baked
            && Arc::strong_count(block) > 1
        {
            self.still_held.insert(id, Arc::downgrade(block));
        }
        Some(baked)
    }
}
