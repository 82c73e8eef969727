//! One bit plane for each nim value, over the most recent heaps.
//!
//! Fix one part of a split, the *anchor*. The other parts of a block of consecutive heaps are then consecutive too, so
//! one shifted read of a plane tells, for the whole block, which heaps have one particular option.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::for_each_heap;
use crate::limits::{Reservation, Stop};

const ROW_WORDS: usize = 8;
pub(super) const ROW_BYTES: usize = 8 * ROW_WORDS;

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

#[inline(always)]
pub(super) fn words_of<S: Simd>(simd: S, bytes: &[u8; ROW_BYTES]) -> u64x8<S> {
    let words = bytes.as_chunks().0;
    u64x8::from_fn(simd, |lane| u64::from_le_bytes(words[lane]))
}

/// The planes as the current block sees them, read at the addresses that [`Planes::address`] gives.
#[derive(Clone, Copy)]
pub(super) struct Window<'a, S> {
    simd: S,
    bytes: &'a [u8],
}

impl<S: Simd> Window<'_, S> {
    #[inline(always)]
    pub fn bits(self, address: usize) -> Bits<S> {
        let bytes = &self.bytes[address / 8..address / 8 + ROW_BYTES + 1];
        let words = |first: usize| words_of(self.simd, &bytes[first..].as_chunks().0[0]);
        Bits { low: words(0), high: words(1) }
    }

    /// The union of the rows that begin at the bit `shift` of each of these bytes. One shift serves them all.
    #[inline(always)]
    pub fn union(self, offsets: &[u32], shift: u32) -> u64x8<S> {
        let (mut union, mut beyond) = (u8x64::splat(self.simd, 0), 0);
        for &offset in offsets {
            let bytes = &self.bytes[offset as usize..offset as usize + ROW_BYTES + 1];
            union |= u8x64::from_slice(self.simd, &bytes[..ROW_BYTES]);
            beyond |= bytes[ROW_BYTES];
        }
        let low = words_of(self.simd, &union.into());
        let high = low.slide::<1>(u64x8::splat(self.simd, beyond.into()));
        // In two steps, as no single shift may be by 64.
        (low >> shift) | ((high + high) << (63 - shift))
    }
}

/// The words from which a row can be cut at each of the eight addresses that share a byte.
#[derive(Clone, Copy)]
pub(super) struct Bits<S: Simd> {
    low: u64x8<S>,
    /// From one byte further on.
    high: u64x8<S>,
}

impl<S: Simd> Bits<S> {
    #[inline(always)]
    pub fn row(&self, shift: usize) -> u64x8<S> {
        (self.low >> shift as u32) | (self.high << (8 - shift as u32))
    }
}

/// Heaps that are empty, negative or not yet computed are in no plane, so whatever a read finds is a real option.
#[derive(Default)]
pub(super) struct Planes {
    bytes: Vec<u8>,
    stride: usize,
    /// For each block that the planes have room for, a bit for each value that it holds, in `squares` words.
    present: Vec<u64>,
    squares: usize,
    /// How many heaps before the block can be read: a multiple of `BLOCK`.
    reach: usize,
    block: usize,
    /// The byte of each plane that holds the heap `block - reach`.
    oldest: usize,
}

impl Planes {
    /// Lays out planes for the values below `span`, at the block of the next heap.
    pub fn rebuild(&mut self, values: &[u16], span: usize, reach: usize, memory: &mut Reservation) -> Result<(), Stop> {
        // An odd number of cache lines, so that the planes do not compete for the same cache sets.
        let stride = (((reach + reach / 2) / BLOCK + 4) | 1) * ROW_BYTES;
        self.bytes.clear();
        memory.make_room(&mut self.bytes, span * stride)?;
        self.bytes.resize(span * stride, 0);
        self.squares = span / 64;
        self.present = vec![0; stride / ROW_BYTES * self.squares];
        (self.stride, self.reach, self.block, self.oldest) = (stride, reach, values.len() / BLOCK * BLOCK, 0);
        self.record(values, self.block.saturating_sub(reach));
        Ok(())
    }

    /// Enters the heaps from `first` on, and moves to the next block if they complete this one.
    pub fn record(&mut self, values: &[u16], first: usize) {
        let (bytes, present, stride, squares) = (&mut self.bytes[..], &mut self.present[..], self.stride, self.squares);
        let origin = (self.oldest * 8 + self.reach).wrapping_sub(self.block);
        for_each_heap(values, first.max(1), |heap, value| {
            let bit = heap.wrapping_add(origin);
            bytes[value * stride + bit / 8] |= 1 << (bit % 8);
            present[bit / BLOCK * squares + value / 64] |= 1 << (value % 64);
        });
        if values.len() == self.block + BLOCK {
            self.block += BLOCK;
            self.oldest += ROW_BYTES;
            if self.oldest + self.reach / 8 + 2 * ROW_BYTES > self.stride {
                self.slide();
            }
        }
    }

    fn slide(&mut self) {
        let kept = self.reach / 8;
        for plane in self.bytes.chunks_exact_mut(self.stride) {
            plane.copy_within(self.oldest..self.oldest + kept, 0);
            plane[kept..].fill(0);
        }
        let length = self.present.len();
        self.present.drain(..self.oldest / ROW_BYTES * self.squares);
        self.present.resize(length, 0);
        self.oldest = 0;
    }

    /// Lists the values of the `blocks` blocks that begin `distance` before the current one.
    #[inline(always)]
    pub fn list_values(&self, distance: usize, blocks: usize, values: &mut Vec<u16>) {
        let present = &self.present[(self.oldest * 8 + self.reach - distance) / BLOCK * self.squares..];
        values.clear();
        for square in 0..self.squares {
            let bits = (0..blocks).fold(0, |any, block| any | present[block * self.squares + square]);
            list_bits(bits, square as u16 * 64, values);
        }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// The bit of [`Self::window`] that tells whether the heap `distance` before the block's first has this value.
    #[inline(always)]
    pub fn address(&self, value: u16, distance: usize) -> usize {
        usize::from(value) * self.stride * 8 + self.reach - distance
    }

    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S) -> Window<'_, S> {
        Window { simd, bytes: &self.bytes[self.oldest..] }
    }
}

/// Appends the members of a set of the 64 values from `base`.
#[inline(always)]
pub(super) fn list_bits(mut bits: u64, base: u16, values: &mut Vec<u16>) {
    values.extend((0..bits.count_ones()).map(|_| {
        let value = base + bits.trailing_zeros() as u16;
        bits &= bits - 1;
        value
    }));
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
