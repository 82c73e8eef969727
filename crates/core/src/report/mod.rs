//! Results as text, data and pictures.

pub(crate) mod formula;
pub(crate) mod nim;
mod page;
mod ranges;
mod sheet;
pub(crate) mod solution;
pub(crate) mod strategy;
mod stress;
pub(crate) mod values;
mod words;
