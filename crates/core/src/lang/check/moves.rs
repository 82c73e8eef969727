//! `moves` lines.

use super::names::{Meaning, Scope};
use super::{Checked, Checker};
use crate::error::Problem;
use crate::lang::model::{Action, ActionKind, Move, Target};
use crate::lang::syntax::{self, MovesLine};
use crate::lang::words::Predefined;
use crate::msg;

const MAX_ACTIONS: usize = 1000;

impl Checker<'_> {
    pub(super) fn moves_line(&mut self, line: &MovesLine) -> Checked<()> {
        for written in &line.moves {
            self.scope = Scope::Play { touched: None };
            let targets = self.targets(&written.actions)?;
            let heaps: Vec<_> = targets.iter().flatten().filter(|it| !matches!(it, Target::Memory(_))).collect();
            self.scope = Scope::Play { touched: if let [&only] = heaps[..] { Some(only) } else { None } };

            let line_condition = self.all_of(line.condition.as_slice())?;
            let mut variables = written.clauses.loops.iter().flat_map(|each| &each.variables);
            if let Some(&name) = variables.find(|name| self.names.is_position(name.text(self.text))) {
                return Err(self.refuse_name(name, |name| msg!("loop-hides-position", name = name)));
            }
            let loops = self.local_loops(&written.clauses.loops)?;
            let actions = written.actions.iter().zip(targets).map(|(action, target)| self.action(action, target));
            let actions = actions.collect::<Checked<_>>()?;
            let condition = self.all_of(&written.clauses.conditions)?;
            self.locals.clear();
            let (player, once, span) = (line.player, written.once, written.span);
            self.model.moves.push(Move { player, line_condition, loops, condition, actions, once, span });
        }
        Ok(())
    }

    /// What each action changes.
    fn targets(&self, actions: &[syntax::Action]) -> Checked<Vec<Option<Target>>> {
        if let Some(extra) = actions.get(MAX_ACTIONS) {
            return Err(Problem::at(extra.span, msg!("too-many-actions", limit = MAX_ACTIONS)));
        }
        let mut targets: Vec<Option<Target>> = Vec::new();
        for action in actions {
            let target = self.target(action)?;
            let clash = targets.iter().flatten().find_map(|&earlier| match (earlier, target?) {
                (Target::AnyHeap, Target::AnyHeap) => Some(msg!("two-heap-actions")),
                (Target::AnyHeap, Target::NamedHeap(_)) | (Target::NamedHeap(_), Target::AnyHeap) => {
                    Some(msg!("any-and-named-heap"))
                }
                (earlier, later) => (earlier == later).then(|| msg!("set-twice")),
            });
            if let Some(message) = clash {
                return Err(Problem::at(action.span, message));
            }
            targets.push(target);
        }
        Ok(targets)
    }

    fn target(&self, action: &syntax::Action) -> Checked<Option<Target>> {
        let Some(name) = action.target else {
            return Ok((!matches!(action.kind, syntax::ActionKind::Pass)).then_some(Target::AnyHeap));
        };
        match self.meaning(name) {
            Ok(Meaning::Heap(index)) => Ok(Some(Target::NamedHeap(index))),
            Ok(Meaning::Memory(index)) => Ok(Some(Target::Memory(index))),
            Ok(Meaning::Predefined(Predefined::Heap)) => Ok(Some(Target::AnyHeap)),
            _ => Err(self
                .refuse_name(name, |name| msg!("cannot-be-set", name = name))
                .help(msg!("cannot-be-set-help", name = self.quote(name)))),
        }
    }

    fn action(&mut self, action: &syntax::Action, target: Option<Target>) -> Checked<Action> {
        self.changed = target.unwrap_or(Target::AnyHeap);
        let (kind, adds_heaps) = match &action.kind {
            syntax::ActionKind::Change(value) => (ActionKind::Change(self.changed, self.number(value)?), false),
            syntax::ActionKind::Assign(value) => (ActionKind::Assign(self.changed, self.number(value)?), false),
            syntax::ActionKind::Split(parts) => (ActionKind::Split(self.numbers(parts)?), true),
            syntax::ActionKind::Octal(code) => (ActionKind::Octal(code.clone()), code.iter().any(|it| it & 4 != 0)),
            syntax::ActionKind::Pass => (ActionKind::Pass, false),
        };
        if adds_heaps && !self.model.heap_names.is_empty() {
            return Err(Problem::at(action.span, msg!("split-named-heaps")));
        }
        Ok(Action { kind, span: action.span })
    }
}
