//! A table's cell: what a move into a position is worth to the player who makes it.
//!
//! It is laid out like [`Score`], in fewer bits where games are short, with one more value for a move that is not legal.

use crate::game::Outcome;
use crate::values::verdict::Score;

pub(super) trait Cell: Copy + Ord + Send + 'static {
    /// Worse than any move.
    const ILLEGAL: Self;

    fn new(outcome: Outcome, plies: u8) -> Self;

    /// From the worth of a position's best move to the worth of moving into that position.
    fn before(self) -> Self;

    /// The same, or `leaves_stuck` if the position has no legal move.
    #[inline(always)]
    fn before_or(self, leaves_stuck: Self) -> Self {
        if self == Self::ILLEGAL { leaves_stuck } else { self.before() }
    }

    /// Whether the game is too long for a cell of this size.
    fn is_near_overflow(self) -> bool;

    /// The score of the position itself, for the player to move there.
    fn score(self) -> Score;

    fn outcome(self) -> Outcome;
}

macro_rules! cell {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const ILLEGAL: Self = Self::MIN;

            #[inline]
            fn new(outcome: Outcome, plies: u8) -> Self {
                (outcome as Self - 1) * (Self::MAX - Self::from(plies))
            }

            #[inline(always)]
            fn before(self) -> Self {
                (Self::from(self > 0) - Self::from(self < 0)).wrapping_sub(self)
            }

            #[inline(always)]
            fn is_near_overflow(self) -> bool {
                self == 1 || self == -1
            }

            #[inline]
            fn score(self) -> Score {
                Score::new(self.outcome(), (Self::MAX - 1 - self.abs()) as u64)
            }

            #[inline(always)]
            fn outcome(self) -> Outcome {
                match self {
                    1.. => Outcome::Loss,
                    0 => Outcome::Draw,
                    _ => Outcome::Win,
                }
            }
        }
    )*};
}

cell!(i16, i32);
