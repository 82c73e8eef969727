//! The zones that have been proved, with an index for each vertex.

use std::ops::Range;

use super::index::Index;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::geography::component::LocalVertex;

/// Zones are numbered as they are found, so each rests on lower numbers only.
pub(crate) type ZoneId = u32;

/// That a vertex is used, or that it is free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub fn new(vertex: LocalVertex, is_used: bool) -> Self {
        Self(2 * vertex + u32::from(is_used))
    }

    #[inline]
    pub fn vertex(self) -> LocalVertex {
        self.0 / 2
    }

    #[inline]
    pub fn is_used(self) -> bool {
        self.0 % 2 == 1
    }
}

/// When the loser moves to `landing`, the winner moves on to the vertex of `zone`. Without a zone he wins right there.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub landing: LocalVertex,
    pub zone: Option<ZoneId>,
}

/// The player to move at `at` loses.
struct Zone {
    at: LocalVertex,
    loser: Side,
    /// In ascending order.
    literals: Range<u32>,
    answers: Range<u32>,
}

/// The zones with the numbers from `first` on.
pub(crate) struct ZoneStore {
    first: ZoneId,
    zones: Vec<Zone>,
    literals: Vec<Literal>,
    answers: Vec<Answer>,
    /// By vertex and loser.
    indexes: Vec<[Index; 2]>,
    memory: Reservation,
    index_memory: Reservation,
}

impl ZoneStore {
    pub fn new(vertices: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((vertices * size_of::<[Index; 2]>()) as u64)?;
        let indexes = std::iter::repeat_with(Default::default).take(vertices).collect();
        let (zones, literals, answers) = Default::default();
        Ok(Self { first: 0, zones, literals, answers, indexes, memory, index_memory: budget.empty_reservation() })
    }

    #[inline]
    pub fn numbers(&self) -> Range<ZoneId> {
        self.first..self.first + self.zones.len() as ZoneId
    }

    #[inline]
    fn zone(&self, zone: ZoneId) -> &Zone {
        &self.zones[(zone - self.first) as usize]
    }

    pub fn position(&self, zone: ZoneId) -> (LocalVertex, Side) {
        (self.zone(zone).at, self.zone(zone).loser)
    }

    #[inline]
    pub(super) fn literals(&self, zone: ZoneId) -> &[Literal] {
        slice(&self.literals, &self.zone(zone).literals)
    }

    pub fn answers(&self, zone: ZoneId) -> &[Answer] {
        slice(&self.answers, &self.zone(zone).answers)
    }

    #[inline]
    pub(super) fn index(&self, at: LocalVertex, loser: Side) -> &Index {
        &self.indexes[at as usize][loser as usize]
    }

    pub(super) fn add(
        &mut self,
        (at, loser): (LocalVertex, Side),
        literals: &[Literal],
        answers: &[Answer],
    ) -> Result<ZoneId, Stop> {
        self.memory.make_room(&mut self.zones, 1)?;
        let literals = append(&mut self.literals, literals, &mut self.memory)?;
        let answers = append(&mut self.answers, answers, &mut self.memory)?;
        let zone = self.numbers().end;
        self.zones.push(Zone { at, loser, literals, answers });
        let literals_of = |zone: ZoneId| slice(&self.literals, &self.zones[(zone - self.first) as usize].literals);
        let bytes = self.indexes[at as usize][loser as usize].insert(zone, &literals_of);
        self.index_memory.grow(bytes as u64).map(|()| zone)
    }

    /// Takes the zones of a store that went on from some of these, and numbers them anew.
    pub fn absorb(&mut self, other: &Self) -> Result<(), Stop> {
        let (shift, mut answers) = (self.numbers().end - other.first, Vec::new());
        other.numbers().try_for_each(|zone| {
            other.answers(zone).clone_into(&mut answers);
            let named = answers.iter_mut().filter_map(|answer| answer.zone.as_mut());
            named.filter(|zone| **zone >= other.first).for_each(|zone| *zone += shift);
            self.add(other.position(zone), other.literals(zone), &answers).map(drop)
        })
    }

    /// Drops all zones. The next one gets this number.
    pub fn restart_at(&mut self, first: ZoneId) {
        self.zones.drain(..).for_each(|zone| self.indexes[zone.at as usize] = Default::default());
        self.literals.clear();
        self.answers.clear();
        let _ = self.index_memory.resize(0);
        self.first = first;
    }
}

#[inline]
fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

fn append<T: Copy>(items: &mut Vec<T>, more: &[T], memory: &mut Reservation) -> Result<Range<u32>, Stop> {
    let end = u32::try_from(items.len() + more.len()).map_err(|_| Stop::Memory)?;
    memory.make_room(items, more.len())?;
    items.extend_from_slice(more);
    Ok(end - more.len() as u32..end)
}
