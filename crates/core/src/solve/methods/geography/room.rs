//! All that is kept for one region while its positions are asked about.

use super::cover::{Answer, Cover};
use super::lines::Lines;
use super::pairing::Pairing;
use super::region::{Finding, Footing, Place, Region, Spot};
use super::search::{self, Search};
use crate::game::Side;
use crate::limits::{Budget, Stop};
use crate::solve::method::Effort;

/// How positions were settled, from the simplest way on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Means {
    #[default]
    Pairing,
    Matching,
    Search,
}

enum Searcher {
    NotYet,
    Ready(Box<dyn Search>),
    /// The region is too large.
    Never,
}

/// In its findings a winning move is a place.
pub(super) struct Room {
    is_undirected: bool,
    /// The used places that `covers` leave out.
    left_out: Vec<Place>,
    covers: [Option<Cover>; 2],
    /// The last one that was asked for. A game that follows it is settled move by move with no more work.
    pairing: Option<Pairing>,
    searcher: Searcher,
    has_searched: bool,
    budget: Budget,
}

impl Room {
    pub fn new(region: Region, budget: &Budget) -> Self {
        Self {
            is_undirected: region.is_undirected(),
            left_out: Vec::new(),
            covers: [None, None],
            pairing: None,
            searcher: Searcher::NotYet,
            has_searched: false,
            budget: budget.clone(),
        }
    }

    pub fn means(&self) -> Means {
        match (self.has_searched, self.is_undirected) {
            (true, _) => Means::Search,
            (_, true) => Means::Matching,
            _ => Means::Pairing,
        }
    }

    pub fn cover(&mut self, region: Region, answerer: Side, used: &[Place]) -> Result<&Cover, Stop> {
        if !self.left_out.iter().eq(used) {
            (self.left_out, self.covers) = (used.to_vec(), [None, None]);
        }
        match &mut self.covers[if self.is_undirected { 0 } else { answerer as usize }] {
            Some(cover) => Ok(cover),
            empty => Ok(empty.insert(Cover::new(region, answerer, used, self.is_undirected, &self.budget)?)),
        }
    }

    /// What the kept pairing says.
    pub fn follow(&self, spot: &Spot) -> Option<Finding> {
        let pairing = self.pairing.as_ref().filter(|pairing| pairing.holds_at(spot))?;
        if spot.mover == pairing.answerer() { pairing.reply(spot.at).map(Finding::WonBy) } else { Some(Finding::Lost) }
    }

    /// What one matching says. Spots with the same used places share it.
    pub fn match_up(&mut self, region: Region, spot: &Spot) -> Result<Option<Finding>, Stop> {
        // The cover that is at hand may make the other needless.
        let first = Side::BOTH.into_iter().find(|&side| self.covers[side as usize].is_some()).unwrap_or(spot.mover);
        for answerer in [first, first.opponent()] {
            match self.cover(region, answerer, &spot.used)?.answer(region, answerer, spot.at, spot.mover) {
                Some(Answer::MovesTo(place)) => return Ok(Some(Finding::WonBy(place))),
                Some(Answer::Waits) => return Ok(Some(Finding::Lost)),
                None => {}
            }
        }
        Ok(None)
    }

    /// A pairing by which `winner` wins from `spot`, if one is found. It is kept for the game to follow.
    pub fn pairing(&mut self, region: Region, spot: &Spot, winner: Side) -> Result<Option<&Pairing>, Stop> {
        if region.footing(spot.at, spot.mover) == Footing::Escapes {
            return Ok(None);
        }
        if self.pairing.as_ref().is_some_and(|pairing| pairing.answerer() == winner && pairing.holds_at(spot)) {
            return Ok(self.pairing.as_ref());
        }
        let is_undirected = self.is_undirected;
        let cover = self.cover(region, winner, &spot.used)?;
        let pairing_from = |origin: Spot, answer: Answer| {
            let blossom = |place| if is_undirected { cover.matching().blossom(place) } else { place };
            Pairing::with_blossoms(region, origin, &cover.mates_for(spot.at, answer), blossom)
        };
        let found = match cover.answer(region, winner, spot.at, spot.mover) {
            Some(answer @ Answer::Waits) => pairing_from(spot.clone(), answer),
            Some(answer @ Answer::MovesTo(to)) => {
                pairing_from(spot.after(to), answer).map(|it| it.opened_from(spot.at))
            }
            None if spot.mover != winner => self.pairing_by_test(region, spot.clone())?,
            None => None,
        };
        Ok(found.map(|pairing| &*self.pairing.insert(pairing)))
    }

    fn pairing_by_test(&mut self, region: Region, spot: Spot) -> Result<Option<Pairing>, Stop> {
        self.make_searcher(region)?;
        Ok(self.mates(&spot).and_then(|mates| Pairing::new(region, spot, &mates)))
    }

    /// [`Search::mates`], if a searcher has been made.
    pub fn mates(&mut self, spot: &Spot) -> Option<Vec<Place>> {
        if let Searcher::Ready(searcher) = &mut self.searcher { searcher.mates(spot) } else { None }
    }

    /// [`Search::recall`], if a searcher has been made.
    pub fn recall(&self, spot: &Spot) -> Option<bool> {
        if let Searcher::Ready(searcher) = &self.searcher { searcher.recall(spot) } else { None }
    }

    /// Makes the searcher if it is not yet made, and says whether there is one.
    pub fn make_searcher(&mut self, region: Region) -> Result<bool, Stop> {
        if matches!(self.searcher, Searcher::NotYet) {
            self.searcher = match search::new(region, &self.budget) {
                Ok(Some(searcher)) => Searcher::Ready(searcher),
                Ok(None) | Err(Stop::Memory) => Searcher::Never,
                Err(stop) => return Err(stop),
            };
        }
        Ok(matches!(self.searcher, Searcher::Ready(_)))
    }

    /// Shares `work` out among the spots. What was settled before a stop is in `findings` all the same.
    pub fn search(
        &mut self,
        region: Region,
        spots: &[Spot],
        work: u64,
        findings: &mut [Option<Finding>],
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        self.has_searched = true;
        // The wider the sets, the more a node of the full search costs, and the likelier plain search is first.
        let plain_work = match self.make_searcher(region)? {
            false => work,
            true if region.len() > 64 => work / 4,
            true => 0,
        };
        if plain_work > 0 {
            let mut lines = Lines::new(region, &self.budget)?;
            let settle = |(spot, finding): (_, &mut _)| {
                lines.settle(spot, plain_work / spots.len() as u64).map(|it| *finding = it)
            };
            let searched = spots.iter().zip(findings.iter_mut()).try_for_each(settle);
            *effort = effort.and(lines.effort);
            searched?;
        }
        let Searcher::Ready(searcher) = &mut self.searcher else { return Ok(()) };
        let searched = searcher.settle(spots, work - plain_work, findings);
        *effort = effort.and(searcher.take_effort());
        if searched == Err(Stop::Memory) {
            self.searcher = Searcher::Never;
            return Ok(());
        }
        searched
    }
}
