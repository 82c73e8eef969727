//! Nested `for` loops.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::compile::{Code, Compiler};
use super::frame::Frame;
use super::members::{Collection, Pattern};
use super::sets::{Members, Progression, SetCode};
use crate::lang::expr::{Expr, ExprKind, Loop, SetKind, Slot};

/// Whether a member that a list or a bag holds several times has to be visited each time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    Kept,
    Skipped,
}

#[derive(Clone)]
enum Source {
    Set(Arc<SetCode>),
    Collection(Collection),
}

#[derive(Clone)]
struct Level {
    /// Conditions that are tested before the members are computed.
    guards: Vec<Code>,
    pattern: Pattern,
    source: Source,
}

#[derive(Clone)]
pub(crate) struct Loops(Vec<Level>);

impl Compiler {
    pub fn compile_loops(&self, loops: &[Loop]) -> Loops {
        self.compile_filtered_loops(loops, None, Repeats::Kept).0
    }

    /// The loops, and as much of the condition as they do not test themselves.
    ///
    /// In rules with collections, an `if` that is written before a `for` is tested before it, as in Python.
    pub fn compile_filtered_loops(
        &self,
        loops: &[Loop],
        condition: Option<&Expr>,
        repeats: Repeats,
    ) -> (Loops, Option<Code>) {
        let mut conditions = condition.map(Expr::conjuncts).unwrap_or_default();
        let mut later: Vec<Slot> = loops.iter().flat_map(|each| &each.variables).copied().collect();
        let mut levels = Vec::new();
        for each in loops {
            let is_guard = |condition: &&&Expr| {
                self.model().types.has_collections
                    && condition.span.end <= each.set.span.start
                    && !condition.any(&|kind| matches!(kind, ExprKind::Var(slot) if later.contains(slot)))
            };
            let guard_count = conditions.iter().take_while(is_guard).count();
            let guards = conditions.drain(..guard_count).map(|guard| self.compile(guard)).collect();
            let adjacent = conditions.first().and_then(|condition| {
                Collection::of_matching(self, each, condition, &later)
                    .or_else(|| Collection::of_paired(self, each, condition, &later))
                    .or_else(|| {
                        Collection::of_filtered(self, each, condition, &later).filter(|_| repeats == Repeats::Skipped)
                    })
            });
            conditions.drain(..usize::from(adjacent.is_some()));
            let source = match (adjacent, &each.set.kind) {
                (Some(adjacent), _) => Source::Collection(adjacent),
                (None, SetKind::Of(whole, of)) => Source::Collection(Collection::new(self, whole, of, repeats)),
                (None, _) => Source::Set(self.compile_set(&each.set)),
            };
            levels.push(Level { guards, pattern: Pattern::new(self, each), source });
            later.drain(..each.variables.len());
        }
        let rest = match conditions[..] {
            [] => None,
            [only] => Some(self.compile(only)),
            [first, ..] => {
                let kind = ExprKind::And(conditions.into_iter().cloned().collect());
                Some(self.compile(&Expr { kind, span: first.span }))
            }
        };
        (Loops(levels), rest)
    }
}

/// What to do with the values of nested loops.
pub(crate) trait LoopBody {
    /// Called with the variables set in the frame.
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()>;

    /// Runs the innermost loop when it is a range. A body may know how to skip some of it, or take it whole.
    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        visit_each(self, slot, range, 0..range.count, frame)
    }

    /// The indices to leave out of a range of so many members that has other loops inside it.
    fn skipped_in_outer_range(&mut self, _count: u128) -> std::ops::Range<u128> {
        0..0
    }
}

impl<F: FnMut(&mut Frame) -> ControlFlow<()>> LoopBody for F {
    #[inline]
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        self(frame)
    }
}

/// Visits the members of `range` that have these indices.
#[inline]
pub(crate) fn visit_each<Body: LoopBody + ?Sized>(
    body: &mut Body,
    slot: Slot,
    range: Progression,
    indices: std::ops::Range<u128>,
    frame: &mut Frame,
) -> ControlFlow<()> {
    for index in indices {
        frame.slots[slot] = range.nth(index);
        step(frame)?;
        body.visit(frame)?;
    }
    ControlFlow::Continue(())
}

#[inline]
fn step(frame: &mut Frame) -> ControlFlow<()> {
    frame.tick();
    if frame.failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Loops {
    /// Visits every combination, the last loop varying fastest, until the body breaks or the frame has a fault.
    #[inline]
    pub fn run(&self, frame: &mut Frame, body: &mut impl LoopBody) -> ControlFlow<()> {
        if self.0.is_empty() {
            step(frame)?;
            return body.visit(frame);
        }
        self.run_from(0, frame, body)
    }

    fn run_from(&self, level: usize, frame: &mut Frame, body: &mut impl LoopBody) -> ControlFlow<()> {
        let Level { guards, pattern, source } = &self.0[level];
        if !guards.iter().all(|guard| guard.holds(frame)) {
            return step(frame);
        }
        let (slots, innermost) = (&pattern.slots[..], level + 1 == self.0.len());
        let set = match source {
            Source::Set(set) => set,
            Source::Collection(members) => {
                return members.for_each(pattern, frame, |frame| {
                    step(frame)?;
                    if innermost { body.visit(frame) } else { self.run_from(level + 1, frame, body) }
                });
            }
        };
        set.with_members(frame, |members, frame| match members {
            Members::Range(range) if innermost => body.visit_range(slots[0], range, frame),
            Members::Range(range) => {
                let skipped = body.skipped_in_outer_range(range.count);
                (0..skipped.start).chain(skipped.end..range.count).try_for_each(|index| {
                    frame.slots[slots[0]] = range.nth(index);
                    step(frame)?;
                    self.run_from(level + 1, frame, body)
                })
            }
            Members::Listed(members) => members.chunks_exact(slots.len()).try_for_each(|tuple| {
                for (&slot, &value) in slots.iter().zip(tuple) {
                    frame.slots[slot] = value;
                }
                step(frame)?;
                if innermost { body.visit(frame) } else { self.run_from(level + 1, frame, body) }
            }),
        })
    }
}
