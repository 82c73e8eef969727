//! Rules that are given as a [`Game`], with no text.

use std::fmt;
use std::sync::Arc;

use super::Rules;
use super::compiled::CompiledRules;
use super::eval::Compiler;
use super::model::{Bans, Model};
use crate::error::Halt;
use crate::game::{DynGame, Game};

pub(super) struct GivenGame {
    pub game: Arc<dyn Game>,
    pub starts: Vec<Vec<i64>>,
}

impl fmt::Debug for GivenGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GivenGame").field("starts", &self.starts).finish_non_exhaustive()
    }
}

impl Rules {
    /// A game of your own, from these starts.
    pub fn from_game(game: impl Game, starts: impl IntoIterator<Item: Into<Vec<i64>>>) -> Self {
        let bans = Bans { revisit: game.forbids_revisit(), ..Bans::default() };
        let model = Model { players: game.players(), bans, ..Model::default() };
        let given = GivenGame { game: Arc::new(game), starts: starts.into_iter().map(Into::into).collect() };
        Self { model: Arc::new(model), document: Arc::default(), store: Arc::default(), given: Some(Arc::new(given)) }
    }

    /// The starts of a game that has no text.
    pub(crate) fn given_starts(&self) -> Option<&[Vec<i64>]> {
        self.given.as_ref().map(|given| &given.starts[..])
    }
}

impl Compiler {
    /// The game that is played where the `for` variables of `start` have these values.
    pub fn game(self: &Arc<Self>, parameters: &[i128]) -> Result<DynGame, Halt> {
        match &self.rules().given {
            Some(given) => Ok(DynGame::new(given.game.clone(), [0, 0], self.budget())),
            None => Ok(CompiledRules::new(self, parameters)?.to_dyn()),
        }
    }
}
