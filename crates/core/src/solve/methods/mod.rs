//! The solving methods, one to a folder.

pub(super) mod dense;
pub(super) mod general;
pub(super) mod geography;
pub(crate) mod nim;
pub(crate) mod scores;
