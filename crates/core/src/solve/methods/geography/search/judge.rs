//! The pairing test: can the player who has just moved win by answering from a fixed list of pairs?
//!
//! He need not cover all that his opponent could reach. He stays off the places from which the opponent could get to
//! one that has no answer at all, which may put that one out of reach.

use super::blossom::{Blossoms, Edges, Mates};
use super::board::{Board, Reach};
use super::set::Set;
use crate::game::Side;

/// A position, by all that decides it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node<const W: usize> {
    /// The unused places that play can still reach.
    pub free: Set<W>,
    pub at: usize,
    pub mover: Side,
}

impl<const W: usize> Board<W> {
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

/// How many places the best pairing found leaves without an answer. With 0 the player to move loses, and `mates` is
/// the pairing.
#[inline]
pub(super) fn deficiency<const W: usize>(
    board: &Board<W>,
    blossoms: &mut Blossoms<W>,
    node: &Node<W>,
    reach: Reach<W>,
    mates: &mut Mates<W>,
) -> usize {
    let (mover, answerer) = (board.player(node.mover), board.player(node.mover.opponent()));
    let (first, perilous) = (board.moves_at(node), mover.escapes | mover.wins_if_stuck);
    if perilous.has(node.at) {
        return 1;
    }
    let (mut banned, mut shrunk) = (perilous, reach);
    let is_hopeless = loop {
        if shrunk.answerer.meets(banned) {
            shrunk = board.reach(node.mover, first, shrunk.mover, shrunk.answerer - banned);
        }
        let unanswerable = (shrunk.mover - answerer.escapes) - answerer.sources.image(shrunk.answerer);
        if unanswerable.is_empty() || unanswerable.meets(first) {
            break !unanswerable.is_empty();
        }
        banned |= mover.sources.image(unanswerable);
    };
    // A hopeless pairing is still worth repairing: its deficiency helps to order the moves.
    let reach = if is_hopeless { reach } else { shrunk };
    let edges = Edges { answerer, required: reach.mover - answerer.escapes, open: reach.answerer - perilous };
    let uncovered = blossoms.repair(edges, mates);
    let fails = !uncovered.is_empty() && can_reach(board, node, edges.required, uncovered, mates);
    if fails { uncovered.len() + usize::from(is_hopeless) } else { 0 }
}

/// Whether the player to move can land on an `uncovered` place against the pairing.
#[inline]
fn can_reach<const W: usize>(
    board: &Board<W>,
    node: &Node<W>,
    required: Set<W>,
    uncovered: Set<W>,
    mates: &Mates<W>,
) -> bool {
    let moves = &board.player(node.mover).moves.rows;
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
