//! Where no mask is good: looks among all splits of a heap for eight values at once.
//!
//! Each value that is sought owns one bit in three tables, one for each of its hexadecimal digits. A byte shuffle looks
//! up a digit of many options at once, and a bit that survives all three tables is a match.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::limits::{Reservation, Stop};
use crate::solve::methods::nim::form::OctalCode;

const LANES: usize = 64;
/// The splits between two looks at what was found.
const CHUNK: usize = 8 * LANES;
const SOUGHT: usize = 8;
/// What three digits can tell apart.
const VALUE_LIMIT: usize = 1 << 12;

/// The values' low and high bytes, laid out so that both parts of successive splits lie at ascending addresses.
#[derive(Default)]
pub(super) struct Search {
    /// The heaps from 0 up, as far as a smaller part can be.
    small: [Vec<u8>; 2],
    /// The heaps from `end - 1` down, as far as a larger part can be.
    large: [Vec<u8>; 2],
    /// The first heap that there is no room for. 0 while the search is not in use.
    end: usize,
}

impl Search {
    /// Prepares for the heaps before `end`, if the game allows. Every option is below `span`.
    pub fn rebuild(
        &mut self,
        code: &OctalCode,
        values: &[u16],
        span: usize,
        end: usize,
        memory: &mut Reservation,
    ) -> Result<(), Stop> {
        self.suspend();
        // The last chunk runs on past the middle, where it meets the same splits again, and the one into equal parts.
        let least_total = values.len().saturating_sub(code.split.last().copied().unwrap_or(usize::MAX));
        if code.unequal || span > VALUE_LIMIT || least_total <= 2 * CHUNK {
            return Ok(());
        }
        let lengths = [end / 2 + CHUNK + 1, end - (least_total / 2 - CHUNK)];
        for (side, length) in [&mut self.small, &mut self.large].into_iter().zip(lengths) {
            for bytes in side {
                bytes.clear();
                memory.make_room(bytes, length)?;
                bytes.resize(length, 0);
            }
        }
        self.end = end;
        values.iter().enumerate().for_each(|(heap, &value)| self.record(heap, value));
        Ok(())
    }

    pub fn suspend(&mut self) {
        self.end = 0;
    }

    pub fn is_ready(&self) -> bool {
        self.end > 0
    }

    #[inline(always)]
    pub fn record(&mut self, heap: usize, value: u16) {
        for (side, index) in [(&mut self.small, heap), (&mut self.large, self.end - 1 - heap)] {
            for (bytes, byte) in side.iter_mut().zip(value.to_le_bytes()) {
                if let Some(place) = bytes.get_mut(index) {
                    *place = byte;
                }
            }
        }
    }

    /// The first of the ascending `candidates` that no split of `heap` has, when any of `takes` is removed first.
    ///
    /// The scan goes round and round. A candidate that is found gives its place to the next one, and the first to last
    /// a whole round is the answer.
    #[inline(always)]
    pub fn first_absent<S: Simd>(&self, simd: S, heap: usize, takes: &[usize], candidates: &[u16]) -> Option<u16> {
        let chunks = |take: usize| ((heap - take) / 2).div_ceil(CHUNK);
        let round: usize = takes.iter().map(|&take| chunks(take)).sum();
        // For each slot: its candidate's index, and the step at which that will have lasted a round.
        let (mut indexes, mut deadlines) = ([0; SOUGHT], [0; SOUGHT]);
        let mut tables = [u8x64::splat(simd, 0); 3];
        let digits = u8x64::from_fn(simd, |lane| lane as u8 % 16);
        let (mut vacant, mut next, mut step, mut take, mut chunk) = (u8::MAX, 0, 0, 0, 0);
        loop {
            tables = [tables[0] & !vacant, tables[1] & !vacant, tables[2] & !vacant];
            while vacant != 0 {
                let slot = vacant.trailing_zeros() as usize;
                if let Some(value) = candidates.get(next) {
                    for (place, table) in tables.iter_mut().enumerate() {
                        *table = digits.simd_eq((value >> (4 * place)) as u8 % 16).select(*table | 1 << slot, *table);
                    }
                }
                (indexes[slot], deadlines[slot]) = (next, step + round);
                (vacant, next) = (vacant & (vacant - 1), next + 1);
            }
            let least = *candidates.get(indexes.into_iter().fold(usize::MAX, usize::min))?;
            let deadline = deadlines.into_iter().fold(usize::MAX, usize::min);
            while vacant == 0 {
                if step == deadline {
                    return Some(least);
                }
                if chunk == chunks(takes[take]) {
                    (take, chunk) = ((take + 1) % takes.len(), 0);
                }
                let count = (chunks(takes[take]) - chunk).min(deadline - step);
                let scanned;
                (scanned, vacant) = self.scan(simd, heap - takes[take], 1 + chunk * CHUNK, count, tables);
                (step, chunk) = (step + scanned, chunk + scanned);
            }
        }
    }

    /// Scans at most `count` chunks of the splits of `total`, from the smaller part `first` on, until one has a match.
    /// Tells how many it scanned, and the slots that matched.
    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, total: usize, first: usize, count: usize, tables: [u8x64<S>; 3]) -> (usize, u8) {
        let mirrored = self.end - 1 - (total - first);
        let (small_low, small_high) =
            (chunks_from(&self.small[0], first, count), chunks_from(&self.small[1], first, count));
        let (large_low, large_high) =
            (chunks_from(&self.large[0], mirrored, count), chunks_from(&self.large[1], mirrored, count));
        for chunk in 0..count {
            let mut found = u8x64::splat(simd, 0);
            for at in 0..CHUNK / LANES {
                let load = |bytes: &[[u8; CHUNK]]| u8x64::from_slice(simd, &bytes[chunk][at * LANES..][..LANES]);
                let (low, high) = (load(small_low) ^ load(large_low), load(small_high) ^ load(large_high));
                found |= tables[0].swizzle_dyn_within_blocks(low & 15)
                    & tables[1].swizzle_dyn_within_blocks(low >> 4)
                    & tables[2].swizzle_dyn_within_blocks(high);
            }
            if !found.simd_eq(0).all_true() {
                return (chunk + 1, <[u8; LANES]>::from(found).iter().fold(0, |any, slots| any | slots));
            }
        }
        (count, 0)
    }
}

#[inline(always)]
fn chunks_from(bytes: &[u8], first: usize, count: usize) -> &[[u8; CHUNK]] {
    &bytes[first..].as_chunks().0[..count]
}
