//! Every start with its winner and the length of best play.

use std::sync::Arc;

use super::solved_game::state_of;
use crate::error::{Error, Halt, Problem};
use crate::game::{DynGame, State};
use crate::lang::Rules;
use crate::lang::compiled::StartTest;
use crate::lang::eval::Compiler;
use crate::lang::expr::Slot;
use crate::lang::starts::{GameStarts, Start, Starts};
use crate::limits::{Budget, Limits, Stop};
use crate::message::Message;
use crate::msg;
use crate::solve::method::Queries;
use crate::solve::portfolio::{Portfolio, RunStatus};
use crate::solve::{Solution, StartResult, Winner};
use crate::values::verdict::Query;

const MAX_CELLS: usize = 100_000;
const MAX_HEAPS_IN_ALL: usize = 1 << 22;
/// An open range is drawn for so many values.
const OPEN_RANGE_CELLS: i128 = 200;
/// Or for so many on either side of each start that is of interest.
const CELLS_AROUND: usize = 20;
/// A lone start is drawn with the positions below it, if there are no more than this.
const MAX_CELLS_BELOW: i128 = 2600;

const FIRST_WORK_BUDGET: u64 = 1 << 16;
/// The work that may go into lengths, shared among the games. With a history to keep they are seldom found at all.
const WORK_FOR_LENGTHS: u64 = 1 << 26;
const WORK_FOR_LENGTHS_WITH_HISTORY: u64 = 1 << 19;

/// The strip or grid of starts, each won or lost in so many moves.
///
/// ```
/// use lastmove_core::{Limits, Rules, Style, Table, TableFormat};
///
/// let table = Table::new(&Rules::parse("start: S for S in 0..4\nmoves: -1, -2")?, &Limits::default())?;
/// assert!(table.render(TableFormat::Text, &Style::default()).contains("L0  W1  W1  L1  W2"));
/// assert_eq!(table.cells().last().unwrap().moves_to_win, Some(2));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub struct Table {
    pub(crate) rules: Rules,
    pub(crate) cells: Vec<Cell>,
    /// The `for` variables of each `start` line.
    pub(crate) line_parameters: Vec<Vec<Slot>>,
    /// Which part of an open range it has.
    pub(crate) cut: Option<Message>,
    stop: Option<Stop>,
}

pub(crate) struct Cell {
    pub start: Start,
    /// Its place among the rules' starts. `None` for a position below a lone start.
    pub index: Option<usize>,
    pub line: usize,
    pub winner: Winner,
    pub moves_to_win: Option<u32>,
}

impl Table {
    /// Solves the rules' starts, and with a lone start of one or two heaps the positions below it too. The rules'
    /// questions play no part. What a limit leaves unsettled is marked as unknown.
    pub fn new(rules: &Rules, limits: &Limits) -> Result<Self, Error> {
        Self::around(rules, &[], limits)
    }

    /// The same, but of an open range it has the part around these starts, if they lie beyond its beginning.
    pub fn around(rules: &Rules, starts: &[usize], limits: &Limits) -> Result<Self, Error> {
        Self::of(&Compiler::new(rules, &Budget::new(limits)), starts).map_err(|halt| halt.into_error(rules))
    }

    /// What a solution has settled, with no further work.
    pub fn of_solution(solution: &Solution) -> Result<Self, Error> {
        let rules = &solution.rules;
        let mut table = Self::unsolved(rules, &solution.starts, &[]).map_err(|halt| halt.into_error(rules))?;
        for (index, cell) in table.cells.iter_mut().filter_map(|cell| Some((cell.index?, cell))) {
            (cell.winner, cell.moves_to_win) = (solution.winners[index], solution.detail(index).moves_to_win);
        }
        table.stop = solution.stop.filter(|_| table.cells.iter().any(|cell| cell.winner == Winner::Unknown));
        Ok(table)
    }

    /// Each cell's start, winner and length of best play.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = StartResult> {
        let names = &self.rules.model().slot_names;
        self.cells.iter().map(|cell| StartResult {
            params: self.line_parameters[cell.line]
                .iter()
                .map(|&slot| (names[slot].clone(), cell.start.parameters[slot]))
                .collect(),
            position: cell.start.heaps.clone(),
            winner: cell.winner,
            moves_to_win: cell.moves_to_win,
            grundy: None,
            score: None,
            best_move: None,
            winning_moves: None,
            legal_moves: None,
        })
    }

    /// The limit that left some winner unknown.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn of(compiler: &Arc<Compiler>, around: &[usize]) -> Result<Self, Halt> {
        let mut table = Self::unsolved(compiler.rules(), &Starts::of_rules(compiler)?, around)?;
        if let Some(below) = cells_below(compiler, &table.cells) {
            let lone = std::mem::replace(&mut table.cells, below);
            // The rules need not work for positions that their start never reaches.
            if table.solve(compiler).is_ok() {
                return Ok(table);
            }
            table.cells = lone;
        }
        table.solve(compiler)?;
        Ok(table)
    }

    fn unsolved(rules: &Rules, starts: &Starts, around: &[usize]) -> Result<Self, Halt> {
        let is_moved = around.iter().any(|&index| index as i128 >= OPEN_RANGE_CELLS);
        let (mut cells, mut first_values, mut heap_count) = (Vec::new(), vec![None; starts.lines.len()], 0);
        for run in &starts.runs {
            let open_parameter = starts.lines[run.line].open_parameter;
            let is_drawn = |index: &usize| {
                !is_moved || open_parameter.is_none() || around.iter().any(|it| it.abs_diff(*index) <= CELLS_AROUND)
            };
            for index in run.indices.clone().filter(is_drawn) {
                let start = starts.get(index);
                if let Some(value) = open_parameter.filter(|_| !is_moved).map(|slot| start.parameters[slot])
                    && value - *first_values[run.line].get_or_insert(value) >= OPEN_RANGE_CELLS
                {
                    break;
                }
                heap_count += start.heaps.len();
                if cells.len() == MAX_CELLS || heap_count > MAX_HEAPS_IN_ALL {
                    return Err(Problem::new(msg!("table-too-large")).help(msg!("table-too-large-help")).into());
                }
                cells.push(Cell::new(start, Some(index), run.line));
            }
        }
        if cells.is_empty() {
            return Err(Problem::new(msg!("no-such-start", count = 0)).into());
        }
        let cut = if is_moved { msg!("table-around-answers") } else { msg!("table-open-range") };
        Ok(Self {
            rules: rules.clone(),
            cells,
            line_parameters: starts.lines.iter().map(|line| line.parameters.clone()).collect(),
            cut: starts.searched_to.map(|_| cut),
            stop: None,
        })
    }

    /// Games take turns with growing budgets, so that a hard one does not hold up the rest.
    fn solve(&mut self, compiler: &Arc<Compiler>) -> Result<(), Halt> {
        let list: Vec<Start> = self.cells.iter().map(|cell| cell.start.clone()).collect();
        let all = Arc::new(Starts::of_list(compiler, &list)?);
        let games = all.games().into_iter().map(|runs| GameStarts::new(compiler, &all, &runs));
        let mut open: Vec<(GameStarts<DynGame>, Option<Portfolio>)> =
            games.map(|game| Ok((game?, None))).collect::<Result<_, Halt>>()?;
        open.iter().try_for_each(|(game, _)| self.mark_finished_starts(game))?;
        let for_lengths =
            if self.rules.model().bans.revisit { WORK_FOR_LENGTHS_WITH_HISTORY } else { WORK_FOR_LENGTHS };
        let (for_lengths, mut work_budget, mut stop) = (for_lengths / open.len() as u64, FIRST_WORK_BUDGET, None);
        while !open.is_empty() && stop.is_none_or(|stop| stop == Stop::Memory) {
            for (game, portfolio) in std::mem::take(&mut open) {
                let mut portfolio = portfolio.unwrap_or_else(|| Portfolio::new(&game));
                match self.work(&game, &mut portfolio, work_budget, for_lengths) {
                    Ok(true) => {}
                    Ok(false) => open.push((game, Some(portfolio))),
                    Err(Halt::Stop(limit)) => stop = Some(limit),
                    Err(problem) => return Err(problem),
                }
            }
            work_budget = work_budget.saturating_mul(4);
        }
        self.stop = stop.filter(|_| self.cells.iter().any(|cell| cell.winner == Winner::Unknown));
        Ok(())
    }

    fn mark_finished_starts(&mut self, game: &GameStarts<DynGame>) -> Result<(), Halt> {
        let mut test = StartTest::new(&game.game);
        game.try_for_each(|index, state| {
            if test.is_over(state)? {
                self.cells[index].winner = Winner::Over;
            }
            Ok(())
        })
    }

    /// Says whether the game is finished. Whatever happens, the cells take in what is known.
    fn work(
        &mut self,
        game: &GameStarts<DynGame>,
        portfolio: &mut Portfolio,
        mut work_budget: u64,
        mut for_lengths: u64,
    ) -> Result<bool, Halt> {
        let wanted = |query| {
            let mut wanted = Queries::default();
            let _ = game.try_for_each(|index, state| {
                if self.cells[index].winner != Winner::Over {
                    wanted.push(state, query);
                }
                Ok::<(), ()>(())
            });
            wanted
        };
        let result = match portfolio.run(&wanted(Query::Outcome), &mut work_budget) {
            Ok(RunStatus::Met) => {
                // Neither a limit nor a fault matters to lengths: a cell can do without its number.
                let _ = portfolio.run(&wanted(Query::Length), &mut for_lengths);
                Ok(true)
            }
            Ok(RunStatus::OutOfWork) => Ok(false),
            Ok(RunStatus::Stuck) => Err(portfolio.why_stuck()),
            Err(halt) => Err(halt),
        };
        game.try_for_each(|index, state| {
            let cell = &mut self.cells[index];
            if cell.winner != Winner::Over {
                let bounds = portfolio.peek(state).bounds;
                cell.winner = bounds.outcome().map_or(cell.winner, Winner::of);
                cell.moves_to_win = bounds.moves_to_win();
            }
            Ok::<(), Halt>(())
        })?;
        result
    }
}

impl Cell {
    fn new(start: Start, index: Option<usize>, line: usize) -> Self {
        Self { start, index, line, winner: Winner::Unknown, moves_to_win: None }
    }
}

/// The positions from the least of `numbers` up to a lone start, which is the last of them.
fn cells_below(compiler: &Arc<Compiler>, cells: &[Cell]) -> Option<Vec<Cell>> {
    let [Cell { start: lone, .. }] = cells else { return None };
    let game = compiler.game(&lone.parameters).ok()?;
    let (mut test, lowest) = (StartTest::new(&game), game.integer_heaps()?.numbers.bounds.low.max(0));
    let count = lone.heaps.iter().try_fold(1_i128, |count, heap| count.checked_mul((heap - lowest + 1).max(0)))?;
    if !(2..=MAX_CELLS_BELOW).contains(&count) || !lone.parameters.is_empty() {
        return None;
    }
    let positions: Vec<Vec<i64>> = match lone.heaps[..] {
        [last] => (lowest..=last).map(|heap| vec![heap as i64]).collect(),
        [rows, columns] => {
            (lowest..=rows).flat_map(|a| (lowest..=columns).map(move |b| vec![a as i64, b as i64])).collect()
        }
        _ => return None,
    };
    let starts = Starts::of_positions(compiler, positions.iter().map(Vec::as_slice)).ok()?;
    let all = (0..starts.len()).map(|index| starts.get(index));
    let allowed = all.filter(|start| start == lone || test.is_over(State(&state_of(&game, start))).is_ok());
    Some(allowed.map(|start| Cell::new(start.clone(), (start == *lone).then_some(0), 0)).collect())
}
