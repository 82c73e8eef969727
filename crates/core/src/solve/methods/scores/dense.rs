//! A table of values for games of two heaps that each go one way, such as taking from either end of a row.
//!
//! Its bounds come from a few walks. It covers positions that play may never reach, so a move that leaves it, or a
//! fault in the rules, makes it give up without an error.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use super::{move_to_lead, verdict};
use crate::error::Halt;
use crate::game::{MoveResult, Side, State, Successor};
use crate::lang::compiled::along_row::{MoveAlongRow, RowMoves};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::eval::{Code, Frame};
use crate::lang::expr::ExprKind;
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::Verdict;

const MAX_SIDE: i64 = 1 << 16;
const MAX_POINTS: i128 = 1 << 42;
const MAX_WALKS: usize = 16;

/// With longer steps than this, most of the table could not be reached.
const MAX_MEAN_STEP: i64 = 8;

const NO_MOVE: i64 = i64::MIN;

struct ScoreTable {
    game: CompiledRules,
    /// For each plane.
    moves: Vec<RowMoves>,
    axes: [Range<i64>; 2],
    /// Whether each heap grows in play.
    rises: [bool; 2],
    /// The values for the first player to move and, if it matters whose turn it is, for the second.
    planes: Vec<Vec<i64>>,
    frame: Frame<'static>,
    /// For each written move and each heap that it may touch.
    points: Vec<[Points; 2]>,
    _memory: Reservation,
}

/// A move's points at each value of the last heap.
struct Points {
    code: Code,
    reads: [bool; 2],
    values: Vec<i64>,
    /// Where `values` holds, if they do not depend on the row.
    known: Range<i64>,
}

pub(super) struct DenseScores {
    starts: GameStarts,
    table: Option<ScoreTable>,
}

/// The least and greatest values of each heap, and whether it grows, on walks that each prefer one written move.
/// Where that is not legal, as on the other player's turn, a walk prefers to change the same heaps as before.
fn extent(starts: &GameStarts) -> Result<([Range<i64>; 2], [bool; 2]), MethodError> {
    let (mut generator, mut firsts) = (MoveGenerator::new(&starts.game).ignoring_end(), Vec::new());
    starts.for_each_extreme(|state| firsts.push(state.0.to_vec()));
    let (mut ends, mut rises, mut most_steps) = ([(i64::MAX, i64::MIN); 2], [None; 2], 0);
    let mut longest_steps = [1; 2];
    let walks = firsts.iter().flat_map(|first| (0..starts.game.moves.len()).map(move |rule| (first, rule)));
    for (index, (first, rule)) in walks.enumerate() {
        let (mut cells, mut changed) = (first.clone(), [false; 2]);
        for steps in 0..=MAX_SIDE {
            ends = [0, 1].map(|axis| (ends[axis].0.min(cells[1 + axis]), ends[axis].1.max(cells[1 + axis])));
            most_steps = most_steps.max(steps);
            let (mut best, changes) = (None, |next: &[i64]| [1, 2].map(|place| next[place] != cells[place]));
            generator.for_each(State(&cells), |step| {
                if step.after == MoveResult::Continues && index < MAX_WALKS {
                    let next = step.state.0;
                    best = best.take().max(Some((step.rule == rule, changes(next) == changed, next.to_vec())));
                }
                if step.rule == rule { Break(()) } else { Continue(()) }
            })?;
            let Some((.., next)) = best else { break };
            changed = changes(&next);
            for axis in (0..2).filter(|&axis| changed[axis]) {
                rises[axis].get_or_insert(next[1 + axis] > cells[1 + axis]);
                longest_steps[axis] = next[1 + axis].abs_diff(cells[1 + axis]).max(longest_steps[axis]);
            }
            cells = next;
        }
    }
    // From the cells that a walk steps over, play may go a little further than it did.
    let numbers = starts.game.numbers.bounds;
    let ends = [0, 1].map(|axis| {
        let ((low, high), margin) = (ends[axis], longest_steps[axis] - 1);
        let within = |end: i64| i128::from(end).min(numbers.high).max(numbers.low) as i64;
        match rises[axis] {
            Some(true) => (low, within(high.saturating_add_unsigned(margin))),
            _ => (within(low.saturating_sub_unsigned(margin)), high),
        }
    });
    let is_full = |&(low, high): &(i64, i64)| high.abs_diff(low) < (MAX_MEAN_STEP * most_steps).min(MAX_SIDE) as u64;
    let axes = ends.iter().all(is_full).then(|| ends.map(|(low, high)| low..high.saturating_add(1)));
    Ok((axes.ok_or(MethodError::DoesNotApply)?, rises.map(|rises| rises.unwrap_or(false))))
}

impl Points {
    /// Makes `values` hold for the move, whose row the frame has. The last heap's axis begins at `low`.
    fn update(&mut self, each: &MoveAlongRow, low: i64, frame: &mut Frame) -> Result<(), MethodError> {
        let mut at = |value: i64| {
            frame.heaps[1] = value.into();
            (frame.touched, frame.heap) = (each.touched, frame.heaps[each.touched]);
            let points = self.code.value(frame).ok().filter(|points| (-MAX_POINTS..MAX_POINTS).contains(points));
            points.map(|points| points as i64).ok_or(MethodError::DoesNotApply)
        };
        let Range { start, end } = each.values;
        if !self.reads[1] {
            self.values[(start - low) as usize..(end - low) as usize].fill(at(start)?);
            return Ok(());
        } else if self.reads[0] || end < self.known.start || start > self.known.end {
            self.known = start..start;
        }
        for value in (start..self.known.start).chain(self.known.end..end) {
            self.values[(value - low) as usize] = at(value)?;
        }
        self.known = self.known.start.min(start)..self.known.end.max(end);
        Ok(())
    }
}

impl ScoreTable {
    fn new(starts: &GameStarts) -> Result<Self, MethodError> {
        let (game, (axes, rises)) = (&starts.game, extent(starts)?);
        let [rows, width] = axes.clone().map(Iterator::count);
        let plane_count = 1 + usize::from(game.turn_matters);
        let memory = game.budget().reserve(rows as u64 * width as u64 * 8 * plane_count as u64);
        let cell_count = rows.checked_mul(width).filter(|&count| count < isize::MAX as usize / 16);
        let (memory, cell_count) = memory.ok().zip(cell_count).ok_or(MethodError::DoesNotApply)?;
        let points = game.moves.iter().map(|written| {
            [0, 1].map(|touched| {
                let may_read = |axis: usize, kind: &ExprKind| match *kind {
                    ExprKind::NamedHeap(index) => index == axis,
                    ExprKind::Heap => touched == axis,
                    _ => kind.is_position(),
                };
                Points {
                    code: written.points.as_ref().map_or(Code::Const(0), |points| game.compiler.compile(points)),
                    reads: [0, 1]
                        .map(|axis| written.points.as_ref().is_some_and(|it| it.any(&|kind| may_read(axis, kind)))),
                    values: vec![0; width],
                    known: axes[1].start..axes[1].start,
                }
            })
        });
        let (points, mut frame) = (points.collect(), game.frame());
        frame.heaps.resize(2, 0);
        let moves = Side::BOTH[..plane_count].iter().map(|&side| RowMoves::new(game, 2, side));
        let moves = moves.collect::<Option<_>>().ok_or(MethodError::DoesNotApply)?;
        // Zeroed memory costs nothing until it is written, and a position without moves has the value 0.
        let planes = (0..plane_count).map(|_| vec![0; cell_count]).collect();
        Ok(Self { game: game.clone(), moves, axes, rises, planes, frame, points, _memory: memory })
    }

    fn cell(&self, outer: i64, last: i64) -> Option<usize> {
        let [rows, columns] = &self.axes;
        let cell =
            || (outer - rows.start) as usize * (columns.end - columns.start) as usize + (last - columns.start) as usize;
        (rows.contains(&outer) && columns.contains(&last)).then(cell)
    }

    fn value(&self, state: State) -> Option<i64> {
        let &[outer, last] = state.heaps() else { return None };
        Some(self.planes[state.mover() as usize % self.planes.len()][self.cell(outer, last)?])
    }

    fn fill(mut self) -> Result<Self, MethodError> {
        let mut rows: Vec<i64> = self.axes[0].clone().collect();
        rows.sort_by_key(|&row| if self.rises[0] { -row } else { row });
        let mut best = vec![vec![NO_MOVE; self.axes[1].clone().count()]; self.planes.len()];
        for outer in rows {
            self.game.budget().check()?;
            self.fill_row(outer, &mut best)?;
        }
        Ok(self)
    }

    /// Moves to other rows are taken a stretch at a time, and then the steps along this one cell by cell.
    fn fill_row(&mut self, outer: i64, best: &mut [Vec<i64>]) -> Result<(), MethodError> {
        let (low, plane_count) = (self.axes[1].start, self.planes.len());
        let (mut steps, mut live) = ([Vec::new(), Vec::new()], self.axes[1].end..low);
        self.frame.heaps[0] = outer.into();
        for plane in 0..plane_count {
            for each in self.moves[plane].along(&[outer], self.axes[1].clone()).ok_or(MethodError::DoesNotApply)? {
                let (row, last, Range { start, end }) = (each.heaps[0], each.heaps[1], each.values.clone());
                let is_forwards = |axis: usize, step: i64| step != 0 && (step > 0) == self.rises[axis];
                let is_step = row.offset == outer;
                let is_ordered = if is_step { is_forwards(1, last.offset) } else { is_forwards(0, row.offset - outer) };
                let target = self.cell(row.offset, last.at(end - 1)).and(self.cell(row.offset, last.at(start)));
                let target = target
                    .filter(|_| is_ordered && (row.slope, last.slope) == (0, 1))
                    .ok_or(MethodError::DoesNotApply)?;
                let (points, places) =
                    (&mut self.points[each.rule][each.touched], (start - low) as usize..(end - low) as usize);
                points.update(&each, low, &mut self.frame)?;
                live = live.start.min(start)..live.end.max(end);
                if is_step {
                    steps[plane].push((places, last.offset as isize, each.rule, each.touched));
                    continue;
                }
                let values_after =
                    points.values[places.clone()].iter().zip(&self.planes[(plane + 1) % plane_count][target..]);
                best[plane][places]
                    .iter_mut()
                    .zip(values_after)
                    .for_each(|(best, (points, value))| *best = (points - value).max(*best));
            }
        }
        let Some(first_cell) = self.cell(outer, low).filter(|_| !live.is_empty()) else { return Ok(()) };
        let (places, rises) = ((live.start - low) as usize..(live.end - low) as usize, self.rises[1]);
        let [own_steps, other_steps] = steps.map(|steps| {
            let with_points = |(places, length, rule, touched): (_, _, usize, usize)| Step {
                places,
                length,
                points: &self.points[rule][touched].values,
            };
            steps.into_iter().map(with_points).collect::<Vec<_>>()
        });
        let order = places.clone().map(|place| if rises { places.start + places.end - 1 - place } else { place });
        match (&mut self.planes[..], best) {
            ([cells], [best]) => {
                let row = &mut cells[first_cell..];
                order.for_each(|place| row[place] = take_best(&mut best[place], &own_steps, place, row));
            }
            ([first, second], [first_best, second_best]) => order.for_each(|place| {
                first[first_cell + place] = take_best(&mut first_best[place], &own_steps, place, &second[first_cell..]);
                second[first_cell + place] =
                    take_best(&mut second_best[place], &other_steps, place, &first[first_cell..]);
            }),
            _ => {}
        }
        Ok(())
    }
}

/// A move that stays in its row.
struct Step<'a> {
    places: Range<usize>,
    length: isize,
    points: &'a [i64],
}

/// A position's value, from its best move to another row and its steps into `row`.
#[inline(always)]
fn take_best(best: &mut i64, steps: &[Step], place: usize, row: &[i64]) -> i64 {
    let legal = steps.iter().filter(|step| step.places.contains(&place));
    let values_after = legal.map(|step| step.points[place] - row[place.wrapping_add_signed(step.length)]);
    Some(values_after.fold(std::mem::replace(best, NO_MOVE), i64::max)).filter(|&best| best != NO_MOVE).unwrap_or(0)
}

impl DenseScores {
    pub fn new(starts: GameStarts) -> Option<Self> {
        let (game, model) = (&starts.game, starts.game.model());
        let is_plain = model.memory.is_empty()
            && model.bans == Default::default()
            && model.moves.iter().all(|it| it.once.is_none());
        let applies = is_plain
            && game.allowed.is_empty()
            && game.numbers.is_whole_range()
            && starts.runs().all(|run| run.heap_count == 2)
            && Side::BOTH.into_iter().all(|side| RowMoves::new(game, 2, side).is_some());
        applies.then_some(Self { starts, table: None })
    }
}

impl Method for DenseScores {
    fn name(&self) -> MethodName {
        MethodName::DenseTable
    }

    fn peek(&mut self, state: State) -> Verdict {
        verdict(&self.starts.game, state, self.table.as_ref().and_then(|table| table.value(state)))
    }

    fn advance(&mut self, _: &Queries, _: u64) -> Result<MethodStatus, Halt> {
        if self.table.is_none() {
            match ScoreTable::new(&self.starts).and_then(ScoreTable::fill) {
                Ok(table) => self.table = Some(table),
                Err(MethodError::Halt(Halt::Stop(stop))) => return Err(stop.into()),
                Err(_) => return Ok(MethodStatus::GaveUp),
            }
        }
        Ok(MethodStatus::Idle)
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        let lead = self.peek(state).lead;
        move_to_lead(&self.starts.game, state, lead, |next| self.table.as_ref()?.value(next))
    }

    fn effort(&self) -> Effort {
        let positions = self.table.iter().flat_map(|table| &table.planes).map(|plane| plane.len() as u64).sum();
        Effort { positions, longest_line: 0 }
    }
}
