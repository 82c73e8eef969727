//! Nim values of boards, by searching pairs of a component and a nimber.
//!
//! A component has the value n just if its sum with *n is lost, which takes far less to show than the mex of all its
//! options. All components of an option but the largest are evaluated outright and join the nimber (Lemoine and
//! Viennot, "Nimbers are inevitable").

use super::board::{Board, Cells};
use super::frame::Components;
use super::geometry::Geometry;
use super::parallel::{Interruption, Worker};
use super::table::TranspositionTable;
use crate::game::Side;
use crate::recursion::Depth;
use crate::values::mex;

/// Smaller components take too little work to share between threads.
const LEAST_SHARED_SIZE: u32 = 16;

/// What is known of a component's nim value.
#[derive(Clone, Copy, Default)]
pub(super) struct Knowledge {
    at_least: u16,
    is_exact: bool,
    /// Bit n is set if it is not `at_least + n`.
    excluded: u16,
}

impl Knowledge {
    fn exact(value: u16) -> Self {
        Self { at_least: value, is_exact: true, excluded: 0 }
    }

    #[inline]
    fn is(self, value: u16) -> Option<bool> {
        let is_excluded = |above| self.excluded.checked_shr(u32::from(above)).is_some_and(|bits| bits & 1 == 1);
        (self.is_exact || value.checked_sub(self.at_least).is_none_or(is_excluded)).then_some(value == self.at_least)
    }

    fn learn(&mut self, value: u16, is_it: bool) {
        if is_it {
            *self = Self::exact(value);
        } else if self.is(value).is_none() {
            self.excluded |= 1_u16.checked_shl(u32::from(value - self.at_least)).unwrap_or(0);
            while self.excluded & 1 == 1 {
                (self.at_least, self.excluded) = (self.at_least + 1, self.excluded >> 1);
            }
        }
    }
}

/// A component beside a nimber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Couple<C, const N: usize> {
    /// The number of its moves, as a guess at how much work it takes.
    cost: i32,
    component: Board<C, N>,
    nimber: u16,
}

pub(super) struct ImpartialSearch<'a, 'w, C, const N: usize> {
    pub geometry: &'a Geometry<C, N>,
    pub table: &'a TranspositionTable<Board<C, N>, Knowledge>,
    pub worker: &'a mut Worker<'w>,
}

impl<C: Cells, const N: usize> ImpartialSearch<'_, '_, C, N> {
    /// The nim value of a sum of components in their normal forms.
    pub fn value_of_sum(&mut self, components: &[Board<C, N>], depth: Depth) -> Result<u16, Interruption> {
        components.iter().try_fold(0, |sum, component| Ok(sum ^ self.value(component, depth)?))
    }

    pub fn is_won(&mut self, mut components: Components<C, N>, nimber: u16) -> Result<bool, Interruption> {
        let Couple { component, nimber, .. } = self.couple(&mut components, nimber, Depth::default())?;
        Ok(!self.has_value(&component, nimber, Depth::default())?)
    }

    #[inline]
    fn knowledge(&self, component: &Board<C, N>) -> Knowledge {
        if component.cells().is_zero() {
            return Knowledge::exact(0);
        }
        self.table.get(self.table.hash(component), component).unwrap_or_default()
    }

    fn value(&mut self, component: &Board<C, N>, depth: Depth) -> Result<u16, Interruption> {
        let known = self.knowledge(component);
        if known.is_exact {
            return Ok(known.at_least);
        } else if self.geometry.is_strip() && self.geometry.rules.letters.len() == 1 {
            return depth.descend(|depth| self.mex(component, depth));
        }
        let mut value = known.at_least;
        while !self.has_value(component, value, depth)? {
            value += 1;
        }
        Ok(value)
    }

    /// Where there is just one component of each size, all of them are needed anyway.
    fn mex(&mut self, component: &Board<C, N>, depth: Depth) -> Result<u16, Interruption> {
        let (mut boards, mut values, before) = (Vec::new(), Vec::new(), self.worker.positions);
        self.geometry.frame.for_each_move(component, Side::First, |board| boards.push(board));
        for board in boards {
            let mut components = Components::new();
            self.geometry.add_components(&board, &mut components);
            values.push(self.value_of_sum(&components, depth)?.into());
        }
        let value = mex(&values, &mut Vec::new()) as u16;
        let work = self.worker.positions - before;
        self.table.update(self.table.hash(component), component, work, |known| known.learn(value, true));
        self.worker.count_position().map(|()| value)
    }

    /// Takes the components out of the list.
    #[inline]
    fn couple(
        &mut self,
        components: &mut Components<C, N>,
        nimber: u16,
        depth: Depth,
    ) -> Result<Couple<C, N>, Interruption> {
        if components.len() > 1 {
            self.geometry.symmetries.cancel(components);
            components.sort_unstable_by_key(Board::size);
        }
        let component = components.pop().unwrap_or_default();
        let nimber = nimber ^ self.value_of_sum(components, depth)?;
        components.clear();
        Ok(Couple { cost: 0, component, nimber })
    }

    #[inline]
    fn has_value(&mut self, component: &Board<C, N>, nimber: u16, depth: Depth) -> Result<bool, Interruption> {
        if let Some(known) = self.knowledge(component).is(nimber) {
            return Ok(known);
        } else if self.geometry.is_strip() && self.geometry.rules.letters.len() == 1 {
            return Ok(self.value(component, depth)? == nimber);
        }
        let (hash, before, is_shared) =
            (self.table.hash(component), self.worker.positions, component.size() >= LEAST_SHARED_SIZE);
        self.worker.count_position()?;
        if is_shared {
            self.worker.set_busy(hash, true);
        }
        let has_value = !depth.descend(|depth| self.has_winning_move(component, nimber, depth))?;
        if is_shared {
            self.worker.set_busy(hash, false);
        }
        self.table.update(hash, component, self.worker.positions - before, |known| known.learn(nimber, has_value));
        Ok(has_value)
    }

    fn has_winning_move(&mut self, component: &Board<C, N>, nimber: u16, depth: Depth) -> Result<bool, Interruption> {
        let mut boards = smallvec::SmallVec::<[_; 32]>::new();
        self.geometry.frame.for_each_move(component, Side::First, |board| boards.push(board));
        let (mut open, mut components) = (Vec::with_capacity(boards.len()), Components::new());
        for board in boards {
            self.geometry.add_components(&board, &mut components);
            let option = self.couple(&mut components, nimber, depth)?;
            match self.knowledge(&option.component).is(option.nimber) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => {
                    open.push(Couple { cost: self.geometry.frame.move_count(&option.component, Side::First), ..option })
                }
            }
        }
        open.sort_unstable();
        open.dedup();
        let (mut index, first_pass) = (0, open.len());
        while let Some(&option) = open.get(index) {
            if (1..first_pass).contains(&index) && self.worker.is_busy(self.table.hash(&option.component)) {
                open.push(option);
            } else if self.has_value(&option.component, option.nimber, depth)? {
                return Ok(true);
            }
            index += 1;
        }
        for smaller in 0..nimber {
            if self.has_value(component, smaller, depth)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
