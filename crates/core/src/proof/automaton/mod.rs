//! Automata that read who wins, or one heap's nim value, from the digits of a position.
//!
//! The rules are read as automata too. That decides, for numbers of every size, whether each position's output is the
//! one that its moves give. Where play also ends, the outputs are then right by induction.

mod forms;
mod moves;
mod ranking;
mod reading;
mod sets;

use super::sum::{result_at_bottom, summands};
use super::words::{Words, number};
use super::{Certificate, Checked, Failure, Goal, require};
use crate::error::Halt;
use crate::game::{DynGame, Game, Outcome, Side, State};
use crate::lang::compiled::CompiledRules;
use crate::limits::Reservation;
use crate::msg;
use crate::values::verdict::Verdict;
use forms::{Form, not_linear};
use moves::Relation;
use ranking::Measure;
use reading::Reading;
use sets::{Numeration, Set};

/// By their digits in base 3. The lower digit of an output is for the first player to move, or for both.
const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];
const MOST_NUMBERS: usize = 16;

pub(super) struct Automata {
    game: CompiledRules,
    heap_count: usize,
    /// For a sum, the game of each heap, or of all where they are alike. Each needs an automaton of its nim values.
    summands: Option<Vec<CompiledRules>>,
    checked: Vec<Automaton>,
    unchecked: Option<Automaton>,
    memory: Reservation,
}

struct Automaton {
    numeration: Numeration,
    /// It reads each number of the position less this.
    least: Vec<i128>,
    rows: Vec<Vec<u32>>,
    outputs: Vec<u32>,
}

fn list(word: &str) -> Checked<Vec<i128>> {
    word.split(',').map(|item| number::<i64>(item).map(i128::from)).collect()
}

/// Whether the checker accepts these lines, which follow the word `automaton`. It reads fewer rules than the solver.
pub(crate) fn accepts_automaton(game: &DynGame, text: &str) -> Result<bool, Halt> {
    let mut lines = text.lines().map(Words::new);
    let checked = Automata::new(game, &mut lines.next().unwrap_or(Words::new("")))
        .and_then(|mut automata| lines.try_for_each(|mut words| automata.read(words.word()?, &mut words)));
    match checked {
        Err(Failure::Halt(halt @ Halt::Stop(_))) => Err(halt),
        checked => Ok(checked.is_ok()),
    }
}

impl Automata {
    pub fn new(game: &DynGame, words: &mut Words) -> Checked<Self> {
        let (is_sum, heap_count) = (words.choice(&[("outcomes", false), ("values", true)])?, words.number()?);
        let game = game
            .integer_heaps()
            .filter(|game| !game.has_marks() && !game.model().bans.revisit)
            .ok_or_else(not_linear)?;
        let named = game.model().heap_names.len();
        require(
            heap_count > 0 && (named == 0 || named == heap_count) && (is_sum || heap_count <= MOST_NUMBERS),
            || msg!("proof-bad-line"),
        )?;
        let mut parts = None;
        if is_sum {
            let is_normal = |side| {
                game.stuck(side) == Outcome::Loss
                    && result_at_bottom(game, side).is_none_or(|result| result == Outcome::Loss)
            };
            let summands =
                summands(game, heap_count)?.filter(|_| !game.turn_matters && Side::BOTH.into_iter().all(is_normal));
            parts = Some(summands.ok_or_else(not_linear)?.into_iter().map(|summand| summand.game).collect());
        }
        let memory = game.budget().empty_reservation();
        Ok(Self { game: game.clone(), heap_count, summands: parts, checked: Vec::new(), unchecked: None, memory })
    }

    fn check(&self, automaton: &Automaton, in_pairs: bool, measures: &[Measure]) -> Checked {
        let Automaton { numeration, least, rows, .. } = automaton;
        let is_whole = rows.iter().flatten().all(|&next| (next as usize) < rows.len())
            && rows.first().is_some_and(|row| row[0] == 0);
        require(is_whole && measures.iter().flatten().all(|weights| weights.len() == least.len()), || {
            msg!("proof-bad-line")
        })?;
        let numbers = least.iter().enumerate().map(|(var, &least)| Form::sum(least, &[(1, &Form::var(var))]));
        let mut heaps = numbers.collect::<Checked<Vec<_>>>()?;
        let (game, memory) = match &self.summands {
            None => (&self.game, heaps.split_off(self.heap_count)),
            Some(summands) => {
                // A summand's moves read no other heap, so the others may as well equal it.
                heaps.resize(summands.len(), heaps[0].clone());
                (&summands[self.checked.len()], Vec::new())
            }
        };
        let mut reading =
            Reading { numeration, game, frame: game.frame(), heaps, memory, touched: 0, slots: Default::default() };
        let (mut live, mut endings) = (reading.in_numbers(&numeration.everything(0..least.len())?)?, Vec::new());
        for ending in &game.endings {
            let ended = reading.condition(&live, &ending.condition)?;
            live = numeration.minus(&live, &ended)?;
            endings.push((ended, ending.result));
        }
        let relations = reading.relations(&live, least, self.summands.as_ref().map(|_| self.checked.len()))?;
        require(ranking::play_ends(numeration, &live, &relations, in_pairs, measures)?, || msg!("proof-no-ranking"))?;
        automaton.require_same(&numeration.and(&live, &automaton.where_output(|output| output != 0))?, |output| {
            output != 0
        })?;
        if self.summands.is_some() {
            return automaton.check_values(&live, &relations);
        }
        let sides = &Side::BOTH[..1 + usize::from(game.turn_matters)];
        require(automaton.outputs.iter().all(|&output| output < 3_u32.pow(sides.len() as u32)), || {
            msg!("proof-bad-line")
        })?;
        for &side in sides {
            let own = || relations.iter().filter(|relation| relation.player != Some(side.opponent()));
            let stuck = numeration.minus(&live, &numeration.any(&live, own().map(|relation| relation.set.clone()))?)?;
            for at_least in [Outcome::Win, Outcome::Draw] {
                let left =
                    automaton.where_output(|output| self.outcome(output, side.opponent()).reversed() >= at_least);
                let ended = endings
                    .iter()
                    .filter(|(_, result)| result.for_mover(side) >= at_least)
                    .map(|(ended, _)| ended.clone());
                let targets = numeration
                    .any(&numeration.everything(0..least.len())?, ended.chain([numeration.and(&live, &left)?]))?;
                let good = own()
                    .map(|relation| numeration.and(&relation.set, &targets.renamed(|var| relation.results[0][var])));
                let mut good = good.collect::<Checked<Vec<_>>>()?;
                good.extend((game.stuck(side) >= at_least).then(|| stuck.clone()));
                let short = numeration.minus(&live, &numeration.any(&live, good)?)?;
                automaton.require_same(&short, |output| self.outcome(output, side) < at_least)?;
                let may_draw = game.stuck(side) == Outcome::Draw
                    || endings.iter().any(|(_, result)| result.for_mover(side) == Outcome::Draw);
                if !may_draw && automaton.outputs.iter().all(|output| output % 3 < 2 && output / 3 < 2) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn outcome(&self, output: u32, mover: Side) -> Outcome {
        OUTCOMES[if self.game.turn_matters && mover == Side::Second { output / 3 } else { output % 3 } as usize]
    }
}

impl Automaton {
    /// With words that are not greedy too, if they have such an output.
    fn where_output(&self, test: impl Fn(u32) -> bool) -> Set {
        Set::new(
            (0..self.least.len()).collect(),
            self.rows.clone(),
            self.outputs.iter().map(|&output| test(output)).collect(),
        )
    }

    fn require_same(&self, set: &Set, test: impl Fn(u32) -> bool) -> Checked {
        let own = self.where_output(test);
        require(self.numeration.minus(set, &own)?.is_empty() && self.numeration.minus(&own, set)?.is_empty(), || {
            msg!("proof-wrong-automaton")
        })
    }

    /// An output is 1 more than the value. The heaps above a value must be those at least at it that can move to it.
    fn check_values(&self, live: &Set, relations: &[Relation]) -> Checked {
        let numeration = &self.numeration;
        let count = self.outputs.iter().copied().max().unwrap_or(0);
        self.require_same(live, |output| output > 0)?;
        let mut options: Vec<(Set, u32)> = Vec::new();
        for relation in relations {
            let mut cases = vec![(relation.set.clone(), 0)];
            for (index, heap) in relation.results.iter().enumerate() {
                // Equal heaps cancel in pairs.
                if relation.results[..index].contains(heap)
                    || relation.results.iter().filter(|&other| other == heap).count() % 2 == 0
                {
                    continue;
                }
                cases = reading::then(cases, |set, xor| {
                    let with = |value| {
                        numeration.and(set, &self.where_output(|output| output == value + 1).renamed(|_| heap[0]))
                    };
                    (0..count).map(|value| Ok((with(value)?, xor ^ value))).collect()
                })?;
            }
            options.extend(cases);
        }
        let mut at_least = live.clone();
        for value in 0..count {
            at_least = numeration
                .any(&at_least, options.iter().filter(|option| option.1 == value).map(|option| option.0.clone()))?;
            self.require_same(&at_least, |output| output > value + 1)?;
        }
        Ok(())
    }

    fn output(&self, position: &[i64]) -> Option<u32> {
        let numbers = position.iter().zip(&self.least).map(|(&number, least)| i128::from(number) - least);
        let digits =
            numbers.map(|number| (number >= 0).then(|| self.numeration.digits(number))).collect::<Option<Vec<_>>>()?;
        let letter =
            |place: usize| digits.iter().rev().fold(0, |letter, digits| letter * self.numeration.radix + digits[place]);
        Some(self.outputs[(0..digits[0].len()).fold(0, |state, place| self.rows[state][letter(place)] as usize)])
    }
}

impl Certificate for Automata {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        let wanted = self.summands.as_ref().map_or(1, Vec::len);
        match (keyword, self.unchecked.take()) {
            ("digits", None) if self.checked.len() < wanted => {
                let (numeration, least) = (
                    Numeration::new(list(words.word()?)?, list(words.word()?)?, self.game.budget())?,
                    list(words.word()?)?,
                );
                let (heaps, memory) =
                    if self.summands.is_some() { (1, 0) } else { (self.heap_count, self.game.model().memory.len()) };
                let has_every_heap = least.iter().take(heaps).all(|&least| least <= self.game.numbers.bounds.low);
                require(least.len() == heaps + memory && has_every_heap, || msg!("proof-bad-line"))?;
                self.unchecked = Some(Automaton { numeration, least, rows: Vec::new(), outputs: Vec::new() });
            }
            ("state", Some(mut automaton)) => {
                let (output, row): (u8, Vec<u32>) = (words.number()?, words.map(number).collect::<Checked<_>>()?);
                require(row.len() == automaton.numeration.letters(automaton.least.len())?, || msg!("proof-bad-line"))?;
                self.memory.grow(4 * size_of_val(&row[..]) as u64 + 128)?;
                automaton.rows.push(row);
                automaton.outputs.push(output.into());
                self.unchecked = Some(automaton);
            }
            ("rank", Some(automaton)) => {
                let in_pairs = words.choice(&[("1", false), ("2", true)])?;
                let measures =
                    words.map(|measure| measure.split('/').map(list).collect()).collect::<Checked<Vec<Measure>>>()?;
                self.check(&automaton, in_pairs, &measures)?;
                self.checked.push(automaton);
            }
            _ => return Err(msg!("proof-bad-line").into()),
        }
        Ok(())
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        Ok(self.verdict(start)?.bounds.outcome().is_some_and(|outcome| goal.is_met(outcome, start.mover())))
    }

    fn verdict(&mut self, state: State) -> Checked<Verdict> {
        if state.heaps().len() != self.heap_count || self.checked.len() < self.summands.as_ref().map_or(1, Vec::len) {
            return Ok(Verdict::UNKNOWN);
        }
        let verdict = if self.summands.is_some() {
            let value = |(place, &heap): (usize, &i64)| {
                self.checked[place.min(self.checked.len() - 1)].output(&[heap])?.checked_sub(1)
            };
            state
                .heaps()
                .iter()
                .enumerate()
                .try_fold(0, |xor, heap| Some(xor ^ u64::from(value(heap)?)))
                .map(Verdict::of_grundy)
        } else {
            self.checked[0].output(&state.0[1..]).map(|output| Verdict::of_outcome(self.outcome(output, state.mover())))
        };
        Ok(verdict.unwrap_or(Verdict::UNKNOWN))
    }
}
