//! Partisan sums by their components' canonical forms, and misère sums by their reduced forms.

mod summands;

pub(crate) use summands::{Summands, Theory};

use super::boards::Boards;
use crate::error::Halt;
use crate::game::{DynGame, Outcome, State};
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::{Method, MethodError, MethodStatus};
use crate::solve::on_demand::{Attempt, OnDemand, Procedure};
use crate::values::canonical::Calculator;
use crate::values::misere::MisereForms;
use crate::values::verdict::{Query, Verdict};

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let game = &starts.game;
    if MisereForms::why_not(game).is_none() {
        vec![OnDemand::boxed(game, ByValues(Summands::<MisereForms>::new(game)))]
    } else if game.turn_matters && Calculator::why_not(game).is_none() && Boards::of(game).is_none() {
        vec![OnDemand::boxed(game, ByValues(Summands::<Calculator>::new(game)))]
    } else {
        Vec::new()
    }
}

struct ByValues<T: Theory>(Summands<T>);

impl<T: Theory> ByValues<T> {
    fn outcome(&mut self, state: State, work: &mut u64) -> Result<Attempt, Halt> {
        let Some(summands) = self.0.divide(state)? else { return Ok(Attempt::Declined) };
        let Some(values) = self.0.values(&summands, work)? else { return Ok(Attempt::OutOfWork) };
        let mut algebra = self.0.algebra();
        let before = algebra.steps();
        let is_won = algebra.is_won(&values, state.mover(), work)?;
        *work = work.saturating_sub(1 + algebra.steps() - before);
        Ok(is_won.map_or(Attempt::OutOfWork, |is_won| {
            Attempt::Settled(Verdict::of_outcome(if is_won { Outcome::Win } else { Outcome::Loss }))
        }))
    }
}

impl<T: Theory> Procedure for ByValues<T> {
    /// Values can grow beyond all bounds where a search soon finds a win.
    const STATUS: MethodStatus = MethodStatus::Working;

    fn name(&self) -> MethodName {
        if T::IS_PARTISAN { MethodName::CanonicalForms } else { MethodName::ReducedForms }
    }

    fn attempt(&mut self, state: State, query: Query, work: &mut u64) -> Result<Attempt, MethodError> {
        match (query != Query::Grundy).then(|| self.outcome(state, work)) {
            None => Ok(Attempt::Declined),
            // Play need not end, or the rules have a fault that the general methods will report if it matters.
            Some(Err(Halt::Problem(_))) => Err(MethodError::DoesNotApply),
            Some(attempt) => Ok(attempt?),
        }
    }

    fn positions(&self) -> u64 {
        self.0.positions()
    }
}
