//! Search within one region, for the positions that no single pairing settles.
//!
//! A position's key is what play can still reach, so that one table serves all starts and all threads. Every node gets
//! the pairing test, which ends many lines early, until so few places are free that plain search is quicker. The cost is
//! still exponential.

mod blossom;
mod board;
mod judge;
mod ranker;
mod set;
mod sprint;
mod table;
mod worker;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::region::{Finding, Place, Region, Spot};
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;
use blossom::{Blossoms, Mates};
use board::Board;
use judge::{Node, deficiency};
use set::Set;
use table::Table;
use worker::{Commons, Job, Worker};

/// The work of one position, for each word of its sets.
const UNITS_PER_POSITION: u64 = 8;
const LEAST_ALLOWANCE: u64 = 16;

/// Less work than this is done sooner than threads start.
const WORK_FOR_THREADS: u64 = 1 << 16;
const BUSY_MARKS: usize = 1 << 12;

pub(super) trait Search: Send {
    /// Shares `work` out among the unsettled spots, where the player to move cannot escape. A winning move is a place.
    /// What was settled before a stop is in `findings` all the same.
    fn settle(&mut self, spots: &[Spot], work: u64, findings: &mut [Option<Finding>]) -> Result<(), Stop>;

    /// A pairing by which the player who is not to move wins, if the pairing test finds one.
    fn mates(&mut self, spot: &Spot) -> Option<Vec<Place>>;

    /// Whether the player to move wins, if the table still says.
    fn recall(&self, spot: &Spot) -> Option<bool>;

    /// The effort since the last call.
    fn take_effort(&mut self) -> Effort;
}

/// `None` if the region is too large for sets of places.
pub(super) fn new(region: Region, budget: &Budget) -> Result<Option<Box<dyn Search>>, Stop> {
    Ok(Some(match region.len().div_ceil(64) {
        ..=1 => Box::new(Crew::<1>::new(region, budget)?),
        2 => Box::new(Crew::<2>::new(region, budget)?),
        3..=4 => Box::new(Crew::<4>::new(region, budget)?),
        5..=16 => Box::new(Crew::<16>::new(region, budget)?),
        _ => return Ok(None),
    }))
}

struct Crew<const W: usize> {
    commons: Commons<W>,
    workers: Vec<Worker<W>>,
    _memory: Reservation,
}

impl<const W: usize> Crew<W> {
    fn new(region: Region, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((4 * Set::<W>::CAPACITY * size_of::<Set<W>>() + (1 << 16)) as u64)?;
        let (board, table) = (Board::new(region), Table::new(budget)?);
        let commons = Commons { board, table, busy: Vec::new(), budget: budget.clone() };
        Ok(Self { workers: vec![Worker::new(&commons.board, budget)?], commons, _memory: memory })
    }

    fn unused(&self, spot: &Spot) -> Set<W> {
        self.commons.board.all - spot.used.iter().copied().chain([spot.at]).collect()
    }

    fn hire(&mut self) {
        let Commons { board, busy, budget, .. } = &mut self.commons;
        while self.workers.len() < budget.threads()
            && let Ok(worker) = Worker::new(board, budget)
        {
            self.workers.push(worker);
            busy.resize_with(BUSY_MARKS, || AtomicU64::new(0));
        }
    }
}

impl<const W: usize> Search for Crew<W> {
    fn settle(&mut self, spots: &[Spot], work: u64, findings: &mut [Option<Finding>]) -> Result<(), Stop> {
        let positions = work / UNITS_PER_POSITION / W as u64;
        let allowance = (positions / spots.len().max(1) as u64).max(LEAST_ALLOWANCE);
        let job = |(spot, finding): (&Spot, &Option<Finding>)| Job {
            root: Node { free: self.unused(spot), at: spot.at as usize, mover: spot.mover },
            allowance: AtomicU64::new(allowance),
            finding: finding.map_or_else(OnceLock::new, OnceLock::from),
        };
        let jobs: Vec<Job<W>> = spots.iter().zip(findings.iter()).map(job).collect();
        // Few of the positions are stored. The work may be far more than is needed, so the past counts too.
        let stored: u64 = self.workers.iter().map(|worker| worker.stored).sum();
        self.commons.table.make_room(stored + (positions / 8).min(2 * stored + 1024), &self.commons.budget);
        let hands = if work < WORK_FOR_THREADS { 1 } else { usize::MAX };
        if hands > 1 {
            self.hire();
        }
        let (commons, taken) = (&self.commons, AtomicUsize::new(0));
        let labour = |worker: &mut Worker<W>| work_through(worker, commons, &jobs, &taken);
        let result = match &mut self.workers[..] {
            [first, others @ ..] if hands > 1 && !others.is_empty() => std::thread::scope(|scope| {
                // A thread that cannot start leaves its share to the rest.
                let start = |worker| std::thread::Builder::new().spawn_scoped(scope, move || labour(worker)).ok();
                let threads: Vec<_> = others.iter_mut().filter_map(start).collect();
                let own = labour(first);
                let join = |thread: std::thread::ScopedJoinHandle<_>| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                };
                threads.into_iter().map(join).fold(own, Result::and)
            }),
            workers => labour(&mut workers[0]),
        };
        findings.iter_mut().zip(jobs).for_each(|(finding, job)| *finding = job.finding.into_inner());
        result
    }

    fn mates(&mut self, spot: &Spot) -> Option<Vec<Place>> {
        let board = &self.commons.board;
        let (node, reach) = board.node(spot.at as usize, spot.mover, self.unused(spot));
        let mut mates = Mates::<W>::filled(0);
        let wins = deficiency(board, &mut Blossoms::new(), &node, reach, &mut mates) == 0;
        wins.then(|| board.all.iter().map(|place| mates[place].into()).collect())
    }

    fn recall(&self, spot: &Spot) -> Option<bool> {
        self.commons.table.find(&self.commons.board.node(spot.at as usize, spot.mover, self.unused(spot)).0)
    }

    fn take_effort(&mut self) -> Effort {
        self.workers.iter_mut().fold(Effort::default(), |all, worker| all.and(std::mem::take(&mut worker.effort)))
    }
}

/// Takes jobs that nobody has begun, and then helps with those that are left.
fn work_through<const W: usize>(
    worker: &mut Worker<W>,
    commons: &Commons<W>,
    jobs: &[Job<W>],
    taken: &AtomicUsize,
) -> Result<(), Stop> {
    let untouched = std::iter::from_fn(|| jobs.get(taken.fetch_add(1, Relaxed)));
    for job in untouched.chain(jobs) {
        if job.finding.get().is_none() && job.allowance.load(Relaxed) > 0 {
            commons.budget.check()?;
            worker.run(commons, job)?;
        }
    }
    Ok(())
}
