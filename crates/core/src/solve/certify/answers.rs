//! Certificates for the lengths of games and the answers to questions.
//!
//! The questions are answered again, with a [`Prover`] as the only method. It tells just what it has written a
//! certificate for, so whoever checks the proof can answer them the same way.

use std::sync::{Arc, Mutex};

use super::table::{Assurance, TableWriter, likely_direction};
use super::{Draft, components};
use crate::error::Halt;
use crate::game::{DynGame, Outcome, State};
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, StartReader};
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::solve::methods::general::{Evaluator, NimValuation, StateMap};
use crate::solve::portfolio::{Portfolio, RunStatus};
use crate::solve::{MethodName, Solution, driver};
use crate::values::verdict::{Bounds, Query, Score, Verdict};

/// Nobody asked for the lengths, so each game gets only so many moves, so long a game and so much work for them.
const MOVES_FOR_LENGTHS: u64 = 1 << 17;
const MAX_PROVED_LENGTH: u32 = 256;
const WORK_FOR_LENGTHS: u64 = 1 << 22;
const LENGTHS_IN_A_BATCH: usize = 256;

/// The work that may go into the nim values of one game's positions.
const WORK_FOR_NIM_VALUES: u64 = 1 << 24;

/// The finished lines of each [`Prover`], by the first run of its game.
type Sections = Arc<Mutex<Vec<(usize, Draft)>>>;

/// Adds what certificates the limits allow.
pub(super) fn certify(solution: &Solution, compiler: &Arc<Compiler>, draft: &mut Draft) -> Result<(), Halt> {
    let (sections, games) = (Sections::default(), solution.starts.games());
    let prover = |starts: &GameStarts<DynGame>| Prover::new(starts, compiler, &sections);
    if !solution.answers.is_empty() && solution.answers.iter().all(|answer| answer.values.is_some()) {
        // Whatever stops this, the sections hold what was proved.
        let _ = driver::answer_again(&solution.rules, compiler.budget(), &solution.winners, &|starts| {
            Ok(Box::new(prover(starts)?))
        });
    }
    let has_length = |index: usize| solution.detail(index).moves_to_win.is_some_and(|it| it <= MAX_PROVED_LENGTH);
    let lengths = games.iter().filter(|_| !solution.details.is_empty()).try_for_each(|runs| {
        let starts = GameStarts::new(compiler, &solution.starts, runs)?;
        let indices: Vec<usize> = starts.spans().into_iter().flatten().filter(|&index| has_length(index)).collect();
        if indices.is_empty() { Ok(()) } else { prover(&starts)?.prove_lengths(&starts, &indices) }
    });
    for (run, section) in sections.lock().into_iter().flat_map(|mut sections| std::mem::take(&mut *sections)) {
        draft.begin_game(1 + games.partition_point(|runs| runs[0] < run));
        draft.append(section)?;
    }
    lengths
}

struct Prover {
    run: usize,
    portfolio: Portfolio,
    writer: TableWriter,
    draft: Option<Draft>,
    proved: StateMap<Option<Bounds>>,
    key: Vec<i64>,
    nim_values: Evaluator<NimValuation>,
    work_for_nim_values: u64,
    sections: Sections,
}

impl Prover {
    fn new(starts: &GameStarts<DynGame>, compiler: &Compiler, sections: &Sections) -> Result<Self, Halt> {
        let (game, mut draft) = (&starts.game, Draft::new([].into_iter(), compiler.rules(), compiler.budget())?);
        Ok(Self {
            run: starts.run_places()[0],
            portfolio: Portfolio::new(starts),
            writer: TableWriter::begin(game, likely_direction(starts), &mut draft)?,
            draft: Some(draft),
            proved: StateMap::new(game.budget()),
            key: Vec::new(),
            nim_values: components::new_evaluator(game),
            work_for_nim_values: WORK_FOR_NIM_VALUES,
            sections: sections.clone(),
        })
    }

    fn prove_lengths(mut self, starts: &GameStarts<DynGame>, indices: &[usize]) -> Result<(), Halt> {
        let mut reader = StartReader::default();
        self.writer.moves_left = MOVES_FOR_LENGTHS;
        for batch in indices.chunks(LENGTHS_IN_A_BATCH) {
            let mut wanted = Queries::default();
            batch
                .iter()
                .for_each(|&index| wanted.push(reader.read(starts, starts.all.run_of(index), index), Query::Length));
            if self.advance(&wanted, WORK_FOR_LENGTHS)? != MethodStatus::Idle {
                break;
            }
        }
        Ok(())
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, MethodError> {
        for (state, _) in wanted.iter().filter(|(_, query)| *query == Query::Grundy) {
            if !self.nim_values.evaluate(state, &mut self.work_for_nim_values)? {
                return Err(MethodError::DoesNotApply);
            }
        }
        let wanted = wanted.filtered(|_, query| query.is_about_bounds());
        let status = self.portfolio.run(&wanted, &mut work)?;
        for (state, query) in wanted.iter() {
            let verdict = self.portfolio.peek_for(state, query);
            if query.is_met_by(verdict) {
                self.prove(state, needed_for(query, verdict.bounds))?;
            }
        }
        Ok(if status == RunStatus::OutOfWork { MethodStatus::Working } else { MethodStatus::Idle })
    }

    fn prove(&mut self, state: State, bounds: Bounds) -> Result<(), MethodError> {
        let draft = self.draft.as_mut().ok_or(MethodError::DoesNotApply)?;
        let sides = [(true, bounds.low), (false, Score(-bounds.high.0))];
        let mut assurances = sides.map(|(is_for_mover, score)| Assurance { is_for_mover, score }).into_iter();
        match assurances.try_for_each(|it| self.writer.write_all_from(state, it, &mut self.portfolio, draft)) {
            // Play does not go just one way after all.
            Err(MethodError::DoesNotApply) if self.writer.direction.is_some() => {
                close_table(draft);
                let moves_left = self.writer.moves_left;
                self.writer = TableWriter::begin(self.portfolio.game(), None, draft)?;
                self.writer.moves_left = moves_left;
                return self.prove(state, bounds);
            }
            written => written?,
        }
        draft.keep_lines();
        self.portfolio.game().write_key(state, &mut self.key);
        let number = self.proved.number(&self.key)?;
        let proved = &mut self.proved.values[number];
        *proved = Some(proved.map_or(bounds, |earlier| earlier.and(bounds)));
        Ok(())
    }
}

/// Drops the unfinished entries, and ends the table if it has others.
fn close_table(draft: &mut Draft) {
    draft.take_back();
    if draft.has_lines() && !draft.ends_with("keep") && draft.line("keep").is_ok() {
        draft.keep_lines();
    }
}

/// The widest bounds that meet the query as these do.
fn needed_for(query: Query, bounds: Bounds) -> Bounds {
    match query {
        Query::Outcome => Bounds::of_outcome(bounds.outcome().unwrap_or(Outcome::Draw)),
        Query::Reaches(threshold) if bounds.low >= threshold => Bounds { low: threshold, ..Bounds::UNKNOWN },
        Query::Reaches(threshold) => Bounds { high: Score(threshold.0 - 1), ..Bounds::UNKNOWN },
        _ => bounds,
    }
}

impl Method for Prover {
    fn name(&self) -> MethodName {
        MethodName::CheckedProof
    }

    fn peek(&mut self, state: State) -> Verdict {
        self.portfolio.game().write_key(state, &mut self.key);
        let bounds = Verdict::of_bounds(self.proved.find(&self.key).copied().flatten().unwrap_or(Bounds::UNKNOWN));
        self.nim_values.peek(state).map_or(bounds, |value| bounds.and(Verdict::of_grundy(value.into())))
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.work_on(wanted, work).or_else(MethodError::into_status)
    }

    fn effort(&self) -> Effort {
        Effort::default()
    }
}

/// The solver drops a method when it is done with the game.
impl Drop for Prover {
    fn drop(&mut self) {
        let (Some(mut draft), Ok(mut sections)) = (self.draft.take(), self.sections.lock()) else { return };
        close_table(&mut draft);
        let has_values = self.nim_values.known().next().is_some();
        if has_values && components::write(&self.nim_values, &mut draft).is_ok() && draft.line("keep").is_ok() {
            draft.keep_lines();
        }
        sections.push((self.run, draft));
    }
}
