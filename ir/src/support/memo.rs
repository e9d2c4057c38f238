//! Remembering recent answers.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A map for answers that can be worked out again. It forgets them all when it is full, so that
/// keys which never recur do not push it out of the processor's cache.
pub struct Memo<K, V>(FxHashMap<K, V>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// As many as a table of 2,048 buckets takes.
    const CAPACITY: usize = 1792;

    /// The answer for `key`, if it is still known.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(key)
    }

    /// Remembers an answer.
    pub fn insert(&mut self, key: K, value: V) {
        if self.0.len() == Self::CAPACITY {
            self.0.clear();
        }
        self.0.insert(key, value);
    }
}
