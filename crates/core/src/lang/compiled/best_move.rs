//! Finding the best move in a game whose positions are a few heaps alone, for a table that knows where most moves lead.
//! At anything unusual it gives up, and leaves the position to [`MoveGenerator::for_each`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::plain::{Cells, MoveVisitor};
use super::status::PositionStatus;
use super::{CompiledRules, MoveGenerator};
use crate::game::Side;
use crate::lang::eval::Frame;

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

struct Best<'a, W: ScoreLookup> {
    game: &'a CompiledRules,
    before: &'a Cells,
    scores: &'a W,
    worth: W::Worth,
}

impl<W: ScoreLookup> MoveVisitor for Best<'_, W> {
    fn longest_loop(&self) -> u128 {
        u128::from(self.before.iter().map(|heap| heap.unsigned_abs()).max().unwrap_or(0)) + SPARE_TRIES
    }

    #[inline(always)]
    fn visit(&mut self, after: &Cells, _: i128, frame: &mut Frame) -> ControlFlow<()> {
        let worth = self.scores.of_heaps(&after[..frame.heaps.len()]).or_else(|| {
            frame.load(after);
            let standing = self.game.standing_within_numbers(frame);
            frame.load(self.before);
            self.scores.of_standing(standing)
        });
        let Some(worth) = worth else { return Break(()) };
        self.worth = self.worth.max(worth);
        Continue(())
    }
}

impl MoveGenerator {
    /// The worth of the best move from these heaps, which are within `numbers`. The game must have only heaps, and no splits.
    #[inline]
    pub fn quick_best<W: ScoreLookup>(&mut self, heaps: &[i64], mover: Side, scores: &W) -> Option<W::Worth> {
        let (game, frame) = (&self.game, &mut self.frame);
        let before: Cells = std::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0));
        frame.heaps.resize(heaps.len(), 0);
        frame.load(&before);
        let mut best = Best { game, before: &before, scores, worth: W::ILLEGAL };
        let is_whole = game.for_each_plain_move(&before, mover, frame, &mut best).is_continue();
        frame.finish(is_whole.then_some(best.worth)).ok()?
    }
}
