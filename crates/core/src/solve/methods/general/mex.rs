//! Sprague-Grundy values by their definition. Where the game divides its positions into components, they also decide
//! who wins.

use super::evaluator::{Evaluator, Valuation};
use super::lister::Lister;
use crate::error::{Halt, Problem};
use crate::game::{Outcome, State};
use crate::msg;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::mex;
use crate::values::verdict::{Query, Verdict};

#[derive(Default)]
pub(crate) struct NimValuation {
    seen: Vec<bool>,
}

impl Valuation for NimValuation {
    type Value = u32;

    const NEEDS_BOTH_PLAYERS: bool = false;

    fn zero(&mut self) -> u32 {
        0
    }

    fn add(&mut self, one: u32, other: u32) -> Result<u32, Halt> {
        Ok(one ^ other)
    }

    fn of_ending(&mut self, outcome: Outcome) -> Result<u32, Halt> {
        if outcome == Outcome::Win { Ok(0) } else { Err(Problem::new(msg!("no-grundy-not-normal")).into()) }
    }

    fn of_options(&mut self, [options, _]: [&[u32]; 2]) -> Result<u32, Halt> {
        Ok(mex(options, &mut self.seen))
    }

    fn cycle_error(&self) -> Problem {
        Problem::new(msg!("no-grundy-endless"))
    }
}

pub(crate) struct Mex {
    evaluator: Evaluator<NimValuation>,
    /// Whether it works on outcomes too, of states that have components. Integer heaps have methods of their own.
    finds_outcomes: bool,
    has_met_components: bool,
}

impl Mex {
    pub fn new(lister: Lister) -> Self {
        let finds_outcomes = lister.game().why_no_grundy().is_none() && lister.game().integer_heaps().is_none();
        Self { evaluator: Evaluator::new(lister, NimValuation::default()), finds_outcomes, has_met_components: false }
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, MethodError> {
        let mut key = Vec::new();
        for (state, query) in wanted.iter() {
            let finished = if query == Query::Grundy {
                self.evaluator.evaluate(state, &mut work)?
            } else if self.finds_outcomes
                && !query.counts_moves()
                && matches!(self.evaluator.game().for_each_component(state, &mut key, |_| {}), Ok(true))
            {
                self.has_met_components = true;
                match self.evaluator.evaluate(state, &mut work) {
                    // Play need not end, or the rules have a fault that the other methods will report if it matters.
                    Err(MethodError::Halt(Halt::Problem(_))) => std::mem::take(&mut self.finds_outcomes),
                    finished => finished?,
                }
            } else {
                true
            };
            if !finished {
                return Ok(MethodStatus::Working);
            }
        }
        Ok(MethodStatus::Idle)
    }
}

impl Method for Mex {
    fn name(&self) -> MethodName {
        if self.has_met_components { MethodName::Components } else { MethodName::Mex }
    }

    fn peek(&mut self, state: State) -> Verdict {
        self.evaluator.peek(state).map_or(Verdict::UNKNOWN, |value| Verdict::of_grundy(value.into()))
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.work_on(wanted, work).or_else(MethodError::into_status)
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.evaluator.positions(), longest_line: 0 }
    }
}
