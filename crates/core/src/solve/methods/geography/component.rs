//! One strong component as a game of its own, with two results: every way out of it has a known winner.

use super::graph::{Graph, Vertex};
use super::strong_components::StrongComponents;
use crate::game::Side;

/// What a player who stands on a vertex can count on, apart from his moves within the component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitStatus {
    /// He loses unless one of those moves wins.
    Plain,
    /// He also wins if none of them is legal.
    WinsIfStuck,
    /// He has a winning move that leaves the component or ends the game.
    Escapes,
}

/// What is proved about a position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Lost,
    WonBy(Vertex),
    /// By a move that ends the game, or by having no move.
    WonAtOnce,
}

impl Finding {
    pub fn is_won(self) -> bool {
        self != Self::Lost
    }
}

/// A member's index in its component.
pub(super) type LocalVertex = u32;

/// A [`super::graph::Position`] within one component.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LocalPosition {
    pub at: LocalVertex,
    pub mover: Side,
    /// In ascending order.
    pub used: Vec<LocalVertex>,
}

impl LocalPosition {
    pub fn is_free(&self, vertex: LocalVertex) -> bool {
        vertex != self.at && self.used.binary_search(&vertex).is_err()
    }

    pub fn after(&self, to: LocalVertex) -> Self {
        let mut used = self.used.clone();
        used.insert(used.partition_point(|&vertex| vertex < self.at), self.at);
        Self { at: to, mover: self.mover.opponent(), used }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Component<'a> {
    pub graph: &'a Graph,
    pub components: &'a StrongComponents,
    pub number: u32,
    /// By vertex and side.
    pub exit_statuses: &'a [[ExitStatus; 2]],
}

impl<'a> Component<'a> {
    pub fn len(&self) -> usize {
        self.exit_statuses.len()
    }

    pub fn vertices(&self) -> std::ops::Range<LocalVertex> {
        0..self.len() as LocalVertex
    }

    #[inline]
    pub fn global(&self, vertex: LocalVertex) -> Vertex {
        self.components.members(self.number)[vertex as usize]
    }

    #[inline]
    pub fn exit_status(&self, vertex: LocalVertex, side: Side) -> ExitStatus {
        self.exit_statuses[vertex as usize][side as usize]
    }

    /// The moves that stay within the component, in ascending order.
    #[inline]
    pub fn moves(&self, from: LocalVertex, side: Side) -> impl Iterator<Item = LocalVertex> + use<'a> {
        let (components, number) = (self.components, self.number);
        let targets = self.graph.moves(self.global(from), side).iter();
        targets.filter(move |&&target| components.of(target) == number).map(|&target| components.local(target))
    }

    #[inline]
    pub fn has_move(&self, from: LocalVertex, side: Side, to: LocalVertex) -> bool {
        self.graph.has_move(self.global(from), side, self.global(to))
    }

    /// Whether `side` wins at `at` by having no move.
    #[inline]
    pub fn wins_by_being_stuck(&self, at: LocalVertex, side: Side, is_used: &[bool]) -> bool {
        self.exit_status(at, side) == ExitStatus::WinsIfStuck && self.moves(at, side).all(|to| is_used[to as usize])
    }

    /// A checksum of all that the results within the component depend on.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for (vertex, side) in self.vertices().flat_map(|vertex| Side::BOTH.map(|side| (vertex, side))) {
            let words = self.moves(vertex, side).chain([u32::MAX - self.exit_status(vertex, side) as u32]);
            words.for_each(|word| hasher.update(&word.to_le_bytes()));
        }
        hasher.finalize()
    }

    /// Whether both players have the same moves, each can be taken back, and being stuck loses.
    pub fn is_undirected(&self) -> bool {
        // If every move up has its move down, and there are as many of each, then every move down has its move up.
        let (mut ups, mut downs) = (0_u64, 0);
        let mut comes_back = |from: LocalVertex, to: LocalVertex| {
            *(if to > from { &mut ups } else { &mut downs }) += 1;
            to < from || self.has_move(to, Side::First, from)
        };
        let is_plain = |&vertex: &LocalVertex| self.exit_status(vertex, Side::First) == ExitStatus::Plain;
        let ups_come_back = self.vertices().all(|vertex| match self.exit_statuses[vertex as usize] {
            [ExitStatus::Escapes, ExitStatus::Escapes] => true,
            [ExitStatus::Plain, ExitStatus::Plain] => {
                let [first, second] = Side::BOTH.map(|side| self.graph.moves(self.global(vertex), side));
                (first == second || self.moves(vertex, Side::First).eq(self.moves(vertex, Side::Second)))
                    && self.moves(vertex, Side::First).filter(is_plain).all(|to| comes_back(vertex, to))
            }
            _ => false,
        });
        ups_come_back && ups == downs
    }
}
