//! Solving many small positions of a game, to look for a pattern in them.

use super::MethodName;
use super::method::Queries;
use super::portfolio::{Portfolio, RunStatus};
use crate::error::Halt;
use crate::game::State;
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::starts::{GameStarts, Start};
use crate::values::verdict::{Query, Verdict};

const BATCH: usize = 1 << 12;

pub(crate) struct Sampler {
    portfolio: Portfolio,
    generator: MoveGenerator,
    has_numbers: bool,
    query: Query,
    /// The states that have been added since the last were settled, each with whether it is live.
    batch: Queries,
    is_live: Vec<bool>,
}

impl Sampler {
    /// The methods size their tables by the `extremes`, between which the positions should lie.
    pub fn new(game: &CompiledRules, extremes: &[Start], query: Query) -> Result<Self, Halt> {
        let mut portfolio = Portfolio::new(&GameStarts::of_list(game, extremes)?);
        portfolio.drop_method(MethodName::Automaton);
        Ok(Self {
            portfolio,
            generator: MoveGenerator::new(game),
            has_numbers: game.rules().has_integer_positions(),
            query,
            batch: Queries::default(),
            is_live: Vec::new(),
        })
    }

    /// Adds a position to the batch, and says whether that is now full.
    pub fn add(&mut self, state: State) -> Result<bool, Halt> {
        let mut is_live = true;
        for &heap in state.heaps().iter().filter(|_| self.has_numbers) {
            is_live = is_live && self.generator.allows_number(heap.into())?;
        }
        is_live = is_live && !self.generator.is_over(state)?;
        if is_live {
            self.batch.push(state, self.query);
        }
        self.is_live.push(is_live);
        Ok(self.is_live.len() == BATCH)
    }

    /// Visits the batch in order, and empties it. Says whether the work was enough; if not, it visits none.
    /// A position has no verdict if the game is over there, or a heap is outside `numbers`.
    pub fn settle(&mut self, work: &mut u64, mut visit: impl FnMut(Option<Verdict>)) -> Result<bool, Halt> {
        *work = work.saturating_sub(self.is_live.len() as u64);
        if *work == 0 || self.portfolio.run(&self.batch, work)? != RunStatus::Met {
            return Ok(false);
        }
        let mut verdicts = self.batch.iter().map(|(state, query)| self.portfolio.peek_for(state, query));
        for is_live in self.is_live.drain(..) {
            visit(is_live.then(|| verdicts.next()).flatten());
        }
        drop(verdicts);
        self.batch.clear();
        Ok(true)
    }
}
