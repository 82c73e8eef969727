//! Nim values of take-and-break games, a block of heaps at a time.
//!
//! For each block, [`planes`] give every option with a rare part (see [`mask`]) and [`witnesses`] nearly all the rest.
//! Only the options whose larger part lies inside the block are then left to each heap's own turn. A rare value that
//! is still missing is searched for among all splits, which is also all that is done where no mask is good
//! (see [`search`]).

mod block;
mod mask;
mod planes;
mod rows;
mod search;
mod splits;
mod witnesses;

use fearless_simd::{Level, Simd, dispatch};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use self::mask::Mask;
use self::planes::{BLOCK, Planes, Row};
use self::search::Search;
use self::splits::{Copies, Splits};
use self::witnesses::Plan;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::nim::form::OctalCode;

/// The planes cover at least this many heaps, and beyond that take at most `PLANE_BITS`.
const LEAST_REACH: usize = 1 << 13;
const PLANE_BITS: usize = 1 << 26;
/// A mask pays while the rare parts number less than the heaps divided by this.
const HEAPS_PER_RARE_PART: u64 = 12;
/// With fewer reads of the planes for a block, handing half of them to another thread costs more than it saves.
const READS_FOR_TWO_THREADS: usize = 30_000;
/// Values stay below this, which keeps a plane's addresses within 32 bits. No octal game on record comes near it.
const VALUE_LIMIT: usize = 1 << 15;

/// A rare heap as one part of a split: the other part is `distance` less than the heap that is split.
#[derive(Clone, Copy)]
struct RarePart {
    distance: usize,
    value: u16,
}

pub(super) struct OctalKernel {
    code: OctalCode,
    /// The vector instructions that this processor has.
    level: Level,
    /// For each value, the even and the odd heaps that have it. Its length, a power of two, bounds every option.
    histogram: Vec<[u64; 2]>,
    /// The first heap that is not in the histogram.
    counted: usize,
    mask: Mask,
    /// Ascending by distance. Empty under the default mask.
    rare: Vec<RarePart>,
    /// Those of them that the planes reach, and each thread's room to read them in.
    splits: Splits,
    copies: [Box<Copies>; 2],
    planes: Planes,
    plans: Vec<Plan>,
    search: Search,
    /// The number of heaps at which the mask and the plans are next revised.
    revise_at: usize,
    /// First a row for each value, then transposed: for each heap, the values known to be options.
    rows: Vec<Row>,
    /// Two threads, once a block is worth sharing, and the rows of the second.
    pair: Option<ThreadPool>,
    other_rows: Vec<Row>,
    memory: Reservation,
    plan_memory: Reservation,
}

impl OctalKernel {
    pub fn new(code: &OctalCode, budget: &Budget) -> Self {
        Self {
            code: code.clone(),
            level: Level::new(),
            histogram: vec![[0; 2]; 64],
            counted: 1,
            mask: Mask::default(),
            rare: Vec::new(),
            splits: Splits::default(),
            copies: [Copies::new(), Copies::new()],
            planes: Planes::default(),
            plans: Vec::new(),
            search: Search::default(),
            revise_at: 0,
            rows: Vec::new(),
            pair: None,
            other_rows: Vec::new(),
            memory: budget.empty_reservation(),
            plan_memory: budget.empty_reservation(),
        }
    }

    /// Appends values until there are `length`. The vector holds at least heap 0, and has room for them.
    pub fn extend(&mut self, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<(), Stop> {
        self.count(values);
        let reads = self.rare.len() * self.histogram.len() / 4 + self.plans.iter().map(Plan::reads).sum::<usize>();
        if budget.threads() > 1 && reads >= READS_FOR_TWO_THREADS {
            // If no thread can be started, one does all the work.
            if let Some(pair) = self.pair.take().or_else(|| ThreadPoolBuilder::new().num_threads(2).build().ok()) {
                let outcome = pair.install(|| self.add_blocks(values, length, true, budget));
                self.pair = Some(pair);
                return outcome;
            }
        }
        self.add_blocks(values, length, false, budget)
    }

    fn add_blocks(&mut self, values: &mut Vec<u16>, length: usize, paired: bool, budget: &Budget) -> Result<(), Stop> {
        while values.len() < length {
            budget.check()?;
            if values.len() >= self.revise_at {
                self.revise(values)?;
            }
            let first = values.len();
            let end = length.min(first / BLOCK * BLOCK + BLOCK);
            let readable = (first / BLOCK * BLOCK).min(self.planes.reach());
            let anchors = self.rare.partition_point(|part| part.distance <= readable);
            dispatch!(self.level, simd => self.fill_rows(simd, anchors, paired));
            if self.search.is_ready() {
                dispatch!(self.level, simd => block::finish_by_search(simd, self, values, end));
            } else {
                dispatch!(self.level, simd => block::finish(simd, self, values, anchors, end));
            }
            self.count(values);
            if values.len() < self.revise_at {
                self.planes.record(values, first);
            }
        }
        Ok(())
    }

    fn count(&mut self, values: &[u16]) {
        let first = std::mem::replace(&mut self.counted, values.len());
        let span = usize::from(values[first..].iter().fold(0, |any, value| any | value)) + 1;
        if span > self.histogram.len() {
            self.histogram.resize(span.next_power_of_two(), [0; 2]);
            self.revise_at = 0;
        }
        let histogram = &mut self.histogram[..];
        for_each_heap(values, first, |heap, value| histogram[value][heap % 2] += 1);
    }

    fn revise(&mut self, values: &[u16]) -> Result<(), Stop> {
        let span = self.histogram.len();
        if span > VALUE_LIMIT {
            return Err(Stop::Memory);
        }
        let best = Mask::best(&self.histogram, &self.code.split);
        let rare_parts = best.rare_heaps(&self.histogram) * self.code.split.len() as u64;
        let pays = rare_parts <= values.len() as u64 / HEAPS_PER_RARE_PART + 2000;
        self.adopt(if pays { best } else { Mask::default() }, values)?;

        self.revise_at = (values.len() + values.len() / 3 + 1).next_multiple_of(BLOCK);
        let farthest = if pays { self.rare.last().map_or(0, |part| part.distance) } else { self.revise_at };
        let reach = farthest.min(PLANE_BITS / span).max(LEAST_REACH.min(self.revise_at)).next_multiple_of(BLOCK);
        self.planes.rebuild(values, span, reach, &mut self.memory)?;
        self.splits = Splits::default();
        if self.has_mask() {
            self.search.suspend();
        } else {
            self.search.rebuild(&self.code, values, span, self.revise_at, &mut self.memory)?;
        }
        self.plans = witnesses::plans(&self.code, values, span, self.mask, &self.planes);
        self.rows.resize(span, Row::default());
        self.plan_memory.resize(self.plans.iter().map(|plan| plan.bytes() as u64).sum())
    }

    fn adopt(&mut self, mask: Mask, values: &[u16]) -> Result<(), Stop> {
        if mask == self.mask {
            return Ok(());
        }
        self.rare.clear();
        self.mask = Mask::default();
        if mask != Mask::default() {
            let parts = mask.rare_heaps(&self.histogram) as usize * self.code.split.len();
            self.memory.make_room(&mut self.rare, parts)?;
            self.mask = mask;
            for (heap, &value) in values.iter().enumerate().skip(1) {
                if !mask.is_common(heap, value) {
                    self.add_rare(heap, value);
                }
            }
        }
        Ok(())
    }

    fn has_mask(&self) -> bool {
        self.mask != Mask::default()
    }

    fn add_rare(&mut self, heap: usize, value: u16) {
        for distance in self.code.split.iter().map(|take| heap + take) {
            let place = self.rare.partition_point(|part| part.distance <= distance);
            self.rare.insert(place, RarePart { distance, value });
        }
    }
}

/// Compiles a hot loop as a function of its own, so that it has all the registers to itself.
#[inline(never)]
fn apart<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    simd.vectorize(body)
}

/// Visits the heaps from `first` on. Four values are read at once, as many processors let no read pass a write whose
/// address is not yet known.
#[inline(always)]
fn for_each_heap(values: &[u16], first: usize, mut visit: impl FnMut(usize, usize)) {
    let (fours, rest) = values[first..].as_chunks::<4>();
    for (heap, four) in (first..).step_by(4).zip(fours) {
        let packed = std::hint::black_box(four.iter().rfold(0, |high, &value| high << 16 | u64::from(value)));
        (0..4).for_each(|index| visit(heap + index, (packed >> (16 * index) & 0xFFFF) as usize));
    }
    (values.len() - rest.len()..).zip(rest).for_each(|(heap, &value)| visit(heap, value.into()));
}
