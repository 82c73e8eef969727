//! The list of methods, for solving and for proving.

use super::MethodName;
use super::certify::{self, Draft};
use super::method::Method;
use super::methods::general::{Graph, HistoryMode, Lister, Mex, Search};
use super::methods::{automata, boards, dense, geography, nim, recursion, scores, sums, token};
use crate::error::Halt;
use crate::game::DynGame;
use crate::lang::starts::GameStarts;

type Starts = GameStarts<DynGame>;

/// Writes certificates for those of the open starts that it can. It is told which methods the solver used.
type Certify = fn(&Starts, &[MethodName], &mut Draft) -> Result<(), Halt>;

/// The methods for one form of game.
struct Family {
    /// Empty if the game does not have the form.
    methods: fn(&Starts) -> Vec<Box<dyn Method>>,
    /// Without one, its results get a table of positions, unless [`certify`] says otherwise.
    certify: Option<Certify>,
}

/// In the order of their turns, which is also that of their certificates, the most compact first.
const FAMILIES: &[Family] = &[
    Family { methods: scores::methods, certify: None },
    Family { methods: token::methods, certify: None },
    Family { methods: nim::methods, certify: Some(nim::certify) },
    Family { methods: dense::methods, certify: None },
    Family { methods: automata::methods, certify: None },
    Family { methods: geography::methods, certify: Some(geography::certify) },
    Family { methods: sums::methods, certify: Some(sums::certify) },
    Family { methods: boards::methods, certify: Some(boards::certify) },
    Family { methods: recursion::methods, certify: None },
];

pub(super) type GeneralMethod = fn(&DynGame, HistoryMode) -> Box<dyn Method>;

/// The methods that apply to any game, whose turns come last.
///
/// Under `forbid: revisit` they first try to do without the history. If one gives that up, it is made anew with it.
pub(super) const GENERAL_METHODS: [GeneralMethod; 3] = [
    |game, history| Box::new(Mex::new(Lister::new(game, history))),
    |game, history| Box::new(Search::new(Lister::new(game, history))),
    |game, history| Box::new(Graph::new(Lister::new(game, history))),
];

/// The methods that suit the game's form.
pub(super) fn special_methods(starts: &Starts) -> impl Iterator<Item = Box<dyn Method>> {
    FAMILIES.iter().flat_map(|family| (family.methods)(starts))
}

pub(super) fn certify(starts: &Starts, used: &[MethodName], draft: &mut Draft) -> Result<(), Halt> {
    // Where the solver needed an automaton, listing nim values would go on until a limit.
    automata::certify(starts, used, draft)?;
    FAMILIES.iter().filter_map(|family| family.certify).try_for_each(|certify| certify(starts, used, draft))?;
    certify::components::certify(starts, used, draft)?;
    certify::table::certify(starts, draft)
}
