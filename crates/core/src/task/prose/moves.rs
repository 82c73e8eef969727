//! Moves as what a player may do with stones.

use super::{Heap, Paragraph, Phrase, Writer, joined};
use crate::game::Side;
use crate::lang::expr::{Expr, ExprKind, Loop, Operator, SetKind};
use crate::lang::model::{Action, ActionKind, Move, Once, Target};
use crate::message::Message;
use crate::msg;

impl Writer<'_> {
    /// One paragraph, or one for each player.
    pub(super) fn moves(&mut self) -> Phrase<Vec<Paragraph>> {
        let all = &self.model.moves;
        let is_shared = all.iter().all(|written| written.player.is_none());
        let paragraph = |side: Side| {
            let own = all.iter().filter(|written| written.player != Some(side.opponent()));
            let items = own.map(|written| self.written_move(written)).collect::<Phrase<Vec<_>>>()?;
            let lead = match (is_shared, items.is_empty()) {
                (true, true) => msg!("task-nobody-moves"),
                (true, false) => msg!("task-moves"),
                (false, true) => msg!("task-no-moves-of"),
                (false, false) => msg!("task-moves-of"),
            };
            Ok(Paragraph { sentences: vec![self.about(side, lead)], items })
        };
        Side::BOTH.into_iter().take(if is_shared { 1 } else { 2 }).map(paragraph).collect()
    }

    fn written_move(&mut self, written: &Move) -> Phrase {
        if let Some(points) = &written.points {
            return Err(points.span);
        }
        let mut what = self.range_of_stones(written).map_or_else(|| self.actions(written), Ok)?;
        let conditions = match (&written.line_condition, &written.condition) {
            (Some(one), Some(other)) => vec![self.clause(one, true)?, self.clause(other, true)?],
            (Some(only), None) | (None, Some(only)) => vec![self.condition(only)?],
            (None, None) => Vec::new(),
        };
        if !conditions.is_empty() {
            what = msg!("task-if", what = what, condition = joined("task-and", conditions));
        }
        what = self.with_legend_as(what, "task-means-before-move");
        Ok(match written.once {
            Some(Once::InAGame) => msg!("task-once", what = what),
            Some(Once::ForEachPlayer) => msg!("task-once-each", what = what),
            None => what,
        })
    }

    /// "Take from 1 to 5 stones", which needs no variable.
    fn range_of_stones(&self, written: &Move) -> Option<Message> {
        let ([action], [each], None) = (&written.actions[..], &written.loops[..], &written.condition) else {
            return None;
        };
        let (target, [(operator, operand)]) = change(action)? else { return None };
        let SetKind::Range { from: Some(from), to: Some(to), step: None } = &each.set.kind else { return None };
        let stones = match (from.constant()?, &to.kind, operator, target) {
            (from @ 1.., &ExprKind::Const(to), ..) if from < to => msg!("task-stones-in-range", from = from, to = to),
            (1, ExprKind::Heap, Operator::Subtract, Target::AnyHeap) => msg!("task-any-stones"),
            _ => return None,
        };
        let is_variable = matches!(operand.kind, ExprKind::Var(slot) if each.variables == [slot]);
        Some(self.heap(target)?.of(transfer(*operator).filter(|_| is_variable)?.with("stones", stones)))
    }

    fn actions(&mut self, written: &Move) -> Phrase {
        let actions = written.actions.iter().map(|action| self.action(action)).collect::<Phrase<Vec<_>>>()?;
        let choices = written.loops.iter().map(|each| self.choice(each)).collect::<Phrase<Vec<_>>>()?;
        let what = joined("task-at-once", actions);
        Ok(if choices.is_empty() {
            what
        } else {
            msg!("task-where", what = what, choices = joined("task-comma", choices))
        })
    }

    fn heap(&self, target: Target) -> Option<Heap> {
        match target {
            Target::AnyHeap => Some(if self.has_one_heap { Heap::Only } else { Heap::Any }),
            Target::OtherHeap => Some(Heap::Other),
            Target::NamedHeap(place) => Some(self.nth_heap(place)),
            Target::Memory(_) => None,
        }
    }

    fn action(&mut self, action: &Action) -> Phrase {
        match &action.kind {
            ActionKind::Pass => Ok(msg!("task-pass")),
            ActionKind::Split(parts) => {
                let parts = parts.iter().map(|part| self.stones(part)).collect::<Phrase<Vec<_>>>()?;
                Ok(msg!("task-split", count = parts.len(), parts = joined("task-and", parts)))
            }
            ActionKind::Change(target, value) | ActionKind::Assign(target, value) => {
                let heap = self.heap(*target).ok_or(action.span)?;
                let phrase = match self.operation(*target, value)? {
                    Some(phrase) => phrase,
                    None => self.assignment(value)?,
                };
                Ok(heap.of(phrase))
            }
            _ => Err(action.span),
        }
    }

    /// If the new value is the heap's own after one operation that has words.
    fn operation(&mut self, target: Target, value: &Expr) -> Phrase<Option<Message>> {
        let (value, rounding) = unrounded(value);
        let ExprKind::Chain(first, links) = &value.kind else { return Ok(None) };
        let ([(operator, operand)], true) = (&links[..], is_own_value(first, target)) else { return Ok(None) };
        Ok(match (*operator, operand.constant(), rounding) {
            (Operator::Divide, Some(times @ 2..), _) => Some(rounded(msg!("task-divide", times = times), rounding)),
            (_, _, Some(_)) => None,
            (Operator::FloorDivide, Some(times @ 2..), _) => {
                Some(rounded(msg!("task-divide", times = times), Some("down")))
            }
            (Operator::Multiply, Some(2..) | None, _) => Some(msg!("task-multiply", times = self.amount(operand)?)),
            (Operator::Append(width), Some(digits @ 0..), _) => {
                Some(msg!("task-append", digits = format!("{digits:00$}", width.into())))
            }
            (Operator::Prepend, Some(digits @ 1..), _) => Some(msg!("task-prepend", digits = digits.to_string())),
            (Operator::Add | Operator::Subtract, Some(1..) | None, _) => {
                let stones = match operand.kind {
                    ExprKind::Other => msg!("task-as-many-as-other"),
                    _ => self.stones(operand)?,
                };
                transfer(*operator).map(|phrase| phrase.with("stones", stones))
            }
            _ => None,
        })
    }

    fn assignment(&mut self, value: &Expr) -> Phrase {
        let (value, mut rounding) = unrounded(value);
        let mut value = value.clone();
        if let (ExprKind::Chain(_, links), None) = (&mut value.kind, rounding)
            && let Some((last @ Operator::FloorDivide, _)) = links.last_mut()
        {
            (*last, rounding) = (Operator::Divide, Some("down"));
        }
        Ok(rounded(msg!("task-assign", value = self.formula(&value)?), rounding))
    }
}

fn transfer(operator: Operator) -> Option<Message> {
    match operator {
        Operator::Add => Some(msg!("task-add")),
        Operator::Subtract => Some(msg!("task-take")),
        _ => None,
    }
}

/// What is inside `floor` or `ceil`, and which way it is rounded.
fn unrounded(value: &Expr) -> (&Expr, Option<&'static str>) {
    match &value.kind {
        ExprKind::Floor(inner) => (inner, Some("down")),
        ExprKind::Ceil(inner) => (inner, Some("up")),
        _ => (value, None),
    }
}

fn rounded(phrase: Message, rounding: Option<&'static str>) -> Message {
    phrase.with("rounding", rounding.unwrap_or("none"))
}

fn is_own_value(expr: &Expr, target: Target) -> bool {
    match (&expr.kind, target) {
        (ExprKind::NamedHeap(read), Target::NamedHeap(written)) => *read == written,
        (ExprKind::Heap, Target::AnyHeap) | (ExprKind::Other, Target::OtherHeap) => true,
        _ => false,
    }
}

/// The heap that an action changes, and the operations on its own value.
fn change(action: &Action) -> Option<(Target, &[(Operator, Expr)])> {
    let ActionKind::Change(target, Expr { kind: ExprKind::Chain(_, links), .. }) = &action.kind else { return None };
    Some((*target, links))
}

fn is_at_least(least: i128, expr: &Expr, loops: &[Loop]) -> bool {
    let ExprKind::Var(slot) = expr.kind else { return expr.constant().is_some_and(|value| value >= least) };
    loops.iter().filter(|each| each.variables == [slot]).any(|each| match &each.set.kind {
        SetKind::Range { from: Some(from), step: None, .. } => is_at_least(least, from, &[]),
        SetKind::List(members) => members.iter().all(|member| is_at_least(least, member, &[])),
        _ => false,
    })
}

/// Whether it surely makes each heap that it touches larger, if that was positive.
pub(super) fn only_adds(written: &Move) -> bool {
    let adds = |(operator, operand): &(Operator, Expr)| match operator {
        Operator::Add => matches!(operand.kind, ExprKind::Other) || is_at_least(1, operand, &written.loops),
        Operator::Multiply => is_at_least(2, operand, &written.loops),
        _ => false,
    };
    written.actions.iter().all(|action| change(action).is_some_and(|(_, links)| links.iter().all(adds)))
}

/// Whether the rule that a move must change something surely never forbids it.
pub(super) fn is_never_idle(written: &Move) -> bool {
    written.actions.iter().any(|action| match change(action) {
        Some((_, [(Operator::Add | Operator::Subtract, operand)])) => is_at_least(1, operand, &written.loops),
        _ => matches!(action.kind, ActionKind::Pass),
    })
}

pub(super) fn is_unconditional(written: &Move) -> bool {
    let Move { player, line_condition, loops, condition, once, .. } = written;
    player.is_none() && line_condition.is_none() && loops.is_empty() && condition.is_none() && once.is_none()
}
