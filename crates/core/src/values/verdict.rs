//! What is known about a state: bounds on its score, and perhaps its Sprague-Grundy value.

use crate::game::Outcome;

/// How good a state is for the player to move. A quicker win and a slower loss are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub i32);

impl Score {
    pub const WON: Self = Self(i32::MAX);
    /// Below every win of a known length, so it serves only as a lower bound or a threshold.
    pub const WIN_SOMETIME: Self = Self(1);
    pub const DRAW: Self = Self(0);
    pub const LOSS_SOMETIME: Self = Self(-1);
    pub const LOST: Self = Self(-i32::MAX);

    /// `plies` counts the moves of both players. No table could hold a longer game than the cap allows.
    #[inline]
    pub fn new(outcome: Outcome, plies: u64) -> Self {
        let size = i32::MAX - plies.min(i32::MAX as u64 - 2) as i32;
        match outcome {
            Outcome::Win => Self(size),
            Outcome::Draw => Self::DRAW,
            Outcome::Loss => Self(-size),
        }
    }

    #[inline]
    pub fn outcome(self) -> Outcome {
        match self.0 {
            1.. => Outcome::Win,
            0 => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// `None` for a draw, and for a win or loss of unknown length.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        (self.0.abs() > 1).then(|| (i32::MAX - self.0.abs()) as u32)
    }

    /// What a move into a state with this score is worth to the player who makes it.
    #[inline]
    pub fn before(self) -> Self {
        Self(if self.0.abs() > 1 { self.0.signum() - self.0 } else { -self.0 })
    }

    /// What a player who can count on this score must still count on after any move. `None` if he has won already.
    pub fn after_move(self) -> Option<Self> {
        match self.plies() {
            Some(0) => (self == Self::LOST).then_some(self),
            Some(_) => Some(Self(self.0 + self.0.signum())),
            None => Some(self),
        }
    }

    /// The next better score.
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// The true score lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub low: Score,
    pub high: Score,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { low: Score::LOST, high: Score::WON };

    #[inline]
    pub fn exact(score: Score) -> Self {
        Self { low: score, high: score }
    }

    /// An outcome of unknown length. Only for games in which play is finite, so that any winning move makes headway.
    #[inline]
    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self { low: Score::WIN_SOMETIME, high: Score::WON },
            Outcome::Draw => Self::exact(Score::DRAW),
            Outcome::Loss => Self { low: Score::LOST, high: Score::LOSS_SOMETIME },
        }
    }

    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        (self.low.outcome() == self.high.outcome()).then(|| self.low.outcome())
    }

    #[inline]
    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    /// The length of best play, if it is known and the game is no draw.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        self.low.plies().filter(|_| self.is_exact())
    }

    /// The winner's own moves in best play.
    pub fn moves_to_win(self) -> Option<u32> {
        self.plies().map(|plies| if self.low > Score::DRAW { plies.div_ceil(2) } else { plies / 2 })
    }

    /// Whether the score is `threshold` or better, if the bounds decide it.
    #[inline]
    pub fn reaches(self, threshold: Score) -> Option<bool> {
        (self.low >= threshold || self.high < threshold).then_some(self.low >= threshold)
    }

    /// The bounds on a move into a state with these, for the player who makes it.
    #[inline]
    pub fn before(self) -> Self {
        Self { low: self.high.before(), high: self.low.before() }
    }

    /// What both say.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The bounds on a choice between two moves.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }
}

/// All that is known about a state, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub bounds: Bounds,
    pub grundy: Option<u64>,
    /// In a game with `scoring`, his lead at the end of best play.
    pub lead: Option<i64>,
}

impl Verdict {
    pub const UNKNOWN: Self = Self::of_bounds(Bounds::UNKNOWN);

    #[inline]
    pub const fn of_bounds(bounds: Bounds) -> Self {
        Self { bounds, grundy: None, lead: None }
    }

    #[inline]
    pub fn of_outcome(outcome: Outcome) -> Self {
        Self::of_bounds(Bounds::of_outcome(outcome))
    }

    #[inline]
    pub fn of_grundy(value: u64) -> Self {
        Self { grundy: Some(value), ..Self::of_outcome(if value == 0 { Outcome::Loss } else { Outcome::Win }) }
    }

    pub fn of_lead(lead: i64) -> Self {
        Self { lead: Some(lead), ..Self::of_outcome(Outcome::of_lead(lead)) }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.and(other.bounds),
            grundy: self.grundy.or(other.grundy),
            lead: self.lead.or(other.lead),
        }
    }
}

/// What somebody wants to know about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Outcome,
    /// Whether the score is this or better.
    Reaches(Score),
    /// The exact score.
    Length,
    Grundy,
    Lead,
}

impl Query {
    #[inline]
    pub fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Outcome => verdict.bounds.outcome().is_some(),
            Self::Reaches(threshold) => verdict.bounds.reaches(threshold).is_some(),
            Self::Length => verdict.bounds.is_exact(),
            Self::Grundy => verdict.grundy.is_some(),
            Self::Lead => verdict.lead.is_some(),
        }
    }

    /// Whether bounds can meet it.
    pub fn is_about_bounds(self) -> bool {
        !matches!(self, Self::Grundy | Self::Lead)
    }

    /// Whether knowing the outcome may not be enough, because moves are counted.
    pub fn counts_moves(self) -> bool {
        matches!(self, Self::Length | Self::Reaches(Score(..0 | 2..)))
    }
}
