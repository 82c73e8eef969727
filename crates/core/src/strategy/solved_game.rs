//! One game from one start, and perfect play in it.

use std::sync::Arc;

use super::moves::{self, Move, Position};
use crate::error::{Halt, Problem};
use crate::game::Value;
use crate::game::{DynGame, MoveResult, Outcome, Side, State, Successor};
use crate::lang::Rules;
use crate::lang::compiled::StartTest;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, Start, Starts};
use crate::limits::{Budget, Limits};
use crate::msg;
use crate::solve::Winner;
use crate::solve::method::Queries;
use crate::solve::portfolio::Portfolio;
use crate::values::verdict::{Bounds, Query, Score};

/// The work that may go into finding quickest wins, where any win would do.
const WORK_FOR_LENGTHS: u64 = 1 << 22;
/// That work finds nothing for a state with more cells, and each method that tries keeps several copies of it.
const MAX_CELLS_FOR_LENGTHS: usize = 1 << 14;

/// So many moves are looked through for one that holds a draw.
const MAX_DRAWING_TRIES: usize = 1 << 16;

/// Where a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// The rules' start at this place in written order, from 0.
    Nth(usize),
    /// These heaps, in place of the rules' starts.
    Heaps(Vec<i64>),
}

impl Default for Opening {
    fn default() -> Self {
        Self::Nth(0)
    }
}

pub(crate) struct SolvedGame {
    pub rules: Rules,
    starts: GameStarts<DynGame>,
    pub start: Vec<i64>,
    /// How many starts the rules have, if the opening is one of them.
    pub start_count: usize,
    /// The start's `for` variables.
    pub parameters: Vec<(String, Value)>,
    pub is_over: bool,
    portfolio: Option<Portfolio>,
    work_for_lengths: u64,
}

impl SolvedGame {
    pub fn new(rules: &Rules, opening: &Opening, limits: &Limits) -> Result<Self, Halt> {
        let compiler = Compiler::new(rules, &Budget::new(limits));
        let (all, index) = match opening {
            Opening::Nth(index) => (Starts::of_rules(&compiler)?, *index),
            Opening::Heaps(heaps) => match Starts::of_positions(&compiler, [&heaps[..]].into_iter()) {
                Ok(starts) => (starts, 0),
                Err(halt) => find_among_starts(&compiler, heaps).ok_or(halt)?,
            },
        };
        if index >= all.len() {
            return Err(Problem::new(msg!("no-such-start", count = all.len())).into());
        }
        let (first, line) = (all.get(index), &all.lines[all.run_of(index).line]);
        let names = &rules.model().slot_names;
        let parameters = line
            .parameters
            .iter()
            .map(|&slot| (names[slot].clone(), rules.show_parameter(slot, first.parameters[slot])))
            .collect();
        let only = Arc::new(Starts::of_list(&compiler, std::slice::from_ref(&first))?);
        let starts = GameStarts::new(&compiler, &only, &[0])?;
        let start = state_of(&starts.game, &first);
        let is_over = StartTest::new(&starts.game).is_over(State(&start))?;
        let start_count = if matches!(opening, Opening::Nth(_)) { all.len() } else { 1 };
        Ok(Self {
            rules: rules.clone(),
            starts,
            start,
            start_count,
            parameters,
            is_over,
            portfolio: None,
            work_for_lengths: WORK_FOR_LENGTHS,
        })
    }

    pub fn game(&self) -> &DynGame {
        &self.starts.game
    }

    pub fn start_position(&self) -> Position {
        Position::of(self.game(), State(&self.start))
    }

    pub fn portfolio(&mut self) -> &mut Portfolio {
        self.portfolio.get_or_insert_with(|| Portfolio::new(&self.starts))
    }

    /// Gives the limits anew. Methods are not made to go on after a stop, so with `stopped` they are dropped.
    pub fn refresh(&mut self, stopped: bool) {
        self.game().budget().restart();
        self.work_for_lengths = WORK_FOR_LENGTHS;
        self.portfolio.take_if(|_| stopped);
    }

    pub fn settle(&mut self, state: State, query: Query) -> Result<(), Halt> {
        self.portfolio().settle_all(&only(state, query))
    }

    /// The state's outcome, and its length too if that comes cheaply.
    pub fn judge(&mut self, state: State) -> Result<(Outcome, Bounds), Halt> {
        self.settle(state, Query::Outcome)?;
        let mut work_budget = self.work_for_lengths;
        let portfolio = self.portfolio();
        // A fault in the rules that only the length depends on does not matter.
        if state.0.len() <= MAX_CELLS_FOR_LENGTHS
            && let Err(stop @ Halt::Stop(_)) = portfolio.run(&only(state, Query::Length), &mut work_budget)
        {
            return Err(stop);
        }
        let bounds = portfolio.peek(state).bounds;
        let outcome = bounds.outcome().ok_or_else(|| portfolio.why_stuck())?;
        self.work_for_lengths = work_budget;
        Ok((outcome, bounds))
    }

    /// A move that wins, or else holds the draw, or else puts the end off. `None` if there is no legal move.
    pub fn perfect_move(&mut self, state: State) -> Result<Option<Move>, Halt> {
        if !self.portfolio().has_move(state)? {
            return Ok(None);
        }
        let successor = match self.judge(state)?.0 {
            Outcome::Win => self.portfolio().best_move(state)?,
            Outcome::Loss => self.portfolio().most_stubborn_move(state)?,
            Outcome::Draw => self.drawing_move(state)?,
        };
        let successor = successor.ok_or_else(|| Problem::new(msg!("no-move-found")))?;
        moves::named(self.game(), state, successor).map(Some)
    }

    fn drawing_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        let candidates = moves::list(self.game(), state, MAX_DRAWING_TRIES)?.moves;
        // Moves that are known already come first, as another may never be settled.
        for may_work in [false, true] {
            for Move { successor, .. } in &candidates {
                let next = State(&successor.cells);
                let holds = match successor.after {
                    MoveResult::Continues => {
                        let query = Query::Reaches(Score::WIN_SOMETIME);
                        if may_work {
                            self.settle(next, query)?;
                        }
                        self.portfolio().peek_for(next, query).bounds.high <= Score::DRAW
                    }
                    MoveResult::Ends(outcome) => outcome != Outcome::Loss,
                    MoveResult::TooLarge => false,
                };
                if holds {
                    return Ok(Some(successor.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Who has won after `mover`'s move, if it ends the game or leaves his opponent stuck.
    pub fn ending(&mut self, mover: Side, successor: &Successor) -> Result<Option<Ending>, Halt> {
        match successor.after {
            MoveResult::Ends(outcome) => Ok(Some(Ending { winner: winner_of(outcome, mover), stuck: None })),
            _ => self.stuck_ending(State(&successor.cells)),
        }
    }

    pub fn stuck_ending(&mut self, state: State) -> Result<Option<Ending>, Halt> {
        let winner = winner_of(self.game().stuck(state.mover()), state.mover());
        Ok((!self.portfolio().has_move(state)?).then_some(Ending { winner, stuck: Some(state.mover()) }))
    }

    pub fn ending_at_start(&mut self) -> Result<Option<Ending>, Halt> {
        if self.is_over {
            return Ok(Some(Ending { winner: Winner::Over, stuck: None }));
        }
        self.stuck_ending(State(&self.start.clone()))
    }
}

/// Heaps alone are no start where the rules read a `for` variable, but one of the rules' own starts may have them.
fn find_among_starts(compiler: &Compiler, heaps: &[i64]) -> Option<(Starts, usize)> {
    const MAX_SEARCHED: usize = 1 << 22;
    let (all, heaps) = (Starts::of_rules(compiler).ok()?, moves::widened(heaps));
    let index = (0..all.len().min(MAX_SEARCHED)).find(|&index| all.get(index).heaps == heaps)?;
    Some((all, index))
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub winner: Winner,
    /// The player who could not move, if that is why.
    pub stuck: Option<Side>,
}

pub(super) fn winner_of(outcome: Outcome, player: Side) -> Winner {
    Winner::of(outcome.for_whom(player == Side::First))
}

pub(super) fn state_of(game: &DynGame, start: &Start) -> Vec<i64> {
    let mut cells = Vec::new();
    game.write_start(&start.heaps, &start.memory, Side::First, &mut cells);
    cells
}

fn only(state: State, query: Query) -> Queries {
    let mut wanted = Queries::default();
    wanted.push(state, query);
    wanted
}
