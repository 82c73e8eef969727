//! A proved automaton, and the values and moves that it gives.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::builder::{Builder, Unbuilt};
use super::dfa::Dfa;
use super::game::{GameAutomata, LinearGame, MOST_TRACKS, Step, Subject};
use super::induction::{Goal, Induction};
use super::termination::Ranking;
use crate::limits::Stop;

pub(crate) struct Theorem {
    pub game: Arc<LinearGame>,
    pub dfa: Dfa,
    pub ranking: Ranking,
    /// The side of the table that it was learnt from.
    pub learnt_below: usize,
    pub(super) automata: Arc<GameAutomata>,
    pub(super) steps: HashMap<Goal, Vec<Step<Dfa>>>,
}

impl Theorem {
    pub(super) fn new(game: &Arc<LinearGame>, automata: Arc<GameAutomata>, dfa: Dfa, ranking: Ranking) -> Self {
        Self { game: game.clone(), dfa, ranking, learnt_below: 0, automata, steps: HashMap::new() }
    }

    /// How many different nim values a heap can have, if the theorem is of those.
    pub fn value_count(&self) -> Option<u32> {
        self.dfa.outputs.iter().copied().max().filter(|_| self.game.subject == Subject::NimValues)
    }

    /// A position's variables, if none is below its least value.
    fn variables(&self, position: &[i64]) -> Option<SmallVec<[i128; MOST_TRACKS]>> {
        let variables = position.iter().zip(&self.game.least).map(|(&value, least)| i128::from(value) - least);
        (position.len() == self.game.tracks())
            .then(|| variables.map(|value| (value >= 0).then_some(value)).collect())?
    }

    /// The output for a position, which is its heaps and its memory, if play goes on from there.
    pub fn output(&self, position: &[i64]) -> Option<u32> {
        let variables = self.variables(position)?;
        let output = self.dfa.output(&variables);
        (output != 0 || self.automata.live.output(&variables) != 0).then_some(output)
    }

    /// Up to `limit` different results of moves that reach the goal. Each is the numbers of its parts, one after another.
    pub fn moves(&mut self, position: &[i64], goal: Goal, limit: usize) -> Result<Vec<Vec<i128>>, Stop> {
        let (budget, mut found) = (self.game.game.budget(), Vec::new());
        if !self.steps.contains_key(&goal) {
            let induction = Induction { game: &self.game, automata: &self.automata, guess: &self.dfa };
            let steps = induction.steps_to(&mut Builder::new(self.dfa.system, u64::MAX, budget), goal, None);
            self.steps.insert(
                goal,
                steps.map_err(|unbuilt| if let Unbuilt::Stop(stop) = unbuilt { stop } else { Stop::Memory })?,
            );
        }
        let (variables, mut seen) = (self.variables(position).unwrap_or_default(), hashbrown::HashSet::new());
        for step in &self.steps[&goal] {
            budget.check()?;
            let results = step.relation.completions(&variables, limit).into_iter().map(|values| {
                let parts = step.parts.iter().flat_map(|part| part.iter().zip(&self.game.least));
                parts.map(|(&var, least)| values[var] + least).collect::<Vec<_>>()
            });
            found.extend(results.filter(|result| seen.insert(result.clone())));
            if found.len() >= limit {
                found.truncate(limit);
                break;
            }
        }
        Ok(found)
    }
}
