//! All that is kept for one component while its positions are asked about.

use super::certify::ZoneLabels;
use super::component::{Component, ExitStatus, Finding, LocalPosition, LocalVertex};
use super::cover::{Answer, Cover};
use super::pairing::Pairing;
use super::searches::Searches;
use crate::game::Side;
use crate::limits::{Budget, Stop};
use crate::solve::method::Effort;

/// How positions were settled, from the simplest way on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Technique {
    #[default]
    Pairing,
    Matching,
    Search,
}

/// In its findings a winning move is a vertex.
pub(super) struct ComponentSolver {
    is_undirected: bool,
    /// The used vertices that `covers` leave out.
    left_out: Vec<LocalVertex>,
    covers: [Option<Cover>; 2],
    /// The last one that was asked for. A game that follows it is settled move by move with no more work.
    pairing: Option<Pairing>,
    searches: Option<Searches>,
    /// From a checkpoint, until the searches are made.
    saved_work: Vec<u32>,
    pub zone_labels: ZoneLabels,
    has_searched: bool,
    budget: Budget,
}

impl ComponentSolver {
    pub fn new(component: Component, saved_work: Vec<u32>, budget: &Budget) -> Self {
        Self {
            is_undirected: component.is_undirected(),
            left_out: Vec::new(),
            covers: [None, None],
            pairing: None,
            searches: None,
            saved_work,
            zone_labels: ZoneLabels::default(),
            has_searched: false,
            budget: budget.clone(),
        }
    }

    pub fn technique(&self) -> Technique {
        match (self.has_searched, self.is_undirected) {
            (true, _) => Technique::Search,
            (_, true) => Technique::Matching,
            _ => Technique::Pairing,
        }
    }

    pub fn cover(&mut self, component: Component, answerer: Side, used: &[LocalVertex]) -> Result<&Cover, Stop> {
        if !self.left_out.iter().eq(used) {
            (self.left_out, self.covers) = (used.to_vec(), [None, None]);
        }
        match &mut self.covers[if self.is_undirected { 0 } else { answerer as usize }] {
            Some(cover) => Ok(cover),
            empty => Ok(empty.insert(Cover::new(component, answerer, used, self.is_undirected, &self.budget)?)),
        }
    }

    /// What the kept pairing says.
    pub fn follow(&self, position: &LocalPosition) -> Option<Finding> {
        let pairing = self.pairing.as_ref().filter(|pairing| pairing.holds_at(position))?;
        if position.mover == pairing.answerer() {
            pairing.reply(position.at).map(Finding::WonBy)
        } else {
            Some(Finding::Lost)
        }
    }

    /// What one matching says. Positions with the same used vertices share it.
    pub fn settle_by_matching(
        &mut self,
        component: Component,
        position: &LocalPosition,
    ) -> Result<Option<Finding>, Stop> {
        // The cover that is at hand may make the other needless.
        let first = Side::BOTH.into_iter().find(|&side| self.covers[side as usize].is_some()).unwrap_or(position.mover);
        for answerer in [first, first.opponent()] {
            match self.cover(component, answerer, &position.used)?.answer(
                component,
                answerer,
                position.at,
                position.mover,
            ) {
                Some(Answer::MovesTo(vertex)) => return Ok(Some(Finding::WonBy(vertex))),
                Some(Answer::Waits) => return Ok(Some(Finding::Lost)),
                None => {}
            }
        }
        Ok(None)
    }

    /// A pairing by which `winner` wins from `position`, if one is found. It is kept for the game to follow.
    pub fn pairing(
        &mut self,
        component: Component,
        position: &LocalPosition,
        winner: Side,
    ) -> Result<Option<&Pairing>, Stop> {
        if component.exit_status(position.at, position.mover) == ExitStatus::Escapes {
            return Ok(None);
        }
        if self.pairing.as_ref().is_some_and(|pairing| pairing.answerer() == winner && pairing.holds_at(position)) {
            return Ok(self.pairing.as_ref());
        }
        let is_undirected = self.is_undirected;
        let cover = self.cover(component, winner, &position.used)?;
        let pairing_from = |origin: LocalPosition, answer: Answer| {
            let blossom = |vertex| if is_undirected { cover.matching().blossom(vertex) } else { vertex };
            Pairing::with_blossoms(component, origin, &cover.mates_for(position.at, answer), blossom)
        };
        let found = match cover.answer(component, winner, position.at, position.mover) {
            Some(answer @ Answer::Waits) => pairing_from(position.clone(), answer),
            Some(answer @ Answer::MovesTo(to)) => {
                pairing_from(position.after(to), answer).map(|it| it.opened_from(position.at))
            }
            None if position.mover != winner => self.pairing_by_test(component, position.clone())?,
            None => None,
        };
        Ok(found.map(|pairing| &*self.pairing.insert(pairing)))
    }

    fn pairing_by_test(&mut self, component: Component, position: LocalPosition) -> Result<Option<Pairing>, Stop> {
        Ok(self.searches(component)?.mates(&position).and_then(|mates| Pairing::new(component, position, &mates)))
    }

    /// They are made when they are first asked for.
    pub fn searches(&mut self, component: Component) -> Result<&mut Searches, Stop> {
        let searches = match self.searches.take() {
            Some(searches) => searches,
            None => {
                let mut is_nearly_paired = self.is_undirected;
                for side in Side::BOTH {
                    is_nearly_paired = is_nearly_paired || self.cover(component, side, &[])?.is_nearly_complete();
                }
                let mut searches = Searches::new(component, is_nearly_paired, &self.budget)?;
                searches.resume(component, &self.saved_work)?;
                self.saved_work = Vec::new();
                searches
            }
        };
        Ok(self.searches.insert(searches))
    }

    /// Shares `work` out among the positions. What was settled before a stop is in `findings` all the same.
    pub fn search(
        &mut self,
        component: Component,
        positions: &[LocalPosition],
        work: u64,
        findings: &mut [Option<Finding>],
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        self.has_searched = true;
        self.searches(component)?.settle(component, positions, work, findings, effort)
    }

    /// What the searches have learnt, for a checkpoint.
    pub fn saved_work(&self) -> Vec<u32> {
        self.searches.as_ref().map_or_else(|| self.saved_work.clone(), Searches::save)
    }
}
