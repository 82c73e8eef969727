//! Memoised recursion for rules with collections, whose moves cost more to list than to look up.
//!
//! Unlike [`super::general::Search`], it follows each move as soon as it is listed, so that the moves after a winning
//! one are never computed. It finds outcomes alone. Its depth is that of the machine's stack: where play goes deeper,
//! as it does round a cycle, it gives up.

mod table;

use std::ops::ControlFlow::{self, Break, Continue};

use table::{MemoTable, Solved};

use crate::error::Halt;
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::compiled::CompiledRules;
use crate::lang::compiled::plain::{Cells, MoveVisitor};
use crate::lang::compiled::status::PositionStatus;
use crate::lang::eval::Frame;
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::values::verdict::{Bounds, Score, Verdict};

/// Half of the megabyte that a Windows program has. In WebAssembly only a small part of each call is on the stack that
/// can be measured, and the rest is on the browser's own.
const MAX_STACK_BYTES: usize = if cfg!(target_family = "wasm") { 48 << 10 } else { 512 << 10 };
const LONGEST_LOOP: u128 = 1 << 16;

/// A move here takes a fraction of a unit of work. Search may be lucky in the order of its moves, but where it has
/// not finished in its first turns this method mostly wins, and so gets much more.
const FIRST_TURNS: u64 = 1 << 13;
const FIRST_MOVES_PER_UNIT: u64 = 2;
const MOVES_PER_UNIT: u64 = 256;

pub(crate) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let heap_count = starts.runs().next().map_or(0, |run| run.heap_count);
    let rules = starts.game.compiled().filter(|rules| {
        let is_solved_as_sum = heap_count > 1 && rules.is_sum_of_heaps && rules.why_no_grundy().is_none();
        rules.model().types.has_collections
            && rules.is_plain(heap_count)
            && !starts.game.has_scores()
            && !is_solved_as_sum
    });
    Vec::from_iter(rules.map(|rules| Box::new(Recursion::new(&starts.game, rules, heap_count)) as _))
}

struct Recursion {
    search: Search,
    frame: Frame<'static>,
}

struct Search {
    game: DynGame,
    rules: CompiledRules,
    heap_count: usize,
    sorts_heaps: bool,
    table: MemoTable,
    /// The variables of the loops that the line has interrupted.
    saved_slots: Vec<i128>,
    stack_top: usize,
    moves_left: u64,
    stop: Option<Stop>,
}

/// A position whose moves are being tried.
struct Node<'a> {
    search: &'a mut Search,
    rules: &'a CompiledRules,
    cells: &'a Cells,
    mover: Side,
    best: Option<Solved>,
}

#[inline(always)]
fn stack_address() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Search {
    /// The player under whom a position is kept.
    #[inline(always)]
    fn keyed(&self, mover: Side) -> Side {
        if self.game.turn_matters { mover } else { Side::First }
    }

    /// Solves the position that the frame holds. `None` if the search had to end.
    fn solve(&mut self, rules: &CompiledRules, cells: &Cells, mover: Side, frame: &mut Frame) -> Option<Solved> {
        if stack_address().abs_diff(self.stack_top) > MAX_STACK_BYTES {
            return None;
        }
        let mut node = Node { search: self, rules, cells, mover, best: None };
        let is_whole = rules.for_each_plain_move(cells, mover, frame, &mut node).is_continue();
        let solved = match node.best {
            Some(best) if is_whole || best.outcome == Outcome::Win => best,
            None if is_whole => Solved { outcome: self.game.stuck(mover), plies: 0 },
            _ => return None,
        };
        self.stop = self.table.insert(cells, self.keyed(mover), solved).err();
        self.stop.is_none().then_some(solved)
    }
}

impl Node<'_> {
    /// What a move is worth. `None` if the search had to end, and the inner `None` if the move is not legal.
    #[inline(never)]
    fn follow(&mut self, after: &Cells, known: Option<Solved>, frame: &mut Frame) -> Option<Option<Solved>> {
        let rules = self.rules;
        frame.load(after);
        let standing = rules.standing_within_numbers(frame);
        let worth = match standing {
            _ if frame.failed() => return None,
            PositionStatus::Illegal => None,
            PositionStatus::Ended(result) => Some(Solved { outcome: result.for_mover(self.mover), plies: 1 }),
            PositionStatus::Live if known.is_some() => known.map(Solved::before),
            PositionStatus::Live => {
                let (first, touched) = (self.search.saved_slots.len(), (frame.touched, frame.heap));
                rules.loop_slots.iter().for_each(|&slot| self.search.saved_slots.push(frame.slots[slot]));
                let solved = self.search.solve(rules, after, self.mover.opponent(), frame)?;
                rules
                    .loop_slots
                    .iter()
                    .zip(&self.search.saved_slots[first..])
                    .for_each(|(&slot, &value)| frame.slots[slot] = value);
                self.search.saved_slots.truncate(first);
                (frame.touched, frame.heap) = touched;
                Some(solved.before())
            }
        };
        frame.load(self.cells);
        Some(worth)
    }
}

impl Solved {
    #[inline(always)]
    fn before(self) -> Self {
        Self { outcome: self.outcome.reversed(), plies: self.plies + 1 }
    }
}

impl MoveVisitor for Node<'_> {
    fn longest_loop(&self) -> u128 {
        LONGEST_LOOP
    }

    #[inline]
    fn visit(&mut self, after: &Cells, _: i128, frame: &mut Frame) -> ControlFlow<()> {
        let mut sorted = None;
        let Some(moves_left) = self.search.moves_left.checked_sub(1) else { return Break(()) };
        self.search.moves_left = moves_left;
        if self.search.sorts_heaps {
            sorted.insert(*after)[..self.search.heap_count].sort_unstable();
        }
        let after = sorted.as_ref().unwrap_or(after);
        let worth = match self.search.table.get(after, self.search.keyed(self.mover.opponent())) {
            Some(solved) if self.rules.allowed.is_empty() => solved.before(),
            // A start need not be `allowed`, and it is in the table too.
            known => match self.follow(after, known, frame) {
                Some(Some(worth)) => worth,
                Some(None) => return Continue(()),
                None => return Break(()),
            },
        };
        let best = self.best.get_or_insert(worth);
        *best = worth.max(*best);
        if worth.outcome == Outcome::Win { Break(()) } else { Continue(()) }
    }
}

impl Recursion {
    fn new(game: &DynGame, rules: &CompiledRules, heap_count: usize) -> Self {
        let (memory_count, mut frame) = (rules.model().memory.len(), rules.frame());
        frame.heaps.resize(heap_count, 0);
        frame.memory.resize(memory_count, 0);
        let search = Search {
            game: game.clone(),
            rules: rules.clone(),
            heap_count,
            sorts_heaps: heap_count > 1 && rules.heaps_are_alike,
            table: MemoTable::new(heap_count + memory_count, game.budget()),
            saved_slots: Vec::new(),
            stack_top: 0,
            moves_left: 0,
            stop: None,
        };
        Self { search, frame }
    }

    fn cells(&self, state: State) -> Option<Cells> {
        let (mut cells, position) = (Cells::default(), self.search.game.position(state));
        (state.heaps().len() == self.search.heap_count).then(|| cells[..position.len()].copy_from_slice(position))?;
        cells[..if self.search.sorts_heaps { self.search.heap_count } else { 0 }].sort_unstable();
        Some(cells)
    }
}

impl Method for Recursion {
    fn name(&self) -> MethodName {
        MethodName::Recursion
    }

    /// With the lengths, a winning move that is chosen by these bounds makes headway.
    fn peek(&mut self, state: State) -> Verdict {
        let solved =
            self.cells(state).and_then(|cells| self.search.table.get(&cells, self.search.keyed(state.mover())));
        let Some(Solved { outcome, plies }) = solved else { return Verdict::UNKNOWN };
        let slowest = Score::new(outcome, plies.into());
        Verdict::of_bounds(match outcome {
            Outcome::Win => Bounds { low: slowest, ..Bounds::UNKNOWN },
            Outcome::Draw => Bounds::exact(slowest),
            Outcome::Loss => Bounds { high: slowest, ..Bounds::UNKNOWN },
        })
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let rules = self.search.rules.clone();
        (self.search.stack_top, self.search.moves_left) = (
            stack_address(),
            work.saturating_mul(if work <= FIRST_TURNS { FIRST_MOVES_PER_UNIT } else { MOVES_PER_UNIT }),
        );
        for (state, _) in wanted.iter().filter(|(_, query)| query.is_about_bounds() && !query.counts_moves()) {
            let Some(cells) = self.cells(state).filter(|_| self.peek(state) == Verdict::UNKNOWN) else { continue };
            self.frame.load(&cells);
            let solved = self.search.solve(&rules, &cells, state.mover(), &mut self.frame);
            self.search.saved_slots.clear();
            // A fault in the rules is left to the other methods, which report it if it matters.
            match (self.frame.finish(solved).map_err(Halt::from), self.search.stop.take()) {
                (Err(Halt::Stop(stop)), _) | (_, Some(stop)) => return Err(stop.into()),
                (Ok(Some(_)), _) => {}
                (Ok(None), _) if self.search.moves_left == 0 => return Ok(MethodStatus::Working),
                _ => return Ok(MethodStatus::GaveUp),
            }
        }
        Ok(MethodStatus::Idle)
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.search.table.len() as u64, longest_line: 0 }
    }
}
