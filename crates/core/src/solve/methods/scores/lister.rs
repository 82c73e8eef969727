//! Listing the moves of a game with scores, without a look at whether each is the last.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::error::Halt;
use crate::game::{MoveResult, State};
use crate::lang::compiled::plain::{Cells, MoveVisitor};
use crate::lang::compiled::{CompiledRules, MAX_LEAD, MoveGenerator};
use crate::lang::eval::Frame;

const LONGEST_PLAIN_LOOP: u128 = 1 << 16;

pub(super) struct ScoredMoves {
    generator: MoveGenerator,
    frame: Frame<'static>,
    next: Vec<i64>,
}

/// Writes each plain move out as a state.
struct Writer<'a, V> {
    next: &'a mut [i64],
    visit: &'a mut V,
}

impl<V: FnMut(State) -> Result<(), Halt>> MoveVisitor for Writer<'_, V> {
    fn longest_loop(&self) -> u128 {
        LONGEST_PLAIN_LOOP
    }

    #[inline]
    fn visit(&mut self, after: &Cells, points: i128, _: &mut Frame) -> ControlFlow<()> {
        let [_, cells @ .., lead] = self.next else { return Break(()) };
        cells.iter_mut().zip(after).for_each(|(cell, &new)| *cell = new);
        *lead = (points as i64).wrapping_neg();
        if points.unsigned_abs() <= MAX_LEAD as u128 && (self.visit)(State(self.next)).is_ok() {
            Continue(())
        } else {
            Break(())
        }
    }
}

impl ScoredMoves {
    pub fn new(rules: &CompiledRules) -> Self {
        Self { generator: MoveGenerator::new(rules).ignoring_end(), frame: rules.frame(), next: Vec::new() }
    }

    pub fn rules(&self) -> &CompiledRules {
        self.generator.game()
    }

    /// Visits the states that the moves lead to, some perhaps twice. The state's own lead must be 0.
    pub fn list(&mut self, state: State, visit: &mut impl FnMut(State) -> Result<(), Halt>) -> Result<(), Halt> {
        if self.list_plainly(state, visit) {
            return Ok(());
        }
        let (rules, mut result) = (self.rules().clone(), Ok(()));
        self.generator.for_each(state, |step| {
            result = if step.after == MoveResult::TooLarge {
                Err(rules.too_large(step.rule).into())
            } else {
                visit(step.state)
            };
            if result.is_ok() { Continue(()) } else { Break(()) }
        })?;
        result
    }

    /// Says whether it listed them all.
    fn list_plainly(&mut self, state: State, visit: &mut impl FnMut(State) -> Result<(), Halt>) -> bool {
        let (rules, frame) = (self.generator.game(), &mut self.frame);
        if !rules.is_plain(state.heaps().len()) || !rules.allowed.is_empty() {
            return false;
        }
        let before: Cells = std::array::from_fn(|index| state.0.get(1 + index).copied().unwrap_or(0));
        frame.heaps.resize(state.heaps().len(), 0);
        frame.memory.resize(rules.model().memory.len(), 0);
        frame.load(&before);
        state.0.clone_into(&mut self.next);
        self.next[0] ^= 1;
        let flow =
            rules.for_each_plain_move(&before, state.mover(), frame, &mut Writer { next: &mut self.next, visit });
        frame.finish(flow.is_continue()).unwrap_or(false)
    }
}
