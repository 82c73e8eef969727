//! Dividing a position into independent games, and finding the value of each.

use std::sync::{Arc, Mutex, MutexGuard};

use hashbrown::HashMap;

use crate::error::{Halt, Problem};
use crate::game::{DynGame, EndingResult, Outcome, Side, State, header};
use crate::lang::compiled::CompiledRules;
use crate::lang::model::Once;
use crate::limits::{Budget, Stop};
use crate::message::Message;
use crate::msg;
use crate::solve::method::MethodError;
use crate::solve::methods::boards::{Boards, Engine, Letters, lock};
use crate::solve::methods::general::{Evaluator, HistoryMode, Lister, Valuation};
use crate::values::Algebra;
use crate::values::canonical::{Calculator, Form};
use crate::values::misere::{MisereForms, MisereSum};

/// An [`Algebra`] with the kind of play that it is about.
pub(crate) trait Theory: Algebra {
    /// What having no move means.
    const STUCK: Outcome;

    fn new(budget: &Budget) -> Self;

    /// `None` if the work runs out first.
    fn of_board(
        &mut self,
        engine: &mut dyn Engine,
        board: &Letters,
        work: &mut u64,
    ) -> Result<Option<Self::Value>, Stop>;

    /// That of a sum, if each term is a nimber.
    fn nim_value(&self, _terms: &[Self::Value]) -> Option<u64> {
        None
    }

    /// Why the game has no such values, as far as it shows without play.
    fn why_not(game: &DynGame) -> Option<Message> {
        let remembers_who_moved = game.compiled().is_some_and(|game| {
            let bans = game.model().bans;
            bans.own_last_move
                || bans.opponents_last_move && game.turn_matters
                || game.moves.iter().any(|written| written.once == Some(Once::ForEachPlayer))
        });
        let like_stuck = EndingResult::ForMover(Self::STUCK.reversed());
        if Side::BOTH.map(|player| game.stuck(player)) != [Self::STUCK; 2] {
            Some(msg!("no-value-stuck"))
        } else if game.compiled().is_some_and(|game| game.endings.iter().any(|ending| ending.result != like_stuck)) {
            Some(msg!("no-value-ending"))
        } else if game.compiled().is_some_and(|game| game.model().has_scores()) {
            Some(msg!("no-value-scores"))
        } else if remembers_who_moved {
            Some(msg!("no-value-needs-turns"))
        } else {
            (game.turn_matters && !Self::IS_PARTISAN).then(|| msg!("no-value-partisan-misere"))
        }
    }
}

impl Theory for Calculator {
    const STUCK: Outcome = Outcome::Loss;

    fn new(budget: &Budget) -> Self {
        Self::new(budget)
    }

    fn of_board(&mut self, engine: &mut dyn Engine, board: &Letters, work: &mut u64) -> Result<Option<Form>, Stop> {
        engine.canonical_form(board, self, work)
    }

    fn nim_value(&self, terms: &[Form]) -> Option<u64> {
        terms.iter().try_fold(0, |sum, &term| Some(sum ^ self.forms().as_nimber(term)?))
    }
}

impl Theory for MisereForms {
    const STUCK: Outcome = Outcome::Win;

    fn new(budget: &Budget) -> Self {
        Self::new(budget)
    }

    fn of_board(
        &mut self,
        engine: &mut dyn Engine,
        board: &Letters,
        work: &mut u64,
    ) -> Result<Option<MisereSum>, Stop> {
        engine.misere_form(board, self, work)
    }
}

/// One store of values for several evaluators.
struct Shared<T> {
    algebra: Arc<Mutex<T>>,
    steps_counted: u64,
}

impl<T: Theory> Valuation for Shared<T> {
    type Value = T::Value;

    const NEEDS_BOTH_PLAYERS: bool = T::IS_PARTISAN;

    fn zero(&mut self) -> T::Value {
        T::Value::default()
    }

    fn add(&mut self, one: T::Value, other: T::Value) -> Result<T::Value, Halt> {
        Ok(lock(&self.algebra).add(one, other)?)
    }

    /// An ending is as good as a position with no moves if it has the same result.
    fn of_ending(&mut self, outcome: Outcome) -> Result<T::Value, Halt> {
        if outcome == T::STUCK.reversed() { Ok(self.zero()) } else { Err(Problem::new(msg!("no-value-ending")).into()) }
    }

    fn of_options(&mut self, options: [&[T::Value]; 2]) -> Result<T::Value, Halt> {
        Ok(lock(&self.algebra).of_options(options)?)
    }

    fn cycle_error(&self) -> Problem {
        Problem::new(msg!("no-value-cycle"))
    }

    fn take_work(&mut self) -> u64 {
        let steps = lock(&self.algebra).steps();
        steps - std::mem::replace(&mut self.steps_counted, steps)
    }
}

/// One of the games that a position is the sum of.
pub(crate) struct Summand {
    /// A state.
    pub cells: Vec<i64>,
    /// Which evaluator it belongs to.
    evaluator: usize,
}

pub(crate) struct Summands<T: Theory> {
    game: DynGame,
    algebra: Arc<Mutex<T>>,
    /// The first is for the game itself, and the others are for single heaps.
    evaluators: Vec<Evaluator<Shared<T>>>,
    /// For each of the evaluators, what does its work sooner if its game is one of boards.
    boards: Vec<Option<Boards>>,
    /// For a number of heaps that are independent, the evaluator of each. The last serves for any further ones.
    heap_evaluators: HashMap<usize, Option<std::ops::Range<usize>>>,
}

impl<T: Theory> Summands<T> {
    pub fn new(game: &DynGame) -> Self {
        Self::sharing(game, &Arc::new(Mutex::new(T::new(game.budget()))))
    }

    pub fn sharing(game: &DynGame, algebra: &Arc<Mutex<T>>) -> Self {
        let (evaluators, boards, heap_evaluators) = Default::default();
        let mut summands = Self { game: game.clone(), algebra: algebra.clone(), evaluators, boards, heap_evaluators };
        summands.add_evaluator(game);
        summands
    }

    fn add_evaluator(&mut self, game: &DynGame) {
        let shared = Shared { algebra: self.algebra.clone(), steps_counted: self.algebra().steps() };
        self.evaluators.push(Evaluator::new(Lister::new(game, HistoryMode::Kept), shared));
        self.boards.push(Boards::of(game));
    }

    pub fn algebra(&self) -> MutexGuard<'_, T> {
        lock(&self.algebra)
    }

    pub fn positions(&self) -> u64 {
        self.evaluators.iter().map(Evaluator::positions).sum::<u64>()
            + self.boards.iter().flatten().map(Boards::positions).sum::<u64>()
    }

    pub fn is_of_boards(&self) -> bool {
        self.boards[0].is_some()
    }

    /// `None` if the position is no sum, and no move can make it one.
    pub fn divide(&mut self, state: State) -> Result<Option<Vec<Summand>>, Halt> {
        let heaps = state.heaps();
        if let Some(evaluators) = if self.is_of_boards() { Some(0..1) } else { self.evaluators_for(heaps.len()) } {
            let summand = |(place, &heap): (usize, &i64)| Summand {
                cells: vec![header(1, Side::First), heap],
                evaluator: (evaluators.start + place).min(evaluators.end - 1),
            };
            return Ok(Some(heaps.iter().enumerate().map(summand).collect()));
        }
        let mut summands = Vec::new();
        let add = |key: &[i64]| summands.push(Summand { cells: key.to_vec(), evaluator: 0 });
        Ok(self.game.for_each_component(state, &mut Vec::new(), add)?.then_some(summands))
    }

    /// The summands, or else the position as the only one.
    pub fn divide_or_keep(&mut self, state: State) -> Result<Vec<Summand>, Halt> {
        Ok(self.divide(state)?.unwrap_or_else(|| vec![Summand { cells: state.0.to_vec(), evaluator: 0 }]))
    }

    /// Heaps of integers, and named parts of any kind, may each have moves of their own.
    fn evaluators_for(&mut self, heap_count: usize) -> Option<std::ops::Range<usize>> {
        let game = self.game.integer_heaps().or_else(|| with_named_parts(&self.game));
        let game = game.filter(|game| heap_count > 1 || game.splits())?.clone();
        if !self.heap_evaluators.contains_key(&heap_count) {
            let sum = game.as_sum(heap_count).filter(|sum| sum.wins_at_bottom == [T::STUCK == Outcome::Win; 2]);
            let first = self.evaluators.len();
            sum.iter().flat_map(|sum| &sum.parts).for_each(|part| self.add_evaluator(&part.to_dyn()));
            self.heap_evaluators.insert(heap_count, sum.map(|_| first..self.evaluators.len()));
        }
        self.heap_evaluators[&heap_count].clone()
    }

    /// `None` if the work runs out first. What is found on the way is kept.
    pub fn values(&mut self, summands: &[Summand], work: &mut u64) -> Result<Option<Vec<T::Value>>, Halt> {
        summands.iter().map(|summand| self.value(summand, work).transpose()).collect::<Option<_>>().transpose()
    }

    fn value(&mut self, summand: &Summand, work: &mut u64) -> Result<Option<T::Value>, Halt> {
        let state = State(&summand.cells);
        if let Some(boards) = &mut self.boards[summand.evaluator]
            && let letters = boards.read(state)
            && let Some(engine) = boards.engine_for(&letters)?
        {
            return Ok(lock(&self.algebra).of_board(engine, &letters[0], work)?);
        }
        let evaluator = &mut self.evaluators[summand.evaluator];
        evaluator.valuation.take_work();
        match evaluator.evaluate(state, work) {
            Ok(false) => Ok(None),
            // Adding the values of its components up is all that can still fail.
            Ok(true) => Ok(Some(
                evaluator
                    .component_values(state)
                    .map_or(Err(Stop::Memory), |values| lock(&self.algebra).sum(&values))?,
            )),
            Err(MethodError::Halt(halt)) => Err(halt),
            Err(MethodError::DoesNotApply) => unreachable!("the history is kept"),
        }
    }
}

/// The rules, if a position has several named parts and not all are numbers.
pub(super) fn with_named_parts(game: &DynGame) -> Option<&CompiledRules> {
    game.compiled().filter(|game| game.model().heap_names.len() > 1 && !game.rules().has_integer_positions())
}
