//! All the methods for one game, taking turns, and what they know between them.

use super::MethodName;
use super::endless;
use super::method::{Effort, Method, MethodStatus, Pairs, Queries};
use super::methods::general::HistoryMode;
use super::planner::{self, GENERAL_METHODS, GeneralMethod};
use crate::error::Halt;
use crate::game::{DynGame, DynGenerator, Outcome, Side, State};
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::values::verdict::{Query, Verdict};

const LEAST_SLICE: u64 = 256;
const UNITS_PER_WANTED_STATE: u64 = 8;

/// How an attempt to meet some needs ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunStatus {
    Met,
    OutOfWork,
    /// No method can do more.
    Stuck,
}

struct Entry {
    method: Box<dyn Method>,
    /// Makes the method again, should it give up.
    remake: Option<GeneralMethod>,
    has_answered: bool,
    is_idle: bool,
}

pub(crate) struct Portfolio {
    game: DynGame,
    /// Spare ones. Moves may be listed while others are being listed.
    pub(super) movers: Vec<DynGenerator>,
    entries: Vec<Entry>,
    /// Of the methods that were dropped.
    past_names: Vec<MethodName>,
    past_effort: Effort,
    ran_out_of_memory: bool,
    endless_winner: Option<Side>,
}

impl Entry {
    fn new(method: Box<dyn Method>, remake: Option<GeneralMethod>) -> Self {
        Self { method, remake, has_answered: false, is_idle: false }
    }
}

impl Portfolio {
    pub fn new(starts: &GameStarts<DynGame>) -> Self {
        let (game, special) = (&starts.game, planner::special_methods(starts));
        let general = GENERAL_METHODS.map(|make| match game.forbids_revisit {
            true => Entry::new(make(game, HistoryMode::Dropped), Some(make)),
            false => Entry::new(make(game, HistoryMode::Kept), None),
        });
        Self::of(game, special.map(|method| Entry::new(method, None)).chain(general).collect())
    }

    pub(super) fn of_one(game: &DynGame, method: Box<dyn Method>) -> Self {
        Self::of(game, vec![Entry::new(method, None)])
    }

    fn of(game: &DynGame, entries: Vec<Entry>) -> Self {
        let endless_winner = game.compiled().and_then(|rules| rules.model().endless_winner);
        let (movers, past_names, past_effort) = Default::default();
        Self { game: game.clone(), movers, entries, past_names, past_effort, ran_out_of_memory: false, endless_winner }
    }

    /// Drops all methods but those of this name, and plain mex, which alone gives every game's Sprague-Grundy values.
    pub(super) fn keep_only(&mut self, name: &str) {
        self.entries.retain(|entry| [name, "mex"].contains(&entry.method.name().in_json()));
    }

    pub(super) fn drop_method(&mut self, name: MethodName) {
        self.entries.retain(|entry| entry.method.name() != name);
    }

    pub fn game(&self) -> &DynGame {
        &self.game
    }

    pub fn methods(&mut self) -> impl Iterator<Item = &mut Box<dyn Method>> {
        self.entries.iter_mut().map(|entry| &mut entry.method)
    }

    /// What is known now, as far as it takes to meet the need.
    #[inline]
    pub fn peek_for(&mut self, state: State, query: Query) -> Verdict {
        let mut verdict = Verdict::UNKNOWN;
        for entry in &mut self.entries {
            verdict = verdict.and(entry.method.peek(state));
            if query.is_met_by(verdict) && self.endless_winner.is_none() {
                break;
            }
        }
        self.decided(verdict, state)
    }

    /// All that is known now.
    pub fn peek(&mut self, state: State) -> Verdict {
        let verdict = self.methods().fold(Verdict::UNKNOWN, |verdict, method| verdict.and(method.peek(state)));
        self.decided(verdict, state)
    }

    #[inline]
    fn decided(&self, verdict: Verdict, state: State) -> Verdict {
        self.endless_winner.map_or(verdict, |winner| endless::decided(verdict, state, winner))
    }

    pub(super) fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        self.endless_winner.is_none() && self.methods().any(|method| method.outcomes_along(first, step, outcomes))
    }

    /// Each heap's Sprague-Grundy value, where the state is their sum and they are known.
    pub fn heap_values(&mut self, state: State) -> Option<Vec<u64>> {
        self.methods().find_map(|method| method.heap_values(state))
    }

    /// The winner's pairing strategy from a settled state, if one is known.
    pub fn pairing(&mut self, state: State) -> Result<Option<Pairs>, Halt> {
        self.methods().find_map(|method| method.pairs(state).transpose()).transpose()
    }

    /// Works until the needs are met or `work_budget` is spent.
    pub fn run(&mut self, wanted: &Queries, work_budget: &mut u64) -> Result<RunStatus, Halt> {
        let mut wanted = self.unmet(wanted);
        let mut slice = LEAST_SLICE.max(wanted.len() as u64 * UNITS_PER_WANTED_STATE);
        self.entries.iter_mut().for_each(|entry| entry.is_idle = false);
        loop {
            if wanted.is_empty() {
                return Ok(RunStatus::Met);
            } else if self.entries.iter().all(|entry| entry.is_idle) {
                return Ok(RunStatus::Stuck);
            } else if *work_budget == 0 {
                return Ok(RunStatus::OutOfWork);
            }
            self.game().budget().check()?;
            self.give_turns(&mut wanted, slice, work_budget)?;
            slice = slice.saturating_mul(2).min(1 << 56);
        }
    }

    fn give_turns(&mut self, wanted: &mut Queries, slice: u64, work_budget: &mut u64) -> Result<(), Halt> {
        // Once a method leads, the others get only what it does not do.
        let mut rest: Option<Queries> = None;
        let mut index = 0;
        while let Some(entry) = self.entries.get_mut(index)
            && !rest.as_ref().unwrap_or(wanted).is_empty()
        {
            index += 1;
            if entry.is_idle {
                continue;
            }
            let asked = rest.as_ref().unwrap_or(wanted);
            let turn = match self.endless_winner {
                None => entry.method.advance(asked, slice),
                Some(_) => entry.method.advance(&endless::for_methods(asked), slice),
            };
            *work_budget = work_budget.saturating_sub(slice);
            let turn = match turn {
                Err(Halt::Stop(Stop::Memory)) => {
                    (self.ran_out_of_memory, entry.remake) = (true, None);
                    MethodStatus::GaveUp
                }
                Err(halt) => {
                    entry.has_answered |= wanted.iter().any(|(state, query)| query.is_met_by(entry.method.peek(state)));
                    return Err(halt);
                }
                Ok(turn) => turn,
            };
            if turn == MethodStatus::GaveUp {
                index -= 1;
                self.retire(index);
                continue;
            }
            entry.is_idle = turn == MethodStatus::Idle && rest.is_none();
            if wanted.iter().any(|(state, _)| entry.method.peek(state) != Verdict::UNKNOWN) {
                let unmet = self.unmet(wanted);
                self.entries[index - 1].has_answered |= unmet.len() < wanted.len();
                *wanted = unmet;
            }
            if turn == MethodStatus::Leading || rest.is_some() {
                rest = Some(wanted.filtered(|_, query| query.counts_moves()));
            }
        }
        Ok(())
    }

    fn unmet(&mut self, wanted: &Queries) -> Queries {
        wanted.filtered(|state, query| !query.is_met_by(self.peek_for(state, query)))
    }

    fn retire(&mut self, index: usize) {
        let entry = self.entries.remove(index);
        self.past_effort = self.past_effort.and(entry.method.effort());
        self.past_names.extend(entry.has_answered.then(|| entry.method.name()));
        if let Some(make) = entry.remake {
            self.entries.insert(index, Entry::new(make(self.game(), HistoryMode::Kept), None));
        }
    }

    /// Why a status was [`RunStatus::Stuck`].
    pub fn why_stuck(&self) -> Halt {
        let too_large = self.entries.iter().find_map(|entry| entry.method.too_large_rule());
        match too_large {
            Some(rule) if !self.ran_out_of_memory => self.game().too_large(rule).into(),
            _ => Stop::Memory.into(),
        }
    }

    /// Works for as long as the limits allow to meet the needs.
    pub fn settle_all(&mut self, wanted: &Queries) -> Result<(), Halt> {
        let mut work_budget = u64::MAX;
        if self.run(wanted, &mut work_budget)? == RunStatus::Met { Ok(()) } else { Err(self.why_stuck()) }
    }

    /// The names of the methods that have met a need.
    pub fn used_methods(&self) -> impl Iterator<Item = MethodName> {
        let used = self.entries.iter().filter(|entry| entry.has_answered);
        self.past_names.iter().copied().chain(used.map(|entry| entry.method.name()))
    }

    pub fn effort(&self) -> Effort {
        self.entries.iter().fold(self.past_effort, |effort, entry| effort.and(entry.method.effort()))
    }
}

impl Effort {
    pub fn and(self, other: Self) -> Self {
        Self { positions: self.positions + other.positions, longest_line: self.longest_line.max(other.longest_line) }
    }
}
