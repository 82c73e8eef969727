//! Exam tasks from rules: variants with different constants, each with a statement in prose and its answers.

mod candidates;
pub(crate) mod prose;
pub(crate) mod worked;

use std::collections::HashSet;

use candidates::Candidates;
use prose::Statement;
use worked::WorkedSolution;

use crate::error::Error;
use crate::lang::{Rules, Source};
use crate::limits::{Budget, Limits, Stop};
use crate::message::Message;
use crate::msg;
use crate::report::words::settings;
use crate::solve::{Answer, Options, Solution, solve};

const MAX_COUNT: usize = 10_000;
/// After so many choices of constants in a row that give nothing new, the rest are left untried.
const MAX_FRUITLESS_TRIES: u64 = 10_000;

/// Which variants to make. By default, one: the task as it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariantOptions {
    /// Each names `let` constants and their values as a `for` does: `N in 70..150`.
    pub vary: Vec<String>,
    /// How many variants are wanted.
    pub count: usize,
    /// The same seed gives the same variants.
    pub seed: u64,
    /// Whether each gets a worked solution.
    pub solutions: bool,
}

impl Default for VariantOptions {
    fn default() -> Self {
        Self { vary: Vec::new(), count: 1, seed: 0, solutions: false }
    }
}

/// Variants of a task. In each, every question has an answer, and no two have the same answers.
///
/// ```
/// use lastmove_core::{Limits, Source, Style, VariantOptions, Variants, VariantsFormat};
///
/// let task = Source::new("let N = 29\nstart: 1 <= S < N\nmoves: +1, *2\nwin: heap >= N\nask 20: all S where Petya wins in 2");
/// let mut options = VariantOptions::default();
/// (options.vary, options.count) = (vec!["N in 20..90".to_owned()], 5);
/// let variants = Variants::new(&task, &options, &Limits::default())?;
/// assert_eq!(variants.list().len(), 5);
/// assert!(variants.render(VariantsFormat::Markdown, &Style::default())?.contains("add 1 stone to the heap"));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
#[derive(Default)]
pub struct Variants {
    list: Vec<Variant>,
    shortage: Option<Message>,
    stop: Option<Stop>,
}

/// One choice of the constants, solved.
pub struct Variant {
    constants: Vec<(String, i128)>,
    pub(crate) rules: Rules,
    answers: Vec<Answer>,
    pub(crate) statement: Result<Statement, Error>,
    pub(crate) solution: Option<WorkedSolution>,
}

/// Why choices of the constants gave no variant.
#[derive(Default)]
struct Rejections {
    unanswered: u64,
    repeated: u64,
}

impl Variants {
    /// Tries the constants' values in a random order. With nothing to vary, the task is kept whatever its answers are.
    /// To find none at all is an error, and to find too few is a [`Self::warnings`].
    pub fn new(source: &Source, options: &VariantOptions, limits: &Limits) -> Result<Self, Error> {
        if !(1..=MAX_COUNT).contains(&options.count) {
            return Err(msg!("variants-bad-count", most = MAX_COUNT).into());
        }
        let (budget, rules, mut variants) = (Budget::new(limits), Rules::from_source(source)?, Self::default());
        let found = if options.vary.is_empty() {
            variants.shortage = (options.count > 1).then(|| msg!("variants-nothing-varies"));
            solved(&rules, &budget).map(|solution| variants.list.push(Variant::new(Vec::new(), solution, &budget)))
        } else if rules.model().questions.is_empty() {
            return Err(Error::from(msg!("variants-no-questions")).with_help(msg!("variants-no-questions-help")));
        } else {
            variants.search(source, options, &budget)
        };
        let mut wanting = variants.list.iter_mut().filter(|variant| options.solutions && variant.statement.is_ok());
        let work_out =
            |variant: &mut Variant| WorkedSolution::new(variant, &budget).map(|it| variant.solution = Some(it));
        match found.and_then(|()| wanting.try_for_each(work_out)) {
            Err(error) if error.stop().is_none() || variants.list.is_empty() => Err(error),
            ended => Ok(Self { stop: ended.err().and_then(|error| error.stop()), ..variants }),
        }
    }

    /// In the order in which they were drawn.
    pub fn list(&self) -> &[Variant] {
        &self.list
    }

    /// That there are fewer variants than were wanted, and why.
    pub fn warnings(&self) -> impl Iterator<Item = &Message> {
        self.shortage.iter()
    }

    /// The part of the rules that cannot be put in prose, if a variant has no statement.
    pub fn why_no_statement(&self) -> Option<&Error> {
        self.list.iter().find_map(|variant| variant.statement.as_ref().err())
    }

    /// The limit that left variants or solutions out.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn search(&mut self, source: &Source, options: &VariantOptions, budget: &Budget) -> Result<(), Error> {
        let candidates = Candidates::new(&options.vary, options.seed, budget)?;
        let (total, mut seen, mut rejections, mut fruitless) =
            (candidates.len(), HashSet::new(), Rejections::default(), 0);
        for constants in candidates {
            let source = constants.iter().fold(source.clone(), |source, (name, value)| source.vary(name, *value));
            let solution = solved(&Rules::from_source(&source)?, budget).map_err(|error| match error.stop() {
                Some(_) => error,
                None => error.within(msg!("variants-fault", constants = settings(&constants))),
            })?;
            fruitless += 1;
            if !solution.answers.iter().all(Answer::is_complete) {
                rejections.unanswered += 1;
            } else if !seen.insert(Vec::from_iter(solution.answers.iter().map(|answer| answer.to_json().to_string()))) {
                rejections.repeated += 1;
            } else {
                self.list.push(Variant::new(constants, solution, budget));
                fruitless = 0;
            }
            budget.progress(self.list.len() as u64, Some(options.count as u64));
            if self.list.len() == options.count {
                return Ok(());
            } else if fruitless == MAX_FRUITLESS_TRIES {
                break;
            }
        }
        let Rejections { unanswered, repeated } = rejections;
        let tried = unanswered + repeated + self.list.len() as u64;
        let why = msg!("variants-tried", tried = tried, total = total, unanswered = unanswered, repeated = repeated);
        if self.list.is_empty() {
            return Err(Error::from(msg!("variants-none", why = why)).with_help(msg!("variants-widen")));
        }
        self.shortage = Some(msg!("variants-too-few", found = self.list.len(), wanted = options.count, why = why));
        Ok(())
    }
}

/// A limit that is reached is an error.
fn solved(rules: &Rules, budget: &Budget) -> Result<Solution, Error> {
    budget.check()?;
    let solution = solve(rules, &Options { max_detailed_starts: 0, ..Options::default() }, &budget.remaining())?;
    solution.stop().map_or(Ok(solution), |stop| Err(stop.into()))
}

impl Variant {
    fn new(constants: Vec<(String, i128)>, solution: Solution, budget: &Budget) -> Self {
        let statement = Statement::new(&solution, budget).map_err(|halt| halt.into_error(&solution.rules));
        Self { constants, rules: solution.rules, answers: solution.answers, statement, solution: None }
    }

    /// The constants that were varied, with their values.
    pub fn constants(&self) -> &[(String, i128)] {
        &self.constants
    }

    /// The rules with those values.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// In the order of the `ask` lines.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }
}
