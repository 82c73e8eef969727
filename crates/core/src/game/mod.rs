//! What a game is, whatever states it: players, positions, moves and endings.

mod outcome;
mod state;
mod transition;
mod value;

pub(crate) use outcome::{EndingResult, Outcome, Side};
pub(crate) use state::{State, header};
pub(crate) use transition::{MoveResult, Successor, Transition, WHOLE_LOOPS};
pub use value::Value;
