//! A transposition table that threads share. It keeps whole keys, so that it can forget but never mistake.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::DefaultHashBuilder;

use crate::limits::{Budget, Reservation, Stop};

const WAYS: usize = 3;
const TAG_BITS: usize = 32 / WAYS;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;
const FIRST_BUCKETS: usize = 1 << 8;

#[derive(Clone, Copy, Default)]
struct Entry<K, V> {
    key: K,
    value: V,
    /// The bit length of the work that it saves. 0 for a free entry.
    worth: u8,
}

type Bucket<K, V> = Mutex<[Entry<K, V>; WAYS]>;

pub(super) struct TranspositionTable<K, V> {
    buckets: Vec<Bucket<K, V>>,
    /// For each bucket, a few bits of each entry's hash. Most keys that are sought are absent, and these say so
    /// without a lock and from the processor's cache.
    tags: Vec<AtomicU32>,
    hasher: DefaultHashBuilder,
    memory: Reservation,
}

/// A panic in one thread ends the search, so a poisoned lock needs no care.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Copy + Default + Eq + Hash, V: Copy + Default> TranspositionTable<K, V> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Self::with_buckets(FIRST_BUCKETS, DefaultHashBuilder::default(), budget)
    }

    fn with_buckets(count: usize, hasher: DefaultHashBuilder, budget: &Budget) -> Result<Self, Stop> {
        let (mut buckets, mut tags, mut memory) = (Vec::new(), Vec::new(), budget.empty_reservation());
        memory.make_room(&mut buckets, count)?;
        buckets.resize_with(count, Bucket::default);
        memory.make_room(&mut tags, count)?;
        tags.resize_with(count, AtomicU32::default);
        Ok(Self { buckets, tags, hasher, memory })
    }

    pub fn capacity(&self) -> u64 {
        (self.buckets.len() * WAYS) as u64
    }

    /// Grows fourfold, or as far as leaves memory for other work. Says whether it grew.
    pub fn grow(&mut self, budget: &Budget) -> bool {
        let affordable = budget.free_memory() / 4 * 3 / size_of::<Bucket<K, V>>() as u64;
        let count = affordable.min(4 * self.buckets.len() as u64) as usize;
        let larger = (count >= 2 * self.buckets.len()).then(|| Self::with_buckets(count, self.hasher.clone(), budget));
        let Some(Ok(larger)) = larger else { return false };
        let Self { buckets, memory: _memory, .. } = std::mem::replace(self, larger);
        for entry in buckets.iter().flat_map(|bucket| *lock(bucket)).filter(|entry| entry.worth > 0) {
            self.update(self.hash(&entry.key), &entry.key, 1 << (entry.worth - 1), |value| *value = entry.value);
        }
        true
    }

    #[inline]
    pub fn hash(&self, key: &K) -> u64 {
        self.hasher.hash_one(key)
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<V> {
        let index = self.index(hash);
        let tags = self.tags[index].load(Relaxed);
        if (0..WAYS).all(|way| (tags >> (way * TAG_BITS) ^ hash as u32) & TAG_MASK != 0) {
            return None;
        }
        lock(&self.buckets[index]).iter().find(|entry| entry.key == *key && entry.worth > 0).map(|entry| entry.value)
    }

    /// Changes the key's value, which is the default if the key is new. Finding this out took `work` positions.
    #[inline]
    pub fn update(&self, hash: u64, key: &K, work: u64, change: impl FnOnce(&mut V)) {
        let index = self.index(hash);
        let mut bucket = lock(&self.buckets[index]);
        let way = (0..WAYS).min_by_key(|&way| (bucket[way].key != *key, bucket[way].worth)).unwrap_or_default();
        let (entry, tags, shift) = (&mut bucket[way], &self.tags[index], way * TAG_BITS);
        tags.store(tags.load(Relaxed) & !(TAG_MASK << shift) | (hash as u32 & TAG_MASK) << shift, Relaxed);
        if entry.key != *key {
            *entry = Entry { key: *key, ..Entry::default() };
        }
        entry.worth = entry.worth.max(work.max(1).ilog2() as u8 + 1);
        change(&mut entry.value);
    }
}
