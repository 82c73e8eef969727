//! One legal move, as the methods see it.

use super::{Outcome, State};

/// What a move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveResult {
    Continues,
    /// With this outcome for the player who moved.
    Ends(Outcome),
    /// A value is too large to go on from. That is an error only if a result depends on it.
    TooLarge,
}

/// One legal move.
pub(crate) struct Transition<'a> {
    pub after: MoveResult,
    /// The state that it leads to. Meaningful only if the game continues.
    pub state: State<'a>,
    /// The heaps and memory afterwards, at their true values.
    pub heaps: &'a [i128],
    pub memory: &'a [i128],
    /// Which of `Game::moves` it is.
    pub rule: usize,
    /// Which heap it touches, if it acts on any one heap.
    pub touched: Option<usize>,
    /// The values of all variables, by slot.
    pub slots: &'a [i128],
}

/// A [`Transition`] to keep.
#[derive(Clone, Debug)]
pub(crate) struct Successor {
    pub after: MoveResult,
    pub cells: Vec<i64>,
    pub heaps: Vec<i128>,
}

impl Transition<'_> {
    pub fn to_successor(&self) -> Successor {
        Successor { after: self.after, cells: self.state.0.to_vec(), heaps: self.heaps.to_vec() }
    }
}

/// A window that cuts nothing out of any loop.
pub(crate) const WHOLE_LOOPS: u64 = u64::MAX;
