//! Filling a dense table where every move is `(a*heap + b) // d` on each heap.
//!
//! Such a move takes a stretch of a row to a stretch of one other row, so most moves are a vectorised maximum of two
//! slices. Only the small steps along the row itself must be taken cell by cell.

use std::ops::Range;

use smallvec::SmallVec;

use super::cell::Cell;
use super::shape::{Point, Region};
use super::table::{AffineMoves, Block, DenseTable, Row, fixed_value};
use crate::game::Side;
use crate::lang::compiled::MoveGenerator;
use crate::lang::compiled::affine::AffineMap;
use crate::lang::compiled::along_row::MoveAlongRow;
use crate::lang::compiled::status::PositionStatus;
use crate::lang::eval::interval::Interval;
use crate::solve::method::MethodError;

/// A stretch this short whose status intervals cannot tell is tested position by position.
const SHORT_STRETCH: i64 = 8;

/// A move from the positions of one row.
struct RowMove {
    map: AffineMap,
    /// The other heaps afterwards, and a place for the last.
    region: Region,
    target: Row,
}

impl RowMove {
    /// How far the move goes along the row, if that is always the same.
    fn step(&self) -> Option<i64> {
        (self.map.factor == 1 && self.map.divisor == 1).then_some(self.map.offset as i64)
    }

    /// The first of `values` that the move takes to `bound` or beyond, or their end.
    fn first_reaching(&self, bound: i64, values: &Range<i64>) -> i64 {
        self.map.least_reaching(bound.into()).clamp(values.start.into(), values.end.into()) as i64
    }
}

/// One player's work on a block.
struct SideRows<C> {
    side: Side,
    first_value: i64,
    /// The best move so far from each position.
    best: Vec<C>,
    /// Positions that no move may lead to or that end the game, with their worth to the opponent. Mostly empty.
    fixed: Vec<Option<C>>,
    along_row: Vec<RowMove>,
    /// The lengths of those that are steps.
    steps: Vec<usize>,
}

impl<C> SideRows<C> {
    fn places(&self, values: &Range<i64>) -> Range<usize> {
        (values.start - self.first_value) as usize..(values.end - self.first_value) as usize
    }
}

impl<C: Cell> DenseTable<C> {
    pub(super) fn fill_affine(
        &mut self,
        block: &Block,
        moves: &AffineMoves,
        crossing: &[Vec<MoveAlongRow>],
    ) -> Result<(), MethodError> {
        let turns = self.sides().iter().map(|&side| self.begin_turn(block, side, &moves[side as usize]));
        let mut turns: SmallVec<[SideRows<C>; 2]> = turns.collect::<Result<_, _>>()?;
        for (turn, moves) in turns.iter_mut().zip(crossing) {
            moves.iter().try_for_each(|each| self.add_crossing_move(block, each, turn.side, &mut turn.best))?;
        }
        let (mut rest, rises) = (block.values.clone(), self.shape.last.rises);
        while !rest.is_empty() {
            let stretch = next_stretch(&turns, &rest, rises);
            for turn in &mut turns {
                self.add_moves_along_row(turn, &stretch)?;
            }
            let first_cell = self.rows[block.row].cell(stretch.start);
            self.take_steps(&turns, turns[0].places(&stretch), first_cell);
            rest = if rises { rest.start..stretch.start } else { stretch.end..rest.end };
        }
        Ok(())
    }

    /// Deals with the moves that lead to other rows.
    fn begin_turn(&mut self, block: &Block, side: Side, moves: &[Vec<AffineMap>]) -> Result<SideRows<C>, MethodError> {
        let (first_value, length) = (block.values.start, (block.values.end - block.values.start) as usize);
        let (best, fixed) = (vec![C::ILLEGAL; length], Vec::new());
        let mut turn = SideRows { side, first_value, best, fixed, along_row: Vec::new(), steps: Vec::new() };
        let staying = self.row_move(block, &[AffineMap::IDENTITY; super::shape::MAX_AXES][..=block.outer.len()]).0;
        for_each_status(
            &mut self.generator,
            &staying.region,
            staying.map,
            block.values.clone(),
            &mut |values, status| {
                if let Some(move_value) = fixed_value(status, side.opponent()) {
                    let places = turn.places(&values);
                    turn.fixed.resize(length, None);
                    turn.fixed[places].fill(Some(move_value));
                }
                Ok(())
            },
        )?;
        for maps in moves {
            match self.row_move(block, maps) {
                (row_move, Some(row)) if row == block.row => {
                    match row_move.step() {
                        Some(0) => continue,
                        Some(step) if (step > 0) == self.shape.last.rises => {
                            turn.steps.push(step.unsigned_abs() as usize)
                        }
                        _ => {}
                    }
                    turn.along_row.push(row_move);
                }
                (row_move, Some(row)) if row > block.row && !row_move.target.values.is_empty() => {
                    return Err(MethodError::DoesNotApply);
                }
                (row_move, _) => self.add_move(&row_move, block.values.clone(), side, &mut turn.best)?,
            }
        }
        turn.steps.sort_unstable();
        Ok(turn)
    }

    /// Also gives the row that the move leads to, if the table has it.
    fn row_move(&self, block: &Block, maps: &[AffineMap]) -> (RowMove, Option<usize>) {
        let outer = block.outer.iter().zip(maps).map(|(&heap, map)| map.of(heap.into()));
        let region: Region = outer.clone().map(Interval::point).chain([Interval::ALL]).collect();
        let outer: Option<Point> = outer.map(|heap| i64::try_from(heap).ok()).collect();
        let row = outer.and_then(|outer| self.shape.row_of(&outer)).map(|row| row as usize);
        let target = row.map_or(Row { values: 0..0, first_cell: 0 }, |row| self.rows[row].clone());
        (RowMove { map: maps[block.outer.len()], region, target }, row)
    }

    /// Adds all moves along the row but those that stay within the stretch.
    fn add_moves_along_row(&mut self, turn: &mut SideRows<C>, stretch: &Range<i64>) -> Result<(), MethodError> {
        for row_move in &turn.along_row {
            let below = stretch.start..row_move.first_reaching(stretch.start, stretch);
            let above = row_move.first_reaching(stretch.end, stretch)..stretch.end;
            let (forwards, backwards) = if self.shape.last.rises { (above, below) } else { (below, above) };
            if !backwards.is_empty() && !inside(row_move, &backwards).is_empty() {
                return Err(MethodError::DoesNotApply);
            }
            for values in [forwards, backwards].into_iter().filter(|values| !values.is_empty()) {
                let places = turn.places(&values);
                self.add_move(row_move, values, turn.side, &mut turn.best[places])?;
            }
        }
        Ok(())
    }

    /// Lets each of `values` make the move, which leads to filled cells or out of the table. `best` is theirs.
    fn add_move(
        &mut self,
        row_move: &RowMove,
        values: Range<i64>,
        side: Side,
        best: &mut [C],
    ) -> Result<(), MethodError> {
        let places = |part: Range<i64>| (part.start - values.start) as usize..(part.end - values.start) as usize;
        let inside = inside(row_move, &values);
        for outside in [values.start..inside.start, inside.end..values.end] {
            for_each_status(&mut self.generator, &row_move.region, row_move.map, outside, &mut |part, status| {
                let move_value: C = fixed_value(status, side).ok_or(MethodError::DoesNotApply)?;
                best[places(part)].iter_mut().for_each(|best| *best = move_value.max(*best));
                Ok(())
            })?;
        }
        if inside.is_empty() {
            return Ok(());
        }
        let AffineMap { factor, offset, divisor } = row_move.map;
        let first = row_move.target.cell(row_move.map.of(inside.start.into()) as i64);
        let (cells, best) = (&self.planes[self.plane_of(side)][first..], &mut best[places(inside.clone())]);
        match (factor, divisor) {
            (1, 1) => best.iter_mut().zip(cells).for_each(|(best, cell)| *best = (*best).max(*cell)),
            (2, 1) => add_strided::<C, 2>(best, cells),
            (3, 1) => add_strided::<C, 3>(best, cells),
            _ => {
                let mut remainder = (factor * i128::from(inside.start) + offset).rem_euclid(divisor) as i64;
                let (mut place, whole, part) = (0, (factor / divisor) as u64, (factor % divisor) as i64);
                for best in best {
                    *best = (*best).max(cells[place as usize]);
                    let carries = remainder + part >= divisor as i64;
                    remainder += part - if carries { divisor as i64 } else { 0 };
                    place += whole + u64::from(carries);
                }
            }
        }
        Ok(())
    }

    /// Writes a stretch's cells in order, adding the steps that stay within it.
    fn take_steps(&mut self, turns: &[SideRows<C>], places: Range<usize>, first_cell: usize) {
        let (length, rises, leaves_stuck) = (places.len(), self.shape.last.rises, self.leaves_stuck);
        if let [turn] = turns
            && turn.fixed.is_empty()
        {
            let (cells, best) = (&mut self.planes[0][first_cell..][..length], &turn.best[places]);
            let take = if rises { take_shared_steps::<C, true> } else { take_shared_steps::<C, false> };
            return take(cells, best, &turn.steps, leaves_stuck);
        }
        for rank in 0..length {
            let place = if rises { length - 1 - rank } else { rank };
            let cell = first_cell + place;
            for turn in turns {
                let (own, other) = (self.plane_of(turn.side), self.plane_of(turn.side.opponent()));
                let steps = turn.steps.iter().take_while(|&&step| step <= rank);
                let scores = steps.map(|step| self.planes[own][if rises { cell + step } else { cell - step }]);
                let best = scores.fold(turn.best[places.start + place], C::max);
                let fixed = turn.fixed.get(places.start + place).copied().flatten();
                self.planes[other][cell] = fixed.unwrap_or(best.before_or(leaves_stuck));
            }
        }
    }
}

/// Splits `values` into parts that `map` takes to positions of one status. `row` has the other heaps, and a place for the last.
pub(super) fn for_each_status(
    generator: &mut MoveGenerator,
    row: &Region,
    map: AffineMap,
    values: Range<i64>,
    visit: &mut dyn FnMut(Range<i64>, PositionStatus) -> Result<(), MethodError>,
) -> Result<(), MethodError> {
    if values.is_empty() {
        return Ok(());
    }
    let (mut region, last) = (row.clone(), row.len() - 1);
    region[last] = Interval::new(map.of(values.start.into()), map.of((values.end - 1).into()));
    if let Some(status) = generator.game().standing(&region) {
        return visit(values, status);
    }
    if values.end - values.start > SHORT_STRETCH {
        let middle = values.start.midpoint(values.end);
        for_each_status(generator, row, map, values.start..middle, visit)?;
        return for_each_status(generator, row, map, middle..values.end, visit);
    }
    values.into_iter().try_for_each(|value| {
        let heaps = region[..last].iter().map(|heap| heap.low).chain([map.of(value.into())]);
        visit(value..value + 1, generator.standing_at(heaps)?)
    })
}

/// [`DenseTable::take_steps`] where both players have the same moves and play goes on from every cell.
fn take_shared_steps<C: Cell, const RISES: bool>(cells: &mut [C], best: &[C], steps: &[usize], leaves_stuck: C) {
    let (length, best) = (cells.len(), &best[..cells.len()]);
    let place = |rank: usize| if RISES { length - 1 - rank } else { rank };
    let best_with = |steps: &[usize], cells: &[C], rank: usize| {
        let within = steps.iter().take_while(|&&step| step <= rank);
        within.map(|step| cells[place(rank - step)]).fold(best[place(rank)], C::max)
    };
    let Some((1, longer)) = steps.split_first() else {
        return (0..length).for_each(|rank| cells[place(rank)] = best_with(steps, cells, rank).before_or(leaves_stuck));
    };
    // Each cell waits for the one before, so that one stays in a register. It is always a legal move.
    let mut previous = best[place(0)].before_or(leaves_stuck);
    cells[place(0)] = previous;
    for rank in 1..length {
        previous = previous.max(best_with(longer, cells, rank)).before();
        cells[place(rank)] = previous;
    }
}

/// Those of `values` from which the move leads to a cell.
fn inside(row_move: &RowMove, values: &Range<i64>) -> Range<i64> {
    let target = &row_move.target.values;
    row_move.first_reaching(target.start, values)..row_move.first_reaching(target.end, values)
}

/// As many of the next positions as no move but a step leads from one of them to another, and at least one.
fn next_stretch<C>(turns: &[SideRows<C>], rest: &Range<i64>, rises: bool) -> Range<i64> {
    let is_step_forwards = |row_move: &&RowMove| row_move.step().is_some_and(|step| (step > 0) == rises);
    let others = turns.iter().flat_map(|turn| &turn.along_row).filter(|row_move| !is_step_forwards(row_move));
    if rises {
        let start = others.map(|row_move| row_move.first_reaching(rest.end, rest)).fold(rest.start, i64::max);
        start.min(rest.end - 1)..rest.end
    } else {
        let end = others.map(|row_move| row_move.first_reaching(rest.start, rest)).fold(rest.end, i64::min);
        rest.start..end.max(rest.start + 1)
    }
}

/// With the stride known to the compiler, this loop is vectorised.
fn add_strided<C: Cell, const STRIDE: usize>(best: &mut [C], cells: &[C]) {
    let Some((last, others)) = best.split_last_mut() else { return };
    others.iter_mut().zip(cells.as_chunks::<STRIDE>().0).for_each(|(best, group)| *best = (*best).max(group[0]));
    *last = (*last).max(cells[others.len() * STRIDE]);
}
