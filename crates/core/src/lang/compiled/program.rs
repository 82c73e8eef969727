//! One written move, compiled.

use std::ops::ControlFlow::{self, Break, Continue};

use super::replace::Replacer;
use crate::error::Span;
use crate::lang::eval::collections::Fill;
use crate::lang::eval::{Code, Compiler, FaultKind, Frame, LoopBody, Loops, Repeats};
use crate::lang::model::{ActionKind, Move, Target};
use crate::lang::types::Type;

pub(super) struct MoveProgram {
    pub line_condition: Option<Code>,
    pub loops: Loops,
    pub condition: Option<Code>,
    pub sets: Vec<(Target, Code)>,
    /// For each of `sets`, whether it is a heap that is a number, and so must stay within `numbers`.
    pub is_bounded: Vec<bool>,
    /// `replace`, whose target is the last of `sets`.
    pub replacer: Option<Replacer>,
    pub points: Option<Code>,
    pub replacement: Option<Replacement>,
    pub touches_any_heap: bool,
    pub passes: bool,
    /// The action that sets `other`, which needs two heaps.
    sets_other: Option<Span>,
}

/// An action that puts other heaps in the touched one's place.
pub(super) enum Replacement {
    Split(Vec<Code>),
    SplitInto(Fill),
    Octal(Vec<u8>),
}

impl MoveProgram {
    pub fn new(compiler: &Compiler, written: &Move) -> Self {
        let types = &compiler.model().types;
        let (loops, condition) =
            compiler.compile_filtered_loops(&written.loops, written.condition.as_ref(), Repeats::Skipped);
        let mut program = Self {
            line_condition: written.line_condition.as_ref().map(|condition| compiler.compile(condition)),
            loops,
            condition,
            is_bounded: Vec::new(),
            replacer: None,
            points: written.points.as_ref().map(|points| compiler.compile(points)),
            sets: Vec::new(),
            replacement: None,
            touches_any_heap: written.actions.iter().any(|action| action.kind.target() == Some(Target::AnyHeap)),
            passes: false,
            sets_other: written.actions.iter().find(|it| it.kind.target() == Some(Target::OtherHeap)).map(|it| it.span),
        };
        let mut replaced = None;
        for action in &written.actions {
            match &action.kind {
                ActionKind::Change(target, value) | ActionKind::Assign(target, value) => {
                    let is_bounded = !matches!(target, Target::Memory(_)) && *types.of_target(*target) == Type::Number;
                    program.is_bounded.push(is_bounded);
                    program.sets.push((*target, compiler.compile(value)));
                }
                ActionKind::Split(parts) => program.replacement = Some(Replacement::Split(compiler.compile_all(parts))),
                ActionKind::Octal(digits) => program.replacement = Some(Replacement::Octal(digits.clone())),
                ActionKind::SplitInto(parts, of) => {
                    program.replacement = Some(Replacement::SplitInto(compiler.compile_members(parts, of)))
                }
                ActionKind::Replace { target, old, new, directions } => {
                    program.replacer =
                        Some(Replacer::new(compiler, types.of_target(*target), [old, new], directions, action.span));
                    replaced = Some((
                        *target,
                        if let Target::NamedHeap(index) = *target { Code::NamedHeap(index) } else { Code::Heap },
                    ));
                }
                ActionKind::Pass => program.passes = true,
            }
        }
        program.sets.extend(replaced);
        program.is_bounded.resize(program.sets.len(), false);
        program
    }

    /// Visits each heap that the move may touch with each value of its loops, until `body` breaks or the frame has a fault.
    #[inline]
    pub fn run(&self, frame: &mut Frame, body: &mut impl LoopBody) -> ControlFlow<()> {
        if let Some(span) = self.sets_other.filter(|_| frame.heaps.len() != 2) {
            frame.fail(FaultKind::NeedsTwoHeaps(frame.heaps.len()), span);
            return Break(());
        }
        for touched in 0..if self.touches_any_heap { frame.heaps.len() } else { 1 } {
            (frame.touched, frame.heap) = (touched, frame.heaps.get(touched).copied().unwrap_or(0));
            if self.line_condition.as_ref().is_none_or(|condition| condition.holds(frame)) {
                self.loops.run(frame, body)?;
            }
            if frame.failed() {
                return Break(());
            }
        }
        Continue(())
    }
}
