//! Tables for moves that take any amount along fixed directions, such as a queen's in Wythoff's game.
//!
//! The best position on a ray is the better of its first position and the best on the rest, which an earlier row has
//! worked out already. So a ray costs a constant for each position, and where only winners are wanted, 64 positions
//! are done at a time.

mod cones;
mod rows;
mod table;

use super::SHARE;
use super::shape::{Shape, hull_of_starts};
use crate::error::Halt;
use crate::game::{EndingResult, Game, Outcome, Side, State};
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Query, Verdict};
use cones::Cone;
use rows::{Bits, Lengths, Rows};
use table::RayTable;

/// How many words of a row are merged in one unit of work.
const WORDS_PER_UNIT: f64 = 48.0;
/// Beginning a merge takes as long as so many words.
const WORDS_PER_MERGE: f64 = 16.0;

pub(super) struct Rays {
    starts: GameStarts,
    plan: Option<Plan>,
    /// All the work that it has been offered. It does nothing until that is enough for a whole table.
    offered_work: f64,
    bits: Option<RayTable<Bits>>,
    lengths: Option<RayTable<Lengths>>,
}

struct Plan {
    shape: Shape,
    cones: Vec<Vec<Cone>>,
    /// Whether a bit for each position can tell who wins, and rows are short enough to sieve.
    allows_bits: bool,
}

impl Plan {
    fn new(starts: &GameStarts) -> Option<Self> {
        let game = &starts.game;
        let shape = Shape::below(&hull_of_starts(starts)?, game.numbers.bounds.low)?;
        let extents: Vec<i64> = shape.outer.iter().chain([&shape.last]).map(|axis| axis.high - axis.low).collect();
        let sides = &Side::BOTH[..1 + usize::from(game.turn_matters)];
        let cones: Vec<Vec<Cone>> =
            sides.iter().map(|&side| cones::cones(game, side, &extents)).collect::<Option<_>>()?;
        let may_draw = sides.iter().any(|&side| game.stuck(side) == Outcome::Draw)
            || game.endings.iter().any(|ending| ending.result == EndingResult::ForMover(Outcome::Draw));
        let allows_bits =
            !may_draw && game.allowed.is_empty() && game.numbers.is_whole_range() && !shape.outer.is_empty();
        let has_ray = cones.iter().flatten().any(|cone| !cone.directions.is_empty());
        has_ray.then_some(Self { shape, cones, allows_bits })
    }

    /// The table, if that much work is enough for it.
    fn table<R: Rows>(&self, starts: &GameStarts, offered_work: f64) -> Result<Option<RayTable<R>>, MethodError> {
        let words = self.shape.last.len().div_ceil(R::CELLS_PER_WORD as u64) as f64;
        let merges: usize = self.cones.iter().flatten().map(|cone| 2 + cone.directions.len()).sum();
        let (rows, bytes) = (self.shape.row_count as f64, (self.cones.len() * size_of::<R::Word>()) as f64);
        if rows * words * bytes > starts.game.budget().free_memory() as f64 {
            return Err(MethodError::DoesNotApply);
        }
        // Every start must be looked at in any case, and any other method would take longer over that.
        let has_work_enough = offered_work + starts.len() as f64 * SHARE
            >= rows * merges as f64 * (words + WORDS_PER_MERGE) / WORDS_PER_UNIT;
        has_work_enough.then(|| RayTable::filled(&starts.game, &self.shape, &self.cones)).transpose()
    }
}

impl Rays {
    pub fn new(starts: GameStarts) -> Self {
        Self { starts, plan: None, offered_work: 0.0, bits: None, lengths: None }
    }

    fn work_on(&mut self, counts_moves: bool) -> Result<MethodStatus, MethodError> {
        let plan = match &self.plan {
            Some(plan) => plan,
            None => self.plan.insert(Plan::new(&self.starts).ok_or(MethodError::DoesNotApply)?),
        };
        let is_done = if plan.allows_bits && self.bits.is_none() && self.lengths.is_none() && !counts_moves {
            self.bits = plan.table(&self.starts, self.offered_work)?;
            self.bits.is_some()
        } else if self.lengths.is_none() && (counts_moves || !plan.allows_bits) {
            match plan.table(&self.starts, self.offered_work) {
                // The winners stay of use.
                Err(MethodError::DoesNotApply) if self.bits.is_some() => return Ok(MethodStatus::Idle),
                table => self.lengths = table?,
            }
            self.lengths.is_some()
        } else {
            true
        };
        Ok(if is_done { MethodStatus::Idle } else { MethodStatus::Working })
    }
}

impl Method for Rays {
    fn name(&self) -> MethodName {
        MethodName::RayTable
    }

    fn peek(&mut self, state: State) -> Verdict {
        match (&self.lengths, &self.bits) {
            (Some(lengths), _) => lengths.verdict(state),
            (None, Some(bits)) => bits.verdict(state),
            (None, None) => Verdict::UNKNOWN,
        }
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        if wanted.iter().all(|(_, query)| query == Query::Grundy) {
            return Ok(MethodStatus::Idle);
        }
        self.offered_work += work as f64 * SHARE;
        match self.work_on(wanted.iter().any(|(_, query)| query.counts_moves())) {
            Err(MethodError::Halt(Halt::Problem(_))) => Ok(MethodStatus::GaveUp),
            status => status.or_else(MethodError::into_status),
        }
    }

    fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        let is_in_row = cones::is_along_row(step) && step.last() == Some(&1);
        is_in_row && self.bits.as_ref().and_then(|bits| bits.outcomes_in_row(first, outcomes)).is_some()
    }

    fn effort(&self) -> Effort {
        let plan = self.plan.as_ref().filter(|_| self.bits.is_some() || self.lengths.is_some());
        Effort { positions: plan.map_or(0, |plan| plan.shape.row_count * plan.shape.last.len()), longest_line: 0 }
    }
}
