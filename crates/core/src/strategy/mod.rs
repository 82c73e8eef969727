//! Results as data: tables of starts, strategy trees, and games against the user.

pub(crate) mod diagram;
pub(crate) mod explanation;
pub(crate) mod forms;
pub(crate) mod moves;
pub(crate) mod pairing;
pub(crate) mod playthrough;
pub(crate) mod refusal;
mod solved_game;
pub(crate) mod sum;
pub(crate) mod table;
mod typed;

pub use explanation::{Explanation, StrategyNode};
pub use solved_game::Opening;
pub(crate) use solved_game::{Ending, SolvedGame};
pub use table::Table;
