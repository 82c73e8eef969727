//! Everything that a compiled expression reads, and where it leaves its first fault.

use super::fault::{Fault, FaultKind, MAX_CALLS};
use crate::error::Span;
use crate::game::Side;
use crate::limits::Budget;

/// A question's term, with its numbers worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Asked {
    Wins(Side),
    WinsBy { player: Side, moves: i128, exactly: bool, after_slip: bool },
    Draw,
    MovesToWin,
    WinningMoves,
    Grundy,
}

/// Answers the terms of a question about the frame's position.
pub(crate) trait Terms: Send {
    fn value(&mut self, asked: Asked, heaps: &[i128], memory: &[i128]) -> Result<i128, FaultKind>;
}

const TICKS_BETWEEN_CHECKS: usize = 4096;

/// A step may take time in proportion to the position's size and the rules' length, so then it counts as more.
const HEAPS_PER_TICK: usize = 64;
const TEXT_BYTES_PER_TICK: usize = 1024;

/// A fault does not unwind: the expression goes on with 0, and its caller looks here afterwards.
/// That keeps every closure's result in registers.
pub(crate) struct Frame<'t> {
    pub slots: Vec<i128>,
    pub heaps: Vec<i128>,
    pub memory: Vec<i128>,
    /// The value of `heap` in a move and in `numbers`.
    pub heap: i128,
    /// Which heap the move touches.
    pub touched: usize,
    pub terms: Option<&'t mut dyn Terms>,
    pub(super) fault: Option<Box<Fault>>,
    pub(super) spare_buffers: Vec<Vec<i128>>,
    call_depth: u32,
    calls: u32,
    ticks: usize,
    ticks_per_step: usize,
    budget: Budget,
}

impl Frame<'_> {
    pub fn new(slot_count: usize, text_bytes: usize, budget: &Budget) -> Self {
        Self {
            slots: vec![0; slot_count],
            heaps: Vec::new(),
            memory: Vec::new(),
            heap: 0,
            touched: 0,
            terms: None,
            fault: None,
            spare_buffers: Vec::new(),
            call_depth: 0,
            calls: 0,
            ticks: 0,
            ticks_per_step: 1 + text_bytes / TEXT_BYTES_PER_TICK,
            budget: budget.clone(),
        }
    }

    #[cold]
    pub fn fail(&mut self, kind: FaultKind, span: Span) -> i128 {
        self.fault.get_or_insert_with(|| Box::new(Fault { kind, span }));
        0
    }

    #[inline]
    pub(super) fn unwrap_or_fail(&mut self, result: Result<i128, FaultKind>, span: Span) -> i128 {
        result.unwrap_or_else(|kind| self.fail(kind, span))
    }

    #[inline]
    pub fn failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Hands over the fault, if there was one, and leaves the frame ready for more.
    #[inline]
    pub fn finish<T>(&mut self, value: T) -> Result<T, Fault> {
        if self.fault.is_none() {
            return Ok(value);
        }
        self.fault.take().map_or(Ok(value), |fault| Err(*fault))
    }

    /// Counts one step of work, and now and then looks at the clock.
    #[inline]
    pub fn tick(&mut self) {
        self.ticks += self.ticks_per_step + self.heaps.len() / HEAPS_PER_TICK;
        if self.ticks >= TICKS_BETWEEN_CHECKS {
            self.check_clock();
        }
    }

    #[cold]
    pub fn check_clock(&mut self) {
        self.ticks = 0;
        if let Err(stop) = self.budget.check() {
            self.fail(FaultKind::Halt(stop.into()), Span::default());
        }
    }

    /// Runs the body of a `let`, unless there is a fault already or calls have multiplied beyond reason.
    #[inline]
    pub(super) fn within_call<T>(&mut self, span: Span, body: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.calls = if self.call_depth == 0 { 0 } else { self.calls + 1 };
        if self.calls > MAX_CALLS {
            self.fail(FaultKind::TooManyCalls, span);
        }
        self.tick();
        if self.failed() {
            return None;
        }
        self.call_depth += 1;
        let value = body(self);
        self.call_depth -= 1;
        Some(value)
    }
}
