//! For a whole block, every split into a rare part and a heap that is already known.
//!
//! That is one read of each plane for each rare part. Where rare parts lie close together, a plane is first copied at
//! each of the eight shifts within a byte. A read is then a plain load, and the parts of one value share one write.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::RarePart;
use super::planes::{BLOCK, Planes, ROW_BYTES, Row, words_of};
use super::rows::RowStride;

/// Copying one block of a plane costs about as much as it saves on this many parts.
const PARTS_TO_PAY_FOR_A_BLOCK: isize = 6;
/// The copies of one stretch stay in the first-level cache.
const MOST_BLOCKS_COPIED: usize = 24;
const COPY_ROWS: usize = MOST_BLOCKS_COPIED + 1;

/// The eight copies, one after another. Every `u16` is the offset of a whole row in it, so reads need no check.
#[repr(align(64))]
pub(super) struct Copies([u8; (1 << 16) + ROW_BYTES]);

impl Copies {
    pub fn new() -> Box<Self> {
        Box::new(Self([0; _]))
    }
}

/// Rare parts, arranged for reading.
#[derive(Default)]
pub(super) struct Splits {
    count: usize,
    crowded: Vec<Stretch>,
    scattered: Vec<RarePart>,
}

/// The parts at the distances that end within `blocks` blocks before `farthest`.
struct Stretch {
    farthest: usize,
    blocks: usize,
    /// Each value, and where the rows of its parts are in the copies.
    offsets: Vec<(u16, Vec<u16>)>,
}

impl Splits {
    /// `parts` ascend by distance.
    pub fn new(parts: &[RarePart]) -> Self {
        let block_of = |part: &RarePart| part.distance.div_ceil(BLOCK);
        let gain = |count: usize| {
            count as isize - PARTS_TO_PAY_FOR_A_BLOCK * parts[..count].last().map_or(0, block_of) as isize
        };
        let (crowded, scattered) = parts.split_at((0..=parts.len()).max_by_key(|&count| gain(count)).unwrap_or(0));
        let stretch_of = |part: &RarePart| (block_of(part) - 1) / MOST_BLOCKS_COPIED;
        let crowded = crowded.chunk_by(|a, b| stretch_of(a) == stretch_of(b)).map(|parts| {
            let [first, last] = [parts[0], parts[parts.len() - 1]].map(|part| block_of(&part));
            let offset = |part: &RarePart| {
                let bit = last * BLOCK - part.distance;
                (bit % 8 * COPY_ROWS * ROW_BYTES + bit / 8) as u16
            };
            let mut parts = parts.to_vec();
            parts.sort_by_key(|part| part.value);
            let alike = parts.chunk_by(|a, b| a.value == b.value);
            let mut offsets: Vec<(u16, Vec<u16>)> =
                alike.map(|parts| (parts[0].value, parts.iter().map(offset).collect())).collect();
            // Loops of like lengths in a row are easier on the branch predictor.
            offsets.sort_by_key(|(_, offsets)| offsets.len());
            Stretch { farthest: last * BLOCK, blocks: last - first + 1, offsets }
        });
        Self { count: parts.len(), crowded: crowded.collect(), scattered: scattered.to_vec() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Marks, in each value's row, the heaps that reach it by one of these splits.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, simd: S, planes: &Planes, own_rows: RowStride, copies: &mut Copies, rows: &mut [Row]) {
        let window = planes.window(simd);
        let mut present = Vec::with_capacity(rows.len());
        for stretch in &self.crowded {
            planes.list_values(stretch.farthest, stretch.blocks + 1, &mut present);
            for &value in own_rows.of(present.iter()) {
                let (first, copies) = (planes.address(value, stretch.farthest), &mut copies.0);
                for block in 0..=stretch.blocks {
                    let bits = window.bits(first + block * BLOCK);
                    for shift in 0..8 {
                        let copy = copies[(shift * COPY_ROWS + block) * ROW_BYTES..][..ROW_BYTES].as_chunks_mut().0;
                        let words: [u64; _] = bits.row(shift).into();
                        copy.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
                    }
                }
                for (part_value, offsets) in &stretch.offsets {
                    let mut found = u8x64::splat(simd, 0);
                    for &offset in offsets {
                        found |= u8x64::from_slice(simd, &copies[usize::from(offset)..][..ROW_BYTES]);
                    }
                    let row = &mut rows[usize::from(value ^ part_value)];
                    row.0 = (row.load(simd) | words_of(simd, &found.into())).into();
                }
            }
        }
        for part in own_rows.of(self.scattered.iter()) {
            planes.list_values(part.distance.next_multiple_of(BLOCK), 2, &mut present);
            for &value in &present {
                let (address, row) = (planes.address(value, part.distance), &mut rows[usize::from(value ^ part.value)]);
                row.0 = (row.load(simd) | window.bits(address).row(address % 8)).into();
            }
        }
    }
}
