//! Retrograde analysis of a move graph, cycles included, whose edge has bounds in place of scores.
//!
//! Where those bounds are not exact, each node is solved twice: once as if all that is unknown went against the player
//! to move, and once as if it went his way. The first copy's moves lead into the second copy and back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::{Budget, Stop};
use crate::values::verdict::{Bounds, Score};

const NODES_BETWEEN_CHECKS: usize = 1 << 14;

/// `exits[node]` bounds the best of a node's moves that leave the graph, and `moves(node)` lists those that stay in it.
/// Returns the bounds on each node's score.
pub(crate) fn solve<Moves: Iterator<Item = usize>>(
    exits: &[Bounds],
    moves: impl Fn(usize) -> Moves,
    budget: &Budget,
) -> Result<Vec<Bounds>, Stop> {
    const BYTES_PER_NODE: u64 = 64;
    let mut memory = budget.reserve(exits.len() as u64 * BYTES_PER_NODE)?;
    let copies = if exits.iter().all(|exit| exit.is_exact()) { 1 } else { 2 };
    let mut nodes: Vec<Node> = Vec::with_capacity(exits.len() * copies);
    let mut source_starts = vec![0; exits.len() + 1];
    for (node, exit) in exits.iter().enumerate() {
        check_limits(node, budget)?;
        let open = moves(node).inspect(|&target| source_starts[target] += 1).count() as u32;
        nodes.extend([exit.low, exit.high][..copies].iter().map(|&best| Node { best, open, done: false }));
    }
    for node in 0..exits.len() {
        source_starts[node + 1] += source_starts[node];
    }
    let mut sources: Vec<u32> = Vec::new();
    memory.make_room(&mut sources, source_starts[exits.len()])?;
    sources.resize(source_starts[exits.len()], 0);
    for node in 0..exits.len() {
        check_limits(node, budget)?;
        for target in moves(node) {
            source_starts[target] -= 1;
            sources[source_starts[target]] = node as u32;
        }
    }

    let mut queue = DecidedQueue::default();
    nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| node.is_decided())
        .for_each(|(index, node)| queue.add(index, node.best));
    let mut finished = 0;
    while let Some(index) = queue.take() {
        if std::mem::replace(&mut nodes[index].done, true) {
            continue;
        }
        finished += 1;
        check_limits(finished, budget)?;
        let (move_value, target, other_copy) = (nodes[index].best.before(), index / copies, (index + 1) % copies);
        for &source in &sources[source_starts[target]..source_starts[target + 1]] {
            let index = source as usize * copies + other_copy;
            let node = &mut nodes[index];
            node.open -= 1;
            let improves = !node.done && move_value > node.best;
            node.best = if improves { move_value } else { node.best };
            if node.is_decided() && (improves || node.best < Score::DRAW) {
                queue.add(index, node.best);
            }
        }
    }
    let score = |node: &Node| if node.done { node.best } else { Score::DRAW };
    Ok(nodes.chunks_exact(copies).map(|pair| Bounds { low: score(&pair[0]), high: score(&pair[copies - 1]) }).collect())
}

fn check_limits(count: usize, budget: &Budget) -> Result<(), Stop> {
    if (count + 1).is_multiple_of(NODES_BETWEEN_CHECKS) { budget.check() } else { Ok(()) }
}

struct Node {
    best: Score,
    /// The moves whose worth is not known yet.
    open: u32,
    done: bool,
}

impl Node {
    fn is_decided(&self) -> bool {
        self.best > Score::DRAW || self.open == 0 && self.best < Score::DRAW
    }
}

/// Decided nodes, shortest game first. Most are added one move beyond the present length, and bypass the heap.
#[derive(Default)]
struct DecidedQueue {
    plies: u32,
    present: Vec<usize>,
    next: Vec<usize>,
    later: BinaryHeap<Reverse<(u32, usize)>>,
}

impl DecidedQueue {
    fn add(&mut self, index: usize, score: Score) {
        match score.plies().unwrap_or(u32::MAX) {
            plies if plies <= self.plies => self.present.push(index),
            plies if plies == self.plies + 1 => self.next.push(index),
            plies => self.later.push(Reverse((plies, index))),
        }
    }

    fn take(&mut self) -> Option<usize> {
        if self.present.is_empty() {
            self.plies = if self.next.is_empty() { self.later.peek()?.0.0 } else { self.plies + 1 };
            std::mem::swap(&mut self.present, &mut self.next);
            while let Some(&Reverse((plies, index))) = self.later.peek()
                && plies <= self.plies
            {
                self.present.push(index);
                self.later.pop();
            }
        }
        self.present.pop()
    }
}
