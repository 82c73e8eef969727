//! The moves from a whole row of positions at once, where they are linear.
//!
//! A row is the positions that differ only in their last heap. With the other heaps fixed, `+other` is as simple as
//! `+1`, and `if l < r` is a stretch of the row.

use std::ops::Range;

use smallvec::SmallVec;

use super::CompiledRules;
use super::plain::MAX_PLAIN_CELLS;
use crate::game::Side;
use crate::lang::linear::{Linear, Reader};

/// Keeps the arithmetic of a line, and of a row's values, well within 64 bits.
const MAX_SLOPE: i64 = 1 << 10;
const MAX_VALUE: i64 = 1 << 40;

/// `slope * last heap + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub slope: i64,
    pub offset: i64,
}

impl Line {
    /// A form in the heaps, with all but the last of them given.
    fn of(form: &Linear, outer: &[i64]) -> Option<Self> {
        let given = form.terms.iter().filter_map(|&(heap, factor)| Some(factor * i128::from(*outer.get(heap)?)));
        let (slope, offset) = (form.coefficient(outer.len()), form.constant + given.sum::<i128>());
        let fits = slope.unsigned_abs() <= MAX_SLOPE as u128 && offset.unsigned_abs() <= MAX_VALUE as u128;
        fits.then_some(Self { slope: slope as i64, offset: offset as i64 })
    }

    #[inline]
    pub fn at(self, last_heap: i64) -> i64 {
        self.slope * last_heap + self.offset
    }

    /// Those of `values` at which it is `least` or more.
    fn at_least(self, least: i64, values: Range<i64>) -> Range<i64> {
        let Range { start, end } = values;
        match self.slope {
            0 if self.offset >= least => start..end,
            0 => start..start,
            1.. => (-(self.offset - least).div_euclid(self.slope)).clamp(start, end)..end,
            _ => start..((self.offset - least).div_euclid(-self.slope) + 1).clamp(start, end),
        }
    }

    /// Those of `values` at which it is within these bounds.
    pub fn within(self, least: i64, most: i64, values: Range<i64>) -> Range<i64> {
        Self { slope: -self.slope, offset: -self.offset }.at_least(-most, self.at_least(least, values))
    }
}

type Lines = SmallVec<[Line; MAX_PLAIN_CELLS]>;

/// One written move on one heap, from a row.
pub(crate) struct MoveAlongRow {
    pub rule: usize,
    pub touched: usize,
    /// The last heaps at which its conditions hold and the bounds of `numbers` allow it.
    pub values: Range<i64>,
    /// The heaps afterwards.
    pub heaps: Lines,
}

impl MoveAlongRow {
    /// The heaps after the move from the position with this last heap.
    pub fn heaps_at(&self, last_heap: i64) -> impl Iterator<Item = i64> {
        self.heaps.iter().map(move |line| line.at(last_heap))
    }
}

/// One written move from any position, as forms in the heaps.
struct MoveForms {
    rule: usize,
    touched: usize,
    /// None may be negative.
    conditions: Vec<Linear>,
    heaps: Vec<Linear>,
}

/// All of one player's moves.
pub(crate) struct RowMoves {
    moves: Vec<MoveForms>,
    /// The bounds of `numbers`.
    bounds: [i64; 2],
}

impl RowMoves {
    /// `None` unless each is linear, and has no `for`.
    pub fn new(game: &CompiledRules, heap_count: usize, player: Side) -> Option<Self> {
        let (mut reader, mut moves) =
            (Reader::new(game, (0..heap_count).map(Linear::var).collect(), Vec::new()), Vec::new());
        for (rule, written) in game.moves.iter().enumerate().filter(|(_, it)| it.player != Some(player.opponent())) {
            for case in written.loops.is_empty().then(|| reader.moves(written, &|_| false))?? {
                let heaps: Vec<_> = case.heaps.iter().map(|heap| reader.as_plain(heap)).collect::<Option<_>>()?;
                let conditions = case.guard.as_bounds().filter(|_| !case.passes && heaps.len() == heap_count)?;
                moves.push(MoveForms { rule, touched: case.touched, conditions, heaps });
            }
        }
        let bounds = [game.numbers.bounds.low, game.numbers.bounds.high].map(|end| end.clamp(-1 << 60, 1 << 60) as i64);
        reader.faults.is_empty().then_some(Self { moves, bounds })
    }

    /// The moves from the positions that begin with `outer` and end in one of `values`, unless the numbers are too large.
    /// A move may leave some of the positions unchanged, and is then not legal there.
    pub fn along(&self, outer: &[i64], values: Range<i64>) -> Option<Vec<MoveAlongRow>> {
        if [values.start, values.end].iter().any(|end| end.unsigned_abs() > MAX_VALUE as u64) {
            return None;
        }
        let ([least, most], mut moves) = (self.bounds, Vec::new());
        for &MoveForms { rule, touched, ref conditions, ref heaps } in &self.moves {
            let heaps: Lines = heaps.iter().map(|heap| Line::of(heap, outer)).collect::<Option<_>>()?;
            let allowed = heaps.iter().fold(values.clone(), |values, heap| heap.within(least, most, values));
            let values =
                conditions.iter().try_fold(allowed, |values, form| Some(Line::of(form, outer)?.at_least(0, values)))?;
            moves.extend((!values.is_empty()).then_some(MoveAlongRow { rule, touched, values, heaps }));
        }
        Some(moves)
    }
}
