//! Listing moves where a position is a few cells that keep their number: no splits, no bans and no `once`.
//!
//! It builds no states, and leaves `allowed` and the endings to its caller, who often has the position in a table
//! already. The caller may list another position's moves while he is visiting one.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::CompiledRules;
use super::program::MoveProgram;
use super::replace::Replacer;
use super::status::PositionStatus;
use crate::game::Side;
use crate::lang::eval::{Frame, LoopBody, Progression, visit_each};
use crate::lang::expr::Slot;
use crate::lang::model::Target;

pub(crate) const MAX_PLAIN_CELLS: usize = 6;

/// The heaps, then the memory, then zeros.
pub(crate) type Cells = [i64; MAX_PLAIN_CELLS];

pub(crate) trait MoveVisitor {
    /// A longer loop breaks the listing, as [`super::MoveGenerator`] can cut such loops down.
    fn longest_loop(&self) -> u128;

    /// A move that keeps the heaps within `numbers`. The frame holds the position before it, and must be left so.
    fn visit(&mut self, after: &Cells, points: i128, frame: &mut Frame) -> ControlFlow<()>;
}

struct Tries<'a, V> {
    game: &'a CompiledRules,
    program: &'a MoveProgram,
    before: &'a Cells,
    visitor: &'a mut V,
}

#[inline(always)]
fn place_of(target: Target, frame: &Frame) -> usize {
    match target {
        Target::AnyHeap => frame.touched,
        Target::OtherHeap => 1 - frame.touched,
        Target::NamedHeap(index) => index,
        Target::Memory(index) => frame.heaps.len() + index,
    }
}

impl<V: MoveVisitor> LoopBody for Tries<'_, V> {
    #[inline(always)]
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        let program = self.program;
        if program.condition.as_ref().is_some_and(|condition| !condition.holds(frame)) {
            return Continue(());
        }
        let (mut after, mut changes, mut place) = (*self.before, program.passes, 0);
        for (index, (target, value)) in program.sets.iter().enumerate() {
            let value = value.run(frame);
            if program.is_bounded[index] && !frame.failed() && !self.game.numbers.contains(value, frame) {
                return Continue(());
            }
            let Some(value) = i64::try_from(value).ok().filter(|_| !frame.failed()) else { return Break(()) };
            place = place_of(*target, frame);
            changes |= std::mem::replace(&mut after[place], value) != value;
        }
        let points = program.points.as_ref().map_or(0, |points| points.run(frame));
        match &program.replacer {
            None if changes => self.visitor.visit(&after, points, frame),
            None => Continue(()),
            Some(replacer) => self.replace(replacer, after, place, changes, points, frame),
        }
    }

    #[inline]
    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        if range.count > self.visitor.longest_loop() {
            return Break(());
        }
        visit_each(self, slot, range, 0..range.count, frame)
    }
}

impl<V: MoveVisitor> Tries<'_, V> {
    /// `changes` says whether the move's other actions change anything.
    #[inline(never)]
    fn replace(
        &mut self,
        replacer: &Replacer,
        mut after: Cells,
        place: usize,
        changes: bool,
        points: i128,
        frame: &mut Frame,
    ) -> ControlFlow<()> {
        let mut results = SmallVec::new();
        replacer.list(after[place], frame, &mut results);
        let mut results = results.iter().filter(|&&result| changes || result != self.before[place]);
        results.try_for_each(|&result| {
            after[place] = result;
            if frame.failed() { Break(()) } else { self.visitor.visit(&after, points, frame) }
        })
    }
}

impl Frame<'_> {
    /// Puts a position in the place of one that has as many heaps.
    #[inline(always)]
    pub(crate) fn load(&mut self, cells: &Cells) {
        let (heaps, memory) = cells.split_at(self.heaps.len());
        self.heaps.iter_mut().zip(heaps).for_each(|(held, &cell)| *held = cell.into());
        self.memory.iter_mut().zip(memory).for_each(|(held, &cell)| *held = cell.into());
    }
}

impl CompiledRules {
    /// Whether positions of so many heaps suit [`Self::for_each_plain_move`].
    pub fn is_plain(&self, heap_count: usize) -> bool {
        self.marks.len() == usize::from(self.marks.has_lead())
            && !self.model().bans.revisit
            && !self.splits()
            && heap_count + self.model().memory.len() <= MAX_PLAIN_CELLS
    }

    /// Visits the moves from the position that the frame holds, which is `before`. It also breaks at anything
    /// unusual, such as a fault or a number too large for a cell.
    #[inline]
    pub fn for_each_plain_move(
        &self,
        before: &Cells,
        mover: Side,
        frame: &mut Frame,
        visitor: &mut impl MoveVisitor,
    ) -> ControlFlow<()> {
        for (written, program) in self.moves.iter().zip(&self.programs) {
            if written.player != Some(mover.opponent()) {
                program.run(frame, &mut Tries { game: self, program, before, visitor })?;
            }
        }
        Continue(())
    }

    /// What a move into the frame's position does, if its heaps are within `numbers`.
    #[inline]
    pub fn standing_within_numbers(&self, frame: &mut Frame) -> PositionStatus {
        if !self.allowed_code.iter().all(|allowed| allowed.holds(frame)) {
            return PositionStatus::Illegal;
        }
        self.ending_in(frame).map_or(PositionStatus::Live, PositionStatus::Ended)
    }
}
