//! Names and calls.

use super::expression::{Typed, without_span};
use super::names::{Meaning, Scope};
use super::{Checked, Checker};
use crate::error::{Problem, Span};
use crate::lang::expr::{Builtin, ExprKind, Set, SetKind, Term};
use crate::lang::model::Target;
use crate::lang::operation::Reduction;
use crate::lang::syntax::Node;
use crate::lang::types::Type;
use crate::lang::words::{CollectionFunction, Predefined};
use crate::message::Message;
use crate::msg;

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn name(&mut self, span: Span) -> Typed {
        match self.meaning(span)? {
            Meaning::Local(slot) => {
                Ok((ExprKind::Var(slot), self.slot_types.get(&slot).cloned().unwrap_or(Type::Number)))
            }
            Meaning::Parameter(slot) => {
                self.read_parameters(1 << slot, span)?;
                Ok((ExprKind::Var(slot), self.model.types.parameters[slot].clone()))
            }
            Meaning::Let(index) => self.call_let(index, span, &[]),
            Meaning::Heap(index) => self.position(ExprKind::NamedHeap(index), span),
            Meaning::Memory(index) => self.position(ExprKind::Memory(index), span),
            Meaning::Predefined(predefined) => match (predefined, self.scope) {
                (Predefined::Heap, Scope::NumbersCondition) => Ok((ExprKind::Heap, Type::Number)),
                (Predefined::Heap, Scope::Play { touched: Some(target) }) => self.position(target.value(), span),
                (Predefined::Heap, _) => self.position(ExprKind::OnlyHeap, span),
                (Predefined::Other, Scope::Play { touched: Some(Target::AnyHeap) }) => {
                    self.position(ExprKind::Other, span)
                }
                (Predefined::Other, Scope::Play { touched: Some(Target::NamedHeap(index)) })
                    if self.model.heap_names.len() == 2 =>
                {
                    self.position(ExprKind::NamedHeap(1 - index), span)
                }
                (Predefined::Other, _) => Err(Problem::at(span, msg!("other-outside-move", name = self.quote(span)))),
                (Predefined::Aggregate(aggregate), _) => self.position(ExprKind::Aggregate(aggregate), span),
                (Predefined::Truth(truth), _) => Ok((ExprKind::Const(truth.into()), Type::Condition)),
                (Predefined::Draw, _) => self.term(Term::Draw, Type::Condition, span),
                (Predefined::MovesToWin, _) => self.term(Term::MovesToWin, Type::Number, span),
                (Predefined::WinningMoves, _) => self.term(Term::WinningMoves, Type::Number, span),
                (Predefined::WinningFirstMoves, _) => {
                    self.model.types.has_collections = true;
                    self.term(Term::WinningFirstMoves, Type::set(self.model.position_type()), span)
                }
                (Predefined::Grundy, _) => self.term(Term::Grundy, Type::Number, span),
                (Predefined::Score, Scope::Question) if !self.model.has_scores() => {
                    Err(Problem::at(span, msg!("no-scores")))
                }
                (Predefined::Score, _) => self.term(Term::Score, Type::Number, span),
                _ => Err(self.refuse_name(span, |name| msg!("needs-arguments", name = name))),
            },
            Meaning::CollectionFunction(_) => Err(self.refuse_name(span, |name| msg!("needs-arguments", name = name))),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse_name(&self, span: Span, message: impl FnOnce(String) -> Message) -> Problem {
        Problem::at(span, message(self.quote(span)))
    }

    fn position(&self, kind: ExprKind, span: Span) -> Typed {
        let name = || self.quote(span);
        let refusal = match self.scope {
            Scope::FirstMemory if matches!(kind, ExprKind::Memory(_)) => msg!("memory-reads-memory", name = name()),
            Scope::Play { .. } | Scope::Question | Scope::FirstMemory => {
                return self.type_of(&kind, span).map(|of| (kind, of));
            }
            Scope::Let => msg!("let-reads-position", name = name()),
            Scope::Input | Scope::Start => msg!("start-reads-position", name = name()),
            Scope::NumbersSet | Scope::NumbersCondition => msg!("numbers-read-position", name = name()),
            Scope::HowMany => msg!("how-many-is-constant"),
        };
        Err(Problem::at(span, refusal))
    }

    /// The type of a part of the position.
    pub(super) fn type_of(&self, part: &ExprKind, span: Span) -> Checked<Type> {
        let types = &self.model.types;
        let wanted = match *part {
            ExprKind::NamedHeap(index) => return Ok(types.heap(index).clone()),
            ExprKind::Memory(index) => return Ok(types.memory[index].clone()),
            ExprKind::Aggregate(_) => Type::Number,
            _ => Type::Unknown,
        };
        types.heaps.iter().try_fold(wanted, |all, of| {
            let refusal = || msg!("heaps-differ", text = self.quote(span), found = of.name(), wanted = all.name());
            all.join(of).ok_or_else(|| Problem::at(span, refusal()))
        })
    }

    #[inline(never)]
    pub(super) fn call(&mut self, name: Span, arguments: &[Node], span: Span) -> Typed {
        match self.function_named(name)? {
            Meaning::Let(index) => self.call_let(index, name, arguments),
            Meaning::Predefined(Predefined::Function(builtin)) => self.call_builtin(builtin, name, arguments, span),
            Meaning::Predefined(rounding @ (Predefined::Floor | Predefined::Ceil)) => {
                let (argument, outer) = (self.only_argument(name, arguments)?, self.allows_fractions);
                self.allows_fractions = true;
                let wrap = if rounding == Predefined::Floor { ExprKind::Floor } else { ExprKind::Ceil };
                let rounded = self.wrapped(argument, Type::Number, wrap);
                self.allows_fractions = outer;
                rounded
            }
            Meaning::Predefined(Predefined::Divisors | Predefined::Digits)
            | Meaning::CollectionFunction(CollectionFunction::Indices) => {
                let (set, shape) = self.computed_set(name, arguments, span)?;
                self.set_as_value(set, shape).map(without_span)
            }
            Meaning::CollectionFunction(function) => {
                self.call_on_collections(function, name, arguments, span).map(without_span)
            }
            _ => Err(self.refuse_name(name, |name| msg!("not-a-function", name = name))),
        }
    }

    pub(super) fn function_named(&self, name: Span) -> Checked<Meaning> {
        self.called_meaning(name, |index| !self.lets[index].arguments.is_empty())
    }

    #[inline(never)]
    fn call_let(&mut self, index: usize, name: Span, arguments: &[Node]) -> Typed {
        let (set, arity) = (self.use_let(index, name)?, self.lets[index].arguments.len());
        if arity == 0 && !arguments.is_empty() {
            return Err(self.refuse_name(name, |name| msg!("not-a-function", name = name)));
        } else if arity != arguments.len() {
            return Err(self.wrong_arity(name, arity, arguments.len()));
        } else if let Some((index, shape)) = set {
            return self.set_as_value(Set { kind: SetKind::Named(index), span: name }, shape).map(without_span);
        }
        let (arguments, types) = self.values(arguments)?.into_iter().unzip();
        let function = self.instance(index, types)?;
        Ok((ExprKind::Call(function, arguments), self.model.functions[function].result.clone()))
    }

    #[inline(never)]
    pub(super) fn call_builtin(&mut self, builtin: Builtin, name: Span, arguments: &[Node], span: Span) -> Typed {
        let arguments = match (builtin, arguments) {
            (Builtin::Min | Builtin::Max, [set]) if self.is_set(set) => {
                let ((set, of), is_min) = (self.finite_members(set)?, builtin == Builtin::Min);
                if of == Type::Number {
                    return Ok((if is_min { ExprKind::SetMin } else { ExprKind::SetMax }(Box::new(set)), of));
                }
                let reduction = if is_min { Reduction::Min } else { Reduction::Max };
                return self.reduced_set(reduction, set, of, span).map(without_span);
            }
            (Builtin::Min | Builtin::Max | Builtin::Gcd | Builtin::Xor, [_, ..]) | (_, [_]) => {
                self.values(arguments)?
            }
            _ => return Err(self.wrong_arity(name, 1, arguments.len())),
        };
        if arguments.iter().any(|(_, of)| *of != Type::Number) {
            return self.builtin_on_collections(builtin, arguments, span).map(without_span);
        }
        let kind = ExprKind::Builtin(builtin, arguments.into_iter().map(|(argument, _)| argument).collect());
        Ok((kind, if builtin == Builtin::IsPrime { Type::Condition } else { Type::Number }))
    }

    pub(super) fn only_argument<'n>(&self, name: Span, arguments: &'n [Node]) -> Checked<&'n Node> {
        if let [only] = arguments { Ok(only) } else { Err(self.wrong_arity(name, 1, arguments.len())) }
    }

    #[cold]
    pub(super) fn wrong_arity(&self, name: Span, wanted: usize, given: usize) -> Problem {
        self.refuse_name(name, |name| msg!("wrong-arity", name = name, wanted = wanted, given = given))
    }
}
