//! One thread's proof-number search (Allis, van der Meulen and van den Herik, 1994).
//!
//! Each node that it proves or disproves becomes a zone. It takes the loser's easiest move first, because the zones
//! from that often answer his other moves.

use std::ops::Range;

use super::needs::{Needs, Zones};
use super::store::{Answer, ZoneId, ZoneStore};
use super::tree::{DISPROVED, Edge, NO_NODE, NodeId, Tree};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;
use crate::solve::methods::geography::component::{Component, ExitStatus, LocalPosition, LocalVertex};
use crate::solve::methods::geography::matching::Neighbours;

/// Longer lines and larger zones cost more than they save.
const MAX_DEPTH: usize = 512;
const MAX_LITERALS: usize = 1024;

/// The proof number of what is beyond those limits, or looks lost.
const OUT_OF_REACH: f32 = 1e9;

/// A reply is followed until its proof number is this many times the next best one's.
const PATIENCE: f32 = 1.1;

const UNITS_PER_LOOKUP: u64 = 3;

/// What the threads share.
pub(super) struct Shared<'a> {
    pub component: Component<'a>,
    /// For each player, the moves after which his opponent cannot escape.
    pub moves: &'a [Neighbours; 2],
    pub zones: &'a ZoneStore,
    pub budget: &'a Budget,
}

struct Frame {
    node: NodeId,
    /// The edge that leads here, unless this is the root.
    edge: Option<u32>,
    threshold: f32,
    expansions_before: u64,
}

enum Status {
    Proved,
    /// By this move of the supposed loser.
    Disproved(LocalVertex),
    Open {
        proof_number: f32,
        best_edge: u32,
        next_best: f32,
    },
}

pub(super) struct Prover {
    pub zones: ZoneStore,
    pub tree: Tree,
    /// Counts one position for each expansion.
    pub effort: Effort,
    pub work: u64,
    /// For each loser, how many nodes were proved and how many disproved.
    pub results: [[u64; 2]; 2],
    /// Unless it is 0, this shuffles the loser's moves, so that threads on one position work on different ones.
    pub seed: u32,
    is_used: Vec<bool>,
    frames: Vec<Frame>,
    edges: Vec<Edge>,
    needs: Needs,
    answers: Vec<Answer>,
    _memory: Reservation,
}

impl Shared<'_> {
    #[inline]
    fn moves(&self, from: LocalVertex, side: Side) -> &[LocalVertex] {
        self.moves[side as usize].of(from)
    }
}

impl Prover {
    pub fn new(vertices: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(2 * vertices as u64)?,
            zones: ZoneStore::new(vertices, budget)?,
            tree: Tree::new(budget),
            effort: Effort::default(),
            work: 0,
            results: [[0; 2]; 2],
            seed: 0,
            is_used: vec![false; vertices],
            frames: Vec::new(),
            edges: Vec::new(),
            needs: Needs::new(vertices),
            answers: Vec::new(),
        })
    }

    /// Works to show that `loser` loses in `position`, until the proof number or the work reaches its limit.
    /// Gives the proof number, which is 0 or [`DISPROVED`] once a zone settles the position.
    pub fn search(
        &mut self,
        shared: &Shared,
        (position, loser): (&LocalPosition, Side),
        root: &mut NodeId,
        (threshold, last_work): (f32, u64),
    ) -> Result<f32, Stop> {
        let used = || position.used.iter().chain([&position.at]);
        used().for_each(|&vertex| self.is_used[vertex as usize] = true);
        self.work += 1 + position.used.len() as u64 / 8;
        let searched = self.search_from(shared, (position, loser), root, (threshold, last_work));
        while !self.frames.is_empty() {
            self.leave(None);
        }
        used().for_each(|&vertex| self.is_used[vertex as usize] = false);
        searched
    }

    fn search_from(
        &mut self,
        shared: &Shared,
        (position, loser): (&LocalPosition, Side),
        root: &mut NodeId,
        (threshold, last_work): (f32, u64),
    ) -> Result<f32, Stop> {
        // Where the winner is to move, the root has the one move that led there.
        let has_landed = position.mover != loser;
        if *root == NO_NODE {
            let landings = if has_landed { &[position.at] } else { shared.moves(position.at, loser) };
            *root = self.expand(shared, landings, has_landed, loser)?;
        }
        self.frames.push(Frame { node: *root, edge: None, threshold, expansions_before: self.effort.positions });
        loop {
            let Frame { node, edge, threshold, .. } = self.frames[self.frames.len() - 1];
            self.try_new_zones(shared, node, loser);
            let at = edge.map_or(position.at, |edge| self.tree.edges[edge as usize].reply);
            let proof_number = match self.status(node) {
                Status::Proved if edge.is_none() && has_landed => 0.0,
                Status::Proved => {
                    self.results[loser as usize][0] += 1;
                    if self.learn(shared, at, loser)? { 0.0 } else { OUT_OF_REACH }
                }
                Status::Disproved(landing) => {
                    if self.learn_disproof(shared, landing, loser)? {
                        DISPROVED
                    } else {
                        OUT_OF_REACH
                    }
                }
                Status::Open { .. } if self.frames.len() >= MAX_DEPTH => OUT_OF_REACH,
                Status::Open { proof_number, best_edge, next_best }
                    if proof_number < threshold.min(OUT_OF_REACH) && self.work < last_work =>
                {
                    let own = self.tree.edges[best_edge as usize].proof_number;
                    let threshold = (threshold - proof_number + own).min(next_best * PATIENCE + 0.5);
                    // Rounding must not make the child return before it has done anything.
                    self.enter(shared, best_edge, threshold.max(own * 1.001), loser)?;
                    continue;
                }
                Status::Open { proof_number, .. } => proof_number,
            };
            self.leave(Some(proof_number));
            if self.frames.is_empty() {
                return Ok(proof_number);
            }
        }
    }

    #[inline]
    fn enter(&mut self, shared: &Shared, edge: u32, threshold: f32, loser: Side) -> Result<(), Stop> {
        let (Edge { landing, reply, child, .. }, expansions_before) =
            (self.tree.edges[edge as usize], self.effort.positions);
        (self.is_used[landing as usize], self.is_used[reply as usize]) = (true, true);
        self.frames.push(Frame { node: child, edge: Some(edge), threshold, expansions_before });
        if child == NO_NODE {
            let (node, depth) = (self.expand(shared, shared.moves(reply, loser), false, loser)?, self.frames.len());
            (self.tree.edges[edge as usize].child, self.frames[depth - 1].node) = (node, node);
            self.effort.longest_line = self.effort.longest_line.max(2 * depth as u64);
        }
        Ok(())
    }

    #[inline]
    fn leave(&mut self, proof_number: Option<f32>) {
        let Some(frame) = self.frames.pop() else { return };
        if let Some(node) = self.tree.nodes.get_mut(frame.node as usize) {
            node.size = node.size.saturating_add((self.effort.positions - frame.expansions_before) as u32);
        }
        if let Some(edge) = frame.edge {
            let edge = &mut self.tree.edges[edge as usize];
            edge.proof_number = proof_number.unwrap_or(edge.proof_number);
            (self.is_used[edge.landing as usize], self.is_used[edge.reply as usize]) = (false, false);
        }
    }

    #[inline]
    fn all_zones<'a>(&'a self, shared: &Shared<'a>) -> Zones<'a> {
        Zones([shared.zones, &self.zones])
    }

    /// Makes a node with the replies to each of these moves that has no answer. If one has no reply, it alone is kept.
    fn expand(
        &mut self,
        shared: &Shared,
        landings: &[LocalVertex],
        has_landed: bool,
        loser: Side,
    ) -> Result<NodeId, Stop> {
        self.edges.clear();
        self.effort.positions += 1;
        for &landing in landings {
            if std::mem::replace(&mut self.is_used[landing as usize], true) && !has_landed {
                continue;
            }
            let has_reply = self.add_replies(shared, landing, loser);
            self.is_used[landing as usize] = has_landed;
            if !has_reply {
                self.edges.clear();
                self.edges.push(Edge { landing, reply: landing, proof_number: DISPROVED, child: NO_NODE });
                break;
            }
        }
        self.tree.add(&self.edges, [shared.zones.numbers().end, self.zones.numbers().end], 0)
    }

    /// Adds the edges for a landing, unless it has an answer. Says whether it may have one.
    #[inline]
    fn add_replies(&mut self, shared: &Shared, landing: LocalVertex, loser: Side) -> bool {
        let (winner, zones, is_used) = (loser.opponent(), Zones([shared.zones, &self.zones]), &self.is_used);
        let (replies, first) = (shared.moves(landing, winner), self.edges.len());
        self.work += UNITS_PER_LOOKUP * 2 * (1 + replies.len() as u64);
        if replies.iter().any(|&reply| !is_used[reply as usize] && zones.holds(reply, loser, 0, is_used))
            || shared.component.wins_by_being_stuck(landing, winner, is_used)
        {
            return true;
        } else if zones.holds(landing, winner, 0, is_used) {
            return false;
        }
        for &reply in replies {
            if !self.is_used[reply as usize] && !shared.component.wins_by_being_stuck(reply, loser, &self.is_used) {
                let proof_number = self.estimate(shared, reply, loser);
                self.edges.push(Edge { landing, reply, proof_number, child: NO_NODE });
            }
        }
        self.edges.len() > first
    }

    /// A new edge's proof number: over the loser's moves, the sum of the fewest moves that a reply can leave him.
    #[inline]
    fn estimate(&mut self, shared: &Shared, at: LocalVertex, loser: Side) -> f32 {
        /// Where there are more moves, so many stand for the rest.
        const SAMPLE: usize = 8;
        let sample = |from: LocalVertex, side: Side| shared.moves(from, side).iter().take(SAMPLE).copied();
        let (is_used, mut sum) = (&mut self.is_used, 2.0 + shared.moves(at, loser).len().saturating_sub(SAMPLE) as f32);
        is_used[at as usize] = true;
        for landing in sample(at, loser) {
            if !std::mem::replace(&mut is_used[landing as usize], true) {
                let is_free = |to: &LocalVertex| !is_used[*to as usize];
                let mobility = |reply: LocalVertex| sample(reply, loser).filter(is_free).count();
                let fewest = sample(landing, loser.opponent()).filter(is_free).map(mobility).min();
                sum += fewest.map_or(OUT_OF_REACH / 1024.0, |fewest| fewest as f32);
                is_used[landing as usize] = false;
            }
        }
        is_used[at as usize] = false;
        sum
    }

    /// Settles a node's landings by the zones that were found since it was last visited.
    #[inline]
    fn try_new_zones(&mut self, shared: &Shared, node: NodeId, loser: Side) {
        let (node, zones) = (&mut self.tree.nodes[node as usize], Zones([shared.zones, &self.zones]));
        let ends = zones.0.map(|store| store.numbers().end);
        let tried = std::mem::replace(&mut node.tried_zones, ends);
        self.work += 1;
        if tried == ends {
            return;
        }
        // A thread's own zones get other numbers when they are shared.
        let first_zone = tried[usize::from(tried[0] == ends[0])];
        let edges = &mut self.tree.edges[node.edges.start as usize..node.edges.end as usize];
        let (mut group, mut kept): (Range<usize>, _) = (0..0, 0);
        while let Some(&Edge { landing, .. }) = edges.get(group.end) {
            group = group.end..group.end + edges[group.end..].iter().take_while(|it| it.landing == landing).count();
            let was_used = std::mem::replace(&mut self.is_used[landing as usize], true);
            let holds = |at: LocalVertex, side: Side| zones.holds(at, side, first_zone, &self.is_used);
            if !edges[group.clone()].iter().any(|edge| edge.proof_number < DISPROVED && holds(edge.reply, loser)) {
                if holds(landing, loser.opponent()) {
                    edges[group.clone()].iter_mut().for_each(|edge| edge.proof_number = DISPROVED);
                }
                edges.copy_within(group.clone(), kept);
                kept += group.len();
            }
            self.is_used[landing as usize] = was_used;
        }
        self.work += edges.len() as u64;
        node.edges.end = node.edges.start + kept as u32;
    }

    #[inline]
    fn status(&self, node: NodeId) -> Status {
        let node = &self.tree.nodes[node as usize];
        let (mut proof_number, mut index, mut easiest) = (0.0, node.edges.start, (DISPROVED, None));
        for group in self.tree.edges_of(node).chunk_by(|one, other| one.landing == other.landing) {
            let (mut best, mut best_edge, mut next_best) = (DISPROVED, 0, DISPROVED);
            for edge in group {
                next_best = next_best.min(best.max(edge.proof_number));
                if edge.proof_number < best {
                    (best, best_edge) = (edge.proof_number, index);
                }
                index += 1;
            }
            if best == DISPROVED {
                return Status::Disproved(group[0].landing);
            }
            proof_number += best;
            let weight = 1 + (self.seed.wrapping_mul(group[0].landing + 1) >> 29);
            if best * (weight as f32) < easiest.0 {
                easiest = (best * weight as f32, Some((best_edge, next_best)));
            }
        }
        easiest.1.map_or(Status::Proved, |(best_edge, next_best)| Status::Open { proof_number, best_edge, next_best })
    }

    /// Adds the other player's zone, in which the supposed winner loses at `landing`.
    fn learn_disproof(&mut self, shared: &Shared, landing: LocalVertex, loser: Side) -> Result<bool, Stop> {
        let was_used = std::mem::replace(&mut self.is_used[landing as usize], true);
        let is_known = self.all_zones(shared).holds(landing, loser.opponent(), 0, &self.is_used);
        self.results[loser as usize][1] += u64::from(!is_known);
        let learnt = if is_known { Ok(true) } else { self.learn(shared, landing, loser.opponent()) };
        self.is_used[landing as usize] = was_used;
        learnt
    }

    /// Adds the zone of a position in which every move has an answer. Says whether it was small enough.
    fn learn(&mut self, shared: &Shared, at: LocalVertex, loser: Side) -> Result<bool, Stop> {
        let (component, landings) = (shared.component, shared.moves(at, loser));
        self.needs.begin(at);
        self.answers.clear();
        self.work += 8 * UNITS_PER_LOOKUP * landings.len() as u64;
        for &landing in landings {
            if std::mem::replace(&mut self.is_used[landing as usize], true) {
                continue;
            }
            let answer = self.cheapest_answer(shared, landing, loser);
            self.is_used[landing as usize] = false;
            let Some(answer) = answer else { return Ok(false) };
            self.needs.add_answer(answer, loser, component, Zones([shared.zones, &self.zones]));
            self.answers.push(answer);
        }
        if self.answers.is_empty() && component.exit_status(at, loser) == ExitStatus::WinsIfStuck {
            // He has a move, but each lets the winner escape.
            let landing = component.moves(at, loser).find(|&to| !self.is_used[to as usize]);
            self.answers.extend(landing.map(|landing| Answer { landing, zone: None }));
        }
        let literals = self.needs.finish(&self.answers, loser, component).filter(|it| it.len() <= MAX_LITERALS);
        let Some(literals) = literals else { return Ok(false) };
        self.work += literals.len() as u64;
        self.zones.add((at, loser), literals, &self.answers).map(|_| true)
    }

    /// The answer that adds the fewest literals to the zone in the making.
    fn cheapest_answer(&self, shared: &Shared, landing: LocalVertex, loser: Side) -> Option<Answer> {
        if shared.component.wins_by_being_stuck(landing, loser.opponent(), &self.is_used) {
            return Some(Answer { landing, zone: None });
        }
        let is_new = |vertex: LocalVertex| vertex != landing && !self.needs.mentions(vertex);
        let mut cheapest: Option<(usize, ZoneId)> = None;
        for &reply in shared.moves(landing, loser.opponent()).iter().filter(|&&to| !self.is_used[to as usize]) {
            for store in self.all_zones(shared).0 {
                store.index(reply, loser).any(0, &self.is_used, &mut |zone| {
                    let added = store.literals(zone).iter().filter(|literal| is_new(literal.vertex())).count();
                    if cheapest.is_none_or(|(fewest, _)| added < fewest) {
                        cheapest = Some((added, zone));
                    }
                    false
                });
            }
        }
        cheapest.map(|(_, zone)| Answer { landing, zone: Some(zone) })
    }
}
