//! What every solving method offers.
//!
//! Nobody can tell beforehand which method will finish first, so those that apply take turns with growing slices of
//! work, and what they know is put together. A method keeps what it has learnt from one turn to the next.

use super::MethodName;
use crate::error::Halt;
use crate::game::{Outcome, Side, State, Successor};
use crate::values::verdict::{Query, Verdict};

/// States, each with what is wanted of it. None of them is over. They are starts, or states that play can reach.
#[derive(Clone, Default)]
pub(crate) struct Queries {
    cells: Vec<i64>,
    ends_and_needs: Vec<(usize, Query)>,
}

impl Queries {
    pub fn push(&mut self, state: State, query: Query) {
        self.cells.extend_from_slice(state.0);
        self.ends_and_needs.push((self.cells.len(), query));
    }

    pub fn len(&self) -> usize {
        self.ends_and_needs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends_and_needs.is_empty()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.ends_and_needs.clear();
    }

    /// Whether it is time to meet these needs before collecting more.
    pub fn is_full(&self) -> bool {
        self.cells.len() > 1 << 20
    }

    pub fn iter(&self) -> impl Iterator<Item = (State<'_>, Query)> {
        let mut start = 0;
        self.ends_and_needs
            .iter()
            .map(move |&(end, query)| (State(&self.cells[std::mem::replace(&mut start, end)..end]), query))
    }

    pub fn filtered(&self, mut keep: impl FnMut(State, Query) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|&(state, query)| keep(state, query)).for_each(|(state, query)| kept.push(state, query));
        kept
    }
}

/// How a method stands after its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodStatus {
    /// More work could tell more about these states. Other methods get their turns too.
    Working,
    /// The same, and no later method could do better, so they get only the needs that count moves.
    Leading,
    /// It has done all that it can for these states.
    Idle,
    /// It has found that it does not apply after all, and is dropped.
    GaveUp,
}

/// Why a method's turn ended early.
pub(crate) enum MethodError {
    Halt(Halt),
    DoesNotApply,
}

impl MethodError {
    pub fn into_status(self) -> Result<MethodStatus, Halt> {
        match self {
            Self::Halt(halt) => Err(halt),
            Self::DoesNotApply => Ok(MethodStatus::GaveUp),
        }
    }
}

impl<Cause: Into<Halt>> From<Cause> for MethodError {
    fn from(cause: Cause) -> Self {
        Self::Halt(cause.into())
    }
}

/// For `--stats`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub positions: u64,
    /// In moves of both players. 0 for a method that follows no lines.
    pub longest_line: u64,
}

/// A whole strategy in which the winner's move depends only on where he stands.
pub(crate) struct Pairs {
    pub answerer: Side,
    /// The heaps that he may be left with, each with the heaps that he then moves to, in ascending order.
    /// A pair that serves both ways is here twice. If he is to move, his first move is here too.
    pub replies: Vec<[Vec<i64>; 2]>,
}

/// One way to solve one game. A method is made cheaply, and does its real work in [`Method::advance`].
pub(crate) trait Method: Send {
    fn name(&self) -> MethodName;

    /// What is known now. It is called for every start, many times, so it does no search.
    fn peek(&mut self, state: State) -> Verdict;

    /// Works on these states, for about `work` units: a unit is the time of listing and looking up one move, some 50 ns.
    /// Work that cannot be divided may take longer. After [`crate::Stop::Memory`] the method is dropped and the others
    /// go on; after any other stop, `peek` and the winning moves are still asked for, so they must stay right.
    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt>;

    /// The outcomes of `first` and of the states that follow it, each `step` further in every cell. Says whether it
    /// told them all. Worth having only where it is much quicker than `peek` for each.
    fn outcomes_along(&mut self, _first: State, _step: &[i64], _outcomes: &mut [Outcome]) -> bool {
        false
    }

    /// A winning move from a state that `peek` calls won. `None` leaves it to be found by peeking at every move.
    fn winning_move(&mut self, _state: State) -> Result<Option<Successor>, Halt> {
        Ok(None)
    }

    /// Every winning move, each position once, from a state that `peek` calls won.
    /// `None` leaves them to be found by asking for the outcome after every move.
    fn winning_moves(&mut self, _state: State) -> Result<Option<Vec<Successor>>, Halt> {
        Ok(None)
    }

    /// The winner's pairing strategy from a settled state, if it knows one. Its winning moves then keep to it.
    fn pairs(&mut self, _state: State) -> Result<Option<Pairs>, Halt> {
        Ok(None)
    }

    /// Each heap's Sprague-Grundy value, where the state is their sum.
    fn heap_values(&mut self, _state: State) -> Option<Vec<u64>> {
        None
    }

    /// One of `Game::moves` that it has seen make a number too large to hold.
    fn too_large_rule(&self) -> Option<usize> {
        None
    }

    /// What it has learnt that may help with the states that are not settled, for a checkpoint. A game has at most one
    /// method that tells this.
    fn open_work(&self) -> Vec<u32> {
        Vec::new()
    }

    /// Takes in the `open_work` of an earlier run on the same game, before its first turn.
    fn resume(&mut self, _open_work: &[u32]) {}

    fn effort(&self) -> Effort;
}
