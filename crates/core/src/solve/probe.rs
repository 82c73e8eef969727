//! A short walk from the starts, to see what a game's moves tend to do. Nothing is proved by it.

use std::ops::ControlFlow::{Break, Continue};

use super::methods::general::Keys;
use crate::error::Halt;
use crate::game::{MoveResult, State, Transition};
use crate::lang::compiled::MoveGenerator;
use crate::lang::starts::GameStarts;

const MAX_STARTS: usize = 32;
const MAX_HEAPS: usize = 16;
const WINDOW: u64 = 2;

/// Shows `visit` up to `max_moves` moves near the starts, each with the state that it is made in.
pub(super) fn walk(
    starts: &GameStarts,
    mover: &mut MoveGenerator,
    max_moves: usize,
    mut visit: impl FnMut(State, &Transition),
) -> Result<(), Halt> {
    let mut states = Keys::new(starts.game.budget());
    let (stride, mut index) = (starts.runs().count().div_ceil(MAX_STARTS / 2) | 1, 0_usize);
    // A walk that lacks the memory is just shorter.
    starts.for_each_extreme(|state| {
        if index.is_multiple_of(stride) && state.heaps().len() <= MAX_HEAPS {
            let _ = states.number(state.0);
        }
        index += 1;
    });
    let (mut next, mut moves, mut cells) = (0, 0, Vec::new());
    while next < states.len() && moves < max_moves {
        states.get(next).clone_into(&mut cells);
        next += 1;
        if mover.is_over(State(&cells))? {
            continue;
        }
        mover.for_each_in_window(State(&cells), WINDOW, |step| {
            visit(State(&cells), step);
            if step.after == MoveResult::Continues {
                let _ = states.number(step.state.0);
            }
            moves += 1;
            if moves < max_moves { Continue(()) } else { Break(()) }
        })?;
    }
    Ok(())
}
