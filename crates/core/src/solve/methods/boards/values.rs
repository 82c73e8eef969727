//! The canonical or misère forms of components, each from those of all its options.

use hashbrown::HashMap;

use super::board::{Board, Cells};
use super::frame::Components;
use super::geometry::Geometry;
use super::parallel::Interruption;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::recursion::Depth;
use crate::values::Algebra;

/// The units of work that a move takes, with finding its components.
const WORK_PER_MOVE: u64 = 3;

pub(super) struct ComponentValues<C, const N: usize, A: Algebra> {
    known: HashMap<Board<C, N>, A::Value>,
    memory: Reservation,
}

struct Evaluation<'a, C, const N: usize, A: Algebra> {
    values: &'a mut ComponentValues<C, N, A>,
    geometry: &'a Geometry<C, N>,
    algebra: &'a mut A,
    work: &'a mut u64,
}

impl<C: Cells, const N: usize, A: Algebra> ComponentValues<C, N, A> {
    pub fn new(budget: &Budget) -> Self {
        Self { known: HashMap::new(), memory: budget.empty_reservation() }
    }

    pub fn len(&self) -> u64 {
        self.known.len() as u64
    }

    /// The value of a sum of components in their normal forms. `None` if the work runs out first.
    pub fn sum(
        &mut self,
        components: &[Board<C, N>],
        geometry: &Geometry<C, N>,
        algebra: &mut A,
        work: &mut u64,
    ) -> Result<Option<A::Value>, Stop> {
        match (Evaluation { values: self, geometry, algebra, work }).sum(components, Depth::default()) {
            Ok(value) => Ok(Some(value)),
            Err(Interruption::Paused) => Ok(None),
            Err(Interruption::Stop(stop)) => Err(stop),
        }
    }
}

impl<C: Cells, const N: usize, A: Algebra> Evaluation<'_, C, N, A> {
    fn sum(&mut self, components: &[Board<C, N>], depth: Depth) -> Result<A::Value, Interruption> {
        components.iter().try_fold(A::Value::default(), |sum, component| {
            let value = match self.values.known.get(component) {
                Some(&value) => value,
                None => depth.descend(|depth| self.evaluate(component, depth))?,
            };
            Ok(self.algebra.add(sum, value)?)
        })
    }

    fn evaluate(&mut self, component: &Board<C, N>, depth: Depth) -> Result<A::Value, Interruption> {
        let negative = self.geometry.symmetries.negative(component);
        let value = match negative.and_then(|negative| self.values.known.get(&negative)) {
            Some(&negative) => self.algebra.negative(negative)?,
            None if *self.work == 0 => return Err(Interruption::Paused),
            None => {
                let left = self.options(component, Side::First, depth)?;
                let right = if A::IS_PARTISAN { self.options(component, Side::Second, depth)? } else { Vec::new() };
                let before = self.algebra.steps();
                let value = self.algebra.of_options([&left, &right])?;
                let moves = (left.len() + right.len()) as u64;
                *self.work = self.work.saturating_sub(WORK_PER_MOVE * moves + self.algebra.steps() - before);
                value
            }
        };
        let ComponentValues { known, memory } = &mut *self.values;
        if known.len() == known.capacity() {
            // The table doubles, and for a moment the old one is there too.
            memory.resize(3 * known.allocation_size() as u64)?;
        }
        known.insert(*component, value);
        Ok(value)
    }

    fn options(&mut self, component: &Board<C, N>, player: Side, depth: Depth) -> Result<Vec<A::Value>, Interruption> {
        let (mut boards, mut components) = (Vec::new(), Components::new());
        self.geometry.frame.for_each_move(component, player, |board| boards.push(board));
        let value = |board| {
            components.clear();
            self.geometry.add_components(board, &mut components);
            self.sum(&components, depth)
        };
        boards.iter().map(value).collect()
    }
}
