//! The players, and how a game can end for them.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub fn opponent(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a game ends for one player, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    /// The same end, for the other player.
    pub fn reversed(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndingResult {
    /// `win:`, `lose:`, `draw:`.
    ForMover(Outcome),
    /// `win PLAYER:`.
    WonBy(Side),
}

impl EndingResult {
    /// The outcome for the player whose move ended the game.
    pub(crate) fn for_mover(self, mover: Side) -> Outcome {
        match self {
            Self::ForMover(outcome) => outcome,
            Self::WonBy(winner) if winner == mover => Outcome::Win,
            Self::WonBy(_) => Outcome::Loss,
        }
    }
}
