//! Sets, and the `for`s that run over them.

use super::names::Meaning;
use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::lang::expr::{Expr, ExprKind, Loop, Operator, Set, SetKind};
use crate::lang::model;
use crate::lang::operation::{Function, Reduction};
use crate::lang::syntax::{self, Node, NodeKind};
use crate::lang::types::Type;
use crate::lang::words::{CollectionFunction, Predefined};
use crate::msg;

#[derive(Clone)]
pub(super) struct Shape {
    pub member: Type,
    /// How many values make one member. It is above 1 for tuples that are written out.
    pub width: usize,
    lacks_lower_end: bool,
    pub lacks_upper_end: bool,
}

const FINITE: Shape = Shape { member: Type::Number, width: 1, lacks_lower_end: false, lacks_upper_end: false };

impl Checker<'_> {
    /// Whether it has one of the forms whose members can be visited without making a value of them.
    #[inline(never)]
    pub(super) fn is_set(&self, node: &Node) -> bool {
        match node.kind {
            NodeKind::Range(_) | NodeKind::Members(_) => true,
            NodeKind::Name(name) => matches!(self.meaning(name), Ok(Meaning::Let(index)) if self.is_named_set(index)),
            NodeKind::Call(name, _) => matches!(
                self.function_named(name),
                Ok(Meaning::Predefined(Predefined::Divisors | Predefined::Digits)
                    | Meaning::CollectionFunction(CollectionFunction::Indices))
            ),
            _ => false,
        }
    }

    /// The members of any collection.
    pub(super) fn set(&mut self, node: &Node) -> Checked<(Set, Shape)> {
        self.reach(1, node.span)?;
        self.depth += 1;
        let placed = |(kind, shape)| (Set { kind, span: node.span }, shape);
        let set = match &node.kind {
            NodeKind::Range(parts) => self.range(parts).map(placed),
            NodeKind::Members(members) => self.members(members).map(placed),
            NodeKind::Name(name) if self.is_set(node) => self.named_set(*name).map(placed),
            NodeKind::Call(name, arguments) if self.is_set(node) => self.computed_set(*name, arguments, node.span),
            _ => self.value(node).and_then(|whole| self.members_of(whole)),
        };
        self.depth -= 1;
        set
    }

    /// A grid's members are its rows.
    #[inline(never)]
    pub(super) fn members_of(&mut self, whole: TypedExpr) -> Checked<(Set, Shape)> {
        let (span, member) = (whole.0.span, whole.1.member().ok_or_else(|| self.not_a_collection(&whole))?);
        let (whole, of) = match whole.1 {
            Type::Grid => self.operation(Function::Rows, vec![whole], Type::list(Type::Word), span)?,
            _ => whole,
        };
        Ok((Set { kind: SetKind::Of(whole, of), span }, Shape { member, ..FINITE }))
    }

    #[cold]
    pub(super) fn not_a_collection(&self, (whole, of): &TypedExpr) -> Problem {
        match of {
            Type::Tuple(_) => Problem::at(whole.span, msg!("mixed-tuple", found = of.name())),
            _ => self.refuse_name(whole.span, |text| msg!("not-a-set", text = text)).help(msg!("set-help")),
        }
    }

    /// A loop over the set with a variable of its own, and that variable.
    pub(super) fn each_member(&mut self, set: Set) -> (Expr, Loop) {
        let slot = self.model.slot_names.len();
        self.model.slot_names.push("_".to_owned());
        (Expr { kind: ExprKind::Var(slot), span: set.span }, Loop { variables: vec![slot], set })
    }

    #[inline(never)]
    pub(super) fn set_as_value(&mut self, set: Set, shape: Shape) -> Checked<TypedExpr> {
        let (span, member) = (set.span, shape.member.clone());
        let members = match set.kind {
            _ if shape.lacks_lower_end || shape.lacks_upper_end => return Err(Problem::at(span, msg!("open-range"))),
            SetKind::List(members) => members.into_iter().map(|each| (each, member.clone())).collect(),
            SetKind::Tuples(tuples) => {
                let typed = |parts: Vec<Expr>| parts.into_iter().zip(member.inner().iter().cloned()).collect();
                tuples.into_iter().map(|parts| self.tuple(typed(parts), span)).collect::<Checked<_>>()?
            }
            SetKind::Named(index) => {
                if !self.set_values.contains_key(&index) {
                    let (body, result) = self.set_as_value(self.model.sets[index].clone(), shape)?;
                    self.set_values.insert(index, self.model.functions.len());
                    self.model.functions.push(model::Function {
                        name: self.quote(span),
                        arguments: Vec::new(),
                        body,
                        result,
                    });
                }
                return self.collection(ExprKind::Call(self.set_values[&index], Vec::new()), Type::set(member), span);
            }
            _ => return self.reduced_set(Reduction::Set, set, member, span),
        };
        self.built(members, Type::set, span)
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
        let shape = Shape { lacks_lower_end: from.is_none(), lacks_upper_end: to.is_none(), ..FINITE };
        Ok((SetKind::Range { from, to, step }, shape))
    }

    #[inline(never)]
    fn members(&mut self, members: &[Node]) -> Checked<(SetKind, Shape)> {
        match members {
            [Node { kind: NodeKind::Range(parts), .. }] => self.range(parts),
            [Node { kind: NodeKind::Tuple(first), .. }, ..] if !first.is_empty() => {
                let (mut tuples, mut member) = (Vec::new(), Type::Unknown);
                for node in members {
                    let parts = match &node.kind {
                        NodeKind::Tuple(parts) if parts.len() == first.len() => self.values(parts)?,
                        NodeKind::Tuple(_) | NodeKind::Number(_) => {
                            return Err(Problem::at(node.span, msg!("uneven-tuples", width = first.len())));
                        }
                        _ => return self.plain_members(members),
                    };
                    let (parts, types): (Vec<Expr>, Vec<Type>) = parts.into_iter().unzip();
                    member = self.joined_type(&member, &Type::Tuple(types.into()), node.span)?;
                    tuples.push(parts);
                }
                Ok((SetKind::Tuples(tuples), Shape { member, width: first.len(), ..FINITE }))
            }
            _ => self.plain_members(members),
        }
    }

    fn plain_members(&mut self, members: &[Node]) -> Checked<(SetKind, Shape)> {
        if let Some(range) = members.iter().find(|member| matches!(member.kind, NodeKind::Range(_))) {
            return Err(Problem::at(range.span, msg!("range-among-members")));
        }
        let members = self.values(members)?;
        let shape = Shape { member: self.common_type(&members)?, ..FINITE };
        Ok((SetKind::List(members.into_iter().map(|(member, _)| member).collect()), shape))
    }

    #[inline(never)]
    fn named_set(&mut self, name: Span) -> Checked<(SetKind, Shape)> {
        let set = if let Meaning::Let(index) = self.meaning(name)? { self.use_let(index, name)? } else { None };
        let (index, shape) = set.ok_or_else(|| self.refuse_name(name, |text| msg!("not-a-set", text = text)))?;
        Ok((SetKind::Named(index), shape))
    }

    /// `divisors(x)`, `digits(x)` or `indices(S)`.
    #[inline(never)]
    pub(super) fn computed_set(&mut self, name: Span, arguments: &[Node], span: Span) -> Checked<(Set, Shape)> {
        let argument = self.only_argument(name, arguments)?;
        let set = match self.function_named(name)? {
            Meaning::Predefined(Predefined::Divisors) => Set { kind: SetKind::Divisors(self.number(argument)?), span },
            Meaning::Predefined(Predefined::Digits) => Set { kind: SetKind::Digits(self.number(argument)?), span },
            _ => self.value(argument).and_then(|whole| self.indices(whole, span))?,
        };
        Ok((set, FINITE))
    }

    pub(super) fn indices(&mut self, whole: TypedExpr, span: Span) -> Checked<Set> {
        let ((length, _), number) = (self.length(whole, span)?, |value| Expr { kind: ExprKind::Const(value), span });
        let last = Expr { kind: ExprKind::Chain(Box::new(length), vec![(Operator::Subtract, number(1))]), span };
        Ok(Set { kind: SetKind::Range { from: Some(number(0)), to: Some(last), step: None }, span })
    }

    /// A set of single numbers, perhaps without ends.
    pub(super) fn set_of_numbers(&mut self, node: &Node) -> Checked<Set> {
        let (set, shape) = self.set(node)?;
        self.joined_type(&Type::set(Type::Number), &Type::set(shape.member), node.span).map(|_| set)
    }

    pub(super) fn finite_set(&mut self, node: &Node) -> Checked<Box<Set>> {
        let (set, member) = self.finite_members(node)?;
        self.joined_type(&Type::set(Type::Number), &Type::set(member), node.span).map(|_| Box::new(set))
    }

    /// The members of a collection, each as one value, and their type.
    #[inline(never)]
    pub(super) fn finite_members(&mut self, node: &Node) -> Checked<(Set, Type)> {
        match self.set(node)? {
            (set, Shape { member, width: 1, lacks_lower_end: false, lacks_upper_end: false }) => Ok((set, member)),
            (set, shape) => self.through_value(set, shape).map(|(set, shape)| (set, shape.member)),
        }
    }

    fn through_value(&mut self, set: Set, shape: Shape) -> Checked<(Set, Shape)> {
        match set.kind {
            SetKind::Of(..) => Ok((set, shape)),
            _ => self.set_as_value(set, shape).and_then(|whole| self.members_of(whole)),
        }
    }

    /// The set of a `for`, which may lack its upper end, and the types of its variables.
    pub(super) fn loop_set(&mut self, written: &syntax::Loop) -> Checked<(Set, Shape, Vec<Type>)> {
        let ((set, shape), variables) = (self.set(&written.set)?, written.variables.len());
        let types = match &shape.member {
            member if variables == 1 => vec![member.clone()],
            Type::Tuple(parts) if parts.len() == variables => parts.to_vec(),
            list @ (Type::List(_) | Type::Unknown) => vec![list.member_at(0).clone(); variables],
            member => {
                let width = if let Type::Tuple(parts) = member { parts.len() } else { 1 };
                return Err(Problem::at(set.span, msg!("loop-width", variables = variables, width = width)));
            }
        };
        if shape.lacks_lower_end {
            return Err(Problem::at(set.span, msg!("open-range")));
        }
        let (set, shape) = if shape.width == variables { (set, shape) } else { self.through_value(set, shape)? };
        Ok((set, shape, types))
    }

    /// The loops of a move or a comprehension. Their variables stay in scope.
    pub(super) fn local_loops(&mut self, loops: &[syntax::Loop]) -> Checked<Vec<Loop>> {
        let checked = loops.iter().map(|written| match self.loop_set(written)? {
            (set, Shape { lacks_upper_end: true, .. }, _) => Err(Problem::at(set.span, msg!("open-range"))),
            (set, _, types) => Ok(Loop { variables: self.declare_locals(&written.variables, &types)?, set }),
        });
        checked.collect()
    }
}
