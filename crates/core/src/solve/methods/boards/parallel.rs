//! Running one search on several threads, for a limited amount of work.
//!
//! All threads search the same tree and share a table. Each puts off the moves that another is looking at, which
//! divides the work where every move must be tried (Weill's ABDADA).

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

use crate::limits::{Budget, Stop};
use crate::solve::threads::on_threads;

/// Threads take positions from the common allowance in batches of so many.
const BATCH: u64 = 64;
/// Less work than this does not pay for starting threads.
const LEAST_SHARED_POSITIONS: u64 = 1 << 13;
const BUSY_SLOTS: usize = 1 << 12;

/// Why a search has no result yet.
#[derive(Clone, Copy)]
pub(super) enum Interruption {
    /// The allowance is spent, or another thread has finished.
    Paused,
    Stop(Stop),
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// What the threads of one run share.
struct Run<'a> {
    budget: &'a Budget,
    allowance: AtomicI64,
    is_over: AtomicBool,
    /// The hashes of positions that are being searched. Empty if there is one thread.
    busy: Vec<AtomicU64>,
}

/// One thread's part in a run.
pub(super) struct Worker<'a> {
    run: &'a Run<'a>,
    /// How many it has searched.
    pub positions: u64,
}

impl Worker<'_> {
    #[inline]
    pub fn count_position(&mut self) -> Result<(), Interruption> {
        self.positions += 1;
        if !self.positions.is_multiple_of(BATCH) {
            return Ok(());
        }
        self.run.budget.check()?;
        let is_spent = self.run.allowance.fetch_sub(BATCH as i64, Relaxed) <= 0;
        if is_spent || self.run.is_over.load(Relaxed) { Err(Interruption::Paused) } else { Ok(()) }
    }

    #[inline]
    fn slot(&self, hash: u64) -> Option<&AtomicU64> {
        self.run.busy.get(hash as usize % BUSY_SLOTS)
    }

    #[inline]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    #[inline]
    pub fn set_busy(&self, hash: u64, is_busy: bool) {
        if let Some(slot) = self.slot(hash) {
            slot.store(if is_busy { hash } else { 0 }, Relaxed);
        }
    }
}

/// Runs `search` with each thread's own state until one has a result, or about `allowance` positions are searched.
/// Also gives the number of positions.
pub(super) fn run<S: Send, T: Send>(
    states: &mut [S],
    allowance: u64,
    budget: &Budget,
    search: impl Fn(&mut S, &mut Worker) -> Result<T, Interruption> + Sync,
) -> (Result<Option<T>, Stop>, u64) {
    let threads = if allowance < LEAST_SHARED_POSITIONS { 1 } else { states.len() };
    let busy = (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
    let allowance = AtomicI64::new(allowance.try_into().unwrap_or(i64::MAX));
    let run = Run { budget, allowance, is_over: AtomicBool::new(false), busy };
    let work = |state: &mut S| {
        let mut worker = Worker { run: &run, positions: 0 };
        let result = search(state, &mut worker);
        run.is_over.store(true, Relaxed);
        (result, worker.positions)
    };
    let results = on_threads(&mut states[..threads], work);
    let positions = results.iter().map(|(_, positions)| positions).sum();
    let mut best = Ok(None);
    for (result, _) in results {
        match result {
            Ok(found) => return (Ok(Some(found)), positions),
            Err(Interruption::Stop(stop)) => best = Err(stop),
            Err(Interruption::Paused) => {}
        }
    }
    (best, positions)
}
