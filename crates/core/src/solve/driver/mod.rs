//! Solving all the starts of some rules, the cheap ones first.
//!
//! Work goes in rounds. In each, every game that is not finished may spend four times what it could in the last,
//! so that a limit loses as little as possible.

mod classify;
mod details;
mod job;
mod settled_starts;
mod warnings;

use std::sync::Arc;

use super::MethodName;
use super::counting::solve_unlisted;
use super::method::{Effort, Method};
use super::questions::QuestionState;
use super::solution::{Detail, Solution, Winner};
use crate::error::{Error, Halt};
use crate::game::DynGame;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, Starts};
use crate::lang::{Positions, Rules};
use crate::limits::{Budget, Limits, Reservation, Stop};
pub use details::MAX_LISTED_STARTS;
use job::GameJob;
use settled_starts::SettledStarts;

const FIRST_WORK_BUDGET: u64 = 1 << 14;
const WORK_BUDGET_GROWTH: u64 = 4;

/// Beyond so many unfinished games, the others' tables are given up between rounds.
const MAX_OPEN_GAMES: usize = 32;

/// The work that may go into what nobody asked for, such as game lengths: for all games, and for each one more.
const SPARE_WORK: u64 = 1 << 17;
const SPARE_WORK_PER_GAME: u64 = 1 << 12;

/// The time for gathering what is settled after a stop: a share of the time so far, within these bounds.
const GRACE_SHARE: f64 = 0.05;
const LEAST_GRACE_SECONDS: f64 = 0.5;
const MAX_GRACE_SECONDS: f64 = 5.0;

/// What to find out, beyond the answers to the rules' questions or, without any, the winner of each start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// With more starts than this, lengths, Sprague-Grundy values and best moves are not kept.
    pub max_detailed_starts: usize,
    /// Whether every start must be settled, even if no question needs it.
    pub all_winners: bool,
    /// Whether every winning first move must be found.
    pub all_moves: bool,
    /// Whether every start's Sprague-Grundy value must be found. A game that has none is then an error.
    pub all_nim_values: bool,
    /// Starts in place of the rules' own. The questions are then left out.
    pub positions: Option<Arc<Positions>>,
    /// Only the rules' starts at these places in written order, from 0. The questions are then left out.
    pub only_starts: Option<Vec<usize>>,
    /// For tests: use only the method that has this name in JSON.
    #[doc(hidden)]
    pub only_method: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_detailed_starts: usize::MAX,
            all_winners: false,
            all_moves: false,
            all_nim_values: false,
            positions: None,
            only_starts: None,
            only_method: None,
        }
    }
}

/// Finds who wins from each start, and answers the rules' questions.
///
/// A limit that is reached is no error once the starts are known: the solution has what was settled, and says why not more.
///
/// ```
/// use lastmove_core::{Limits, Options, Rules, Winner};
///
/// let rules = Rules::parse("start: 3, 4, 5\nmoves: -1, -2, -3")?;
/// let solution = lastmove_core::solve(&rules, &Options::default(), &Limits::default())?;
/// let start = solution.starts().next().unwrap();
/// assert_eq!((start.winner, start.grundy), (Winner::First, Some(2)));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub fn solve(rules: &Rules, options: &Options, limits: &Limits) -> Result<Solution, Error> {
    let budget = Budget::new(limits);
    solve_unlisted(rules, options, &budget)?.map_or_else(|| SolveContext::new(rules, options, &budget)?.solve(), Ok)
}

/// The same, and the settled starts go to [`crate::Host::save_checkpoint`] now and then, and at the end.
///
/// The starts in the `last` checkpoint are not solved again. It must have been made for the same positions and rules,
/// comments and questions aside.
pub fn solve_with_checkpoints(
    rules: &Rules,
    options: &Options,
    limits: &Limits,
    last: Option<Vec<u8>>,
) -> Result<Solution, Error> {
    let budget = Budget::new(limits);
    if let Some(solution) = solve_unlisted(rules, options, &budget)? {
        return Ok(solution);
    }
    let mut context = SolveContext::new(rules, options, &budget)?;
    context.settled_starts =
        Some(SettledStarts::resume(&mut context, last.as_deref()).map_err(|halt| halt.into_error(rules))?);
    context.solve()
}

/// Makes the one method that a game is to get.
type OnlyMethod<'a> = &'a dyn Fn(&GameStarts<DynGame>) -> Result<Box<dyn Method>, Halt>;

/// Answers the rules' questions from these winners and from what one method tells.
pub(super) fn answer_again(
    rules: &Rules,
    budget: &Budget,
    winners: &[Winner],
    method: OnlyMethod,
) -> Result<Solution, Error> {
    let options = Options { max_detailed_starts: 0, ..Options::default() };
    let mut context = SolveContext::new(rules, &options, budget)?;
    context.winners.copy_from_slice(winners);
    context.only_method = Some(method);
    context.solve()
}

/// A solution with the starts that the options ask for, and nothing else.
pub(super) fn unsolved(compiler: &Compiler, options: &Options) -> Result<Solution, Error> {
    let (rules, starts) = (compiler.rules().clone(), Arc::new(options.starts(compiler)?));
    let (winners, unlisted, details, answers, warnings, methods, effort, seconds, stop) = Default::default();
    Ok(Solution { rules, starts, winners, unlisted, details, answers, warnings, methods, effort, seconds, stop })
}

impl Options {
    /// Whether the starts are all the rules' own, so that the questions are asked.
    pub(super) fn has_own_starts(&self) -> bool {
        self.positions.is_none() && self.only_starts.is_none()
    }

    fn starts(&self, compiler: &Compiler) -> Result<Starts, Error> {
        let starts = match (&self.positions, &self.only_starts) {
            (Some(positions), _) => return classify::given_starts(compiler, positions),
            (None, Some(places)) => classify::chosen_starts(compiler, places),
            (None, None) => Starts::of_rules(compiler),
        };
        starts.map_err(|halt| halt.into_error(compiler.rules()))
    }
}

/// All that is common to the games of one call.
struct SolveContext<'a> {
    options: &'a Options,
    only_method: Option<OnlyMethod<'a>>,
    compiler: Arc<Compiler>,
    starts: Arc<Starts>,
    winners: Vec<Winner>,
    details: Vec<Detail>,
    question_states: Vec<QuestionState>,
    methods: Vec<MethodName>,
    effort: Effort,
    /// The work done so far on what was asked for.
    spent: u64,
    spare_work: u64,
    ends_below_zero: bool,
    /// The start that an error is about.
    faulty_start: Option<usize>,
    stop: Option<Stop>,
    settled_starts: Option<SettledStarts>,
    memory: Reservation,
}

impl Halt {
    pub(crate) fn into_error(self, rules: &Rules) -> Error {
        match self {
            Self::Stop(stop) => stop.into(),
            Self::Problem(problem) => rules.error(*problem),
        }
    }
}

impl<'a> SolveContext<'a> {
    fn new(rules: &Rules, options: &'a Options, budget: &Budget) -> Result<Self, Error> {
        let compiler = Compiler::new(rules, budget);
        let mut memory = budget.reserve(options.positions.as_ref().map_or(0, |positions| positions.bytes()))?;
        let starts = options.starts(&compiler)?;
        let questions = if options.has_own_starts() { &rules.model().questions[..] } else { &[] };
        let question_states = questions.iter().map(|question| QuestionState::new(&compiler, question, &starts));
        let question_states = question_states.collect::<Result<_, _>>().map_err(|halt| halt.into_error(rules))?;
        let detailed = if starts.len() <= options.max_detailed_starts { starts.len() } else { 0 };
        memory.grow(starts.len() as u64 + detailed as u64 * size_of::<Detail>() as u64)?;
        Ok(Self {
            options,
            only_method: None,
            compiler,
            winners: vec![Winner::Unknown; starts.len()],
            details: vec![Detail::default(); detailed],
            starts: Arc::new(starts),
            question_states,
            methods: Vec::new(),
            effort: Effort::default(),
            spent: 0,
            spare_work: SPARE_WORK,
            ends_below_zero: false,
            faulty_start: None,
            stop: None,
            settled_starts: None,
            memory,
        })
    }

    fn solve(mut self) -> Result<Solution, Error> {
        let mut jobs: Vec<GameJob> = self.starts.games().into_iter().map(GameJob::new).collect();
        let rounds = self.run_rounds(&mut jobs);
        if let Err(Halt::Stop(stop)) = rounds {
            self.collect_partial(jobs, stop);
        }
        self.settled_starts.iter_mut().for_each(|settled_starts| settled_starts.save(self.compiler.budget()));
        match rounds {
            Err(halt @ Halt::Problem(_)) => Err(self.error(halt)),
            _ => Ok(self.into_solution()),
        }
    }

    fn budget(&self) -> &Budget {
        self.compiler.budget()
    }

    fn needs_all_winners(&self) -> bool {
        self.question_states.is_empty()
            || self.options.all_winners
            || self.options.all_moves
            || self.options.all_nim_values
            || self.question_states.iter().any(QuestionState::needs_all_winners)
    }

    /// Leaves the unfinished games in `jobs`.
    fn run_rounds(&mut self, jobs: &mut Vec<GameJob>) -> Result<(), Halt> {
        let (game_count, mut finished, mut work_budget) = (jobs.len(), 0, FIRST_WORK_BUDGET);
        while !jobs.is_empty() {
            let mut open = 0;
            for job in jobs.iter_mut() {
                self.budget().check()?;
                job.work(self, work_budget)?;
                if job.is_finished() {
                    finished += 1;
                } else if open < MAX_OPEN_GAMES {
                    open += 1;
                } else {
                    job.close(self);
                }
                if game_count > 1 {
                    self.budget().progress(finished, Some(game_count as u64));
                }
            }
            jobs.retain(|job| !job.is_finished());
            work_budget = work_budget.saturating_mul(WORK_BUDGET_GROWTH);
        }
        Ok(())
    }

    /// Gathers what is settled, after a stop.
    fn collect_partial(&mut self, jobs: Vec<GameJob>, stop: Stop) {
        let grace = GRACE_SHARE * self.budget().elapsed();
        self.budget().grant_grace(grace.clamp(LEAST_GRACE_SECONDS, MAX_GRACE_SECONDS));
        for job in jobs.into_iter().filter(|job| !job.is_finished()) {
            job.collect_partial(self, stop);
        }
    }

    fn error(&self, halt: Halt) -> Error {
        match (halt, &self.options.positions, self.faulty_start) {
            (Halt::Problem(problem), Some(positions), Some(index)) => positions.error(index, *problem),
            (halt, ..) => halt.into_error(self.compiler.rules()),
        }
    }

    fn into_solution(mut self) -> Solution {
        let question_states = std::mem::take(&mut self.question_states).into_iter();
        let answers: Vec<_> = question_states
            .map(|question_state| question_state.into_answer(&self.compiler, &self.starts, &self.winners))
            .collect();
        Solution {
            warnings: warnings::of(&self, &answers),
            seconds: self.budget().elapsed(),
            rules: self.compiler.rules().clone(),
            starts: self.starts,
            winners: self.winners,
            unlisted: Default::default(),
            details: self.details,
            answers,
            methods: self.methods,
            effort: self.effort,
            stop: self.stop,
        }
    }
}
