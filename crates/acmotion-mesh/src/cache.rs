//! Shares what is in use, and keeps nothing else alive.

use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

pub struct Cache<K, V>(FxHashMap<K, Weak<V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        self.0.get(key)?.upgrade()
    }

    pub fn share(&mut self, key: K, value: V) -> Arc<V> {
        // Dead entries go before the table would grow, and leave room for as many as remain.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, value| value.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        let value = Arc::new(value);
        self.0.insert(key, Arc::downgrade(&value));
        value
    }
}
