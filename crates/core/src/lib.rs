//! A solver for two-player combinatorial games.

mod checkpoint;
mod error;
mod examples;
mod game;
mod limits;
mod message;
mod proof;
mod report;
mod rules;
mod solve;
mod strategy;

pub use error::{Error, Place};
pub use examples::Example;
pub use limits::{Host, Limits, Progress, Stop};
pub use message::{Language, Message};
#[doc(hidden)]
pub use proof::HEADING as PROOF_HEADING;
pub use report::nim::SequenceFormat;
pub use report::solution::{Report, SolutionFormat};
pub use report::strategy::{ExplanationFormat, Play, Restatement, Style, TableFormat};
#[doc(hidden)]
pub use rules::{MoveGraph, vocabulary};
pub use rules::{Positions, Rules, Source};
#[doc(hidden)]
pub use solve::MAX_LISTED_STARTS;
pub use solve::nim::{NimSequence, NimValues, Repeat};
pub use solve::{
    Answer, Options, Proof, Solution, StartResult, Verification, Winner, solve, solve_with_checkpoints, verify,
};
pub use strategy::{Explanation, Opening, Table};
