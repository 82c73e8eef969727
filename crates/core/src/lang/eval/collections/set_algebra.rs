//! Making and combining sets. Masks take one instruction; larger sets go through their members.

use std::sync::Arc;

use super::pushed;
use crate::error::Span;
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::frame::Frame;
use crate::lang::expr::ExprKind;
use crate::lang::operation::{Function, Operation};
use crate::lang::store::{Store, Universe};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combination {
    Union,
    Intersection,
    Difference,
}

/// Combines sets of one type.
struct Combiner {
    store: Arc<Store>,
    universe: Arc<Universe>,
    combination: Combination,
    span: Span,
}

impl Combiner {
    #[inline(always)]
    fn of_masks(&self, left: i64, right: i64) -> i128 {
        i128::from(match self.combination {
            Combination::Union => left | right,
            Combination::Intersection => left & right,
            Combination::Difference => left & !right,
        })
    }

    /// The right operand is given by a test for its members, and a way to list them.
    #[inline(never)]
    fn of_members(
        &self,
        left: i64,
        is_in_right: impl Fn(i64) -> bool,
        append_right: impl FnOnce(&mut Vec<i64>),
        frame: &mut Frame,
    ) -> i128 {
        let first = frame.stack.len();
        frame.extend_stack(|stack| self.store.append_set(&self.universe, left, stack));
        if self.combination == Combination::Union {
            frame.extend_stack(append_right);
            frame.limit_members(first, self.span);
            return self.store.set_cell(&self.universe, &mut frame.stack, first).into();
        }
        let drops_common = self.combination == Combination::Difference;
        frame.stack.extract_if(first.., |&mut member| is_in_right(member) == drops_common).for_each(drop);
        frame.pop_from(first, |members| self.store.subset_cell(&self.universe, members)).into()
    }
}

impl Compiler {
    pub(super) fn build_set(&self, operation: &Operation, span: Span) -> Code {
        let (store, members) = (self.store.clone(), self.build(&operation.arguments, span));
        let universe = store.universe(operation.result.member_at(0));
        closure(move |frame| {
            let first = pushed(&members, frame);
            store.set_cell(&universe, &mut frame.stack, first).into()
        })
    }

    pub(super) fn set_algebra(&self, operation: &Operation, span: Span) -> Code {
        let combination = match operation.function {
            Function::Union => Combination::Union,
            Function::Intersection => Combination::Intersection,
            _ => Combination::Difference,
        };
        let universe = self.store.universe(operation.result.member_at(0));
        let sets = Combiner { store: self.store.clone(), universe, combination, span };
        let left = self.compile(&operation.arguments[0]);
        // `S - {x}` needs no set of `x`.
        if let ExprKind::Operation(right) = &operation.arguments[1].kind
            && let (Function::Build, [only]) = (&right.function, &right.arguments[..])
        {
            let member = self.compile(only);
            return closure(move |frame| {
                let (left, member) = (left.cell(frame), member.member(frame, span));
                match sets.universe.bit(member) {
                    bit @ 1.. if left >= 0 => sets.of_masks(left, bit),
                    _ => sets.of_members(left, |other| other == member, |stack| stack.push(member), frame),
                }
            });
        }
        let right = self.compile(&operation.arguments[1]);
        closure(move |frame| match (left.cell(frame), right.cell(frame)) {
            (left @ 0.., right @ 0..) => sets.of_masks(left, right),
            (left, right) => {
                let is_in_right = |member| sets.store.set_contains(&sets.universe, right, member);
                sets.of_members(left, is_in_right, |stack| sets.store.append_set(&sets.universe, right, stack), frame)
            }
        })
    }
}
