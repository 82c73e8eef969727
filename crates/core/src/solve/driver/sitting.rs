//! The work on one game: which of its starts each task still needs, and spending a purse on them.

use super::journal::WORK_BETWEEN_SAVES;
use super::{Ledger, SPARE_WORK_PER_GAME, classify, details, warnings};
use crate::error::Halt;
use crate::game::starts::{GameStarts, StartReader};
use crate::limits::Stop;
use crate::rules::model::Outcome;
use crate::solve::method::Wanted;
use crate::solve::oracle::{Oracle, Pursuit};
use crate::solve::questions::Known;
use crate::solve::solution::Winner;
use crate::solve::spans::Spans;
use crate::solve::verdict::Need;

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
    WinningMoves,
}

pub(super) struct Sitting {
    runs: Vec<usize>,
    /// The starts that each task that was asked for still needs. `None` until the game is first opened.
    pending: Option<Vec<(Task, Spans)>>,
    desk: Option<Box<Desk>>,
}

/// A game that is open.
pub(super) struct Desk {
    pub starts: GameStarts,
    pub oracle: Oracle,
    pub reader: StartReader,
}

impl Sitting {
    pub fn new(runs: Vec<usize>) -> Self {
        Self { runs, pending: None, desk: None }
    }

    pub fn is_finished(&self) -> bool {
        self.pending.as_ref().is_some_and(Vec::is_empty) && self.desk.is_none()
    }

    pub fn work(&mut self, ledger: &mut Ledger, purse: u64) -> Result<(), Halt> {
        let desk = match &mut self.desk {
            Some(desk) => desk,
            None => self.desk.insert(Desk::new(ledger, &self.runs)?),
        };
        let pending = match &mut self.pending {
            Some(pending) => pending,
            None => self.pending.insert(desk.begin(ledger, self.runs[0] == 0)?),
        };
        for (task, spans) in pending.iter_mut() {
            let mut purse = purse.saturating_add(spans.count() as u64 * UNITS_PER_START);
            desk.run(ledger, *task, spans, &mut purse, true)?;
        }
        pending.retain(|(_, spans)| !spans.is_empty());
        if pending.is_empty() {
            desk.note_methods(ledger);
            desk.add_extras(ledger, true)?;
            desk.keep_journal(ledger)?;
            self.desk = None;
        } else if !ledger.needs_all_winners() {
            // A method that runs out of memory later takes all that it knows with it.
            desk.try_task(ledger, Task::Winners, false);
        }
        Ok(())
    }

    /// Gives up the tables, and keeps only what is settled.
    pub fn close(&mut self, ledger: &mut Ledger) {
        if let Some(mut desk) = self.desk.take() {
            desk.note_methods(ledger);
            let _ = desk.keep_journal(ledger);
            let _ = desk.add_extras(ledger, false);
        }
    }

    /// Takes in what the methods have found, without any more work.
    pub fn wind_up(mut self, ledger: &mut Ledger, stop: Stop) {
        let mut pending = self.pending.take().unwrap_or_else(|| tasks(ledger, &self.runs));
        for (task, spans) in &mut pending {
            if let Some(desk) = &mut self.desk {
                let _ = desk.run(ledger, *task, spans, &mut 0, false);
            }
            abandon(ledger, *task, spans, stop);
        }
        self.close(ledger);
    }
}

/// The tasks that were asked for, with all the starts that each covers.
fn tasks(ledger: &Ledger, runs: &[usize]) -> Vec<(Task, Spans)> {
    let runs = || runs.iter().map(|&run| &ledger.starts.runs[run]);
    let all = || runs().map(|run| run.indices.clone()).collect();
    let mut tasks = Vec::from_iter(ledger.needs_all_winners().then(|| (Task::Winners, all())));
    for (index, inquiry) in ledger.inquiries.iter().enumerate().filter(|(_, inquiry)| !inquiry.reads_winners()) {
        let covered = runs().filter(|run| inquiry.covers(&ledger.starts.lines[run.line]));
        tasks.push((Task::Question(index), covered.map(|run| run.indices.clone()).collect()));
    }
    tasks.extend((ledger.options.all_moves && !ledger.details.is_empty()).then(|| (Task::WinningMoves, all())));
    tasks
}

/// Notes that these starts stay unsettled for the task.
fn abandon(ledger: &mut Ledger, task: Task, spans: &mut Spans, stop: Stop) {
    if let Task::Question(index) = task {
        ledger.inquiries[index].drop_idle_starts(spans, &ledger.compiler, &ledger.starts);
        ledger.inquiries[index].is_open |= !spans.is_empty();
    }
    if !std::mem::take(spans).is_empty() {
        ledger.stop = Some(stop);
    }
}

impl Desk {
    fn new(ledger: &Ledger, runs: &[usize]) -> Result<Box<Self>, Halt> {
        let starts = GameStarts::new(&ledger.compiler, &ledger.starts, runs)?;
        let mut oracle = Oracle::new(&starts)?;
        if let Some(name) = &ledger.options.only_method {
            oracle.keep_only(name);
        }
        Ok(Box::new(Self { starts, oracle, reader: StartReader::default() }))
    }

    fn begin(&self, ledger: &mut Ledger, is_first_game: bool) -> Result<Vec<(Task, Spans)>, Halt> {
        classify::mark_finished_starts(ledger, &self.starts)?;
        ledger.ends_below_zero |= is_first_game && warnings::ends_below_zero(&self.starts);
        ledger.spare_work += SPARE_WORK_PER_GAME;
        Ok(tasks(ledger, self.starts.run_places()))
    }

    /// Works on a task until `purse` is spent, and leaves the starts that it still needs in `spans`.
    /// A task that was not `asked` for ends at the first difficulty.
    fn run(
        &mut self,
        ledger: &mut Ledger,
        task: Task,
        spans: &mut Spans,
        purse: &mut u64,
        asked: bool,
    ) -> Result<(), Halt> {
        let (mut rest, mut wanted) = (std::mem::take(spans), Wanted::default());
        let mut result = Ok(());
        while result.is_ok() && !rest.is_empty() {
            let mut batch = rest.take_batch(&ledger.starts, HEAPS_IN_A_BATCH);
            // An earlier batch that is hard must not keep this one from what is easy.
            if asked && *purse == 0 {
                *purse = batch.count() as u64;
            }
            result = self.run_batch(ledger, task, &mut batch, &mut wanted, purse, asked);
            spans.append(batch);
        }
        spans.append(rest);
        result
    }

    fn run_batch(
        &mut self,
        ledger: &mut Ledger,
        task: Task,
        batch: &mut Spans,
        wanted: &mut Wanted,
        purse: &mut u64,
        asked: bool,
    ) -> Result<(), Halt> {
        let mut pursuit = Pursuit::Met;
        loop {
            ledger.budget().check()?;
            wanted.clear();
            self.examine(ledger, task, batch, wanted)?;
            if let Task::Question(index) = task
                && ledger.spent > WORK_FOR_WHOLE_SETS
            {
                let count = batch.count();
                ledger.inquiries[index].drop_idle_starts(batch, &ledger.compiler, &ledger.starts);
                if batch.count() < count {
                    continue;
                }
            }
            match pursuit {
                _ if batch.is_empty() => return Ok(()),
                Pursuit::Met | Pursuit::OutOfWork if *purse > 0 && !wanted.is_empty() => {}
                Pursuit::Stuck if asked => return self.give_up(ledger, task, batch),
                _ => return Ok(()),
            }
            let put_by = if ledger.journal.is_some() { purse.saturating_sub(WORK_BETWEEN_SAVES) } else { 0 };
            let (before, mut part) = (*purse, *purse - put_by);
            pursuit = self.oracle.pursue(wanted, &mut part)?;
            *purse = put_by + part;
            ledger.spent += if asked { before - *purse } else { 0 };
            if pursuit == Pursuit::OutOfWork && ledger.journal.as_ref().is_some_and(|it| it.is_due(ledger.budget())) {
                self.keep_journal(ledger)?;
            }
        }
    }

    fn keep_journal(&mut self, ledger: &mut Ledger) -> Result<(), Halt> {
        let Some(journal) = &mut ledger.journal else { return Ok(()) };
        journal.record(self, &ledger.winners)?;
        journal.save_if_due(ledger.compiler.budget());
        Ok(())
    }

    fn give_up(&self, ledger: &mut Ledger, task: Task, batch: &mut Spans) -> Result<(), Halt> {
        if let Task::Question(index) = task {
            ledger.inquiries[index].drop_idle_starts(batch, &ledger.compiler, &ledger.starts);
        }
        match self.oracle.why_stuck() {
            Halt::Stop(stop) => abandon(ledger, task, batch, stop),
            problem if !batch.is_empty() => return Err(problem),
            Halt::Problem(_) => {}
        }
        Ok(())
    }

    /// Deals with the starts that need no more work, and puts what the rest need into `wanted`.
    fn examine(&mut self, ledger: &mut Ledger, task: Task, batch: &mut Spans, wanted: &mut Wanted) -> Result<(), Halt> {
        if let Task::Question(index) = task {
            let known = Known { oracle: &mut self.oracle, starts: &ledger.starts, winners: &ledger.winners };
            return ledger.inquiries[index].examine(batch, known, wanted);
        }
        if task == Task::Winners {
            batch.retain_spans(|span| span.len() < LONG_SPAN || !self.take_winners_at_once(ledger, span.clone()));
        }
        batch.try_retain(&self.starts.all, |run, index| {
            let winner = ledger.winners[index];
            if winner == Winner::Over || (winner == Winner::Unknown) != (task == Task::Winners) {
                return Ok(task == Task::WinningMoves && winner == Winner::Unknown && ledger.stop.is_none());
            }
            let state = self.reader.read(&self.starts, run, index);
            if task == Task::WinningMoves {
                let Some(moves) = self.oracle.winning_moves(state, wanted)? else { return Ok(true) };
                return details::keep_winning_moves(ledger, index, moves).map(|()| false);
            }
            let need = if task == Task::Winners { Need::Outcome } else { Need::Length };
            let verdict = self.oracle.peek_for(state, need);
            ledger.winners[index] = verdict.bounds.outcome().map_or(winner, Winner::of);
            if !need.is_met_by(verdict) {
                wanted.push(state, need);
            }
            Ok(!need.is_met_by(verdict))
        })
    }

    fn take_winners_at_once(&mut self, ledger: &mut Ledger, span: std::ops::Range<usize>) -> bool {
        let (run, winners) = (self.starts.all.run_of(span.start), &mut ledger.winners[span.clone()]);
        if Winner::Over.count_in(winners) > 0 {
            return false;
        }
        let first = self.reader.read(&self.starts, run, span.start);
        let mut step = self.starts.all.state_step(run);
        step.resize(first.0.len(), 0);
        let mut outcomes = vec![Outcome::Draw; span.len()];
        let told = self.oracle.outcomes_along(first, &step, &mut outcomes);
        if told {
            winners.iter_mut().zip(outcomes).for_each(|(winner, outcome)| *winner = Winner::of(outcome));
        }
        told
    }

    fn note_methods(&self, ledger: &mut Ledger) {
        ledger.effort = ledger.effort.and(self.oracle.effort());
        for name in self.oracle.used_methods() {
            if !ledger.methods.contains(&name) {
                ledger.methods.push(name);
            }
        }
    }

    /// Adds what nobody asked for but is cheap to know. With `may_work`, a little more work may go into it.
    fn add_extras(&mut self, ledger: &mut Ledger, may_work: bool) -> Result<(), Halt> {
        let may_work = may_work && ledger.options.max_detailed_starts > 0;
        if !ledger.needs_all_winners() {
            self.try_task(ledger, Task::Winners, may_work);
        }
        if ledger.details.is_empty() {
            return Ok(());
        }
        if may_work {
            self.try_task(ledger, Task::Lengths, may_work);
        }
        details::fill(ledger, self, may_work)
    }

    /// Neither a limit nor a fault in the rules matters to a task that nobody asked for.
    pub fn try_task(&mut self, ledger: &mut Ledger, task: Task, may_work: bool) {
        let mut purse = if may_work { std::mem::take(&mut ledger.spare_work) } else { 0 };
        if purse > 0 || task != Task::Lengths {
            let _ = self.run(ledger, task, &mut self.starts.spans().into_iter().collect(), &mut purse, false);
        }
        ledger.spare_work += purse;
    }
}
