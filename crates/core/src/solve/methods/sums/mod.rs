//! Partisan sums by their components' canonical forms, and misère sums by their reduced forms.

mod summands;

pub(crate) use summands::{Summands, Theory};

use super::boards::Boards;
use crate::error::Halt;
use crate::game::{DynGame, Outcome, State};
use crate::lang::starts::GameStarts;
use crate::proof;
use crate::solve::MethodName;
use crate::solve::certify::Draft;
use crate::solve::method::{Method, MethodError, MethodStatus};
use crate::solve::on_demand::{Attempt, OnDemand, Procedure};
use crate::values::canonical::Calculator;
use crate::values::misere::MisereForms;
use crate::values::verdict::{Query, Verdict};

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let game = &starts.game;
    let is_mixed = summands::with_named_parts(game).is_some() && Boards::of(game).is_none();
    if MisereForms::why_not(game).is_none() {
        vec![OnDemand::boxed(game, ByValues::<MisereForms>::new(game))]
    } else if (game.turn_matters || is_mixed) && Calculator::why_not(game).is_none() {
        vec![OnDemand::boxed(game, ByValues::<Calculator>::new(game))]
    } else {
        Vec::new()
    }
}

/// The checker finds the forms anew, so the certificate only says that they decide these starts.
pub(in crate::solve) fn certify(
    starts: &GameStarts<DynGame>,
    used: &[MethodName],
    draft: &mut Draft,
) -> Result<(), Halt> {
    // The certificate of boards divides them into components too.
    let by_canonical_forms = used.contains(&MethodName::CanonicalForms) && Boards::of(&starts.game).is_none();
    if !by_canonical_forms && !used.contains(&MethodName::ReducedForms) {
        return Ok(());
    }
    let (open, mut sums) = (draft.open(starts)?, Vec::new());
    starts.try_for_each(|index, start| {
        if open.binary_search(&index).is_ok() && proof::has_forms(&starts.game, start.heaps().len())? {
            sums.push(index);
        }
        Ok::<_, Halt>(())
    })?;
    if !sums.is_empty() {
        draft.take_back();
        draft.line("forms")?;
    }
    Ok(draft.claim(&sums)?)
}

struct ByValues<T: Theory> {
    summands: Summands<T>,
    has_nim_values: bool,
}

impl<T: Theory> ByValues<T> {
    fn new(game: &DynGame) -> Self {
        Self { summands: Summands::new(game), has_nim_values: game.why_no_grundy().is_none() }
    }

    fn outcome(&mut self, state: State, work: &mut u64) -> Result<Attempt, Halt> {
        let Some(summands) = self.summands.divide(state)? else { return Ok(Attempt::Declined) };
        // One board is searched sooner than its value is found.
        if T::IS_PARTISAN && self.summands.is_of_boards() && summands.len() < 2 {
            return Ok(Attempt::Declined);
        }
        let Some(values) = self.summands.values(&summands, work)? else { return Ok(Attempt::OutOfWork) };
        let mut algebra = self.summands.algebra();
        if let Some(nim_value) = algebra.nim_value(&values).filter(|_| self.has_nim_values) {
            return Ok(Attempt::Settled(Verdict::of_grundy(nim_value)));
        }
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
        match (query != Query::Grundy || self.has_nim_values).then(|| self.outcome(state, work)) {
            None => Ok(Attempt::Declined),
            // Play need not end, or the rules have a fault that the general methods will report if it matters.
            Some(Err(Halt::Problem(_))) => Err(MethodError::DoesNotApply),
            Some(attempt) => Ok(attempt?),
        }
    }

    fn positions(&self) -> u64 {
        self.summands.positions()
    }
}
