//! Picking the methods that suit a game's form.

use super::method::Method;
use super::methods::dense::Dense;
use super::methods::general::{Graph, History, Lister, Mex, Search};
use super::methods::geography::Geography;
use crate::error::Halt;
use crate::lang::compiled::CompiledRules;
use crate::lang::starts::GameStarts;

/// The methods for a game, in the order of their turns: those for special forms first.
pub(crate) fn methods_for(starts: &GameStarts) -> Result<Vec<Box<dyn Method>>, Halt> {
    let mut methods: Vec<Box<dyn Method>> = Vec::new();
    methods.extend(super::methods::nim::methods(starts));
    methods.extend(Dense::new(starts).map(|dense| Box::new(dense) as Box<dyn Method>));
    methods.extend(Geography::new(starts).map(|geography| Box::new(geography) as Box<dyn Method>));
    Ok(methods)
}

/// The methods that apply to any rules, whose turns come last.
///
/// Under `forbid: revisit` they first try to do without the history. If one gives that up, it is made anew with it.
pub(super) const GENERAL_METHODS: [GeneralMethod; 3] = [
    |game, history| Box::new(Search::new(Lister::new(game, history))),
    |game, history| Box::new(Graph::new(Lister::new(game, history))),
    |game, history| Box::new(Mex::new(Lister::new(game, history))),
];

pub(super) type GeneralMethod = fn(&CompiledRules, History) -> Box<dyn Method>;
