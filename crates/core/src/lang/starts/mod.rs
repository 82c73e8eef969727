//! The starts of a game, in written order.
//!
//! They are kept as runs in which every value moves by a fixed step, so that millions of starts take little room.

mod lines;
mod of_game;
mod open_range;

use std::ops::Range;

pub(crate) use of_game::{GameStarts, StartReader};

use super::eval::Compiler;
use super::eval::reads::Parts;
use super::expr::Slot;
use crate::error::{Halt, Problem, Span};
use crate::limits::Reservation;
use crate::msg;

pub(crate) const MAX_STARTS: u64 = 2_000_000_000;
pub(crate) const MAX_HEAPS: usize = 10_000_000;

/// Solving keeps several working copies of the start at hand, and some records for each game.
const WORKING_BYTES_PER_HEAP: u64 = 64;
const WORKING_BYTES_PER_GAME: u64 = 256;

/// One start. Parameters that its line does not have are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Start {
    pub parameters: Vec<i128>,
    pub heaps: Vec<i128>,
    pub memory: Vec<i128>,
}

impl Start {
    fn values(&self) -> impl Iterator<Item = i128> {
        self.parameters.iter().chain(&self.heaps).chain(&self.memory).copied()
    }
}

/// What the starts of one `start` line have in common.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    /// Its `for` variables, in written order.
    pub parameters: Vec<Slot>,
    pub open_parameter: Option<Slot>,
    pub span: Option<Span>,
}

/// Consecutive starts of one line and one game.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub line: usize,
    /// The places of its starts among all.
    pub indices: Range<usize>,
    pub heap_count: usize,
    /// Where the first start's values are. If there is a second start, the steps follow them.
    first_value: usize,
}

pub(crate) struct Starts {
    pub lines: Vec<Line>,
    pub runs: Vec<Run>,
    /// How far open ranges go, if there are any.
    pub searched_to: Option<i128>,
    /// The parameters that the play reads. Starts that agree on them belong to the same game.
    game_parameters: Vec<Slot>,
    parameter_count: usize,
    memory_count: usize,
    most_heaps: usize,
    values: Vec<i128>,
    reservation: Reservation,
}

impl Starts {
    fn empty(compiler: &Compiler) -> Self {
        let model = compiler.model();
        Self {
            lines: Vec::new(),
            runs: Vec::new(),
            searched_to: None,
            game_parameters: compiler.parameters(&Parts::of_play(model)),
            parameter_count: model.parameter_count,
            memory_count: model.memory.len(),
            most_heaps: 0,
            values: Vec::new(),
            reservation: compiler.budget().empty_reservation(),
        }
    }

    /// These starts alone, which are complete with their parameters and memory.
    pub fn of_list(compiler: &Compiler, list: &[Start]) -> Result<Self, Halt> {
        let mut starts = Self::empty(compiler);
        starts.lines.push(Line::default());
        list.iter().try_for_each(|start| starts.push(start))?;
        Ok(starts)
    }

    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.indices.end)
    }

    fn width(&self, run: &Run) -> usize {
        self.parameter_count + run.heap_count + self.memory_count
    }

    /// How each value changes from one start of the run to the next: parameters, heaps, memory.
    fn steps(&self, run: &Run) -> &[i128] {
        let width = self.width(run);
        if run.indices.len() > 1 { &self.values[run.first_value + width..][..width] } else { &[] }
    }

    /// How each cell of a state changes from one start of the run to the next, as far as the memory.
    pub fn state_step(&self, run: &Run) -> Vec<i64> {
        [0].into_iter().chain(self.steps(run).iter().skip(self.parameter_count).map(|&step| step as i64)).collect()
    }

    pub fn run_of(&self, index: usize) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.indices.end <= index)]
    }

    /// Fills `start` with the one at `index`, which is in `run`.
    #[inline]
    pub fn read(&self, run: &Run, index: usize, start: &mut Start) {
        let parts = [&mut start.parameters, &mut start.heaps, &mut start.memory];
        let (distance, width) = ((index - run.indices.start) as i128, self.width(run));
        let mut at = run.first_value;
        for (part, count) in parts.into_iter().zip([self.parameter_count, run.heap_count, self.memory_count]) {
            part.resize(count, 0);
            for value in part {
                let moved = if distance == 0 { 0 } else { self.values[at + width].wrapping_mul(distance) };
                *value = self.values[at].wrapping_add(moved);
                at += 1;
            }
        }
    }

    pub fn get(&self, index: usize) -> Start {
        let mut start = Start::default();
        self.read(self.run_of(index), index, &mut start);
        start
    }

    /// The runs of each game, in order of first appearance.
    pub fn games(&self) -> Vec<Vec<usize>> {
        let mut games: Vec<Vec<usize>> = Vec::new();
        let mut places = hashbrown::HashMap::new();
        for (index, run) in self.runs.iter().enumerate() {
            let parameters = self.game_parameters.iter().map(|slot| self.values[run.first_value + slot]);
            let place = *places.entry(parameters.collect::<Vec<_>>()).or_insert(games.len());
            if place == games.len() {
                games.push(Vec::new());
            }
            games[place].push(index);
        }
        games
    }

    /// Adds a start to the last line, going on with the last run if it can.
    fn push(&mut self, start: &Start) -> Result<(), Halt> {
        if !self.extends_last_run(start) {
            return self.begin_run(start);
        }
        let run = self.runs[self.runs.len() - 1].clone();
        if run.indices.len() == 1 {
            let width = self.width(&run);
            self.reservation.make_room(&mut self.values, width)?;
            for (value, at) in start.values().zip(run.first_value..) {
                self.values.push(value.wrapping_sub(self.values[at]));
            }
        }
        self.lengthen_last_run(1)
    }

    fn extends_last_run(&self, start: &Start) -> bool {
        let Some(run) = self.runs.last() else { return false };
        let (first, distance) = (&self.values[run.first_value..], run.indices.len() as i128);
        run.line + 1 == self.lines.len()
            && run.heap_count == start.heaps.len()
            && self.is_in_last_game(start)
            && start
                .values()
                .zip(first)
                .zip(self.steps(run))
                .all(|((value, first), step)| value == first.wrapping_add(step.wrapping_mul(distance)))
    }

    fn is_in_last_game(&self, start: &Start) -> bool {
        self.runs.last().is_some_and(|run| {
            self.game_parameters.iter().all(|&slot| self.values[run.first_value + slot] == start.parameters[slot])
        })
    }

    fn begin_run(&mut self, start: &Start) -> Result<(), Halt> {
        if start.heaps.len() > self.most_heaps {
            self.reservation.grow((start.heaps.len() - self.most_heaps) as u64 * WORKING_BYTES_PER_HEAP)?;
            self.most_heaps = start.heaps.len();
        }
        if !self.is_in_last_game(start) {
            self.reservation.grow(WORKING_BYTES_PER_GAME)?;
        }
        let (line, first_value) = (self.lines.len() - 1, self.values.len());
        let run = Run { line, indices: self.len()..self.len(), heap_count: start.heaps.len(), first_value };
        let width = self.width(&run);
        self.reservation.make_room(&mut self.values, width)?;
        self.reservation.make_room(&mut self.runs, 1)?;
        self.values.extend(start.values());
        self.runs.push(run);
        self.lengthen_last_run(1)
    }

    fn lengthen_last_run(&mut self, more: u128) -> Result<(), Halt> {
        self.check_room_for(more)?;
        let last = self.runs.len() - 1;
        self.runs[last].indices.end += more as usize;
        Ok(())
    }

    fn check_room_for(&self, more: u128) -> Result<(), Problem> {
        if more.saturating_add(self.len() as u128) <= MAX_STARTS.into() {
            return Ok(());
        }
        let line = &self.lines[self.lines.len() - 1];
        let problem = Problem { span: line.span, ..Problem::new(msg!("too-many-starts", limit = MAX_STARTS)) };
        Err(match self.searched_to {
            Some(reach) if line.open_parameter.is_some() => problem.help(msg!("close-the-range", reach = reach)),
            _ => problem,
        })
    }
}
