//! Lengths, values and moves for the starts that are settled.

use std::ops::ControlFlow::{Break, Continue};

use super::sitting::{Desk, Task};
use super::{Ledger, SPARE_WORK};
use crate::error::Halt;
use crate::game::{After, State, Successor};
use crate::solve::oracle::Oracle;
use crate::solve::solution::{MoreDetail, Winner};

/// So many starts are few enough to be shown one by one, with their legal moves.
pub const MAX_LISTED_STARTS: usize = 200;

const MAX_LISTED_MOVES: usize = 64;
const MAX_SHOWN_HEAPS: usize = 32;
const MAX_SAMPLE_MOVES: usize = 1000;

/// What a list of heaps takes beside the heaps themselves.
const LIST_BYTES: usize = 32;

pub(super) fn fill(ledger: &mut Ledger, desk: &mut Desk, may_work: bool) -> Result<(), Halt> {
    let starts = desk.starts.clone();
    let is_single = ledger.winners.len() == 1 && starts.runs().all(|run| run.heap_count <= MAX_SHOWN_HEAPS);
    let lists_moves = ledger.winners.len() <= MAX_LISTED_STARTS && starts.game.model().bans.revisit;
    let budget = ledger.budget().clone();
    starts.try_for_each(|index, state| {
        if index % 1024 == 0 {
            budget.check()?;
        }
        let winner = ledger.winners[index];
        if winner == Winner::Over {
            return Ok(());
        }
        let (verdict, detail) = (desk.oracle.peek(state), &mut ledger.details[index]);
        detail.moves_to_win = detail.moves_to_win.or(verdict.bounds.moves_to_win());
        detail.grundy = detail.grundy.or(verdict.grundy);
        if winner == Winner::First
            && (detail.best_move.is_none() || verdict.bounds.is_exact())
            && let Some(best) = desk.oracle.best_move(state)?
        {
            ledger.memory.grow((LIST_BYTES + size_of_val(&best.heaps[..])) as u64)?;
            detail.best_move = Some(best.heaps.into());
        }
        if lists_moves {
            detail.more.get_or_insert_default().legal_moves = legal_moves(&mut desk.oracle, state).unwrap_or(None);
        }
        if is_single && winner != Winner::Unknown {
            describe_single_start(ledger, desk, state, may_work);
        }
        Ok(())
    })
}

fn describe_single_start(ledger: &mut Ledger, desk: &mut Desk, state: State, may_work: bool) {
    let heap_values = desk.oracle.heap_values(state);
    let is_sum = heap_values.as_ref().is_some_and(|values| values.len() > 1);
    let mut more: Box<MoreDetail> = ledger.details[0].more.take().unwrap_or_default();
    // A start that came from a checkpoint has no strategy behind it.
    let has_strategy = desk.oracle.peek(state).bounds.outcome().is_some();
    if may_work && has_strategy && !is_sum && ledger.winners[0] != Winner::Draw {
        let purse = ledger.spent.saturating_mul(2).max(8 * SPARE_WORK);
        more.sample_game = desk.oracle.sample_game(state, MAX_SAMPLE_MOVES, purse).ok();
    }
    more.heap_values = heap_values;
    let lacks_winning_moves = more.winning_moves.is_none();
    ledger.details[0].more = Some(more);
    if lacks_winning_moves && (is_sum || matches!(legal_moves(&mut desk.oracle, state), Ok(Some(_)))) {
        ledger.spare_work = SPARE_WORK;
        desk.try_task(ledger, Task::WinningMoves, may_work);
    }
}

/// The different heaps that a move can leave. `None` if there are too many to list.
fn legal_moves(oracle: &mut Oracle, state: State) -> Result<Option<Vec<Vec<i128>>>, Halt> {
    const WINDOW: u64 = 1 << 16;
    let mut moves: Vec<Vec<i128>> = Vec::new();
    let whole = oracle.for_each_move(state, WINDOW, |_, step| {
        if step.after != After::TooLarge && !moves.iter().any(|heaps| heaps == step.heaps) {
            moves.push(step.heaps.to_vec());
        }
        if moves.len() > MAX_LISTED_MOVES { Break(()) } else { Continue(()) }
    })?;
    moves.sort_unstable();
    Ok((whole && moves.len() <= MAX_LISTED_MOVES).then_some(moves))
}

pub(super) fn keep_winning_moves(ledger: &mut Ledger, index: usize, moves: Vec<Successor>) -> Result<(), Halt> {
    let mut moves: Vec<Vec<i128>> = moves.into_iter().map(|successor| successor.heaps).collect();
    let bytes: usize = moves.iter().map(|heaps| LIST_BYTES + size_of_val(&heaps[..])).sum();
    ledger.memory.grow((bytes + size_of::<MoreDetail>()) as u64)?;
    moves.sort_unstable();
    ledger.details[index].more.get_or_insert_default().winning_moves = Some(moves);
    Ok(())
}
