//! The settled starts of a long run, kept across a kill.
//!
//! The payload of its checkpoint has a line of JSON for each: `[index, winner, moves_to_win, grundy, best_move]`.
//! In a game with `scoring`, the score stands in the place of `grundy`.

use serde_json::Value as Json;

use super::SolveContext;
use super::job::ActiveGame;
use crate::checkpoint::{Envelope, Schedule, damaged};
use crate::error::Halt;
use crate::lang::{Part, Rules};
use crate::limits::{Budget, Reservation};
use crate::solve::MethodName;
use crate::solve::solution::Winner;

const KIND: &str = "settled starts";
const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// The most work between two chances to save.
pub(super) const WORK_BETWEEN_SAVES: u64 = 1 << 26;

/// The winner is an index into [`WINNERS`].
type Record = (usize, usize, Option<u32>, Option<i64>, Option<Vec<Json>>);

pub(super) struct SettledStarts {
    game_rules: Rules,
    rules: String,
    payload: Vec<u8>,
    /// How much of the payload the last checkpoint has.
    saved: usize,
    is_recorded: Vec<bool>,
    schedule: Schedule,
    memory: Reservation,
}

impl SettledStarts {
    /// Enters the starts of the `last` checkpoint in the context.
    pub fn resume(context: &mut SolveContext, last: Option<&[u8]>) -> Result<Self, Halt> {
        let game_rules = context.compiler.rules().clone();
        let mut rules = game_rules.whole_text().to_owned();
        let given = game_rules.given_starts().into_iter().flatten().map(Vec::as_slice);
        for heaps in context.options.positions.iter().flat_map(|positions| positions.iter()).chain(given) {
            rules += &format!("\nstart {heaps:?}");
        }
        let payload = last.map_or(Ok(&[][..]), |last| Envelope { kind: KIND, rules: &rules }.open(last))?.to_vec();
        let memory = context.budget().reserve((context.winners.len() + rules.len() + payload.len()) as u64)?;
        let mut is_recorded = vec![false; context.winners.len()];
        for record in serde_json::Deserializer::from_slice(&payload).into_iter::<Record>() {
            let (index, winner, moves_to_win, value, best_move) = record.map_err(|_| damaged())?;
            *context.winners.get_mut(index).ok_or_else(damaged)? = *WINNERS.get(winner).ok_or_else(damaged)?;
            is_recorded[index] = true;
            if let Some(detail) = context.details.get_mut(index) {
                detail.moves_to_win = moves_to_win;
                match game_rules.model().has_scores() {
                    true => detail.score = value,
                    false => detail.grundy = value.map(i64::cast_unsigned),
                }
                let restore = |values: Vec<Json>| game_rules.restore(Part::Heap, &values).ok_or_else(damaged);
                detail.best_move = best_move.map(restore).transpose()?.map(Into::into);
            }
        }
        context.methods.extend((!payload.is_empty()).then_some(MethodName::Checkpoint));
        let schedule = Schedule::new(context.budget());
        Ok(Self { game_rules, rules, saved: payload.len(), payload, is_recorded, schedule, memory })
    }

    /// Takes in the starts that an open game has settled since the last call.
    pub fn record(&mut self, active: &mut ActiveGame, winners: &[Winner]) -> Result<(), Halt> {
        let ActiveGame { starts, portfolio, .. } = active;
        let mut line = Vec::new();
        starts.try_for_each(|index, state| {
            if self.is_recorded[index] || winners[index] == Winner::Over {
                return Ok(());
            } else if index % 1024 == 1023 {
                starts.game.budget().check()?;
            }
            let verdict = portfolio.peek(state);
            let winner = verdict.bounds.outcome().map(Winner::of);
            let Some(winner) = WINNERS.iter().position(|&each| Some(each) == winner) else { return Ok(()) };
            let best_move = portfolio.best_move(state)?.map(|best| self.game_rules.store(Part::Heap, &best.heaps));
            let value = verdict.lead.or(verdict.grundy.map(u64::cast_signed));
            let record: Record = (index, winner, verdict.bounds.moves_to_win(), value, best_move);
            line.clear();
            serde_json::to_writer(&mut line, &record).map_err(|_| damaged())?;
            line.push(b'\n');
            self.memory.make_room(&mut self.payload, line.len())?;
            self.payload.extend_from_slice(&line);
            self.is_recorded[index] = true;
            Ok(())
        })
    }

    pub fn is_due(&self, budget: &Budget) -> bool {
        self.schedule.is_due(budget)
    }

    pub fn save_if_due(&mut self, budget: &Budget) {
        let Self { rules, payload, saved, schedule, .. } = self;
        if payload.len() > *saved {
            schedule.save_if_due(budget, || {
                *saved = payload.len();
                seal(rules, payload)
            });
        }
    }

    pub fn save(&self, budget: &Budget) {
        if self.payload.len() > self.saved || self.saved == 0 {
            budget.host().save_checkpoint(&seal(&self.rules, &self.payload));
        }
    }
}

fn seal(rules: &str, payload: &[u8]) -> Vec<u8> {
    Envelope { kind: KIND, rules }.seal(|bytes| bytes.extend_from_slice(payload))
}
