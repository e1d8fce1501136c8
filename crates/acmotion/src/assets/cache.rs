use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::Result;

/// What has been baked, or has failed to bake, by record id.
pub(super) struct Cache<T>(RwLock<FxHashMap<u32, Result<Arc<T>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T> Cache<T> {
    /// No lock is held during `bake`. Two threads may both bake, with the same result.
    pub(super) fn get(&self, id: u32, bake: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&id) {
            return known.clone();
        }
        let baked = bake().map(Arc::new);
        self.0.write().unwrap_or_else(PoisonError::into_inner).entry(id).or_insert(baked).clone()
    }

    /// Drops what no landblock or body holds.
    pub(super) fn drop_unused(&self) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.retain(|_, baked| baked.as_ref().map_or(true, |it| Arc::strong_count(it) > 1));
    }
}
