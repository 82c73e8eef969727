//! Guess and prove: ever larger tables, an automaton from each in every system, and the induction for each automaton.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::builder::{Builder, Built, Unbuilt};
use super::claims::{self, Comparison};
use super::dfa::Dfa;
use super::extrapolation::Extrapolation;
use super::game::{GameAutomata, LinearGame, Subject};
use super::induction::Induction;
use super::learn::{self, Samples};
use super::lifted::Lifted;
use super::system::System;
use super::termination::{self, Ranking};
use super::theorem::Theorem;
use crate::error::Halt;
use crate::game::{EndingResult, Game, Outcome, Side};
use crate::lang::compiled::CompiledRules;
use crate::lang::expr::Expr;
use crate::limits::{Reservation, Stop};

const FIRST_CELLS: usize = 1 << 8;
const MOST_CELLS: usize = 1 << 22;
/// A cell's output, and the learner's hashes and states for it.
const BYTES_PER_CELL: u64 = 24;
/// The work that one table or one proof may take at first. It doubles whenever it is too little.
const FIRST_ALLOWANCE: u64 = 1 << 19;
/// Some seconds.
const MOST_WORK: u64 = 1 << 26;
/// Nim values that pass this are taken to have no bound, and then no automaton gives them.
const MOST_NIM_VALUE: u8 = 127;
/// Tables get this much work before extrapolation gets any, and from then on it gets three quarters of all.
const TABLES_HEAD_START: u64 = 1 << 17;
const MOST_WORK_FOR_A_CORRECTION: u64 = 1 << 21;
/// Guesses from one table mostly say the same in several systems, so only the smallest are tried.
const GUESSES_TRIED: usize = 2;

pub(crate) enum Progress {
    Working,
    Proved(Box<Theorem>),
    Failed,
}

pub(crate) struct Prover {
    game: Arc<LinearGame>,
    lifted: Option<Lifted>,
    /// For each kind of table that is still made, whether it is of the lifted game.
    tables: Vec<bool>,
    ranking: Option<Ranking>,
    extrapolation: Option<Extrapolation>,
    spent_on_extrapolation: u64,
    automata: HashMap<&'static str, Arc<GameAutomata>>,
    /// The guesses that led nowhere, by their table, their system and how many whole digits the table had in it.
    failed: HashSet<(bool, &'static str, usize)>,
    cells: usize,
    allowance: u64,
    /// In all, in units of work.
    pub spent: u64,
    memory: Reservation,
}

impl Prover {
    pub fn new(game: LinearGame) -> Self {
        let lifted = Lifted::of(&game);
        Self {
            tables: if lifted.is_some() { vec![false, true] } else { vec![false] },
            lifted,
            memory: game.game.budget().empty_reservation(),
            game: Arc::new(game),
            ranking: None,
            extrapolation: None,
            spent_on_extrapolation: 0,
            automata: HashMap::new(),
            failed: HashSet::new(),
            cells: FIRST_CELLS,
            allowance: FIRST_ALLOWANCE,
            spent: 0,
        }
    }

    /// Tries one more size of table, or one more correction.
    pub fn advance(&mut self) -> Result<Progress, Stop> {
        if self.cells > MOST_CELLS || self.spent > MOST_WORK {
            return Ok(Progress::Failed);
        }
        let progress = self.ends().and_then(|ends| match ends {
            true if self.extrapolation.is_some() && self.is_extrapolation_due() => self.extrapolate(),
            true => self.learn_and_prove(),
            false => Ok(Progress::Failed),
        });
        match progress {
            Ok(progress) => Ok(progress),
            Err(Unbuilt::OutOfWork) => Ok(Progress::Working),
            Err(Unbuilt::Impossible) => Ok(Progress::Failed),
            Err(Unbuilt::Stop(stop)) => Err(stop),
        }
    }

    /// Runs a task with the allowance, and raises that if it was too little.
    fn attempt<T>(&mut self, system: System, task: impl FnOnce(&mut Self, &mut Builder) -> Built<T>) -> Built<T> {
        let mut builder = Builder::new(system, self.allowance, self.game.game.budget());
        let result = task(self, &mut builder);
        self.spent += self.allowance - builder.work;
        if matches!(result, Err(Unbuilt::OutOfWork)) {
            self.allowance *= 2;
        }
        result
    }

    fn automata(&mut self, builder: &mut Builder) -> Built<Arc<GameAutomata>> {
        if !self.automata.contains_key(builder.system.name) {
            let automata = self.game.automata(builder)?;
            self.memory.grow(automata.steps.iter().map(|step| size_of_val(&step.relation.next[..]) as u64).sum())?;
            self.automata.insert(builder.system.name, Arc::new(automata));
        }
        Ok(self.automata[builder.system.name].clone())
    }

    /// Whether play is shown to end from every position, and the rules never to fail.
    fn ends(&mut self) -> Built<bool> {
        if self.ranking.is_none() {
            self.ranking = self.attempt(System::BINARY, |this, builder| {
                let automata = this.automata(builder)?;
                if !this.game.is_faultless(builder)? {
                    return Ok(None);
                }
                let ranking = termination::ranking(builder, &this.game, &automata)?;
                this.extrapolation = ranking.as_ref().and_then(|it| Extrapolation::new(&this.game, it, &automata.live));
                Ok(ranking)
            })?;
        }
        Ok(self.ranking.is_some())
    }

    fn is_extrapolation_due(&self) -> bool {
        self.spent >= TABLES_HEAD_START && 4 * self.spent_on_extrapolation < 3 * self.spent
    }

    /// Makes one correction, and drops the extrapolation if that fails.
    fn extrapolate(&mut self) -> Built<Progress> {
        let mut builder = Builder::new(System::BINARY, MOST_WORK_FOR_A_CORRECTION, self.game.game.budget());
        let automata = self.automata(&mut builder)?;
        let (mut extrapolation, ranking) =
            self.extrapolation.take().zip(self.ranking.clone()).ok_or(Unbuilt::Impossible)?;
        let had_failure = extrapolation.correct(&mut builder, &self.game, &automata);
        self.spent += MOST_WORK_FOR_A_CORRECTION - builder.work;
        self.spent_on_extrapolation += MOST_WORK_FOR_A_CORRECTION - builder.work;
        match had_failure {
            Ok(true) => self.extrapolation = Some(extrapolation),
            Ok(false) => {
                let theorem = Theorem::new(&self.game, automata, extrapolation.guess, ranking);
                return Ok(Progress::Proved(Box::new(Theorem { learnt_below: self.cells, ..theorem })));
            }
            Err(Unbuilt::OutOfWork | Unbuilt::Impossible) => {}
            Err(stop) => return Err(stop),
        }
        Ok(Progress::Working)
    }

    fn learn_and_prove(&mut self) -> Built<Progress> {
        let _memory = self.game.game.budget().reserve(self.cells as u64 * BYTES_PER_CELL)?;
        for is_lifted in self.tables.clone() {
            let samples = match self.attempt(System::BINARY, |this, builder| this.samples(is_lifted, &mut builder.work))
            {
                // Play from a small position can go as far as the large constant.
                Err(Unbuilt::OutOfWork) if !is_lifted && self.lifted.is_some() => {
                    self.tables.remove(0);
                    continue;
                }
                samples => samples?,
            };
            self.spent += samples.outputs.len() as u64;
            if samples.outputs.iter().any(|&output| output > MOST_NIM_VALUE + 1) {
                return Ok(Progress::Failed);
            }
            let key = |system: System| (is_lifted, system.name, system.places(samples.side as i128).len());
            let mut guesses = Vec::new();
            for system in System::ALL {
                self.game.game.budget().check()?;
                if !self.failed.contains(&key(system)) {
                    let guess = learn::guess(system, &samples);
                    self.failed.extend(guess.is_none().then(|| key(system)));
                    guesses.extend(guess);
                }
            }
            // Of automata that are about as small, one in a plain base is the easiest to read and the quickest to prove.
            guesses.sort_by_key(|guess| guess.next.len() * guess.system.recurrence.len().pow(2));
            for guess in guesses.into_iter().take(GUESSES_TRIED) {
                match self.attempt(guess.system, |this, builder| this.prove(builder, &guess, is_lifted)) {
                    Ok(Some(theorem)) => {
                        return Ok(Progress::Proved(Box::new(Theorem { learnt_below: samples.side, ..theorem })));
                    }
                    Ok(None) | Err(Unbuilt::Impossible) => self.failed.extend([key(guess.system)]),
                    Err(Unbuilt::OutOfWork) => break,
                    Err(stop) => return Err(stop),
                }
            }
        }
        self.cells *= 2;
        self.allowance = self.allowance.max(2 * self.cells as u64);
        Ok(Progress::Working)
    }

    fn samples(&self, is_lifted: bool, work: &mut u64) -> Built<Samples> {
        let game = self.lifted.as_ref().filter(|_| is_lifted).map_or(&*self.game, |lifted| &lifted.game);
        let side = (2..).find(|side: &usize| (side + 1).pow(game.tracks() as u32) > self.cells).unwrap_or(2);
        match game.samples(side, work) {
            Ok(samples) => samples.ok_or(Unbuilt::OutOfWork),
            Err(Halt::Stop(stop)) => Err(stop.into()),
            Err(Halt::Problem(_)) => Err(Unbuilt::Impossible),
        }
    }

    fn prove(&mut self, builder: &mut Builder, guess: &Dfa, is_lifted: bool) -> Built<Option<Theorem>> {
        let automata = self.automata(builder)?;
        let guess = match self.lifted.as_ref().filter(|_| is_lifted) {
            Some(lifted) => lifted.at_constants(builder, guess.clone())?,
            None => guess.clone(),
        };
        // In this order the tracks are those of the position.
        let guess = builder.combine(&automata.live, &guess, |is_live, output| is_live * output)?;
        let induction = Induction { game: &self.game, automata: &automata, guess: &guess };
        let holds = induction.is_stable(builder)? && induction.failures(builder)?.is_empty();
        let ranking = self.ranking.clone().filter(|_| holds);
        Ok(ranking.map(|ranking| Theorem::new(&self.game, automata, guess, ranking)))
    }
}

/// Proves or refutes, with no table, that the player to move loses just where the condition holds.
/// The players must have the same moves, and no way to draw.
pub(crate) fn prove_condition(
    game: &CompiledRules,
    heap_count: usize,
    condition: &Expr,
) -> Result<(Comparison, Option<Theorem>), Stop> {
    let may_draw = game.stuck(Side::First) == Outcome::Draw
        || game.endings.iter().any(|ending| ending.result == EndingResult::ForMover(Outcome::Draw));
    let read = LinearGame::read(game, heap_count, Subject::Outcomes).filter(|_| !game.turn_matters && !may_draw);
    let Some((claim, read)) = read.and_then(|read| Some((read.condition(game, condition)?, read))) else {
        return Ok((Comparison::Unknown, None));
    };
    let (mut prover, mut theorem) = (Prover { allowance: claims::MOST_WORK, ..Prover::new(read) }, None);
    let comparison = prover.ends().and_then(|_| {
        prover.attempt(System::BINARY, |this, builder| {
            let (ranking, automata) = (this.ranking.clone().ok_or(Unbuilt::Impossible)?, this.automata(builder)?);
            let guess = builder.restrict(automata.live.clone(), &[claim])?;
            let failures = Induction { game: &this.game, automata: &automata, guess: &guess }.failures(builder)?;
            if failures.is_empty() {
                theorem = Some(Theorem::new(&this.game, automata, guess, ranking));
                return Ok(Comparison::Same);
            }
            // Where every move lowers the total, the claim is right below the least failure, and so wrong at it.
            let lowers_total = ranking == Ranking { plies: 1, measures: vec![vec![vec![1; this.game.tracks()]]] };
            Ok(Comparison::Differs(claims::least(builder, failures, &this.game.least).ok().filter(|_| lowers_total)))
        })
    });
    Ok((Comparison::of(comparison)?, theorem))
}
