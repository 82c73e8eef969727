//! The cells of a dense table, and filling them by the rules' own moves.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use super::cell::Cell;
use super::crossing::BlockMoves;
use super::shape::{Point, Shape};
use crate::game::{MoveResult, Outcome, Side, State, WHOLE_LOOPS, header};
use crate::lang::compiled::affine::AffineMap;
use crate::lang::compiled::along_row::RowMoves;
use crate::lang::compiled::best_move::ScoreLookup;
use crate::lang::compiled::status::PositionStatus;
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::limits::{Reservation, Stop};
use crate::solve::method::MethodError;
use crate::values::verdict::Score;

/// The cells filled at a time, few enough to stay in the processor's nearest cache.
const BLOCK: i64 = 4096;

/// Rows shorter than this do not repay the setting up of [`DenseTable::fill_affine`].
pub(super) const LONG_ROW: i64 = 8;

const MAX_MOVES_IN_A_PEEK: u64 = 4096;

/// Each player's moves, each as a map for every heap.
pub(super) type AffineMoves = Vec<Vec<Vec<AffineMap>>>;

/// The part of a row that has cells.
#[derive(Clone)]
pub(super) struct Row {
    pub values: Range<i64>,
    pub first_cell: usize,
}

impl Row {
    #[inline]
    pub fn cell(&self, value: i64) -> usize {
        self.first_cell + (value - self.values.start) as usize
    }
}

/// Some consecutive positions of one row.
pub(super) struct Block {
    pub row: usize,
    pub outer: Point,
    pub values: Range<i64>,
}

pub(super) enum Filled {
    Partly,
    Wholly,
    /// A game is too long for these cells.
    Overflow,
}

pub(super) struct DenseTable<C> {
    pub shape: Shape,
    pub rows: Vec<Row>,
    /// The cells for moves by the first player and, if it matters whose turn it is, by the second.
    pub planes: Vec<Vec<C>>,
    pub generator: MoveGenerator,
    /// What a move is worth that leaves the opponent with none.
    pub leaves_stuck: C,
    /// Each player's moves, if they are linear.
    row_moves: Option<Vec<RowMoves>>,
    finished_rows: usize,
    finished_in_row: i64,
    _memory: Reservation,
}

impl<C: Cell> DenseTable<C> {
    pub fn new(game: &CompiledRules, shape: Shape) -> Result<Self, Stop> {
        let (mut memory, mut rows, mut cell_count) = (game.budget().empty_reservation(), Vec::new(), 0_usize);
        memory.make_room(&mut rows, usize::try_from(shape.row_count).map_err(|_| Stop::Memory)?)?;
        for row in 0..shape.row_count {
            if row % 1024 == 0 {
                game.budget().check()?;
            }
            let values = shape.live_part(game, row);
            rows.push(Row { values: values.clone(), first_cell: cell_count });
            let length = usize::try_from(values.end - values.start).map_err(|_| Stop::Memory)?;
            cell_count = cell_count.checked_add(length).ok_or(Stop::Memory)?;
        }
        let mut planes = vec![Vec::new(); 1 + usize::from(game.turn_matters)];
        planes.iter_mut().try_for_each(|plane| memory.make_room(plane, cell_count))?;
        // Zeroed memory costs nothing until it is written, and the room made above shows that it can be had.
        for plane in &mut planes {
            *plane = Vec::new();
            *plane = vec![C::new(Outcome::Draw, 0); cell_count];
        }
        let leaves_stuck = C::new(game.model().stuck.for_mover(Side::First).reversed(), 1);
        let generator = MoveGenerator::new(game);
        let of_player = |&side| RowMoves::new(game, shape.outer.len() + 1, side);
        let row_moves = Side::BOTH[..planes.len()].iter().map(of_player).collect();
        Ok(Self {
            shape,
            rows,
            planes,
            generator,
            leaves_stuck,
            row_moves,
            finished_rows: 0,
            finished_in_row: 0,
            _memory: memory,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.planes[0].len() * self.planes.len()
    }

    fn is_finished(&self) -> bool {
        self.finished_rows == self.rows.len()
    }

    #[inline]
    pub fn plane_of(&self, mover: Side) -> usize {
        mover as usize & (self.planes.len() - 1)
    }

    pub fn sides(&self) -> &'static [Side] {
        &Side::BOTH[..self.planes.len()]
    }

    #[inline]
    fn cell_of(&self, state: State) -> Option<usize> {
        let has_right_count = state.heaps().len() == self.shape.outer.len() + 1;
        has_right_count.then(|| self.filled_cell(self.shape.row_of(state.heaps())?, *state.heaps().last()?))?
    }

    pub fn score(&mut self, state: State) -> Option<Score> {
        // Only a whole table proves that no move comes back to heaps that stood before.
        if !self.is_finished() && !state.after_heaps().is_empty() {
            return None;
        }
        let cell = self.cell_of(state).map(|cell| self.planes[self.plane_of(state.mover().opponent())][cell]);
        match cell {
            Some(cell) if cell != C::ILLEGAL => Some(cell.score()),
            // A start need not be `allowed`, and then its cell says only that no move may lead there.
            _ if self.is_finished() && state.heaps().len() == self.shape.outer.len() + 1 => {
                self.move_value(state, MAX_MOVES_IN_A_PEEK).ok().filter(|cell| !cell.is_near_overflow()).map(C::score)
            }
            _ => None,
        }
    }

    pub fn outcomes_along(&self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> Option<()> {
        let plane = &self.planes[self.plane_of(first.mover().opponent())];
        let after = |steps: usize| -> Point {
            first.0.iter().zip(step).map(|(cell, step)| cell.wrapping_add(step.wrapping_mul(steps as i64))).collect()
        };
        let mut all_legal = true;
        let mut note = |(outcome, cell): (&mut Outcome, &C)| {
            all_legal &= *cell != C::ILLEGAL;
            *outcome = cell.outcome();
        };
        let ends = self.cell_of(first)?..=self.cell_of(State(&after(outcomes.len().checked_sub(1)?)))?;
        if step.split_last().is_some_and(|(&last, others)| last == 1 && others.iter().all(|&step| step == 0)) {
            outcomes.iter_mut().zip(&plane[ends]).for_each(note);
        } else {
            for (steps, outcome) in outcomes.iter_mut().enumerate() {
                note((outcome, &plane[self.cell_of(State(&after(steps)))?]));
            }
        }
        all_legal.then_some(())
    }

    /// What a move into this state is worth, from the cells that its own moves lead to.
    #[inline]
    fn move_value(&mut self, state: State, max_moves: u64) -> Result<C, MethodError> {
        let (plane, filled) = (&self.planes[self.plane_of(state.mover())], (self.finished_rows, self.finished_in_row));
        let known = FilledPart { shape: &self.shape, rows: &self.rows, filled, plane, mover: state.mover() };
        if max_moves == WHOLE_LOOPS
            && let Some(best) = self.generator.quick_best(state.heaps(), state.mover(), &known)
        {
            return Ok(best.before_or(self.leaves_stuck));
        }
        let (mut best, mut moves, mut all_known) = (C::ILLEGAL, 0, true);
        let whole = self.generator.for_each_in_window(state, max_moves, |step| {
            let move_value = match step.after {
                MoveResult::Ends(outcome) => Some(C::new(outcome, 1)),
                MoveResult::Continues => known.of_heaps(step.state.heaps()),
                MoveResult::TooLarge => None,
            };
            moves += 1;
            all_known = move_value.is_some() && moves < max_moves;
            best = best.max(move_value.unwrap_or(C::ILLEGAL));
            if all_known { Continue(()) } else { Break(()) }
        })?;
        if whole && all_known { Ok(best.before_or(self.leaves_stuck)) } else { Err(MethodError::DoesNotApply) }
    }

    /// Fills about so many more cells.
    pub fn fill(&mut self, affine: Option<&AffineMoves>, mut cells: u64) -> Result<Filled, MethodError> {
        let mut unchecked = 0;
        while let Some(row) = self.rows.get(self.finished_rows).cloned() {
            let (finished, Range { start, end }) = (self.finished_in_row, row.values);
            let length = BLOCK.min(end - start - finished);
            if length == 0 {
                (self.finished_rows, self.finished_in_row) = (self.finished_rows + 1, 0);
                continue;
            }
            if cells == 0 {
                return Ok(Filled::Partly);
            }
            let first = if self.shape.last.rises { end - finished - length } else { start + finished };
            let outer = self.shape.outer_heaps(self.finished_rows as u64);
            let block = Block { row: self.finished_rows, outer, values: first..first + length };
            let filled = match affine {
                Some(moves) if length >= LONG_ROW => self.fill_affine(&block, moves, &[]),
                None if length >= LONG_ROW => self.fill_by_lines(&block),
                _ => self.fill_plainly(&block),
            };
            // Until the whole block is known to be right, none of it may be read.
            self.finished_in_row = finished;
            filled?;
            let first_cell = self.rows[block.row].cell(first);
            let written = self.planes.iter().map(|plane| &plane[first_cell..][..length as usize]);
            if written.into_iter().any(|cells| cells.iter().fold(false, |any, cell| any | cell.is_near_overflow())) {
                return Ok(Filled::Overflow);
            }
            self.finished_in_row += length;
            cells = cells.saturating_sub(length as u64);
            unchecked += length;
            if unchecked >= BLOCK {
                unchecked = 0;
                self.generator.game().budget().check()?;
                self.generator.game().budget().progress(first_cell as u64, None);
            }
        }
        Ok(Filled::Wholly)
    }

    /// Moves that stay within the block other than by a step take the plain way.
    fn fill_by_lines(&mut self, block: &Block) -> Result<(), MethodError> {
        let moves =
            self.row_moves.as_ref().and_then(|moves| BlockMoves::of(moves, block)).ok_or(MethodError::DoesNotApply);
        match moves.and_then(|moves| self.fill_affine(block, &moves.affine, &moves.crossing)) {
            Err(MethodError::DoesNotApply) => self.fill_plainly(block),
            filled => filled,
        }
    }

    #[inline(always)]
    pub fn filled_cell(&self, row: u64, value: i64) -> Option<usize> {
        filled_cell(&self.shape, &self.rows, (self.finished_rows, self.finished_in_row), (row as usize, value))
    }

    fn fill_plainly(&mut self, block: &Block) -> Result<(), MethodError> {
        let mut cells: Point = [0].iter().chain(&block.outer).chain(&[0]).copied().collect();
        let (last, row) = (cells.len() - 1, self.rows[block.row].clone());
        for rank in 0..block.values.end - block.values.start {
            cells[last] = if self.shape.last.rises { block.values.end - 1 - rank } else { block.values.start + rank };
            let status = self.generator.standing_at(cells[1..].iter().map(|&heap| heap.into()))?;
            for &side in self.sides() {
                cells[0] = header(last, side.opponent());
                self.planes[side as usize][row.cell(cells[last])] = match fixed_value(status, side) {
                    Some(move_value) => move_value,
                    None => self.move_value(State(&cells), WHOLE_LOOPS)?,
                };
            }
            self.finished_in_row += 1;
        }
        Ok(())
    }
}

/// The place of the cell for a row's index and the last heap, if it is filled.
#[inline(always)]
fn filled_cell(shape: &Shape, rows: &[Row], filled: (usize, i64), (index, value): (usize, i64)) -> Option<usize> {
    let row = &rows[index];
    let rank = || if shape.last.rises { row.values.end - 1 - value } else { value - row.values.start };
    (row.values.contains(&value) && (index, rank()) < filled).then(|| row.cell(value))
}

/// The cells that one player's moves may read.
struct FilledPart<'a, C> {
    shape: &'a Shape,
    rows: &'a [Row],
    filled: (usize, i64),
    plane: &'a [C],
    mover: Side,
}

impl<C: Cell> ScoreLookup for FilledPart<'_, C> {
    type Worth = C;

    const ILLEGAL: C = C::ILLEGAL;

    #[inline(always)]
    fn of_heaps(&self, heaps: &[i64]) -> Option<C> {
        let position = (self.shape.row_of(heaps)? as usize, *heaps.last()?);
        filled_cell(self.shape, self.rows, self.filled, position).map(|cell| self.plane[cell])
    }

    #[inline]
    fn of_standing(&self, status: PositionStatus) -> Option<C> {
        fixed_value(status, self.mover)
    }
}

/// What a move into a position is worth, unless play goes on from there.
#[inline]
pub(super) fn fixed_value<C: Cell>(status: PositionStatus, mover: Side) -> Option<C> {
    match status {
        PositionStatus::Illegal => Some(C::ILLEGAL),
        PositionStatus::Ended(result) => Some(C::new(result.for_mover(mover), 1)),
        PositionStatus::Live => None,
    }
}
