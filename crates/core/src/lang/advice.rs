//! Advice that needs the text of the rules, for faults that are found while playing.

use super::Rules;
use super::expr::{Expr, ExprKind, Operator};
use super::model::{ActionKind, Target};
use super::words;
use crate::error::Span;
use crate::message::{Argument, Message};
use crate::msg;

impl Rules {
    /// The ways to round the division at `span`, each written so that it can take its place.
    pub(super) fn rounding_advice(&self, span: Span) -> Message {
        let mut actions = self.model.moves.iter().flat_map(|written| &written.actions);
        let change = actions.find_map(|action| match &action.kind {
            ActionKind::Change(target, Expr { kind: ExprKind::Chain(_, links), span: at }) if *at == span => {
                Some((*target, links))
            }
            _ => None,
        });
        let Some((target, links)) = change else {
            return msg!("uneven-division-help", text = span.excerpt(&self.document.text));
        };
        let written = |links: &[(Operator, Expr)], division| -> String {
            let sign = |operator: Operator| {
                if operator == Operator::Divide { division } else { operator.sign().unwrap_or_default() }
            };
            links
                .iter()
                .map(|(operator, operand)| format!("{}{}", sign(*operator), self.operand_text(operand)))
                .collect()
        };
        let through_division =
            links.iter().rposition(|(operator, _)| *operator == Operator::Divide).map_or(0, |at| at + 1);
        let name = |name: &String| (msg!("uneven-update-help"), Argument::from(name));
        let (advice, name) = match target {
            Target::AnyHeap => (msg!("uneven-move-help"), words::HEAP.into()),
            Target::OtherHeap => (msg!("uneven-update-help"), words::OTHER.into()),
            Target::NamedHeap(index) => name(&self.model.heap_names[index]),
            Target::Memory(index) => name(&self.model.memory[index].name),
        };
        advice
            .with("name", name)
            .with("down", written(links, "//"))
            .with("exact", written(links, "/"))
            .with("remainder", written(&links[..through_division], " % "))
    }

    fn operand_text(&self, operand: &Expr) -> String {
        let text = operand.span.excerpt(&self.document.text);
        match operand.kind {
            ExprKind::Const(value @ 0..) => value.to_string(),
            _ if text.chars().all(char::is_alphanumeric) => text,
            _ => format!("({text})"),
        }
    }
}
