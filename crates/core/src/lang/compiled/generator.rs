//! Listing the legal moves of a state.

use std::ops::ControlFlow::{self, Break, Continue};

use super::CompiledRules;
use super::attempt::Attempt;
use super::status::PositionStatus;
use crate::error::{Halt, Problem, Span};
use crate::game::History;
use crate::game::{EndingResult, State, Transition, WHOLE_LOOPS};
use crate::lang::eval::{Fault, FaultKind, Frame};
use crate::msg;

/// The working space for listing moves. It allocates nothing once it has warmed up.
pub(crate) struct MoveGenerator {
    pub(super) game: CompiledRules,
    pub(super) frame: Frame<'static>,
    scratch: Scratch,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub next: Vec<i64>,
    pub values: Vec<i128>,
    pub parts: Vec<i128>,
    /// What `replace` can make of its target.
    pub replaced: super::replace::Results,
    /// Whether a move of a game with scores is listed without a look at whether it is the last.
    pub ignores_end: bool,
    /// For that look.
    pub next_mover: Option<Box<MoveGenerator>>,
    pub window: u64,
    pub cut_short: bool,
    pub watch_default_numbers: bool,
    pub ending_below_zero: bool,
}

impl MoveGenerator {
    pub fn new(game: &CompiledRules) -> Self {
        Self { game: game.clone(), frame: game.frame(), scratch: Scratch::default() }
    }

    pub fn game(&self) -> &CompiledRules {
        &self.game
    }

    /// Visits the legal moves in written order until `visit` breaks. Two moves may lead to the same state.
    #[inline]
    pub fn for_each(&mut self, state: State, visit: impl FnMut(&Transition) -> ControlFlow<()>) -> Result<(), Halt> {
        self.for_each_in_window(state, WHOLE_LOOPS, visit).map(drop)
    }

    /// The same within a window, as [`crate::game::DynGenerator::for_each_in_window`] has it.
    pub fn for_each_in_window(
        &mut self,
        state: State,
        window: u64,
        mut visit: impl FnMut(&Transition) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        self.list(state, window, &mut visit)
    }

    pub(super) fn list(
        &mut self,
        state: State,
        window: u64,
        visit: &mut dyn FnMut(&Transition) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        self.load(state);
        (self.scratch.window, self.scratch.cut_short) = (window, false);
        let _ = self.attempt_all(state, visit);
        self.frame.finish(!self.scratch.cut_short).map_err(|fault| self.game.in_position(fault, state))
    }

    /// In a game with scores, no move will be said to end the game.
    pub fn ignoring_end(mut self) -> Self {
        self.scratch.ignores_end = true;
        self
    }

    fn attempt_all(&mut self, state: State, visit: &mut dyn FnMut(&Transition) -> ControlFlow<()>) -> ControlFlow<()> {
        let (game, frame) = (&self.game, &mut self.frame);
        let marks = &state.after_heaps()[frame.memory.len()..];
        let (marks, history) = marks.split_at(game.marks.len());
        let mut attempt =
            Attempt { game, state, marks, history: History(history), rule: 0, scratch: &mut self.scratch, visit };
        for (rule, (written, program)) in game.moves.iter().zip(&game.programs).enumerate() {
            if written.player == Some(state.mover().opponent())
                || written.once.is_some() && game.marks.is_used_up(rule, marks)
            {
                continue;
            }
            attempt.rule = rule;
            program.run(frame, &mut attempt)?;
        }
        Continue(())
    }

    #[inline]
    fn load(&mut self, state: State) {
        self.frame.heaps.clear();
        self.frame.heaps.extend(state.heaps().iter().map(|&heap| i128::from(heap)));
        self.frame.memory.clear();
        self.frame.memory.extend(self.game.memory(state).iter().map(|&value| i128::from(value)));
    }

    /// Whether an ending line holds here already.
    pub fn is_over(&mut self, state: State) -> Result<bool, Halt> {
        if self.game.endings.is_empty() {
            return Ok(false);
        }
        self.load(state);
        let over = self.game.ending_in(&mut self.frame).is_some();
        Ok(self.frame.finish(over)?)
    }

    /// What a move into these heaps does, in a game without memory.
    #[inline]
    pub fn standing_at(&mut self, heaps: impl Iterator<Item = i128>) -> Result<PositionStatus, Halt> {
        let (game, frame) = (&self.game, &mut self.frame);
        frame.heaps.clear();
        frame.heaps.extend(heaps);
        let standing = game.standing_in(frame);
        Ok(frame.finish(standing)?)
    }

    pub fn has_move(&mut self, state: State) -> Result<bool, Halt> {
        let mut found = false;
        self.for_each(state, |_| {
            found = true;
            Break(())
        })?;
        Ok(found)
    }

    /// Whether `numbers` has this value.
    pub fn allows_number(&mut self, value: i128) -> Result<bool, Halt> {
        let allowed = self.game.numbers.contains(value, &mut self.frame);
        Ok(self.frame.finish(allowed)?)
    }

    /// From now on, notes moves that would end the game but for a heap below zero.
    pub fn watch_default_numbers(&mut self) {
        self.scratch.watch_default_numbers = true;
    }

    pub fn saw_ending_below_zero(&self) -> bool {
        self.scratch.ending_below_zero
    }
}

impl CompiledRules {
    /// What a move into the frame's heaps does.
    #[inline]
    pub(super) fn standing_in(&self, frame: &mut Frame) -> PositionStatus {
        let is_within = (0..frame.heaps.len()).all(|index| self.numbers.contains(frame.heaps[index], frame));
        if is_within { self.standing_within_numbers(frame) } else { PositionStatus::Illegal }
    }

    /// The first ending line that holds in the frame's position.
    #[inline]
    pub(super) fn ending_in(&self, frame: &mut Frame) -> Option<EndingResult> {
        self.ending_code.iter().find(|(condition, _)| condition.holds(frame)).map(|(_, result)| *result)
    }

    /// A fault of an operation on collections is told with the position whose moves were being listed.
    #[cold]
    fn in_position(&self, fault: Fault, state: State) -> Halt {
        let names_position = matches!(fault.kind, FaultKind::OutOfRange(..) | FaultKind::Invalid(_));
        match Halt::from(fault) {
            Halt::Problem(problem) if names_position => {
                let heaps: Vec<i128> = state.heaps().iter().map(|&heap| heap.into()).collect();
                problem.help(msg!("fault-in-position", position = self.rules().shown(&heaps).brief())).into()
            }
            halt => halt,
        }
    }

    /// The error for a result that depends on a move that is [`MoveResult::TooLarge`].
    pub fn too_large(&self, rule: usize) -> Problem {
        let span: Span = self.moves[rule].span;
        Problem::at(span, msg!("value-too-large")).help(msg!("value-too-large-help"))
    }
}
