//! The work on one game: which of its starts each task still needs, and spending a work_budget on them.

use super::settled_starts::WORK_BETWEEN_SAVES;
use super::{SPARE_WORK_PER_GAME, SolveContext, classify, details, warnings};
use crate::error::{Halt, Problem};
use crate::game::{DynGame, Outcome};
use crate::lang::starts::{GameStarts, StartReader};
use crate::limits::Stop;
use crate::solve::method::Queries;
use crate::solve::portfolio::{Portfolio, RunStatus};
use crate::solve::questions::{Known, QuestionState};
use crate::solve::solution::Winner;
use crate::solve::spans::Spans;
use crate::values::verdict::Query;

const HEAPS_IN_A_BATCH: usize = 8192;
const UNITS_PER_START: u64 = 64;

/// A run this long is worth asking a method for all at once.
const LONG_SPAN: usize = 32;

/// After this much work, `min` and `max` no longer settle starts that only add to the set shown beside the answer.
const WORK_FOR_WHOLE_SETS: u64 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Winners,
    Question(usize),
    Lengths,
    NimValues,
    WinningMoves,
}

pub(super) struct GameJob {
    runs: Vec<usize>,
    /// The starts that each task that was asked for still needs. `None` until the game is first opened.
    pending: Option<Vec<(Task, Spans)>>,
    active: Option<Box<ActiveGame>>,
}

/// A game that is open.
pub(super) struct ActiveGame {
    pub starts: GameStarts<DynGame>,
    pub portfolio: Portfolio,
    pub reader: StartReader,
}

impl GameJob {
    pub fn new(runs: Vec<usize>) -> Self {
        Self { runs, pending: None, active: None }
    }

    pub fn is_finished(&self) -> bool {
        self.pending.as_ref().is_some_and(Vec::is_empty) && self.active.is_none()
    }

    pub fn work(&mut self, context: &mut SolveContext, work_budget: u64) -> Result<(), Halt> {
        let active = match &mut self.active {
            Some(active) => active,
            None => self.active.insert(ActiveGame::new(context, &self.runs)?),
        };
        let pending = match &mut self.pending {
            Some(pending) => pending,
            None => self.pending.insert(active.begin(context, self.runs[0] == 0)?),
        };
        // Sprague-Grundy values may be far out of reach where the winners are not.
        if !context.needs_all_winners() && context.question_states.iter().any(QuestionState::asks_grundy) {
            let _ = active.run(
                context,
                Task::Winners,
                &mut active.starts.spans().into_iter().collect(),
                &mut { work_budget },
                false,
            );
        }
        for (task, spans) in pending.iter_mut() {
            let mut work_budget = work_budget.saturating_add(spans.count() as u64 * UNITS_PER_START);
            active.run(context, *task, spans, &mut work_budget, true)?;
        }
        pending.retain(|(_, spans)| !spans.is_empty());
        if pending.is_empty() {
            active.note_methods(context);
            active.add_extras(context, true)?;
            active.update_checkpoint(context, true)?;
            self.active = None;
        } else if !context.needs_all_winners() {
            // A method that runs out of memory later takes all that it knows with it.
            active.try_task(context, Task::Winners, false);
        }
        Ok(())
    }

    /// Gives up the tables, and keeps only what is settled.
    pub fn close(&mut self, context: &mut SolveContext) {
        if let Some(mut active) = self.active.take() {
            active.note_methods(context);
            let _ = active.update_checkpoint(context, false);
            let _ = active.add_extras(context, false);
        }
    }

    /// Takes in what the methods have found, without any more work.
    pub fn collect_partial(mut self, context: &mut SolveContext, stop: Stop) {
        let mut pending = self.pending.take().unwrap_or_else(|| tasks(context, &self.runs));
        for (task, spans) in &mut pending {
            if let Some(active) = &mut self.active {
                let _ = active.run(context, *task, spans, &mut 0, false);
            }
            abandon(context, *task, spans, stop);
        }
        self.close(context);
    }
}

/// The tasks that were asked for, with all the starts that each covers.
fn tasks(context: &SolveContext, runs: &[usize]) -> Vec<(Task, Spans)> {
    let runs = || runs.iter().map(|&run| &context.starts.runs[run]);
    let all = || runs().map(|run| run.indices.clone()).collect();
    let mut tasks = Vec::from_iter(context.needs_all_winners().then(|| (Task::Winners, all())));
    for (index, question_state) in
        context.question_states.iter().enumerate().filter(|(_, question_state)| !question_state.reads_winners())
    {
        let covered = runs().filter(|run| question_state.covers(&context.starts.lines[run.line]));
        tasks.push((Task::Question(index), covered.map(|run| run.indices.clone()).collect()));
    }
    tasks.extend(context.options.all_nim_values.then(|| (Task::NimValues, all())));
    tasks.extend((context.options.all_moves && !context.details.is_empty()).then(|| (Task::WinningMoves, all())));
    tasks
}

/// Notes that these starts stay unsettled for the task.
fn abandon(context: &mut SolveContext, task: Task, spans: &mut Spans, stop: Stop) {
    if let Task::Question(index) = task {
        context.question_states[index].drop_idle_starts(spans, &context.compiler, &context.starts);
        context.question_states[index].is_open |= !spans.is_empty();
    }
    if !std::mem::take(spans).is_empty() {
        context.stop = Some(stop);
    }
}

impl ActiveGame {
    fn new(context: &SolveContext, runs: &[usize]) -> Result<Box<Self>, Halt> {
        let starts = GameStarts::new(&context.compiler, &context.starts, runs)?;
        let mut portfolio = match context.only_method {
            Some(method) => Portfolio::of_one(&starts.game, method(&starts)?),
            None => Portfolio::new(&starts),
        };
        if let Some(name) = &context.options.only_method {
            portfolio.keep_only(name);
        }
        let mut active = Box::new(Self { starts, portfolio, reader: StartReader::default() });
        context.settled_starts.iter().for_each(|settled_starts| settled_starts.resume_game(&mut active));
        Ok(active)
    }

    fn begin(&self, context: &mut SolveContext, is_first_game: bool) -> Result<Vec<(Task, Spans)>, Halt> {
        if let Some(reason) = self.starts.game.why_no_grundy().filter(|_| context.options.all_nim_values) {
            return Err(Problem::new(reason).into());
        }
        classify::mark_finished_starts(context, &self.starts)?;
        context.ends_below_zero |=
            is_first_game && self.starts.integer_heaps().is_some_and(|it| warnings::ends_below_zero(&it));
        context.spare_work += SPARE_WORK_PER_GAME;
        Ok(tasks(context, self.starts.run_places()))
    }

    /// Works on a task until `work_budget` is spent, and leaves the starts that it still needs in `spans`.
    /// A task that was not `asked` for ends at the first difficulty.
    fn run(
        &mut self,
        context: &mut SolveContext,
        task: Task,
        spans: &mut Spans,
        work_budget: &mut u64,
        asked: bool,
    ) -> Result<(), Halt> {
        let (mut rest, mut wanted) = (std::mem::take(spans), Queries::default());
        let mut result = Ok(());
        while result.is_ok() && !rest.is_empty() {
            let mut batch = rest.take_batch(&context.starts, HEAPS_IN_A_BATCH);
            // An earlier batch that is hard must not keep this one from what is easy.
            if asked && *work_budget == 0 {
                *work_budget = batch.count() as u64;
            }
            result = self.run_batch(context, task, &mut batch, &mut wanted, work_budget, asked);
            spans.append(batch);
        }
        spans.append(rest);
        result
    }

    fn run_batch(
        &mut self,
        context: &mut SolveContext,
        task: Task,
        batch: &mut Spans,
        wanted: &mut Queries,
        work_budget: &mut u64,
        asked: bool,
    ) -> Result<(), Halt> {
        let mut status = RunStatus::Met;
        loop {
            context.budget().check()?;
            wanted.clear();
            self.examine(context, task, batch, wanted)?;
            if let Task::Question(index) = task
                && context.spent > WORK_FOR_WHOLE_SETS
            {
                let count = batch.count();
                context.question_states[index].drop_idle_starts(batch, &context.compiler, &context.starts);
                if batch.count() < count {
                    continue;
                }
            }
            match status {
                _ if batch.is_empty() => return Ok(()),
                RunStatus::Met | RunStatus::OutOfWork if *work_budget > 0 && !wanted.is_empty() => {}
                RunStatus::Stuck if asked => return self.give_up(context, task, batch),
                _ => return Ok(()),
            }
            let put_by =
                if context.settled_starts.is_some() { work_budget.saturating_sub(WORK_BETWEEN_SAVES) } else { 0 };
            let (before, mut part) = (*work_budget, *work_budget - put_by);
            status = self.portfolio.run(wanted, &mut part)?;
            *work_budget = put_by + part;
            context.spent += if asked { before - *work_budget } else { 0 };
            if status == RunStatus::OutOfWork
                && context.settled_starts.as_ref().is_some_and(|it| it.is_due(context.budget()))
            {
                self.update_checkpoint(context, false)?;
            }
        }
    }

    fn update_checkpoint(&mut self, context: &mut SolveContext, is_finished: bool) -> Result<(), Halt> {
        let Some(settled_starts) = &mut context.settled_starts else { return Ok(()) };
        settled_starts.record(self, &context.winners)?;
        settled_starts.update(self, is_finished, context.compiler.budget());
        Ok(())
    }

    fn give_up(&self, context: &mut SolveContext, task: Task, batch: &mut Spans) -> Result<(), Halt> {
        if let Task::Question(index) = task {
            context.question_states[index].drop_idle_starts(batch, &context.compiler, &context.starts);
        }
        match self.portfolio.why_stuck() {
            Halt::Stop(stop) => abandon(context, task, batch, stop),
            problem if !batch.is_empty() => return Err(problem),
            Halt::Problem(_) => {}
        }
        Ok(())
    }

    /// Deals with the starts that need no more work, and puts what the rest need into `wanted`.
    fn examine(
        &mut self,
        context: &mut SolveContext,
        task: Task,
        batch: &mut Spans,
        wanted: &mut Queries,
    ) -> Result<(), Halt> {
        if let Task::Question(index) = task {
            let known = Known {
                compiler: &context.compiler,
                portfolio: &mut self.portfolio,
                starts: &context.starts,
                winners: &context.winners,
            };
            return context.question_states[index].examine(batch, known, wanted);
        }
        if task == Task::Winners {
            batch.retain_spans(|span| span.len() < LONG_SPAN || !self.take_winners_at_once(context, span.clone()));
        }
        batch.try_retain(&self.starts.all, |run, index| {
            let winner = context.winners[index];
            if winner == Winner::Over || (winner == Winner::Unknown) != (task == Task::Winners) {
                return Ok(matches!(task, Task::WinningMoves | Task::NimValues)
                    && winner == Winner::Unknown
                    && context.stop.is_none());
            }
            let state = self.reader.read(&self.starts, run, index);
            if task == Task::WinningMoves {
                let Some(moves) = self.portfolio.winning_moves(state, wanted)? else { return Ok(true) };
                return details::keep_winning_moves(context, index, moves).map(|()| false);
            }
            let query = match task {
                Task::Winners => Query::Outcome,
                Task::NimValues => Query::Grundy,
                _ => Query::Length,
            };
            let verdict = self.portfolio.peek_for(state, query);
            context.winners[index] = verdict.bounds.outcome().map_or(winner, Winner::of);
            if !query.is_met_by(verdict) {
                wanted.push(state, query);
            }
            Ok(!query.is_met_by(verdict))
        })
    }

    fn take_winners_at_once(&mut self, context: &mut SolveContext, span: std::ops::Range<usize>) -> bool {
        let (run, winners) = (self.starts.all.run_of(span.start), &mut context.winners[span.clone()]);
        if Winner::Over.count_in(winners) > 0 {
            return false;
        }
        let first = self.reader.read(&self.starts, run, span.start);
        let mut step = self.starts.all.state_step(run);
        step.resize(first.0.len(), 0);
        let mut outcomes = vec![Outcome::Draw; span.len()];
        let told = self.portfolio.outcomes_along(first, &step, &mut outcomes);
        if told {
            winners.iter_mut().zip(outcomes).for_each(|(winner, outcome)| *winner = Winner::of(outcome));
        }
        told
    }

    fn note_methods(&self, context: &mut SolveContext) {
        context.effort = context.effort.and(self.portfolio.effort());
        for name in self.portfolio.used_methods() {
            if !context.methods.contains(&name) {
                context.methods.push(name);
            }
        }
    }

    /// Adds what nobody asked for but is cheap to know. With `may_work`, a little more work may go into it.
    fn add_extras(&mut self, context: &mut SolveContext, may_work: bool) -> Result<(), Halt> {
        let may_work = may_work && context.options.max_detailed_starts > 0;
        if !context.needs_all_winners() {
            self.try_task(context, Task::Winners, may_work);
        }
        if context.details.is_empty() {
            return Ok(());
        }
        if may_work && !self.starts.game.has_scores() {
            self.try_task(context, Task::Lengths, may_work);
        }
        details::fill(context, self, may_work)
    }

    /// Neither a limit nor a fault in the rules matters to a task that nobody asked for.
    pub fn try_task(&mut self, context: &mut SolveContext, task: Task, may_work: bool) {
        let mut work_budget = if may_work { std::mem::take(&mut context.spare_work) } else { 0 };
        if work_budget > 0 || task != Task::Lengths {
            let _ = self.run(context, task, &mut self.starts.spans().into_iter().collect(), &mut work_budget, false);
        }
        context.spare_work += work_budget;
    }
}
