//! The settled starts of a long run and the work on the others, kept across a kill.
//!
//! docs/prohibitions.md has the payload's layout.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::SolveContext;
use super::job::ActiveGame;
use crate::checkpoint::{Envelope, Schedule, damaged, split_field};
use crate::error::Halt;
use crate::lang::{Part, Rules};
use crate::limits::{Budget, Reservation};
use crate::solve::MethodName;
use crate::solve::solution::Winner;

const KIND: &str = "settled starts and open work";
/// Such a checkpoint has only the records, and belongs to the exact text of the rules.
const KIND_WITHOUT_WORK: &str = "settled starts";
const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// The most work between two chances to save.
pub(super) const WORK_BETWEEN_SAVES: u64 = 1 << 26;

/// A start's index, its winner as an index into [`WINNERS`], `moves_to_win`, `grundy` or the score, and `best_move`.
type Record = (usize, usize, Option<u32>, Option<i64>, Option<Vec<Json>>);

pub(super) struct SettledStarts {
    game_rules: Rules,
    rules: String,
    /// A line of JSON for each [`Record`].
    records: Vec<u8>,
    /// By the first run of starts of its game.
    open_work: BTreeMap<usize, (Vec<u32>, Reservation)>,
    has_news: bool,
    is_recorded: Vec<bool>,
    schedule: Schedule,
    memory: Reservation,
}

impl SettledStarts {
    /// Enters the starts of the `last` checkpoint in the context.
    pub fn resume(context: &mut SolveContext, last: Option<&[u8]>) -> Result<Self, Halt> {
        let game_rules = context.compiler.rules().clone();
        let given = game_rules.given_starts().into_iter().flatten().map(Vec::as_slice);
        let given = context.options.positions.iter().flat_map(|positions| positions.iter()).chain(given);
        let given: String = given.map(|heaps| format!("\nstart {heaps:?}")).collect();
        // A question may decide where an open range of starts ends.
        let mut runs = crc32fast::Hasher::new();
        context.starts.runs.iter().for_each(|run| runs.update(&(run.indices.end as u64).to_le_bytes()));
        let rules = format!("{}{given}\nruns {:08x}", game_rules.text_of_play(), runs.finalize());
        let exact_rules = game_rules.whole_text().to_owned() + &given;
        let (records, mut work) = match last {
            None => (&[][..], &[][..]),
            Some(last) => match (Envelope { kind: KIND_WITHOUT_WORK, rules: &exact_rules }).open(last) {
                Ok(records) => (records, &[][..]),
                Err(problem) if problem.message.key() != "checkpoint-other-kind" => return Err(problem.into()),
                Err(_) => split_field(Envelope { kind: KIND, rules: &rules }.open(last)?).ok_or_else(damaged)?,
            },
        };
        let mut open_work = BTreeMap::new();
        while let Some((run, rest)) = work.split_first_chunk() {
            let (bytes, rest) = split_field(rest).ok_or_else(damaged)?;
            let words = || bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
            open_work.extend(
                reserve_for(bytes.len(), context.budget()).map(|it| (u64::from_le_bytes(*run) as usize, (words(), it))),
            );
            work = rest;
        }
        let memory = context.budget().reserve((context.winners.len() + rules.len() + records.len()) as u64)?;
        let mut is_recorded = vec![false; context.winners.len()];
        for record in serde_json::Deserializer::from_slice(records).into_iter::<Record>() {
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
        context.methods.extend((!records.is_empty()).then_some(MethodName::Checkpoint));
        let schedule = Schedule::new(context.budget());
        let (has_news, records) = (records.is_empty(), records.to_vec());
        Ok(Self { game_rules, rules, records, open_work, has_news, is_recorded, schedule, memory })
    }

    /// Gives a game that is being opened the work that was kept for it.
    pub fn resume_game(&self, active: &mut ActiveGame) {
        if let Some((words, _)) = self.open_work.get(&active.starts.run_places()[0]) {
            active.portfolio.methods().for_each(|method| method.resume(words));
        }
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
            self.memory.make_room(&mut self.records, line.len())?;
            self.records.extend_from_slice(&line);
            (self.is_recorded[index], self.has_news) = (true, true);
            Ok(())
        })
    }

    pub fn is_due(&self, budget: &Budget) -> bool {
        self.schedule.is_due(budget)
    }

    /// Takes in a game's open work, which a finished game has none of, and saves if it is time to.
    pub fn update(&mut self, active: &mut ActiveGame, is_finished: bool, budget: &Budget) {
        let (began, run) = (budget.elapsed(), active.starts.run_places()[0]);
        let earlier = self.open_work.remove(&run).map(|(words, _)| words).unwrap_or_default();
        let methods = active.portfolio.methods().filter(|_| !is_finished);
        let words = methods.map(|method| method.open_work()).find(|words| !words.is_empty()).unwrap_or_default();
        self.has_news |= words != earlier;
        if !words.is_empty() {
            self.open_work.extend(reserve_for(size_of_val(&words[..]), budget).map(|memory| (run, (words, memory))));
        }
        if self.has_news && self.is_due(budget) {
            self.save(budget);
            self.schedule.note_saving(began, budget);
        }
    }

    pub fn save(&mut self, budget: &Budget) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        budget.host().save_checkpoint(&Envelope { kind: KIND, rules: &self.rules }.seal(|bytes| {
            bytes.extend((self.records.len() as u64).to_le_bytes());
            bytes.extend_from_slice(&self.records);
            for (&run, (words, _)) in &self.open_work {
                bytes.extend([run, size_of_val(&words[..])].map(|number| (number as u64).to_le_bytes()).as_flattened());
                bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            }
        }));
    }
}

/// Open work is held once more while it is saved or resumed. Without the memory for that, it is not kept.
fn reserve_for(bytes: usize, budget: &Budget) -> Option<Reservation> {
    budget.reserve(2 * bytes as u64).ok()
}
