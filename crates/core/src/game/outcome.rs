//! The players, and how a game can end for them.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The player who moves first. In a game's value he is Left.
    First,
    /// The other player.
    Second,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other player.
    pub fn opponent(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a game ends for one player, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// He loses.
    Loss,
    /// Neither wins.
    Draw,
    /// He wins.
    Win,
}

impl Outcome {
    /// The outcome for a player who ends so many points ahead.
    pub(crate) fn of_lead(lead: i64) -> Outcome {
        match lead {
            1.. => Outcome::Win,
            0 => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// The same end for the same player, or else for his opponent.
    pub(crate) fn for_whom(self, is_same_player: bool) -> Outcome {
        if is_same_player { self } else { self.reversed() }
    }

    /// The same end, for the other player.
    pub(crate) fn reversed(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }
}

/// The result of a move that ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndingResult {
    /// This outcome for the player who made the move, as with `win:`, `lose:` and `draw:`.
    ForMover(Outcome),
    /// A win for this player whoever moved, as with `win PLAYER:`.
    WonBy(Side),
}

/// What being stuck means unless a game says otherwise.
impl Default for EndingResult {
    fn default() -> Self {
        Self::ForMover(Outcome::Loss)
    }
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
