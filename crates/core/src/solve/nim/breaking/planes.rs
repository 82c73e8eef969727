//! One bit plane for each nim value, over the most recent heaps.
//!
//! Fix one part of a split, the *anchor*. The other parts of a block of consecutive heaps are then consecutive too, so
//! one shifted read of a plane tells, for the whole block, which heaps have one particular option.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::for_each_heap;
use crate::limits::{Reservation, Stop};

pub(super) const ROW_WORDS: usize = 8;

/// How many heaps are worked on at once. Blocks begin at multiples of this.
pub(super) const BLOCK: usize = 64 * ROW_WORDS;

/// One bit for each heap of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u64; ROW_WORDS]);

impl Row {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        self.0.simd_into(simd)
    }
}

/// The planes as the current block sees them, read at the addresses that [`Planes::address`] gives.
#[derive(Clone, Copy)]
pub(super) struct Window<'a, S> {
    simd: S,
    words: &'a [u64],
}

impl<S: Simd> Window<'_, S> {
    #[inline(always)]
    pub fn stretch(self, address: usize) -> Stretch<S> {
        let words = &self.words[address / 64..address / 64 + ROW_WORDS + 1];
        let (low, high) =
            (u64x8::from_slice(self.simd, &words[..ROW_WORDS]), u64x8::from_slice(self.simd, &words[1..]));
        Stretch { low, doubled_high: high + high }
    }
}

/// The words from which a row can be cut at each of the 64 addresses that share a word.
#[derive(Clone, Copy)]
pub(super) struct Stretch<S: Simd> {
    low: u64x8<S>,
    /// Shifted by one bit already, as no single shift may be by 64.
    doubled_high: u64x8<S>,
}

impl<S: Simd> Stretch<S> {
    #[inline(always)]
    pub fn row(&self, address: usize) -> u64x8<S> {
        (self.low >> (address % 64) as u32) | (self.doubled_high << (!address % 64) as u32)
    }
}

/// Heaps that are empty, negative or not yet computed are in no plane, so whatever a read finds is a real option.
#[derive(Default)]
pub(super) struct Planes {
    words: Vec<u64>,
    stride: usize,
    /// For each block that the planes have room for, a bit for each value that it holds, in `squares` words.
    present: Vec<u64>,
    squares: usize,
    /// How many heaps before the block can be read: a multiple of `BLOCK`.
    reach: usize,
    block: usize,
    /// The word of each plane that holds the heap `block - reach`.
    oldest: usize,
}

impl Planes {
    /// Lays out planes for the values below `span`, at the block of the next heap.
    pub fn rebuild(&mut self, values: &[u16], span: usize, reach: usize, memory: &mut Reservation) -> Result<(), Stop> {
        // An odd number of cache lines, so that the planes do not compete for the same cache sets.
        let stride = ((reach + reach / 2) / BLOCK + 4 | 1) * ROW_WORDS;
        self.words.clear();
        memory.make_room(&mut self.words, span * stride)?;
        self.words.resize(span * stride, 0);
        self.squares = span / 64;
        self.present = vec![0; stride / ROW_WORDS * self.squares];
        (self.stride, self.reach, self.block, self.oldest) = (stride, reach, values.len() / BLOCK * BLOCK, 0);
        self.record(values, self.block.saturating_sub(reach));
        Ok(())
    }

    /// Enters the heaps from `first` on, and moves to the next block if they complete this one.
    pub fn record(&mut self, values: &[u16], first: usize) {
        let (words, present, stride, squares) = (&mut self.words[..], &mut self.present[..], self.stride, self.squares);
        let origin = (self.oldest * 64 + self.reach).wrapping_sub(self.block);
        for_each_heap(values, first.max(1), |heap, value| {
            let bit = heap.wrapping_add(origin);
            words[value * stride + bit / 64] |= 1 << (bit % 64);
            present[bit / BLOCK * squares + value / 64] |= 1 << (value % 64);
        });
        if values.len() == self.block + BLOCK {
            self.block += BLOCK;
            self.oldest += ROW_WORDS;
            if self.oldest + self.reach / 64 + 2 * ROW_WORDS > self.stride {
                self.slide();
            }
        }
    }

    fn slide(&mut self) {
        let kept = self.reach / 64;
        for plane in self.words.chunks_exact_mut(self.stride) {
            plane.copy_within(self.oldest..self.oldest + kept, 0);
            plane[kept..].fill(0);
        }
        let length = self.present.len();
        self.present.drain(..self.oldest / ROW_WORDS * self.squares);
        self.present.resize(length, 0);
        self.oldest = 0;
    }

    /// Lists the values of the two blocks that begin `distance` before the current one.
    #[inline(always)]
    pub fn list_values(&self, distance: usize, values: &mut Vec<u16>) {
        let present = &self.present[(self.oldest * 64 + self.reach - distance) / BLOCK * self.squares..];
        values.clear();
        for square in 0..self.squares {
            let mut bits = present[square] | present[self.squares + square];
            values.extend((0..bits.count_ones()).map(|_| {
                let value = square as u32 * 64 + bits.trailing_zeros();
                bits &= bits - 1;
                value as u16
            }));
        }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// The bit of [`Self::window`] that tells whether the heap `distance` before the block's first has this value.
    #[inline(always)]
    pub fn address(&self, value: u16, distance: usize) -> usize {
        usize::from(value) * self.stride * 64 + self.reach - distance
    }

    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S) -> Window<'_, S> {
        Window { simd, words: &self.words[self.oldest..] }
    }
}

/// Transposes each of the 64-by-64 squares of bits that lie side by side in these rows.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, rows: &mut [Row; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for chunk in rows.chunks_exact_mut(2 * size as usize) {
            let (tops, bottoms) = chunk.split_at_mut(size as usize);
            for (top, bottom) in tops.iter_mut().zip(bottoms) {
                let change = ((top.load(simd) >> size) ^ bottom.load(simd)) & low_halves;
                top.0 = (top.load(simd) ^ (change << size)).into();
                bottom.0 = (bottom.load(simd) ^ change).into();
            }
        }
    }
}
