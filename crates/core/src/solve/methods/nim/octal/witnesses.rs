//! Finds, for a whole block, splits that show a rare value to be among a heap's options.
//!
//! To witness the value `v`, take a frequent value `w` and anchors of value `v ^ w`: each read of the plane of `w`
//! serves its share of the block, and some hundred reads serve all of it. This is only a filter. What it misses is
//! looked for heap by heap, so the estimates here decide the speed and never the result.

use fearless_simd::prelude::*;

use super::mask::Mask;
use super::planes::{BLOCK, Planes, Row, Window};
use crate::solve::methods::nim::form::OctalCode;

/// The reads that share a shift, and the batches between two looks at what is still missing.
const BATCH: usize = 16;
const BATCHES_PER_LOOK: usize = 2;
/// A plane's anchors are used in rounds of doubling size. Later rounds wait, as they tend to repeat the earlier ones.
const ROUNDS: u32 = 6;
const FIRST_ROUND: usize = 8;
const ANCHORS_PER_VALUE: usize = FIRST_ROUND * ((1 << ROUNDS) - 1);
/// A plan ends once it is expected to witness each heap this often.
const ENOUGH_WITNESSES: f32 = 24.0;
/// What a search for one heap costs, in reads: to begin, and for each split.
const SEARCH_COST: f32 = 50.0;
const SEARCH_COST_PER_SPLIT: f32 = 1.0 / 32.0;

struct Batch {
    /// The reads begin in these bytes, and all at the same bit.
    offsets: [u32; BATCH],
    shift: u32,
    /// With no more heaps than this left unserved, it is cheaper to search for them.
    give_up_at: u32,
}

/// The reads that witness one value, the most useful first.
#[derive(Default)]
pub(super) struct Plan {
    batches: Vec<Batch>,
    /// The heaps at which the value is common, and needs no witness from here.
    common_heaps: u64,
}

impl Plan {
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, window: Window<S>, row: &mut Row) {
        let mut found = row.load(simd);
        for batches in self.batches.chunks(BATCHES_PER_LOOK) {
            if (found | self.common_heaps).count_zeros().reduce_sum() <= u64::from(batches[0].give_up_at) {
                break;
            }
            for batch in batches {
                found |= window.union(&batch.offsets, batch.shift);
            }
        }
        row.0 = found.into();
    }

    /// The most that it makes for one block.
    pub fn reads(&self) -> usize {
        self.batches.len() * BATCH
    }

    pub fn bytes(&self) -> usize {
        self.batches.capacity() * size_of::<Batch>()
    }
}

/// A plan for each value below `span`.
pub(super) fn plans(code: &OctalCode, values: &[u16], span: usize, mask: Mask, planes: &Planes) -> Vec<Plan> {
    let recent = &values[values.len().saturating_sub(planes.reach())..];
    let mut share = vec![0.0; span];
    for &value in recent {
        share[usize::from(value)] += 1.0 / recent.len() as f32;
    }
    let anchors = anchors_by_value(code, values, span, planes.reach());
    let rounds = rounds_by_yield(&share);
    let mut asked_for = 0.0;
    let mut plans: Vec<Plan> = (0..span as u16)
        .rev()
        .map(|target| {
            asked_for += share[usize::from(target)];
            let common_heaps = mask.common_heaps(target);
            // A block cannot tell equal parts, which make 0, from unequal ones, unless the anchor is small.
            let usable = |distance: usize| !code.unequal || target != 0 || 2 * distance < values.len();
            if common_heaps == u64::MAX || asked_for == 0.0 {
                return Plan::default();
            }
            let chance: f32 = (0..span).map(|value| share[value] * share[value ^ usize::from(target)]).sum();
            let splits_to_search = (1.0 / chance).min(values.len() as f32 / 2.0);
            let miss_cost = asked_for * (SEARCH_COST + SEARCH_COST_PER_SPLIT * splits_to_search);
            let reads = rounds.iter().flat_map(|&(value, round)| {
                let round = anchors[usize::from(value ^ target)]
                    .iter()
                    .skip(FIRST_ROUND * ((1 << round) - 1))
                    .take(FIRST_ROUND << round);
                let share = share[usize::from(value)];
                round
                    .filter(|&&distance| usable(distance))
                    .map(move |&distance| (planes.address(value, distance), share))
            });
            Plan { batches: batches(reads, miss_cost), common_heaps }
        })
        .collect();
    plans.reverse();
    plans
}

/// For each value, how far the other part lies behind the heap when an anchor has that value.
fn anchors_by_value(code: &OctalCode, values: &[u16], span: usize, reach: usize) -> Vec<Vec<usize>> {
    let mut anchors = vec![Vec::new(); span];
    let end = values.len().min(reach);
    // Small anchors come last: they serve only the beginning of a block.
    for anchor in (BLOCK..end).chain(1..end.min(BLOCK)) {
        let distances = &mut anchors[usize::from(values[anchor])];
        if distances.len() < ANCHORS_PER_VALUE {
            distances.extend(code.split.iter().map(|take| anchor + take).filter(|&distance| distance <= reach));
        }
    }
    anchors
}

fn rounds_by_yield(share: &[f32]) -> Vec<(u16, u32)> {
    let present = (0..share.len() as u16).filter(|&value| share[usize::from(value)] > 0.0);
    let mut rounds: Vec<_> = present.flat_map(|value| (0..ROUNDS).map(move |round| (value, round))).collect();
    let expected_yield = |&(value, round): &(u16, u32)| share[usize::from(value)] / (2 + round) as f32;
    rounds.sort_unstable_by(|a, b| expected_yield(b).total_cmp(&expected_yield(a)));
    rounds
}

/// Each read comes with the share of a block that it serves.
fn batches(mut reads: impl Iterator<Item = (usize, f32)>, miss_cost: f32) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut witnesses = 0.0;
    // For each shift: the batch that is being filled, and how far it is.
    let mut open = [(0, BATCH); 8];
    reads.try_for_each(|(address, share)| {
        let (offset, (batch, filled)) = ((address / 8) as u32, &mut open[address % 8]);
        if *filled == BATCH {
            let give_up_at = 1.0 / (miss_cost * share);
            if witnesses > ENOUGH_WITNESSES || give_up_at > BLOCK as f32 * (-witnesses / 3.0_f32).exp() + 1.0 {
                return None;
            }
            (*batch, *filled) = (batches.len(), 0);
            batches.push(Batch { offsets: [offset; BATCH], shift: address as u32 % 8, give_up_at: give_up_at as u32 });
        }
        batches[*batch].offsets[*filled] = offset;
        *filled += 1;
        witnesses += share;
        Some(())
    });
    batches
}
