//! The solving methods, one to a folder. The module is private, so the compiler keeps the checker from using them.

pub(crate) mod automata;
pub(super) mod boards;
pub(super) mod dense;
pub(super) mod general;
pub(super) mod geography;
pub(super) mod nim;
pub(super) mod recursion;
pub(super) mod scores;
pub(super) mod sums;
pub(super) mod token;
