//! The values of single heaps, for a game whose heaps are independent.
//!
//! Each listed value is worked out again from the heap's legal moves, which must lead to heaps listed before it, so
//! play ends. Other heaps get their values from a theorem, if the rules have the form that it needs.

use std::ops::ControlFlow::{Break, Continue};

use hashbrown::HashMap;

use super::notation::Name;
use super::words::{Words, number};
use super::{Certificate, Checked, Goal, require};
use crate::game::{MoveResult, Outcome, Side, State, header};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Reservation};
use crate::msg;
use crate::solve::methods::nim::form::{self, Form, Share};

/// A formula must agree with the listed values of the first heaps, up to this one.
pub(crate) const FORMULA_SAMPLE: u64 = 255;
const BYTES_PER_SCATTERED_HEAP: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Theory {
    /// Sprague and Grundy: the player to move loses where the values XOR to 0.
    Normal,
    /// Bouton's rule for misère Nim. It holds where every heap of value 0 that can move can move to value 1.
    Misere,
    /// One heap. Bit 0 of its value says that the first player wins if he is to move, bit 1 that the second does.
    Outcomes,
}

/// What gives the values of the heaps that are not listed. It counts them from [`CompiledRules::lowest_heap`].
#[derive(Clone, Copy)]
enum Theorem {
    Period {
        from: u64,
        length: u64,
    },
    /// Any number from `least` to `most` may be taken.
    Run {
        least: u64,
        most: u64,
    },
    Share(Share),
}

#[derive(Default)]
struct Values {
    /// The first heap listed, and the values of those that follow it without a gap.
    first: i64,
    consecutive: Vec<u32>,
    scattered: HashMap<i64, u32>,
    /// With the heap that it counts as 0, and the last that it holds for.
    theorem: Option<(Theorem, i64, i64)>,
}

impl Values {
    fn listed(&self, heap: i64) -> Option<u32> {
        let index = usize::try_from(heap.checked_sub(self.first).unwrap_or(-1)).unwrap_or(usize::MAX);
        self.consecutive.get(index).or_else(|| self.scattered.get(&heap)).copied()
    }

    fn by_theorem(&self, heap: i64, budget: &Budget) -> Checked<Option<u64>> {
        let within = self.theorem.filter(|&(_, lowest, last)| (lowest..=last).contains(&heap));
        let Some((theorem, lowest, _)) = within else { return Ok(None) };
        let mut heap = (heap - lowest) as u64;
        Ok(match theorem {
            Theorem::Period { from, length } => {
                let folded = heap.checked_sub(from).map(|beyond| from + beyond % length);
                folded.and_then(|folded| self.listed(lowest + folded as i64)).map(u64::from)
            }
            Theorem::Run { least, most } => Some(heap % (least + most) / least),
            // Where the share does not grow, a heap has the value of the one that has just gone out of its reach.
            Theorem::Share(share) => {
                while heap > 0 && share.of(heap) == share.of(heap - 1) {
                    budget.check()?;
                    heap = if share.of(heap) == 0 { 0 } else { heap - share.of(heap) - 1 };
                }
                Some(share.of(heap))
            }
        })
    }
}

/// How many heaps, from the lowest on, must show a period for it to last for ever. `from` is at least 1.
pub(crate) fn heaps_for_period(form: &Form, reach: u64, from: u64, length: u64) -> Option<u64> {
    let first_period = from.checked_add(length).filter(|_| from > 0 && length > 0)?;
    match form {
        // Each value is a fixed function of those within the largest take before it.
        Form::Subtraction { takes, .. } => first_period.checked_add(takes.up_to(reach).largest().max(1)),
        Form::Breaking { code, .. } if code.split.is_empty() => {
            first_period.checked_add(code.largest_take() as u64 + 1)
        }
        // Guy and Smith, 1956.
        Form::Breaking { code, .. } if !code.unequal => {
            first_period.checked_mul(2)?.checked_add(code.largest_take() as u64)
        }
        _ => None,
    }
}

pub(super) struct Sum {
    game: CompiledRules,
    sum: form::Sum,
    theory: Theory,
    /// The numbers of heaps for which the game is known to be this sum.
    heap_counts: Vec<usize>,
    parts: Vec<(MoveGenerator, Values)>,
    memory: Reservation,
}

impl Sum {
    pub fn new(starts: &GameStarts, words: &mut Words) -> Checked<Self> {
        let theories = [("normal", Theory::Normal), ("misere", Theory::Misere), ("outcomes", Theory::Outcomes)];
        let (game, theory, heap_count) = (starts.game.clone(), words.choice(&theories)?, words.number()?);
        require(starts.runs().any(|run| run.heap_count == heap_count), || msg!("proof-other-game"))?;
        let sum = game.as_sum(heap_count);
        game.budget().check()?;
        let sum = sum.filter(|sum| match theory {
            Theory::Normal => sum.is_normal(),
            Theory::Misere => sum.is_impartial() && sum.wins_at_bottom == [true; 2] && !game.splits(),
            Theory::Outcomes => heap_count == 1 && !game.splits(),
        });
        let sum = sum.ok_or(msg!("proof-wrong-form"))?;
        let parts = sum.parts.iter().map(|part| (MoveGenerator::new(part), Values::default())).collect();
        Ok(Self { memory: game.budget().empty_reservation(), game, sum, theory, heap_counts: vec![heap_count], parts })
    }

    /// Visits the value after each of a player's moves, until `visit` says that it has seen enough.
    fn options(&mut self, part: usize, heap: i64, side: Side, mut visit: impl FnMut(u32) -> bool) -> Checked {
        let ((mover, values), mut unlisted) = (&mut self.parts[part], None);
        mover.for_each(State(&[header(1, side), heap]), |step| {
            let value = step.state.heaps().iter().try_fold(0, |all, &heap| Some(all ^ values.listed(heap)?));
            match value.filter(|_| step.after == MoveResult::Continues) {
                Some(value) if !visit(value) => return Continue(()),
                Some(_) => {}
                None => unlisted = Some(msg!("proof-no-reply", at = heap, to = Name::Cells(step.state.heaps()))),
            }
            Break(())
        })?;
        unlisted.map_or(Ok(()), |reason| Err(reason.into()))
    }

    fn wins_if_stuck(&self, heap: i64, side: Side) -> bool {
        let is_bottom = i128::from(heap) == self.game.numbers.bounds.low;
        if is_bottom { self.sum.wins_at_bottom[side as usize] } else { self.sum.stuck_wins }
    }

    fn true_value(&mut self, part: usize, heap: i64) -> Checked<u32> {
        if self.theory == Theory::Outcomes {
            let is_shared = self.sum.is_impartial() && self.sum.wins_at_bottom[0] == self.sum.wins_at_bottom[1];
            return Side::BOTH.into_iter().try_fold(0, |bits, side| {
                if is_shared && side == Side::Second {
                    return Ok(bits | bits << 1);
                }
                let mut wins = self.wins_if_stuck(heap, side);
                self.options(part, heap, side, |value| {
                    wins = value >> side.opponent() as u32 & 1 == 0;
                    wins
                })?;
                Ok(bits | u32::from(wins) << side as u32)
            });
        }
        let mut seen: Vec<bool> = Vec::new();
        self.options(part, heap, Side::First, |value| {
            seen.resize(seen.len().max(value as usize + 1), false);
            seen[value as usize] = true;
            false
        })?;
        let value = seen.iter().take_while(|&&is_seen| is_seen).count() as u32;
        let is_tame = if seen.is_empty() { self.wins_if_stuck(heap, Side::First) } else { value > 0 || seen[1] };
        require(is_tame || self.theory != Theory::Misere, || msg!("proof-wrong-form"))?;
        Ok(value)
    }

    fn add_value(&mut self, part: usize, heap: i64, value: u32) -> Checked {
        let (mover, values) = &mut self.parts[part];
        let is_new = values.listed(heap).is_none() && mover.allows_number(heap.into())?;
        require(is_new && self.true_value(part, heap)? == value, || msg!("proof-wrong-value", at = heap))?;
        let values = &mut self.parts[part].1;
        values.first = if values.consecutive.is_empty() { heap } else { values.first };
        if heap.checked_sub(values.first) == Some(values.consecutive.len() as i64) {
            self.memory.make_room(&mut values.consecutive, 1)?;
            values.consecutive.push(value);
        } else {
            self.memory.grow(BYTES_PER_SCATTERED_HEAP)?;
            values.scattered.insert(heap, value);
        }
        Ok(())
    }

    /// Takes in a period, or without one a formula, for the heaps up to `last`.
    fn add_theorem(&mut self, part: usize, last: i64, period: Option<(i64, u64)>) -> Checked {
        let (game, wrong_form) = (&self.sum.parts[part], || msg!("proof-wrong-form"));
        let lowest = game.lowest_heap().map(|lowest| lowest as i64).filter(|&lowest| lowest <= last);
        let lowest = lowest.ok_or_else(wrong_form)?;
        let reach = (last - lowest) as u64;
        let [Some(form), Some(seconds_form)] = Side::BOTH.map(|side| game.heap_form(side, last as u64)) else {
            return Err(wrong_form().into());
        };
        let (theorem, count) = match (period, &form) {
            (Some((from, length)), _) => {
                let from = from.saturating_sub(lowest).max(0) as u64;
                let counts = [&form, &seconds_form].map(|form| heaps_for_period(form, reach, from, length));
                let [Some(first), Some(second)] = counts else { return Err(wrong_form().into()) };
                (Theorem::Period { from, length }, first.max(second))
            }
            (None, Form::Subtraction { takes, .. }) if self.theory != Theory::Outcomes => {
                let &[(least, most)] = takes.runs() else { return Err(wrong_form().into()) };
                (Theorem::Run { least, most }, reach.min(FORMULA_SAMPLE) + 1)
            }
            (None, &Form::Share(share)) if self.theory != Theory::Outcomes => {
                (Theorem::Share(share), reach.min(FORMULA_SAMPLE) + 1)
            }
            _ => return Err(wrong_form().into()),
        };
        let values = &mut self.parts[part].1;
        values.theorem = Some((theorem, lowest, last));
        // Where heaps split and `numbers` begins at 1, the heap that counts as 0 never occurs.
        let first = lowest.max(game.numbers.bounds.low as i64);
        for heap in first..lowest.saturating_add_unsigned(count) {
            let value = values.listed(heap).ok_or_else(|| msg!("proof-too-few-values", at = heap))?;
            let agrees = values.by_theorem(heap, game.budget())?.is_none_or(|other| other == u64::from(value));
            require(agrees, || msg!("proof-breaks-pattern", at = heap))?;
        }
        Ok(())
    }

    /// The rules of a heap that stays alone may also read `total` and the like, so it makes a sum of its own.
    fn covers(&mut self, heap_count: usize) -> bool {
        let is_alone = |count: usize| count == 1 && !self.game.splits();
        let Err(place) = self.heap_counts.binary_search(&heap_count) else { return true };
        let is_same = self.game.heaps_are_alike
            && !is_alone(heap_count)
            && !is_alone(self.heap_counts[0])
            && self.game.as_sum(heap_count).is_some();
        is_same.then(|| self.heap_counts.insert(place, heap_count)).is_some()
    }
}

impl Certificate for Sum {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        let (part, heap) = (words.number::<usize>()?.wrapping_sub(1), words.number::<i64>()?);
        require(part < self.parts.len(), || msg!("proof-wrong-form"))?;
        match keyword {
            "values" => (0..).zip(words).try_for_each(|(offset, value)| {
                self.add_value(part, heap.checked_add(offset).ok_or_else(|| msg!("proof-bad-line"))?, number(value)?)
            }),
            "period" => self.add_theorem(part, heap, Some((words.number()?, words.number()?))),
            "formula" => self.add_theorem(part, heap, None),
            _ => Err(msg!("proof-bad-line").into()),
        }
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        if !self.covers(start.heaps().len()) {
            return Ok(false);
        }
        let (mut xor, mut largest) = (0, 0);
        for (place, &heap) in start.heaps().iter().enumerate() {
            let values = &self.parts[self.sum.part_of(place)].1;
            let value = match values.listed(heap) {
                Some(value) => Some(value.into()),
                None => values.by_theorem(heap, self.game.budget())?,
            };
            let value = value.ok_or_else(|| msg!("proof-too-few-values", at = heap))?;
            (xor, largest) = (xor ^ value, value.max(largest));
        }
        let wins = match self.theory {
            Theory::Normal => xor != 0,
            Theory::Misere => xor != u64::from(largest <= 1),
            Theory::Outcomes => xor >> start.mover() as u32 & 1 == 1,
        };
        Ok(goal.is_met(if wins { Outcome::Win } else { Outcome::Loss }, start.mover()))
    }
}
