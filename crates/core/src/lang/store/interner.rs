//! Sequences that are too large for a cell. Each is kept once, under a number, and read without a lock.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashTable;

const SHARDS: usize = 16;

/// The hash is a polynomial in this odd number, so that a slice's hash follows from that of the whole.
const BASE: u64 = super::MIXER;
const BASE_INVERSE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(BASE.wrapping_mul(BASE_INVERSE) == 1);

/// An entry with its place in the table, and the spare room of both.
const BYTES_PER_ENTRY: u64 = 112;

/// Slices share the members of the sequence that they were cut from.
#[derive(Clone)]
struct Entry {
    block: Arc<[i64]>,
    range: Range<u32>,
    hash: u64,
}

impl Entry {
    #[inline]
    fn members(&self) -> &[i64] {
        &self.block[self.range.start as usize..self.range.end as usize]
    }
}

#[derive(Default)]
pub(super) struct Interner {
    entries: boxcar::Vec<Entry>,
    /// Each entry's number, and half of its mixed hash.
    tables: [Mutex<HashTable<(u32, u32)>>; SHARDS],
    bytes: AtomicU64,
}

fn extend_hash(hash: u64, members: &[i64]) -> u64 {
    members.iter().fold(hash, |hash, &member| hash.wrapping_mul(BASE).wrapping_add(member as u64))
}

fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Interner {
    #[inline]
    pub fn get(&self, number: usize) -> &[i64] {
        self.entries.get(number).map_or(&[], Entry::members)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    pub fn intern(&self, members: &[i64]) -> usize {
        let hash = extend_hash(0, members);
        self.find_or_add(members, hash, || {
            self.bytes.fetch_add(size_of_val(members) as u64, Ordering::Relaxed);
            Entry { block: members.into(), range: 0..members.len() as u32, hash }
        })
    }

    /// Takes time in proportion to the part kept or the part cut off, whichever is shorter.
    pub fn intern_slice(&self, number: usize, range: Range<usize>) -> usize {
        let whole = &self.entries[number];
        let (members, kept) = (whole.members(), range.len());
        let hash = if 2 * kept < members.len() {
            extend_hash(0, &members[range.clone()])
        } else {
            let (front, back) = (&members[..range.start], &members[range.end..]);
            let to_end = whole.hash.wrapping_sub(extend_hash(0, back));
            let to_end = to_end.wrapping_mul(BASE_INVERSE.wrapping_pow(back.len() as u32));
            to_end.wrapping_sub(extend_hash(0, front).wrapping_mul(BASE.wrapping_pow(kept as u32)))
        };
        let start = whole.range.start + range.start as u32;
        self.find_or_add(&members[range], hash, || Entry {
            block: whole.block.clone(),
            range: start..start + kept as u32,
            hash,
        })
    }

    fn find_or_add(&self, members: &[i64], hash: u64, entry: impl FnOnce() -> Entry) -> usize {
        let hash = hash.wrapping_add((members.len() as u64) << 40);
        let mixed = (hash ^ hash >> 32).wrapping_mul(BASE);
        let tag = (mixed >> 32) as u32;
        let mut table = self.tables[(mixed >> 28) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |&(number, other_tag): &(u32, u32)| {
            other_tag == tag && {
                let other = self.get(number as usize);
                std::ptr::eq(other, members) || other == members
            }
        };
        if let Some(&(number, _)) = table.find(spread(tag), is_it) {
            return number as usize;
        }
        let number = self.entries.push(entry());
        self.bytes.fetch_add(BYTES_PER_ENTRY, Ordering::Relaxed);
        table.insert_unique(spread(tag), (number as u32, tag), |entry| spread(entry.1));
        number
    }
}
