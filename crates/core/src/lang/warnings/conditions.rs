//! Whether conditions can hold together.
//!
//! Each quantity that is compared with constants, and each other test, counts as an independent unknown. That allows
//! more than real positions do, so "never" is sure, while "possibly" is not.

use super::Review;
use crate::lang::eval::arithmetic::compare;
use crate::lang::eval::interval::{Interval, Ranges};
use crate::lang::expr::{Comparison, Expr, ExprKind};

const MAX_ASSIGNMENTS: usize = 1 << 12;

enum Formula {
    /// An unknown on the left, and a constant on the right.
    Test(usize, Comparison, i128),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    fn holds(&self, values: &[i128]) -> bool {
        match self {
            Self::Test(unknown, comparison, constant) => compare(*comparison, values[*unknown], *constant),
            Self::Not(inner) => !inner.holds(values),
            Self::All(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(values)),
        }
    }
}

struct Unknown {
    text: String,
    range: Interval,
    /// One from each stretch between the constants that it is compared with.
    values: Vec<i128>,
}

struct Translator<'a> {
    review: &'a Review<'a>,
    numbers: Interval,
    unknowns: Vec<Unknown>,
}

/// Whether all of `holding` may hold where none of `failing` does, with every heap within `numbers`. They are folded.
pub(super) fn are_possible(review: &Review, numbers: Interval, holding: &[&Expr], failing: &[&Expr]) -> bool {
    let mut translator = Translator { review, numbers, unknowns: Vec::new() };
    let mut parts: Vec<Formula> = holding.iter().map(|condition| translator.formula(condition)).collect();
    parts.extend(failing.iter().map(|condition| Formula::Not(Box::new(translator.formula(condition)))));
    let (formula, unknowns) = (Formula::All(parts), translator.unknowns);
    let count = unknowns.iter().fold(1_usize, |count, unknown| count.saturating_mul(unknown.values.len()));
    let mut values = vec![0; unknowns.len()];
    count > MAX_ASSIGNMENTS
        || (0..count).any(|mut number| {
            for (value, unknown) in values.iter_mut().zip(&unknowns) {
                *value = unknown.values[number % unknown.values.len()];
                number /= unknown.values.len();
            }
            formula.holds(&values)
        })
}

impl Translator<'_> {
    fn formula(&mut self, condition: &Expr) -> Formula {
        match &condition.kind {
            ExprKind::Const(0) => Formula::Any(Vec::new()),
            ExprKind::Const(_) => Formula::All(Vec::new()),
            ExprKind::Not(inner) => Formula::Not(Box::new(self.formula(inner))),
            ExprKind::And(parts) => Formula::All(parts.iter().map(|part| self.formula(part)).collect()),
            ExprKind::Or(parts) => Formula::Any(parts.iter().map(|part| self.formula(part)).collect()),
            ExprKind::Compare(first, links) => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, right)| right));
                Formula::All(
                    lefts.zip(links).map(|(left, (sign, right))| self.comparison(left, *sign, right)).collect(),
                )
            }
            _ => self.opaque(self.text(condition)),
        }
    }

    fn comparison(&mut self, left: &Expr, sign: Comparison, right: &Expr) -> Formula {
        let (subject, sign, constant) = match (left.constant(), right.constant()) {
            (_, Some(constant)) if !left.has_root() => (left, sign, constant),
            (Some(constant), _) if !right.has_root() => (right, sign.mirrored(), constant),
            _ => return self.opaque(format!("{} {sign:?} {}", self.text(left), self.text(right))),
        };
        let heaps = vec![self.numbers; self.review.heap_count.unwrap_or(1)];
        let is_known = self.review.heap_count.is_some() || !subject.any(&|kind| matches!(kind, ExprKind::Aggregate(_)));
        let range = Ranges { heaps: &heaps, touched: 0, memory: &[], slots: &[], varying: None }.of(subject);
        self.test(self.text(subject), range.filter(|_| is_known).unwrap_or(Interval::ALL), sign, constant)
    }

    fn opaque(&mut self, text: String) -> Formula {
        self.test(text, Interval::new(0, 1), Comparison::Equal, 1)
    }

    fn test(&mut self, text: String, range: Interval, sign: Comparison, constant: i128) -> Formula {
        let index = self.unknowns.iter().take_while(|unknown| unknown.text != text).count();
        if index == self.unknowns.len() {
            self.unknowns.push(Unknown { text, range, values: Vec::new() });
        }
        let Unknown { range, values, .. } = &mut self.unknowns[index];
        values.extend([-1, 0, 1].map(|step| constant.saturating_add(step).max(range.low).min(range.high)));
        values.sort_unstable();
        values.dedup();
        Formula::Test(index, sign, constant)
    }

    /// The same for expressions that surely have the same value.
    fn text(&self, expr: &Expr) -> String {
        match expr.kind {
            _ if self.review.heap_count == Some(1)
                && expr.kind.is_position()
                && !matches!(expr.kind, ExprKind::Memory(_)) =>
            {
                String::new()
            }
            _ => self.review.rules.text_at(expr.span).split_whitespace().collect(),
        }
    }
}
