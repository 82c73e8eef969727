//! What a position can be worth.

pub(crate) mod verdict;
