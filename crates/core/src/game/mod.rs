//! What a game is, whatever states it: players, positions, moves and endings.

mod dynamic;
mod moves;
mod outcome;
mod state;
mod transition;
mod value;

use std::any::Any;

pub(crate) use dynamic::DynGame;
pub(crate) use moves::DynGenerator;
pub use moves::Moves;
pub use outcome::{EndingResult, Outcome, Side};
pub(crate) use state::{History, State, header};
pub(crate) use transition::{MoveResult, Successor, Transition, WHOLE_LOOPS};
pub use value::Value;

use crate::error::Error;

/// A game of two players who move in turn, see everything and use no chance.
///
/// A position is a slice of cells, which may hold anything: counts, bit masks or indices. Equal positions must have
/// equal cells, and proofs store them. Only [`Game::moves`] is required. [`crate::Rules::from_game`] makes the game
/// ready for solving, explaining and proving. Play that never ends is a draw.
///
/// An error that a method returns ends the call, if the result depends on that position.
pub trait Game: Any + Send + Sync {
    /// Adds each position that `player` can move to.
    fn moves(&self, position: &[i64], player: Side, moves: &mut Moves) -> Result<(), Error>;

    /// How a move to this position ends the game, if it does.
    fn ending(&self, _position: &[i64]) -> Result<Option<EndingResult>, Error> {
        Ok(None)
    }

    /// The result for a player who has no move. [`Outcome::Win`] is misère play.
    fn stuck(&self, _player: Side) -> Outcome {
        Outcome::Loss
    }

    /// Whether both players have the same moves, and no ending names a player. Nim values need this.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether no position may come up twice. All positions must then have as many cells.
    fn forbids_revisit(&self) -> bool {
        false
    }

    /// Puts one chosen position in the place of all that are symmetric to this one, so that they are solved once.
    /// It is not called where revisits are forbidden.
    fn canonicalize(&self, _position: &mut [i64]) {}

    /// Adds the position's independent components, each itself a position, and says that it did.
    ///
    /// Every move must be a move in just one component, and the game must have no [`Game::ending`].
    fn components(&self, _position: &[i64], _add: &mut dyn FnMut(&[i64])) -> Result<bool, Error> {
        Ok(false)
    }

    /// The position's parts as people read them.
    fn show(&self, position: &[i64]) -> Vec<Value> {
        position.iter().map(|&cell| Value::Number(cell.into())).collect()
    }

    /// The players' names, if not the default ones.
    fn players(&self) -> Option<[String; 2]> {
        None
    }
}
