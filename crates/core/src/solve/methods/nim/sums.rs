//! The method for sums of independent heaps: one heap's values by mex, a position's by XOR.
//!
//! Misère sums are solved too where every heap of value 0 that can move can move to value 1. Subtraction games are so
//! (Ferguson's pairing property), and Bouton's rule for misère Nim then holds for the values in place of the sizes.

use std::ops::ControlFlow;

use super::options::{Options, WinningOptions};
use super::part::{Part, STEPS_PER_UNIT};
use crate::error::Halt;
use crate::game::{Outcome, State, Successor};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::solve::methods::nim::form::{Form, Sum};
use crate::values::verdict::{Query, Verdict};

/// Who wins one heap of a subtraction game is far cheaper to sieve, so its values get only this many simple steps.
const STEPS_BEFORE_THE_SIEVE: u64 = 1 << 24;
/// Once this many heaps have been explored move by move, a search of the whole position may well be quicker.
const HEAPS_EXPLORED_ALONE: u64 = 1 << 21;
/// A heap above this is finished only if it leads to few others, so the other methods join in sooner.
const HUGE_HEAP: i64 = 1 << 28;
const HEAPS_EXPLORED_BELOW_HUGE: u64 = 1 << 13;

pub(super) struct Sums {
    sum: Sum,
    generator: MoveGenerator,
    /// The numbers of heaps for which the game is this sum, ascending. With `None`, any.
    heap_counts: Option<Vec<usize>>,
    /// For each part, its largest heap in any start.
    largest: Vec<i64>,
    /// Empty until the first turn.
    parts: Vec<Part>,
    misere: bool,
    steps_spent: u64,
}

/// What decides a sum.
#[derive(Clone, Copy, Default)]
struct Tally {
    xor: u64,
    values_above_one: usize,
}

impl Sums {
    /// `None` unless the sum is impartial, and either normal or misère.
    pub fn new(game: &CompiledRules, sum: Sum, heap_counts: Option<Vec<usize>>, largest: Vec<i64>) -> Option<Self> {
        let misere = sum.is_impartial() && sum.wins_at_bottom == [true; 2];
        let generator = MoveGenerator::new(game);
        (misere || sum.is_normal()).then(|| Self {
            sum,
            generator,
            heap_counts,
            largest,
            parts: Vec::new(),
            misere,
            steps_spent: 0,
        })
    }

    fn is_alone(&self) -> bool {
        self.heap_counts.as_deref() == Some(&[1])
    }

    /// Makes the parts, and says whether this method can use them.
    fn prepare(&mut self) -> bool {
        self.parts =
            self.sum.parts.iter().zip(&self.largest).map(|(game, &largest)| Part::new(game, largest)).collect();
        let mut forms = self.parts.iter().map(|part| part.shape().map(|shape| &shape.form));
        if !self.misere {
            return !self.is_alone() || forms.all(|form| form.is_some());
        }
        // Unless being stuck wins everywhere, it must happen only at the bottom.
        forms.all(|form| match form {
            Some(Form::Subtraction { takes, .. }) => self.sum.stuck_wins || takes.smallest() == Some(1),
            Some(Form::Share(share)) => self.sum.stuck_wins || share.of(1) == 1,
            _ => false,
        })
    }

    fn applies_to(&self, state: State) -> bool {
        let counts = self.heap_counts.as_ref();
        !self.parts.is_empty() && counts.is_none_or(|counts| counts.binary_search(&state.heaps().len()).is_ok())
    }

    #[inline]
    fn value(&self, place: usize, heap: i64) -> Option<u64> {
        self.parts[self.sum.part_of(place)].value(heap)
    }

    #[inline]
    fn tally(&self, heaps: impl Iterator<Item = i64>) -> Option<Tally> {
        heaps.enumerate().try_fold(Tally::default(), |tally, (place, heap)| {
            let value = self.value(place, heap)?;
            Some(Tally { xor: tally.xor ^ value, values_above_one: tally.values_above_one + usize::from(value > 1) })
        })
    }

    fn tally_of(&self, state: State) -> Option<Tally> {
        self.applies_to(state).then(|| self.tally(state.heaps().iter().copied())).flatten()
    }

    #[inline]
    fn outcome(&self, tally: Tally) -> Outcome {
        if tally.xor == u64::from(self.misere && tally.values_above_one == 0) { Outcome::Loss } else { Outcome::Win }
    }

    /// The heaps that lack a value and can get one, each after its part, ascending.
    fn missing_heaps(&self, wanted: &Queries) -> Vec<(i64, usize)> {
        let sieve_takes_over = self.is_alone()
            && self.steps_spent >= STEPS_BEFORE_THE_SIEVE
            && self.parts[0].shape().is_some_and(|shape| matches!(shape.form, Form::Subtraction { .. }));
        let mut missing = Vec::new();
        for (state, query) in wanted.iter() {
            if self.applies_to(state) && (query == Query::Grundy || !sieve_takes_over) {
                for (place, &heap) in state.heaps().iter().enumerate() {
                    let part = self.sum.part_of(place);
                    if self.parts[part].reaches(heap) && self.parts[part].value(heap).is_none() {
                        missing.push((heap, part));
                    }
                }
            }
        }
        missing.sort_unstable();
        missing.dedup();
        missing
    }
}

impl Method for Sums {
    fn name(&self) -> MethodName {
        if self.misere { MethodName::MisereSum } else { MethodName::SpragueGrundy }
    }

    fn peek(&mut self, state: State) -> Verdict {
        match self.tally_of(state) {
            None => Verdict::UNKNOWN,
            Some(tally) if self.misere => Verdict::of_outcome(self.outcome(tally)),
            Some(tally) => Verdict::of_grundy(tally.xor),
        }
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let budget = self.generator.game().budget().clone();
        if self.parts.is_empty() && !self.prepare() {
            self.parts.clear();
            return Ok(MethodStatus::GaveUp);
        }
        let mut steps = work.saturating_mul(STEPS_PER_UNIT);
        let missing = self.missing_heaps(wanted);
        let has_huge_heap = missing.last().is_some_and(|&(heap, _)| heap > HUGE_HEAP);
        let most_explored = if has_huge_heap { HEAPS_EXPLORED_BELOW_HUGE } else { HEAPS_EXPLORED_ALONE };
        for (heap, part) in missing {
            let (part, steps_before) = (&mut self.parts[part], steps);
            if part.value(heap).is_none() && steps > 0 {
                match part.work_on(heap, &mut steps, &budget) {
                    // Play need not end, or the rules have a fault that the general methods will report.
                    Err(Halt::Problem(_)) => return Ok(MethodStatus::GaveUp),
                    other => other?,
                }
            }
            self.steps_spent += steps_before - steps;
            if part.value(heap).is_none() {
                let is_past_limit = part.shape().is_none() && part.heaps_computed() > most_explored;
                return Ok(if is_past_limit { MethodStatus::Working } else { MethodStatus::Leading });
            }
        }
        Ok(MethodStatus::Idle)
    }

    fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        self.applies_to(first)
            && (0..).zip(outcomes).all(|(index, outcome): (i64, _)| {
                let heaps = first.heaps().iter().zip(&step[1..]);
                let tally = self.tally(heaps.map(|(heap, step)| heap.wrapping_add(step.wrapping_mul(index))));
                tally.map(|tally| *outcome = self.outcome(tally)).is_some()
            })
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        Ok(self.list_winning(state, 1)?.and_then(|mut moves| moves.pop()))
    }

    fn winning_moves(&mut self, state: State) -> Result<Option<Vec<Successor>>, Halt> {
        self.list_winning(state, usize::MAX)
    }

    fn heap_values(&mut self, state: State) -> Option<Vec<u64>> {
        let values = state.heaps().iter().enumerate().map(|(place, &heap)| self.value(place, heap));
        (self.applies_to(state) && !self.misere).then(|| values.collect()).flatten()
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.parts.iter().map(Part::heaps_computed).sum(), longest_line: 0 }
    }
}

impl WinningOptions for Sums {
    fn winning_options(
        &mut self,
        state: State,
        visit: &mut dyn FnMut(usize, Options) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        let Some(tally) = self.tally_of(state) else { return Ok(false) };
        let budget = self.generator.game().budget().clone();
        // A move that lowers a value is sure to exist, while looking for one that raises it may take long and fail.
        for lowering in [true, false] {
            for (place, &heap) in state.heaps().iter().enumerate() {
                let part = &mut self.parts[self.sum.part_of(place)];
                let Some(value) = part.value(heap) else { return Ok(false) };
                let others_are_small = tally.values_above_one == usize::from(value > 1);
                let target = tally.xor ^ value ^ u64::from(self.misere && others_are_small);
                if target == value || (target < value) != lowering {
                    continue;
                }
                if part.options(heap, target, &budget, &mut |options| visit(place, options))?.is_break() {
                    return Ok(true);
                }
                if !lowering && place % 64 == 63 {
                    budget.check()?;
                }
            }
        }
        Ok(true)
    }

    fn generator(&mut self) -> &mut MoveGenerator {
        &mut self.generator
    }
}
