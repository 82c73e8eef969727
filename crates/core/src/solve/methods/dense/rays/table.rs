//! Filling a box of positions row by row, with a running best for each set of directions.

use super::super::affine::for_each_status;
use super::super::shape::{Axis, Point, Region, Shape};
use super::cones::{Cone, is_along_row};
use super::rows::{Rows, Unsettled, spread};
use crate::game::{Game, Outcome, Side, State};
use crate::lang::compiled::affine::AffineMap;
use crate::lang::compiled::status::PositionStatus;
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::eval::interval::Interval;
use crate::limits::{Reservation, Stop};
use crate::solve::method::MethodError;
use crate::values::verdict::Verdict;

const WORDS_BETWEEN_CHECKS: usize = 1 << 16;

pub(super) struct RayTable<R: Rows> {
    shape: Shape,
    words_in_row: usize,
    /// The cells for moves by the first player and, if it matters whose turn it is, by the second.
    planes: Vec<Vec<R::Word>>,
    _memory: Reservation,
}

/// A step from a row to an earlier one.
struct Jump {
    outer: Point,
    rows: usize,
    shift: usize,
}

/// A player's cones that have the same directions, and lead to other rows.
struct ConeGroup<Word> {
    player: usize,
    offsets: Vec<Jump>,
    directions: Vec<Jump>,
    /// For the latest rows, the best cell that the directions lead to from each position, itself included.
    recent: Vec<Word>,
    /// How many rows that is, less 1. It is one less than a power of two.
    mask: usize,
}

impl Jump {
    fn new(takes: &[i64], outer: &[Axis]) -> Self {
        let (&shift, takes) = takes.split_last().expect("there is a heap");
        // A jump that leaves the box is never made.
        let fits = takes.iter().zip(outer).all(|(&take, axis)| (take as u64) < axis.len());
        let rows = if fits {
            takes.iter().zip(outer).fold(0, |rows, (&take, axis)| rows * axis.len() + take as u64)
        } else {
            0
        };
        Self { outer: takes.into(), rows: rows as usize, shift: shift as usize }
    }

    #[inline]
    fn fits(&self, room: &[i64]) -> bool {
        self.outer.iter().zip(room).all(|(take, room)| take <= room)
    }
}

fn cone_groups<R: Rows>(
    cones: &[Vec<Cone>],
    shape: &Shape,
    words: usize,
    memory: &mut Reservation,
) -> Result<Vec<ConeGroup<R::Word>>, Stop> {
    let mut cone_groups = Vec::new();
    for (player, cones) in cones.iter().enumerate() {
        let mut across: Vec<&Cone> = cones.iter().filter(|cone| !is_along_row(&cone.offset)).collect();
        across.sort_by_key(|cone| &cone.directions);
        for alike in across.chunk_by(|a, b| a.directions == b.directions) {
            let offsets: Vec<Jump> = alike.iter().map(|cone| Jump::new(&cone.offset, &shape.outer)).collect();
            let directions: Vec<Jump> = alike[0].directions.iter().map(|step| Jump::new(step, &shape.outer)).collect();
            let rows =
                (offsets.iter().chain(&directions).map(|jump| jump.rows).max().unwrap_or(0) + 1).next_power_of_two();
            let mut recent = Vec::new();
            memory.make_room(&mut recent, rows.saturating_mul(words))?;
            recent.resize(rows * words, R::NO_MOVE);
            cone_groups.push(ConeGroup { player, offsets, directions, recent, mask: rows - 1 });
        }
    }
    Ok(cone_groups)
}

impl<R: Rows> RayTable<R> {
    /// `cones` are each player's, or both players'.
    pub fn filled(game: &CompiledRules, shape: &Shape, cones: &[Vec<Cone>]) -> Result<Self, MethodError> {
        let length = usize::try_from(shape.last.len()).map_err(|_| Stop::Memory)?;
        let (words, mut memory) = (length.div_ceil(R::CELLS_PER_WORD), game.budget().empty_reservation());
        let size =
            usize::try_from(shape.row_count).ok().and_then(|rows| rows.checked_mul(words)).ok_or(Stop::Memory)?;
        let mut planes = vec![Vec::new(); cones.len()];
        planes.iter_mut().try_for_each(|plane| memory.make_room(plane, size))?;
        let working_rows = 2 + cones.iter().flatten().filter(|cone| is_along_row(&cone.offset)).count() + cones.len();
        let mut working_memory = game.budget().reserve((working_rows * words * size_of::<R::Word>()) as u64)?;
        let mut cone_groups = cone_groups::<R>(cones, shape, words, &mut working_memory)?;
        let along_row = |cones: &Vec<Cone>| cones.iter().filter(|cone| is_along_row(&cone.offset)).cloned().collect();
        let stuck = Side::BOTH.map(|side| game.stuck(side));
        let mut rows = R::new(length, cones.iter().map(along_row).collect(), stuck);
        let (mut best, mut scratch) = (vec![vec![R::NO_MOVE; words]; cones.len()], Vec::new());
        let (mut generator, mut fixed, mut first_with_move) = (MoveGenerator::new(game), Vec::new(), [0; 2]);
        let is_all_live = game.endings.is_empty() && game.allowed.is_empty() && game.numbers.is_whole_range();
        let mut room: Point = shape.outer.iter().map(|_| 0).collect();
        for row in 0..shape.row_count as usize {
            if row % WORDS_BETWEEN_CHECKS.div_ceil(words) == 0 {
                game.budget().check()?;
                game.budget().progress(row as u64, Some(shape.row_count));
            }
            best.iter_mut().for_each(|best| best.fill(R::NO_MOVE));
            for group in &cone_groups {
                for jump in group.offsets.iter().filter(|jump| jump.fits(&room)) {
                    R::merge(
                        &mut best[group.player],
                        &group.recent[((row - jump.rows) & group.mask) * words..][..words],
                        jump.shift,
                    );
                }
            }
            for (player, cones) in cones.iter().enumerate().filter(|&(player, _)| stuck[player] == Outcome::Win) {
                let fitting =
                    cones.iter().filter(|cone| cone.offset.iter().zip(&room).all(|(take, room)| take <= room));
                first_with_move[player] = fitting.map(|cone| cone.offset[room.len()] as usize).fold(length, usize::min);
            }
            if !is_all_live {
                fixed.clear();
                let outer = room.iter().zip(&shape.outer).map(|(room, axis)| Interval::point((axis.low + room).into()));
                let (region, Axis { low, high, .. }): (Region, _) =
                    (outer.chain([Interval::ALL]).collect(), shape.last);
                for_each_status(&mut generator, &region, AffineMap::IDENTITY, low..high + 1, &mut |values, status| {
                    let places = (values.start - low) as usize..(values.end - low) as usize;
                    fixed.extend((status != PositionStatus::Live).then_some((places, status)));
                    Ok(())
                })?;
            }
            planes.iter_mut().for_each(|plane| plane.resize((row + 1) * words, R::NO_MOVE));
            let mut cells: smallvec::SmallVec<[_; 2]> =
                planes.iter_mut().map(|plane| &mut plane[row * words..]).collect();
            rows.settle(Unsettled { best: &mut best, first_with_move: &first_with_move, fixed: &fixed }, &mut cells);
            for group in &mut cone_groups {
                let reached = &mut best[0];
                reached.copy_from_slice(cells[group.player]);
                for jump in group.directions.iter().filter(|jump| jump.rows > 0 && jump.fits(&room)) {
                    R::merge(reached, &group.recent[((row - jump.rows) & group.mask) * words..][..words], jump.shift);
                }
                for jump in group.directions.iter().filter(|jump| jump.outer.iter().all(|&take| take == 0)) {
                    spread::<R>(reached, jump.shift, &mut scratch);
                }
                group.recent[(row & group.mask) * words..][..words].copy_from_slice(reached);
            }
            for (room, axis) in room.iter_mut().zip(&shape.outer).rev() {
                *room = if *room + 1 < axis.len() as i64 { *room + 1 } else { 0 };
                if *room > 0 {
                    break;
                }
            }
        }
        Ok(Self { shape: shape.clone(), words_in_row: words, planes, _memory: memory })
    }

    /// The cells of a state's row, and its place there.
    #[inline]
    fn locate(&self, state: State) -> Option<(&[R::Word], usize)> {
        let heaps = Some(state.heaps()).filter(|heaps| heaps.len() == self.shape.outer.len() + 1)?;
        let (row, place) = (self.shape.row_of(heaps)? as usize, self.shape.last.rank(heaps[heaps.len() - 1])?);
        let plane = &self.planes[state.mover().opponent() as usize & (self.planes.len() - 1)];
        Some((&plane[row * self.words_in_row..][..self.words_in_row], place as usize))
    }

    #[inline]
    pub fn verdict(&self, state: State) -> Verdict {
        self.locate(state).map_or(Verdict::UNKNOWN, |(cells, place)| R::verdict(cells, place))
    }

    /// The outcomes of a state and of those after it in its row.
    pub fn outcomes_in_row(&self, first: State, outcomes: &mut [Outcome]) -> Option<()> {
        let (cells, place) =
            self.locate(first).filter(|(_, place)| (place + outcomes.len()) as u64 <= self.shape.last.len())?;
        (place..)
            .zip(outcomes)
            .try_for_each(|(place, outcome)| R::verdict(cells, place).bounds.outcome().map(|known| *outcome = known))
    }
}
