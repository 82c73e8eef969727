//! Lengths, values and moves for the starts that are settled.

use std::ops::ControlFlow::{Break, Continue};

use super::job::{ActiveGame, Task};
use super::{SPARE_WORK, SolveContext};
use crate::error::Halt;
use crate::game::{MoveResult, State, Successor};
use crate::solve::portfolio::Portfolio;
use crate::solve::solution::{MoreDetail, Winner};

/// So many starts are few enough to be shown one by one, with their legal moves.
pub const MAX_LISTED_STARTS: usize = 200;

const MAX_LISTED_MOVES: usize = 64;
const MAX_SHOWN_HEAPS: usize = 32;
const MAX_SAMPLE_MOVES: usize = 1000;

/// What a list of heaps takes beside the heaps themselves.
const LIST_BYTES: usize = 32;

pub(super) fn fill(context: &mut SolveContext, active: &mut ActiveGame, may_work: bool) -> Result<(), Halt> {
    let starts = active.starts.clone();
    let is_single = context.winners.len() == 1 && starts.runs().all(|run| run.heap_count <= MAX_SHOWN_HEAPS);
    let lists_moves = context.winners.len() <= MAX_LISTED_STARTS && starts.game.forbids_revisit;
    let budget = context.budget().clone();
    starts.try_for_each(|index, state| {
        if index % 1024 == 0 {
            budget.check()?;
        }
        let winner = context.winners[index];
        if winner == Winner::Over {
            return Ok(());
        }
        let (verdict, detail) = (active.portfolio.peek(state), &mut context.details[index]);
        detail.moves_to_win = detail.moves_to_win.or(verdict.bounds.moves_to_win());
        detail.grundy = detail.grundy.or(verdict.grundy);
        detail.score = detail.score.or(verdict.lead);
        if (winner == Winner::First || verdict.lead.is_some())
            && (detail.best_move.is_none() || verdict.bounds.is_exact())
            && let Some(best) = active.portfolio.best_move(state)?
        {
            context.memory.grow((LIST_BYTES + size_of_val(&best.heaps[..])) as u64)?;
            detail.best_move = Some(best.heaps.into());
        }
        if lists_moves {
            detail.more.get_or_insert_default().legal_moves = legal_moves(&mut active.portfolio, state).unwrap_or(None);
        }
        if is_single && winner != Winner::Unknown {
            describe_single_start(context, active, state, may_work);
        }
        Ok(())
    })
}

fn describe_single_start(context: &mut SolveContext, active: &mut ActiveGame, state: State, may_work: bool) {
    let heap_values = active.portfolio.heap_values(state);
    let is_sum = heap_values.as_ref().is_some_and(|values| values.len() > 1);
    let mut more: Box<MoreDetail> = context.details[0].more.take().unwrap_or_default();
    // A start that came from a checkpoint has no strategy behind it.
    let has_strategy = active.portfolio.peek(state).bounds.outcome().is_some();
    if may_work && has_strategy && !is_sum && (context.winners[0] != Winner::Draw || context.details[0].score.is_some())
    {
        let work_budget = context.spent.saturating_mul(2).max(8 * SPARE_WORK);
        more.sample_game = active.portfolio.sample_game(state, MAX_SAMPLE_MOVES, work_budget).ok();
    }
    more.heap_values = heap_values;
    let lacks_winning_moves = more.winning_moves.is_none();
    context.details[0].more = Some(more);
    if lacks_winning_moves && (is_sum || matches!(legal_moves(&mut active.portfolio, state), Ok(Some(_)))) {
        context.spare_work = SPARE_WORK;
        active.try_task(context, Task::WinningMoves, may_work);
    }
}

/// The different heaps that a move can leave. `None` if there are too many to list.
fn legal_moves(portfolio: &mut Portfolio, state: State) -> Result<Option<Vec<Vec<i128>>>, Halt> {
    const WINDOW: u64 = 1 << 16;
    let mut moves: Vec<Vec<i128>> = Vec::new();
    let whole = portfolio.for_each_move(state, WINDOW, |_, step| {
        if step.after != MoveResult::TooLarge && !moves.iter().any(|heaps| heaps == step.heaps) {
            moves.push(step.heaps.to_vec());
        }
        if moves.len() > MAX_LISTED_MOVES { Break(()) } else { Continue(()) }
    })?;
    moves.sort_unstable();
    Ok((whole && moves.len() <= MAX_LISTED_MOVES).then_some(moves))
}

pub(super) fn keep_winning_moves(context: &mut SolveContext, index: usize, moves: Vec<Successor>) -> Result<(), Halt> {
    let mut moves: Vec<Vec<i128>> = moves.into_iter().map(|successor| successor.heaps).collect();
    let bytes: usize = moves.iter().map(|heaps| LIST_BYTES + size_of_val(&heaps[..])).sum();
    context.memory.grow((bytes + size_of::<MoreDetail>()) as u64)?;
    moves.sort_unstable();
    context.details[index].more.get_or_insert_default().winning_moves = Some(moves);
    Ok(())
}
