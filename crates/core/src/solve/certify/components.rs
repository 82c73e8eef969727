//! The nim values of components, for games that they decide and for questions that ask for them.

use super::Draft;
use crate::error::Halt;
use crate::game::{DynGame, State};
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::MethodError;
use crate::solve::methods::general::{Evaluator, HistoryMode, Lister, NimValuation};

pub(super) fn new_evaluator(game: &DynGame) -> Evaluator<NimValuation> {
    Evaluator::new(Lister::new(game, HistoryMode::Kept), NimValuation::default())
}

/// Writes every value that has been worked out.
pub(super) fn write(evaluator: &Evaluator<NimValuation>, draft: &mut Draft) -> Result<(), Halt> {
    draft.line("components")?;
    for (key, value) in evaluator.known() {
        draft.line(format_args!("value {value} {}", draft.notation.state(evaluator.game(), State(key))))?;
    }
    Ok(())
}

pub(in crate::solve) fn certify(
    starts: &GameStarts<DynGame>,
    used: &[MethodName],
    draft: &mut Draft,
) -> Result<(), Halt> {
    let (game, mut open) = (&starts.game, draft.open(starts)?);
    if open.is_empty() || !used.contains(&MethodName::Components) || game.why_no_grundy().is_some() {
        return Ok(());
    }
    let (mut evaluator, mut rest) = (new_evaluator(game), open.iter().peekable());
    let evaluated = starts.try_for_each(|index, start| match rest.next_if_eq(&&index) {
        Some(_) => evaluator.evaluate(start, &mut { u64::MAX }).map(drop),
        None => Ok(()),
    });
    match evaluated {
        Err(MethodError::Halt(stop @ Halt::Stop(_))) => return Err(stop),
        Err(_) => open.clear(),
        Ok(()) => {}
    }
    if !open.is_empty() {
        draft.take_back();
        write(&evaluator, draft)?;
    }
    Ok(draft.claim(&open)?)
}
