//! A region's moves as bit sets, and what each player can still reach.

use super::set::{ByPlace, Set, Table};
use crate::game::Side;
use crate::solve::methods::geography::region::{Footing, Region};

/// A set of places for each place.
pub(super) struct Relation<const W: usize> {
    pub rows: Table<Set<W>, W>,
    /// For one word: the union of the rows that each value of each byte stands for.
    unions: Vec<[u64; 256]>,
}

/// Smaller regions are solved in less time than the unions take to fill.
const LEAST_PLACES_FOR_UNIONS: usize = 20;

impl<const W: usize> Relation<W> {
    fn new(rows: Table<Set<W>, W>, places: usize) -> Self {
        let mut unions = vec![[0; 256]; if W == 1 && places >= LEAST_PLACES_FOR_UNIONS { 8 } else { 0 }];
        for (byte, unions) in unions.iter_mut().enumerate() {
            for value in 1..256_usize {
                unions[value] = unions[value & (value - 1)] | rows[8 * byte + value.trailing_zeros() as usize].0[0];
            }
        }
        Self { rows, unions }
    }

    /// The union of these places' rows.
    #[inline]
    pub fn image(&self, places: Set<W>) -> Set<W> {
        let mut image = Set::EMPTY;
        match self.unions.first_chunk::<8>() {
            Some(unions) if W == 1 => {
                for (byte, unions) in unions.iter().enumerate() {
                    image.0[0] |= unions[(places.0[0] >> (8 * byte)) as usize & 255];
                }
            }
            _ => places.iter().for_each(|place| image |= self.rows[place]),
        }
        image
    }
}

/// One player's part of the board.
pub(super) struct Player<const W: usize> {
    /// None from a place where he escapes.
    pub moves: Relation<W>,
    /// The places from which he can move to each place.
    pub sources: Relation<W>,
    pub escapes: Set<W>,
    pub wins_if_stuck: Set<W>,
}

pub(super) struct Board<const W: usize> {
    players: [Player<W>; 2],
    pub all: Set<W>,
}

/// Where each player could still land, with the two taking turns.
#[derive(Clone, Copy)]
pub(super) struct Reach<const W: usize> {
    pub mover: Set<W>,
    pub answerer: Set<W>,
}

impl<const W: usize> Board<W> {
    pub fn new(region: Region) -> Self {
        let players = Side::BOTH.map(|side| {
            let with = |footing| region.places().filter(|&place| region.footing(place, side) == footing).collect();
            let (mut moves, mut sources) = (ByPlace::boxed(Set::EMPTY), ByPlace::boxed(Set::<W>::EMPTY));
            for from in region.places().filter(|&from| region.footing(from, side) != Footing::Escapes) {
                moves[from as usize] = region.moves(from, side).collect();
                region.moves(from, side).for_each(|to| sources[to as usize].insert(from as usize));
            }
            Player {
                moves: Relation::new(moves, region.len()),
                sources: Relation::new(sources, region.len()),
                escapes: with(Footing::Escapes),
                wins_if_stuck: with(Footing::WinsIfStuck),
            }
        });
        Self { players, all: region.places().collect() }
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
