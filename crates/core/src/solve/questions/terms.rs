//! The meaning of a question's terms, from what an [`Portfolio`] knows.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Halt, Problem, Span};
use crate::game::{MoveResult, Outcome, Side, State, WHOLE_LOOPS};
use crate::lang::eval::{Asked, FaultKind, Terms};
use crate::solve::method::Queries;
use crate::solve::portfolio::Portfolio;
use crate::solve::solution::Winner;
use crate::values::verdict::{Query, Score, Verdict};

/// Answers terms without working on them. What it lacks goes into `wanted`.
pub(super) struct KnownTerms<'a> {
    pub portfolio: &'a mut Portfolio,
    pub wanted: &'a mut Queries,
    /// The question's.
    pub span: Span,
    pub cells: Vec<i64>,
    /// They may be known without the portfolio, from a checkpoint.
    pub winners: &'a [Winner],
    /// The index of the start that is asked about.
    pub start: &'a AtomicUsize,
}

/// "Wins in K" or "wins within K", of the player to move or of his opponent.
#[derive(Clone, Copy)]
struct Claim {
    of_mover: bool,
    moves: i128,
    exactly: bool,
}

impl Terms for KnownTerms<'_> {
    fn value(&mut self, asked: Asked, heaps: &[i128], memory: &[i128]) -> Result<i128, FaultKind> {
        let mut winner = self.winners[self.start.load(Ordering::Relaxed)];
        if matches!(asked, Asked::Wins(_) | Asked::Draw) && winner != Winner::Unknown {
            return winner.value(asked, heaps, memory);
        }
        self.portfolio.game().write_start(heaps, memory, Side::First, &mut self.cells);
        let (state, portfolio, wanted) = (State(&self.cells), &mut *self.portfolio, &mut *self.wanted);
        let mut outcome =
            || known(portfolio, wanted, state, Query::Outcome).and_then(|verdict| verdict.bounds.outcome());
        let value = match asked {
            Asked::Wins(Side::First) => outcome().map(|outcome| (outcome == Outcome::Win).into()),
            Asked::Wins(Side::Second) => outcome().map(|outcome| (outcome == Outcome::Loss).into()),
            Asked::Draw => outcome().map(|outcome| (outcome == Outcome::Draw).into()),
            Asked::WinsBy { player, moves, exactly, after_slip: false } => {
                Claim { of_mover: player == Side::First, moves, exactly }
                    .holds(portfolio, wanted, state)
                    .map(i128::from)
            }
            Asked::WinsBy { player, moves, exactly, after_slip: true } => {
                let own_moves_before = i128::from(player == Side::First);
                let claim = Claim { of_mover: true, moves: moves.saturating_sub(own_moves_before), exactly };
                let plies = 1 + own_moves_before as u8;
                claim.holds_after_some(plies, portfolio, wanted, state).map_err(FaultKind::Halt)?.map(i128::from)
            }
            Asked::MovesToWin => match known(portfolio, wanted, state, Query::Length) {
                Some(verdict) => Some(verdict.bounds.moves_to_win().ok_or(FaultKind::NoValue)?.into()),
                None => None,
            },
            Asked::WinningMoves => {
                portfolio.winning_moves(state, wanted).map_err(FaultKind::Halt)?.map(|moves| moves.len() as i128)
            }
            Asked::Score => {
                known(portfolio, wanted, state, Query::Lead).and_then(|verdict| verdict.lead).map(i128::from)
            }
            Asked::WinningFirstMoves => {
                let moves = portfolio.winning_moves(state, wanted).map_err(FaultKind::Halt)?;
                let positions = moves.as_ref().map(|moves| moves.iter().map(|each| &each.heaps[..]));
                positions
                    .zip(portfolio.game().compiled())
                    .map(|(all, rules)| rules.compiler.set_of_positions(all))
                    .transpose()?
            }
            Asked::Grundy => {
                if let Some(reason) = portfolio.game().why_no_grundy() {
                    return Err(FaultKind::Halt(Problem::at(self.span, reason).into()));
                }
                known(portfolio, wanted, state, Query::Grundy).and_then(|verdict| verdict.grundy).map(i128::from)
            }
        };
        value.ok_or(FaultKind::Unsettled)
    }
}

#[inline]
fn known(portfolio: &mut Portfolio, wanted: &mut Queries, state: State, query: Query) -> Option<Verdict> {
    let verdict = portfolio.peek_for(state, query);
    if !query.is_met_by(verdict) {
        wanted.push(state, query);
        return None;
    }
    Some(verdict)
}

impl Claim {
    fn holds(self, portfolio: &mut Portfolio, wanted: &mut Queries, state: State) -> Option<bool> {
        let mut within = |moves: i128| {
            if moves < 0 {
                return Some(false);
            }
            // After the winner's last move, the loser may still make one that ends the game.
            let plies = 2 * moves.min(u32::MAX.into()) as u64;
            let threshold = if self.of_mover {
                Score::new(Outcome::Win, plies)
            } else {
                Score::new(Outcome::Loss, plies + 1).next()
            };
            let reaches = known(portfolio, wanted, state, Query::Reaches(threshold))?.bounds.reaches(threshold)?;
            Some(reaches == self.of_mover)
        };
        Some(within(self.moves)? && !(self.exactly && within(self.moves - 1)?))
    }

    /// Whether it holds after some `plies` moves that do not end the game.
    fn holds_after_some(
        self,
        plies: u8,
        portfolio: &mut Portfolio,
        wanted: &mut Queries,
        state: State,
    ) -> Result<Option<bool>, Halt> {
        if plies == 0 {
            let won_by_being_stuck =
                portfolio.game().stuck(state.mover()) == Outcome::Win && !portfolio.has_move(state)?;
            return Ok(if won_by_being_stuck { Some(false) } else { self.holds(portfolio, wanted, state) });
        }
        let (mut result, mut too_large) = (Ok(Some(false)), None);
        portfolio.for_each_move(state, WHOLE_LOOPS, |portfolio, step| {
            match step.after {
                MoveResult::Ends(_) => {}
                MoveResult::TooLarge => too_large = Some(step.rule),
                MoveResult::Continues => match self.holds_after_some(plies - 1, portfolio, wanted, step.state) {
                    Ok(Some(false)) => {}
                    other => result = other,
                },
            }
            match result {
                Ok(Some(false)) => Continue(()),
                Ok(None) if !wanted.is_full() => Continue(()),
                _ => Break(()),
            }
        })?;
        match (result?, too_large) {
            (Some(false), Some(rule)) => Err(portfolio.game().too_large(rule).into()),
            (result, _) => Ok(result),
        }
    }
}
