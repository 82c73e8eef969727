//! Alpha-beta search with a table of the bounds that it has proved, the moves that score most first.
//!
//! A position whose bounds turn out too loose is searched again with an open window. So none is searched more than
//! twice, and where nothing can be cut off the cost stays within twice that of plain memoised recursion.

use super::lister::ScoredMoves;
use super::{move_to_lead, verdict};
use crate::error::{Halt, Problem};
use crate::game::{DynGame, State, Successor};
use crate::lang::compiled::{CompiledRules, MAX_LEAD};
use crate::limits::Reservation;
use crate::msg;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::solve::methods::general::StateMap;
use crate::values::verdict::{Query, Verdict};

const INFINITE: i64 = i64::MAX;

/// Bounds on a value. A position that is being searched has them the wrong way round.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Range {
    low: i64,
    high: i64,
}

impl Default for Range {
    fn default() -> Self {
        Self::ALL
    }
}

impl Range {
    const ALL: Self = Self { low: -INFINITE, high: INFINITE };
    const ON_STACK: Self = Self { low: INFINITE, high: -INFINITE };

    /// Turns a position's value into the worth of a move to it that scores these points, and back.
    #[inline]
    fn across(self, points: i64) -> Self {
        let end =
            |value: i64| if value.abs() == INFINITE { -value } else { points.saturating_sub(value).max(-INFINITE) };
        Self { low: end(self.high), high: end(self.low) }
    }

    /// The worth of a choice between two moves.
    #[inline]
    fn or(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }
}

/// A position on the line being searched. Its untried moves are those from `first_move` on.
struct Level {
    number: usize,
    window: Range,
    known_before: Range,
    /// The best of the moves that have been dealt with.
    so_far: Range,
    first_move: usize,
}

pub(super) struct AlphaBeta {
    game: DynGame,
    lister: ScoredMoves,
    table: StateMap<Range>,
    /// It is kept from one turn to the next.
    line: Vec<Level>,
    /// Each move's points, and the number of the position that it leads to.
    moves: Vec<(i64, usize)>,
    position: Vec<i64>,
    key: Vec<i64>,
    memory: Reservation,
    effort: Effort,
}

#[inline]
fn write_key(game: &DynGame, rules: &CompiledRules, state: State, key: &mut Vec<i64>) {
    game.write_key(state, key);
    key[rules.lead_place(state)] = 0;
}

impl AlphaBeta {
    pub fn new(game: &DynGame, rules: &CompiledRules) -> Self {
        let (table, memory) = (StateMap::new(game.budget()), game.budget().empty_reservation());
        let (line, moves, position, key, effort) = Default::default();
        Self { game: game.clone(), lister: ScoredMoves::new(rules), table, line, moves, position, key, memory, effort }
    }

    fn known(&mut self, state: State) -> Option<Range> {
        write_key(&self.game, self.lister.rules(), state, &mut self.key);
        self.table.find(&self.key).copied().filter(|&range| range != Range::ON_STACK)
    }

    /// Goes on with the line, and says whether the work sufficed to finish it.
    fn search(&mut self, work: &mut u64) -> Result<bool, Halt> {
        while let Some(level) = self.line.last_mut() {
            let Some(&(points, next)) = self.moves[level.first_move..].last() else {
                self.leave()?;
                continue;
            };
            let (move_value, floor) = (self.table.values[next].across(points), level.window.low.max(level.so_far.low));
            if move_value.low == move_value.high
                || move_value.high <= floor
                || move_value.low.max(floor) >= level.window.high
            {
                level.so_far = level.so_far.or(move_value);
                self.moves.pop();
            } else if *work == 0 {
                return Ok(false);
            } else {
                let window = Range { low: floor, ..level.window }.across(points);
                self.enter(next, window, work)?;
            }
        }
        Ok(true)
    }

    fn enter(&mut self, number: usize, window: Range, work: &mut u64) -> Result<(), Halt> {
        self.memory.make_room(&mut self.line, 1)?;
        let known_before = std::mem::replace(&mut self.table.values[number], Range::ON_STACK);
        let window = if known_before == Range::ALL { window } else { Range::ALL };
        let (first_move, no_move) = (self.moves.len(), Range { low: -INFINITE, high: -INFINITE });
        self.line.push(Level { number, window, known_before, so_far: no_move, first_move });
        self.effort.positions += 1;
        self.effort.longest_line = self.effort.longest_line.max(self.line.len() as u64);
        self.list_moves(number)?;
        let (moves, last) = (&mut self.moves[first_move..], self.line.len() - 1);
        *work = work.saturating_sub(1 + moves.len() as u64);
        moves.sort_unstable_by_key(|&(points, _)| points);
        let surest = moves.iter().map(|&(points, next)| self.table.values[next].across(points).low).max();
        self.line[last].so_far = surest.map_or(Range { low: 0, high: 0 }, |low| Range { low, high: low });
        Ok(())
    }

    fn list_moves(&mut self, number: usize) -> Result<(), Halt> {
        self.table.keys.get(number).clone_into(&mut self.position);
        let rules = self.lister.rules().clone();
        self.lister.list(State(&self.position), &mut |state: State| {
            write_key(&self.game, &rules, state, &mut self.key);
            let next = self.table.number(&self.key)?;
            if self.table.values[next] == Range::ON_STACK {
                return Err(Problem::new(msg!("scores-need-finite-game")).into());
            }
            self.memory.make_room(&mut self.moves, 1)?;
            self.moves.push((-rules.lead(state), next));
            Ok(())
        })
    }

    fn leave(&mut self) -> Result<(), Halt> {
        let Some(Level { number, known_before, so_far, .. }) = self.line.pop() else { return Ok(()) };
        if [so_far.low, so_far.high].iter().any(|end| (MAX_LEAD..INFINITE).contains(&end.abs())) {
            return Err(self.lister.rules().too_large(0).into());
        }
        self.table.values[number] =
            Range { low: so_far.low.max(known_before.low), high: so_far.high.min(known_before.high) };
        Ok(())
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, Halt> {
        for (state, _) in wanted.iter().filter(|(_, query)| !query.counts_moves() && *query != Query::Grundy) {
            if !self.search(&mut work)? {
                return Ok(MethodStatus::Leading);
            } else if self.peek(state).lead.is_none() {
                let number = self.table.number(&self.key)?;
                self.enter(number, Range::ALL, &mut work)?;
            }
        }
        Ok(if self.search(&mut work)? { MethodStatus::Idle } else { MethodStatus::Leading })
    }
}

impl Method for AlphaBeta {
    fn name(&self) -> MethodName {
        MethodName::AlphaBeta
    }

    fn peek(&mut self, state: State) -> Verdict {
        let value = self.known(state).filter(|range| range.low == range.high).map(|range| range.low);
        verdict(self.lister.rules(), state, value)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.work_on(wanted, work).inspect_err(|_| {
            self.line.drain(..).for_each(|level| self.table.values[level.number] = level.known_before);
            self.moves.clear();
        })
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        let (rules, lead) = (self.lister.rules().clone(), self.peek(state).lead);
        move_to_lead(&rules, state, lead, |next| {
            self.known(next).map(|range| range.high).filter(|&high| high < INFINITE)
        })
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
