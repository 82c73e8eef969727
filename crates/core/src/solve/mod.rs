//! From a game to its solution.

mod certify;
mod choices;
mod dense;
mod driver;
mod geography;
mod hashed;
pub(crate) mod method;
pub(crate) mod nim;
pub(crate) mod oracle;
mod planner;
mod probe;
mod questions;
mod solution;
mod spans;
pub(crate) mod verdict;

pub use certify::{Proof, Verification, verify};
pub(crate) use choices::SampleGame;
pub(crate) use driver::check_numbers;
pub use driver::{MAX_LISTED_STARTS, Options, solve, solve_with_checkpoints};
pub(crate) use oracle::short_name;
pub(crate) use questions::Pick;
pub use solution::{Answer, Solution, StartResult, Winner};
