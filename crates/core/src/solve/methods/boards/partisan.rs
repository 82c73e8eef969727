//! Who wins a board where the players have different moves.
//!
//! The search is depth-first. Small components leave the board, and their canonical forms are added up into one value
//! in which the players can move too. Components that are each other's negatives cancel.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex};

use hashbrown::DefaultHashBuilder;

use super::board::{Board, Cells};
use super::frame::Components;
use super::geometry::Geometry;
use super::parallel::{Interruption, Worker};
use super::table::{TranspositionTable, lock};
use super::values::ComponentValues;
use crate::game::Side;
use crate::limits::{Budget, Stop};
use crate::recursion::Depth;
use crate::values::Algebra;
use crate::values::canonical::{Calculator, Form, Options, OutcomeClass};

/// Smaller boards take too little work to share between threads.
const LEAST_SHARED_SIZE: u32 = 16;

/// A board plus a value, and whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position<C: Cells, const N: usize> {
    board: Board<C, N>,
    rest: Form,
    mover: Side,
}

impl<C: Cells, const N: usize> Default for Position<C, N> {
    fn default() -> Self {
        Self { board: Board::default(), rest: Form::ZERO, mover: Side::First }
    }
}

/// Positions, each after a guess at how bad it is to move there.
type Ranked<C, const N: usize> = Vec<(i32, Position<C, N>)>;

/// The values that all threads share.
pub(super) struct SharedForms<C, const N: usize> {
    pub calculator: Calculator,
    components: ComponentValues<C, N, Calculator>,
}

impl<C: Cells, const N: usize> SharedForms<C, N> {
    pub fn new(budget: &Budget) -> Self {
        Self { calculator: Calculator::new(budget), components: ComponentValues::new(budget) }
    }
}

/// What the search needs to know about a value.
struct Facts {
    options: [Options; 2],
    spare_moves: [i32; 2],
    outcome: OutcomeClass,
    negative: Form,
}

/// Remembers the latest results, in a fixed amount of memory.
struct Cache<K, V> {
    slots: Vec<Option<(K, V)>>,
    hasher: DefaultHashBuilder,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    fn new(slots: usize) -> Self {
        Self { slots: (0..slots).map(|_| None).collect(), hasher: DefaultHashBuilder::default() }
    }

    #[inline]
    fn get(&mut self, key: K, compute: impl FnOnce(&K) -> Result<V, Stop>) -> Result<&V, Stop> {
        let index = self.hasher.hash_one(&key) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.as_ref().is_none_or(|(stored, _)| *stored != key) {
            let value = compute(&key)?;
            *slot = Some((key, value));
        }
        Ok(&slot.as_ref().expect("the slot was just filled").1)
    }
}

/// One thread's copies of shared results, which it reads without a lock.
pub(super) struct Caches<C, const N: usize> {
    components: Cache<Board<C, N>, Form>,
    sums: Cache<[Form; 2], Form>,
    facts: Cache<Form, Arc<Facts>>,
}

impl<C: Cells, const N: usize> Caches<C, N> {
    /// A power of two, and fewer for wide boards.
    const SLOTS: usize = ((1 << 19) / size_of::<Board<C, N>>()).next_power_of_two();
    pub const BYTES: usize = Self::SLOTS * (size_of::<Board<C, N>>() + 64);

    pub fn new() -> Self {
        Self { components: Cache::new(Self::SLOTS), sums: Cache::new(Self::SLOTS), facts: Cache::new(Self::SLOTS) }
    }
}

pub(super) struct PartisanSearch<'a, 'w, C: Cells, const N: usize> {
    pub geometry: &'a Geometry<C, N>,
    pub table: &'a TranspositionTable<Position<C, N>, bool>,
    pub forms: &'a Mutex<SharedForms<C, N>>,
    pub caches: &'a mut Caches<C, N>,
    pub worker: &'a mut Worker<'w>,
    /// Components of up to so many cells are replaced by their values.
    pub small_size: u32,
    pub only_places: bool,
}

impl<C: Cells, const N: usize> PartisanSearch<'_, '_, C, N> {
    pub fn is_won(&mut self, mut components: Components<C, N>, value: Form, mover: Side) -> Result<bool, Interruption> {
        self.geometry.symmetries.cancel(&mut components);
        let board = self.geometry.symmetries.pack(&mut components);
        let rest = components.iter().try_fold(value, |rest, component| self.add_component(rest, component))?;
        let position = self.simplified(Position { board, rest, mover })?;
        self.wins(position, Depth::default())
    }

    #[inline]
    fn facts(&mut self, form: Form) -> Result<&Arc<Facts>, Stop> {
        self.caches.facts.get(form, |_| {
            let calculator = &mut lock(self.forms).calculator;
            let [left, right] = Side::BOTH.map(|player| calculator.options(form, player));
            let spare = Side::BOTH.map(|player| calculator.spare_moves(form, player));
            Ok(Arc::new(Facts {
                options: [left?, right?],
                spare_moves: [spare[0]? as i32, spare[1]? as i32],
                outcome: calculator.outcome(form)?,
                negative: calculator.negative(form)?,
            }))
        })
    }

    #[inline]
    fn add_component(&mut self, rest: Form, component: &Board<C, N>) -> Result<Form, Stop> {
        let symmetries = &self.geometry.symmetries;
        let form = *self.caches.components.get(symmetries.cornered(component).0, |component| {
            let SharedForms { calculator, components } = &mut *lock(self.forms);
            components
                .sum(&[symmetries.normal(component)], self.geometry, calculator, &mut { u64::MAX })?
                .ok_or(Stop::Time)
        })?;
        if rest == Form::ZERO {
            return Ok(form);
        }
        self.caches.sums.get([rest, form], |_| lock(self.forms).calculator.add(rest, form)).copied()
    }

    /// The position with its small components in its value, and in its normal form. Where it can be, Left is to move.
    fn simplified(&mut self, Position { board, mut rest, mover }: Position<C, N>) -> Result<Position<C, N>, Stop> {
        let (symmetries, mut large, mut added) = (&self.geometry.symmetries, Components::new(), Ok(()));
        self.geometry.frame.for_each_component(&board, |component| {
            if component.size() > self.small_size {
                large.push(component);
            } else if added.is_ok() {
                added = self.add_component(rest, &component).map(|sum| rest = sum);
            }
        });
        added?;
        if large.len() > 1 {
            symmetries.cancel(&mut large);
        }
        if large.is_empty() {
            return Ok(Position { board: Board::default(), rest, mover });
        }
        let image = |image_of: &dyn Fn(&Board<C, N>) -> Option<Board<C, N>>| {
            if large.len() > 1 && self.geometry.is_strip() {
                let mut images = large.iter().map(image_of).collect::<Option<Components<C, N>>>()?;
                let packed = symmetries.pack(&mut images);
                if images.is_empty() {
                    return Some(packed);
                }
            }
            image_of(&large.iter().fold(Board::default(), |board, component| board.with(component, 0)))
        };
        if mover == Side::Second
            && let Some(board) = image(&|board| symmetries.negative(board))
        {
            return Ok(Position { board, rest: self.facts(rest)?.negative, mover: Side::First });
        }
        Ok(Position { board: image(&|board| Some(symmetries.normal(board))).unwrap_or(board), rest, mover })
    }

    /// For a simplified position.
    #[inline]
    fn known(&mut self, position: &Position<C, N>) -> Result<Option<bool>, Stop> {
        if position.board.cells().is_zero() {
            return Ok(Some(self.facts(position.rest)?.outcome.is_won_by(position.mover)));
        }
        Ok(self.table.get(self.table.hash(position), position))
    }

    fn by_counting(&mut self, &Position { board, rest, mover }: &Position<C, N>) -> Result<Option<bool>, Stop> {
        if !self.only_places {
            return Ok(None);
        }
        let (frame, spare_moves) = (&self.geometry.frame, self.facts(rest)?.spare_moves);
        let outlasts = |&player: &Side| frame.outlasts(&board, player, player == mover, spare_moves[player as usize]);
        Ok([mover.opponent(), mover].into_iter().find(outlasts).map(|winner| winner == mover))
    }

    fn wins(&mut self, position: Position<C, N>, depth: Depth) -> Result<bool, Interruption> {
        if let Some(known) = self.known(&position)? {
            return Ok(known);
        }
        let (hash, before) = (self.table.hash(&position), self.worker.positions);
        let is_shared = position.board.size() >= LEAST_SHARED_SIZE;
        self.worker.count_position()?;
        if is_shared {
            self.worker.set_busy(hash, true);
        }
        let wins = depth.descend(|depth| self.has_winning_move(position, depth))?;
        if is_shared {
            self.worker.set_busy(hash, false);
        }
        self.table.update(hash, &position, self.worker.positions - before, |known| *known = wins);
        Ok(wins)
    }

    fn has_winning_move(&mut self, position: Position<C, N>, depth: Depth) -> Result<bool, Interruption> {
        let Some(options) = self.options(position)? else { return Ok(true) };
        let mut open = Vec::with_capacity(options.len());
        for (cost, option) in options {
            let counted = self.by_counting(&option)?;
            let option = if counted.is_some() { option } else { self.simplified(option)? };
            match counted.map_or_else(|| self.known(&option), |counted| Ok(Some(counted)))? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => open.push((cost, option)),
            }
        }
        open.sort_by_key(|&(cost, _)| cost);
        let (mut index, first_pass) = (0, open.len());
        while let Some(&(cost, option)) = open.get(index) {
            if (1..first_pass).contains(&index) && self.worker.is_busy(self.table.hash(&option)) {
                open.push((cost, option));
            } else if !self.wins(option, depth)? {
                return Ok(true);
            }
            index += 1;
        }
        Ok(false)
    }

    /// The moves that may win. `None` if counting moves shows that one does.
    fn options(&mut self, position: Position<C, N>) -> Result<Option<Ranked<C, N>>, Stop> {
        let Position { board, rest, mover } = position;
        let (me, you, facts) = (mover as usize, 1 - mover as usize, self.facts(rest)?.clone());
        let (frame, mut options, mut has_won) = (&self.geometry.frame, Vec::with_capacity(32), false);
        frame.for_each_move(&board, mover, |board| {
            let cost = if self.only_places {
                let counts = frame.move_counts(&board);
                has_won |= counts[me].safe + facts.spare_moves[me] >= counts[you].most;
                if counts[you].safe + facts.spare_moves[you] > counts[me].most {
                    return;
                }
                counts[you].most + counts[you].safe - counts[me].most - counts[me].safe
            } else {
                2 * frame.move_count(&board, mover.opponent()) - frame.move_count(&board, mover)
            };
            options.push((cost, Position { board, rest, mover: mover.opponent() }));
        });
        let in_the_value = facts.options[me].iter().map(|&rest| Position { board, rest, mover: mover.opponent() });
        options.extend(in_the_value.map(|option| (i32::MAX, option)));
        Ok((!has_won).then_some(options))
    }
}
