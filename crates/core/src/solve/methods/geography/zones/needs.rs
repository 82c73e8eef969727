//! What a zone needs, worked out from its answers.

use super::store::{Answer, Literal, ZoneId, ZoneStore};
use crate::game::Side;
use crate::solve::methods::geography::component::{Component, ExitStatus, LocalVertex};

/// The zones that all threads share, and those that one thread has added to them.
#[derive(Clone, Copy)]
pub(super) struct Zones<'a>(pub [&'a ZoneStore; 2]);

impl<'a> Zones<'a> {
    #[inline]
    pub fn store_of(self, zone: ZoneId) -> &'a ZoneStore {
        self.0[usize::from(zone >= self.0[0].numbers().end)]
    }

    /// Whether a zone from `first` on shows that the player to move at `at` loses.
    #[inline]
    pub fn holds(self, at: LocalVertex, loser: Side, first: ZoneId, is_used: &[bool]) -> bool {
        self.0.iter().any(|store| store.index(at, loser).any(first, is_used, &mut |_| true))
    }
}

/// The literals of a zone that is being put together.
pub(super) struct Needs {
    at: LocalVertex,
    literals: Vec<Literal>,
    /// For each vertex: whether it must be used, if that matters.
    by_vertex: Vec<Option<bool>>,
    is_consistent: bool,
}

impl Needs {
    pub fn new(vertices: usize) -> Self {
        Self { at: 0, literals: Vec::new(), by_vertex: vec![None; vertices], is_consistent: true }
    }

    pub fn begin(&mut self, at: LocalVertex) {
        self.literals.drain(..).for_each(|literal| self.by_vertex[literal.vertex() as usize] = None);
        (self.at, self.is_consistent) = (at, true);
    }

    #[inline]
    pub fn mentions(&self, vertex: LocalVertex) -> bool {
        vertex == self.at || self.by_vertex[vertex as usize].is_some()
    }

    #[inline]
    fn add(&mut self, vertex: LocalVertex, is_used: bool) {
        if vertex == self.at {
            self.is_consistent &= is_used;
        } else if let Some(earlier) = self.by_vertex[vertex as usize].replace(is_used) {
            self.is_consistent &= earlier == is_used;
        } else {
            self.literals.push(Literal::new(vertex, is_used));
        }
    }

    pub fn add_answer(&mut self, Answer { landing, zone }: Answer, loser: Side, component: Component, zones: Zones) {
        let Some(zone) = zone else {
            if component.exit_status(landing, loser.opponent()) != ExitStatus::Escapes {
                component.moves(landing, loser.opponent()).for_each(|to| self.add(to, true));
            }
            return;
        };
        self.add(zones.store_of(zone).position(zone).0, false);
        for literal in zones.store_of(zone).literals(zone) {
            match literal.vertex() == landing {
                true => self.is_consistent &= literal.is_used(),
                false => self.add(literal.vertex(), literal.is_used()),
            }
        }
    }

    /// Adds that the moves without an answer are illegal. A loser who would win by being stuck must be able to make the
    /// first move that has one. `None` if no position meets these needs.
    pub fn finish(&mut self, answers: &[Answer], loser: Side, component: Component) -> Option<&[Literal]> {
        for to in component.moves(self.at, loser) {
            let is_answered = answers.iter().any(|answer| answer.landing == to);
            if !is_answered && component.exit_status(to, loser.opponent()) != ExitStatus::Escapes {
                self.add(to, true);
            }
        }
        if component.exit_status(self.at, loser) == ExitStatus::WinsIfStuck {
            self.add(answers.first()?.landing, false);
        }
        self.literals.sort_unstable();
        self.is_consistent.then_some(&self.literals)
    }
}
