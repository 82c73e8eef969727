//! The checker's reading of one heap's moves: just what the theorems on periods and formulas assume.
//!
//! Heaps are counted from `lowest` and go up to `reach`. A move *takes* some counters and leaves a *rest*.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use super::independence::Summand;
use super::linear::{Constraints, Linear, Reader};
use crate::game::Side;
use crate::lang::eval::Frame;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator, SetKind};
use crate::lang::model::{ActionKind, Move};

/// How many combinations of a move's other `for` variables are read.
const MAX_CASES: usize = 1 << 10;
const MAX_LISTED_TAKES: usize = 1 << 22;

#[derive(Clone, Default)]
pub(super) struct Form {
    lowest: i128,
    reach: i128,
    /// Runs of takes that may leave a rest of any size from 1, each with whether they may empty the heap as well.
    takes: Vec<(i128, i128, bool)>,
    /// The largest take that only empties the heap, or that comes with a split.
    largest_other_take: i128,
    /// For each take, whether the rest may be split into equal parts, and into any different ones.
    splits: BTreeMap<i128, [bool; 2]>,
    /// Moves whose takes depend on the rest, by rest and take.
    varying: Vec<Constraints>,
}

impl Form {
    /// `None` if a move of the player's is not understood.
    pub fn read(summand: &Summand, side: Side, lowest: i64, last: i64) -> Option<Self> {
        let mut form = Self { lowest: lowest.into(), reach: (last - lowest).into(), ..Self::default() };
        for written in summand.game.moves.iter().filter(|written| written.player != Some(side.opponent())) {
            let mut linear = form.clone();
            if let ActionKind::Octal(digits) = &written.actions[0].kind {
                let is_plain =
                    written.loops.is_empty() && written.line_condition.is_none() && written.condition.is_none();
                is_plain.then(|| (0..).zip(digits).for_each(|(take, &digit)| form.add_digit(take, digit)))?;
            } else if linear.add_linear(summand, written).is_some() {
                form = linear;
            } else {
                form.add_listed(&summand.with_only(written), written, side)?;
            }
        }
        Some(form)
    }

    /// How many heaps, from the lowest on, must show a period for it to last.
    pub fn heaps_for_period(&self, from: u64, length: u64) -> Option<u64> {
        let first_period = from.checked_add(length).filter(|_| from > 0 && length > 0 && self.varying.is_empty())?;
        let largest = self.takes.iter().map(|run| run.1).fold(self.largest_other_take, i128::max) as u64;
        if self.splits.is_empty() {
            // Each value is a fixed function of those within the largest take before it.
            return first_period.checked_add(largest.max(1));
        }
        // Guy and Smith, 1956.
        self.splits
            .values()
            .all(|kinds| *kinds == [true; 2])
            .then_some(first_period.checked_mul(2)?.checked_add(largest)?)
    }

    /// The least and the most, if the moves are to take any number between them.
    pub fn one_run(&self) -> Option<(u64, u64)> {
        let mut runs = self.takes.clone();
        runs.sort_unstable();
        let least = Some(runs.first().map_or(self.reach + 1, |run| run.0)).filter(|&least| least > 0)?;
        let most =
            runs.iter().try_fold(least - 1, |most, run| (run.2 && run.0 <= most + 1).then(|| most.max(run.1)))?;
        (self.largest_other_take == 0 && self.splits.is_empty() && self.varying.is_empty())
            .then_some((least as u64, most.max(least) as u64))
    }

    /// If the move is to take from 1 up to a share that grows by at most 1 with the heap: the share of a heap.
    pub fn share(&self) -> Option<impl Fn(u64) -> u64 + use<>> {
        let [Constraints { not_negative, not_zero }] = &self.varying[..] else { return None };
        let reach = self.reach;
        let binds = |form: &Linear| [[0, 1], [reach, 1], [0, reach]].iter().any(|&corner| form.at(corner) < 0);
        let bounds: Vec<Linear> = not_negative.iter().copied().filter(binds).collect();
        let is_share =
            |Linear([per_rest, per_take, _]): &Linear| *per_rest >= 0 && *per_take <= 0 && per_rest != per_take;
        let is_alone = self.takes.is_empty() && self.largest_other_take == 0 && self.splits.is_empty();
        (is_alone && not_zero.is_empty() && bounds.iter().all(is_share)).then_some(move |heap: u64| {
            let most = |&Linear([a, b, c]): &Linear| (a * i128::from(heap) + c).div_euclid(a - b);
            bounds.iter().map(most).fold(heap.into(), i128::min).max(0) as u64
        })
    }

    fn add_takes(&mut self, least: i128, most: i128, [empties, shrinks]: [bool; 2]) {
        if shrinks {
            self.takes.push((least, most, empties));
        } else if empties {
            self.largest_other_take = self.largest_other_take.max(most);
        }
    }

    fn add_split(&mut self, take: i128, kind: usize) {
        self.splits.entry(take).or_default()[kind] = true;
        self.largest_other_take = self.largest_other_take.max(take);
    }

    fn add_digit(&mut self, take: i128, digit: u8) {
        self.add_takes(take, take, [digit & 1 != 0, digit & 2 != 0]);
        (0..2).filter(|_| digit & 4 != 0).for_each(|kind| self.add_split(take, kind));
    }

    fn add_linear(&mut self, summand: &Summand, written: &Move) -> Option<()> {
        let (game, mut others) = (&summand.game, written.loops.clone());
        let reads_heap =
            others.iter().position(|each| Parts::default().with_set(&each.set).any(&ExprKind::is_position));
        let last_range = others.iter().rposition(|each| matches!(each.set.kind, SetKind::Range { step: None, .. }));
        let range = reads_heap.or(last_range).map(|index| others.remove(index));
        let variable = range.as_ref().map(|range| range.variables[0]);
        let varies = |kind: &ExprKind| kind.is_position() || matches!(kind, ExprKind::Var(it) if Some(*it) == variable);
        (!Parts::default().with_loops(&others).any(&varies)).then_some(())?;
        let mut add_case = |frame: &mut Frame| {
            let mut reader = Reader { game, frame, variable, lowest: self.lowest, constraints: Constraints::default() };
            written.line_condition.iter().chain(&written.condition).try_for_each(|it| reader.require(it))?;
            if let Some(range) = &range {
                let SetKind::Range { from: Some(from), to: Some(to), step: None } = &range.set.kind else {
                    return None;
                };
                let variable = Expr { kind: ExprKind::Var(variable?), span: written.span };
                reader.require_order(from, 0, &variable).and(reader.require_order(&variable, 0, to))?;
            }
            let part = |expr| Linear::sum(&[(1, reader.linear(expr)?), (-self.lowest, Linear::ONE)]);
            let action = &written.actions[0];
            matches!(action.kind, ActionKind::Change(..) | ActionKind::Assign(..) | ActionKind::Split(_))
                .then_some(())?;
            let parts = action.exprs().into_iter().map(part).collect::<Option<Vec<_>>>()?;
            match parts[..] {
                [rest] => self.add_linear_takes(reader.constraints, rest, variable.is_some()),
                [first, second] if self.lowest == 0 => self.add_linear_splits(&reader.constraints, first, second),
                _ => None,
            }
        };
        let (mut frame, mut cases) = (game.frame(), 0);
        let flow = game.compiler.compile_loops(&others).run(&mut frame, &mut |frame: &mut Frame| {
            cases += 1;
            if cases <= MAX_CASES && add_case(frame).is_some() { Continue(()) } else { Break(()) }
        });
        (flow.is_continue() && !frame.failed()).then_some(())
    }

    fn add_linear_takes(&mut self, constraints: Constraints, rest: Linear, has_variable: bool) -> Option<()> {
        let (take, heap) = (Linear::sum(&[(1, Linear::X), (-1, rest)])?, Linear([1, 1, 0]));
        // From here on `x` is the rest and `y` the take.
        let constraints = match take.constant().filter(|_| !has_variable) {
            Some(take) => {
                let mut fixed = constraints.substitute(Linear([1, 0, take]), Linear::Y)?;
                fixed.not_negative.extend([Linear([0, 1, -take]), Linear([0, -1, take])]);
                fixed
            }
            None => solved(&constraints, take, heap)?,
        };
        let (mut least, mut most) = (i128::MIN, self.reach);
        for form in &constraints.not_negative {
            match form.0 {
                [0, 0, ..0] => return Some(()),
                [0, per_take @ (1..), constant] => least = least.max(-constant.div_euclid(per_take)),
                [0, per_take @ ..0, constant] => most = most.min(constant.div_euclid(-per_take)),
                _ => {}
            }
        }
        // No move may add counters.
        let least = (least >= 0).then_some(least.max(1))?;
        let with_rests =
            |from: i128, to: i128| constraints.hold_within(&[[from, least], [from, most], [to, least], [to, most]]);
        match (least <= most).then(|| with_rests(0, 0).zip(with_rests(1, self.reach))) {
            Some(Some((empties, shrinks))) => self.add_takes(least, most, [empties, shrinks]),
            Some(None) => self.varying.push(constraints),
            None => {}
        }
        Some(())
    }

    fn add_linear_splits(&mut self, constraints: &Constraints, first: Linear, second: Linear) -> Option<()> {
        let take = Linear::sum(&[(1, Linear::X), (-1, first), (-1, second)])?.constant();
        let (take, far) = (take.filter(|take| (0..=i64::MAX.into()).contains(take))?, self.reach + 2);
        // From here on `x` is the second part and `y` the first.
        let constraints = solved(constraints, first, Linear([1, 1, take]))?;
        let holds = |corners: &[[i128; 2]]| constraints.hold_within(corners);
        let shrinks = holds(&[[0, 1], [0, far]])? | holds(&[[1, 0], [far, 0]])?;
        let differ = holds(&[[1, 2], [1, far], [far, far + 1]])? | holds(&[[2, 1], [far, 1], [far + 1, far]])?;
        self.add_takes(take, take, [holds(&[[0, 0]])?, shrinks]);
        let kinds = [holds(&[[1, 1], [far, far]])?, differ];
        (0..2).filter(|&kind| kinds[kind]).for_each(|kind| self.add_split(take, kind));
        Some(())
    }

    /// A move whose takes do not read the heap, and that a larger heap never forbids. Each take that the largest heap
    /// allows must be allowed by the smallest that holds it.
    fn add_listed(&mut self, alone: &Summand, written: &Move, side: Side) -> Option<()> {
        let (ActionKind::Change(_, rest) | ActionKind::Assign(_, rest)) = &written.actions[0].kind else { return None };
        let ExprKind::Chain(first, links) = &rest.kind else { return None };
        let shifts =
            |link: &(Operator, Expr)| matches!(link.0, Operator::Add | Operator::Subtract) && is_fixed(&link.1);
        let widens = |set: &SetKind| match set {
            SetKind::Range { from: Some(from), to: Some(to), step } => {
                is_fixed(from) && grows(to) && step.as_ref().is_none_or(|step| step.constant() > Some(0))
            }
            _ => false,
        };
        let is_monotone = first.kind.is_position()
            && links.iter().all(shifts)
            && written.line_condition.iter().chain(&written.condition).all(stays_true)
            && written.loops.iter().all(|each| each.set.exprs().into_iter().all(is_fixed) || widens(&each.set.kind));
        let (bounds, lowest) = (alone.game.numbers.bounds, self.lowest as i64);
        is_monotone.then_some(())?;
        let mut generator = alone.with_numbers_from(bounds.low)?;
        let mut takes_from = |heap: i64| {
            let mut takes = Vec::new();
            let add = |left: Option<&[i64]>| {
                takes.push(left.map_or(-1, |left| heap.saturating_sub(left[0])));
                takes.len() < MAX_LISTED_TAKES
            };
            generator.options(heap, side, add).ok().map(|()| takes).filter(|takes| takes.len() < MAX_LISTED_TAKES)
        };
        let least_rest = bounds.low as i64;
        for take in takes_from(lowest + self.reach as i64)? {
            (take > 0 && takes_from(least_rest + take)?.contains(&take)).then_some(())?;
            self.add_takes(take.into(), take.into(), [least_rest == lowest, true]);
        }
        Some(())
    }
}

/// The constraints where the heap is `heap`, and `y` stands for `form` in place of the variable.
fn solved(constraints: &Constraints, form: Linear, heap: Linear) -> Option<Constraints> {
    let [per_heap, sign @ (1 | -1), constant] = form.0 else { return None };
    constraints
        .substitute(heap, Linear::sum(&[(sign, Linear::Y), (-sign * per_heap, heap), (-sign * constant, Linear::ONE)])?)
}

fn is_fixed(expr: &Expr) -> bool {
    !expr.reads_position()
}

/// Whether a larger heap never makes it smaller.
fn grows(expr: &Expr) -> bool {
    let keeps_growing = |(operator, operand): &(Operator, Expr)| match operator {
        Operator::Add => grows(operand),
        Operator::Subtract => is_fixed(operand),
        Operator::Multiply | Operator::FloorDivide => operand.constant() > Some(0),
        _ => false,
    };
    is_fixed(expr)
        || match &expr.kind {
            ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Isqrt, arguments) => arguments.iter().all(grows),
            ExprKind::Chain(first, links) => grows(first) && links.iter().all(keeps_growing),
            kind => kind.is_position(),
        }
}

/// Whether a larger heap never makes it false.
fn stays_true(condition: &Expr) -> bool {
    let holds_on = |(left, (comparison, right)): (&Expr, &(Comparison, Expr))| match comparison {
        Comparison::Less | Comparison::LessOrEqual => is_fixed(left) && grows(right),
        Comparison::Greater | Comparison::GreaterOrEqual => grows(left) && is_fixed(right),
        Comparison::Equal | Comparison::NotEqual => is_fixed(left) && is_fixed(right),
    };
    is_fixed(condition)
        || match &condition.kind {
            ExprKind::And(parts) | ExprKind::Or(parts) => parts.iter().all(stays_true),
            ExprKind::Compare(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|link| &link.1)).zip(links).all(holds_on)
            }
            _ => false,
        }
}
