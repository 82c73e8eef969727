//! What the user should know before he trusts the answers.

use super::SolveContext;
use crate::game::Side;
use crate::lang::Warning;
use crate::lang::compiled::MoveGenerator;
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::message::Message;
use crate::msg;
use crate::solve::probe;
use crate::solve::solution::{Answer, Winner};

const PROBED_MOVES: usize = 1024;

pub(super) fn of(context: &SolveContext, answers: &[Answer]) -> Vec<Message> {
    let of_positions = context.options.positions.iter().flat_map(|positions| positions.warnings());
    let mut warnings: Vec<Message> =
        context.compiler.rules().warnings().iter().chain(of_positions).map(Warning::message).collect();
    let over = Winner::Over.count_in(&context.winners);
    if over > 0 {
        warnings.push(msg!("warning-over", count = over));
    }
    if context.winners.is_empty() {
        warnings.push(msg!("warning-no-starts"));
    }
    for (answer, reach) in
        answers.iter().filter(|answer| answer.may_go_on).zip(context.starts.searched_to.iter().cycle())
    {
        warnings.push(msg!("warning-open-range", label = &answer.label, reach = *reach));
    }
    if matches!(context.stop, Some(Stop::Time | Stop::Memory)) && grows_without_bound(context) == Some(true) {
        warnings.push(msg!("warning-unbounded"));
    }
    if context.ends_below_zero {
        warnings.push(msg!("warning-default-numbers"));
    }
    warnings
}

/// Whether some move adds to a heap, and nothing in the rules of the first game stops that.
fn grows_without_bound(context: &SolveContext) -> Option<bool> {
    let first = (!context.winners.is_empty()).then(|| context.starts.get(0))?;
    let game = context.compiler.game(&first.parameters).ok()?;
    let game = game.integer_heaps().filter(|game| !game.endings.is_empty() && game.is_unbounded(first.heaps.len()))?;
    let moves = game.affine_moves(Side::First, first.heaps.len())?;
    Some(moves.iter().any(|maps| maps.iter().map(|map| map.of(1 << 40) - (1 << 40)).sum::<i128>() > 0))
}

/// Whether a move near the starts would end the game, but for the default `numbers`.
pub(super) fn ends_below_zero(starts: &GameStarts) -> bool {
    if starts.game.model().numbers.is_some() || starts.game.endings.is_empty() {
        return false;
    }
    let mut mover = MoveGenerator::new(&starts.game);
    mover.watch_default_numbers();
    // A fault here is for the solving to report, if it matters.
    let _ = probe::walk(starts, &mut mover, PROBED_MOVES, |_, _| {});
    mover.saw_ending_below_zero()
}
