//! Compiled rules as a [`Game`], and the way back to them for the methods that recognise a form of rules.

use std::sync::Arc;

use super::{CompiledRules, MoveGenerator};
use crate::error::{Error, Halt, Problem};
use crate::game::{DynGame, EndingResult, Game, Moves, Outcome, Side, State};
use crate::lang::types::Type;
use crate::message::Message;
use crate::msg;

impl Game for CompiledRules {
    /// Works on the whole state, so that bans are tested before conditions and long ranges can be cut.
    fn moves(&self, _: &[i64], _: Side, moves: &mut Moves) -> Result<(), Error> {
        let own = moves.scratch.own.get_or_insert_with(|| Box::new(MoveGenerator::new(self)));
        let generator: &mut MoveGenerator = own.downcast_mut().expect("a generator serves one game");
        let listing = generator.list(moves.from, moves.window, moves.visit);
        moves.is_whole = listing.map_err(Halt::into_unplaced_error)?;
        Ok(())
    }

    fn ending(&self, position: &[i64]) -> Result<Option<EndingResult>, Error> {
        if self.endings.is_empty() {
            return Ok(None);
        }
        let (heaps, rest) = position.split_at(self.heap_count(position));
        let mut frame = self.frame();
        frame.heaps.extend(heaps.iter().map(|&heap| i128::from(heap)));
        frame.memory.extend(rest[..self.model().memory.len()].iter().map(|&value| i128::from(value)));
        let ending = self.ending_in(&mut frame);
        frame.finish(ending).map_err(|fault| Halt::from(fault).into_unplaced_error())
    }

    fn stuck(&self, player: Side) -> Outcome {
        self.model().stuck.for_mover(player)
    }

    fn is_impartial(&self) -> bool {
        !self.turn_matters
    }

    fn forbids_revisit(&self) -> bool {
        self.model().bans.revisit
    }

    fn components(&self, position: &[i64], add: &mut dyn FnMut(&[i64])) -> Result<bool, Error> {
        let is_divided = self.is_sum_of_heaps && (position.len() != 1 || self.splits());
        if is_divided {
            position.chunks(1).for_each(add);
        }
        Ok(is_divided)
    }

    fn canonicalize(&self, position: &mut [i64]) {
        if self.heaps_are_alike {
            let heap_count = self.heap_count(position);
            position[..heap_count].sort_unstable();
        }
    }
}

impl CompiledRules {
    pub fn to_dyn(&self) -> DynGame {
        DynGame::new(Arc::new(self.clone()), [self.model().memory.len(), self.marks.len()], self.budget())
    }

    #[inline]
    fn heap_count(&self, position: &[i64]) -> usize {
        position.len() - self.model().memory.len() - self.marks.len()
    }
}

impl DynGame {
    /// The rules, if the game was written in the rules language.
    pub fn compiled(&self) -> Option<&CompiledRules> {
        self.downcast()
    }

    /// The view that the methods for heaps of integers ask for.
    pub fn integer_heaps(&self) -> Option<&CompiledRules> {
        self.compiled().filter(|game| game.rules().has_integer_positions())
    }

    pub fn has_scores(&self) -> bool {
        self.compiled().is_some_and(|game| game.marks.has_lead())
    }

    /// Whether the game is vertex geography: no position may come back, and only the heaps decide the moves.
    pub fn is_geography(&self) -> bool {
        self.forbids_revisit && self.has_only_heaps() && !self.compiled().is_some_and(CompiledRules::splits)
    }

    /// The error for a result that depends on a move that is [`crate::game::MoveResult::TooLarge`].
    pub fn too_large(&self, rule: usize) -> Problem {
        self.compiled().map_or_else(|| Problem::new(msg!("value-too-large")), |game| game.too_large(rule))
    }

    /// Why the game has no Sprague-Grundy values, as far as it shows without play.
    pub fn why_no_grundy(&self) -> Option<Message> {
        match self.compiled() {
            Some(game) => game.why_no_grundy(),
            None if self.turn_matters => Some(msg!("no-grundy-partisan")),
            None => (self.stuck(Side::First) != Outcome::Loss).then(|| msg!("no-grundy-not-normal")),
        }
    }
}

/// Tests a game's starts.
pub(crate) struct StartTest {
    game: DynGame,
    rules: Option<MoveGenerator>,
}

impl StartTest {
    pub fn new(game: &DynGame) -> Self {
        Self { game: game.clone(), rules: game.compiled().map(MoveGenerator::new) }
    }

    /// Whether the game has ended at this start already. A heap outside `numbers` is an error.
    pub fn is_over(&mut self, start: State) -> Result<bool, Halt> {
        let Some(rules) = &mut self.rules else { return self.game.is_over(start) };
        for (place, &value) in start.heaps().iter().enumerate() {
            if *rules.game().model().types.heap(place) == Type::Number && !rules.allows_number(value.into())? {
                let problem = Problem::new(msg!("start-outside-numbers", value = value));
                let by_default = rules.game().model().numbers.is_none();
                return Err(if by_default { problem.help(msg!("start-below-zero-help")) } else { problem }.into());
            }
        }
        rules.is_over(start)
    }
}
