//! Results as text, data and pictures.

pub(crate) mod nim;
