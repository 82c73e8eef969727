//! Finding the best move in a game whose positions are a few heaps alone, for a table that knows where most moves lead.
//!
//! It builds no states, and tests `numbers`, `allowed` and the endings only for heaps that the table lacks.
//! At anything unusual it gives up, and leaves the position to [`MoveGenerator::for_each`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::program::MoveProgram;
use super::status::PositionStatus;
use super::{CompiledRules, MoveGenerator};
use crate::game::Side;
use crate::lang::eval::{Frame, LoopBody, Progression, visit_each};
use crate::lang::expr::Slot;
use crate::lang::model::Target;

pub(crate) const MAX_QUICK_HEAPS: usize = 6;

/// A loop that is this much longer than the largest heap mostly leaves `numbers`, and is better cut down first.
const SPARE_TRIES: u128 = 64;

/// What moves are worth to the player who makes them. `None` where that is not known.
pub(crate) trait ScoreLookup {
    type Worth: Copy + Ord;

    /// Worse than any legal move.
    const ILLEGAL: Self::Worth;

    fn of_heaps(&self, heaps: &[i64]) -> Option<Self::Worth>;

    fn of_standing(&self, standing: PositionStatus) -> Option<Self::Worth>;
}

struct Tries<'a, W: ScoreLookup> {
    game: &'a CompiledRules,
    program: &'a MoveProgram,
    before: &'a [i64],
    scores: &'a W,
    best: W::Worth,
}

impl<W: ScoreLookup> Tries<'_, W> {
    #[inline(always)]
    fn worth(&self, frame: &mut Frame) -> Option<W::Worth> {
        let (mut after, mut changed) = ([0; MAX_QUICK_HEAPS], false);
        for (index, heap) in after.iter_mut().enumerate() {
            *heap = self.before.get(index).copied().unwrap_or(0);
        }
        for (target, value) in &self.program.sets {
            let index = match *target {
                Target::NamedHeap(index) => index,
                Target::OtherHeap => 1 - frame.touched,
                _ => frame.touched,
            };
            after[index] = value.run(frame).try_into().ok()?;
            changed |= after[index] != self.before[index];
        }
        if !changed {
            return (!self.program.passes).then_some(W::ILLEGAL);
        }
        let after = &after[..self.before.len()];
        self.scores.of_heaps(after).or_else(|| {
            load(after, frame);
            let standing = self.game.standing_in(frame);
            load(self.before, frame);
            self.scores.of_standing(standing)
        })
    }
}

#[inline(always)]
fn load(heaps: &[i64], frame: &mut Frame) {
    frame.heaps.iter_mut().zip(heaps).for_each(|(held, &heap)| *held = heap.into());
}

impl<W: ScoreLookup> LoopBody for Tries<'_, W> {
    #[inline(always)]
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        if self.program.condition.as_ref().is_none_or(|condition| condition.holds(frame)) {
            let Some(worth) = self.worth(frame) else { return Break(()) };
            self.best = self.best.max(worth);
        }
        Continue(())
    }

    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        let largest = self.before.iter().map(|heap| heap.unsigned_abs()).max().unwrap_or(0);
        if range.count > u128::from(largest) + SPARE_TRIES {
            return Break(());
        }
        visit_each(self, slot, range, 0..range.count, frame)
    }
}

impl MoveGenerator {
    /// The worth of the best move from these heaps, which are within `numbers`. The game must have only heaps, and no splits.
    #[inline]
    pub fn quick_best<W: ScoreLookup>(&mut self, heaps: &[i64], mover: Side, scores: &W) -> Option<W::Worth> {
        let (game, frame) = (&self.game, &mut self.frame);
        frame.heaps.resize(heaps.len(), 0);
        load(heaps, frame);
        let mut moves =
            game.moves.iter().zip(&game.programs).filter(|(written, _)| written.player != Some(mover.opponent()));
        let best = moves.try_fold(W::ILLEGAL, |best, (_, program)| {
            let mut tries = Tries { game, program, before: heaps, scores, best };
            program.run(frame, &mut tries).is_continue().then_some(tries.best)
        });
        frame.finish(best).ok()?
    }
}
