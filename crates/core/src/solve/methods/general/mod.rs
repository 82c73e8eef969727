//! The methods for any game. They keep the states that they meet in a hash table.

mod evaluator;
mod graph;
mod keys;
mod lister;
mod mex;
pub(super) mod retrograde;
mod search;

pub(crate) use evaluator::{Evaluator, Valuation};
pub(crate) use graph::Graph;
pub(crate) use keys::{Keys, StateMap};
pub(crate) use lister::{HistoryMode, Lister, direction};
pub(crate) use mex::{Mex, NimValuation};
pub(crate) use search::Search;
