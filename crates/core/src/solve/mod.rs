//! From a game to its solution.

mod method;
mod planner;
mod verdict;
