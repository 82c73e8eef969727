//! One matching of a whole region, which settles many positions at once, in a region of any size.
//!
//! If the free vertices can be paired so that a player can answer every landing of his opponent by moving to its
//! partner, he never runs out of moves. In an undirected region the converse holds too: the player to move wins
//! exactly if every maximum matching covers his vertex (Fraenkel, Scheinerman and Ullman, 1993).

use super::graph::{NO_VERTEX, Pace};
use super::matching::{BYTES_PER_VERTEX, Matching, Neighbours};
use super::region::{Footing, Place, Region};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

/// Why a cover's answerer wins.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    /// It is his turn, and he moves here.
    MovesTo(Place),
    /// It is his opponent's turn.
    Waits,
}

pub(super) struct Cover {
    matching: Matching,
    /// Where the opponent could land, and the answerer would then have to move within the region.
    required: Vec<bool>,
    /// The required vertices that have no partner. Of these, no more than two are kept.
    uncovered: Vec<Place>,
    is_exact: bool,
    _memory: Reservation,
}

impl Cover {
    /// A cover of the region without the `used` vertices. One that `is_exact` serves both players.
    pub fn new(region: Region, answerer: Side, used: &[Place], is_exact: bool, budget: &Budget) -> Result<Self, Stop> {
        let (opponent, mut pace) = (answerer.opponent(), Pace::new(budget));
        let mut memory = budget.reserve(3 * region.len() as u64)?;
        let mut is_free = vec![true; region.len()];
        used.iter().for_each(|&place| is_free[place as usize] = false);
        let mut required = vec![is_exact; region.len()];
        for place in region.places().filter(|&place| is_free[place as usize]) {
            if !is_exact {
                region.moves(place, opponent).for_each(|to| required[to as usize] = true);
            }
            pace.step(4)?;
        }
        for place in region.places() {
            required[place as usize] &= is_free[place as usize] && region.footing(place, answerer) != Footing::Escapes;
        }
        let mut pair_memory = budget.empty_reservation();
        let may_land = |place: Place| is_free[place as usize] && region.footing(place, opponent) == Footing::Plain;
        let mut pairs = Vec::new();
        for from in region.places().filter(|&from| required[from as usize]) {
            pace.step(8)?;
            for to in region.moves(from, answerer).filter(|&to| may_land(to)) {
                // A pair of required vertices is taken from its higher end.
                let is_two_way = || is_exact || may_land(from) && region.has_move(to, answerer, from);
                if !required[to as usize] || to < from && is_two_way() {
                    pair_memory.make_room(&mut pairs, 1)?;
                    pairs.push([from, to]);
                }
            }
        }
        let _edge_memory = budget.reserve(8 * (pairs.len() + region.len()) as u64)?;
        let edges = Neighbours::new(region.len(), |add_arc| {
            for &[one, other] in &pairs {
                add_arc(one, other);
                add_arc(other, one);
            }
            Ok(())
        })?;
        drop((pairs, pair_memory));
        memory.grow(BYTES_PER_VERTEX * region.len() as u64)?;
        let matching = Matching::new(&edges, &required, &mut pace)?;
        let is_uncovered = |&place: &Place| required[place as usize] && matching.mates[place as usize] == NO_VERTEX;
        let uncovered = region.places().filter(is_uncovered).take(2).collect();
        Ok(Self { matching, required, uncovered, is_exact, _memory: memory })
    }

    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    /// Whether this cover shows that `answerer` wins from `at`, where the player to move cannot escape.
    pub fn answer(&self, region: Region, answerer: Side, at: Place, mover: Side) -> Option<Answer> {
        let mate = self.matching.mates[at as usize];
        let exchanged = self.matching.exchanged_for(at);
        if self.is_exact {
            return match (mover == answerer, exchanged) {
                (true, None) => Some(Answer::MovesTo(mate)),
                (false, Some(_)) => Some(Answer::Waits),
                _ => None,
            };
        }
        if mover == answerer {
            let is_legal = mate != NO_VERTEX
                && region.footing(mate, mover.opponent()) == Footing::Plain
                && region.has_move(at, mover, mate);
            return (self.uncovered.is_empty() && is_legal).then_some(Answer::MovesTo(mate));
        }
        let can_spare = match self.uncovered[..] {
            [] => exchanged.is_some() || !self.required[mate as usize],
            [only] => exchanged == Some(only),
            _ => false,
        };
        (can_spare && region.footing(at, mover) == Footing::Plain).then_some(Answer::Waits)
    }

    /// Each vertex's partner in the pairing behind that answer.
    pub fn mates_for(&self, at: Place, answer: Answer) -> Vec<Place> {
        match answer {
            Answer::Waits if self.matching.exchanged_for(at).is_some() => self.matching.mates_without(at),
            _ => self.matching.mates.clone(),
        }
    }
}
