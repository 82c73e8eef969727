//! The methods for any game. They keep the states that they meet in a hash table.

mod evaluator;
mod graph;
mod keys;
mod lister;
mod mex;
mod retrograde;
mod search;

pub(crate) use graph::Graph;
pub(crate) use keys::{Keys, Table};
pub(crate) use lister::{HistoryMode, Lister, direction};
pub(crate) use mex::{Mex, mex};
pub(crate) use search::Search;
