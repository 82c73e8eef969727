//! The nim values of single heaps, as the library's users get them.

use super::period::{self, Repeat};
use super::resume::{self, Checkpoints};
use super::table::HeapTable;
use super::values::{NimValues, Value, with_values};
use crate::error::{Error, Halt, Problem};
use crate::game::Side;
use crate::lang::Rules;
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::eval::Compiler;
use crate::lang::eval::reads::Parts;
use crate::limits::{Budget, Limits, Stop};
use crate::msg;
use crate::solve::methods::nim::form::Form;

/// Looking for a period that cannot be proved is optional, and gets no more time than this.
const SECONDS_TO_OBSERVE: f64 = 3.0;

/// An endless set of takes is listed so far at first, and then ever further, so that a limit leaves the most values.
const FIRST_LISTED_HEAPS: u64 = 1 << 20;

/// The Sprague-Grundy values of the single heaps 0, 1, 2, ..., whatever the rules' `start` and `ask` lines say.
///
/// A heap that is outside `numbers`, or at which the game is over, has the value 0.
#[derive(Clone, Debug)]
pub struct NimSequence {
    /// The values from the heap `lowest` on, as far as they were computed. Those before it are 0.
    stored: NimValues,
    lowest: u64,
    /// Counted from `lowest`.
    repeat: Option<Repeat>,
    upto: u64,
    stop: Option<Stop>,
    max_memory: u64,
}

impl NimSequence {
    /// Works out the values of the heaps up to `upto`, and no further than a proof of their period needs.
    ///
    /// A limit is no error: the sequence is then shorter, and [`Self::stop`] names the limit.
    pub fn compute(rules: &Rules, upto: u64, limits: &Limits) -> Result<Self, Error> {
        Self::run(rules, upto, limits, None)
    }

    /// The same, but hands the host a checkpoint now and then, and goes on from the `last` one, if there is one.
    ///
    /// A checkpoint that is damaged, or was made for other rules, is an error, and none is saved in its place.
    pub fn compute_with_checkpoints(
        rules: &Rules,
        upto: u64,
        limits: &Limits,
        last: Option<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::run(rules, upto, limits, Some(last))
    }

    fn run(rules: &Rules, upto: u64, limits: &Limits, checkpoint: Option<Option<Vec<u8>>>) -> Result<Self, Error> {
        let to_error = |halt| match halt {
            Halt::Stop(stop) => Error::from(stop),
            Halt::Problem(problem) => rules.error(*problem),
        };
        let budget = Budget::new(limits);
        let game = game_of_one_heap(rules, upto, &budget).map_err(to_error)?;
        let last = checkpoint.as_ref().and_then(Option::as_deref).unwrap_or_default();
        let first_reach = upto.min(FIRST_LISTED_HEAPS.max(last.len() as u64));
        let (form, mut reach) = match form_of(&game, first_reach) {
            _ if resume::is_without_form(last, rules) => (None, upto),
            Some(form @ (Form::Subtraction { complete: false, .. }, _)) => (Some(form), first_reach),
            form if first_reach == upto => (form, upto),
            _ => (form_of(&game, upto), upto),
        };
        let (mut table, lowest) = match &form {
            Some((form, lowest)) => (HeapTable::of_form(form, reach - lowest, &budget), *lowest),
            None => (HeapTable::of_moves(&game, upto), 0),
        };
        let identity = || resume::identity(rules, form.as_ref().map(|(form, _)| form));
        let checkpoints = checkpoint.map(|last| Checkpoints::begin(identity(), last, &mut table, &budget));
        let mut checkpoints = checkpoints.transpose().map_err(to_error)?;
        let mut stop = checkpoints.as_ref().and_then(|_| table.look_for_period().err());
        while stop.is_none() && !table.covers(upto - lowest) {
            let stepped = if table.covers(reach - lowest) {
                reach = upto.min(reach.saturating_mul(2));
                list_further(&mut table, &game, reach)
            } else {
                table.step().map(drop)
            };
            match stepped {
                Err(Halt::Stop(reason)) => stop = Some(reason),
                other => other.map_err(to_error)?,
            }
            budget.progress(lowest + table.values.length() as u64, Some(upto + 1));
            checkpoints.iter_mut().for_each(|checkpoints| checkpoints.save_if_due(&table.values, &budget));
        }
        checkpoints.iter().for_each(|checkpoints| checkpoints.save(&table.values, &budget));
        match stop {
            Some(stop) if table.values.length() == 0 => Err(stop.into()),
            _ => {
                let stop = stop.filter(|_| !table.covers(upto - lowest));
                Ok(Self {
                    stored: table.values,
                    lowest,
                    repeat: table.repeat,
                    upto,
                    stop,
                    max_memory: limits.max_memory,
                })
            }
        }
    }

    /// Whether `numbers` allows each heap from 0 to `last`.
    pub fn allowed_heaps(rules: &Rules, last: u64, limits: &Limits) -> Option<Vec<bool>> {
        let game = game_of_one_heap(rules, last, &Budget::new(limits)).ok()?;
        let mut generator = MoveGenerator::new(&game);
        (0..=last).map(|heap| generator.allows_number(heap.into()).ok()).collect()
    }

    /// The last heap that was asked for.
    pub fn upto(&self) -> u64 {
        self.upto
    }

    /// The last heap of the sequence: [`Self::upto`], unless a limit came first.
    pub fn last_heap(&self) -> u64 {
        if self.stop.is_some() { self.last_stored() } else { self.upto }
    }

    /// The limit that cut the sequence short.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// One heap's value. With a proved period, every heap has one.
    #[inline]
    pub fn get(&self, heap: u64) -> Option<u64> {
        let Some(index) = heap.checked_sub(self.lowest) else { return Some(0) };
        self.stored.get(index).or_else(|| self.stored.get(self.repeat?.fold(index)))
    }

    /// The values of the heaps from 0 to [`Self::last_heap`].
    pub fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        (0..=self.last_heap()).map_while(|heap| self.get(heap))
    }

    /// The same values, contiguous in memory. The first call writes out what the period stands for, within the memory
    /// limit; later calls change nothing, so the values stay where they are while the sequence lives.
    pub fn values(&mut self) -> Result<&NimValues, Error> {
        let length = self.last_heap() + 1;
        if self.lowest > 0 || self.stored.length() as u64 != length {
            let mut all = self.stored.emptied();
            with_values!(&mut all, all => {
                let mut memory = Budget::new(&Limits { max_memory: self.max_memory, ..Limits::default() }).empty_reservation();
                memory.make_room(all, usize::try_from(length).map_err(|_| Stop::Memory)?)?;
            });
            self.iter().for_each(|value| all.push(value as u32));
            (self.repeat, self.stored, self.lowest) = (self.period(), all, 0);
        }
        Ok(&self.stored)
    }

    /// The period, if a theorem proves it from the values up to [`Self::upto`].
    pub fn period(&self) -> Option<Repeat> {
        self.repeat.map(|repeat| self.counted_from_zero(repeat))
    }

    /// A period that the values show and nothing proves. It may well fail later, so no result rests on it.
    pub(crate) fn observed_period(&self) -> Option<Repeat> {
        let budget = Budget::new(&Limits { max_seconds: Some(SECONDS_TO_OBSERVE), ..Limits::default() });
        let observed = with_values!(&self.stored, values => period::observed(&values[..], &budget));
        Some(self.counted_from_zero(observed.ok()??))
    }

    /// The largest value, and the least heap that has it.
    pub fn max(&self) -> (u64, u64) {
        let (largest, index) = with_values!(&self.stored, values => {
            let largest = values.iter().copied().max().unwrap_or(0);
            (largest.index() as u64, values.iter().position(|&value| value == largest).unwrap_or(0) as u64)
        });
        (largest, if largest == 0 { 0 } else { self.lowest + index })
    }

    /// The heaps of value 0, which are lost for the player to move, ascending.
    pub fn zeros(&self) -> impl Iterator<Item = u64> + '_ {
        let end = self.last_zero().map_or(0, |last| last + 1);
        (0..end).filter(|&heap| self.get(heap) == Some(0))
    }

    /// How many heaps have the value 0.
    pub fn zero_count(&self) -> u64 {
        let count = |from: u64, to: u64| {
            with_values!(&self.stored, values => values[from as usize..to as usize].iter().filter(|&&value| value == 0).count())
                as u64
        };
        let length = self.last_heap() + 1 - self.lowest;
        self.lowest
            + match self.repeat {
                Some(repeat @ Repeat { preperiod, period }) => {
                    (length - preperiod) / period * count(preperiod, preperiod + period) + count(0, repeat.fold(length))
                }
                None => count(0, length),
            }
    }

    /// The last heap of value 0.
    pub(crate) fn last_zero(&self) -> Option<u64> {
        let last = self.last_heap();
        let last_period = self.repeat.map_or(1, |repeat| repeat.period);
        (last + 1 - last_period..=last).rfind(|&heap| self.get(heap) == Some(0)).or_else(|| {
            let stored = with_values!(&self.stored, values => values.iter().rposition(|&value| value == 0));
            stored.map(|index| self.lowest + index as u64).or(self.lowest.checked_sub(1))
        })
    }

    /// The heaps before this one are below `numbers`.
    pub(crate) fn lowest_heap(&self) -> u64 {
        self.lowest
    }

    fn last_stored(&self) -> u64 {
        self.lowest + self.stored.length() as u64 - 1
    }

    /// The zeros before `lowest` may happen to fit the period too.
    fn counted_from_zero(&self, Repeat { preperiod, period }: Repeat) -> Repeat {
        let from = self.lowest + preperiod;
        let fitting = (1..=from.min(period)).take_while(|back| self.get(from - back) == self.get(from - back + period));
        let fitting = fitting.count() as u64;
        Repeat { preperiod: if period == 1 && fitting == 1 { 0 } else { from - fitting }, period }
    }
}

/// The game that a single heap plays under these rules, if it has nim values.
fn game_of_one_heap(rules: &Rules, upto: u64, budget: &Budget) -> Result<CompiledRules, Halt> {
    let (compiler, model) = (Compiler::new(rules, budget), rules.model());
    if i64::try_from(upto).is_err() {
        return Err(Problem::new(msg!("nim-upto-too-large", limit = i64::MAX)).into());
    }
    if let Some(&slot) = compiler.parameters(&Parts::of_play(model)).first() {
        let name = &model.slot_names[slot];
        let problem = Problem::new(msg!("nim-reads-parameter", name = name));
        return Err(problem.help(msg!("nim-reads-parameter-help", name = name)).into());
    }
    let game = CompiledRules::new(&compiler, &vec![0; model.parameter_count])?;
    if let Some(reason) = game.why_no_grundy() {
        return Err(Problem::new(reason).help(msg!("nim-solve-help")).into());
    }
    let heap_count = model.heap_names.len().max(1);
    let refusal = |reason| Err(Problem::new(reason).help(msg!("nim-ask-help")).into());
    match game.as_sum(heap_count) {
        Some(mut sum) if sum.parts.len() == 1 => Ok(sum.parts.remove(0)),
        _ if !game.has_only_heaps() || model.bans.revisit => refusal(msg!("nim-more-than-a-heap")),
        _ if heap_count > 1 || game.splits() => {
            if heap_count > 1 {
                budget.check()?;
            }
            refusal(msg!("nim-not-a-sum"))
        }
        _ => Ok(game),
    }
}

/// Puts a table with the takes up to the heap `reach` in this one's place, and keeps its values.
fn list_further(table: &mut HeapTable, game: &CompiledRules, reach: u64) -> Result<(), Halt> {
    let (form, lowest) = form_of(game, reach).ok_or_else(|| game.budget().check().err().unwrap_or(Stop::Memory))?;
    let mut larger = HeapTable::of_form(&form, reach - lowest, game.budget());
    with_values!(&table.values, values => larger.resume(values.iter().map(|value| value.index() as u32)))?;
    *table = larger;
    Ok(())
}

/// The form of the heaps up to `upto`, and the heap that it counts as 0.
fn form_of(game: &CompiledRules, upto: u64) -> Option<(Form, u64)> {
    let is_plain = game.endings.is_empty() && game.allowed.is_empty() && game.as_sum(1).is_some();
    let lowest = game.lowest_heap().filter(|_| is_plain && game.numbers.bounds.contains(upto.into()))?;
    Some((game.heap_form(Side::First, upto)?, lowest))
}
