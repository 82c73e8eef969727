//! From a game to its solution.

mod certify;
mod choices;
mod counting;
mod driver;
mod endless;
pub(crate) mod formula;
pub(crate) mod method;
mod method_name;
mod methods;
mod on_demand;
mod planner;
pub(crate) mod portfolio;
mod probe;
mod questions;
mod sampler;
mod solution;
mod spans;
mod threads;
mod values;

pub use certify::{Proof, Verification, verify, verify_with};
pub(crate) use choices::SampleGame;
pub use driver::{MAX_LISTED_STARTS, Options, solve, solve_with_checkpoints};
pub use formula::{Formula, FormulaStatus};
pub(crate) use method_name::MethodName;
pub(crate) use methods::automata::{Target, Theorem};
pub(crate) use methods::nim::nim_summands;
pub use methods::nim::{NimSequence, NimValues, Repeat};
pub(crate) use methods::sums::{Summands, Theory};
pub(crate) use questions::Pick;
pub use solution::{Answer, Solution, StartResult, Winner};
pub use values::{GameValues, StartValue};
