//! Subtraction moves whose takes have to be listed: `-k*k for k in 1..isqrt(heap)`, `-p for p in 2..heap if isprime(p)`.
//!
//! The heap may appear only where a larger one allows more. A take that may be made from the smallest heap that holds
//! it may then be made from all, so the move is a set of takes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::pieces::{Pieces, UNBOUNDED};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::interval::{Interval, Ranges, first_where};
use crate::lang::eval::{Code, Frame, LoopBody, Progression, visit_each};
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator, SetKind, Slot};
use crate::lang::model::Move;
use crate::limits::Reservation;

/// A set that cannot be listed whole in this many tries is listed only as far as it is needed.
const TRIES_FOR_A_WHOLE_SET: u128 = 1 << 20;
const TRIES_FOR_A_PART: u128 = 1 << 28;

/// Adds the move's takes, at least those up to `needed`, if it has this form. `rest` is what it leaves.
pub(super) fn recognise(
    game: &CompiledRules,
    written: &Move,
    rest: &Expr,
    lowest: i128,
    needed: u64,
    pieces: &mut Pieces,
) -> Option<()> {
    let ExprKind::Chain(first, links) = &rest.kind else { return None };
    let shifts = |(operator, operand): &(Operator, Expr)| {
        matches!(operator, Operator::Add | Operator::Subtract) && !operand.reads_position()
    };
    let conditions: Vec<&Expr> = written.line_condition.iter().chain(&written.condition).collect();
    if !matches!(first.kind, ExprKind::Heap)
        || !links.iter().all(shifts)
        || !conditions.iter().all(|condition| stays_true(condition))
    {
        return None;
    }
    let mut bounds = Vec::new();
    for each in &written.loops {
        match &each.set.kind {
            _ if !each.set.exprs().into_iter().any(Expr::reads_position) => {}
            SetKind::Range { from: Some(from), to: Some(to), step }
                if !from.reads_position()
                    && grows(to)
                    && step.as_ref().is_none_or(|step| step.constant() > Some(0)) =>
            {
                bounds.push((each.variables[0], game.compiler.compile(to)));
            }
            _ => return None,
        }
    }
    let compiler = &game.compiler;
    let mut lister = Lister {
        rest,
        rest_code: compiler.compile(rest),
        conditions: conditions
            .iter()
            .map(|condition| (compiler.compile(condition), condition.reads_position()))
            .collect(),
        bounds,
        lowest,
        tries_left: 0,
        takes: Vec::new(),
        memory: game.budget().empty_reservation(),
    };
    let loops = compiler.compile_loops(&written.loops);
    let (listed_to, _) =
        [(UNBOUNDED, TRIES_FOR_A_WHOLE_SET), (needed, TRIES_FOR_A_PART)].into_iter().find(|&(largest, tries)| {
            let mut frame = game.frame();
            frame.heap = lowest + i128::from(largest);
            lister.tries_left = tries;
            lister.takes.clear();
            loops.run(&mut frame, &mut lister).is_continue() && !frame.failed()
        })?;
    pieces.partial |= listed_to < UNBOUNDED;
    pieces.clear.extend_from_slice(&lister.takes);
    pieces.shrink.append(&mut lister.takes);
    Some(())
}

/// Whether a larger heap never makes it smaller.
fn grows(expr: &Expr) -> bool {
    match &expr.kind {
        _ if !expr.reads_position() => true,
        ExprKind::Heap => true,
        ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Isqrt, arguments) => arguments.iter().all(grows),
        ExprKind::Chain(first, links) => {
            grows(first)
                && links.iter().all(|(operator, operand)| match operator {
                    Operator::Add => grows(operand),
                    Operator::Subtract => !operand.reads_position(),
                    Operator::Multiply | Operator::FloorDivide => operand.constant() > Some(0),
                    _ => false,
                })
        }
        _ => false,
    }
}

/// Whether a larger heap never makes it false.
fn stays_true(condition: &Expr) -> bool {
    match &condition.kind {
        _ if !condition.reads_position() => true,
        ExprKind::And(parts) | ExprKind::Or(parts) => parts.iter().all(stays_true),
        ExprKind::Compare(first, links) => {
            let lefts = [&**first].into_iter().chain(links.iter().map(|(_, operand)| operand));
            lefts.zip(links).all(|(left, (comparison, right))| match comparison {
                Comparison::Less | Comparison::LessOrEqual => !left.reads_position() && grows(right),
                Comparison::Greater | Comparison::GreaterOrEqual => grows(left) && !right.reads_position(),
                Comparison::Equal | Comparison::NotEqual => !left.reads_position() && !right.reads_position(),
            })
        }
        _ => false,
    }
}

/// Runs the move's loops at the largest heap of interest.
struct Lister<'a> {
    rest: &'a Expr,
    rest_code: Code,
    /// Each with whether it reads the heap.
    conditions: Vec<(Code, bool)>,
    /// The variables whose upper ends depend on the heap.
    bounds: Vec<(Slot, Code)>,
    lowest: i128,
    tries_left: u128,
    takes: Vec<(u64, u64)>,
    memory: Reservation,
}

impl LoopBody for Lister<'_> {
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return Break(()) };
        self.tries_left = tries_left;
        if !self.conditions.iter().all(|(condition, _)| condition.holds(frame)) {
            return Continue(());
        }
        let (largest, rest) = (frame.heap, self.rest_code.run(frame));
        if rest < self.lowest || rest == largest {
            return Continue(());
        }
        let take = largest - rest;
        frame.heap = self.lowest + take;
        let allowed_at_once = take > 0
            && self.bounds.iter().all(|(slot, bound)| bound.run(frame) >= frame.slots[*slot])
            && self.conditions.iter().all(|(condition, reads_heap)| !reads_heap || condition.holds(frame));
        frame.heap = largest;
        if !allowed_at_once || self.memory.make_room(&mut self.takes, 1).is_err() {
            return Break(());
        }
        self.takes.push((take as u64, take as u64));
        Continue(())
    }

    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        let Ok(count) = i128::try_from(range.count) else { return Break(()) };
        let takes_too_much = |first: i128| {
            let ends = [range.nth(first as u128), range.nth(count as u128 - 1)];
            let varying = Some((slot, Interval::new(ends[0].min(ends[1]), ends[0].max(ends[1]))));
            let ranges =
                Ranges { heaps: &[Interval::point(frame.heap)], touched: 0, memory: &[], slots: &frame.slots, varying };
            ranges.of(self.rest).is_some_and(|rest| rest.high < self.lowest)
        };
        let useful = first_where(0..count, takes_too_much) as u128;
        if useful > self.tries_left { Break(()) } else { visit_each(self, slot, range, 0..useful, frame) }
    }
}
