//! One matching of a whole component, which settles many positions at once, in a component of any size.
//!
//! If the free vertices can be paired so that a player can answer every landing of his opponent by moving to its
//! partner, he never runs out of moves. In an undirected component the converse holds too: the player to move wins
//! exactly if every maximum matching covers his vertex (Fraenkel, Scheinerman and Ullman, 1993).

use super::component::{Component, ExitStatus, LocalVertex};
use super::graph::{ClockCheck, NO_VERTEX};
use super::matching::{BYTES_PER_VERTEX, Matching, Neighbours};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

/// Why a cover's answerer wins.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    /// It is his turn, and he moves here.
    MovesTo(LocalVertex),
    /// It is his opponent's turn.
    Waits,
}

pub(super) struct Cover {
    matching: Matching,
    /// Where the opponent could land, and the answerer would then have to move within the component.
    required: Vec<bool>,
    /// The required vertices that have no partner. Of these, no more than three are kept.
    uncovered: Vec<LocalVertex>,
    is_exact: bool,
    _memory: Reservation,
}

impl Cover {
    /// A cover of the component without the `used` vertices. One that `is_exact` serves both players.
    pub fn new(
        component: Component,
        answerer: Side,
        used: &[LocalVertex],
        is_exact: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (opponent, mut clock) = (answerer.opponent(), ClockCheck::new(budget));
        let mut memory = budget.reserve(3 * component.len() as u64)?;
        let mut is_free = vec![true; component.len()];
        used.iter().for_each(|&vertex| is_free[vertex as usize] = false);
        let mut required = vec![is_exact; component.len()];
        for vertex in component.vertices().filter(|&vertex| is_free[vertex as usize]) {
            if !is_exact {
                component.moves(vertex, opponent).for_each(|to| required[to as usize] = true);
            }
            clock.step(4)?;
        }
        for vertex in component.vertices() {
            required[vertex as usize] &=
                is_free[vertex as usize] && component.exit_status(vertex, answerer) != ExitStatus::Escapes;
        }
        let mut pair_memory = budget.empty_reservation();
        let may_land = |vertex: LocalVertex| {
            is_free[vertex as usize] && component.exit_status(vertex, opponent) == ExitStatus::Plain
        };
        let mut pairs = Vec::new();
        for from in component.vertices().filter(|&from| required[from as usize]) {
            clock.step(8)?;
            for to in component.moves(from, answerer).filter(|&to| may_land(to)) {
                // A pair of required vertices is taken from its higher end.
                let is_two_way = || is_exact || may_land(from) && component.has_move(to, answerer, from);
                if !required[to as usize] || to < from && is_two_way() {
                    pair_memory.make_room(&mut pairs, 1)?;
                    pairs.push([from, to]);
                }
            }
        }
        let _edge_memory = budget.reserve(8 * (pairs.len() + component.len()) as u64)?;
        let edges = Neighbours::new(component.len(), |add_arc| {
            for &[one, other] in &pairs {
                add_arc(one, other);
                add_arc(other, one);
            }
            Ok(())
        })?;
        drop((pairs, pair_memory));
        memory.grow(BYTES_PER_VERTEX * component.len() as u64)?;
        let matching = Matching::new(&edges, &required, &mut clock)?;
        let is_uncovered =
            |&vertex: &LocalVertex| required[vertex as usize] && matching.mates[vertex as usize] == NO_VERTEX;
        let uncovered = component.vertices().filter(is_uncovered).take(3).collect();
        Ok(Self { matching, required, uncovered, is_exact, _memory: memory })
    }

    /// Whether a few moves may well lead to a position that a pairing settles.
    pub fn is_nearly_complete(&self) -> bool {
        self.uncovered.len() <= 2
    }

    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    /// Whether this cover shows that `answerer` wins from `at`, where the player to move cannot escape.
    pub fn answer(&self, component: Component, answerer: Side, at: LocalVertex, mover: Side) -> Option<Answer> {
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
                && component.exit_status(mate, mover.opponent()) == ExitStatus::Plain
                && component.has_move(at, mover, mate);
            return (self.uncovered.is_empty() && is_legal).then_some(Answer::MovesTo(mate));
        }
        let can_spare = match self.uncovered[..] {
            [] => exchanged.is_some() || !self.required[mate as usize],
            [only] => exchanged == Some(only),
            _ => false,
        };
        (can_spare && component.exit_status(at, mover) == ExitStatus::Plain).then_some(Answer::Waits)
    }

    /// Each vertex's partner in the pairing behind that answer.
    pub fn mates_for(&self, at: LocalVertex, answer: Answer) -> Vec<LocalVertex> {
        match answer {
            Answer::Waits if self.matching.exchanged_for(at).is_some() => self.matching.mates_without(at),
            _ => self.matching.mates.clone(),
        }
    }
}
