//! Games with `scoring`.
//!
//! A state holds the lead so far, so that every other method sees a game that is won, lost or drawn. These methods
//! leave the lead out: a position's *value* is what the player to move can add to his lead from there on.

mod alpha_beta;
mod dense;
mod lister;

use std::ops::ControlFlow::{Break, Continue};

use alpha_beta::AlphaBeta;
use dense::DenseScores;

use crate::error::Halt;
use crate::game::{DynGame, MoveResult, State, Successor};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::starts::GameStarts;
use crate::solve::method::Method;
use crate::values::verdict::Verdict;

pub(crate) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let Some(rules) = starts.game.compiled().filter(|rules| rules.model().has_scores()) else { return Vec::new() };
    let dense = starts.integer_heaps().and_then(DenseScores::new).map(|dense| Box::new(dense) as Box<dyn Method>);
    dense.into_iter().chain([Box::new(AlphaBeta::new(&starts.game, rules)) as _]).collect()
}

fn verdict(rules: &CompiledRules, state: State, value: Option<i64>) -> Verdict {
    value.map_or(Verdict::UNKNOWN, |value| Verdict::of_lead(rules.lead(state) + value))
}

/// A move that keeps the final lead. `at_most` gives an upper bound on the value of a position.
fn move_to_lead(
    rules: &CompiledRules,
    state: State,
    final_lead: Option<i64>,
    mut at_most: impl FnMut(State) -> Option<i64>,
) -> Result<Option<Successor>, Halt> {
    let mut found = None;
    MoveGenerator::new(rules).for_each(state, |step| {
        let value = match step.after {
            MoveResult::Continues => at_most(step.state),
            MoveResult::Ends(_) => Some(0),
            MoveResult::TooLarge => None,
        };
        if value.is_none_or(|value| Some(-rules.lead(step.state) - value) != final_lead) {
            return Continue(());
        }
        found = Some(step.to_successor());
        Break(())
    })?;
    Ok(found)
}
