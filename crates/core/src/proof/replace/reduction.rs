//! The checker's own plain reading of `replace` rules: a position as its large components and one value for the rest.

use hashbrown::HashMap;

use crate::error::{Halt, Problem};
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::Rules;
use crate::limits::{Budget, Reservation};
use crate::msg;
use crate::recursion::Depth;
use crate::values::Algebra;
use crate::values::canonical::{Calculator, Form};

/// A letter is one hexadecimal digit in a proof, and 0 is taken.
const MAX_LETTERS: usize = 15;
const BYTES_PER_VALUE: usize = 128;

/// A cell holds the place of its letter, from 1, among those that patterns look for. Any other letter is 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Grid {
    pub columns: usize,
    pub cells: Vec<u8>,
}

/// Whether to transpose, then to flip the rows, then to flip the columns.
type Symmetry = [bool; 3];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    player: Side,
    step: (isize, isize),
    /// Each cell before and after.
    cells: Vec<[u8; 2]>,
}

/// A sum of components and a value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Reduced {
    pub components: Vec<Grid>,
    pub value: Form,
    pub mover: Side,
}

pub(crate) struct Reducer {
    rules: Rules,
    pub letters: Vec<char>,
    patterns: Vec<Pattern>,
    symmetries: Vec<Symmetry>,
    /// Components of up to so many cells in play are replaced by their values.
    small_size: usize,
    pub calculator: Calculator,
    /// `None` while it is being worked out.
    values: HashMap<Grid, Option<Form>>,
    budget: Budget,
    memory: Reservation,
}

impl Pattern {
    /// The same pattern read from either end is one.
    fn new(player: Side, step: (isize, isize), cells: Vec<[u8; 2]>) -> Self {
        let backwards = Self { player, step: (-step.0, -step.1), cells: cells.iter().rev().copied().collect() };
        let forwards = Self { player, step, cells };
        if forwards.cells.len() == 1 { Self { step: (0, 0), ..forwards } } else { forwards.max(backwards) }
    }

    fn image(&self, [transposes, flips_rows, flips_columns]: Symmetry) -> Self {
        let (down, right) = if transposes { (self.step.1, self.step.0) } else { self.step };
        let step = (if flips_rows { -down } else { down }, if flips_columns { -right } else { right });
        Self::new(self.player, step, self.cells.clone())
    }

    /// Visits each way to lay it on the grid, as the indices of its cells.
    fn for_each_place(&self, grid: &Grid, mut visit: impl FnMut(&[usize])) {
        let (reach, mut place) = (self.cells.len() - 1, smallvec::SmallVec::<[usize; 4]>::new());
        let firsts = |step: isize, size: usize| {
            if step < 0 { reach..size } else { 0..size.saturating_sub(reach * step as usize) }
        };
        let stride = self.step.0 * grid.columns as isize + self.step.1;
        for row in firsts(self.step.0, grid.rows()) {
            for first in firsts(self.step.1, grid.columns).map(|column| row * grid.columns + column) {
                if grid.cells[first] != 0 {
                    place.clear();
                    place.extend((0..=reach as isize).map(|index| first.wrapping_add_signed(index * stride)));
                    visit(&place);
                }
            }
        }
    }
}

impl Grid {
    fn rows(&self) -> usize {
        self.cells.len() / self.columns.max(1)
    }

    pub fn size(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != 0).count()
    }

    fn image(&self, [transposes, flips_rows, flips_columns]: Symmetry) -> Self {
        let (rows, columns) = if transposes { (self.columns, self.rows()) } else { (self.rows(), self.columns) };
        let mut cells = Vec::with_capacity(self.cells.len());
        for row in (0..rows).map(|row| if flips_rows { rows - 1 - row } else { row }) {
            let sources = (0..columns).map(|column| if flips_columns { columns - 1 - column } else { column });
            cells.extend(
                sources.map(|column| self.cells[if transposes { column * rows + row } else { row * columns + column }]),
            );
        }
        Self { columns, cells }
    }

    /// These cells alone, in the least rectangle around them. They are in ascending order.
    fn part(&self, indices: &[usize]) -> Self {
        let places = || indices.iter().map(|&index| (index / self.columns, index % self.columns));
        let (left, right) = places().fold((usize::MAX, 0), |(left, right), (_, it)| (left.min(it), right.max(it)));
        let (top, bottom, columns) =
            (indices[0] / self.columns, indices[indices.len() - 1] / self.columns, right + 1 - left);
        let mut cells = vec![0; (bottom + 1 - top) * columns];
        places()
            .zip(indices)
            .for_each(|((row, column), &index)| cells[(row - top) * columns + column - left] = self.cells[index]);
        Self { columns, cells }
    }
}

impl Reducer {
    /// `None` unless every move is a `replace` that keeps the length, and a player with no move loses.
    pub fn new(game: &DynGame, small_size: usize) -> Option<Self> {
        let compiled = game.compiled().filter(|_| Side::BOTH.map(|player| game.stuck(player)) == [Outcome::Loss; 2])?;
        let replacements = compiled.replacements()?;
        let mut letters: Vec<char> = replacements.iter().flat_map(|each| each.from.iter().copied()).collect();
        letters.sort_unstable();
        letters.dedup();
        if letters.len() > MAX_LETTERS
            || replacements.iter().any(|it| it.from.is_empty() || it.from.len() != it.to.len())
        {
            return None;
        }
        let patterns = replacements.iter().map(|each| {
            let cells =
                each.from.iter().zip(&each.to).map(|(from, to)| [from, to].map(|letter| code(&letters, letter)));
            Pattern::new(each.player, each.step, cells.collect())
        });
        let mut patterns: Vec<Pattern> = patterns.collect();
        patterns.sort_unstable();
        patterns.dedup();
        let keeps_rules =
            |&symmetry: &Symmetry| patterns.iter().all(|it| patterns.binary_search(&it.image(symmetry)).is_ok());
        let symmetries = (0..8).map(|bits| [4, 2, 1].map(|bit| bits & bit != 0)).filter(keeps_rules).collect();
        let budget = game.budget().clone();
        let (calculator, values, memory) = (Calculator::new(&budget), HashMap::new(), budget.empty_reservation());
        Some(Self {
            rules: compiled.rules().clone(),
            letters,
            patterns,
            symmetries,
            small_size,
            calculator,
            values,
            budget,
            memory,
        })
    }

    pub fn start(&mut self, state: State) -> Result<Reduced, Halt> {
        let grid = |rows: Vec<Vec<char>>| Grid {
            columns: rows.first().map_or(0, Vec::len),
            cells: rows.iter().flatten().map(|letter| code(&self.letters, letter)).collect(),
        };
        let grids: Vec<Grid> = self.rules.boards(state).into_iter().map(grid).collect();
        self.reduced(&grids, Form::ZERO, state.mover())
    }

    pub fn reduced(&mut self, grids: &[Grid], value: Form, mover: Side) -> Result<Reduced, Halt> {
        let mut position = Reduced { components: Vec::new(), value, mover };
        grids.iter().try_for_each(|grid| self.add(grid, &mut position, Depth::default()))?;
        Ok(position)
    }

    /// The same for all positions that differ only by symmetries and by the order of their components.
    pub fn key(&self, position: &Reduced) -> Reduced {
        let mut components: Vec<Grid> = position.components.iter().map(|grid| self.least_image(grid)).collect();
        components.sort_unstable();
        Reduced { components, ..*position }
    }

    /// Whether the player to move wins, if nothing but the value is left.
    pub fn by_value(&mut self, position: &Reduced) -> Result<Option<bool>, Halt> {
        let outcome = position.components.is_empty().then(|| self.calculator.outcome(position.value)).transpose()?;
        Ok(outcome.map(|outcome| outcome.is_won_by(position.mover)))
    }

    pub fn options(&mut self, position: &Reduced) -> Result<Vec<Reduced>, Halt> {
        let (mover, mut options) = (position.mover.opponent(), Vec::new());
        for (index, component) in position.components.iter().enumerate() {
            let others = [&position.components[..index], &position.components[index + 1..]].concat();
            for grid in self.moves(component, position.mover) {
                let mut option = Reduced { components: others.clone(), value: position.value, mover };
                self.add(&grid, &mut option, Depth::default())?;
                self.budget.check()?;
                options.push(option);
            }
        }
        let in_the_value = self.calculator.options(position.value, position.mover)?;
        options.extend(in_the_value.into_iter().map(|value| Reduced {
            components: position.components.clone(),
            value,
            mover,
        }));
        Ok(options)
    }

    fn least_image(&self, grid: &Grid) -> Grid {
        self.symmetries.iter().map(|&symmetry| grid.image(symmetry)).min().unwrap_or_else(|| grid.clone())
    }

    fn moves(&self, grid: &Grid, player: Side) -> Vec<Grid> {
        let mut moves = Vec::new();
        for pattern in self.patterns.iter().filter(|pattern| pattern.player == player) {
            pattern.for_each_place(grid, |place| {
                if place.iter().zip(&pattern.cells).all(|(&index, &[from, _])| grid.cells[index] == from) {
                    let mut after = grid.clone();
                    place.iter().zip(&pattern.cells).for_each(|(&index, &[_, to])| after.cells[index] = to);
                    moves.push(after);
                }
            });
        }
        moves
    }

    /// Gives each cell every letter that moves might ever bring there, and joins the cells of patterns that then fit.
    fn components(&self, grid: &Grid) -> Vec<Grid> {
        let mut possible: Vec<u16> = grid.cells.iter().map(|&cell| 1 << cell).collect();
        // Each cell that some pattern covers points at an earlier one of its component, or at itself.
        let mut parents: Vec<Option<usize>> = vec![None; possible.len()];
        let root = |parents: &[Option<usize>], mut cell: usize| {
            while let Some(parent) = parents[cell].filter(|&parent| parent != cell) {
                cell = parent;
            }
            cell
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for pattern in &self.patterns {
                pattern.for_each_place(grid, |place| {
                    if place.iter().zip(&pattern.cells).all(|(&index, &[from, _])| possible[index] >> from & 1 == 1) {
                        let first = place.iter().map(|&index| root(&parents, index)).min();
                        for (&index, &[_, to]) in place.iter().zip(&pattern.cells) {
                            has_grown |= to != 0 && possible[index] >> to & 1 == 0;
                            possible[index] |= 1 << to;
                            let own = root(&parents, index);
                            (parents[own], parents[index]) = (first, first);
                        }
                    }
                });
            }
        }
        let mut covered: Vec<usize> = (0..parents.len()).filter(|&index| parents[index].is_some()).collect();
        covered.sort_by_key(|&index| root(&parents, index));
        covered.chunk_by(|&a, &b| root(&parents, a) == root(&parents, b)).map(|indices| grid.part(indices)).collect()
    }

    fn add(&mut self, grid: &Grid, position: &mut Reduced, depth: Depth) -> Result<(), Halt> {
        for component in self.components(grid) {
            if component.size() > self.small_size {
                position.components.push(component);
            } else {
                let value = depth.descend(|depth| self.value(self.least_image(&component), depth))?;
                position.value = self.calculator.add(position.value, value)?;
            }
        }
        Ok(())
    }

    fn value(&mut self, component: Grid, depth: Depth) -> Result<Form, Halt> {
        if let Some(known) = self.values.get(&component) {
            return known.ok_or_else(|| Problem::new(msg!("no-value-cycle")).into());
        }
        self.memory.grow((BYTES_PER_VALUE + component.cells.len()) as u64)?;
        self.values.insert(component.clone(), None);
        let mut options = [Vec::new(), Vec::new()];
        for mover in Side::BOTH {
            for grid in self.moves(&component, mover) {
                // No move brings a cell back into play, so all its components are small too.
                let mut option = Reduced { components: Vec::new(), value: Form::ZERO, mover };
                self.add(&grid, &mut option, depth)?;
                options[mover as usize].push(option.value);
            }
        }
        let value = self.calculator.of_options([&options[0], &options[1]])?;
        self.values.insert(component, Some(value));
        Ok(value)
    }
}

fn code(letters: &[char], letter: &char) -> u8 {
    letters.binary_search(letter).map_or(0, |index| index as u8 + 1)
}
