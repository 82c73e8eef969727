//! Recognises games whose heaps are independent, and the form of one heap's moves.
//!
//! Everything here errs on one side: rules that are not surely of a form are not of it.

mod code;
mod linear;
mod listed;
mod pieces;
mod sum;
mod takes;

pub(crate) use code::{Cut, Leaves, OctalCode};
pub(crate) use pieces::{Form, Share};
pub(crate) use sum::Sum;
pub(crate) use takes::Takes;
