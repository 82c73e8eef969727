//! The values of single heaps, for a game whose heaps are independent.
//!
//! Each listed value is worked out again from the heap's legal moves, which must lead to heaps listed before it, so
//! play ends. Other heaps get their values from a theorem, if the rules have the form that it needs.

mod form;
mod independence;
mod linear;

use hashbrown::HashMap;

use super::notation::Name;
use super::words::{Words, number};
use super::{Certificate, Checked, Goal, require};
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::compiled::CompiledRules;
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Reservation};
use crate::msg;
use form::Form;
pub(super) use independence::{Summand, result_at_bottom, summands};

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

/// What gives the values of the heaps that are not listed. It counts them from the lowest heap.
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
    /// Any number may be taken, up to this share of the heap.
    Share(Box<dyn Fn(u64) -> u64 + Send>),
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
        let within = self.theorem.as_ref().filter(|&&(_, lowest, last)| (lowest..=last).contains(&heap));
        let Some(&(ref theorem, lowest, _)) = within else { return Ok(None) };
        let mut heap = (heap - lowest) as u64;
        Ok(match *theorem {
            Theorem::Period { from, length } => {
                let folded = heap.checked_sub(from).map(|beyond| from + beyond % length);
                folded.and_then(|folded| self.listed(lowest + folded as i64)).map(u64::from)
            }
            Theorem::Run { least, most } => Some(heap % (least + most) / least),
            // Where the share does not grow, a heap has the value of the one that has just gone out of its reach.
            Theorem::Share(ref share) => {
                while heap > 0 && share(heap) == share(heap - 1) {
                    budget.check()?;
                    heap = if share(heap) == 0 { 0 } else { heap - share(heap) - 1 };
                }
                Some(share(heap))
            }
        })
    }
}

pub(super) struct Sum {
    game: CompiledRules,
    theory: Theory,
    /// For each player, whether he wins if he cannot move from the least of `numbers`, and from any other heap.
    wins_if_stuck: [[bool; 2]; 2],
    /// The numbers of heaps for which the game is known to be this sum.
    heap_counts: Vec<usize>,
    parts: Vec<(Summand, Values)>,
    memory: Reservation,
}

impl Sum {
    pub fn new(starts: &GameStarts<DynGame>, words: &mut Words) -> Checked<Self> {
        let theories = [("normal", Theory::Normal), ("misere", Theory::Misere), ("outcomes", Theory::Outcomes)];
        let (theory, heap_count, wrong_form) = (words.choice(&theories)?, words.number()?, || msg!("proof-wrong-form"));
        require(starts.runs().any(|run| run.heap_count == heap_count), || msg!("proof-other-game"))?;
        let game = starts.game.integer_heaps().ok_or_else(wrong_form)?.clone();
        let summands = summands(&game, heap_count)?.ok_or_else(wrong_form)?;
        let results = Side::BOTH.map(|side| {
            let stuck = starts.game.stuck(side);
            [result_at_bottom(&game, side).unwrap_or(stuck), stuck]
        });
        let is_impartial = summands.iter().all(|summand| !summand.game.turn_matters) && results[0] == results[1];
        let fits = match theory {
            Theory::Normal => is_impartial && results[0] == [Outcome::Loss; 2],
            Theory::Misere => is_impartial && results[0][0] == Outcome::Win && !game.splits(),
            Theory::Outcomes => heap_count == 1 && !game.splits(),
        };
        require(fits && !results.as_flattened().contains(&Outcome::Draw), wrong_form)?;
        let wins_if_stuck = results.map(|results| results.map(|result| result == Outcome::Win));
        let parts = summands.into_iter().map(|summand| (summand, Values::default())).collect();
        let memory = game.budget().empty_reservation();
        Ok(Self { game, theory, wins_if_stuck, heap_counts: vec![heap_count], parts, memory })
    }

    /// Visits the value after each of a player's moves, until `visit` says that it has seen enough.
    fn options(&mut self, part: usize, heap: i64, side: Side, mut visit: impl FnMut(u32) -> bool) -> Checked {
        let ((summand, values), mut unlisted) = (&mut self.parts[part], None);
        summand.options(heap, side, |left| {
            let value = left.and_then(|left| left.iter().try_fold(0, |all, &heap| Some(all ^ values.listed(heap)?)));
            unlisted =
                value.is_none().then(|| msg!("proof-no-reply", at = heap, to = Name::Cells(left.unwrap_or(&[]))));
            value.is_some_and(|value| !visit(value))
        })?;
        unlisted.map_or(Ok(()), |reason| Err(reason.into()))
    }

    fn wins_if_stuck(&self, heap: i64, side: Side) -> bool {
        self.wins_if_stuck[side as usize][usize::from(i128::from(heap) != self.game.numbers.bounds.low)]
    }

    fn true_value(&mut self, part: usize, heap: i64) -> Checked<u32> {
        if self.theory == Theory::Outcomes {
            let is_shared = !self.parts[0].0.game.turn_matters && self.wins_if_stuck[0] == self.wins_if_stuck[1];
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
        let (summand, values) = &mut self.parts[part];
        let is_new = values.listed(heap).is_none() && summand.allows(heap)?;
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
        let (game, (summand, values), wrong_form) = (&self.game, &mut self.parts[part], || msg!("proof-wrong-form"));
        let bottom = i64::try_from(game.numbers.bounds.low).ok().filter(|bottom| (0..=last).contains(bottom));
        let bottom = bottom.filter(|&bottom| game.numbers.is_whole_range() && (bottom <= 1 || !game.splits()));
        let bottom = bottom.ok_or_else(wrong_form)?;
        // The parts of a split add up to the heap only if they are counted from 0, even where no heap is 0.
        let lowest = if game.splits() { 0 } else { bottom };
        let [Some(form), Some(seconds_form)] = Side::BOTH.map(|side| Form::read(summand, side, lowest, last)) else {
            game.budget().check()?;
            return Err(wrong_form().into());
        };
        let (theorem, count) = if let Some((from, length)) = period {
            let from = from.saturating_sub(lowest).max(0) as u64;
            let counts = form.heaps_for_period(from, length).zip(seconds_form.heaps_for_period(from, length));
            (Theorem::Period { from, length }, counts.map(|(first, second)| first.max(second)).ok_or_else(wrong_form)?)
        } else {
            let run = form.one_run().map(|(least, most)| Theorem::Run { least, most });
            let formula = run.or_else(|| Some(Theorem::Share(Box::new(form.share()?))));
            let formula = formula.filter(|_| self.theory != Theory::Outcomes && lowest == bottom);
            (formula.ok_or_else(wrong_form)?, ((last - lowest) as u64).min(FORMULA_SAMPLE) + 1)
        };
        values.theorem = Some((theorem, lowest, last));
        for heap in bottom..lowest.saturating_add_unsigned(count) {
            let value = values.listed(heap).ok_or_else(|| msg!("proof-too-few-values", at = heap))?;
            let agrees = values.by_theorem(heap, game.budget())?.is_none_or(|other| other == u64::from(value));
            require(agrees, || msg!("proof-breaks-pattern", at = heap))?;
        }
        Ok(())
    }

    /// The rules of a heap that stays alone may also read `total` and the like, so it makes a sum of its own.
    fn covers(&mut self, heap_count: usize) -> Checked<bool> {
        let is_alone = |count: usize| count == 1 && !self.game.splits();
        let Err(place) = self.heap_counts.binary_search(&heap_count) else { return Ok(true) };
        let is_same = self.game.heaps_are_alike
            && !is_alone(heap_count)
            && !is_alone(self.heap_counts[0])
            && summands(&self.game, heap_count)?.is_some();
        Ok(is_same.then(|| self.heap_counts.insert(place, heap_count)).is_some())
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
        if !self.covers(start.heaps().len())? {
            return Ok(false);
        }
        let (mut xor, mut largest) = (0, 0);
        for (place, &heap) in start.heaps().iter().enumerate() {
            let values = &self.parts[place.min(self.parts.len() - 1)].1;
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
