//! Asking about collections: length, membership, counting and comparing.

use std::sync::OnceLock;

use super::pushed;
use crate::lang::eval::arithmetic::compare;
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::frame::Frame;
use crate::lang::expr::{Comparison, Expr};
use crate::lang::operation::Operation;
use crate::lang::types::Type;

/// The places where `part` stands in `whole`.
pub(crate) fn occurrences(whole: &[i64], part: &[i64]) -> impl Iterator<Item = usize> {
    // A call to `memcmp` would cost more than comparing these few letters.
    let is_at = move |&place: &usize| part.iter().zip(&whole[place..]).all(|(a, b)| a == b);
    (0..(whole.len() + 1).saturating_sub(part.len())).filter(is_at)
}

impl Compiler {
    pub(super) fn length(&self, operation: &Operation) -> Code {
        let (store, whole) = (self.store.clone(), self.compile(&operation.arguments[0]));
        let is_set = matches!(operation.subject, Type::Set(_));
        closure(move |frame| match whole.cell(frame) {
            mask @ 0.. if is_set => mask.count_ones().into(),
            cell => store.sequence(cell).len() as i128,
        })
    }

    pub(in crate::lang::eval) fn contains(&self, member: Code, whole: &Expr, of: &Type) -> Code {
        let store = self.store.clone();
        let member = move |frame: &mut Frame| i64::try_from(member.run(frame)).ok().filter(|_| !frame.has_no_value());
        if let Type::Set(member_type) = of
            && whole.constant().is_none_or(|cell| cell >= 0)
        {
            let (universe, whole) = (store.universe(member_type), self.compile(whole));
            return closure(move |frame| {
                member(frame).is_some_and(|member| store.set_contains(&universe, whole.cell(frame), member)).into()
            });
        }
        if let Some(members) = self.constant_members(whole, of) {
            let table = OnceLock::new();
            return closure(move |frame| {
                let table = table.get_or_init(|| hashbrown::HashSet::<i64>::from_iter(members.iter().copied()));
                member(frame).is_some_and(|member| table.contains(&member)).into()
            });
        }
        let members = self.compile_members(whole, of);
        closure(move |frame| {
            let (member, first) = (member(frame), pushed(&members, frame));
            frame.pop_from(first, |members| member.is_some_and(|member| members.contains(&member))).into()
        })
    }

    /// Compiles a function of the letters of both arguments.
    fn of_two_words(&self, operation: &Operation, function: fn(&[i64], &[i64]) -> i128) -> Code {
        let whole = self.compile_fill(&operation.arguments[0], &operation.subject);
        let part = self.compile_fill(&operation.arguments[1], &Type::Word);
        closure(move |frame| {
            let (first, middle) = (pushed(&whole, frame), pushed(&part, frame));
            frame.pop_from(first, |letters| function(&letters[..middle - first], &letters[middle - first..]))
        })
    }

    pub(super) fn has_part(&self, operation: &Operation) -> Code {
        self.of_two_words(operation, |whole, part| occurrences(whole, part).next().is_some().into())
    }

    pub(super) fn count(&self, operation: &Operation) -> Code {
        if operation.subject == Type::Word {
            // As in Python, parts that overlap count once.
            return self.of_two_words(operation, |whole, part| {
                let apart =
                    |(count, end), place| if place < end { (count, end) } else { (count + 1, place + part.len()) };
                occurrences(whole, part).fold((0, 0), apart).0
            });
        }
        let members = self.compile_fill(&operation.arguments[0], &operation.subject);
        let wanted = self.compile(&operation.arguments[1]);
        closure(move |frame| {
            let (wanted, first) = (wanted.run(frame), pushed(&members, frame));
            frame.pop_from(first, |members| members.iter().filter(|&&each| i128::from(each) == wanted).count() as i128)
        })
    }

    /// Sets and bags are ordered by inclusion, all else as in a dictionary.
    pub(super) fn compare_collections(&self, operation: &Operation, comparisons: &[Comparison]) -> Code {
        let (store, of, comparisons) = (self.store.clone(), operation.subject.clone(), comparisons.to_vec());
        let (operands, universe) = (self.compile_all(&operation.arguments), store.universe(of.member_at(0)));
        let is_set = matches!(of, Type::Set(_));
        let is_within = {
            let store = store.clone();
            move |inner: i64, outer: i64, frame: &mut Frame| match (inner, outer) {
                (0.., 0..) if is_set => inner & !outer == 0,
                (0.., _) if is_set => universe.members_of(inner).all(|it| store.set_contains(&universe, outer, it)),
                (_, 0..) if is_set => false,
                _ => {
                    let mut rest = store.sequence(outer);
                    frame.spend(rest.len());
                    store.sequence(inner).all(|member| rest.any(|other| other == member))
                }
            }
        };
        closure(move |frame| {
            let mut left = operands[0].cell(frame);
            let holds = comparisons.iter().zip(&operands[1..]).all(|(&comparison, right)| {
                let right = right.cell(frame);
                let left = std::mem::replace(&mut left, right);
                let order = match of {
                    _ if left == right => 0,
                    Type::Set(_) | Type::Bag(_) if is_within(left, right, frame) => -1,
                    Type::Set(_) | Type::Bag(_) if is_within(right, left, frame) => 1,
                    Type::Set(_) | Type::Bag(_) => return comparison == Comparison::NotEqual,
                    _ => store.order(&of, left, right) as i128,
                };
                compare(comparison, order, 0)
            });
            holds.into()
        })
    }
}
