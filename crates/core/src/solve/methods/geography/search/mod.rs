//! Search within one component, for the positions that no single pairing settles.
//!
//! A position's key is what play can still reach, so that one table serves all starts and all threads. Every node gets
//! the pairing test, which ends many lines early, until so few vertices are free that plain search is quicker. The cost is
//! still exponential.

mod bit_graph;
mod bitmask_dfs;
mod blossom;
mod ordering;
mod pairing_test;
mod set;
mod transpositions;
mod worker;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::WORK_FOR_THREADS;
use super::component::{Component, Finding, LocalPosition, LocalVertex};
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;
use crate::solve::threads::on_threads;
use bit_graph::BitGraph;
use blossom::{Blossoms, Mates};
use pairing_test::{Node, deficiency};
use set::Set;
use transpositions::TranspositionTable;
use worker::{Job, SharedState, Worker};

/// The work of one position, for each word of its sets.
const UNITS_PER_POSITION: u64 = 8;
const LEAST_ALLOWANCE: u64 = 16;
const BUSY_MARKS: usize = 1 << 12;

pub(super) trait PairingSearch: Send {
    /// Shares `work` out among the unsettled positions, where the player to move cannot escape.
    /// What was settled before a stop is in `findings` all the same.
    fn settle(&mut self, positions: &[LocalPosition], work: u64, findings: &mut [Option<Finding>]) -> Result<(), Stop>;

    /// A pairing by which the player who is not to move wins, if the pairing test finds one.
    fn mates(&mut self, position: &LocalPosition) -> Option<Vec<LocalVertex>>;

    /// Whether the player to move wins, if the table still says.
    fn recall(&self, position: &LocalPosition) -> Option<bool>;

    /// Appends the table's entries that save the most work.
    fn save(&self, words: &mut Vec<u32>);

    /// Takes in what [`Self::save`] wrote for the same component.
    fn resume(&mut self, words: &[u32]);

    /// The effort since the last call.
    fn take_effort(&mut self) -> Effort;
}

/// `None` if the component is too large for sets of vertices.
pub(super) fn new(component: Component, budget: &Budget) -> Result<Option<Box<dyn PairingSearch>>, Stop> {
    Ok(Some(match component.len().div_ceil(64) {
        ..=1 => Box::new(ParallelSearch::<1>::new(component, budget)?),
        2 => Box::new(ParallelSearch::<2>::new(component, budget)?),
        3..=4 => Box::new(ParallelSearch::<4>::new(component, budget)?),
        5..=16 => Box::new(ParallelSearch::<16>::new(component, budget)?),
        _ => return Ok(None),
    }))
}

struct ParallelSearch<const W: usize> {
    shared: SharedState<W>,
    workers: Vec<Worker<W>>,
    _memory: Reservation,
}

impl<const W: usize> ParallelSearch<W> {
    fn new(component: Component, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((4 * Set::<W>::CAPACITY * size_of::<Set<W>>() + (1 << 16)) as u64)?;
        let (graph, table) = (BitGraph::new(component), TranspositionTable::new(budget)?);
        let shared = SharedState { graph, table, busy: Vec::new(), budget: budget.clone() };
        Ok(Self { workers: vec![Worker::new(&shared.graph, budget)?], shared, _memory: memory })
    }

    fn unused(&self, position: &LocalPosition) -> Set<W> {
        self.shared.graph.all - position.used.iter().copied().chain([position.at]).collect()
    }

    fn add_workers(&mut self) {
        let SharedState { graph, busy, budget, .. } = &mut self.shared;
        while self.workers.len() < budget.threads()
            && let Ok(worker) = Worker::new(graph, budget)
        {
            self.workers.push(worker);
            busy.resize_with(BUSY_MARKS, || AtomicU64::new(0));
        }
    }
}

impl<const W: usize> PairingSearch for ParallelSearch<W> {
    fn settle(&mut self, positions: &[LocalPosition], work: u64, findings: &mut [Option<Finding>]) -> Result<(), Stop> {
        let nodes = work / UNITS_PER_POSITION / W as u64;
        let allowance = (nodes / positions.len().max(1) as u64).max(LEAST_ALLOWANCE);
        let job = |(position, finding): (&LocalPosition, &Option<Finding>)| Job {
            root: Node { free: self.unused(position), at: position.at as usize, mover: position.mover },
            allowance: AtomicU64::new(allowance),
            finding: finding.map_or_else(OnceLock::new, OnceLock::from),
        };
        let jobs: Vec<Job<W>> = positions.iter().zip(findings.iter()).map(job).collect();
        // Few of the nodes are stored. The work may be far more than is needed, so the past counts too.
        let stored: u64 = self.workers.iter().map(|worker| worker.stored).sum();
        self.shared.table.make_room(stored + (nodes / 8).min(2 * stored + 1024), &self.shared.budget);
        if work >= WORK_FOR_THREADS {
            self.add_workers();
        }
        let (threads, taken) = (if work < WORK_FOR_THREADS { 1 } else { self.workers.len() }, AtomicUsize::new(0));
        let results = on_threads(&mut self.workers[..threads], |worker| run_jobs(worker, &self.shared, &jobs, &taken));
        findings.iter_mut().zip(jobs).for_each(|(finding, job)| *finding = job.finding.into_inner());
        results.into_iter().collect()
    }

    fn mates(&mut self, position: &LocalPosition) -> Option<Vec<LocalVertex>> {
        let graph = &self.shared.graph;
        let (node, reach) = graph.node(position.at as usize, position.mover, self.unused(position));
        let mut mates = Mates::<W>::filled(0);
        let wins = deficiency(graph, &mut Blossoms::new(), &node, reach, &mut mates) == 0;
        wins.then(|| graph.all.iter().map(|vertex| mates[vertex].into()).collect())
    }

    fn recall(&self, position: &LocalPosition) -> Option<bool> {
        self.shared.table.find(&self.shared.graph.node(position.at as usize, position.mover, self.unused(position)).0)
    }

    fn save(&self, words: &mut Vec<u32>) {
        self.shared.table.save(words);
    }

    fn resume(&mut self, words: &[u32]) {
        self.shared.table.resume(words, &self.shared.budget);
    }

    fn take_effort(&mut self) -> Effort {
        self.workers.iter_mut().fold(Effort::default(), |all, worker| all.and(std::mem::take(&mut worker.effort)))
    }
}

/// Takes jobs that nobody has begun, and then helps with those that are left.
fn run_jobs<const W: usize>(
    worker: &mut Worker<W>,
    shared: &SharedState<W>,
    jobs: &[Job<W>],
    taken: &AtomicUsize,
) -> Result<(), Stop> {
    let untouched = std::iter::from_fn(|| jobs.get(taken.fetch_add(1, Relaxed)));
    for job in untouched.chain(jobs) {
        if job.finding.get().is_none() && job.allowance.load(Relaxed) > 0 {
            shared.budget.check()?;
            worker.run(shared, job)?;
        }
    }
    Ok(())
}
