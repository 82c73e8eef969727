//! Finding the starts that are over already, and those that are not allowed.

use std::ops::Range;

use super::SolveContext;
use crate::error::{Error, Halt, Problem};
use crate::game::DynGame;
use crate::lang::Positions;
use crate::lang::compiled::StartTest;
use crate::lang::compiled::status::PositionStatus;
use crate::lang::eval::Compiler;
use crate::lang::eval::interval::Interval;
use crate::lang::starts::{GameStarts, Run, StartReader, Starts};
use crate::msg;
use crate::solve::solution::Winner;

/// So few starts are quicker to test one by one than by intervals.
const FEW: usize = 8;

pub(super) fn given_starts(compiler: &Compiler, positions: &Positions) -> Result<Starts, Error> {
    let mut taken = 0_usize;
    let starts = Starts::of_positions(compiler, positions.iter().inspect(|_| taken += 1));
    starts.map_err(|halt| match (halt, taken.checked_sub(1)) {
        (Halt::Problem(problem), Some(last)) if problem.span.is_none() => positions.error(last, *problem),
        (halt, _) => halt.into_error(compiler.rules()),
    })
}

pub(super) fn chosen_starts(compiler: &Compiler, places: &[usize]) -> Result<Starts, Halt> {
    let all = Starts::of_rules(compiler)?;
    if places.iter().any(|&place| place >= all.len()) {
        return Err(Problem::new(msg!("no-such-start", count = all.len())).into());
    }
    Starts::of_list(compiler, &places.iter().map(|&place| all.get(place)).collect::<Vec<_>>())
}

pub(super) fn mark_finished_starts(context: &mut SolveContext, starts: &GameStarts<DynGame>) -> Result<(), Halt> {
    let mut sorter = Sorter { context, starts, test: StartTest::new(&starts.game), reader: StartReader::default() };
    starts.runs().try_for_each(|run| sorter.sort(run, run.indices.clone()))
}

struct Sorter<'a, 'o> {
    context: &'a mut SolveContext<'o>,
    starts: &'a GameStarts<DynGame>,
    test: StartTest,
    reader: StartReader,
}

impl Sorter<'_, '_> {
    fn sort(&mut self, run: &Run, indices: Range<usize>) -> Result<(), Halt> {
        if indices.start.is_multiple_of(256) || indices.len() > 1024 {
            self.context.budget().check()?;
        }
        if indices.len() <= FEW {
            return indices.into_iter().try_for_each(|index| self.sort_one(run, index));
        }
        let [first, last] = [indices.start, indices.end - 1].map(|index| self.starts.all.get(index).heaps);
        let hull: Vec<_> = first.iter().zip(last).map(|(&a, b)| Interval::new(a.min(b), a.max(b))).collect();
        match self.starts.game.integer_heaps().and_then(|game| game.standing(&hull)) {
            Some(PositionStatus::Live) => {}
            Some(PositionStatus::Ended(_)) => self.context.winners[indices].fill(Winner::Over),
            None if indices.len() <= 8 * FEW => {
                return indices.into_iter().try_for_each(|index| self.sort_one(run, index));
            }
            _ => {
                let middle = indices.start.midpoint(indices.end);
                self.sort(run, indices.start..middle)?;
                self.sort(run, middle..indices.end)?;
            }
        }
        Ok(())
    }

    fn sort_one(&mut self, run: &Run, index: usize) -> Result<(), Halt> {
        let start = self.reader.read(self.starts, run, index);
        match self.test.is_over(start) {
            Ok(true) => self.context.winners[index] = Winner::Over,
            Ok(false) => {}
            Err(Halt::Problem(mut problem)) if problem.span.is_none() => {
                (problem.span, self.context.faulty_start) = (self.starts.all.lines[run.line].span, Some(index));
                return Err(Halt::Problem(problem));
            }
            Err(halt) => return Err(halt),
        }
        Ok(())
    }
}
