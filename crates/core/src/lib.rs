//! A solver for two-player combinatorial games: who wins, how, and why that is certain.
//!
//! Everything begins with [`Rules`], which are a game and its starts. They come from text in the rules language, or
//! from your own [`Game`]. The library does no input or output, and every call keeps within its [`Limits`].
//!
//! | to get | call |
//! | --- | --- |
//! | each start's winner, and the answers to questions | [`solve`] |
//! | all starts with the lengths of best play | [`Table::new`] |
//! | a winning strategy as a tree | [`Explanation::new`] |
//! | a perfect opponent | [`Play::new`] |
//! | one heap's nim values and their period | [`NimSequence::compute`] |
//! | canonical forms, temperatures and misère genera | [`GameValues::of_rules`], [`GameValue`] |
//! | variants of an exam task, in prose | [`Variants::new`] |
//! | a certificate, and its check | [`Solution::prove`], [`verify`] |
//!
//! # Rules from text
//!
//! ```
//! use lastmove_core::{Limits, Options, Rules};
//!
//! let rules = Rules::parse("start: S for S in 1..12\nmoves: -1, -2, -3\nask lost: all S where Vanya wins")?;
//! let solution = lastmove_core::solve(&rules, &Options::default(), &Limits::default())?;
//! assert_eq!(solution.answers()[0].values().unwrap(), [[4], [8], [12]]);
//! # Ok::<(), lastmove_core::Error>(())
//! ```
//!
//! A winner is never a guess. When a limit is reached, the rest is [`Winner::Unknown`], and [`Solution::stop`] says why.
//!
//! # A game of your own
//!
//! A position is a slice of integers. In Chomp it is the lengths of a chocolate bar's rows: a move eats a square and
//! all beyond it, and nobody may eat the first.
//!
//! ```
//! use lastmove_core::{Error, Explanation, Game, Limits, Moves, Opening, Options, Rules, Side, Verification, Winner};
//!
//! struct Chomp;
//!
//! impl Game for Chomp {
//!     fn moves(&self, rows: &[i64], _: Side, moves: &mut Moves) -> Result<(), Error> {
//!         for (row, &length) in rows.iter().enumerate() {
//!             for left in i64::from(row == 0)..length {
//!                 let mut after = rows.to_vec();
//!                 after[row..].iter_mut().for_each(|length| *length = left.min(*length));
//!                 moves.add(&after);
//!             }
//!         }
//!         Ok(())
//!     }
//!
//!     fn is_impartial(&self) -> bool {
//!         true
//!     }
//! }
//!
//! let (rules, limits) = (Rules::from_game(Chomp, [[5, 5]]), Limits::default());
//! let solution = lastmove_core::solve(&rules, &Options::default(), &limits)?;
//! let start = solution.starts().next().unwrap();
//! assert_eq!((start.winner, start.best_move), (Winner::First, Some(vec![5, 4])));
//!
//! // The strategy as data: the winner's one move, then every reply.
//! let strategy = Explanation::new(&rules, &Opening::default(), Some(2), &limits)?;
//! let moves: Vec<usize> = strategy.nodes().map(|node| node.moves.len()).collect();
//! assert_eq!(moves[..2], [1, 8]);
//!
//! // The checker uses none of the solving methods.
//! let proof = solution.prove(&limits)?;
//! let verification = lastmove_core::verify(&rules, proof.text().unwrap().as_bytes(), &limits)?;
//! assert!(matches!(verification, Verification::Accepted(_)));
//! # Ok::<(), Error>(())
//! ```
//!
//! [`Game`] also has optional methods for endings, misère play, symmetries, sums and games with prohibitions.

mod checkpoint;
mod error;
mod examples;
mod game;
mod judge;
mod lang;
mod limits;
mod message;
mod proof;
mod recursion;
mod report;
mod solve;
mod strategy;
mod task;
mod values;

pub use error::{Error, Place};
pub use examples::Example;
pub use game::{EndingResult, Game, Moves, Outcome, Side, Value};
pub use judge::{Finding, Judge, Reply, Stress, StressOptions};
#[doc(hidden)]
pub use lang::MoveGraph;
pub use lang::vocabulary;
pub use lang::{Positions, Rules, Source, Warning};
pub use limits::{Host, Limits, Progress, Stop};
pub use message::{Catalogue, Language, Message};
/// The exact fractions that means, temperatures and stops are.
pub use num_rational::BigRational;
pub use proof::HEADING as PROOF_HEADING;
pub use report::formula::FormulaFormat;
pub use report::nim::SequenceFormat;
pub use report::solution::{Report, SolutionFormat};
pub use report::strategy::{ExplanationFormat, Play, Restatement, Style, TableFormat};
pub use report::values::ValuesFormat;
pub use report::variants::VariantsFormat;
pub use solve::MAX_LISTED_STARTS;
pub use solve::{
    Answer, Options, Proof, Solution, StartResult, Verification, Winner, solve, solve_with_checkpoints, verify,
    verify_with,
};
pub use solve::{Formula, FormulaStatus, NimSequence, NimValues, Repeat};
pub use solve::{GameValues, StartValue};
pub use strategy::{Explanation, Opening, StrategyNode, Table};
pub use task::{Variant, VariantOptions, Variants};
pub use values::canonical::{GameValue, Notation, OutcomeClass, Written};
