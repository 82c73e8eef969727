//! From text to checked rules.

pub(crate) mod expr;
pub(crate) mod model;
