//! The prover as one of a game's methods.

use super::plan::Plan;
use crate::error::Halt;
use crate::game::{MoveResult, Outcome, State, Successor, header};
use crate::lang::compiled::MoveGenerator;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::ExprKind;
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::values::verdict::{Query, Verdict};

/// Other methods get this much work first, so that the games which they settle at once pay nothing.
const HEAD_START: f64 = (1 << 16) as f64;
/// With a number above this in the starts or the rules, tables are unlikely to do.
const LARGE_NUMBER: i128 = 1 << 26;
/// How many times the other methods' work it gets, with and without a large number.
const LARGE_SHARE: f64 = 2.0;
const SMALL_SHARE: f64 = 0.25;
/// More winning moves than this are not listed.
const MOST_MOVES: usize = 1 << 16;

pub(super) struct Automata {
    starts: GameStarts,
    /// Made when its head start is over.
    plans: Option<Vec<Plan>>,
    has_tried_values: bool,
    share: Option<f64>,
    /// The work that it has been offered and has not done. Below 0 it waits.
    unused_work: f64,
}

impl Automata {
    pub fn new(starts: GameStarts) -> Self {
        Self { starts, plans: None, has_tried_values: false, share: None, unused_work: -HEAD_START }
    }

    fn share(starts: &GameStarts) -> f64 {
        let mut is_large = false;
        starts.for_each_extreme(|state| is_large |= state.0[1..].iter().any(|&cell| i128::from(cell) > LARGE_NUMBER));
        let game = &starts.game;
        let mut parts = game.moves.iter().fold(Parts::default(), Parts::with_move);
        parts.exprs.extend(game.allowed.iter().chain(game.endings.iter().map(|ending| &ending.condition)));
        is_large |= parts.any(&|kind| matches!(*kind, ExprKind::Const(value) if value > LARGE_NUMBER));
        if is_large || (LARGE_NUMBER..i128::MAX).contains(&game.numbers.bounds.high) {
            LARGE_SHARE
        } else {
            SMALL_SHARE
        }
    }

    fn list_winning(&mut self, state: State, limit: usize) -> Result<Option<Vec<Successor>>, Halt> {
        let Some(plan) = self.plans.iter_mut().flatten().find(|plan| plan.verdict(state).is_some()) else {
            return Ok(None);
        };
        let (game, mut successors) = (&self.starts.game, Vec::new());
        let mut generator = MoveGenerator::new(game);
        for mut heaps in plan.winning_moves(state, limit)? {
            let heap_count = heaps.len() - game.model().memory.len();
            let cells = heaps.iter().map(|&value| i64::try_from(value).ok());
            let Some(cells) = [Some(header(heap_count, state.mover().opponent()))]
                .into_iter()
                .chain(cells)
                .collect::<Option<Vec<_>>>()
            else {
                return Ok(None);
            };
            let after =
                if generator.is_over(State(&cells))? { MoveResult::Ends(Outcome::Win) } else { MoveResult::Continues };
            heaps.truncate(heap_count);
            successors.push(Successor { after, cells, heaps });
        }
        Ok(Some(successors))
    }
}

impl Method for Automata {
    fn name(&self) -> MethodName {
        MethodName::Automaton
    }

    fn peek(&mut self, state: State) -> Verdict {
        let Some(plans) = &self.plans else { return Verdict::UNKNOWN };
        plans.iter().filter_map(|plan| plan.verdict(state)).fold(Verdict::UNKNOWN, Verdict::and)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let share = *self.share.get_or_insert_with(|| Self::share(&self.starts));
        // A theorem gives no lengths, so where the numbers are small it would only slow the methods that do.
        if share == SMALL_SHARE && wanted.iter().all(|(_, query)| query.counts_moves()) {
            return Ok(MethodStatus::Idle);
        }
        self.unused_work += work as f64 * share;
        while self.unused_work > 0.0 {
            let mut is_open = |&(state, query): &(State, Query)| match query {
                Query::Grundy => self.peek(state).grundy.is_none(),
                _ => self.peek(state).bounds.outcome().is_none(),
            };
            let Some((state, query)) = wanted.iter().find(&mut is_open) else { return Ok(MethodStatus::Idle) };
            let game = &self.starts.game;
            let plans = self.plans.get_or_insert_with(|| plans_for(&self.starts));
            if query == Query::Grundy
                && state.heaps().len() == 1
                && !game.splits()
                && !std::mem::replace(&mut self.has_tried_values, true)
            {
                plans.extend(Plan::for_values(game));
            }
            let Some(spent) = Plan::advance_one(plans)? else { return Ok(MethodStatus::Idle) };
            self.unused_work -= spent as f64;
        }
        Ok(MethodStatus::Working)
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        Ok(self.list_winning(state, 1)?.and_then(|mut moves| moves.pop()))
    }

    fn winning_moves(&mut self, state: State) -> Result<Option<Vec<Successor>>, Halt> {
        let moves = self.list_winning(state, MOST_MOVES)?;
        if moves.as_ref().is_some_and(|moves| moves.len() == MOST_MOVES) { Err(Stop::Memory.into()) } else { Ok(moves) }
    }

    fn heap_values(&mut self, state: State) -> Option<Vec<u64>> {
        self.plans.iter().flatten().find_map(|plan| plan.heap_values(state))
    }

    fn effort(&self) -> Effort {
        let theorems = self.plans.iter().flatten().flat_map(|plan| &plan.theorems);
        let cells = theorems.map(|theorem| (theorem.learnt_below as u64).pow(theorem.game.tracks() as u32));
        Effort { positions: cells.sum(), longest_line: 0 }
    }
}

/// The plans for each number of heaps that the starts have.
pub(super) fn plans_for(starts: &GameStarts) -> Vec<Plan> {
    let mut counts: Vec<usize> = starts.runs().map(|run| run.heap_count).collect();
    counts.sort_unstable();
    counts.dedup();
    let (game, mut plans) = (&starts.game, Vec::<Plan>::new());
    for &count in counts.iter().take(if game.splits() { 1 } else { usize::MAX }) {
        plans.extend(Plan::all(game, count));
    }
    plans
}
