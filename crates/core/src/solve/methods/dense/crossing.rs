//! Filling a dense table where moves mix the heaps, as `+other` does.
//!
//! Within one row such a move is either affine, or crosses the other rows along a straight line.

use std::ops::Range;

use super::cell::Cell;
use super::shape::{Point, Region};
use super::table::{AffineMoves, Block, DenseTable, fixed_value};
use crate::game::Side;
use crate::lang::compiled::affine::AffineMap;
use crate::lang::compiled::along_row::{Line, MoveAlongRow, RowMoves};
use crate::lang::eval::interval::Interval;
use crate::solve::method::MethodError;

/// Each player's moves from one block.
#[derive(Default)]
pub(super) struct BlockMoves {
    pub affine: AffineMoves,
    pub crossing: Vec<Vec<MoveAlongRow>>,
}

impl BlockMoves {
    pub fn of(of_players: &[RowMoves], block: &Block) -> Option<Self> {
        let map = |line: &Line| AffineMap { factor: line.slope.into(), offset: line.offset.into(), divisor: 1 };
        let is_affine = |each: &MoveAlongRow| {
            let (outer, last) = each.heaps.split_at(block.outer.len());
            each.values == block.values && last[0].slope > 0 && outer.iter().all(|heap| heap.slope == 0)
        };
        let mut moves = Self::default();
        for of_player in of_players {
            let all = of_player.along(&block.outer, block.values.clone())?;
            let (affine, crossing): (Vec<_>, _) = all.into_iter().partition(is_affine);
            moves.affine.push(affine.iter().map(|each| each.heaps.iter().map(map).collect()).collect());
            moves.crossing.push(crossing);
        }
        Some(moves)
    }
}

impl<C: Cell> DenseTable<C> {
    /// Lets the block's positions make the move. `best` is theirs.
    pub(super) fn add_crossing_move(
        &mut self,
        block: &Block,
        crossing: &MoveAlongRow,
        side: Side,
        best: &mut [C],
    ) -> Result<(), MethodError> {
        let place = |value: i64| (value - block.values.start) as usize;
        let mut heaps: Point = crossing.heaps.iter().map(|line| line.at(crossing.values.start)).collect();
        let (plane, heaps, mut outside) = (&self.planes[self.plane_of(side)], &mut heaps[..], Vec::<Range<i64>>::new());
        for value in crossing.values.clone() {
            match (self.filled_cell(heaps), outside.last_mut()) {
                (Some(cell), _) => best[place(value)] = best[place(value)].max(plane[cell]),
                (None, Some(last)) if last.end == value => last.end += 1,
                (None, _) => outside.push(value..value + 1),
            }
            heaps.iter_mut().zip(&crossing.heaps).for_each(|(heap, line)| *heap += line.slope);
        }
        while let Some(values) = outside.pop() {
            let ends = |line: &Line| [values.start, values.end - 1].map(|value| i128::from(line.at(value)));
            let region: Region =
                crossing.heaps.iter().map(ends).map(|[a, b]| Interval::new(a.min(b), a.max(b))).collect();
            let status = match self.generator.game().standing(&region).and_then(|it| fixed_value::<C>(it, side)) {
                Some(move_value) => Some(move_value),
                None if values.end - values.start > 1 => {
                    let middle = values.start.midpoint(values.end);
                    outside.extend([values.start..middle, middle..values.end]);
                    continue;
                }
                None if region.iter().map(|heap| heap.low as i64).eq(block
                    .outer
                    .iter()
                    .copied()
                    .chain([values.start])) =>
                {
                    continue;
                }
                None => fixed_value(self.generator.standing_at(region.iter().map(|heap| heap.low))?, side),
            };
            let move_value = status.ok_or(MethodError::DoesNotApply)?;
            best[place(values.start)..place(values.end)].iter_mut().for_each(|best| *best = move_value.max(*best));
        }
        Ok(())
    }
}
