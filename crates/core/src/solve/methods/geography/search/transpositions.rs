//! The settled nodes, in one bounded table that all threads share. An entry holds its whole key.
//!
//! Each entry is a sequence lock: a reader takes the key only if the head is the same before and after.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::pairing_test::Node;
use super::set::Set;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

const WAYS: usize = 4;
const LEAST_BUCKETS: usize = 16;

// A head, from its lowest bit: the result, the tag (mover, vertex, and a bit that says it is whole), the logarithm
// of the work that it saves, and a count of writes. Checkpoints store all but the count.
const WON: u64 = 1;
const WHOLE: u64 = 1 << 18;
const TAG: u64 = (WHOLE << 1) - 2;
const BEING_WRITTEN: u64 = 1 << 19;
const WORK_SHIFT: u32 = 20;
const ONE_WRITE: u64 = 1 << 28;

/// A checkpoint has the entries that save at least 2 to this power of nodes, as far as so many words hold them.
const LEAST_SAVED_LEVEL: usize = 4;
const MAX_SAVED_WORDS: usize = 1 << 22;

fn work_level(head: u64) -> usize {
    (head >> WORK_SHIFT & 63) as usize
}

struct Entry<const W: usize> {
    head: AtomicU64,
    free: [AtomicU64; W],
}

#[repr(align(64))]
struct Bucket<const W: usize>([Entry<W>; WAYS]);

pub(super) struct TranspositionTable<const W: usize> {
    buckets: Vec<Bucket<W>>,
    memory: Reservation,
}

impl<const W: usize> Node<W> {
    #[inline]
    fn tag(&self) -> u64 {
        WHOLE | (self.at as u64) << 2 | (self.mover as u64) << 1
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.free.0.iter().fold(self.tag().wrapping_mul(ODD), |hash, word| {
            let product = u128::from(hash ^ word) * u128::from(ODD);
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(ODD)
        })
    }
}

impl<const W: usize> TranspositionTable<W> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Self::with_buckets(LEAST_BUCKETS, budget)
    }

    fn with_buckets(count: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((count * size_of::<Bucket<W>>()) as u64)?;
        let entry = |_| Entry { head: AtomicU64::new(0), free: std::array::from_fn(|_| AtomicU64::new(0)) };
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| Stop::Memory)?;
        buckets.resize_with(count, || Bucket(std::array::from_fn(entry)));
        Ok(Self { buckets, memory })
    }

    /// Grows to hold so many entries, as far as two thirds of the free memory go.
    pub fn make_room(&mut self, entries: u64, budget: &Budget) {
        let affordable = budget.free_memory().min(isize::MAX as u64) / 3 * 2 / size_of::<Bucket<W>>() as u64;
        let present = self.buckets.len() as u64;
        let count = (entries / WAYS as u64).max(3 * present).min(affordable);
        if entries / WAYS as u64 <= present || count < present + present / 2 {
            return;
        }
        let Ok(larger) = Self::with_buckets(count as usize, budget) else { return };
        self.entries().for_each(|(head, free)| larger.store_entry(head, free));
        (self.buckets, self.memory) = (larger.buckets, larger.memory);
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Set<W>)> {
        let entries = self.buckets.iter().flat_map(|bucket| &bucket.0).map(|entry| (entry.head.load(Relaxed), entry));
        let whole = entries.filter(|(head, _)| head & WHOLE != 0);
        whole.map(|(head, entry)| (head, Set(std::array::from_fn(|index| entry.free[index].load(Relaxed)))))
    }

    fn store_entry(&self, head: u64, free: Set<W>) {
        let node = Node { free, at: (head >> 2) as u16 as usize, mover: Side::BOTH[(head >> 1 & 1) as usize] };
        self.store(&node, head & WON != 0, 1 << work_level(head));
    }

    /// Appends each entry as its head and the halves of its words, the low ones first.
    pub fn save(&self, words: &mut Vec<u32>) {
        let mut counts = [0; 64];
        self.entries().for_each(|(head, _)| counts[work_level(head)] += 1);
        let fits = |level: &usize| counts[*level..].iter().sum::<usize>() * (1 + 2 * W) <= MAX_SAVED_WORDS;
        let least = (LEAST_SAVED_LEVEL..64).find(fits).unwrap_or(64);
        for (head, free) in self.entries().filter(|&(head, _)| work_level(head) >= least) {
            words.push((head % ONE_WRITE) as u32);
            words.extend(free.0.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]));
        }
    }

    pub fn resume(&mut self, words: &[u32], budget: &Budget) {
        self.make_room(4 * (words.len() / (1 + 2 * W)) as u64, budget);
        for entry in words.chunks_exact(1 + 2 * W) {
            let word = |index: usize| u64::from(entry[1 + 2 * index]) | u64::from(entry[2 + 2 * index]) << 32;
            self.store_entry(entry[0].into(), Set(std::array::from_fn(word)));
        }
    }

    #[inline]
    fn bucket(&self, node: &Node<W>) -> &[Entry<W>; WAYS] {
        &self.buckets[((u128::from(node.hash()) * self.buckets.len() as u128) >> 64) as usize].0
    }

    #[inline]
    pub fn prefetch(&self, node: &Node<W>) {
        let bucket = self.bucket(node);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it only hints at an address that is valid anyway.
        unsafe {
            std::arch::x86_64::_mm_prefetch(bucket.as_ptr().cast(), std::arch::x86_64::_MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0].head.load(Relaxed));
    }

    /// Whether the player to move wins, if that is known.
    #[inline]
    pub fn find(&self, node: &Node<W>) -> Option<bool> {
        for entry in self.bucket(node) {
            let head = entry.head.load(Acquire);
            if (head & TAG == node.tag()) & entry.holds(node) {
                fence(Acquire);
                return (entry.head.load(Relaxed) == head).then_some(head & WON != 0);
            }
        }
        None
    }

    /// Takes the place of the entry that saves the least work.
    #[inline]
    pub fn store(&self, node: &Node<W>, wins: bool, work: u64) {
        let worth = |head: u64| head & (ONE_WRITE - 1) & !(WHOLE - 1);
        let heads = self.bucket(node).iter().map(|entry| (entry, entry.head.load(Relaxed)));
        let Some((entry, head)) = heads.min_by_key(|&(_, head)| worth(head)) else { return };
        let locked = head & !WHOLE | BEING_WRITTEN;
        if head & BEING_WRITTEN != 0 || entry.head.compare_exchange(head, locked, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        entry.free.iter().zip(node.free.0).for_each(|(cell, word)| cell.store(word, Relaxed));
        let writes = (head & !(ONE_WRITE - 1)).wrapping_add(ONE_WRITE);
        entry.head.store(writes | u64::from(work.max(1).ilog2()) << WORK_SHIFT | node.tag() | u64::from(wins), Release);
    }
}

impl<const W: usize> Entry<W> {
    #[inline]
    fn holds(&self, node: &Node<W>) -> bool {
        self.free.iter().zip(node.free.0).all(|(cell, word)| cell.load(Relaxed) == word)
    }
}
