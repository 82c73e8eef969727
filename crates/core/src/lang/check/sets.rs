//! Sets, and the `for`s that run over them.

use super::lets::Defined;
use super::names::Meaning;
use super::{Checked, Checker};
use crate::error::{Problem, Span};
use crate::lang::expr::{Loop, Set, SetKind};
use crate::lang::syntax::{self, Node, NodeKind};
use crate::lang::words::Predefined;
use crate::msg;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// How many numbers make one member.
    width: usize,
    lacks_lower_end: bool,
    pub lacks_upper_end: bool,
}

const FINITE: Shape = Shape { width: 1, lacks_lower_end: false, lacks_upper_end: false };

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn is_set(&self, node: &Node) -> bool {
        match node.kind {
            NodeKind::Range(_) | NodeKind::Members(_) | NodeKind::Heaps(..) => true,
            NodeKind::Name(name) => {
                matches!(self.meaning(name), Ok(Meaning::Let(index)) if matches!(self.defined(index), Some(Defined::Set { .. })))
            }
            NodeKind::Call(name, _) => {
                matches!(self.function_named(name), Ok(Meaning::Predefined(Predefined::Divisors | Predefined::Digits)))
            }
            _ => false,
        }
    }

    pub(super) fn set(&mut self, node: &Node) -> Checked<(Set, Shape)> {
        self.reach(1, node.span)?;
        self.depth += 1;
        let set = match &node.kind {
            NodeKind::Range(parts) => self.range(parts),
            NodeKind::Members(members) => self.members(members),
            NodeKind::Name(name) => self.named_set(*name),
            NodeKind::Call(name, arguments) => self.computed_set(*name, arguments, node.span),
            _ => Err(self.not_a_set(node.span)),
        };
        self.depth -= 1;
        set.map(|(kind, shape)| (Set { kind, span: node.span }, shape))
    }

    #[cold]
    fn not_a_set(&self, span: Span) -> Problem {
        Problem::at(span, msg!("not-a-set", text = self.quote(span))).help(msg!("set-help"))
    }

    #[inline(never)]
    fn range(&mut self, parts: &[Option<Node>; 3]) -> Checked<(SetKind, Shape)> {
        if let [None, _, Some(step)] = parts {
            return Err(self.refuse_name(step.span, |_| msg!("step-needs-lower-end")));
        }
        let mut checked = [None, None, None];
        for (part, node) in checked.iter_mut().zip(parts) {
            if let Some(node) = node {
                *part = Some(self.number(node)?);
            }
        }
        let [from, to, step] = checked;
        let shape = Shape { width: 1, lacks_lower_end: from.is_none(), lacks_upper_end: to.is_none() };
        Ok((SetKind::Range { from, to, step }, shape))
    }

    #[inline(never)]
    fn members(&mut self, members: &[Node]) -> Checked<(SetKind, Shape)> {
        match members {
            [Node { kind: NodeKind::Range(parts), .. }] => self.range(parts),
            [Node { kind: NodeKind::Tuple(first), .. }, ..] if !first.is_empty() => {
                let tuples = members.iter().map(|member| match &member.kind {
                    NodeKind::Tuple(parts) if parts.len() == first.len() => self.numbers(parts),
                    _ => Err(self.refuse_name(member.span, |_| msg!("uneven-tuples", width = first.len()))),
                });
                Ok((SetKind::Tuples(tuples.collect::<Checked<_>>()?), Shape { width: first.len(), ..FINITE }))
            }
            _ => match members.iter().find(|member| matches!(member.kind, NodeKind::Range(_))) {
                Some(range) => Err(self.refuse_name(range.span, |_| msg!("range-among-members"))),
                None => Ok((SetKind::List(self.numbers(members)?), FINITE)),
            },
        }
    }

    #[inline(never)]
    fn named_set(&mut self, name: Span) -> Checked<(SetKind, Shape)> {
        if let Meaning::Let(index) = self.meaning(name)?
            && let Defined::Set { index, shape } = self.use_let(index, name)?
        {
            return Ok((SetKind::Named(index), shape));
        }
        Err(self.not_a_set(name))
    }

    #[inline(never)]
    fn computed_set(&mut self, name: Span, arguments: &[Node], span: Span) -> Checked<(SetKind, Shape)> {
        let of = match self.function_named(name)? {
            Meaning::Predefined(Predefined::Divisors) => SetKind::Divisors,
            Meaning::Predefined(Predefined::Digits) => SetKind::Digits,
            _ => return Err(self.not_a_set(span)),
        };
        Ok((of(self.number(self.only_argument(name, arguments)?)?), FINITE))
    }

    /// A set of single numbers, perhaps without ends.
    pub(super) fn set_of_numbers(&mut self, node: &Node) -> Checked<Set> {
        match self.set(node)? {
            (set, Shape { width: 1, .. }) => Ok(set),
            _ => Err(self.refuse_name(node.span, |_| msg!("tuples-outside-for"))),
        }
    }

    #[inline(never)]
    pub(super) fn finite_set(&mut self, node: &Node) -> Checked<Box<Set>> {
        match self.set(node)? {
            (set, Shape { width: 1, lacks_lower_end: false, lacks_upper_end: false }) => Ok(Box::new(set)),
            (_, Shape { width: 1, .. }) => Err(self.refuse_name(node.span, |_| msg!("open-range"))),
            _ => Err(self.refuse_name(node.span, |_| msg!("tuples-outside-for"))),
        }
    }

    /// The set of a `for`, which may lack its upper end.
    pub(super) fn loop_set(&mut self, written: &syntax::Loop) -> Checked<(Set, Shape)> {
        let ((set, shape), variables) = (self.set(&written.set)?, written.variables.len());
        if shape.width != variables {
            return Err(Problem::at(set.span, msg!("loop-width", variables = variables, width = shape.width)));
        }
        if shape.lacks_lower_end {
            return Err(Problem::at(set.span, msg!("open-range")));
        }
        Ok((set, shape))
    }

    /// The loops of a move or a `[list]`. Their variables stay in scope.
    pub(super) fn local_loops(&mut self, loops: &[syntax::Loop]) -> Checked<Vec<Loop>> {
        let checked = loops.iter().map(|written| match self.loop_set(written)? {
            (set, Shape { lacks_upper_end: true, .. }) => Err(Problem::at(set.span, msg!("open-range"))),
            (set, _) => Ok(Loop { variables: self.declare_locals(&written.variables)?, set }),
        });
        checked.collect()
    }
}
