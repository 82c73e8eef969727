//! The game as a graph: each player's moves from each vertex, with the ban on coming back left aside.

use crate::game::{Outcome, Side};
use crate::limits::{Budget, Reservation, Stop};

pub(crate) type Vertex = u32;

pub(super) const NO_VERTEX: Vertex = Vertex::MAX;

/// One player's moves from one vertex.
#[derive(Clone, Copy, Default)]
struct MoveList {
    first: u32,
    end: u32,
    /// The best outcome for him among the moves that end the game.
    ending: Option<Outcome>,
    is_listed: bool,
}

/// Only the turns that play can reach need to be listed: a move of one player lists its target for the other.
pub(crate) struct Graph {
    lists: Vec<[MoveList; 2]>,
    targets: Vec<Vertex>,
    /// What happens to each player when he has no legal move.
    pub stuck: [Outcome; 2],
    can_draw: bool,
    memory: Reservation,
}

impl Graph {
    pub fn new(stuck: [Outcome; 2], budget: &Budget) -> Self {
        let can_draw = stuck.contains(&Outcome::Draw);
        Self { lists: Vec::new(), targets: Vec::new(), stuck, can_draw, memory: budget.empty_reservation() }
    }

    pub fn shrink_to_fit(&mut self) {
        self.memory.shrink_to_fit(&mut self.lists);
        self.memory.shrink_to_fit(&mut self.targets);
    }

    pub fn add_vertex(&mut self) -> Result<Vertex, Stop> {
        self.memory.make_room(&mut self.lists, 1)?;
        // The highest numbers serve as marks.
        let vertex = Vertex::try_from(self.lists.len()).ok().filter(|&vertex| vertex < NO_VERTEX / 2);
        self.lists.push(Default::default());
        vertex.ok_or(Stop::Memory)
    }

    /// Gives these players the same moves from `from`. The targets may come in any order, and more than once.
    pub fn set_moves(
        &mut self,
        from: Vertex,
        sides: &[Side],
        targets: &mut Vec<Vertex>,
        ending: Option<Outcome>,
    ) -> Result<(), Stop> {
        targets.retain(|&target| target != from);
        targets.sort_unstable();
        targets.dedup();
        let end = u32::try_from(self.targets.len() + targets.len()).map_err(|_| Stop::Memory)?;
        let list = MoveList { first: self.targets.len() as u32, end, ending, is_listed: true };
        self.memory.make_room(&mut self.targets, targets.len())?;
        self.targets.extend_from_slice(targets);
        self.can_draw |= ending == Some(Outcome::Draw);
        for &side in sides {
            self.lists[from as usize][side as usize] = list;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn can_draw(&self) -> bool {
        self.can_draw
    }

    #[inline]
    pub fn is_listed(&self, from: Vertex, side: Side) -> bool {
        self.lists[from as usize][side as usize].is_listed
    }

    /// The moves after which play goes on, in ascending order.
    #[inline]
    pub fn moves(&self, from: Vertex, side: Side) -> &[Vertex] {
        let list = &self.lists[from as usize][side as usize];
        &self.targets[list.first as usize..list.end as usize]
    }

    #[inline]
    pub fn has_move(&self, from: Vertex, side: Side, to: Vertex) -> bool {
        self.moves(from, side).binary_search(&to).is_ok()
    }

    #[inline]
    pub fn ending(&self, from: Vertex, side: Side) -> Option<Outcome> {
        self.lists[from as usize][side as usize].ending
    }
}

/// A moment of play.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Position {
    pub at: Vertex,
    pub mover: Side,
    /// The vertices of its component that stood before `at`, in ascending order. No other could come back.
    pub used: Vec<Vertex>,
}

impl Position {
    /// The position in which nothing has been used but `at`.
    pub fn fresh(at: Vertex, mover: Side) -> Self {
        Self { at, mover, used: Vec::new() }
    }
}

/// Reads the clock once in many steps.
pub(super) struct ClockCheck<'a> {
    budget: &'a Budget,
    steps: usize,
}

impl<'a> ClockCheck<'a> {
    const STEPS_BETWEEN_CHECKS: usize = 1 << 14;

    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, steps: 0 }
    }

    #[inline]
    pub fn step(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps + 1;
        if self.steps < Self::STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.steps = 0;
        self.budget.check()
    }
}
