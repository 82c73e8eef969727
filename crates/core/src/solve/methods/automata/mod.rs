//! Guess and prove by automata, for a few numbers whose moves and conditions are linear.
//!
//! In many such games a small automaton reads who wins from the numbers' digits, in a base or in a system such as
//! Fibonacci's. It is guessed from a table. The moves are automata too, so the induction that proves the guess for all
//! sizes can be decided. A proof takes milliseconds, and then a position costs as much as its digits.

mod builder;
mod certify;
mod claims;
mod compile;
mod count;
mod dfa;
mod extrapolation;
mod game;
mod induction;
mod learn;
mod lifted;
mod method;
mod plan;
mod prover;
mod samples;
mod system;
mod termination;
mod theorem;

pub(in crate::solve) use certify::certify;
pub(crate) use claims::{Comparison, Target};
pub(crate) use count::{Region, Tally, count};
pub(crate) use learn::all_tuples;
pub(crate) use plan::Plan;
pub(crate) use prover::prove_condition;
pub(crate) use theorem::Theorem;

use crate::game::DynGame;
use crate::lang::starts::GameStarts;
use crate::solve::method::Method;

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let starts = starts.integer_heaps().filter(|starts| !starts.game.model().bans.revisit);
    starts.map(|starts| Box::new(method::Automata::new(starts)) as _).into_iter().collect()
}
