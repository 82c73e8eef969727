//! The moves from a whole row of positions at once, where they are linear in the last heap.
//!
//! A row is the positions that differ only in their last heap. With the other heaps fixed, `+other` is as simple as
//! `+1`, and `if l < r` is a stretch of the row.

use std::ops::Range;

use smallvec::SmallVec;

use super::CompiledRules;
use super::plain::MAX_PLAIN_CELLS;
use crate::game::Side;
use crate::lang::expr::{Aggregate, Comparison, Expr, ExprKind, Operator};
use crate::lang::model::{ActionKind, Move, Target};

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
    fn new(slope: i128, offset: i128) -> Option<Self> {
        let fits = slope.unsigned_abs() <= MAX_SLOPE as u128 && offset.unsigned_abs() <= MAX_VALUE as u128;
        fits.then_some(Self { slope: slope as i64, offset: offset as i64 })
    }

    #[inline]
    pub fn at(self, last_heap: i64) -> i64 {
        self.slope * last_heap + self.offset
    }

    fn then(self, operator: Operator, other: Self) -> Option<Self> {
        let [a, b, c, d] = [self.slope, self.offset, other.slope, other.offset].map(i128::from);
        match operator {
            Operator::Add => Self::new(a + c, b + d),
            Operator::Subtract => Self::new(a - c, b - d),
            Operator::Multiply if a == 0 || c == 0 => Self::new(a * d + b * c, b * d),
            _ => None,
        }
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

    fn at_most(self, most: i64, values: Range<i64>) -> Range<i64> {
        Self { slope: -self.slope, offset: -self.offset }.at_least(-most, values)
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

struct Row<'a> {
    heaps: &'a [Line],
    touched: usize,
}

impl Row<'_> {
    fn line(&self, expr: &Expr) -> Option<Line> {
        match (&expr.kind, self.heaps) {
            (ExprKind::Const(value), _) => Line::new(0, *value),
            (ExprKind::Heap, heaps) => Some(heaps[self.touched]),
            (ExprKind::OnlyHeap, [only]) => Some(*only),
            (ExprKind::Other, heaps @ [_, _]) => Some(heaps[1 - self.touched]),
            (ExprKind::NamedHeap(index), heaps) => Some(heaps[*index]),
            (ExprKind::Aggregate(Aggregate::Total), [first, rest @ ..]) => {
                rest.iter().try_fold(*first, |total, &heap| total.then(Operator::Add, heap))
            }
            (ExprKind::Negate(inner), _) => Line::new(0, 0)?.then(Operator::Subtract, self.line(inner)?),
            (ExprKind::Chain(first, links), _) => links
                .iter()
                .try_fold(self.line(first)?, |line, (operator, operand)| line.then(*operator, self.line(operand)?)),
            _ => None,
        }
    }

    /// Those of `values` at which the condition holds.
    fn holding(&self, condition: &Expr, mut values: Range<i64>) -> Option<Range<i64>> {
        let (first, links) = match &condition.kind {
            ExprKind::And(parts) => return parts.iter().try_fold(values, |values, part| self.holding(part, values)),
            ExprKind::Compare(first, links) => (first, links),
            _ => return None,
        };
        let mut left = self.line(first)?;
        for (comparison, right) in links {
            let right = self.line(right)?;
            let difference = std::mem::replace(&mut left, right).then(Operator::Subtract, right)?;
            values = match comparison {
                Comparison::Less => difference.at_most(-1, values),
                Comparison::LessOrEqual => difference.at_most(0, values),
                Comparison::Equal => difference.at_most(0, difference.at_least(0, values)),
                Comparison::GreaterOrEqual => difference.at_least(0, values),
                Comparison::Greater => difference.at_least(1, values),
                Comparison::NotEqual => return None,
            };
        }
        Some(values)
    }
}

impl CompiledRules {
    /// All of a player's moves from the positions that begin with `outer` and end in one of `values`, if they are linear.
    /// A move may leave some of the positions unchanged, and is then not legal there.
    pub fn moves_along_row(&self, outer: &[i64], values: Range<i64>, player: Side) -> Option<Vec<MoveAlongRow>> {
        [values.start, values.end].into_iter().try_for_each(|end| Line::new(0, end.into()).map(drop))?;
        let heaps: Lines =
            outer.iter().map(|&heap| Line::new(0, heap.into())).chain([Line::new(1, 0)]).collect::<Option<_>>()?;
        let mut moves = Vec::new();
        for (rule, written) in self.moves.iter().enumerate().filter(|(_, it)| it.player != Some(player.opponent())) {
            for touched in 0..if self.programs[rule].touches_any_heap { heaps.len() } else { 1 } {
                let (values, heaps) = self.move_along_row(written, Row { heaps: &heaps, touched }, values.clone())?;
                moves.extend((!values.is_empty()).then_some(MoveAlongRow { rule, touched, values, heaps }));
            }
        }
        Some(moves)
    }

    fn move_along_row(&self, written: &Move, row: Row, values: Range<i64>) -> Option<(Range<i64>, Lines)> {
        let mut conditions = written.line_condition.iter().chain(&written.condition);
        let values = Some(values).filter(|_| written.loops.is_empty())?;
        let mut values = conditions.try_fold(values, |values, condition| row.holding(condition, values))?;
        let [least, most] =
            [self.numbers.bounds.low, self.numbers.bounds.high].map(|end| end.clamp(-1 << 60, 1 << 60) as i64);
        let mut heaps = Lines::from_slice(row.heaps);
        for action in &written.actions {
            let (ActionKind::Change(target, value) | ActionKind::Assign(target, value)) = &action.kind else {
                return None;
            };
            let place = match *target {
                Target::AnyHeap => row.touched,
                Target::OtherHeap if heaps.len() == 2 => 1 - row.touched,
                Target::NamedHeap(index) => index,
                Target::OtherHeap | Target::Memory(_) => return None,
            };
            heaps[place] = row.line(value)?;
            values = heaps[place].at_most(most, heaps[place].at_least(least, values));
        }
        Some((values, heaps))
    }
}
