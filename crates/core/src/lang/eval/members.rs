//! The members that a `for` visits when it runs over a collection.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use smallvec::SmallVec;

use super::adjacency::Adjacency;
use super::collections::subsets::Subsets;
use super::collections::{Fill, pushed};
use super::compile::{Code, Compiler};
use super::frame::Frame;
use super::loops::Repeats;
use super::reads::Input;
use crate::error::Span;
use crate::lang::expr::{Comparison, Expr, ExprKind, Loop, Set, SetKind, Slot};
use crate::lang::operation::Function;
use crate::lang::store::{Store, Universe};
use crate::lang::types::Type;
use crate::msg;

/// The variables of a `for`. Several of them take a tuple or a list apart.
#[derive(Clone)]
pub(super) struct Pattern {
    pub slots: SmallVec<[Slot; 2]>,
    store: Arc<Store>,
    span: Span,
}

impl Pattern {
    pub fn new(compiler: &Compiler, each: &Loop) -> Self {
        Self { slots: each.variables[..].into(), store: compiler.store.clone(), span: each.set.span }
    }

    /// Says whether the member fits.
    #[inline]
    pub fn bind(&self, member: i64, frame: &mut Frame) -> bool {
        if let [slot] = self.slots[..] {
            frame.slots[slot] = member.into();
            return true;
        }
        self.bind_parts(self.store.sequence(member), frame)
    }

    #[inline]
    fn bind_parts(&self, parts: impl Iterator<Item = i64>, frame: &mut Frame) -> bool {
        let mut width = 0;
        for part in parts {
            if let Some(&slot) = self.slots.get(width) {
                frame.slots[slot] = part.into();
            }
            width += 1;
        }
        if width != self.slots.len() {
            frame.refuse(self.span, msg!("loop-width", variables = self.slots.len(), width = width));
        }
        width == self.slots.len()
    }
}

#[derive(Clone)]
pub(super) enum Collection {
    Set(Code, Arc<Universe>),
    Sequence(Fill, Repeats),
    Subsets(Subsets),
    /// The members of a constant that go with the key.
    Adjacent(Arc<Adjacency>, Code),
}

impl Collection {
    pub fn new(compiler: &Compiler, source: &Expr, of: &Type, repeats: Repeats) -> Self {
        match (&source.kind, of) {
            (ExprKind::Operation(operation), _) if matches!(operation.function, Function::Subsets) => {
                Self::Subsets(Subsets::new(compiler, operation, repeats == Repeats::Skipped))
            }
            (_, Type::Set(member)) => Self::Set(compiler.compile(source), compiler.store.universe(member)),
            _ => Self::Sequence(compiler.compile_members(source, of), repeats),
        }
    }

    /// `for x in E if f(x) = KEY`, with a constant E. It visits just the members that meet the condition.
    pub fn of_matching(compiler: &Compiler, each: &Loop, condition: &Expr, later: &[Slot]) -> Option<Self> {
        let ExprKind::Compare(left, links) = &condition.kind else { return None };
        let [(Comparison::Equal, right)] = &links[..] else { return None };
        let (part, key) = [(&**left, right), (right, &**left)].into_iter().find_map(|(part, key)| {
            (compiler.inputs(part, &each.variables)?.is_empty() && !part.has_root() && !key.has_root())
                .then(|| Some((compiler.compile(part), compiler.key_before(key, later)?)))?
        })?;
        let members = compiler.members_of_constant(&each.set).filter(|members| !members.is_empty())?;
        let (pattern, mut frame) = (Pattern::new(compiler, each), compiler.frame());
        let keyed = members.into_iter().map_while(|member| {
            pattern.bind(member, &mut frame);
            let value = part.member(&mut frame, condition.span);
            (!frame.failed()).then_some((value, member))
        });
        let lists = Adjacency::new(keyed);
        (!frame.failed()).then(|| Self::Adjacent(Arc::new(lists), key))
    }

    /// `for v in a..b if (KEY, v) in E`, with constant a, b and E. It visits just the values that meet the condition.
    pub fn of_paired(compiler: &Compiler, each: &Loop, condition: &Expr, later: &[Slot]) -> Option<Self> {
        let SetKind::Range { from: Some(from), to: Some(to), step: None } = &each.set.kind else { return None };
        let ExprKind::In(pair, edges) = &condition.kind else { return None };
        let ExprKind::Operation(pair) = &pair.kind else { return None };
        let (Function::Build, Type::Tuple(_), [first, second]) = (&pair.function, &pair.result, &pair.arguments[..])
        else {
            return None;
        };
        let (place, key) = [(1, second, first), (0, first, second)].into_iter().find_map(|(place, part, key)| {
            matches!(part.kind, ExprKind::Var(slot) if slot == each.variables[0]).then_some(())?;
            Some((place, compiler.key_before(key, later)?))
        })?;
        let range = from.constant()?..=to.constant()?;
        let edges = compiler.members_of_constant(edges)?;
        let ends = edges.iter().map(|&edge| compiler.store.sequence(edge));
        let pairs = ends.filter_map(|ends| ends.get(1 - place).zip(ends.get(place)));
        let mut pairs: Vec<_> = pairs.filter(|&(_, value)| range.contains(&value.into())).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Some(Self::Adjacent(Arc::new(Adjacency::new(pairs.into_iter())), key))
    }

    /// `for x in S if c`, with a set S that `c` does not read. The cache then holds the members that pass.
    pub fn of_filtered(compiler: &Compiler, each: &Loop, condition: &Expr, later: &[Slot]) -> Option<Self> {
        let SetKind::Of(source, Type::Set(member)) = &each.set.kind else { return None };
        let (of_source, of_condition) = (compiler.inputs(source, &[])?, compiler.inputs(condition, &each.variables)?);
        let is_apart = |input: &Input| {
            !of_source.contains(input) && !matches!(input, Input::Variable(slot) if later.contains(slot))
        };
        let passing = || compiler.filtered_set(each, member, source, condition);
        (of_condition.len() <= 1 && of_condition.iter().all(is_apart))
            .then(|| Self::Set(passing(), compiler.store.universe(member)))
    }

    /// Calls `body` with the variables set to each member.
    #[inline]
    pub fn for_each(
        &self,
        pattern: &Pattern,
        frame: &mut Frame,
        mut body: impl FnMut(&mut Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut visit = |member, frame: &mut Frame| if pattern.bind(member, frame) { body(frame) } else { Break(()) };
        match self {
            Self::Set(set, universe) => match set.cell(frame) {
                mask @ 0.. => universe.members_of(mask).try_for_each(|member| visit(member, frame)),
                cell => pattern.store.stored(cell).iter().try_for_each(|&member| visit(member, frame)),
            },
            Self::Sequence(members, repeats) => {
                let first = pushed(members, frame);
                let flow = (first..frame.stack.len()).try_for_each(|at| match frame.stack[at] {
                    member if *repeats == Repeats::Skipped && at > first && frame.stack[at - 1] == member => {
                        Continue(())
                    }
                    member => visit(member, frame),
                });
                frame.stack.truncate(first);
                flow
            }
            Self::Subsets(subsets) if pattern.slots.len() == 1 => {
                subsets.for_each(frame, |chosen, frame| visit(pattern.store.sequence_cell(chosen), frame))
            }
            Self::Subsets(subsets) => subsets.for_each(frame, |chosen, frame| {
                if pattern.bind_parts(chosen.iter().copied(), frame) { body(frame) } else { Break(()) }
            }),
            Self::Adjacent(lists, key) => {
                let members = i64::try_from(key.run(frame)).map_or(&[][..], |key| lists.of(key));
                members.iter().try_for_each(|&member| visit(member, frame))
            }
        }
    }
}

impl Compiler {
    /// Compiles an expression that reads none of these variables.
    fn key_before(&self, key: &Expr, later: &[Slot]) -> Option<Code> {
        let reads_later = |input: &Input| matches!(input, Input::Variable(slot) if later.contains(slot));
        (!self.inputs(key, &[])?.iter().any(reads_later)).then(|| self.compile(key))
    }

    /// The members of a constant collection, in the order in which a `for` visits them.
    fn members_of_constant(&self, set: &Set) -> Option<Vec<i64>> {
        match &set.kind {
            SetKind::Of(source, of) => self.constant_members(source, of),
            SetKind::Tuples(tuples) if self.model().types.has_collections => {
                let parts = |tuple: &Vec<Expr>| {
                    tuple.iter().map(|part| part.constant()?.try_into().ok()).collect::<Option<Vec<i64>>>()
                };
                let cells =
                    tuples.iter().map(|tuple| parts(tuple).map(|parts: Vec<i64>| self.store.sequence_cell(&parts)));
                let (mut cells, mut seen) = (cells.collect::<Option<Vec<i64>>>()?, hashbrown::HashSet::new());
                cells.retain(|&cell| seen.insert(cell));
                Some(cells)
            }
            _ => None,
        }
    }
}
