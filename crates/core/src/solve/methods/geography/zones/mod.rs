//! Search that keeps each win as a relevance zone: just the vertices that its proof needs free, and needs used.
//!
//! A zone holds in every position that meets those needs, so one proof serves many lines and many starts. The idea is
//! that of relevance zones in Go and Hex. It asks nothing of the moves, and suits a component of any size. Threads work
//! in short rounds, after each of which they share their new zones.

mod index;
mod needs;
mod prover;
mod store;
mod tree;
mod worker;

use std::sync::atomic::AtomicI64;

use super::WORK_FOR_THREADS;
use super::component::{Component, ExitStatus, Finding, LocalPosition, LocalVertex};
use super::graph::ClockCheck;
use super::matching::Neighbours;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;
use crate::solve::threads::on_threads;
use needs::{Needs, Zones};
use prover::Shared;
use store::Answer;
pub(super) use store::{ZoneId, ZoneStore};
use worker::Worker;

const WORK_PER_ROUND: u64 = 1 << 17;

/// Every open position is looked up after each round.
const WORK_PER_OPEN_POSITION: u64 = 256;

/// Stands for an answer without a zone in a checkpoint.
const NO_ZONE: u32 = u32::MAX;

pub(super) struct ZoneSearch {
    moves: [Neighbours; 2],
    pub zones: ZoneStore,
    workers: Vec<Worker>,
    /// Once memory has run out, the zones are only read.
    is_full: bool,
    is_used: Vec<bool>,
    budget: Budget,
    _memory: Reservation,
}

impl ZoneSearch {
    pub fn new(component: Component, budget: &Budget) -> Result<Self, Stop> {
        let moves_of = |side: Side| {
            let moves =
                component.vertices().flat_map(move |from| component.moves(from, side).map(move |to| (from, to)));
            moves.filter(move |&(_, to)| component.exit_status(to, side.opponent()) != ExitStatus::Escapes)
        };
        let count = Side::BOTH.into_iter().flat_map(moves_of).count();
        let memory = budget.reserve((9 * component.len() + 4 * count) as u64)?;
        let lists = |side: Side| {
            Neighbours::new(component.len(), |add_arc| {
                moves_of(side).for_each(|(from, to)| add_arc(from, to));
                budget.check()
            })
        };
        Ok(Self {
            moves: [lists(Side::First)?, lists(Side::Second)?],
            zones: ZoneStore::new(component.len(), budget)?,
            workers: Vec::new(),
            is_full: false,
            is_used: vec![false; component.len()],
            budget: budget.clone(),
            _memory: memory,
        })
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    fn with_used<T>(&mut self, position: &LocalPosition, read: impl FnOnce(&Self) -> T) -> T {
        let used = || position.used.iter().chain([&position.at]);
        used().for_each(|&vertex| self.is_used[vertex as usize] = true);
        let result = read(self);
        used().for_each(|&vertex| self.is_used[vertex as usize] = false);
        result
    }

    fn zone_at(&self, at: LocalVertex, loser: Side) -> Option<ZoneId> {
        let mut found = None;
        self.zones.index(at, loser).any(0, &self.is_used, &mut |zone| found.replace(zone).is_none());
        found
    }

    /// A zone that shows that the player to move loses.
    pub fn zone(&mut self, position: &LocalPosition) -> Option<ZoneId> {
        self.with_used(position, |search| search.zone_at(position.at, position.mover))
    }

    fn find(&mut self, component: Component, position: &LocalPosition) -> Option<Finding> {
        let LocalPosition { at, mover, .. } = *position;
        self.with_used(position, |search| {
            let wins =
                |&&to: &&LocalVertex| !search.is_used[to as usize] && search.zone_at(to, mover.opponent()).is_some();
            let won_at_once = component.wins_by_being_stuck(at, mover, &search.is_used).then_some(Finding::WonAtOnce);
            won_at_once
                .or_else(|| search.zone_at(at, mover).map(|_| Finding::Lost))
                .or_else(|| search.moves[mover as usize].of(at).iter().find(wins).map(|&to| Finding::WonBy(to)))
        })
    }

    /// Shares `work` out among the unsettled positions, where the player to move cannot escape.
    pub fn settle(
        &mut self,
        component: Component,
        positions: &[LocalPosition],
        mut work: u64,
        findings: &mut [Option<Finding>],
    ) -> Result<(), Stop> {
        let mut searched = Ok(());
        loop {
            let mut open = Vec::new();
            for (position, finding) in positions.iter().zip(findings.iter_mut()).filter(|(_, it)| it.is_none()) {
                *finding = self.find(component, position);
                open.extend(finding.is_none().then_some(position));
            }
            if open.is_empty() || work == 0 || self.is_full || searched.is_err() {
                return searched;
            }
            let threads = if work < WORK_FOR_THREADS { 1 } else { self.budget.threads() };
            let round = work.min(WORK_PER_ROUND * threads as u64 + WORK_PER_OPEN_POSITION * open.len() as u64);
            work -= round;
            searched = self.run_round(component, &open, threads, round);
            if searched == Err(Stop::Memory) {
                (self.is_full, searched) = (true, Ok(()));
                self.workers.clear();
            }
        }
    }

    fn run_round(
        &mut self,
        component: Component,
        open: &[&LocalPosition],
        threads: usize,
        work: u64,
    ) -> Result<(), Stop> {
        while self.workers.len() < threads {
            match Worker::new(self.workers.len(), component.len(), &self.budget) {
                Ok(worker) => self.workers.push(worker),
                Err(stop) if self.workers.is_empty() => return Err(stop),
                Err(_) => break,
            }
        }
        let threads = threads.min(self.workers.len());
        let workers = &mut self.workers[..threads];
        workers.iter_mut().for_each(|worker| worker.prover.zones.restart_at(self.zones.numbers().end));
        let shared = Shared { component, moves: &self.moves, zones: &self.zones, budget: &self.budget };
        let allowance = AtomicI64::new(work as i64);
        let results = on_threads(workers, |worker| worker.run(&shared, open, threads, &allowance));
        workers.iter().try_for_each(|worker| self.zones.absorb(&worker.prover.zones))?;
        results.into_iter().collect()
    }

    pub fn take_effort(&mut self) -> Effort {
        self.workers.iter_mut().fold(Effort::default(), |all, it| all.and(std::mem::take(&mut it.prover.effort)))
    }

    /// Appends each zone as twice its vertex plus its loser, the number of its answers, and their landings and zones.
    pub fn save(&self, words: &mut Vec<u32>) {
        for zone in self.zones.numbers() {
            let ((at, loser), answers) = (self.zones.position(zone), self.zones.answers(zone));
            words.extend([2 * at + loser as u32, answers.len() as u32]);
            words.extend(answers.iter().flat_map(|answer| [answer.landing, answer.zone.unwrap_or(NO_ZONE)]));
        }
    }

    /// Proves again the zones that [`Self::save`] wrote, as far as they hold and fit into memory.
    pub fn resume(&mut self, component: Component, mut words: &[u32]) {
        let budget = self.budget.clone();
        let (mut needs, mut clock) = (Needs::new(component.len()), ClockCheck::new(&budget));
        while let Some((&[position, count], rest)) = words.split_first_chunk()
            && let Some((answers, rest)) = rest.split_at_checked((count as usize).saturating_mul(2))
            && clock.step(64).is_ok()
        {
            let answer = |&[landing, zone]: &[u32; 2]| Answer { landing, zone: (zone != NO_ZONE).then_some(zone) };
            let answers: Vec<Answer> = answers.as_chunks().0.iter().map(answer).collect();
            let (at, loser) = (position / 2, Side::BOTH[position as usize % 2]);
            if !self.is_legal(component, (at, loser), &answers) {
                return;
            }
            needs.begin(at);
            answers.iter().for_each(|&answer| needs.add_answer(answer, loser, component, Zones([&self.zones; 2])));
            let Some(literals) = needs.finish(&answers, loser, component) else { return };
            if self.zones.add((at, loser), literals, &answers).is_err() {
                return;
            }
            words = rest;
        }
    }

    fn is_legal(&self, component: Component, (at, loser): (LocalVertex, Side), answers: &[Answer]) -> bool {
        let is_answer = |&Answer { landing, zone }: &Answer| match zone {
            None => component.exit_status(landing, loser.opponent()) != ExitStatus::Plain,
            Some(zone) if self.zones.numbers().contains(&zone) => {
                let (reply, next_loser) = self.zones.position(zone);
                next_loser == loser && component.has_move(landing, loser.opponent(), reply)
            }
            Some(_) => false,
        };
        component.vertices().contains(&at)
            && component.exit_status(at, loser) != ExitStatus::Escapes
            && answers
                .iter()
                .all(|answer| component.moves(at, loser).any(|to| to == answer.landing) && is_answer(answer))
    }
}
