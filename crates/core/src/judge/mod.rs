//! Rules as the solution of a contest problem: reading a judge's input, answering it, and testing another program.

mod answers;
mod fields;
mod generate;
mod read;
mod stress;

pub use stress::{Finding, Reply, Stress, StressOptions};

use crate::error::{Error, Problem};
use crate::game::Value;
use crate::lang::Rules;
use crate::limits::Limits;
use crate::message::Language;
use crate::msg;
use answers::Answer;

/// A value for each field of the `input` line.
type Test = Vec<Value>;

/// Rules that have an `input` line.
///
/// ```
/// use lastmove_core::{Judge, Language, Limits, Rules};
///
/// let rules = Rules::parse("input: n\nstart: n\nmoves: -1, -2\noutput: 1 if Petya wins else 2")?;
/// let lines = Judge::new(&rules, Language::English)?.answer(b"3 4", "input", &Limits::default())?;
/// assert_eq!(lines, ["2", "1"]);
/// # Ok::<(), lastmove_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    rules: Rules,
    language: Language,
}

impl Judge {
    /// The language is that of the default players' names, which are printed if there is no `output` line.
    pub fn new(rules: &Rules, language: Language) -> Result<Self, Error> {
        let model = rules.model();
        let several = model.starts.iter().enumerate().find(|(index, line)| *index > 0 || !line.loops.is_empty());
        if model.judge.fields.is_empty() {
            return Err(rules.error(Problem::new(msg!("no-input")).help(msg!("input-help"))));
        } else if let Some((_, line)) = several {
            return Err(rules.error(Problem::at(line.span, msg!("one-start-for-each-test"))));
        }
        Ok(Self { rules: rules.clone(), language })
    }

    /// The line to print for each test of the input. Errors refer to the input as `origin`.
    pub fn answer(&self, input: &[u8], origin: &str, limits: &Limits) -> Result<Vec<String>, Error> {
        let input = read::Input::new(&self.rules, input, origin, limits)?;
        let answers = self.solve(&input.tests, limits)?;
        let lines = answers.into_iter().enumerate().map(|(index, answer)| match answer {
            Answer::Line(line) => Ok(line),
            Answer::Unsettled(stop) => Err(stop.into()),
            Answer::None(reason) => Err(input.error_at_test(index, reason)),
        });
        lines.collect()
    }
}
