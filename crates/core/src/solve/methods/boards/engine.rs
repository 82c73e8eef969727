//! The searches for boards of one size, behind an interface that hides how wide their bit masks are.

use std::sync::Mutex;

use bnum::BUint;

use super::board::{Board, Cells};
use super::frame::Size;
use super::geometry::{Geometry, Letters};
use super::impartial::{ImpartialSearch, Knowledge};
use super::parallel::{self, Interruption, Worker};
use super::partisan::{Caches, PartisanSearch, Position, SharedForms};
use super::rules::{BoardRules, MAX_LETTERS};
use super::symmetry::Symmetries;
use super::table::{TranspositionTable, lock};
use super::values::ComponentValues;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::recursion::Depth;
use crate::values::canonical::{Calculator, Form, Forms};
use crate::values::misere::{MisereForms, MisereSum};

/// Boards, and perhaps a value beside them. In an impartial game that is a nimber.
pub(crate) struct Sum<'a> {
    pub boards: &'a [Letters],
    pub value: Option<(&'a Forms, Form)>,
}

/// Searches give `None` when they have used up their allowance of positions. Asked again, they go on.
pub(crate) trait Engine: Send {
    fn size(&self) -> Size;

    fn is_won(&mut self, sum: Sum, mover: Side, allowance: u64) -> Result<Option<bool>, Stop>;

    /// For an impartial game.
    fn nim_value(&mut self, boards: &[Letters], allowance: u64) -> Result<Option<u16>, Stop>;

    /// Every call must bring the same store.
    fn canonical_form(&mut self, board: &Letters, store: &mut Calculator, work: &mut u64)
    -> Result<Option<Form>, Stop>;

    /// Every call must bring the same store.
    fn misere_form(
        &mut self,
        board: &Letters,
        store: &mut MisereForms,
        work: &mut u64,
    ) -> Result<Option<MisereSum>, Stop>;

    /// How many it has searched.
    fn positions(&self) -> u64;
}

type Maker = fn(&BoardRules, Size, &Budget) -> Result<Box<dyn Engine>, Stop>;

/// The most cells and letters of each kind of engine, the quickest first.
const KINDS: [(usize, usize, Maker); 6] = [
    kind::<u64, 1>(),
    kind::<u64, 2>(),
    kind::<u64, 4>(),
    kind::<u128, 4>(),
    kind::<BUint<4>, MAX_LETTERS>(),
    kind::<BUint<16>, 4>(),
];

const fn kind<C: Cells, const N: usize>() -> (usize, usize, Maker) {
    (C::CAPACITY, N, |rules, size, budget| Ok(Box::new(Searches::<C, N>::new(rules, size, budget)?)))
}

/// The cells of the quickest engine that can hold a board of this size, if any can.
pub(super) fn capacity_for(rules: &BoardRules, size: Size) -> Option<usize> {
    kind_for(rules, size).map(|(capacity, ..)| capacity)
}

fn kind_for(rules: &BoardRules, size: Size) -> Option<(usize, usize, Maker)> {
    KINDS.into_iter().find(|&(cells, letters, _)| size.area() <= cells && rules.letters.len() <= letters)
}

/// An engine for boards of this size, and for as many others as it can hold at no cost.
pub(super) fn engine(rules: &BoardRules, size: Size, budget: &Budget) -> Result<Box<dyn Engine>, Stop> {
    let (capacity, _, make) = kind_for(rules, size).ok_or(Stop::Memory)?;
    // In a square, every component can be transposed.
    let square = Size { rows: capacity.isqrt(), columns: capacity.isqrt() };
    let size = match size {
        Size { rows: ..=1, .. } => Size { rows: 1, columns: capacity },
        _ if square.holds(size) => square,
        Size { rows, columns } if rows <= columns => Size { rows, columns: capacity / rows },
        Size { columns, .. } => Size { rows: capacity / columns.max(1), columns: columns.max(1) },
    };
    make(rules, size, budget)
}

/// A table that grows with the work done, and each thread's own state.
struct Memory<K, V, S> {
    table: TranspositionTable<K, V>,
    is_full_grown: bool,
    states: Vec<S>,
    positions: u64,
}

impl<K: Copy + Default + Eq + std::hash::Hash + Send, V: Copy + Default + Send, S: Send> Memory<K, V, S> {
    fn new(budget: &Budget, state: impl FnMut() -> S) -> Result<Self, Stop> {
        let states = std::iter::repeat_with(state).take(budget.threads()).collect();
        Ok(Self { table: TranspositionTable::new(budget)?, is_full_grown: false, states, positions: 0 })
    }

    /// Pauses the search whenever the table should grow.
    fn run<T: Send>(
        &mut self,
        allowance: u64,
        budget: &Budget,
        search: impl Fn(&TranspositionTable<K, V>, &mut S, &mut Worker) -> Result<T, Interruption> + Sync,
    ) -> Result<Option<T>, Stop> {
        let end = self.positions.saturating_add(allowance);
        while self.positions < end {
            while !self.is_full_grown && self.positions >= self.table.capacity() / 2 {
                self.is_full_grown = !self.table.grow(budget);
            }
            let pause = if self.is_full_grown { end } else { end.min(self.table.capacity() / 2) };
            let (result, positions) =
                parallel::run(&mut self.states, pause - self.positions, budget, |state, worker| {
                    search(&self.table, state, worker)
                });
            self.positions += positions;
            if let Some(result) = result? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }
}

struct Searches<C: Cells, const N: usize> {
    geometry: Geometry<C, N>,
    impartial: Memory<Board<C, N>, Knowledge, ()>,
    partisan: Memory<Position<C, N>, bool, Caches<C, N>>,
    shared_forms: Mutex<SharedForms<C, N>>,
    canonical_forms: ComponentValues<C, N, Calculator>,
    misere_forms: ComponentValues<C, N, MisereForms>,
    budget: Budget,
    _tables: Reservation,
}

impl<C: Cells, const N: usize> Searches<C, N> {
    fn new(rules: &BoardRules, size: Size, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _tables: budget.reserve((Symmetries::<C>::BYTES + budget.threads() * Caches::<C, N>::BYTES) as u64)?,
            geometry: Geometry::new(rules, size),
            impartial: Memory::new(budget, || ())?,
            partisan: Memory::new(budget, || Caches::new())?,
            shared_forms: Mutex::new(SharedForms::new(budget)),
            canonical_forms: ComponentValues::new(budget),
            misere_forms: ComponentValues::new(budget),
            budget: budget.clone(),
        })
    }
}

impl<C: Cells, const N: usize> Engine for Searches<C, N> {
    fn size(&self) -> Size {
        self.geometry.frame.size
    }

    fn is_won(&mut self, sum: Sum, mover: Side, allowance: u64) -> Result<Option<bool>, Stop> {
        let (geometry, components) = (&self.geometry, self.geometry.read(sum.boards));
        if geometry.rules.is_impartial() {
            let nimber = sum.value.and_then(|(forms, form)| forms.as_nimber(form)).unwrap_or(0) as u16;
            return self.impartial.run(allowance, &self.budget, |table, (), worker| {
                ImpartialSearch { geometry, table, worker }.is_won(components.clone(), nimber)
            });
        }
        let value = sum.value.map(|(forms, form)| lock(&self.shared_forms).calculator.import(forms, form));
        let value = value.transpose()?.unwrap_or_default();
        let (forms, only_places) = (&self.shared_forms, geometry.rules.only_places());
        let small_size = super::small_size(&geometry.rules);
        self.partisan.run(allowance, &self.budget, |table, caches, worker| {
            PartisanSearch { geometry, table, forms, caches, worker, small_size, only_places }.is_won(
                components.clone(),
                value,
                mover,
            )
        })
    }

    fn nim_value(&mut self, boards: &[Letters], allowance: u64) -> Result<Option<u16>, Stop> {
        let (geometry, mut components) = (&self.geometry, self.geometry.read(boards));
        geometry.symmetries.cancel(&mut components);
        self.impartial.run(allowance, &self.budget, |table, (), worker| {
            ImpartialSearch { geometry, table, worker }.value_of_sum(&components, Depth::default())
        })
    }

    fn canonical_form(
        &mut self,
        board: &Letters,
        store: &mut Calculator,
        work: &mut u64,
    ) -> Result<Option<Form>, Stop> {
        let mut components = self.geometry.read(std::slice::from_ref(board));
        self.geometry.symmetries.cancel(&mut components);
        self.canonical_forms.sum(&components, &self.geometry, store, work)
    }

    fn misere_form(
        &mut self,
        board: &Letters,
        store: &mut MisereForms,
        work: &mut u64,
    ) -> Result<Option<MisereSum>, Stop> {
        self.misere_forms.sum(&self.geometry.read(std::slice::from_ref(board)), &self.geometry, store, work)
    }

    fn positions(&self) -> u64 {
        self.impartial.positions + self.partisan.positions + self.canonical_forms.len() + self.misere_forms.len()
    }
}
