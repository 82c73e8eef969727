//! Sums that their heaps' canonical forms decide, or in misère play their reduced forms.
//!
//! Forms can be far too long to write down. So the checker makes each anew, by the definition, from a heap's legal moves.

use hashbrown::HashMap;

use super::sum::{Summand, result_at_bottom, summands};
use super::words::Words;
use super::{Certificate, Checked, Goal};
use crate::error::Halt;
use crate::game::{DynGame, Outcome, Side, State};
use crate::limits::{Reservation, Stop};
use crate::msg;
use crate::recursion::Depth;
use crate::values::Algebra;
use crate::values::canonical::Calculator;
use crate::values::misere::MisereForms;

const BYTES_PER_HEAP: u64 = 96;

/// Whether the certificate serves starts of so many heaps.
pub(crate) fn has_forms(game: &DynGame, heap_count: usize) -> Result<bool, Halt> {
    Ok(independent_heaps(game, heap_count)?.is_some())
}

fn independent_heaps(game: &DynGame, heap_count: usize) -> Result<Option<Vec<Summand>>, Halt> {
    let (Some(rules), stuck) = (game.compiled(), game.stuck(Side::First)) else { return Ok(None) };
    let ends_alike = |side| game.stuck(side) == stuck && result_at_bottom(rules, side).is_none_or(|it| it == stuck);
    let has_theory = stuck == Outcome::Loss || stuck == Outcome::Win && !game.turn_matters;
    let is_plain = rules.endings.is_empty() || game.integer_heaps().is_some();
    if has_theory && is_plain && !game.has_scores() && Side::BOTH.into_iter().all(ends_alike) {
        return summands(rules, heap_count);
    }
    Ok(None)
}

pub(super) fn certificate(game: &DynGame) -> Box<dyn Certificate> {
    match game.stuck(Side::First) {
        Outcome::Win => Box::new(Forms::new(game, MisereForms::new(game.budget()))),
        _ => Box::new(Forms::new(game, Calculator::new(game.budget()))),
    }
}

struct Forms<A: Algebra> {
    game: DynGame,
    algebra: A,
    /// By the number of heaps in a start.
    parts: HashMap<usize, Vec<Part<A::Value>>>,
    memory: Reservation,
}

struct Part<V> {
    summand: Summand,
    /// `None` while it is being worked out.
    values: HashMap<i64, Option<V>>,
}

impl<A: Algebra> Forms<A> {
    fn new(game: &DynGame, algebra: A) -> Self {
        Self { game: game.clone(), algebra, parts: HashMap::new(), memory: game.budget().empty_reservation() }
    }

    fn value(&mut self, part: &mut Part<A::Value>, heap: i64, depth: Depth) -> Checked<A::Value> {
        if let Some(known) = part.values.get(&heap) {
            return Ok(known.ok_or(msg!("no-value-cycle"))?);
        }
        self.game.budget().check()?;
        self.memory.grow(BYTES_PER_HEAP)?;
        part.values.insert(heap, None);
        let mut options = [Vec::new(), Vec::new()];
        for side in Side::BOTH.into_iter().take(if A::IS_PARTISAN { 2 } else { 1 }) {
            let (mut moves, mut memory) = (Vec::new(), self.game.budget().empty_reservation());
            let mut has_room = true;
            part.summand.options(heap, side, |left| {
                moves.push(left.map(<[i64]>::to_vec));
                has_room = memory.grow(BYTES_PER_HEAP).is_ok();
                has_room
            })?;
            has_room.then_some(()).ok_or(Stop::Memory)?;
            for left in moves {
                let left = left.ok_or(msg!("value-too-large"))?.into_iter();
                let terms = left.map(|heap| depth.descend(|depth| self.value(part, heap, depth)));
                let terms = terms.collect::<Checked<Vec<_>>>()?;
                options[side as usize].push(self.algebra.sum(&terms)?);
            }
        }
        let value = self.algebra.of_options([&options[0], &options[1]])?;
        part.values.insert(heap, Some(value));
        Ok(value)
    }
}

impl<A: Algebra> Certificate for Forms<A> {
    fn read(&mut self, _: &str, _: &mut Words) -> Checked {
        Err(msg!("proof-bad-line").into())
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        let heaps = start.heaps();
        let mut parts = match self.parts.remove(&heaps.len()) {
            Some(parts) => parts,
            None => {
                let summands = independent_heaps(&self.game, heaps.len())?.ok_or(msg!("proof-wrong-form"))?;
                summands.into_iter().map(|summand| Part { summand, values: HashMap::new() }).collect()
            }
        };
        let (last, mut terms) = (parts.len() - 1, Vec::new());
        for (place, &heap) in heaps.iter().enumerate() {
            let part = &mut parts[place.min(last)];
            part.summand.put_among(heaps);
            terms.push(self.value(part, heap, Depth::default())?);
        }
        self.parts.insert(heaps.len(), parts);
        let is_won = self.algebra.is_won(&terms, start.mover(), &mut { u64::MAX })?.ok_or(Stop::Time)?;
        Ok(goal.is_met(if is_won { Outcome::Win } else { Outcome::Loss }, start.mover()))
    }
}
