//! Choosing moves by what an [`Portfolio`] knows.

use std::ops::ControlFlow::{self, Break, Continue};

use super::method::Queries;
use super::portfolio::{Portfolio, RunStatus};
use crate::error::Halt;
use crate::game::{DynGenerator, MoveResult, Outcome, State, Successor, Transition, WHOLE_LOOPS};
use crate::values::verdict::{Bounds, Query, Score};

const FIRST_WINDOW: u64 = 4;
const WINDOW_GROWTH: u64 = 16;

/// How many of the loser's moves a sample game chooses among.
const MOVES_TRIED_BY_THE_LOSER: usize = 64;

/// What a winning move takes while they are being gathered, and each of its cells.
const BYTES_PER_MOVE: u64 = 320;
const BYTES_PER_CELL: u64 = 40;

/// One game in which the winner follows his strategy.
#[derive(Clone, Debug, Default)]
pub(crate) struct SampleGame {
    /// The heaps after each move.
    pub positions: Vec<Vec<i128>>,
    pub is_whole: bool,
    /// Whether it ends because the player to move cannot.
    pub ends_stuck: bool,
}

impl Portfolio {
    /// Visits a state's moves, and lends itself to `visit`.
    pub fn for_each_move(
        &mut self,
        state: State,
        window: u64,
        mut visit: impl FnMut(&mut Self, &Transition) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        let mut mover = self.movers.pop().unwrap_or_else(|| DynGenerator::new(self.game()));
        let whole = mover.for_each_in_window(state, window, |step| visit(self, step));
        self.movers.push(mover);
        whole
    }

    /// What is known now of a move's worth to the player who makes it.
    #[inline]
    pub fn worth(&mut self, step: &Transition, query: Query) -> Bounds {
        match step.after {
            MoveResult::Continues => self.peek_for(step.state, query).bounds.before(),
            MoveResult::Ends(outcome) => Bounds::exact(Score::new(outcome, 1)),
            MoveResult::TooLarge => Bounds::UNKNOWN.before(),
        }
    }

    /// A winning move from a state that is known to be won: a quickest, if the length is known, and in any case one
    /// that makes headway. `None` if the state is won by having no move.
    pub fn best_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        if let Some(successor) = self.best_scoring_move(state)? {
            return Ok(Some(successor));
        }
        let bounds = self.peek_for(state, Query::Length).bounds;
        if bounds.low <= Score::DRAW || bounds.low == Score::WON {
            return Ok(None);
        }
        if !bounds.is_exact() {
            for method in self.methods() {
                if method.peek(state).bounds.low > Score::DRAW
                    && let Some(successor) = method.winning_move(state)?
                {
                    return Ok(Some(successor));
                }
            }
        }
        // The move that proved the win was found within some window, so it will be found again.
        let (mut window, mut found) = (FIRST_WINDOW, None);
        loop {
            let whole = self.for_each_move(state, window, |portfolio, step| {
                if portfolio.worth(step, Query::Length).low < bounds.low {
                    return Continue(());
                }
                found = Some(step.to_successor());
                Break(())
            })?;
            if found.is_some() || whole {
                return Ok(found);
            }
            window = window.saturating_mul(WINDOW_GROWTH);
        }
    }

    /// In a game with scores, a move that gives the greatest lead, whoever wins. `None` if the lead is not known.
    pub fn best_scoring_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        if !self.game().has_scores() {
            return Ok(None);
        }
        let mut methods = self.methods();
        methods.find_map(|method| method.peek(state).lead.map(|_| method.winning_move(state))).unwrap_or(Ok(None))
    }

    /// Every position that a winning move leads to, once. `None` if `wanted` must be met first.
    pub fn winning_moves(&mut self, state: State, wanted: &mut Queries) -> Result<Option<Vec<Successor>>, Halt> {
        match self.peek_for(state, Query::Outcome).bounds.outcome() {
            Some(Outcome::Win) => {}
            Some(_) => return Ok(Some(Vec::new())),
            None => {
                wanted.push(state, Query::Outcome);
                return Ok(None);
            }
        }
        for method in self.methods() {
            if method.peek(state).bounds.low > Score::DRAW
                && let Some(successors) = method.winning_moves(state)?
            {
                return Ok(Some(successors));
            }
        }
        let (mut winning, mut seen) = (Vec::new(), hashbrown::HashSet::new());
        let (mut all_known, mut too_large) = (true, None);
        let (mut memory, mut booked) = (self.game().budget().empty_reservation(), Ok(()));
        self.for_each_move(state, WHOLE_LOOPS, |portfolio, step| {
            match portfolio.worth(step, Query::Reaches(Score::DRAW)).reaches(Score::WIN_SOMETIME) {
                Some(true) if seen.insert([step.heaps, step.memory].concat()) => {
                    booked = memory.grow(BYTES_PER_MOVE + BYTES_PER_CELL * step.state.0.len() as u64);
                    winning.push(step.to_successor());
                }
                Some(_) => {}
                None if step.after == MoveResult::TooLarge => too_large = Some(step.rule),
                None => {
                    all_known = false;
                    wanted.push(step.state, Query::Reaches(Score::DRAW));
                }
            }
            if booked.is_err() || !all_known && wanted.is_full() { Break(()) } else { Continue(()) }
        })?;
        booked?;
        too_large.map_or(Ok(all_known.then_some(winning)), |rule| Err(self.game().too_large(rule).into()))
    }

    /// The move that puts the end off longest, as far as is known now, among the first few.
    pub fn most_stubborn_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        if let Some(successor) = self.best_scoring_move(state)? {
            return Ok(Some(successor));
        }
        let (mut best, mut tried): (Option<(Score, Successor)>, usize) = (None, 0);
        for window in [FIRST_WINDOW, WHOLE_LOOPS] {
            self.for_each_move(state, window, |portfolio, step| {
                let worth = portfolio.worth(step, Query::Length).low;
                if step.after != MoveResult::TooLarge && best.as_ref().is_none_or(|best| worth > best.0) {
                    best = Some((worth, step.to_successor()));
                }
                tried += 1;
                if tried < MOVES_TRIED_BY_THE_LOSER { Continue(()) } else { Break(()) }
            })?;
            if best.is_some() {
                break;
            }
        }
        Ok(best.map(|best| best.1))
    }

    /// Plays from a start that is no draw, for at most `max_moves` and as far as `work_budget` goes.
    pub(super) fn sample_game(
        &mut self,
        start: State,
        max_moves: usize,
        mut work_budget: u64,
    ) -> Result<SampleGame, Halt> {
        let (mut sample, mut cells) = (SampleGame::default(), start.0.to_vec());
        let has_scores = self.game().has_scores();
        let mut winner_moves = self.peek_for(start, Query::Outcome).bounds.low > Score::DRAW;
        while sample.positions.len() < max_moves && !sample.is_whole {
            let (state, mut wanted) = (State(&cells), Queries::default());
            wanted.push(state, if has_scores { Query::Lead } else { Query::Outcome });
            let successor = match winner_moves || has_scores {
                true if self.run(&wanted, &mut work_budget)? != RunStatus::Met => break,
                true => self.best_move(state)?,
                false => self.most_stubborn_move(state)?,
            };
            let Some(successor) = successor else {
                sample.ends_stuck = !self.has_move(state)?;
                sample.is_whole = sample.ends_stuck;
                break;
            };
            sample.is_whole = successor.after != MoveResult::Continues;
            sample.positions.push(successor.heaps);
            (cells, winner_moves) = (successor.cells, !winner_moves);
        }
        Ok(sample)
    }

    pub fn has_move(&mut self, state: State) -> Result<bool, Halt> {
        let mut mover = self.movers.pop().unwrap_or_else(|| DynGenerator::new(self.game()));
        let found = mover.has_move(state);
        self.movers.push(mover);
        found
    }
}
