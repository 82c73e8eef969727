//! The pairing test: can the player who has just moved win by answering from a fixed list of pairs?
//!
//! He need not cover all that his opponent could reach. He stays off the vertices from which the opponent could get to
//! one that has no answer at all, which may put that one out of reach.

use super::bit_graph::{BitGraph, Reach};
use super::blossom::{Blossoms, Edges, Mates};
use super::set::Set;
use crate::game::Side;

/// A position, by all that decides it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node<const W: usize> {
    /// The unused vertices that play can still reach.
    pub free: Set<W>,
    pub at: usize,
    pub mover: Side,
}

impl<const W: usize> BitGraph<W> {
    #[inline]
    pub fn moves_at(&self, node: &Node<W>) -> Set<W> {
        self.player(node.mover).moves.rows[node.at] & node.free
    }

    /// The node for standing on `at`, which is not among the `unused`.
    #[inline]
    pub fn node(&self, at: usize, mover: Side, unused: Set<W>) -> (Node<W>, Reach<W>) {
        let reach = self.reach(mover, self.player(mover).moves.rows[at] & unused, unused, unused);
        (Node { free: reach.mover | reach.answerer, at, mover }, reach)
    }
}

/// How many vertices the best pairing found leaves without an answer. With 0 the player to move loses, and `mates` is
/// the pairing.
#[inline]
pub(super) fn deficiency<const W: usize>(
    graph: &BitGraph<W>,
    blossoms: &mut Blossoms<W>,
    node: &Node<W>,
    reach: Reach<W>,
    mates: &mut Mates<W>,
) -> usize {
    let (mover, answerer) = (graph.player(node.mover), graph.player(node.mover.opponent()));
    let (first, forbidden) = (graph.moves_at(node), mover.escapes | mover.wins_if_stuck);
    if forbidden.has(node.at) {
        return 1;
    }
    let (mut banned, mut shrunk) = (forbidden, reach);
    let cannot_work = loop {
        if shrunk.answerer.meets(banned) {
            shrunk = graph.reach(node.mover, first, shrunk.mover, shrunk.answerer - banned);
        }
        let unanswerable = (shrunk.mover - answerer.escapes) - answerer.sources.image(shrunk.answerer);
        if unanswerable.is_empty() || unanswerable.meets(first) {
            break !unanswerable.is_empty();
        }
        banned |= mover.sources.image(unanswerable);
    };
    // A pairing that cannot work is still worth repairing: its deficiency helps to order the moves.
    let reach = if cannot_work { reach } else { shrunk };
    let edges = Edges { answerer, required: reach.mover - answerer.escapes, open: reach.answerer - forbidden };
    let uncovered = blossoms.repair(edges, mates);
    let fails = !uncovered.is_empty() && can_reach(graph, node, edges.required, uncovered, mates);
    if fails { uncovered.len() + usize::from(cannot_work) } else { 0 }
}

/// Whether the player to move can land on an `uncovered` vertex against the pairing.
#[inline]
fn can_reach<const W: usize>(
    graph: &BitGraph<W>,
    node: &Node<W>,
    required: Set<W>,
    uncovered: Set<W>,
    mates: &Mates<W>,
) -> bool {
    let moves = &graph.player(node.mover).moves.rows;
    let (mut reached, mut done) = (moves[node.at] & required, Set::<W>::EMPTY);
    while !reached.meets(uncovered) {
        let new = reached - done;
        if new.is_empty() {
            return false;
        }
        done = reached;
        new.iter().for_each(|landing| reached |= moves[mates[landing].into()] & required);
    }
    true
}
