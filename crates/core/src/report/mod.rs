//! Results as text, data and pictures.

pub(crate) mod formula;
mod markup;
pub(crate) mod nim;
mod page;
mod ranges;
mod sheet;
pub(crate) mod solution;
pub(crate) mod strategy;
mod stress;
mod svg;
pub(crate) mod values;
pub(crate) mod variants;
pub(crate) mod words;
