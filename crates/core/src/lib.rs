//! A solver for two-player combinatorial games.

mod checkpoint;
mod error;
mod game;
mod limits;
mod message;
mod report;
mod rules;
mod solve;

pub use error::{Error, Place};
pub use limits::{Host, Limits, Progress, Stop};
pub use message::{Language, Message};
pub use report::nim::SequenceFormat;
pub use solve::nim::{NimSequence, NimValues, Repeat};
pub use rules::{Positions, Rules, Source};
