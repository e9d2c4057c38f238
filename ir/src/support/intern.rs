//! The table behind every interned id. It grows through `&self`, from any thread.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use std::sync::atomic::{AtomicU64, Ordering};

use append_only_vec::AppendOnlyVec;
use hashbrown::HashTable;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

/// Defines a 4-byte index into one of a context's tables.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            pub(crate) const fn at(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// A small number for side tables. It depends on timing, so it must not decide an order.
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    };
}
pub(crate) use id;

const SHARDS: usize = 32;
const RECENT: usize = 2048;

/// Each on its own cache line, so that threads in different shards do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Slot>>);

/// The hash is kept so that growing a shard does not touch the items.
#[derive(Clone, Copy)]
struct Slot {
    index: u32,
    hash: u32,
}

/// Lookups compare contents, so a slot left behind by an edited item is harmless.
pub(crate) struct Interner<T> {
    pub(crate) items: AppendOnlyVec<T>,
    shards: Box<[Shard; SHARDS]>,
    /// The slots last looked up, by hash. Most lookups end here, with no lock and no write.
    recent: Box<[AtomicU64]>,
}

impl<T> Interner<T> {
    fn shard<K: Hash + ?Sized>(&self, key: &K) -> (&Mutex<HashTable<Slot>>, u32) {
        let hash = FxBuildHasher.hash_one(key);
        (&self.shards[(hash >> 40) as usize % SHARDS].0, hash as u32)
    }

    fn find_in<K: Eq + ?Sized>(&self, shard: &HashTable<Slot>, hash: u32, key: &K) -> Option<usize>
    where
        T: Borrow<K>,
    {
        let same = |slot: &Slot| slot.hash == hash && self.items[slot.index as usize].borrow() == key;
        shard.find(spread(hash), same).map(|slot| slot.index as usize)
    }

    pub(crate) fn find<K: Hash + Eq + ?Sized>(&self, key: &K) -> Option<usize>
    where
        T: Borrow<K>,
    {
        let (shard, hash) = self.shard(key);
        self.find_in(&shard.lock(), hash, key)
    }

    /// The index of the item equal to `key`, which `own` turns into an item if there is none.
    pub(crate) fn intern<K: Hash + Eq + ?Sized, Q: Borrow<K>>(&self, key: Q, own: impl FnOnce(Q) -> T) -> usize
    where
        T: Borrow<K>,
    {
        self.find_or_push(key, |key| self.items.push(own(key)))
    }

    /// The index of the item equal to `key`. If there is none, `push` adds it and gives its index.
    pub(crate) fn find_or_push<K: Hash + Eq + ?Sized, Q: Borrow<K>>(
        &self,
        key: Q,
        push: impl FnOnce(Q) -> usize,
    ) -> usize
    where
        T: Borrow<K>,
    {
        let (shard, hash) = self.shard(key.borrow());
        let recent = self.recent.get(hash as usize % RECENT);
        let packed = recent.map_or(0, |recent| recent.load(Ordering::Acquire));
        if let Some(index) = (packed as u32 as usize).checked_sub(1).filter(|_| (packed >> 32) as u32 == hash)
            && self.items[index].borrow() == key.borrow()
        {
            return index;
        }
        let mut shard = shard.lock();
        if let Some(index) = self.find_in(&shard, hash, key.borrow()) {
            if let Some(recent) = recent {
                recent.store(u64::from(hash) << 32 | (index as u64 + 1), Ordering::Release);
            }
            return index;
        }
        let index = push(key);
        insert(&mut shard, index, hash);
        index
    }

    /// Frees the cache of recent lookups, which outweighs the items of a small module.
    pub(crate) fn drop_cache(&mut self) {
        self.recent = Box::default();
    }

    /// Changes the item at `index`, where lookups of what it has become will then find it.
    pub(crate) fn edit<K: Hash + ?Sized>(&mut self, index: usize, change: impl FnOnce(&mut T))
    where
        T: Borrow<K>,
    {
        change(&mut self.items[index]);
        let (shard, hash) = self.shard(self.items[index].borrow());
        insert(&mut shard.lock(), index, hash);
    }
}

fn insert(shard: &mut HashTable<Slot>, index: usize, hash: u32) {
    shard.insert_unique(spread(hash), Slot { index: index as u32, hash }, |slot| spread(slot.hash));
}

/// The table reads both ends of a 64-bit hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) * 0x1_0000_0001
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            items: AppendOnlyVec::new(),
            shards: Box::default(),
            recent: (0..RECENT).map(|_| AtomicU64::new(0)).collect(),
        }
    }
}

impl<T: Clone> Clone for Interner<T> {
    fn clone(&self) -> Self {
        let shards = Box::new(std::array::from_fn(|i| Shard(Mutex::new(self.shards[i].0.lock().clone()))));
        Self { items: self.items.clone(), shards, ..Self::default() }
    }
}
