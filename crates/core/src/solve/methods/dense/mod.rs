//! Retrograde analysis in an array, for games whose positions are a few bounded heaps and whose moves never come back.
//!
//! It gives every position's exact length at two bytes a cell, or four where games last over 32,000 moves.
//! It covers positions that play may never reach, so a fault in the rules makes it give up without an error.

mod affine;
mod cell;
mod crossing;
mod rays;
mod shape;
mod table;

use std::ops::ControlFlow::{Break, Continue};

use crate::error::Halt;
use crate::game::DynGame;
use crate::game::{Game, Outcome, Side, State};
use crate::lang::compiled::MoveGenerator;
use crate::lang::compiled::along_row::RowMoves;
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Bounds, Query, Verdict};
use shape::Shape;
use table::{AffineMoves, DenseTable, Filled, LONG_ROW};

const SAMPLED_ROWS: u64 = 16;
const MAX_COUNTED_MOVES: u64 = 1 << 12;

/// How many affine moves take as long as one unit of work.
const AFFINE_MOVES_PER_UNIT: f64 = 64.0;
const CROSSING_MOVES_PER_UNIT: f64 = 16.0;
const UNITS_PER_ROW: f64 = 16.0;

/// A table is the surest way to finish and its cost is known, so it gets this many times the other methods' work.
const SHARE: f64 = 8.0;

/// A search that need go no deeper than this is as sure to finish, so then a costly table gets no more work than it.
const SHALLOW_PLIES: u32 = 8;
const COSTLY_UNITS: f64 = 1e6;

struct Dense {
    starts: GameStarts,
    plan: Option<Plan>,
    /// All the work that it has been offered. It does nothing until that is enough for the whole table.
    offered_work: f64,
    cells: Cells,
}

struct Plan {
    shape: Shape,
    affine: Option<AffineMoves>,
    cell_count: f64,
    units: f64,
}

enum Cells {
    None,
    Short(DenseTable<i16>),
    Long(DenseTable<i32>),
}

macro_rules! with_table {
    ($cells:expr, $table:ident => $action:expr, $otherwise:expr) => {
        match $cells {
            Cells::Short($table) => $action,
            Cells::Long($table) => $action,
            Cells::None => $otherwise,
        }
    };
}

impl Plan {
    fn new(starts: &GameStarts) -> Result<Self, MethodError> {
        let (game, shape) = (&starts.game, Shape::of(starts)?);
        let sides = &Side::BOTH[..1 + usize::from(game.turn_matters)];
        let affine: Option<AffineMoves> =
            sides.iter().map(|&side| game.affine_moves(side, shape.outer.len() + 1)).collect();
        let samples = shape.row_count.min(SAMPLED_ROWS);
        // Steps of the golden ratio spread the samples over every axis.
        let rows = (0..samples).map(|index| ((index as f64 * 0.618_034).fract() * shape.row_count as f64) as u64);
        let lengths = rows.map(|row| shape.live_part(game, row)).map(|values| (values.end - values.start) as f64);
        let row_length = lengths.sum::<f64>() / samples as f64;
        let units_per_cell = match &affine {
            Some(moves) if row_length >= LONG_ROW as f64 => moves[0].len() as f64 / AFFINE_MOVES_PER_UNIT,
            None if row_length >= LONG_ROW as f64
                && RowMoves::new(game, shape.outer.len() + 1, Side::First).is_some() =>
            {
                most_moves(starts)? as f64 / CROSSING_MOVES_PER_UNIT
            }
            _ => 1.0 + most_moves(starts)? as f64,
        };
        let cell_count = row_length * (shape.row_count as f64) * sides.len() as f64;
        if 2.0 * cell_count > game.budget().free_memory() as f64 {
            return Err(MethodError::DoesNotApply);
        }
        let units = cell_count * units_per_cell + shape.row_count as f64 * UNITS_PER_ROW;
        Ok(Self { shape, affine, cell_count, units })
    }
}

/// About as many moves as the first or the last start has, whichever has more.
fn most_moves(starts: &GameStarts) -> Result<u64, Halt> {
    let mut ends: Vec<Vec<i64>> = Vec::new();
    starts.for_each_extreme(|state| {
        ends.truncate(1);
        ends.push(state.0.to_vec());
    });
    let (mut generator, mut most) = (MoveGenerator::new(&starts.game), 0);
    for cells in &ends {
        let mut moves = 0;
        let whole = generator.for_each_in_window(State(cells), MAX_COUNTED_MOVES, |_| {
            moves += 1;
            if moves < MAX_COUNTED_MOVES { Continue(()) } else { Break(()) }
        })?;
        let largest_heap = State(cells).heaps().iter().map(|heap| heap.unsigned_abs()).max().unwrap_or(0);
        most = most.max(if whole && moves < MAX_COUNTED_MOVES { moves } else { largest_heap.max(moves) });
    }
    Ok(most)
}

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let starts = starts.integer_heaps().filter(|starts| starts.game.has_only_heaps() && !starts.game.splits());
    let Some(starts) = starts else { return Vec::new() };
    let has_loop = starts.game.moves.iter().any(|written| !written.loops.is_empty());
    let is_stuck_alike = starts.game.stuck(Side::First) == starts.game.stuck(Side::Second);
    let rays = has_loop.then(|| Box::new(rays::Rays::new(starts.clone())) as _);
    let dense =
        is_stuck_alike.then(|| Box::new(Dense { starts, plan: None, offered_work: 0.0, cells: Cells::None }) as _);
    rays.into_iter().chain(dense).collect()
}

impl Dense {
    fn work_on(&mut self, work: f64) -> Result<MethodStatus, MethodError> {
        let game = &self.starts.game;
        let plan = match &self.plan {
            Some(plan) => plan,
            None => self.plan.insert(Plan::new(&self.starts)?),
        };
        self.offered_work += work;
        // Every start must be looked at in any case, and any other method would take longer over that.
        if self.offered_work + self.starts.len() as f64 * SHARE < plan.units {
            return Ok(MethodStatus::Working);
        }
        if matches!(self.cells, Cells::None) {
            self.cells = Cells::Short(DenseTable::new(game, plan.shape.clone())?);
        }
        // The estimate may be far too low, so the others get their turns again after twice the planned work.
        let cells = (plan.cell_count * 2.0 * (self.offered_work / plan.units).max(1.0)) as u64 + 1;
        match with_table!(&mut self.cells, table => table.fill(plan.affine.as_ref(), cells)?, Filled::Partly) {
            Filled::Partly => Ok(MethodStatus::Working),
            Filled::Wholly => Ok(MethodStatus::Idle),
            Filled::Overflow if matches!(self.cells, Cells::Long(_)) => Err(MethodError::DoesNotApply),
            Filled::Overflow => {
                self.cells = Cells::None;
                self.cells = Cells::Long(DenseTable::new(game, plan.shape.clone())?);
                self.work_on(0.0)
            }
        }
    }
}

impl Method for Dense {
    fn name(&self) -> MethodName {
        MethodName::DenseTable
    }

    fn peek(&mut self, state: State) -> Verdict {
        let score = with_table!(&mut self.cells, table => table.score(state), None);
        score.map_or(Verdict::UNKNOWN, |score| Verdict::of_bounds(Bounds::exact(score)))
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        if wanted.iter().all(|(_, query)| query == Query::Grundy) {
            return Ok(MethodStatus::Idle);
        }
        let is_shallow =
            |query| matches!(query, Query::Reaches(score) if score.plies().is_some_and(|plies| plies <= SHALLOW_PLIES));
        let is_costly = self.plan.as_ref().is_some_and(|plan| plan.units > COSTLY_UNITS);
        let share = if is_costly && wanted.iter().all(|(_, query)| is_shallow(query)) { 1.0 } else { SHARE };
        match self.work_on(work as f64 * share) {
            Err(MethodError::Halt(Halt::Problem(_))) => Ok(MethodStatus::GaveUp),
            turn => turn.or_else(MethodError::into_status),
        }
    }

    fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        with_table!(&self.cells, table => table.outcomes_along(first, step, outcomes), None).is_some()
    }

    fn effort(&self) -> Effort {
        Effort { positions: with_table!(&self.cells, table => table.cell_count() as u64, 0), longest_line: 0 }
    }
}
