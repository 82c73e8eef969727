//! Methods that keep the states they meet in a hash table. They apply to any rules.

mod graph;
mod keys;
mod lister;
mod mex;
mod retrograde;
mod search;

pub(crate) use graph::Graph;
pub(crate) use keys::Keys;
pub(crate) use lister::{History, Lister};
pub(crate) use mex::Mex;
pub(crate) use search::Search;
