//! One thread's depth-first search, on a stack of its own.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bit_graph::{BitGraph, Reach};
use super::bitmask_dfs::BitmaskDfs;
use super::blossom::{Blossoms, Mates};
use super::ordering::{Features, Layer, MoveOrdering};
use super::pairing_test::{Node, deficiency};
use super::transpositions::TranspositionTable;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;
use crate::solve::methods::geography::component::Finding;

/// So many positions of plain search take as long as testing one node.
const PLAIN_PER_TESTED: u64 = 64;

/// How much the size of a move's tree counts in its rank, beside the log-odds that it loses.
const WEIGHT_OF_COST: f32 = 0.5;

/// A position to settle.
pub(super) struct Job<const W: usize> {
    pub root: Node<W>,
    /// How many more nodes may be tested for it.
    pub allowance: AtomicU64,
    /// A winning move is a vertex.
    pub finding: OnceLock<Finding>,
}

/// What the threads share.
pub(super) struct SharedState<const W: usize> {
    pub graph: BitGraph<W>,
    pub table: TranspositionTable<W>,
    /// Hashes of nodes that some thread is in, which others put off (Weill's ABDADA). Empty with one thread.
    pub busy: Vec<AtomicU64>,
    pub budget: Budget,
}

/// A move that still has to be searched.
#[derive(Clone, Copy)]
struct Child<const W: usize> {
    node: Node<W>,
    reach: Reach<W>,
    features: Features<W>,
    /// The best pairing for the player who made the move.
    mates: Mates<W>,
    layer: Layer,
}

#[derive(Clone, Copy)]
struct Choice {
    child: u32,
    /// The lower, the likelier and the cheaper a win.
    rank: f32,
    was_put_off: bool,
}

/// A node whose children are being searched.
struct Frame {
    child: usize,
    first_child: usize,
    /// Its untried choices lie from here on, the best last.
    first_choice: usize,
    tested_before: u64,
    is_marked: bool,
}

pub(super) struct Worker<const W: usize> {
    frames: Vec<Frame>,
    children: Vec<Child<W>>,
    choices: Vec<Choice>,
    blossoms: Blossoms<W>,
    orderings: [MoveOrdering<W>; 2],
    dfs: BitmaskDfs<W>,
    /// Its work so far, in nodes.
    tested: u64,
    pub effort: Effort,
    /// How many entries it has put into the table.
    pub stored: u64,
    memory: Reservation,
}

impl<const W: usize> Worker<W> {
    const TESTED_BETWEEN_PAUSES: u64 = 512 / W as u64;

    pub fn new(graph: &BitGraph<W>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((6 * 64 * W * size_of::<Layer>()) as u64)?;
        let ordering = MoveOrdering::new(graph.all.len());
        Ok(Self {
            frames: Vec::new(),
            children: Vec::new(),
            choices: Vec::new(),
            blossoms: Blossoms::new(),
            orderings: [ordering.clone(), ordering],
            dfs: BitmaskDfs::new(graph),
            tested: 0,
            effort: Effort::default(),
            stored: 0,
            memory,
        })
    }

    /// Searches until the job is settled, by any thread, or its allowance is spent.
    #[inline]
    pub fn run(&mut self, shared: &SharedState<W>, job: &Job<W>) -> Result<(), Stop> {
        let (node, reach) = shared.graph.node(job.root.at, job.root.mover, job.root.free);
        let features = Features { moves: shared.graph.moves_at(&node), deficiencies: [1; 2] };
        self.children.clear();
        self.choices.clear();
        self.children.push(Child { node, reach, features, mates: Mates::filled(0), layer: Layer::ZERO });
        let searched = self.search(shared, job);
        self.unwind(shared, 0);
        if let Some(finding) = searched? {
            let _ = job.finding.set(finding);
        }
        Ok(())
    }

    #[inline]
    fn search(&mut self, shared: &SharedState<W>, job: &Job<W>) -> Result<Option<Finding>, Stop> {
        let (mut entering, mut paused_at) = (0, self.tested);
        let mut stretch = Self::TESTED_BETWEEN_PAUSES.min(job.allowance.load(Relaxed));
        loop {
            let mut settled = self.enter(shared, entering)?;
            let tested = self.tested - paused_at;
            if settled.is_none() && tested >= stretch {
                shared.budget.check()?;
                let left = job.allowance.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(tested)));
                let left = left.unwrap_or(0).saturating_sub(tested);
                if left == 0 || job.finding.get().is_some() {
                    return Ok(None);
                }
                (paused_at, stretch) = (self.tested, Self::TESTED_BETWEEN_PAUSES.min(left));
                settled = self.skip_what_others_settled(shared);
            }
            entering = loop {
                let Some(finding) = settled.take() else {
                    match self.choose(shared) {
                        Ok(child) => break child,
                        Err(finding) => settled = Some(finding),
                    }
                    continue;
                };
                let at = self.leave(shared, finding.is_won());
                if self.frames.is_empty() {
                    return Ok(Some(finding));
                }
                settled = (!finding.is_won()).then_some(Finding::WonBy(at as u32));
            };
        }
    }

    #[inline]
    fn count(&mut self, positions: u64, tested: u64) {
        self.effort.positions += positions;
        self.tested += tested;
    }

    /// Opens a frame. Says who wins, if that needs no search.
    #[inline]
    fn enter(&mut self, shared: &SharedState<W>, child: usize) -> Result<Option<Finding>, Stop> {
        let (graph, Child { node, features, .. }) = (&shared.graph, &self.children[child]);
        let (node, features, first_child) = (*node, *features, self.children.len());
        let is_marked = !shared.busy.is_empty() && 2 * self.frames.len() < node.free.len();
        if is_marked {
            shared.mark_of(&node).store(node.hash(), Relaxed);
        }
        let earlier = self.frames.last().map_or(0, |frame| frame.child);
        let (first_choice, tested_before) = (self.choices.len(), self.tested);
        self.frames.push(Frame { child, first_child, first_choice, tested_before, is_marked });
        self.effort.longest_line = self.effort.longest_line.max(self.frames.len() as u64);
        self.count(1, 1);
        if features.moves.is_empty() {
            let wins = graph.player(node.mover).wins_if_stuck.has(node.at);
            return Ok(Some(if wins { Finding::WonAtOnce } else { Finding::Lost }));
        }
        // The root needs its winning move as well.
        if self.dfs.takes(&node) && self.frames.len() > 1 {
            let (wins, positions) = self.dfs.run(graph, &node);
            self.count(positions, positions / PLAIN_PER_TESTED);
            if let Some(wins) = wins {
                return Ok(Some(if wins { Finding::WonAtOnce } else { Finding::Lost }));
            }
        }
        let (next, opponent) = (node.mover.opponent(), graph.player(node.mover.opponent()));
        let (moves, can_reply) = (features.moves - opponent.escapes, opponent.sources.image(node.free));
        if let Some(to) = (moves - can_reply - opponent.wins_if_stuck).first() {
            return Ok(Some(Finding::WonBy(to as u32)));
        }
        self.memory.make_room(&mut self.children, moves.len())?;
        for to in (moves & can_reply).iter() {
            let (node, reach) = graph.node(to, next, node.free.without(to));
            shared.table.prefetch(&node);
            let features = Features { moves: graph.moves_at(&node), deficiencies: [0, features.deficiencies[0]] };
            self.children.push(Child {
                node,
                reach,
                features,
                mates: self.children[earlier].mates,
                layer: Layer::ZERO,
            });
        }
        for (index, child) in self.children.iter().enumerate().skip(first_child) {
            match shared.table.find(&child.node) {
                Some(false) => return Ok(Some(Finding::WonBy(child.node.at as u32))),
                Some(true) => {}
                None => self.choices.push(Choice { child: index as u32, rank: 0.0, was_put_off: false }),
            }
        }
        for choice in &self.choices[first_choice..] {
            let child = &mut self.children[choice.child as usize];
            (self.effort.positions, self.tested) = (self.effort.positions + 1, self.tested + 1);
            child.features.deficiencies[0] =
                deficiency(graph, &mut self.blossoms, &child.node, child.reach, &mut child.mates);
            if child.features.deficiencies[0] == 0 {
                return Ok(Some(Finding::WonBy(child.node.at as u32)));
            }
        }
        for choice in &mut self.choices[first_choice..] {
            let child = &mut self.children[choice.child as usize];
            child.layer = self.orderings[next as usize].hidden_layer(&child.node, &child.features);
            let cost = (child.features.moves.len() as f32).log2() + child.features.deficiencies[0] as f32;
            choice.rank = child.layer.odds() + cost * WEIGHT_OF_COST;
        }
        self.choices[first_choice..].sort_unstable_by(|one, other| other.rank.total_cmp(&one.rank));
        Ok(None)
    }

    /// The next child to search in the top frame, or else who wins there.
    #[inline]
    fn choose(&mut self, shared: &SharedState<W>) -> Result<usize, Finding> {
        let Some(frame) = self.frames.last() else { return Err(Finding::Lost) };
        while let Some(&choice) = self.choices[frame.first_choice..].last() {
            self.choices.pop();
            let node = &self.children[choice.child as usize].node;
            match shared.table.find(node) {
                Some(false) => return Err(Finding::WonBy(node.at as u32)),
                Some(true) => continue,
                None => {}
            }
            // Threads share out the moves of a node that looks lost, and follow each other where one looks won.
            let looks_futile = frame.is_marked && self.children[choice.child as usize].layer.odds() > 1.0;
            if looks_futile && !choice.was_put_off && shared.mark_of(node).load(Relaxed) == node.hash() {
                self.choices.insert(frame.first_choice, Choice { was_put_off: true, ..choice });
                continue;
            }
            return Ok(choice.child as usize);
        }
        Err(Finding::Lost)
    }

    /// Closes the top frame, and returns its vertex.
    #[inline]
    fn leave(&mut self, shared: &SharedState<W>, mover_wins: bool) -> usize {
        let Some(frame) = self.frames.last() else { return 0 };
        let Child { node, features, layer, .. } = &self.children[frame.child];
        shared.table.store(node, mover_wins, self.tested - frame.tested_before);
        self.orderings[node.mover as usize].learn(node, features, layer, mover_wins);
        self.stored += 1;
        let at = node.at;
        self.unwind(shared, self.frames.len() - 1);
        at
    }

    #[inline]
    fn unwind(&mut self, shared: &SharedState<W>, depth: usize) {
        while self.frames.len() > depth
            && let Some(frame) = self.frames.pop()
        {
            if frame.is_marked {
                shared.mark_of(&self.children[frame.child].node).store(0, Relaxed);
            }
            self.children.truncate(frame.first_child);
            self.choices.truncate(frame.first_choice);
        }
    }

    /// Goes back to the parent of the highest node that another thread has settled. Says if that wins there.
    fn skip_what_others_settled(&mut self, shared: &SharedState<W>) -> Option<Finding> {
        let frames = self.frames.iter().enumerate().skip(1).filter(|(_, frame)| frame.is_marked);
        let mut nodes = frames.map(|(depth, frame)| (depth, &self.children[frame.child].node));
        let (depth, at, wins) = nodes.find_map(|(depth, node)| Some((depth, node.at, shared.table.find(node)?)))?;
        self.unwind(shared, depth);
        (!wins).then_some(Finding::WonBy(at as u32))
    }
}

impl<const W: usize> SharedState<W> {
    #[inline]
    fn mark_of(&self, node: &Node<W>) -> &AtomicU64 {
        &self.busy[(node.hash() >> 32) as usize % self.busy.len()]
    }
}
