//! A solver for two-player combinatorial games.

mod checkpoint;
mod error;
mod examples;
mod game;
mod judge;
mod lang;
mod limits;
mod message;
mod proof;
mod report;
mod solve;
mod strategy;
mod values;

pub use error::{Error, Place};
pub use examples::Example;
pub use game::{EndingResult, Game, Moves, Outcome, Side, Value};
pub use judge::{Finding, Judge, Reply, Stress, StressOptions};
#[doc(hidden)]
pub use lang::{MoveGraph, vocabulary};
pub use lang::{Positions, Rules, Source, Warning};
pub use limits::{Host, Limits, Progress, Stop};
pub use message::{Catalogue, Language, Message};
#[doc(hidden)]
pub use proof::HEADING as PROOF_HEADING;
pub use report::nim::SequenceFormat;
pub use report::solution::{Report, SolutionFormat};
pub use report::strategy::{ExplanationFormat, Play, Restatement, Style, TableFormat};
#[doc(hidden)]
pub use solve::MAX_LISTED_STARTS;
pub use solve::methods::nim::{NimSequence, NimValues, Repeat};
pub use solve::{
    Answer, Options, Proof, Solution, StartResult, Verification, Winner, solve, solve_with_checkpoints, verify,
};
pub use strategy::{Explanation, Opening, Table};
