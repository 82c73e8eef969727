//! The nodes of a proof-number search. In each the loser is to move, and an edge is his move with a reply to it.

use std::ops::Range;

use super::store::ZoneId;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::geography::component::LocalVertex;

pub(super) type NodeId = u32;

pub(super) const NO_NODE: NodeId = NodeId::MAX;
pub(super) const DISPROVED: f32 = f32::INFINITY;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub landing: LocalVertex,
    pub reply: LocalVertex,
    /// About how many more nodes it takes to prove that the reply wins.
    pub proof_number: f32,
    pub child: NodeId,
}

#[derive(Clone)]
pub(super) struct Node {
    /// For the landings that have no answer yet. Those of one landing stand together.
    pub edges: Range<u32>,
    /// The ends of the shared zones and of the thread's own, when they were last tried here.
    pub tried_zones: [ZoneId; 2],
    /// How many nodes have been expanded from here down.
    pub size: u32,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    memory: Reservation,
}

impl Tree {
    pub fn new(budget: &Budget) -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), memory: budget.empty_reservation() }
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])) as u64
    }

    #[inline]
    pub fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }

    #[inline]
    pub fn add(&mut self, edges: &[Edge], tried_zones: [ZoneId; 2], size: u32) -> Result<NodeId, Stop> {
        self.memory.make_room(&mut self.nodes, 1)?;
        self.memory.make_room(&mut self.edges, edges.len())?;
        let first = self.edges.len() as u32;
        self.edges.extend_from_slice(edges);
        self.nodes.push(Node { edges: first..self.edges.len() as u32, tried_zones, size });
        Ok(self.nodes.len() as NodeId - 1)
    }

    /// Drops the small subtrees, and numbers the `roots` anew. An edge keeps the proof number of what it led to.
    pub fn prune<'a>(&mut self, roots: impl Iterator<Item = &'a mut NodeId>, budget: &Budget) -> Result<(), Stop> {
        let mut counts = [0; 32];
        self.nodes.iter().for_each(|node| counts[node.size.max(1).ilog2() as usize] += 1);
        let level = (1..32).find(|&level| 4 * counts[level..].iter().sum::<usize>() <= self.nodes.len()).unwrap_or(32);
        let mut kept = Self::new(budget);
        let copy = |node: NodeId, kept: &mut Self| match self.nodes.get(node as usize) {
            Some(node) if u64::from(node.size) >> level > 0 => {
                kept.add(self.edges_of(node), node.tried_zones, node.size)
            }
            _ => Ok(NO_NODE),
        };
        for root in roots {
            *root = copy(*root, &mut kept)?;
        }
        let mut next = 0;
        while let Some(&Edge { child, .. }) = kept.edges.get(next) {
            kept.edges[next].child = copy(child, &mut kept)?;
            next += 1;
        }
        *self = kept;
        Ok(())
    }
}
