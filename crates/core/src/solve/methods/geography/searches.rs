//! The three searches of one component, and how the work is shared among them.

use super::WORK_FOR_THREADS;
use super::component::{Component, Finding, LocalPosition, LocalVertex};
use super::deepening::IterativeDeepening;
use super::search::{self, PairingSearch};
use super::zones::ZoneSearch;
use crate::limits::{Budget, Stop};
use crate::solve::method::Effort;
use crate::solve::threads::on_threads;

/// Work is shared in so many parts.
const PARTS: u64 = 8;

/// The six-command games take far more, and games that zones settle take less.
const MOST_WORK_PER_ZONE: u64 = 1 << 12;

pub(super) struct Searches {
    /// `None` if the component is too large, or memory ran out.
    pairing: Option<Box<dyn PairingSearch>>,
    /// Made when it first gets work.
    pub zones: Option<ZoneSearch>,
    is_nearly_paired: bool,
    /// Whether the zone search found many zones in its last turn.
    zones_pay: bool,
    /// Whether iterative deepening settled something in its last turn.
    deepening_pays: bool,
    budget: Budget,
}

/// `None` in place of running out of memory.
fn if_affordable<T>(made: Result<T, Stop>) -> Result<Option<T>, Stop> {
    made.map(Some).or_else(|stop| if stop == Stop::Memory { Ok(None) } else { Err(stop) })
}

impl Searches {
    /// A component `is_nearly_paired` if one player's best pairing leaves next to nothing out.
    pub fn new(component: Component, is_nearly_paired: bool, budget: &Budget) -> Result<Self, Stop> {
        let pairing = if_affordable(search::new(component, budget))?.flatten();
        Ok(Self {
            pairing,
            zones: None,
            is_nearly_paired,
            zones_pay: false,
            deepening_pays: true,
            budget: budget.clone(),
        })
    }

    /// [`PairingSearch::mates`].
    pub fn mates(&mut self, position: &LocalPosition) -> Option<Vec<LocalVertex>> {
        self.pairing.as_mut()?.mates(position)
    }

    /// [`PairingSearch::recall`].
    pub fn recall(&self, position: &LocalPosition) -> Option<bool> {
        self.pairing.as_ref()?.recall(position)
    }

    /// How many parts of the work go to zones.
    fn parts_for_zones(&self, component: Component) -> u64 {
        match self.pairing {
            _ if self.zones.as_ref().is_some_and(ZoneSearch::is_full) => 0,
            // On one machine word the pairing search is also the quicker way to short wins.
            Some(_) if self.is_nearly_paired && component.len() <= 64 => 0,
            Some(_) if self.is_nearly_paired && !self.zones_pay => PARTS / 2,
            None if self.deepening_pays => PARTS / 2,
            _ => PARTS - 1,
        }
    }

    fn make_zones(&mut self, component: Component) -> Result<(), Stop> {
        if self.zones.is_none() {
            self.zones = if_affordable(ZoneSearch::new(component, &self.budget))?;
        }
        Ok(())
    }

    /// Shares `work` out among the positions. What was settled before a stop is in `findings` all the same.
    pub fn settle(
        &mut self,
        component: Component,
        positions: &[LocalPosition],
        work: u64,
        findings: &mut [Option<Finding>],
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        let zone_work = work / PARTS * self.parts_for_zones(component);
        // Setting the zone search up takes time that is linear in the component.
        if zone_work >= 16 * component.len() as u64 {
            self.make_zones(component)?;
        }
        let mut work_left = work;
        if let Some(zones) = &mut self.zones {
            let count = zones.zones.numbers().end;
            let searched = zones.settle(component, positions, zone_work, findings);
            self.zones_pay = u64::from(zones.zones.numbers().end - count) > zone_work / MOST_WORK_PER_ZONE;
            (*effort, work_left) = (effort.and(zones.take_effort()), work - zone_work);
            searched?;
        }
        if !findings.contains(&None) {
            return Ok(());
        }
        let Some(pairing) = &mut self.pairing else {
            return self.deepen(component, positions, work_left, findings, effort);
        };
        let searched = pairing.settle(positions, work_left, findings);
        *effort = effort.and(pairing.take_effort());
        if if_affordable(searched)?.is_none() {
            self.pairing = None;
        }
        Ok(())
    }

    fn deepen(
        &mut self,
        component: Component,
        positions: &[LocalPosition],
        work: u64,
        findings: &mut [Option<Finding>],
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        let mut open: Vec<_> = positions.iter().zip(findings).filter(|(_, finding)| finding.is_none()).collect();
        let (count, threads) = (open.len(), if work < WORK_FOR_THREADS { 1 } else { self.budget.threads() });
        let mut shares: Vec<_> = open.chunks_mut(count.div_ceil(threads)).map(|it| (it, Effort::default())).collect();
        let results = on_threads(&mut shares, |(share, effort)| {
            let mut search = IterativeDeepening::new(component, &self.budget)?;
            let searched = share.iter_mut().try_for_each(|(position, finding)| {
                search.settle(position, work / count as u64).map(|found| **finding = found)
            });
            *effort = search.effort;
            searched
        });
        *effort = shares.iter().fold(*effort, |all, share| all.and(share.1));
        self.deepening_pays = open.iter().any(|(_, finding)| finding.is_some());
        results.into_iter().collect()
    }

    /// What the searches have learnt: the number of words for the zones, those words, and the table's.
    pub fn save(&self) -> Vec<u32> {
        let mut words = vec![0];
        self.zones.iter().for_each(|zones| zones.save(&mut words));
        words[0] = words.len() as u32 - 1;
        self.pairing.iter().for_each(|pairing| pairing.save(&mut words));
        words
    }

    /// Takes in what [`Self::save`] wrote for the same component.
    pub fn resume(&mut self, component: Component, words: &[u32]) -> Result<(), Stop> {
        let parts = words.split_first().and_then(|(&count, rest)| rest.split_at_checked(count as usize));
        let Some((zone_words, table_words)) = parts else { return Ok(()) };
        if !zone_words.is_empty() {
            self.make_zones(component)?;
        }
        self.zones.iter_mut().for_each(|zones| zones.resume(component, zone_words));
        self.pairing.iter_mut().for_each(|pairing| pairing.resume(table_words));
        self.budget.check()
    }
}
