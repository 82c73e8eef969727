//! A target that play can pass for good, as in `+1, *2` with `win: heap = 21`.

use super::Review;
use crate::error::Problem;
use crate::lang::compiled::CompiledRules;
use crate::lang::compiled::endless::EndlessPlay;
use crate::lang::expr::{Aggregate, ExprKind};
use crate::msg;

pub(super) fn check(review: &Review) -> Vec<Problem> {
    Vec::from_iter(passed_target(review))
}

fn passed_target(review: &Review) -> Option<Problem> {
    let (ending, heap_count) = (&review.model.endings.last()?.condition, review.heap_count?);
    let game = CompiledRules::new(&review.compiler, review.games.first()?).ok()?;
    let last = EndlessPlay::new(&game, heap_count)?.last_target;
    // A target that differs between the games is quoted, not computed.
    let last = match &ending.kind {
        ExprKind::Compare(_, links) if review.games.len() > 1 => review.quote(links.last()?.1.span),
        _ => last.to_string(),
    };
    let fix = match heap_count {
        2.. if ending.any(&|kind| matches!(kind, ExprKind::Aggregate(Aggregate::Total))) => {
            msg!("warning-overshoot-total-fix", last = last)
        }
        _ => msg!("warning-overshoot-fix", last = last, first = game.numbers.bounds.low.max(0)),
    };
    Some(Problem::at(ending.span, msg!("warning-overshoot")).help(fix))
}
