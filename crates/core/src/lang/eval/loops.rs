//! Nested `for` loops.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::compile::Compiler;
use super::frame::Frame;
use super::sets::{Members, Progression, SetCode};
use crate::lang::expr::{Loop, Slot};

#[derive(Clone)]
pub(crate) struct Loops(Vec<(Vec<Slot>, Arc<SetCode>)>);

impl Compiler {
    pub fn compile_loops(&self, loops: &[Loop]) -> Loops {
        Loops(loops.iter().map(|each| (each.variables.clone(), self.compile_set(&each.set))).collect())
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
        let (slots, set) = &self.0[level];
        let innermost = level + 1 == self.0.len();
        set.with_members(frame, |members, frame| match members {
            Members::Range(range) if innermost => body.visit_range(slots[0], range, frame),
            Members::Range(range) => (0..range.count).try_for_each(|index| {
                frame.slots[slots[0]] = range.nth(index);
                step(frame)?;
                self.run_from(level + 1, frame, body)
            }),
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
