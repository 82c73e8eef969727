//! The box of positions that a dense table covers, and the order in which it is filled.
//!
//! Both are guesses. Filling the table checks that every move leads to a cell that is filled already.

use smallvec::SmallVec;

use crate::game::MoveResult;
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::eval::interval::{Interval, first_where};
use crate::lang::starts::GameStarts;
use crate::solve::method::MethodError;
use crate::solve::probe;

pub(super) const MAX_AXES: usize = crate::lang::compiled::plain::MAX_PLAIN_CELLS;
const PROBED_MOVES: usize = 256;
const MAX_LENGTH: i128 = 1 << 40;

/// Keeps differences of heaps within 64 bits.
const MAX_HEAP: i128 = 1 << 61;

/// The values of one heap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub low: i64,
    pub high: i64,
    /// Whether moves that leave the heaps before this one alone make it larger.
    pub rises: bool,
}

impl Axis {
    fn new(Interval { low, high }: Interval, rises: bool) -> Option<Self> {
        let fits = low > -MAX_HEAP && high < MAX_HEAP && (0..MAX_LENGTH).contains(&(high - low));
        fits.then_some(Self { low: low as i64, high: high as i64, rises })
    }

    pub fn len(self) -> u64 {
        (self.high - self.low + 1) as u64
    }

    /// The value that is filled after `rank` others.
    #[inline]
    pub fn value(self, rank: u64) -> i64 {
        if self.rises { self.high - rank as i64 } else { self.low + rank as i64 }
    }

    #[inline]
    pub fn rank(self, value: i64) -> Option<u64> {
        (self.low..=self.high).contains(&value).then(|| value.abs_diff(self.value(0)))
    }
}

pub(super) type Point = SmallVec<[i64; MAX_AXES]>;
pub(super) type Region = SmallVec<[Interval; MAX_AXES]>;

/// A row is the positions that differ only in the last heap.
#[derive(Clone)]
pub(super) struct Shape {
    pub outer: Vec<Axis>,
    pub last: Axis,
    pub row_count: u64,
}

#[derive(Clone, Copy, Default)]
struct Directions {
    up: bool,
    down: bool,
}

impl Directions {
    fn note(&mut self, before: i64, after: i64) {
        self.up |= after > before;
        self.down |= after < before;
    }
}

impl Shape {
    pub fn of(starts: &GameStarts) -> Result<Self, MethodError> {
        let mut region = hull_of_starts(starts).ok_or(MethodError::DoesNotApply)?;
        let mut any = vec![Directions::default(); region.len()];
        let mut leading = any.clone();
        probe::walk(starts, &mut MoveGenerator::new(&starts.game), PROBED_MOVES, |state, step| {
            if step.after == MoveResult::Continues {
                let pairs = || state.heaps().iter().zip(step.state.heaps()).enumerate();
                pairs().for_each(|(axis, (&before, &after))| any[axis].note(before, after));
                if let Some((axis, (&before, &after))) = pairs().find(|(_, (before, after))| before != after) {
                    leading[axis].note(before, after);
                }
            }
        })?;
        if leading.iter().any(|direction| direction.up && direction.down) {
            return Err(MethodError::DoesNotApply);
        }
        widen(&starts.game, &mut region, &any);
        let axes = region.iter().zip(&leading).map(|(&values, direction)| Axis::new(values, direction.up));
        Self::new(axes.collect()).ok_or(MethodError::DoesNotApply)
    }

    /// The positions from `least` up to the region's highest, for moves that only take.
    pub fn below(region: &Region, least: i128) -> Option<Self> {
        Self::new(region.iter().map(|values| Axis::new(Interval { low: least, high: values.high }, false)).collect())
    }

    fn new(axes: Option<Vec<Axis>>) -> Option<Self> {
        let mut outer = axes?;
        let last = outer.pop()?;
        let row_count = outer.iter().try_fold(1_u64, |count, axis| count.checked_mul(axis.len()))?;
        Some(Self { outer, last, row_count })
    }

    /// The row's place in the order of filling. `heaps` may go on past the outer ones.
    #[inline]
    pub fn row_of(&self, heaps: &[i64]) -> Option<u64> {
        self.outer.iter().zip(heaps).try_fold(0, |row, (axis, &heap)| Some(row * axis.len() + axis.rank(heap)?))
    }

    pub fn outer_heaps(&self, mut row: u64) -> Point {
        let mut heaps: Point = SmallVec::from_elem(0, self.outer.len());
        for (heap, axis) in heaps.iter_mut().zip(&self.outer).rev() {
            *heap = axis.value(row % axis.len());
            row /= axis.len();
        }
        heaps
    }

    /// The values of the last heap outside which play never goes on in this row.
    pub fn live_part(&self, game: &CompiledRules, row: u64) -> std::ops::Range<i64> {
        let mut region: Region = self.outer_heaps(row).iter().map(|&heap| Interval::point(heap.into())).collect();
        region.push(Interval::ALL);
        let mut is_dead = |low: i128, high: i128| {
            region[self.outer.len()] = Interval { low, high };
            game.seems_beyond_play(&region)
        };
        let (low, high) = (i128::from(self.last.low), i128::from(self.last.high));
        if is_dead(low, high) {
            return 0..0;
        }
        let end = if is_dead(high, high) { first_where(low..high, |from| is_dead(from, high)) } else { high + 1 };
        let start = if is_dead(low, low) { first_where(low..end, |to| !is_dead(low, to)) } else { low };
        start as i64..end as i64
    }
}

pub(super) fn hull_of_starts(starts: &GameStarts) -> Option<Region> {
    let count = starts.runs().next()?.heap_count;
    if count > MAX_AXES || starts.runs().any(|run| run.heap_count != count) {
        return None;
    }
    let mut region: Region = SmallVec::from_elem(Interval { low: i128::MAX, high: i128::MIN }, count);
    starts.for_each_extreme(|state| {
        for (values, &heap) in region.iter_mut().zip(state.heaps()) {
            *values = Interval { low: values.low.min(heap.into()), high: values.high.max(heap.into()) };
        }
    });
    Some(region)
}

/// Takes each heap as far as play seems to go in the ways that it moves.
fn widen(game: &CompiledRules, region: &mut Region, directions: &[Directions]) {
    let of_starts = region.clone();
    for (values, direction) in region.iter_mut().zip(directions) {
        values.low = if direction.down { game.numbers.bounds.low } else { values.low };
        values.high = if direction.up { game.numbers.bounds.high } else { values.high };
    }
    for (axis, (starts, direction)) in of_starts.iter().zip(directions).enumerate() {
        let mut beyond = region.clone();
        let mut is_dead = |low: i128, high: i128| {
            beyond[axis] = Interval::new(low, high);
            game.seems_beyond_play(&beyond)
        };
        if direction.up {
            let distance = first_where(1..MAX_LENGTH, |distance| is_dead(starts.high + distance, i128::MAX));
            region[axis].high = starts.high + distance - i128::from(distance < MAX_LENGTH);
        }
        if direction.down {
            let distance = first_where(1..MAX_LENGTH, |distance| is_dead(i128::MIN, starts.low - distance));
            region[axis].low = starts.low - distance + i128::from(distance < MAX_LENGTH);
        }
    }
}
