//! The actions of a move.

use super::indexing::Path;
use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::lang::expr::{Expr, ExprKind};
use crate::lang::model::{Action, ActionKind, Target};
use crate::lang::operation::{Direction, Function, RIGHTWARDS};
use crate::lang::syntax::{self, Node};
use crate::lang::types::Type;
use crate::msg;

impl Target {
    pub(super) fn value(self) -> ExprKind {
        match self {
            Self::AnyHeap => ExprKind::Heap,
            Self::OtherHeap => ExprKind::Other,
            Self::NamedHeap(index) => ExprKind::NamedHeap(index),
            Self::Memory(index) => ExprKind::Memory(index),
        }
    }
}

impl Checker<'_> {
    /// Adds the action to those of its move.
    pub(super) fn action(
        &mut self,
        action: &syntax::Action,
        target: Option<Target>,
        all: &mut Vec<Action>,
    ) -> Checked<()> {
        use syntax::ActionKind as Written;
        let span = action.span;
        let Some(target) = target else {
            all.push(Action { kind: ActionKind::Pass, span });
            return Ok(());
        };
        let place = action.target.unwrap_or(Span { end: span.start, ..span });
        let whole = (Expr { kind: target.value(), span: place }, self.type_of(&target.value(), span)?);
        self.changed = whole.clone();
        let kind = match &action.kind {
            Written::Change(value) | Written::Assign(value) if !action.indices.is_empty() => {
                return self.set_member(action, target, value, all);
            }
            Written::Change(value) => ActionKind::Change(target, self.new_value(target, value)?),
            Written::Assign(value) => ActionKind::Assign(target, self.new_value(target, value)?),
            Written::Split(parts) => self.split(parts)?,
            Written::Octal(code) => {
                self.joined_type(&Type::Number, &whole.1, span).map(|_| ActionKind::Octal(code.clone()))?
            }
            Written::Replace(words, directions) => self.replace(target, words, directions, span)?,
            Written::Pass => ActionKind::Pass,
        };
        let adds_heaps = match &kind {
            ActionKind::Octal(code) => code.iter().any(|digit| digit & 4 != 0),
            kind => matches!(kind, ActionKind::Split(_) | ActionKind::SplitInto(..)),
        };
        if adds_heaps && !self.model.heap_names.is_empty() {
            return Err(Problem::at(span, msg!("split-named-heaps")));
        }
        all.push(Action { kind, span });
        Ok(())
    }

    fn new_value(&mut self, target: Target, node: &Node) -> Checked<Expr> {
        let (value, of) = self.value(node)?;
        self.widen(target, &of, node.span).map(|()| value)
    }

    /// Notes that the target can get a value of this type, which may say more than its first value did.
    fn widen(&mut self, target: Target, of: &Type, span: Span) -> Checked<()> {
        let known = self.model.types.of_target(target);
        let joined = self.joined_type(known, of, span)?;
        if joined != *known {
            self.stale_at = Some(span);
            match target {
                Target::NamedHeap(index) => self.model.types.heaps[index] = joined,
                Target::Memory(index) => self.model.types.memory[index] = joined,
                Target::AnyHeap | Target::OtherHeap => self.model.types.heaps.fill(joined),
            }
        }
        Ok(())
    }

    /// `p[i] = x`. All such actions on one target become one.
    fn set_member(
        &mut self,
        action: &syntax::Action,
        target: Target,
        value: &Node,
        all: &mut Vec<Action>,
    ) -> Checked<()> {
        let (whole, last) = (self.changed.clone(), &action.indices[action.indices.len() - 1]);
        let place = Span { end: last.span.end + 1, ..action.span };
        let (member, path): (TypedExpr, Path) = self.indexed(whole.clone(), &action.indices, place)?;
        if !path.can_be_set() {
            return Err(self.refuse_name(place, |text| msg!("member-cannot-be-set", text = text)));
        }
        self.changed = member.clone();
        let value = self.value(value).and_then(|value| self.expect(value, &member.1))?;
        let result = path.whole_with(value.1.clone());
        self.widen(target, &result, value.0.span)?;
        let (depth, operands) = (path.indices.len(), path.indices.into_iter().chain([value]));
        let Some(earlier) = all.iter_mut().find(|earlier| earlier.kind.target() == Some(target)) else {
            let (update, _) = self.operation(
                Function::Update { depth },
                [whole].into_iter().chain(operands).collect(),
                result,
                action.span,
            )?;
            all.push(Action { kind: ActionKind::Assign(target, update), span: action.span });
            return Ok(());
        };
        match &mut earlier.kind {
            ActionKind::Assign(_, Expr { kind: ExprKind::Operation(update), span }) if matches!(update.function, Function::Update { depth: other } if other == depth) =>
            {
                update.arguments.extend(operands.map(|(operand, _)| operand));
                (*span, earlier.span) = (span.to(action.span), span.to(action.span));
                Ok(())
            }
            _ => Err(Problem::at(action.span, msg!("set-twice"))),
        }
    }

    fn split(&mut self, parts: &[Node]) -> Checked<ActionKind> {
        let (mut parts, heap) = (self.values(parts)?, self.changed.1.clone());
        let is_collection = |of: &Type| match of {
            Type::List(part) | Type::Bag(part) | Type::Set(part) => part.join(&heap).is_some(),
            _ => false,
        };
        if let [(_, of)] = &parts[..]
            && is_collection(of)
        {
            let (list, of) = parts.remove(0);
            self.widen(Target::AnyHeap, of.member_at(0), list.span)?;
            return Ok(ActionKind::SplitInto(list, of));
        }
        parts.iter().try_for_each(|(part, of)| self.widen(Target::AnyHeap, of, part.span))?;
        Ok(ActionKind::Split(parts.into_iter().map(|(part, _)| part).collect()))
    }

    fn replace(
        &mut self,
        target: Target,
        [old, new]: &[Node; 2],
        written: &[Direction],
        span: Span,
    ) -> Checked<ActionKind> {
        let is_across = |&(down, _): &Direction| down == 0;
        let directions = match (&self.changed.1, written) {
            (Type::Word | Type::Unknown, []) => vec![RIGHTWARDS],
            (Type::Word, _) if written.iter().any(is_across) => written.iter().copied().filter(is_across).collect(),
            (Type::Word, _) => return Err(Problem::at(span, msg!("word-has-one-row"))),
            (Type::Grid, []) => {
                return Err(Problem::at(span, msg!("replace-needs-direction")).help(msg!("directions-help")));
            }
            (Type::Grid | Type::Unknown, _) => written.to_vec(),
            (found, _) => return Err(Problem::at(span, msg!("replace-needs-letters", found = found.name()))),
        };
        let (old, new) = (self.typed(old, &Type::Word)?, self.typed(new, &Type::Word)?);
        Ok(ActionKind::Replace { target, old, new, directions })
    }
}
