//! Everything that a compiled expression reads, and where it leaves its first fault.

use std::sync::{Arc, Mutex, PoisonError};

use super::cache::Cache;
use super::fault::{Fault, FaultKind, MAX_CALLS};
use crate::error::Span;
use crate::game::Side;
use crate::lang::store::{MAX_MEMBERS, Store};
use crate::limits::{Budget, Reservation, Stop};
use crate::message::Message;
use crate::msg;

/// A question's term, with its numbers worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Asked {
    Wins(Side),
    WinsBy { player: Side, moves: i128, exactly: bool, after_slip: bool },
    Draw,
    MovesToWin,
    WinningMoves,
    WinningFirstMoves,
    Grundy,
    Score,
}

/// Answers the terms of a question about the frame's position.
pub(crate) trait Terms: Send {
    fn value(&mut self, asked: Asked, heaps: &[i128], memory: &[i128]) -> Result<i128, FaultKind>;
}

const TICKS_BETWEEN_CHECKS: usize = 4096;

/// A step may take time in proportion to the position's size and the rules' length, so then it counts as more.
const HEAPS_PER_TICK: usize = 64;
const MEMBERS_PER_TICK: usize = 16;
const TEXT_BYTES_PER_TICK: usize = 1024;

/// The limits of one call, with the memory that it has added to the store.
pub(super) struct Account {
    budget: Budget,
    store: Arc<Store>,
    bytes_before: u64,
    reservation: Mutex<Reservation>,
}

impl Account {
    pub fn new(budget: &Budget, store: &Arc<Store>) -> Self {
        let reservation = Mutex::new(budget.empty_reservation());
        Self { budget: budget.clone(), store: store.clone(), bytes_before: store.bytes(), reservation }
    }

    fn check(&self) -> Result<(), Stop> {
        self.budget.check()?;
        match self.store.bytes() - self.bytes_before {
            0 => Ok(()),
            added => self.reservation.lock().unwrap_or_else(PoisonError::into_inner).resize(added),
        }
    }
}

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
    /// The members of the collections that are being worked on.
    pub stack: Vec<i64>,
    pub(super) cache: Cache,
    pub(super) fault: Option<Box<Fault>>,
    pub(super) spare_buffers: Vec<Vec<i128>>,
    call_depth: u32,
    calls: u32,
    ticks: usize,
    ticks_per_step: usize,
    account: Arc<Account>,
}

impl Frame<'_> {
    pub(super) fn new(slot_count: usize, text_bytes: usize, account: Arc<Account>) -> Self {
        Self {
            slots: vec![0; slot_count],
            heaps: Vec::new(),
            memory: Vec::new(),
            heap: 0,
            touched: 0,
            terms: None,
            stack: Vec::new(),
            cache: Cache::default(),
            fault: None,
            spare_buffers: Vec::new(),
            call_depth: 0,
            calls: 0,
            ticks: 0,
            ticks_per_step: 1 + text_bytes / TEXT_BYTES_PER_TICK,
            account,
        }
    }

    #[cold]
    pub fn fail(&mut self, kind: FaultKind, span: Span) -> i128 {
        self.fault.get_or_insert_with(|| Box::new(Fault { kind, span }));
        0
    }

    #[cold]
    pub fn refuse(&mut self, span: Span, message: Message) -> i128 {
        self.fail(FaultKind::Invalid(Box::new(message)), span)
    }

    /// Whether the fault is that a drawn start has no `moves_to_win`. Any comparison with that is false, and no fault.
    #[inline]
    pub(super) fn has_no_value(&mut self) -> bool {
        self.fault.take_if(|fault| matches!(fault.kind, FaultKind::NoValue)).is_some()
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

    /// Counts work on so many members of a collection.
    #[inline]
    pub fn spend(&mut self, members: usize) {
        self.ticks += members / MEMBERS_PER_TICK;
        if self.ticks >= TICKS_BETWEEN_CHECKS {
            self.check_clock();
        }
    }

    /// A value as a member of a collection, which has 64 bits.
    #[inline]
    pub(super) fn member(&mut self, value: i128, span: Span) -> i64 {
        i64::try_from(value).unwrap_or_else(|_| self.fail(FaultKind::Overflow, span) as i64)
    }

    #[inline]
    pub(super) fn extend_stack(&mut self, extend: impl FnOnce(&mut Vec<i64>)) {
        let first = self.stack.len();
        extend(&mut self.stack);
        self.spend(self.stack.len() - first);
    }

    /// Reads the members from `first` on, and takes them off the stack.
    #[inline]
    pub fn pop_from<T>(&mut self, first: usize, read: impl FnOnce(&[i64]) -> T) -> T {
        let result = read(&self.stack[first..]);
        self.stack.truncate(first);
        result
    }

    /// The length that a collection is to have, or 0 and a fault if that is too much.
    #[inline]
    pub(super) fn allowed_length(&mut self, length: i128, span: Span) -> usize {
        if length > MAX_MEMBERS as i128 {
            return self.refuse(span, msg!("too-many-members", limit = MAX_MEMBERS)) as usize;
        }
        length as usize
    }

    /// Drops the members from `first` on if they are too many, and says whether there is a fault.
    #[inline]
    pub fn limit_members(&mut self, first: usize, span: Span) -> bool {
        let length = self.allowed_length((self.stack.len() - first) as i128, span);
        self.stack.truncate(first + length);
        self.failed()
    }

    #[cold]
    pub fn check_clock(&mut self) {
        self.ticks = 0;
        if let Err(stop) = self.account.check() {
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
