//! Which position one thread works on next, and for which player.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::prover::{Prover, Shared};
use super::tree::{DISPROVED, NO_NODE, NodeId};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::geography::component::LocalPosition;

/// A root is worked on until its proof number has grown by this factor, or for this much work.
const GROWTH_PER_VISIT: f32 = 1.1;
const WORK_PER_VISIT: u64 = 1 << 14;

/// How much a root is preferred for the zones that it has given.
const WEIGHT_OF_ZONES: f32 = 0.25;

/// The search for the likelier winner gets so many times the other's work.
const LIKELIER_SHARE: u64 = 7;

const MAX_TREE_BYTES: u64 = 1 << 27;

/// The search to show that one player loses in one position.
#[derive(Clone, Copy)]
struct Root {
    node: NodeId,
    proof_number: f32,
    zones: u64,
}

impl Root {
    const NEW: Self = Self { node: NO_NODE, proof_number: 1.0, zones: 0 };

    /// Positive floats are ordered as their bits are.
    fn priority(&self) -> Reverse<u32> {
        Reverse((self.proof_number / (1.0 + self.zones as f32).powf(WEIGHT_OF_ZONES)).to_bits())
    }
}

pub(super) struct Worker {
    pub prover: Prover,
    /// Its place among the workers.
    number: usize,
    /// By loser.
    roots: HashMap<LocalPosition, [Root; 2]>,
    spent: [u64; 2],
    memory: Reservation,
}

impl Worker {
    pub fn new(number: usize, vertices: usize, budget: &Budget) -> Result<Self, Stop> {
        let prover = Prover::new(vertices, budget)?;
        Ok(Self { prover, number, roots: HashMap::new(), spent: [0; 2], memory: budget.empty_reservation() })
    }

    /// Works on its share of the positions, while the threads' `allowance` lasts. Without a share it helps the others.
    pub fn run(
        &mut self,
        shared: &Shared,
        open: &[&LocalPosition],
        threads: usize,
        allowance: &AtomicI64,
    ) -> Result<(), Stop> {
        let is_own = |position: &&LocalPosition| position.at as usize % threads == self.number;
        let mut own: Vec<&LocalPosition> = open.iter().copied().filter(is_own).collect();
        self.prover.seed = if own.is_empty() { fastrand::Rng::with_seed(self.number as u64).u32(..) } else { 0 };
        if own.is_empty() {
            own = open.to_vec();
        }
        for &position in &own {
            if !self.roots.contains_key(position) {
                self.memory
                    .grow((2 * size_of::<(LocalPosition, [Root; 2])>() + size_of_val(&position.used[..])) as u64)?;
                self.roots.insert(position.clone(), [Root::NEW; 2]);
            }
        }
        let queue =
            |loser: usize| own.iter().zip(0..).map(|(&it, index)| (self.roots[it][loser].priority(), index)).collect();
        let mut queues: [BinaryHeap<(Reverse<u32>, usize)>; 2] = [0, 1].map(queue);
        let mut is_settled = vec![false; own.len()];
        while allowance.load(Relaxed) > 0 {
            let loser = self.next_loser();
            let Some((_, index)) = queues[loser as usize].pop() else { break };
            if is_settled[index] {
                continue;
            }
            let root = self.visit(shared, own[index], loser, allowance)?;
            is_settled[index] = root.proof_number == 0.0 || root.proof_number == DISPROVED;
            queues[loser as usize].push((root.priority(), index));
        }
        Ok(())
    }

    /// The likelier loser is the one in whose search fewer of the nodes are disproved.
    fn next_loser(&self) -> Side {
        let [first, second] =
            self.prover.results.map(|[proved, disproved]| (1 + proved) as f64 / (1 + disproved) as f64);
        let likelier = if first >= second { Side::First } else { Side::Second };
        let is_behind = LIKELIER_SHARE * self.spent[likelier.opponent() as usize] < self.spent[likelier as usize];
        if is_behind { likelier.opponent() } else { likelier }
    }

    fn visit(
        &mut self,
        shared: &Shared,
        position: &LocalPosition,
        loser: Side,
        allowance: &AtomicI64,
    ) -> Result<Root, Stop> {
        shared.budget.check()?;
        let (prover, side) = (&mut self.prover, loser as usize);
        let affordable = shared.budget.free_memory() / (2 * shared.budget.threads() as u64);
        if prover.tree.bytes() > MAX_TREE_BYTES.min(affordable) {
            prover.tree.prune(self.roots.values_mut().flatten().map(|root| &mut root.node), shared.budget)?;
        }
        let (mut root, work, proved) = (self.roots[position][side], prover.work, prover.results[side][0]);
        let last_work = work + WORK_PER_VISIT.min(allowance.load(Relaxed).max(1) as u64);
        let limits = (root.proof_number * GROWTH_PER_VISIT + 1.0, last_work);
        root.proof_number = prover.search(shared, (position, loser), &mut root.node, limits)?;
        root.zones += prover.results[side][0] - proved;
        self.roots.entry_ref(position).and_modify(|roots| roots[side] = root);
        self.spent[side] += prover.work - work;
        allowance.fetch_sub((prover.work - work) as i64, Relaxed);
        Ok(root)
    }
}
