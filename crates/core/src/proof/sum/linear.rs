//! The checker's reading of a move that is linear in the heap and one `for` variable, as half-planes.

use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Frame;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator, Slot};

/// Coefficients up to this, and constants up to its square, keep the arithmetic within 128 bits.
const MAX_FACTOR: u128 = 1 << 41;

/// `x * self.0[0] + y * self.0[1] + self.0[2]`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Linear(pub [i128; 3]);

impl Linear {
    pub const X: Self = Self([1, 0, 0]);
    pub const Y: Self = Self([0, 1, 0]);
    pub const ONE: Self = Self([0, 0, 1]);

    pub fn sum(terms: &[(i128, Self)]) -> Option<Self> {
        let coefficient = |index: usize, most: u128| {
            let add = |sum: i128, (factor, term): &(i128, Self)| sum.checked_add(factor.checked_mul(term.0[index])?);
            terms.iter().try_fold(0, add).filter(|sum| sum.unsigned_abs() <= most)
        };
        Some(Self([coefficient(0, MAX_FACTOR)?, coefficient(1, MAX_FACTOR)?, coefficient(2, MAX_FACTOR.pow(2))?]))
    }

    pub fn constant(self) -> Option<i128> {
        (self.0[..2] == [0, 0]).then_some(self.0[2])
    }

    pub fn at(self, [x, y]: [i128; 2]) -> i128 {
        self.0[0] * x + self.0[1] * y + self.0[2]
    }
}

/// The points at which a move may be made.
#[derive(Clone, Default)]
pub(super) struct Constraints {
    pub not_negative: Vec<Linear>,
    pub not_zero: Vec<Linear>,
}

impl Constraints {
    pub fn substitute(&self, x: Linear, y: Linear) -> Option<Self> {
        let each = |form: &Linear| Linear::sum(&[(form.0[0], x), (form.0[1], y), (form.0[2], Linear::ONE)]);
        let all = |forms: &[Linear]| forms.iter().map(each).collect::<Option<_>>();
        Some(Self { not_negative: all(&self.not_negative)?, not_zero: all(&self.not_zero)? })
    }

    /// Whether they hold in the convex hull of these points, if that is the same throughout.
    pub fn hold_within(&self, corners: &[[i128; 2]]) -> Option<bool> {
        let is = |form: &Linear, test: fn(i128) -> bool| corners.iter().all(|&corner| test(form.at(corner)));
        if self.not_negative.iter().any(|form| is(form, |it| it < 0))
            || self.not_zero.iter().any(|form| is(form, |it| it == 0))
        {
            return Some(false);
        }
        let always = self.not_negative.iter().all(|form| is(form, |it| it >= 0))
            && self.not_zero.iter().all(|form| is(form, |it| it > 0) || is(form, |it| it < 0));
        always.then_some(true)
    }
}

/// Reads expressions with `x` as the heap less `lowest`, and `y` as `variable`. The frame has the other variables.
pub(super) struct Reader<'a, 't> {
    pub game: &'a CompiledRules,
    pub frame: &'a mut Frame<'t>,
    pub variable: Option<Slot>,
    pub lowest: i128,
    pub constraints: Constraints,
}

impl Reader<'_, '_> {
    pub fn require(&mut self, condition: &Expr) -> Option<()> {
        if let Some(holds) = self.constant(condition) {
            self.constraints.not_negative.push(Linear([0, 0, holds - 1]));
            return Some(());
        }
        let (first, links) = match &condition.kind {
            ExprKind::And(parts) => return parts.iter().try_for_each(|part| self.require(part)),
            ExprKind::Compare(first, links) => (&**first, links),
            _ => return None,
        };
        let lefts = [first].into_iter().chain(links.iter().map(|link| &link.1));
        lefts.zip(links).try_for_each(|(left, (comparison, right))| match comparison {
            Comparison::Less => self.require_order(left, 1, right),
            Comparison::LessOrEqual => self.require_order(left, 0, right),
            Comparison::Greater => self.require_order(right, 1, left),
            Comparison::GreaterOrEqual => self.require_order(right, 0, left),
            Comparison::Equal => self.require_order(left, 0, right).and(self.require_order(right, 0, left)),
            Comparison::NotEqual => {
                let difference = Linear::sum(&[(1, self.linear(left)?), (-1, self.linear(right)?)])?;
                self.constraints.not_zero.push(difference);
                Some(())
            }
        })
    }

    /// Requires `low + gap <= high`.
    pub fn require_order(&mut self, low: &Expr, gap: i128, high: &Expr) -> Option<()> {
        let form = match (&low.kind, &high.kind) {
            (ExprKind::Builtin(Builtin::Max, all), _) => {
                return all.iter().try_for_each(|it| self.require_order(it, gap, high));
            }
            (_, ExprKind::Builtin(Builtin::Min, all)) => {
                return all.iter().try_for_each(|it| self.require_order(low, gap, it));
            }
            _ => match (self.floor(low)?, self.floor(high)?) {
                ((low, 1), (high, by)) => Linear::sum(&[(1, high), (-by, low), (-by * gap, Linear::ONE)]),
                ((low, by), (high, 1)) => Linear::sum(&[(by, high), (-1, low), (by - by * gap - 1, Linear::ONE)]),
                _ => None,
            },
        };
        self.constraints.not_negative.push(form?);
        Some(())
    }

    pub fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        self.floor(expr).filter(|(_, divisor)| *divisor == 1).map(|(form, _)| form)
    }

    fn constant(&mut self, expr: &Expr) -> Option<i128> {
        let varies =
            |kind: &ExprKind| kind.is_position() || matches!(kind, ExprKind::Var(it) if Some(*it) == self.variable);
        if expr.any(&varies) { None } else { self.game.compiler.compile(expr).value(self.frame).ok() }
    }

    fn divisor(&mut self, expr: &Expr) -> Option<i128> {
        self.constant(expr).filter(|divisor| (1..=MAX_FACTOR as i128).contains(divisor))
    }

    /// The expression as a linear form divided by a positive number, rounding down.
    fn floor(&mut self, expr: &Expr) -> Option<(Linear, i128)> {
        if let Some(value) = self.constant(expr) {
            return Some((Linear::sum(&[(value, Linear::ONE)])?, 1));
        }
        match &expr.kind {
            kind if kind.is_position() => Some((Linear([1, 0, self.lowest]), 1)),
            ExprKind::Var(_) => Some((Linear::Y, 1)),
            ExprKind::Negate(inner) => Some((Linear::sum(&[(-1, self.linear(inner)?)])?, 1)),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Floor(inner) | ExprKind::Ceil(inner) => {
                let ExprKind::Chain(first, links) = &inner.kind else { return None };
                let ((Operator::Divide, by), links) = links.split_last()? else { return None };
                let ((form, 1), by) = (self.chain(first, links)?, self.divisor(by)?) else { return None };
                let rounding = if matches!(expr.kind, ExprKind::Ceil(_)) { by - 1 } else { 0 };
                Some((Linear::sum(&[(1, form), (rounding, Linear::ONE)])?, by))
            }
            _ => None,
        }
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Option<(Linear, i128)> {
        links.iter().try_fold(self.floor(first)?, |(form, by), (operator, operand)| match (operator, by) {
            (Operator::Add, _) => Some((Linear::sum(&[(1, form), (by, self.linear(operand)?)])?, by)),
            (Operator::Subtract, _) => Some((Linear::sum(&[(1, form), (-by, self.linear(operand)?)])?, by)),
            (Operator::FloorDivide, 1) => Some((form, self.divisor(operand)?)),
            (Operator::Multiply, 1) => {
                let other = self.linear(operand)?;
                let term =
                    other.constant().map(|factor| (factor, form)).or(form.constant().map(|factor| (factor, other)));
                Some((Linear::sum(&[term?])?, 1))
            }
            _ => None,
        })
    }
}
