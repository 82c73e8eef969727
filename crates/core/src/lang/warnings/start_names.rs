//! A start's `for` variable where the present heap is meant, as in `start: S for S in 31..99` with `win: S <= 30`.

use super::{Review, walk};
use crate::error::{Problem, Span};
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Expr, ExprKind, Slot};
use crate::lang::model::{Move, StartLine, Target};
use crate::lang::words;
use crate::message::Message;
use crate::msg;

pub(super) fn check(review: &Review) -> Vec<Problem> {
    let model = review.model;
    let of_moves = model.moves.iter().flat_map(|written| exprs_of(written).map(move |expr| (expr, Some(written))));
    let others = model.allowed.iter().chain(model.endings.iter().map(|ending| &ending.condition));
    let mut problems = Vec::new();
    for (expr, written) in of_moves.chain(others.map(|expr| (expr, None))) {
        walk(expr, &mut |part| match &part.kind {
            // The part that `+S` leaves out is not the author's own mention of the heap.
            ExprKind::Chain(first, _) if first.span.start == first.span.end => true,
            ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) | ExprKind::If(_) => true,
            // Whoever writes `heap >= 2 * S` knows the difference.
            _ if part.reads_position() => false,
            &ExprKind::Var(slot) => {
                problems.extend(read_as_heap(review, slot, part.span, written));
                false
            }
            ExprKind::Call(function, _) => {
                let read = review.compiler.parameters(&Parts::of_expr(&model.functions[*function].body));
                let slot = read.into_iter().find(|&slot| model.start_with_heap(slot).is_some());
                problems.extend(slot.map(|slot| {
                    let name = &model.slot_names[slot];
                    Problem::at(part.span, msg!("warning-start-name", name = name))
                        .help(msg!("warning-start-name-in-let", name = name))
                }));
                true
            }
            _ => true,
        });
    }
    problems
}

fn exprs_of(written: &Move) -> impl Iterator<Item = &Expr> {
    let sets = written.loops.iter().map(|each| each.set.exprs());
    let sets = sets.filter(|exprs| !exprs.iter().any(|expr| expr.reads_position())).flatten();
    let actions = written.actions.iter().flat_map(|action| action.exprs());
    written.line_condition.iter().chain(&written.condition).chain(sets).chain(actions)
}

fn read_as_heap(review: &Review, slot: Slot, span: Span, written: Option<&Move>) -> Option<Problem> {
    let (line, place) = review.model.start_with_heap(slot)?;
    let touches_any = written.is_some_and(|it| it.actions.iter().any(|it| it.kind.target() == Some(Target::AnyHeap)));
    let fix = match (review.model.heap_names.get(place), review.heap_count) {
        (Some(name), _) => msg!("warning-start-name-fix", heap = name),
        (None, Some(2..)) if !touches_any => naming_of_heaps(review, line),
        (None, None) if !touches_any => msg!("warning-start-name-fix", heap = words::TOTAL),
        _ => msg!("warning-start-name-fix", heap = words::HEAP),
    };
    Some(Problem::at(span, msg!("warning-start-name", name = &review.model.slot_names[slot])).help(fix))
}

/// A heap's name hides the parameter of that name, so one `heaps` line mends every place.
fn naming_of_heaps(review: &Review, line: &StartLine) -> Message {
    let mut names: Vec<String> = Vec::new();
    for (number, heaps) in (1..).zip(&line.heaps) {
        let name = review.quote(heaps.value.span);
        let is_usable = matches!(heaps.value.kind, ExprKind::Var(_)) && !names.contains(&name);
        names.push(if is_usable { name } else { format!("heap{number}") });
    }
    msg!("warning-name-the-heaps", names = names.join(", "))
}
