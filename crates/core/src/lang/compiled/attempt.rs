//! Trying one move: computing its actions, then testing the position that they lead to.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::CompiledRules;
use super::generator::{MoveGenerator, Scratch};
use super::marks::Signature;
use super::program::{MoveProgram, Replacement};
use super::replace::Replacer;
use crate::game::History;
use crate::game::{MoveResult, Outcome, State, Transition, header};
use crate::lang::eval::collections::pushed;
use crate::lang::eval::interval::{Interval, Ranges, first_where};
use crate::lang::eval::{FaultKind, Frame, LoopBody, Progression, visit_each};
use crate::lang::expr::Slot;
use crate::lang::model::{ActionKind, Target};
use crate::lang::types::Type;

/// Loops longer than this are first cut down to the values that can keep the heaps within `numbers`.
const LONG_LOOP: u128 = 64;

/// The tries of one written move from one state.
pub(super) struct Attempt<'a> {
    pub game: &'a CompiledRules,
    pub state: State<'a>,
    pub marks: &'a [i64],
    pub history: History<'a>,
    pub rule: usize,
    pub scratch: &'a mut Scratch,
    pub visit: &'a mut dyn FnMut(&Transition) -> ControlFlow<()>,
}

impl LoopBody for Attempt<'_> {
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        let program = self.program();
        if program.condition.as_ref().is_some_and(|condition| !condition.holds(frame)) {
            return if frame.failed() { Break(()) } else { Continue(()) };
        }
        self.scratch.values.clear();
        for (_, value) in &program.sets {
            self.scratch.values.push(value.run(frame));
        }
        self.scratch.parts.clear();
        match &program.replacement {
            Some(Replacement::Octal(digits)) if !frame.failed() => return self.octal(digits, frame),
            Some(Replacement::Split(parts)) => self.scratch.parts.extend(parts.iter().map(|part| part.run(frame))),
            Some(Replacement::SplitInto(parts)) => {
                let first = pushed(parts, frame);
                self.scratch.parts.extend(frame.stack.drain(first..).map(i128::from));
            }
            _ => {}
        }
        match &program.replacer {
            Some(replacer) => self.replace(replacer, frame),
            None => self.play(0, frame),
        }
    }

    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        let (mut from, mut to) = (0, range.count);
        if range.count > LONG_LOOP && range.count < i128::MAX as u128 {
            let hopeless = |first: i128, last: i128| {
                let values = Interval::new(range.nth(first as u128), range.nth(last as u128));
                self.surely_leaves_numbers(Some((slot, values)), frame)
            };
            // One hopeless value stays at each end, for the warning about the default `numbers`.
            let last = range.count as i128 - 1;
            if hopeless(last, last) {
                to = first_where(0..last, |first| hopeless(first, last)) as u128 + 1;
            }
            if hopeless(0, 0) {
                from = first_where(1..to as i128, |last| !hopeless(0, last)) as u128 - 1;
                // The search assumes an order that intervals need not have.
                from = if hopeless(0, from as i128) { from } else { 0 };
            }
        }
        let window = u128::from(self.scratch.window);
        if to - from > 2 * window {
            self.scratch.cut_short = true;
            visit_each(self, slot, range, from..from + window, frame)?;
            from = to - window;
        }
        visit_each(self, slot, range, from..to, frame)
    }

    /// Each member costs a whole window of the inner loop, so fewer are tried.
    fn skipped_in_outer_range(&mut self, count: u128) -> std::ops::Range<u128> {
        let window = u128::from(self.scratch.window);
        if count <= LONG_LOOP.max(2 * window) {
            return 0..0;
        }
        self.scratch.cut_short = true;
        let kept = u128::from(window.ilog2() + 1).min(window);
        kept..count - kept
    }
}

impl<'a> Attempt<'a> {
    #[inline]
    fn program(&self) -> &'a MoveProgram {
        &self.game.programs[self.rule]
    }

    fn surely_leaves_numbers(&self, varying: Option<(Slot, Interval)>, frame: &Frame) -> bool {
        const FEW_HEAPS: usize = 8;
        if frame.heaps.len() > FEW_HEAPS {
            return false;
        }
        let heaps: SmallVec<[Interval; FEW_HEAPS]> = frame.heaps.iter().map(|&heap| Interval::point(heap)).collect();
        let ranges =
            Ranges { heaps: &heaps, touched: frame.touched, memory: &frame.memory, slots: &frame.slots, varying };
        let types = &self.game.model().types;
        let is_bounded = |target| !matches!(target, Target::Memory(_)) && *types.of_target(target) == Type::Number;
        let actions = self.game.moves[self.rule].actions.iter();
        let mut new_heaps = actions
            .filter(|action| {
                action.kind.target().is_some_and(is_bounded) && !matches!(action.kind, ActionKind::SplitInto(..))
            })
            .flat_map(|action| action.exprs());
        new_heaps.any(|value| ranges.of(value).is_some_and(|values| values.is_apart_from(self.game.numbers.bounds)))
    }

    /// Bit 0 of digit `taken` allows leaving no heap, bit 1 one heap, bit 2 two heaps (the smaller first).
    fn octal(&mut self, digits: &[u8], frame: &mut Frame) -> ControlFlow<()> {
        for (taken, digit) in (0..).zip(digits) {
            let rest = frame.heap - taken;
            let mut leave = |parts: &[i128], frame: &mut Frame| {
                self.scratch.parts.clear();
                self.scratch.parts.extend_from_slice(parts);
                frame.tick();
                self.play(taken, frame)
            };
            if rest == 0 && digit & 1 != 0 || rest > 0 && digit & 2 != 0 {
                leave(&[rest], frame)?;
            }
            if digit & 4 != 0 {
                (1..=rest / 2).try_for_each(|smaller| leave(&[smaller, rest - smaller], frame))?;
            }
        }
        Continue(())
    }

    fn replace(&mut self, replacer: &Replacer, frame: &mut Frame) -> ControlFlow<()> {
        let (mut results, last) = (std::mem::take(&mut self.scratch.replaced), self.scratch.values.len() - 1);
        replacer.list(self.scratch.values[last] as i64, frame, &mut results);
        let flow = if frame.failed() {
            self.recover(frame)
        } else {
            results.iter().try_for_each(|&result| {
                self.scratch.values[last] = result.into();
                frame.tick();
                self.play(0, frame)
            })
        };
        results.clear();
        self.scratch.replaced = results;
        flow
    }

    /// Goes on from the actions' values in the scratch space. `taken` is what an octal move takes.
    #[inline]
    fn play(&mut self, taken: i128, frame: &mut Frame) -> ControlFlow<()> {
        if frame.failed() {
            return self.recover(frame);
        }
        let (game, program) = (self.game, self.program());
        let parts = if program.replacement.is_some() && *game.model().types.heap(0) == Type::Number {
            &self.scratch.parts[..]
        } else {
            &[]
        };
        let new_heaps =
            self.scratch.values.iter().zip(&program.is_bounded).filter_map(|(value, it)| it.then_some(value));
        let in_numbers = new_heaps.chain(parts).all(|&value| game.numbers.contains(value, frame));
        if !in_numbers && !self.scratch.watch_default_numbers {
            return self.recover(frame);
        }
        let mut signature = Signature::new();
        if game.marks.bans_last_moves() {
            signature = game.marks.signature(self.rule, taken, frame);
            if frame.failed() || game.marks.repeats(&signature, self.marks) {
                return self.recover(frame);
            }
        }

        let points = program.points.as_ref().map_or(0, |points| points.run(frame));
        let changed = self.assign(frame) | self.replace_touched_heap(frame);
        let flow = if !changed && !program.passes {
            Continue(())
        } else if in_numbers {
            self.arrive(&signature, points, frame)
        } else {
            // In `total = 0` a negative heap only cancels another, so the ending must also hold further down.
            let ends = game.ending_in(frame).is_some()
                && (frame.heaps.len() == 1 || {
                    frame
                        .heaps
                        .iter_mut()
                        .filter(|heap| **heap < 0)
                        .for_each(|heap| *heap = heap.saturating_sub(1 << 20));
                    game.ending_in(frame).is_some()
                });
            self.scratch.ending_below_zero |= frame.finish(ends).unwrap_or(false);
            Continue(())
        };
        self.restore(frame);
        if frame.failed() { self.recover(frame) } else { flow }
    }

    /// Makes the assignments in the frame, and says whether one changed anything.
    #[inline]
    fn assign(&mut self, frame: &mut Frame) -> bool {
        let mut changed = false;
        for ((target, _), value) in self.program().sets.iter().zip(&self.scratch.values) {
            let variable = variable(*target, frame);
            changed |= *variable != *value;
            *variable = *value;
        }
        changed
    }

    #[inline]
    fn replace_touched_heap(&mut self, frame: &mut Frame) -> bool {
        let parts = &self.scratch.parts;
        if self.program().replacement.is_none() {
            return false;
        }
        frame.heaps.splice(frame.touched..=frame.touched, parts.iter().copied());
        parts[..] != [frame.heap]
    }

    #[inline]
    fn restore(&self, frame: &mut Frame) {
        if self.program().replacement.is_some() {
            frame.heaps.splice(frame.touched..frame.touched + self.scratch.parts.len(), [frame.heap]);
        }
        for (target, _) in &self.program().sets {
            *variable(*target, frame) = i128::from(match *target {
                Target::AnyHeap => self.state.heaps()[frame.touched],
                Target::OtherHeap => self.state.heaps()[1 - frame.touched],
                Target::NamedHeap(index) => self.state.heaps()[index],
                Target::Memory(index) => self.state.after_heaps()[index],
            });
        }
    }

    /// The frame holds the position after the move.
    #[inline]
    fn arrive(&mut self, signature: &[i64], points: i128, frame: &mut Frame) -> ControlFlow<()> {
        let game = self.game;
        let revisit_banned = game.model().bans.revisit;
        let keeps_history = revisit_banned && frame.heaps.len() == self.state.heaps().len();
        if keeps_history && self.stood_before(&frame.heaps)
            || !game.allowed_code.iter().all(|allowed| allowed.holds(frame))
        {
            return Continue(());
        }
        let ending = game.ending_in(frame);
        if frame.failed() {
            return Continue(());
        }
        let mover = self.state.mover();
        let next = &mut self.scratch.next;
        next.clear();
        next.push(header(frame.heaps.len(), mover.opponent()));
        let mut fits = true;
        for values in [&frame.heaps, &frame.memory] {
            next.extend(values.iter().map(|&value| {
                fits &= i128::from(value as i64) == value;
                value as i64
            }));
        }
        if !self.marks.is_empty() {
            fits &= game.marks.write_after(self.rule, signature, points, self.marks, next);
        }
        if keeps_history {
            self.history.write_after(self.state.heaps(), next);
        }
        let after = match ending {
            Some(result) => MoveResult::Ends(result.for_mover(mover)),
            None if fits && game.marks.has_lead() && !self.scratch.ignores_end => self.result_by_lead(frame),
            None if fits => MoveResult::Continues,
            None => MoveResult::TooLarge,
        };
        self.report(after, frame)
    }

    /// A game with scores ends at the move that leaves the opponent no move.
    fn result_by_lead(&mut self, frame: &mut Frame) -> MoveResult {
        let (game, next) = (self.game, State(&self.scratch.next));
        let mover = self.scratch.next_mover.get_or_insert_with(|| Box::new(MoveGenerator::new(game).ignoring_end()));
        match mover.has_move(next) {
            Ok(false) => MoveResult::Ends(Outcome::of_lead(game.lead(next)).reversed()),
            Ok(true) => MoveResult::Continues,
            Err(halt) => {
                frame.fail(FaultKind::Halt(halt), game.moves[self.rule].span);
                MoveResult::TooLarge
            }
        }
    }

    #[inline]
    fn report(&mut self, after: MoveResult, frame: &Frame) -> ControlFlow<()> {
        (self.visit)(&Transition {
            after,
            state: State(&self.scratch.next),
            heaps: &frame.heaps,
            memory: &frame.memory,
            rule: self.rule,
            touched: self.game.programs[self.rule].touches_any_heap.then_some(frame.touched),
            slots: &frame.slots,
        })
    }

    fn stood_before(&self, heaps: &[i128]) -> bool {
        let Ok(heaps) = heaps.iter().map(|&heap| i64::try_from(heap)).collect::<Result<SmallVec<[i64; 4]>, _>>() else {
            return false;
        };
        self.history.forbids(self.state.heaps(), &heaps)
    }

    /// Ends a try that gave no move. An overflow is a move to an unknown place; any other fault stops the listing.
    #[inline]
    fn recover(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        match frame.finish(()) {
            Ok(()) => Continue(()),
            Err(fault) if matches!(fault.kind, FaultKind::Overflow) => {
                if self.surely_leaves_numbers(None, frame) {
                    Continue(())
                } else {
                    self.report(MoveResult::TooLarge, frame)
                }
            }
            Err(fault) => {
                frame.fail(fault.kind, fault.span);
                Break(())
            }
        }
    }
}

#[inline]
fn variable<'f>(target: Target, frame: &'f mut Frame) -> &'f mut i128 {
    match target {
        Target::AnyHeap => &mut frame.heaps[frame.touched],
        Target::OtherHeap => &mut frame.heaps[1 - frame.touched],
        Target::NamedHeap(index) => &mut frame.heaps[index],
        Target::Memory(index) => &mut frame.memory[index],
    }
}
