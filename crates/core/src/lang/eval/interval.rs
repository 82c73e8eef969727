//! Interval arithmetic: what an expression can be over a whole box of positions or range of a loop.
//!
//! It finds the bounds of dense tables, and the parts of a long loop that cannot give a legal move.

use super::arithmetic::{apply, power};
use crate::lang::expr::{Aggregate, Builtin, Comparison, Expr, ExprKind, Operator, Slot};

/// Both ends are included. `i128::MIN` and `i128::MAX` stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

/// An end beyond this counts as no bound, which leaves room for sums to saturate without seeming finite.
const FINITE: i128 = 1 << 120;

impl Interval {
    pub const ALL: Self = Self { low: i128::MIN, high: i128::MAX };
    const EITHER: Self = Self { low: 0, high: 1 };

    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -FINITE { i128::MIN } else { low.min(FINITE) },
            high: if high > FINITE { i128::MAX } else { high.max(-FINITE) },
        }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn is_apart_from(self, other: Self) -> bool {
        self.high < other.low || other.high < self.low
    }

    /// A condition's value, if it is the same throughout.
    pub fn truth(self) -> Option<bool> {
        (self.low == self.high).then_some(self.low != 0)
    }

    fn of_truth(surely: bool, possibly: bool) -> Self {
        Self { low: surely.into(), high: possibly.into() }
    }

    fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    fn absolute(self) -> Self {
        let negated = self.negated();
        Self::new(self.low.max(negated.low).max(0), self.high.max(negated.high))
    }

    fn least(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    fn greatest(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// For an operation that takes its extremes at the corners.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [self.low, self.high].map(|end| operation(end, other.low));
        let [c, d] = [self.low, self.high].map(|end| operation(end, other.high));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        if self.low == self.high
            && other.low == other.high
            && let Ok(value) = apply(operator, self.low, other.low)
        {
            return Some(Self::point(value));
        }
        let saturating_power = |base, exponent| power(base, exponent).unwrap_or(i128::MAX);
        Some(match operator {
            Operator::Add => Self::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high)),
            Operator::Subtract => return self.apply(Operator::Add, other.negated()),
            Operator::Multiply => self.corners(other, i128::saturating_mul),
            Operator::FloorDivide if other.low > 0 => {
                self.corners(other, |a, b| if a.unsigned_abs() > FINITE as u128 { a } else { a.div_euclid(b) })
            }
            Operator::ShiftLeft if other.low >= 0 => {
                return self.apply(Operator::Multiply, Self::point(2).apply(Operator::Power, other)?);
            }
            Operator::ShiftRight if other.low >= 0 && other.high < 120 => {
                return self.apply(Operator::FloorDivide, Self::point(2).apply(Operator::Power, other)?);
            }
            Operator::BitAnd if self.low >= 0 && other.low >= 0 => Self::new(0, self.high.min(other.high)),
            Operator::Remainder if other.low > 0 => Self::new(0, other.high - 1),
            Operator::Power if self.low >= 0 && other.low >= 0 => self.corners(other, saturating_power),
            Operator::Power if other == Self::point(2) => self.absolute().corners(other, saturating_power),
            _ => return None,
        })
    }

    fn compare(self, comparison: Comparison, other: Self) -> Self {
        let equal = self.low == self.high && self == other;
        match comparison {
            Comparison::Equal => Self::of_truth(equal, !self.is_apart_from(other)),
            Comparison::NotEqual => Self::of_truth(self.is_apart_from(other), !equal),
            Comparison::Less => Self::of_truth(self.high < other.low, self.low < other.high),
            Comparison::LessOrEqual => Self::of_truth(self.high <= other.low, self.low <= other.high),
            Comparison::Greater => other.compare(Comparison::Less, self),
            Comparison::GreaterOrEqual => other.compare(Comparison::LessOrEqual, self),
        }
    }
}

/// The values that names may take.
pub(crate) struct Ranges<'a> {
    pub heaps: &'a [Interval],
    /// Which heap a move touches.
    pub touched: usize,
    pub memory: &'a [i128],
    pub slots: &'a [i128],
    /// One variable that is not at its value in `slots`.
    pub varying: Option<(Slot, Interval)>,
}

impl Ranges<'_> {
    /// An interval that holds every value. `None` where evaluation might fail, or the form is beyond this analysis.
    pub fn of(&self, expr: &Expr) -> Option<Interval> {
        Some(match &expr.kind {
            ExprKind::Const(value) => Interval::point(*value),
            ExprKind::Var(slot) => match self.varying {
                Some((varying, range)) if varying == *slot => range,
                _ => Interval::point(*self.slots.get(*slot)?),
            },
            ExprKind::Heap => self.heaps[self.touched],
            ExprKind::OnlyHeap if self.heaps.len() == 1 => self.heaps[0],
            ExprKind::Other if self.heaps.len() == 2 => self.heaps[1 - self.touched],
            ExprKind::NamedHeap(index) => self.heaps[*index],
            ExprKind::Memory(index) => Interval::point(*self.memory.get(*index)?),
            ExprKind::Aggregate(aggregate) => {
                let (&first, rest) = self.heaps.split_first()?;
                rest.iter().try_fold(first, |so_far, &heap| match aggregate {
                    Aggregate::Total => so_far.apply(Operator::Add, heap),
                    Aggregate::Product => so_far.apply(Operator::Multiply, heap),
                    Aggregate::Largest => Some(so_far.greatest(heap)),
                    Aggregate::NimSum => None,
                    Aggregate::Smallest => Some(so_far.least(heap)),
                })?
            }
            ExprKind::Negate(inner) => self.of(inner)?.negated(),
            ExprKind::Chain(first, links) => links
                .iter()
                .try_fold(self.of(first)?, |value, (operator, operand)| value.apply(*operator, self.of(operand)?))?,
            ExprKind::Compare(first, links) => {
                let (mut left, mut all) = (self.compared(first)?, Interval::point(1));
                for (comparison, operand) in links {
                    let right = self.compared(operand)?;
                    all = all.least(left.compare(*comparison, right));
                    left = right;
                }
                all
            }
            ExprKind::Not(inner) => self.of(inner)?.compare(Comparison::Equal, Interval::point(0)),
            ExprKind::And(parts) => self.until_decided(parts, false, Interval::least)?,
            ExprKind::Or(parts) => self.until_decided(parts, true, Interval::greatest)?,
            ExprKind::If(parts) => match self.of(&parts[0])?.truth() {
                Some(holds) => self.of(&parts[if holds { 1 } else { 2 }])?,
                None => {
                    let (then, otherwise) = (self.of(&parts[1])?, self.of(&parts[2])?);
                    Interval { low: then.low.min(otherwise.low), high: then.high.max(otherwise.high) }
                }
            },
            ExprKind::Builtin(builtin, arguments) => {
                let first = self.of(&arguments[0])?;
                let mut rest = arguments[1..].iter();
                match builtin {
                    Builtin::Abs => first.absolute(),
                    Builtin::IsPrime => Interval::EITHER,
                    Builtin::Min => rest.try_fold(first, |so_far, next| Some(so_far.least(self.of(next)?)))?,
                    Builtin::Max => rest.try_fold(first, |so_far, next| Some(so_far.greatest(self.of(next)?)))?,
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// A side of a comparison, where a root need not be whole.
    fn compared(&self, expr: &Expr) -> Option<Interval> {
        let ExprKind::Builtin(Builtin::Sqrt, arguments) = &expr.kind else { return self.of(expr) };
        let Interval { low, high } = self.of(&arguments[0])?;
        let above = if high > FINITE { high } else { (high - 1).checked_isqrt().map_or(0, |root| root + 1) };
        Some(Interval { low: low.checked_isqrt()?, high: above })
    }

    fn until_decided(
        &self,
        parts: &[Expr],
        decisive: bool,
        join: fn(Interval, Interval) -> Interval,
    ) -> Option<Interval> {
        let mut so_far = Interval::point((!decisive).into());
        for part in parts {
            so_far = join(so_far, self.of(part)?);
            if so_far.truth() == Some(decisive) {
                break;
            }
        }
        Some(so_far)
    }
}

/// The first value in `range` from which on `holds` is true, or its end. Any value returned but the end was tested.
pub(crate) fn first_where(range: std::ops::Range<i128>, mut holds: impl FnMut(i128) -> bool) -> i128 {
    let (mut low, mut high) = (range.start, range.end);
    while low < high {
        let middle = low + (high.abs_diff(low) / 2) as i128;
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}
