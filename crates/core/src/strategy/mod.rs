//! Results as data: tables of starts, strategy trees, and games against the user.

mod board;
pub(crate) mod contest;
pub(crate) mod diagram;
pub(crate) mod explanation;
pub(crate) mod forms;
pub(crate) mod moves;
pub(crate) mod pairing;
pub(crate) mod refusal;
pub(crate) mod sum;
pub(crate) mod table;
mod typed;

pub use board::Opening;
pub(crate) use board::{Board, Ending};
pub use explanation::{Explanation, StrategyNode};
pub use table::Table;
