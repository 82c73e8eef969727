//! One strong component as a game of its own, with two results: every way out of it has a known winner.

use super::components::Components;
use super::graph::{Graph, Vertex};
use crate::game::Side;

/// What a player who stands on a vertex can count on, apart from his moves within the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    /// He loses unless one of those moves wins.
    Plain,
    /// He also wins if none of them is legal.
    WinsIfStuck,
    /// He has a winning move that leaves the region or ends the game.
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

/// A member's index in its region.
pub(super) type Place = u32;

/// A [`super::graph::Position`] within one region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub at: Place,
    pub mover: Side,
    /// In ascending order.
    pub used: Vec<Place>,
}

impl Spot {
    pub fn is_free(&self, place: Place) -> bool {
        place != self.at && self.used.binary_search(&place).is_err()
    }

    pub fn after(&self, to: Place) -> Self {
        let mut used = self.used.clone();
        used.insert(used.partition_point(|&place| place < self.at), self.at);
        Self { at: to, mover: self.mover.opponent(), used }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub graph: &'a Graph,
    pub components: &'a Components,
    pub number: u32,
    /// By place and side.
    pub footings: &'a [[Footing; 2]],
}

impl<'a> Region<'a> {
    pub fn len(&self) -> usize {
        self.footings.len()
    }

    pub fn places(&self) -> std::ops::Range<Place> {
        0..self.len() as Place
    }

    #[inline]
    pub fn vertex(&self, place: Place) -> Vertex {
        self.components.members(self.number)[place as usize]
    }

    #[inline]
    pub fn footing(&self, place: Place, side: Side) -> Footing {
        self.footings[place as usize][side as usize]
    }

    /// The moves that stay within the region, in ascending order.
    #[inline]
    pub fn moves(&self, from: Place, side: Side) -> impl Iterator<Item = Place> + use<'a> {
        let (components, number) = (self.components, self.number);
        let targets = self.graph.moves(self.vertex(from), side).iter();
        targets.filter(move |&&target| components.of(target) == number).map(|&target| components.place(target))
    }

    #[inline]
    pub fn has_move(&self, from: Place, side: Side, to: Place) -> bool {
        self.graph.has_move(self.vertex(from), side, self.vertex(to))
    }

    /// Whether both players have the same moves, each can be taken back, and being stuck loses.
    pub fn is_undirected(&self) -> bool {
        // If every move up has its move down, and there are as many of each, then every move down has its move up.
        let (mut ups, mut downs) = (0_u64, 0);
        let mut comes_back = |from: Place, to: Place| {
            *(if to > from { &mut ups } else { &mut downs }) += 1;
            to < from || self.has_move(to, Side::First, from)
        };
        let is_plain = |&place: &Place| self.footing(place, Side::First) == Footing::Plain;
        let ups_come_back = self.places().all(|place| match self.footings[place as usize] {
            [Footing::Escapes, Footing::Escapes] => true,
            [Footing::Plain, Footing::Plain] => {
                let [first, second] = Side::BOTH.map(|side| self.graph.moves(self.vertex(place), side));
                (first == second || self.moves(place, Side::First).eq(self.moves(place, Side::Second)))
                    && self.moves(place, Side::First).filter(is_plain).all(|to| comes_back(place, to))
            }
            _ => false,
        });
        ups_come_back && ups == downs
    }
}
