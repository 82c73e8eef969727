//! Plain search, for nodes with few free vertices.
//!
//! A position costs it a hundredth of what the table and the pairing test cost, which they earn back only on large
//! trees. What counts as few depends on the graph, so it follows the sizes of the trees that it meets.

use super::bit_graph::BitGraph;
use super::pairing_test::Node;
use super::set::{ByVertex, Set};

const FIRST_LIMIT: usize = 24;

/// Also the deepest that it recurses.
const MAX_LIMIT: usize = 64;

/// The mean size of a tree that the limit is adjusted for.
const GOOD_SIZES: std::ops::Range<u64> = 700..1800;
const RUNS_BETWEEN_ADJUSTMENTS: u64 = 128;
const MAX_POSITIONS: u64 = 1 << 17;

/// One player's moves, with the vertices renumbered to fit a word.
struct PlayerMasks {
    moves: [u64; 64],
    /// Where having no move does not lose.
    safe: u64,
}

pub(super) struct BitmaskDfs<const W: usize> {
    /// The most free vertices that it takes on.
    limit: usize,
    runs: u64,
    positions_in_runs: u64,
    numbers: ByVertex<u8, W>,
    players: [PlayerMasks; 2],
}

impl<const W: usize> BitmaskDfs<W> {
    pub fn new(graph: &BitGraph<W>) -> Self {
        // Other sizes fill these anew for each run.
        let players = graph.players().each_ref().map(|player| PlayerMasks {
            moves: std::array::from_fn(|vertex| player.moves.rows[vertex].0[0]),
            safe: (player.escapes | player.wins_if_stuck).0[0],
        });
        Self { limit: FIRST_LIMIT, runs: 0, positions_in_runs: 0, numbers: ByVertex::filled(0), players }
    }

    #[inline(always)]
    pub fn takes(&self, node: &Node<W>) -> bool {
        node.free.len() <= self.limit
    }

    /// Whether the player to move, who has a move, wins. `None` if the tree is too large. Also the positions searched.
    pub fn run(&mut self, graph: &BitGraph<W>, node: &Node<W>) -> (Option<bool>, u64) {
        let moves = graph.moves_at(node);
        let (moves, free) = if W == 1 { (moves.0[0], node.free.0[0]) } else { self.renumber(graph, moves, node.free) };
        let [own, other] = [node.mover, node.mover.opponent()].map(|side| &self.players[side as usize]);
        let mut positions = 0;
        let wins = wins(own, other, moves, free, &mut positions);
        self.adjust_limit(positions);
        ((positions <= MAX_POSITIONS).then_some(wins), positions)
    }

    fn renumber(&mut self, graph: &BitGraph<W>, moves: Set<W>, free: Set<W>) -> (u64, u64) {
        free.iter().zip(0..).for_each(|(vertex, number)| self.numbers[vertex] = number);
        let word = |vertices: Set<W>| (vertices & free).iter().fold(0, |word, vertex| word | 1 << self.numbers[vertex]);
        for (masks, player) in self.players.iter_mut().zip(graph.players()) {
            masks
                .moves
                .iter_mut()
                .zip(free.iter())
                .for_each(|(moves, vertex)| *moves = word(player.moves.rows[vertex]));
            masks.safe = word(player.escapes | player.wins_if_stuck);
        }
        (word(moves), word(free))
    }

    fn adjust_limit(&mut self, positions: u64) {
        self.runs += 1;
        self.positions_in_runs += positions;
        if self.positions_in_runs > GOOD_SIZES.end * RUNS_BETWEEN_ADJUSTMENTS {
            self.limit = self.limit.saturating_sub(1);
        } else if self.runs < RUNS_BETWEEN_ADJUSTMENTS {
            return;
        } else if self.positions_in_runs < GOOD_SIZES.start * RUNS_BETWEEN_ADJUSTMENTS {
            self.limit = MAX_LIMIT.min(self.limit + 1);
        }
        (self.runs, self.positions_in_runs) = (0, 0);
    }
}

/// Tries first the moves that leave one reply, and then those that leave two. Beyond [`MAX_POSITIONS`] the result
/// means nothing.
fn wins(own: &PlayerMasks, other: &PlayerMasks, moves: u64, free: u64, positions: &mut u64) -> bool {
    *positions += 1;
    // The moves that leave at most no reply, one and two.
    let (mut at_most, mut left) = ([0; 3], moves);
    while left != 0 {
        let (bit, mut replies) = (left & left.wrapping_neg(), other.moves[left.trailing_zeros() as usize % 64] & free);
        for moves in &mut at_most {
            *moves |= if replies == 0 { bit } else { 0 };
            replies &= replies.wrapping_sub(1);
        }
        left ^= bit;
    }
    if at_most[0] & !other.safe != 0 || *positions > MAX_POSITIONS {
        return true;
    }
    left = moves & !at_most[0];
    while left != 0 {
        let best =
            [at_most[1], at_most[2]].iter().rfold(left, |best, few| if left & few != 0 { left & few } else { best });
        let to = best.trailing_zeros() as usize % 64;
        let free = free ^ 1 << to;
        if !wins(other, own, other.moves[to] & free, free, positions) {
            return true;
        }
        left ^= 1 << to;
    }
    false
}
