//! `endless: Petya wins`.
//!
//! Such rules have no other draws. So the methods and the checker go on calling endless play a draw, and a draw is
//! then read as that player's win, of no length.

use super::method::Queries;
use super::portfolio::Portfolio;
use super::solution::{Solution, Winner};
use crate::error::Halt;
use crate::game::{Outcome, Side, State};
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::GameStarts;
use crate::limits::Budget;
use crate::values::verdict::{Bounds, Query, Score, Verdict};

/// What a method's verdict means where endless play is won by `winner`.
#[cold]
pub(super) fn decided(verdict: Verdict, state: State, winner: Side) -> Verdict {
    let instead = if state.mover() == winner { Score::WIN_SOMETIME } else { Score::LOSS_SOMETIME };
    let [low, high] =
        [verdict.bounds.low, verdict.bounds.high].map(|end| if end == Score::DRAW { instead } else { end });
    Verdict { bounds: Bounds { low, high }, ..verdict }
}

/// What to ask of the methods, so that the answers decide these queries.
pub(super) fn for_methods(wanted: &Queries) -> Queries {
    let mut asked = Queries::default();
    for (state, query) in wanted.iter() {
        asked.push(state, if query.is_about_bounds() && !query.counts_moves() { Query::Outcome } else { query });
    }
    asked
}

impl Rules {
    /// The rules that a proof is about.
    pub(super) fn with_endless_drawn(&self) -> Self {
        let mut model = self.model().clone();
        (model.endless_winner, model.questions) = (None, Vec::new());
        self.with_model(model)
    }
}

impl Solution {
    /// The winners by [`Rules::with_endless_drawn`].
    pub(super) fn with_endless_drawn(&self, winner: Side, budget: &Budget) -> Result<Self, Halt> {
        let (rules, mut winners) = (self.rules.with_endless_drawn(), self.winners.clone());
        let compiler = Compiler::new(&rules, budget);
        for runs in self.starts.games() {
            let starts = GameStarts::new(&compiler, &self.starts, &runs)?;
            let mut portfolio = Portfolio::new(&starts);
            starts.try_for_each(|index, state| {
                if winners[index] == won_by(winner) {
                    let mut wanted = Queries::default();
                    wanted.push(state, Query::Outcome);
                    portfolio.settle_all(&wanted)?;
                    winners[index] = portfolio.peek(state).bounds.outcome().map_or(Winner::Unknown, Winner::of);
                }
                Ok::<(), Halt>(())
            })?;
        }
        let (details, answers, warnings, methods) = (Vec::new(), Vec::new(), Vec::new(), self.methods.clone());
        Ok(Self { rules, starts: self.starts.clone(), winners, details, answers, warnings, methods, ..*self })
    }

    /// Reads the draws of a solution of [`Rules::with_endless_drawn`] as `rules` do.
    pub(super) fn decide_endless(&mut self, rules: &Rules, winner: Side) {
        self.winners.iter_mut().filter(|each| **each == Winner::Draw).for_each(|each| *each = won_by(winner));
        self.rules = rules.clone();
    }
}

fn won_by(player: Side) -> Winner {
    Winner::of(if player == Side::First { Outcome::Win } else { Outcome::Loss })
}
