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
        let stays = |value: i64| crossing.heaps_at(value).eq(block.outer.iter().copied().chain([value]));
        let mut outside = self.add_filled_targets(crossing, side, &mut best[place(crossing.values.start)..]);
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
                None if stays(values.start) => continue,
                None => fixed_value(self.generator.standing_at(region.iter().map(|heap| heap.low))?, side),
            };
            let move_value = status.ok_or(MethodError::DoesNotApply)?;
            best[place(values.start)..place(values.end)].iter_mut().for_each(|best| *best = move_value.max(*best));
        }
        Ok(())
    }

    /// Adds the moves that lead to filled cells, and gives the values from which the move leads elsewhere.
    fn add_filled_targets(&self, crossing: &MoveAlongRow, side: Side, best: &mut [C]) -> Vec<Range<i64>> {
        let (all, axes) = (crossing.values.clone(), self.shape.outer.iter().zip(&crossing.heaps));
        let in_rows = axes.fold(all.clone(), |values, (axis, line)| line.within(axis.low, axis.high, values));
        let row_at = |value: i64| self.shape.row_of(&crossing.heaps_at(value).collect::<Point>()).unwrap_or(0);
        // A row's index is linear in the heaps.
        let mut row = row_at(in_rows.start);
        let row_step = row_at(in_rows.start + 1).wrapping_sub(row);
        let (plane, last) = (&self.planes[self.plane_of(side)], crossing.heaps[self.shape.outer.len()]);
        let (mut outside, mut unfilled_from) = (Vec::new(), all.start);
        for (value, best) in in_rows.clone().zip(&mut best[(in_rows.start - all.start) as usize..]) {
            if let Some(cell) = self.filled_cell(row, last.at(value)) {
                *best = plane[cell].max(*best);
                if unfilled_from < value {
                    outside.push(unfilled_from..value);
                }
                unfilled_from = value + 1;
            }
            row = row.wrapping_add(row_step);
        }
        outside.extend(Some(unfilled_from..all.end).filter(|values| !values.is_empty()));
        outside
    }
}
