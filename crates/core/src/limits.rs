//! Limits on time and memory, cancelling and progress.
//!
//! The library does no I/O, so the clock and everything else from outside come in through a [`Host`].

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// What the program around the library provides. Any of the solver's threads may call it, and often.
pub trait Host: Send + Sync {
    /// Seconds since any fixed moment.
    fn seconds(&self) -> f64;

    /// Whether the user has asked to stop.
    fn cancelled(&self) -> bool {
        false
    }

    /// Hears how far long work has come, a few times a second at most.
    fn progress(&self, _progress: Progress) {}

    /// Stores a checkpoint in place of the last one. Called only when checkpoints were asked for.
    fn save_checkpoint(&self, _bytes: &[u8]) {}
}

/// How far the current piece of work has come, in its own units (starts, heaps or positions).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The units that are finished.
    pub done: u64,
    /// The units in all, where that is known.
    pub total: Option<u64>,
}

/// Why work ended before everything was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit ran out.
    Time,
    /// Going on would pass the memory limit.
    Memory,
    /// The host asked to stop.
    Cancelled,
}

/// What one call may spend. By default: no time limit, 2 GiB and one thread.
#[derive(Clone)]
#[non_exhaustive]
pub struct Limits {
    /// The time limit. On WebAssembly it needs a `host`, which has the only clock.
    pub max_seconds: Option<f64>,
    /// The memory limit, in bytes.
    pub max_memory: u64,
    /// How many threads may work. With 1, none is started.
    pub threads: usize,
    /// The clock, cancelling and progress.
    pub host: Arc<dyn Host>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_seconds: None, max_memory: 2 << 30, threads: 1, host: Arc::new(QuietHost) }
    }
}

struct QuietHost;

impl Host for QuietHost {
    fn seconds(&self) -> f64 {
        static FIRST_CALL: OnceLock<std::time::Instant> = OnceLock::new();
        if cfg!(target_family = "wasm") {
            return 0.0;
        }
        FIRST_CALL.get_or_init(std::time::Instant::now).elapsed().as_secs_f64()
    }
}

/// The running account of one call against its [`Limits`]. Clones share the account.
#[derive(Clone)]
pub(crate) struct Budget(Arc<Account>);

struct Account {
    limits: Limits,
    /// The bits of an `f64`.
    began: AtomicU64,
    reserved: AtomicU64,
    last_progress_tick: AtomicU64,
    grace_ends: OnceLock<f64>,
}

const PROGRESS_TICKS_PER_SECOND: f64 = 10.0;

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self(Arc::new(Account {
            limits: limits.clone(),
            began: AtomicU64::new(limits.host.seconds().to_bits()),
            reserved: AtomicU64::new(0),
            last_progress_tick: AtomicU64::new(0),
            grace_ends: OnceLock::new(),
        }))
    }

    pub fn elapsed(&self) -> f64 {
        self.0.limits.host.seconds() - f64::from_bits(self.0.began.load(Ordering::Relaxed))
    }

    /// Gives the whole time limit again, as each move of a game against the user has it.
    pub fn restart(&self) {
        self.0.began.store(self.0.limits.host.seconds().to_bits(), Ordering::Relaxed);
        self.0.last_progress_tick.store(0, Ordering::Relaxed);
    }

    /// Reads the clock, so hot loops call it once in some thousands of steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.grace_ends.get().is_some_and(|&end| self.elapsed() < end) {
            return Ok(());
        }
        if self.0.limits.host.cancelled() {
            return Err(Stop::Cancelled);
        }
        match self.0.limits.max_seconds {
            Some(limit) if self.elapsed() >= limit => Err(Stop::Time),
            _ => Ok(()),
        }
    }

    /// Lets work go on a little after a stop, once, to gather what is settled.
    pub fn grant_grace(&self, seconds: f64) {
        self.0.grace_ends.get_or_init(|| self.elapsed() + seconds);
    }

    /// The limits for a call within this one.
    pub fn remaining(&self) -> Limits {
        let max_seconds = self.0.limits.max_seconds.map(|limit| (limit - self.elapsed()).max(0.0));
        Limits { max_seconds, max_memory: self.free_memory(), ..self.0.limits.clone() }
    }

    pub fn threads(&self) -> usize {
        self.0.limits.threads.max(1)
    }

    pub fn host(&self) -> &dyn Host {
        &*self.0.limits.host
    }

    pub fn progress(&self, done: u64, total: Option<u64>) {
        let tick = (self.elapsed() * PROGRESS_TICKS_PER_SECOND) as u64;
        if self.0.last_progress_tick.fetch_max(tick, Ordering::Relaxed) < tick {
            self.host().progress(Progress { done, total });
        }
    }

    /// The bytes that may still be reserved.
    pub fn free_memory(&self) -> u64 {
        self.0.limits.max_memory.saturating_sub(self.0.reserved.load(Ordering::Relaxed))
    }

    /// Books memory before it is allocated. It is given back when the reservation is dropped.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, Stop> {
        let mut reservation = self.empty_reservation();
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    pub fn empty_reservation(&self) -> Reservation {
        Reservation { budget: self.clone(), bytes: 0 }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(&Limits::default())
    }
}

/// Memory booked against a [`Budget`]. Keep it beside the allocation that it stands for.
pub(crate) struct Reservation {
    budget: Budget,
    bytes: u64,
}

impl Reservation {
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        let account = &self.budget.0;
        let total_after = |total: u64| {
            let total = (total - self.bytes).checked_add(bytes)?;
            (total <= account.limits.max_memory).then_some(total)
        };
        account.reserved.fetch_update(Ordering::Relaxed, Ordering::Relaxed, total_after).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, more_bytes: u64) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(more_bytes))
    }

    /// Makes room in `vector` for `more` items, booking what that allocates.
    #[inline]
    pub fn make_room<T>(&mut self, vector: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if vector.capacity() - vector.len() >= more { Ok(()) } else { self.enlarge(vector, more) }
    }

    /// Gives back the room that [`Self::make_room`] left spare.
    pub fn shrink_to_fit<T>(&mut self, vector: &mut Vec<T>) {
        let spare = (vector.capacity() - vector.len()) * size_of::<T>();
        vector.shrink_to_fit();
        let _ = self.resize(self.bytes.saturating_sub(spare as u64));
    }

    #[cold]
    fn enlarge<T>(&mut self, vector: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let capacity = vector.len().saturating_add(more).max(vector.capacity() / 2 * 3).max(8);
        let added = ((capacity - vector.capacity()) as u64).saturating_mul(size_of::<T>() as u64);
        self.grow(added)?;
        vector.try_reserve_exact(capacity - vector.len()).map_err(|_| Stop::Memory)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.0.reserved.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
