//! Moves in which everything is linear in the heap and one `for` variable.
//!
//! Such a move is a set of inequalities. Rewritten in terms of what the move takes and leaves, each of them can be
//! checked on a whole cone of cases at once, which shows what the move is for every size of heap.

use std::ops::ControlFlow::{Break, Continue};

use super::code::{Cut, Leaves};
use super::pieces::{LARGEST_BREAKING_TAKE, Pieces, Share, UNBOUNDED};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Frame;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator, SetKind, Slot};
use crate::lang::model::Move;

/// Bounds on the numbers in a form, which keep all the arithmetic here within 128 bits.
const LARGEST_FACTOR: u128 = 1 << 40;
const LARGEST_CONSTANT: u128 = 1 << 80;
/// How many combinations of a move's other `for` variables are tried.
const MOST_CASES: usize = 1 << 10;

/// `self.0[0] * x + self.0[1] * y + self.0[2]`. At first `x` is the heap, less the lowest one, and `y` the variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Linear([i128; 3]);

impl Linear {
    const X: Self = Self([1, 0, 0]);
    const Y: Self = Self([0, 1, 0]);
    const ONE: Self = Self([0, 0, 1]);

    fn sum<const N: usize>(terms: [(i128, Linear); N]) -> Option<Self> {
        let mut sum = [0_i128; 3];
        for (factor, term) in terms {
            for (total, coefficient) in sum.iter_mut().zip(term.0) {
                *total = total.checked_add(factor.checked_mul(coefficient)?)?;
            }
        }
        let [x, y, constant] = sum.map(i128::unsigned_abs);
        (x.max(y) <= LARGEST_FACTOR && constant <= LARGEST_CONSTANT).then_some(Self(sum))
    }

    fn constant(self) -> Option<i128> {
        (self.0[..2] == [0, 0]).then_some(self.0[2])
    }

    fn at(self, x: i128, y: i128) -> i128 {
        self.0[0] * x + self.0[1] * y + self.0[2]
    }

    fn substitute(self, x: Linear, y: Linear) -> Option<Self> {
        Self::sum([(self.0[0], x), (self.0[1], y), (self.0[2], Self::ONE)])
    }

    /// Whether it is at least `least` at the cone's apex and never falls along its edges.
    fn stays_above(self, least: i128, cone: &Cone) -> bool {
        self.at(cone.apex.0, cone.apex.1) >= least && cone.edges.iter().all(|&(x, y)| self.at(x, y) >= self.0[2])
    }

    fn stays_below(self, most: i128, cone: &Cone) -> bool {
        Self(self.0.map(|coefficient| -coefficient)).stays_above(-most, cone)
    }
}

struct Cone {
    apex: (i128, i128),
    edges: &'static [(i128, i128)],
}

/// Every pair of parts is in exactly one of these.
const SPLIT_CONES: [(Leaves, Cone); 6] = [
    (Leaves::TwoZeros, Cone { apex: (0, 0), edges: &[] }),
    (Leaves::ZeroAndRest, Cone { apex: (0, 1), edges: &[(0, 1)] }),
    (Leaves::RestAndZero, Cone { apex: (1, 0), edges: &[(1, 0)] }),
    (Leaves::Halves, Cone { apex: (1, 1), edges: &[(1, 1)] }),
    (Leaves::SmallerFirst, Cone { apex: (1, 2), edges: &[(0, 1), (1, 1)] }),
    (Leaves::LargerFirst, Cone { apex: (2, 1), edges: &[(1, 0), (1, 1)] }),
];

/// When a move may be made.
#[derive(Default)]
struct Conditions {
    not_negative: Vec<Linear>,
    not_zero: Vec<Linear>,
}

impl Conditions {
    fn substitute(&self, x: Linear, y: Linear) -> Option<Self> {
        let all = |forms: &[Linear]| forms.iter().map(|form| form.substitute(x, y)).collect::<Option<_>>();
        Some(Self { not_negative: all(&self.not_negative)?, not_zero: all(&self.not_zero)? })
    }

    /// Whether they hold on the cone, if that is the same throughout it.
    fn hold_on(&self, cone: &Cone) -> Option<bool> {
        let never = self.not_negative.iter().any(|form| form.stays_below(-1, cone))
            || self.not_zero.iter().any(|form| form.stays_above(0, cone) && form.stays_below(0, cone));
        let always = self.not_negative.iter().all(|form| form.stays_above(0, cone))
            && self.not_zero.iter().all(|form| form.stays_above(1, cone) || form.stays_below(-1, cone));
        (never || always).then_some(always)
    }
}

/// Adds the move's pieces, if it has this form. `parts` are what it leaves.
pub(super) fn recognise(
    game: &CompiledRules,
    written: &Move,
    parts: &[&Expr],
    lowest: i128,
    pieces: &mut Pieces,
) -> Option<()> {
    let reads_heap = |index: &usize| Parts::default().with_set(&written.loops[*index].set).any(&ExprKind::is_position);
    let is_range = |index: &usize| matches!(written.loops[*index].set.kind, SetKind::Range { step: None, .. });
    let symbolic = (0..written.loops.len()).find(reads_heap).or((0..written.loops.len()).rfind(is_range));
    let mut others = written.loops.clone();
    let range = symbolic.map(|index| others.remove(index));
    let variable = range.as_ref().map(|range| range.variables[0]);
    if Parts::default().with_loops(&others).any(&|kind| is_unknown(kind, variable)) {
        return None;
    }
    let (mut frame, mut cases) = (game.frame(), 0);
    let flow = game.compiler.compile_loops(&others).run(&mut frame, &mut |frame: &mut Frame| {
        cases += 1;
        let mut reader = Reader { game, frame, variable, lowest, conditions: Conditions::default() };
        let added = reader.read_move(written, range.as_ref().map(|range| &range.set.kind), parts, pieces);
        if added.is_some() && cases < MOST_CASES { Continue(()) } else { Break(()) }
    });
    (flow.is_continue() && !frame.failed()).then_some(())
}

fn is_unknown(kind: &ExprKind, variable: Option<Slot>) -> bool {
    kind.is_position() || matches!(kind, ExprKind::Var(slot) if Some(*slot) == variable)
}

struct Reader<'a, 't> {
    game: &'a CompiledRules,
    frame: &'a mut Frame<'t>,
    variable: Option<Slot>,
    lowest: i128,
    conditions: Conditions,
}

impl Reader<'_, '_> {
    fn read_move(
        &mut self,
        written: &Move,
        range: Option<&SetKind>,
        parts: &[&Expr],
        pieces: &mut Pieces,
    ) -> Option<()> {
        for condition in written.line_condition.iter().chain(&written.condition) {
            self.require(condition)?;
        }
        if let Some(range) = range {
            let SetKind::Range { from: Some(from), to: Some(to), step: None } = range else { return None };
            let variable = Expr { kind: ExprKind::Var(self.variable?), span: written.span };
            self.require_gap(from, &variable, 0)?;
            self.require_gap(&variable, to, 0)?;
        }
        let lowest = self.lowest;
        let mut part = |expr| Linear::sum([(1, self.linear(expr)?), (-lowest, Linear::ONE)]);
        match *parts {
            [rest] => {
                let take = Linear::sum([(1, Linear::X), (-1, part(rest)?)])?;
                self.add_takes(take, pieces)
            }
            [first, second] => {
                let (first, second) = (part(first)?, part(second)?);
                let take = Linear::sum([(1, Linear::X), (-1, first), (-1, second)])?.constant()?;
                self.add_splits(first, take - lowest, pieces)
            }
            _ => None,
        }
    }

    /// The conditions with the variable replaced by `y`, where `form` equals that and the heap is `heap`.
    fn solved_for(&self, form: Linear, heap: Linear) -> Option<Conditions> {
        let [per_heap, sign @ (1 | -1), constant] = form.0 else { return None };
        let variable = Linear::sum([(sign, Linear::Y), (-sign * per_heap, heap), (-sign * constant, Linear::ONE)])?;
        self.conditions.substitute(heap, variable)
    }

    /// Works with `x` as what is left and `y` as what is taken.
    fn add_takes(&mut self, take: Linear, pieces: &mut Pieces) -> Option<()> {
        let heap = Linear([1, 1, 0]);
        let conditions = match (take.constant(), self.variable) {
            (Some(take), None) => {
                let mut conditions =
                    self.conditions.substitute(Linear::sum([(1, Linear::X), (take, Linear::ONE)])?, Linear::Y)?;
                conditions.not_negative.extend([Linear([0, 1, -take]), Linear([0, -1, take])]);
                conditions
            }
            _ => self.solved_for(take, heap)?,
        };
        let (mut least, mut most, mut others) = (i128::MIN, i128::from(UNBOUNDED), Vec::new());
        for form in conditions.not_negative {
            match form.0 {
                [0, 0, (0..)] => {}
                [0, 0, _] => return Some(()),
                [0, factor @ (1..), constant] => least = least.max(-constant.div_euclid(factor)),
                [0, factor, constant] => most = most.min(constant.div_euclid(-factor)),
                _ => others.push(form),
            }
        }
        if least < 0 {
            return None;
        }
        let least = least.max(1);
        if least > most {
            return Some(());
        }
        let conditions = Conditions { not_negative: others, not_zero: conditions.not_zero };
        // What is linear in the take, and holds at both its ends, holds between them.
        let leaving = |rest: i128, edges| {
            let [low, high] = [least, most].map(|take| Cone { apex: (rest, take), edges });
            let alike = |form: &Linear| form.at(rest, least).signum() == form.at(rest, most).signum();
            let refuted =
                conditions.not_negative.iter().any(|form| form.stays_below(-1, &low) && form.stays_below(-1, &high));
            let same = conditions
                .not_zero
                .iter()
                .all(alike)
                .then(|| conditions.hold_on(&low).zip(conditions.hold_on(&high)))
                .flatten();
            match same {
                _ if refuted => Some(false),
                Some((true, true)) => Some(true),
                Some((false, false)) if least == most => Some(false),
                _ => None,
            }
        };
        let run = (least as u64, most as u64);
        if let (Some(clears), Some(shrinks)) = (leaving(0, &[]), leaving(1, &[(1, 0)])) {
            pieces.clear.extend(clears.then_some(run));
            pieces.shrink.extend(shrinks.then_some(run));
            return Some(());
        }
        let binding = |form: &&Linear| {
            ![least, most].iter().all(|&take| form.stays_above(0, &Cone { apex: (0, take), edges: &[(1, 0)] }))
        };
        let binding: Vec<_> = conditions.not_negative.iter().filter(binding).collect();
        let [&Linear([factor @ (1..), per_take @ ..=0, offset])] = binding[..] else { return None };
        // `factor * (heap - take) + per_take * take + offset >= 0`, solved for the take.
        let share = Share { factor, offset, divisor: factor - per_take };
        let any_up_to_it = run == (1, UNBOUNDED) && conditions.not_zero.is_empty();
        (any_up_to_it && offset < share.divisor).then(|| pieces.shares.push(share))
    }

    /// Works with `y` as the first part and `x` as the second.
    fn add_splits(&mut self, first: Linear, take: i128, pieces: &mut Pieces) -> Option<()> {
        if self.lowest != 0 || !(0..=LARGEST_BREAKING_TAKE.into()).contains(&take) {
            return None;
        }
        let conditions = self.solved_for(first, Linear([1, 1, take]))?.substitute(Linear::Y, Linear::X)?;
        for (leaves, cone) in &SPLIT_CONES {
            if conditions.hold_on(cone)? {
                pieces.cuts.push(Cut { take: take as usize, leaves: *leaves });
            }
        }
        Some(())
    }

    fn require(&mut self, condition: &Expr) -> Option<()> {
        if let Some(holds) = self.known(condition) {
            self.conditions.not_negative.push(Linear([0, 0, holds - 1]));
            return Some(());
        }
        let (mut left, links) = match &condition.kind {
            ExprKind::And(parts) => return parts.iter().try_for_each(|part| self.require(part)),
            ExprKind::Compare(first, links) => (&**first, links),
            _ => return None,
        };
        for (comparison, right) in links {
            match comparison {
                Comparison::Less => self.require_gap(left, right, 1)?,
                Comparison::LessOrEqual => self.require_gap(left, right, 0)?,
                Comparison::Greater => self.require_gap(right, left, 1)?,
                Comparison::GreaterOrEqual => self.require_gap(right, left, 0)?,
                Comparison::Equal => self.require_gap(left, right, 0).and(self.require_gap(right, left, 0))?,
                Comparison::NotEqual => {
                    let difference = Linear::sum([(1, self.linear(left)?), (-1, self.linear(right)?)])?;
                    self.conditions.not_zero.push(difference);
                }
            }
            left = right;
        }
        Some(())
    }

    /// Requires `low + gap <= high`.
    fn require_gap(&mut self, low: &Expr, high: &Expr, gap: i128) -> Option<()> {
        if let ExprKind::Builtin(Builtin::Max, lows) = &low.kind {
            return lows.iter().try_for_each(|low| self.require_gap(low, high, gap));
        }
        if let ExprKind::Builtin(Builtin::Min, highs) = &high.kind {
            return highs.iter().try_for_each(|high| self.require_gap(low, high, gap));
        }
        let form = match (self.quotient(low)?, self.quotient(high)?) {
            ((low, 1), (high, divisor)) => Linear::sum([(1, high), (-divisor, low), (-divisor * gap, Linear::ONE)]),
            ((low, divisor), (high, 1)) => {
                Linear::sum([(divisor, high), (-1, low), (divisor * (1 - gap) - 1, Linear::ONE)])
            }
            _ => None,
        };
        self.conditions.not_negative.push(form?);
        Some(())
    }

    fn known(&mut self, expr: &Expr) -> Option<i128> {
        if expr.any(&|kind| is_unknown(kind, self.variable)) {
            return None;
        }
        expr.constant().or_else(|| self.game.compiler.compile(expr).value(self.frame).ok())
    }

    fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        self.quotient(expr).and_then(|(form, divisor)| (divisor == 1).then_some(form))
    }

    /// The expression as a linear form divided, rounding down, by a positive number.
    fn quotient(&mut self, expr: &Expr) -> Option<(Linear, i128)> {
        if let Some(value) = self.known(expr) {
            return Some((Linear::sum([(value, Linear::ONE)])?, 1));
        }
        match &expr.kind {
            ExprKind::Heap => Some((Linear([1, 0, self.lowest]), 1)),
            ExprKind::Var(_) => Some((Linear::Y, 1)),
            ExprKind::Negate(inner) => Some((Linear::sum([(-1, self.linear(inner)?)])?, 1)),
            ExprKind::Floor(inner) | ExprKind::Ceil(inner) => {
                let ExprKind::Chain(first, links) = &inner.kind else { return None };
                let ((Operator::Divide, divisor), links) = links.split_last()? else { return None };
                let (form, 1) = self.chain(first, links)? else { return None };
                let divisor = self.divisor(divisor)?;
                let rounding = if matches!(expr.kind, ExprKind::Ceil(_)) { divisor - 1 } else { 0 };
                Some((Linear::sum([(1, form), (rounding, Linear::ONE)])?, divisor))
            }
            ExprKind::Chain(first, links) => self.chain(first, links),
            _ => None,
        }
    }

    fn divisor(&mut self, expr: &Expr) -> Option<i128> {
        self.known(expr).filter(|divisor| (1..=LARGEST_FACTOR as i128).contains(divisor))
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Option<(Linear, i128)> {
        links.iter().try_fold(self.quotient(first)?, |(form, divisor), (operator, operand)| match operator {
            Operator::Add => Some((Linear::sum([(1, form), (divisor, self.linear(operand)?)])?, divisor)),
            Operator::Subtract => Some((Linear::sum([(1, form), (-divisor, self.linear(operand)?)])?, divisor)),
            Operator::Multiply if divisor == 1 => {
                let operand = self.linear(operand)?;
                let product =
                    operand.constant().map(|factor| (factor, form)).or(form.constant().map(|factor| (factor, operand)));
                Some((Linear::sum([product?])?, 1))
            }
            Operator::FloorDivide if divisor == 1 => Some((form, self.divisor(operand)?)),
            _ => None,
        })
    }
}
