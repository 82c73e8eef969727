//! A component's moves as bit sets, and what each player can still reach.

use super::set::{BoxedByVertex, ByVertex, Set};
use crate::game::Side;
use crate::solve::methods::geography::component::{Component, ExitStatus};

/// A set of vertices for each vertex.
pub(super) struct Relation<const W: usize> {
    pub rows: BoxedByVertex<Set<W>, W>,
    /// For one word: the union of the rows that each value of each byte stands for.
    unions: Vec<[u64; 256]>,
}

/// Smaller components are solved in less time than the unions take to fill.
const LEAST_VERTICES_FOR_UNIONS: usize = 20;

impl<const W: usize> Relation<W> {
    fn new(rows: BoxedByVertex<Set<W>, W>, vertices: usize) -> Self {
        let mut unions = vec![[0; 256]; if W == 1 && vertices >= LEAST_VERTICES_FOR_UNIONS { 8 } else { 0 }];
        for (byte, unions) in unions.iter_mut().enumerate() {
            for value in 1..256_usize {
                unions[value] = unions[value & (value - 1)] | rows[8 * byte + value.trailing_zeros() as usize].0[0];
            }
        }
        Self { rows, unions }
    }

    /// The union of these vertices' rows.
    #[inline]
    pub fn image(&self, vertices: Set<W>) -> Set<W> {
        let mut image = Set::EMPTY;
        match self.unions.first_chunk::<8>() {
            Some(unions) if W == 1 => {
                for (byte, unions) in unions.iter().enumerate() {
                    image.0[0] |= unions[(vertices.0[0] >> (8 * byte)) as usize & 255];
                }
            }
            _ => vertices.iter().for_each(|vertex| image |= self.rows[vertex]),
        }
        image
    }
}

/// One player's part of the graph.
pub(super) struct Player<const W: usize> {
    /// None from a vertex where he escapes.
    pub moves: Relation<W>,
    /// The vertices from which he can move to each vertex.
    pub sources: Relation<W>,
    pub escapes: Set<W>,
    pub wins_if_stuck: Set<W>,
}

pub(super) struct BitGraph<const W: usize> {
    players: [Player<W>; 2],
    pub all: Set<W>,
}

/// Where each player could still land, with the two taking turns.
#[derive(Clone, Copy)]
pub(super) struct Reach<const W: usize> {
    pub mover: Set<W>,
    pub answerer: Set<W>,
}

impl<const W: usize> BitGraph<W> {
    pub fn new(component: Component) -> Self {
        let players = Side::BOTH.map(|side| {
            let with = |exit_status| {
                component.vertices().filter(|&vertex| component.exit_status(vertex, side) == exit_status).collect()
            };
            let (mut moves, mut sources) = (ByVertex::boxed(Set::EMPTY), ByVertex::boxed(Set::<W>::EMPTY));
            for from in component.vertices().filter(|&from| component.exit_status(from, side) != ExitStatus::Escapes) {
                moves[from as usize] = component.moves(from, side).collect();
                component.moves(from, side).for_each(|to| sources[to as usize].insert(from as usize));
            }
            Player {
                moves: Relation::new(moves, component.len()),
                sources: Relation::new(sources, component.len()),
                escapes: with(ExitStatus::Escapes),
                wins_if_stuck: with(ExitStatus::WinsIfStuck),
            }
        });
        Self { players, all: component.vertices().collect() }
    }

    pub fn players(&self) -> &[Player<W>; 2] {
        &self.players
    }

    #[inline]
    pub fn player(&self, side: Side) -> &Player<W> {
        &self.players[side as usize]
    }

    /// `first` holds the mover's moves now. Later he may land on `free`, and the answerer on `open`.
    #[inline]
    pub fn reach(&self, mover: Side, first: Set<W>, free: Set<W>, open: Set<W>) -> Reach<W> {
        let (moves, answers) = (&self.player(mover).moves, &self.player(mover.opponent()).moves);
        let (mut reach, mut new) = (Reach { mover: first, answerer: Set::EMPTY }, first);
        while !new.is_empty() {
            new = (answers.image(new) & open) - reach.answerer;
            reach.answerer |= new;
            new = (moves.image(new) & free) - reach.mover;
            reach.mover |= new;
        }
        reach
    }
}
