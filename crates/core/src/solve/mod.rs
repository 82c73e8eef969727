//! From a game to its solution.

mod method;
pub(crate) mod nim;
mod planner;
mod verdict;
