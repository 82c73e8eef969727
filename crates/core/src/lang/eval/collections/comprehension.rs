//! `value for ... if ...`, gathered into a collection or reduced to one value.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Fill, fill, pushed};
use crate::error::Span;
use crate::lang::eval::arithmetic::{apply, gcd};
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::fault::FaultKind;
use crate::lang::eval::frame::Frame;
use crate::lang::eval::loops::{Loops, Repeats};
use crate::lang::eval::members::Pattern;
use crate::lang::expr::{Expr, ExprKind, Loop, Operator, SetKind};
use crate::lang::operation::{Comprehension, Function, Reduction};
use crate::lang::store::bits;
use crate::lang::types::Type;

struct Values {
    loops: Loops,
    condition: Option<Code>,
    value: Code,
}

impl Values {
    #[inline]
    fn for_each(&self, frame: &mut Frame, mut visit: impl FnMut(i128, &mut Frame) -> ControlFlow<()>) {
        let _ = self.loops.run(frame, &mut |frame: &mut Frame| {
            if self.condition.as_ref().is_some_and(|condition| !condition.holds(frame)) {
                return Continue(());
            }
            let value = self.value.run(frame);
            visit(value, frame)
        });
    }

    /// Folds numbers, beginning with 0.
    fn folded(self, span: Span, step: impl Fn(i128, i128) -> Result<i128, FaultKind> + Send + Sync + 'static) -> Code {
        closure(move |frame| {
            let mut result = 0;
            self.for_each(frame, |value, frame| {
                result = frame.unwrap_or_fail(step(result, value), span);
                Continue(())
            });
            result
        })
    }
}

impl Comprehension {
    /// The collection, if the values are its members as they are: `x for x in S`, `(a, b) for a, b in S`.
    fn source(&self) -> Option<(&Expr, &Type)> {
        let [Loop { variables, set }] = &self.loops[..] else { return None };
        let SetKind::Of(source, of) = &set.kind else { return None };
        let parts = match &self.value.kind {
            ExprKind::Operation(tuple) if matches!(tuple.function, Function::Build) && variables.len() > 1 => {
                &tuple.arguments[..]
            }
            _ => std::slice::from_ref(&self.value),
        };
        let slots = parts.iter().map(|part| if let ExprKind::Var(slot) = part.kind { Some(slot) } else { None });
        let is_same = slots.eq(variables.iter().copied().map(Some)) && of.member().as_ref() == Some(&self.value_type);
        is_same.then_some((source, of))
    }
}

impl Compiler {
    pub(in crate::lang::eval) fn compile_comprehension(&self, expr: &Expr, each: &Comprehension) -> Code {
        let span = expr.span;
        let code = match (each.reduction, each.source(), &each.condition) {
            (Reduction::Sum, Some((source, of)), None) => return self.sum(source, of),
            (Reduction::Set, Some((source, Type::Set(_))), None) => return self.compile(source),
            (Reduction::Set, Some((source, Type::Set(_))), Some(condition)) => {
                return self.filtered_set(&each.loops[0], &each.value_type, source, condition);
            }
            (Reduction::Any | Reduction::All, ..) if each.loops.len() > 1 && each.condition.is_none() => {
                // As `any(any(... for y in T) for x in S)`, the inner result is cached for each `x`.
                let inner = Comprehension { loops: each.loops[1..].to_vec(), ..each.clone() };
                let value = Expr { kind: ExprKind::Comprehension(Box::new(inner)), span };
                self.reduced(&Comprehension { value, loops: each.loops[..1].to_vec(), ..each.clone() }, span)
            }
            _ => self.reduced(each, span),
        };
        self.cached(expr, code)
    }

    fn values(&self, each: &Comprehension) -> Values {
        use Reduction::{All, Any, Max, Min, Set};
        let repeats =
            if matches!(each.reduction, Set | Min | Max | Any | All) { Repeats::Skipped } else { Repeats::Kept };
        let (loops, condition) = self.compile_filtered_loops(&each.loops, each.condition.as_ref(), repeats);
        Values { loops, condition, value: self.compile(&each.value) }
    }

    /// Pushes the values, sorted if the reduction says so.
    pub(super) fn listed(&self, each: &Comprehension, span: Span) -> Fill {
        let members = match (each.source(), &each.condition) {
            (Some((source, of)), None) => self.compile_members(source, of),
            _ => {
                let values = self.values(each);
                fill(move |frame| {
                    let mut members = frame.spare_buffers.pop().unwrap_or_default();
                    values.for_each(frame, |value, frame| {
                        members.push(value);
                        frame.allowed_length(members.len() as i128, span);
                        Continue(())
                    });
                    for value in members.drain(..) {
                        let member = frame.member(value, span);
                        frame.stack.push(member);
                    }
                    frame.spare_buffers.push(members);
                })
            }
        };
        if each.reduction != Reduction::Sorted {
            return members;
        }
        let (store, of) = (self.store.clone(), each.value_type.clone());
        fill(move |frame| {
            let first = pushed(&members, frame);
            store.sort(&of, &mut frame.stack[first..]);
        })
    }

    fn reduced(&self, each: &Comprehension, span: Span) -> Code {
        let store = self.store.clone();
        match each.reduction {
            Reduction::List | Reduction::Sorted => self.cell_of(self.listed(each, span)),
            Reduction::Set => {
                let (members, universe) = (self.listed(each, span), store.universe(&each.value_type));
                closure(move |frame| {
                    let first = pushed(&members, frame);
                    store.set_cell(&universe, &mut frame.stack, first).into()
                })
            }
            Reduction::Join => {
                let words = self.listed(each, span);
                self.cell_of(fill(move |frame| {
                    let (first, end) = (pushed(&words, frame), frame.stack.len());
                    for at in first..end {
                        frame.extend_stack(|stack| store.sequence(stack[at]).append_to(stack));
                        if frame.limit_members(end, span) {
                            break;
                        }
                    }
                    frame.stack.drain(first..end);
                }))
            }
            Reduction::Len => self.values(each).folded(span, |count, _| Ok(count + 1)),
            Reduction::Sum => self.values(each).folded(span, |sum, value| apply(Operator::Add, sum, value)),
            Reduction::Xor => self.values(each).folded(span, |bits, value| Ok(bits ^ value)),
            Reduction::Gcd => self.values(each).folded(span, gcd),
            Reduction::Min | Reduction::Max => self.extreme(each, span),
            Reduction::Any | Reduction::All => {
                let (values, decisive) = (self.values(each), i128::from(each.reduction == Reduction::Any));
                closure(move |frame| {
                    let mut result = 1 - decisive;
                    values.for_each(frame, |value, _| {
                        result = value;
                        if value == decisive { Break(()) } else { Continue(()) }
                    });
                    result
                })
            }
        }
    }

    fn extreme(&self, each: &Comprehension, span: Span) -> Code {
        let (store, values, of) = (self.store.clone(), self.values(each), each.value_type.clone());
        let better = if each.reduction == Reduction::Min { Ordering::Less } else { Ordering::Greater };
        closure(move |frame| {
            let order =
                |a: i128, b: i128| if of == Type::Number { a.cmp(&b) } else { store.order(&of, a as i64, b as i64) };
            let mut best = None;
            values.for_each(frame, |value, _| {
                best = best.filter(|&best| order(value, best) != better).or(Some(value));
                Continue(())
            });
            best.unwrap_or_else(|| frame.fail(FaultKind::EmptySet, span))
        })
    }

    fn sum(&self, source: &Expr, of: &Type) -> Code {
        if let ExprKind::Operation(slice) = &source.kind
            && let Some(code) = self.sum_of_slice(slice, source.span)
        {
            return code;
        }
        let members = self.compile_fill(source, of);
        closure(move |frame| {
            let first = pushed(&members, frame);
            frame.pop_from(first, |members| members.iter().map(|&member| i128::from(member)).sum())
        })
    }

    /// `{x for x in S if c}`. For each value of the other things that `c` reads, the cache holds two masks: the members
    /// that were tested, and those that passed. So a test that does not read the position is made only once.
    pub(in crate::lang::eval) fn filtered_set(
        &self,
        each: &Loop,
        member: &Type,
        source: &Expr,
        condition: &Expr,
    ) -> Code {
        let (store, variables) = (self.store.clone(), &each.variables);
        let (universe, pattern) = (store.universe(member), Pattern::new(self, each));
        let (source, site, condition) =
            (self.compile(source), self.cache_site(condition, variables), self.compile(condition));
        let passes = move |member: i64, frame: &mut Frame| pattern.bind(member, frame) && condition.holds(frame);
        closure(move |frame| {
            let mask = source.cell(frame);
            if mask < 0 {
                let first = frame.stack.len();
                for &member in store.stored(mask) {
                    frame.tick();
                    if !frame.failed() && passes(member, frame) {
                        frame.stack.push(member);
                    }
                }
                return frame.pop_from(first, |members| store.subset_cell(&universe, members)).into();
            }
            let key = site.as_ref().and_then(|site| site.key(frame));
            let [tested, mut passed] = key.and_then(|key| frame.cache.get(&key)).unwrap_or([0; 2]);
            if mask & !tested != 0 {
                for index in bits(mask & !tested) {
                    passed |= i64::from(passes(universe.members()[index], frame)) << index;
                }
                if let Some(key) = key.filter(|_| !frame.failed()) {
                    frame.cache.insert(key, [tested | mask, passed]);
                }
            }
            (mask & passed).into()
        })
    }
}
