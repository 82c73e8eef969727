//! The inner loops: one block of heaps, from the planes to each heap's mex.
//!
//! Splits with a rare part are gathered at three widths. Where the other part precedes the block, the planes serve all
//! its heaps at once. Where it precedes a group of heaps, one vector serves the group. The rest are taken one by one.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

use super::planes::{BLOCK, list_bits};
use super::{OctalKernel, RarePart, apart};
use crate::solve::methods::nim::form::OctalCode;

const GROUP: usize = 16;
/// So many values are listed for a search at a time. The mex is nearly always among the first of them.
const ENOUGH_CANDIDATES: usize = 64;

/// Appends values until there are `end`, all in one block, or until one needs more planes. The rows are filled
/// for the first `anchors` rare parts.
#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, kernel: &mut OctalKernel, values: &mut Vec<u16>, anchors: usize, end: usize) {
    let block = values.len() / BLOCK * BLOCK;
    let tiny = kernel.rare[..anchors].partition_point(|part| part.distance < GROUP);
    let (mut near, mut late) = (tiny, anchors);
    let mut group_options = Vec::new();
    while values.len() < end {
        let group = values.len() / GROUP * GROUP;
        while near < anchors && kernel.rare[near].distance < group + GROUP - block {
            near += 1;
        }
        while block > 0 && kernel.rare.get(late).is_some_and(|part| part.distance < group) {
            late += 1;
        }
        group_options.clear();
        for heap in values.len()..end.min(group + GROUP) {
            let rare = &kernel.rare;
            let mut value = kernel.rows.len() as u16;
            for (square, rows) in kernel.rows.as_chunks::<64>().0.iter().enumerate() {
                let base = square as u16 * 64;
                if group_options.len() == square {
                    let parts = [&rare[tiny..near], &rare[anchors..late]];
                    group_options.push(apart(
                        simd,
                        #[inline(always)]
                        || options_of_group(simd, values, group, parts, base),
                    ));
                }
                let known = rows[heap % 64].0[heap % BLOCK / 64];
                let splits =
                    group_options[square][heap % GROUP] | options_of_heap(values, [&rare[..tiny], &rare[late..]], base);
                if let Some(missing) = kernel.least_missing(simd, values, known, splits, base) {
                    value = missing;
                    break;
                }
            }
            values.push(value);
            if kernel.has_mask() && !kernel.mask.is_common(heap, value) {
                kernel.add_rare(heap, value);
            }
            if usize::from(value) == kernel.rows.len() {
                return;
            }
        }
    }
}

/// The same without a mask, and so without rare parts.
#[inline(always)]
pub(super) fn finish_by_search<S: Simd>(simd: S, kernel: &mut OctalKernel, values: &mut Vec<u16>, end: usize) {
    let OctalKernel { code, rows, search, .. } = kernel;
    let mut candidates = Vec::with_capacity(rows.len());
    for heap in values.len()..end {
        let mut squares = (0..).step_by(64).zip(rows.as_chunks::<64>().0);
        let value = loop {
            candidates.clear();
            for (base, rows) in squares.by_ref() {
                let known = rows[heap % 64].0[heap % BLOCK / 64] | unsplit_options(code, values, base);
                list_bits(!known, base, &mut candidates);
                if candidates.len() >= ENOUGH_CANDIDATES {
                    break;
                }
            }
            let absent = apart(
                simd,
                #[inline(always)]
                || search.first_absent(simd, heap, &code.split, &candidates),
            );
            if let Some(value) = absent.or(candidates.is_empty().then_some(rows.len() as u16)) {
                break value;
            }
        };
        values.push(value);
        search.record(heap, value);
        if usize::from(value) == rows.len() {
            return;
        }
    }
}

/// Which of the 64 values from `base` the next heap reaches by a move that splits nothing.
#[inline(always)]
fn unsplit_options(code: &OctalCode, values: &[u16], base: u16) -> u64 {
    let (heap, mut options) = (values.len(), 0);
    for &take in code.shrink.iter().take_while(|&&take| take < heap) {
        options |= bit(values[heap - take] ^ base);
    }
    if code.clear.last().is_some_and(|&take| heap <= take) && code.clear.contains(&heap) {
        options |= bit(base);
    }
    options
}

impl OctalKernel {
    /// The least of the 64 values from `base` that is no option of the next heap. `known` are options for certain,
    /// and `splits` unless the parts may not be equal; together they hold every split with a rare part.
    #[inline(always)]
    fn least_missing<S: Simd>(&self, simd: S, values: &[u16], known: u64, splits: u64, base: u16) -> Option<u16> {
        let (code, heap) = (&self.code, values.len());
        let mut options = known | splits & !u64::from(code.unequal && base == 0) | unsplit_options(code, values, base);
        while options != u64::MAX {
            let value = base + options.trailing_ones() as u16;
            if self.mask.is_common(heap, value)
                || !apart(
                    simd,
                    #[inline(always)]
                    || has_split(simd, code, values, value),
                )
            {
                return Some(value);
            }
            options |= options + 1;
        }
        None
    }
}

/// A value's bit in its set of 64, once the set's base is cancelled: nothing if it belongs to another set.
#[inline(always)]
fn bit(value: u16) -> u64 {
    if value < 64 { 1 << value } else { 0 }
}

/// For each heap of the group that begins at `group`, its splits into one of these parts and a heap before the group.
#[inline(always)]
fn options_of_group<S: Simd>(
    simd: S,
    values: &[u16],
    group: usize,
    parts: [&[RarePart]; 2],
    base: u16,
) -> [u64; GROUP] {
    let (zero, one) = (u32x16::splat(simd, 0), u32x16::splat(simd, 1));
    let mut halves = [zero; 2];
    for parts in parts {
        for part in parts {
            let others = &values[group - part.distance..][..GROUP];
            let options = u32x16::from_fn(simd, |lane| u32::from(others[lane])) ^ u32::from(part.value ^ base);
            for (half, options) in halves.iter_mut().zip([options, options ^ 32]) {
                *half |= options.simd_lt(32).select(one << options, zero);
            }
        }
    }
    std::array::from_fn(|lane| u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << 32)
}

#[inline(always)]
fn options_of_heap(values: &[u16], parts: [&[RarePart]; 2], base: u16) -> u64 {
    let mut options = 0;
    for parts in parts {
        for part in parts {
            // Heap 0 is no part.
            let Some(other) = values[1..].get((values.len() - 1).wrapping_sub(part.distance)) else { break };
            options |= bit(other ^ part.value ^ base);
        }
    }
    options
}

/// Whether some split of the next heap has this value.
#[inline(always)]
fn has_split<S: Simd>(simd: S, code: &OctalCode, values: &[u16], value: u16) -> bool {
    const LANES: usize = 32;
    for &take in &code.split {
        let total = values.len().saturating_sub(take);
        let splits = total.saturating_sub(usize::from(code.unequal)) / 2;
        let (small, large) = (&values[1..=splits], &values[total - splits..total]);
        let ((small_chunks, small_rest), (large_rest, large_chunks)) =
            (small.as_chunks::<{ 4 * LANES }>(), large.as_rchunks::<{ 4 * LANES }>());
        for (small, large) in small_chunks.iter().zip(large_chunks.iter().rev()) {
            let mut nearest = u16x32::splat(simd, u16::MAX);
            for (small, large) in small.chunks_exact(LANES).zip(large.rchunks_exact(LANES)) {
                nearest =
                    nearest.min(u16x32::from_slice(simd, small) ^ u16x32::from_slice(simd, large).reverse() ^ value);
            }
            if nearest.simd_eq(0).any_true() {
                return true;
            }
        }
        if small_rest
            .iter()
            .zip(large_rest.iter().rev())
            .fold(false, |any, (small, large)| any | (small ^ large == value))
        {
            return true;
        }
    }
    false
}
