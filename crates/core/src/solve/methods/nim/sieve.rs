//! The method for one heap of a subtraction game, normal, misère or partisan: a sieve of won heaps, and its period.

use std::ops::ControlFlow;

use super::options::{Options, WinningOptions};
use super::outcomes::{Outcomes, Subtraction};
use super::part::{STEPS_PER_UNIT, Shape};
use super::period::Terms;
use crate::error::Halt;
use crate::game::{Outcome, Side, State, Successor};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::solve::methods::nim::form::{Form, Sum};
use crate::values::verdict::Verdict;

pub(super) struct OneHeap {
    sum: Sum,
    generator: MoveGenerator,
    largest: i64,
    /// `None` until the first turn.
    sieved: Option<Sieved>,
}

/// Heaps are counted from `lowest`, and the takes are right for those up to `reach`.
struct Sieved {
    outcomes: Outcomes,
    lowest: u64,
    reach: u64,
}

impl Sieved {
    #[inline]
    fn index(&self, state: State) -> Option<u64> {
        let &[heap] = state.heaps() else { return None };
        Some((heap as u64).wrapping_sub(self.lowest)).filter(|&index| index <= self.reach)
    }

    #[inline]
    fn outcome(&self, state: State) -> Option<Outcome> {
        let wins = self.outcomes.wins(state.mover() as usize, self.index(state)?)?;
        Some(if wins { Outcome::Win } else { Outcome::Loss })
    }
}

impl OneHeap {
    /// `sum` is the game of one heap, which is never split.
    pub fn new(game: &CompiledRules, sum: Sum, largest: i64) -> Self {
        Self { sum, generator: MoveGenerator::new(game), largest, sieved: None }
    }

    fn prepare(&self) -> Option<Sieved> {
        let (game, sum) = (&self.sum.parts[0], &self.sum);
        let is_shared = sum.is_impartial() && sum.wins_at_bottom[0] == sum.wins_at_bottom[1];
        let (mut all_takes, mut reach) = (Vec::new(), u64::MAX);
        for &player in &Side::BOTH[..if is_shared { 1 } else { 2 }] {
            let shape = Shape::of(game, player, self.largest)?;
            let Form::Subtraction { takes, .. } = shape.form else { return None };
            all_takes.push(takes.up_to(shape.reach));
            reach = reach.min(shape.reach);
        }
        let rules = Subtraction { takes: all_takes, wins_at_zero: sum.wins_at_bottom, stuck_wins: sum.stuck_wins };
        Some(Sieved { outcomes: Outcomes::new(rules, reach, game.budget()), lowest: game.lowest_heap()?, reach })
    }
}

impl Method for OneHeap {
    fn name(&self) -> MethodName {
        MethodName::Sieve
    }

    fn peek(&mut self, state: State) -> Verdict {
        self.sieved.as_ref().and_then(|sieved| sieved.outcome(state)).map_or(Verdict::UNKNOWN, Verdict::of_outcome)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        if self.sieved.is_none() {
            self.sieved = self.prepare();
        }
        let Some(sieved) = &mut self.sieved else { return Ok(MethodStatus::GaveUp) };
        let Some(largest) = wanted.iter().filter_map(|(state, _)| sieved.index(state)).max() else {
            return Ok(MethodStatus::Idle);
        };
        let (budget, mut steps) = (self.generator.game().budget(), work.saturating_mul(STEPS_PER_UNIT));
        while sieved.outcomes.wins(0, largest).is_none() {
            if steps == 0 {
                return Ok(MethodStatus::Leading);
            }
            steps = steps.saturating_sub(sieved.outcomes.step(budget)?);
            budget.progress(sieved.outcomes.length() as u64, Some(largest));
        }
        Ok(MethodStatus::Idle)
    }

    fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        let (Some(sieved), &[header, heap]) = (&self.sieved, first.0) else { return false };
        (0..).zip(outcomes).all(|(index, outcome): (i64, _)| {
            let known = sieved.outcome(State(&[header, heap.wrapping_add(step[1].wrapping_mul(index))]));
            known.map(|known| *outcome = known).is_some()
        })
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        Ok(self.list_winning(state, 1)?.and_then(|mut moves| moves.pop()))
    }

    fn winning_moves(&mut self, state: State) -> Result<Option<Vec<Successor>>, Halt> {
        self.list_winning(state, usize::MAX)
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.sieved.as_ref().map_or(0, |sieved| sieved.outcomes.length() as u64), longest_line: 0 }
    }
}

impl WinningOptions for OneHeap {
    fn winning_options(
        &mut self,
        state: State,
        visit: &mut dyn FnMut(usize, Options) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        let Some(sieved) = self.sieved.as_ref().filter(|sieved| sieved.outcome(state).is_some()) else {
            return Ok(false);
        };
        let (player, heap, outcomes) = (state.mover() as usize, state.heaps()[0], &sieved.outcomes);
        let index = heap as u64 - sieved.lowest;
        let takes = outcomes.rules.takes[player % outcomes.rules.takes.len()].iter();
        let _ = takes
            .take_while(|&take| take <= index)
            .filter(|take| outcomes.wins(1 - player, index - take) == Some(false))
            .try_for_each(|take| visit(0, Options::one(&[heap - take as i64])));
        Ok(true)
    }

    fn generator(&mut self) -> &mut MoveGenerator {
        &mut self.generator
    }
}
