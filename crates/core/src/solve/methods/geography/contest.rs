//! The game with two results only: draws count for one of the players.
//!
//! Components are settled from the last to the first. A lone vertex needs only its moves. A larger component becomes
//! a [`Region`] once all the ways out of it are settled.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::components::Components;
use super::graph::{Graph, Pace, Position, Vertex};
use super::region::{Finding, Footing, Region, Spot};
use super::room::{Means, Room};
use crate::game::{Outcome, Side};
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::{Effort, MethodStatus};

/// Beyond so many, a room is given up as soon as nothing is left to settle in it.
const MAX_IDLE_ROOMS: usize = 64;

/// In a region this large, a game in progress should follow one pairing instead of matching anew at every move.
const LARGE_REGION: usize = 256;

pub(super) struct Map {
    pub graph: Graph,
    pub components: Components,
}

/// What is proved so far.
struct Findings {
    /// By vertex and side.
    fresh: Vec<[Option<Finding>; 2]>,
    later: HashMap<Position, Finding>,
    memory: Reservation,
}

struct Opened {
    footings: Vec<[Footing; 2]>,
    room: Room,
}

pub(super) struct Contest {
    map: Arc<Map>,
    draws_go_to: Side,
    findings: Findings,
    opened: HashMap<u32, Opened>,
    budget: Budget,
    pub means: Means,
    pub effort: Effort,
}

impl Map {
    fn region<'a>(&'a self, number: u32, footings: &'a [[Footing; 2]]) -> Region<'a> {
        Region { graph: &self.graph, components: &self.components, number, footings }
    }

    fn spot(&self, position: &Position) -> Spot {
        let used = position.used.iter().map(|&vertex| self.components.place(vertex)).collect();
        Spot { at: self.components.place(position.at), mover: position.mover, used }
    }

    fn is_lone(&self, number: u32) -> bool {
        self.components.members(number).len() == 1
    }

    /// The moves into other components.
    pub fn exits(&self, from: Vertex, side: Side) -> impl Iterator<Item = Vertex> {
        let number = self.components.of(from);
        self.graph.moves(from, side).iter().copied().filter(move |&to| self.components.of(to) != number)
    }
}

impl Findings {
    #[inline]
    fn fresh(&self, at: Vertex, mover: Side) -> Option<Finding> {
        self.fresh[at as usize][mover as usize]
    }

    #[inline]
    fn get(&self, position: &Position) -> Option<Finding> {
        match position.used.is_empty() {
            true => self.fresh(position.at, position.mover),
            false => self.later.get(position).copied(),
        }
    }

    /// Takes in a room's finding.
    fn keep(&mut self, region: Region, position: &Position, finding: Finding) -> Result<(), Stop> {
        self.put(position, in_vertices(region, finding))
    }

    fn put(&mut self, position: &Position, finding: Finding) -> Result<(), Stop> {
        if position.used.is_empty() {
            self.fresh[position.at as usize][position.mover as usize] = Some(finding);
        } else {
            self.memory.grow((2 * size_of::<(Position, Finding)>() + size_of_val(&position.used[..])) as u64)?;
            self.later.insert(position.clone(), finding);
        }
        Ok(())
    }
}

fn in_vertices(region: Region, finding: Finding) -> Finding {
    if let Finding::WonBy(place) = finding { Finding::WonBy(region.vertex(place)) } else { finding }
}

impl Contest {
    pub fn new(map: &Arc<Map>, draws_go_to: Side, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((map.graph.len() * (size_of::<[Option<Finding>; 2]>() + 2)) as u64)?;
        Ok(Self {
            map: map.clone(),
            draws_go_to,
            findings: Findings { fresh: vec![[None; 2]; map.graph.len()], later: HashMap::new(), memory },
            opened: HashMap::new(),
            budget: budget.clone(),
            means: Means::default(),
            effort: Effort::default(),
        })
    }

    pub fn is_good(&self, outcome: Outcome, side: Side) -> bool {
        outcome == Outcome::Win || outcome == Outcome::Draw && side == self.draws_go_to
    }

    /// What is known now.
    #[inline]
    pub fn find(&self, position: &Position) -> Option<Finding> {
        if position.used.is_empty() {
            return self.findings.get(position);
        }
        let number = self.map.components.of(position.at);
        let followed = self.opened.get(&number).and_then(|Opened { footings, room }| {
            Some(in_vertices(self.map.region(number, footings), room.follow(&self.map.spot(position))?))
        });
        followed.or_else(|| self.findings.get(position))
    }

    /// A move that is known to win and that leaves the component.
    pub fn escape(&self, at: Vertex, side: Side) -> Option<Finding> {
        if self.map.graph.ending(at, side).is_some_and(|outcome| self.is_good(outcome, side)) {
            return Some(Finding::WonAtOnce);
        }
        let mut exits = self.map.exits(at, side);
        exits.find(|&to| self.findings.fresh(to, side.opponent()) == Some(Finding::Lost)).map(Finding::WonBy)
    }

    /// The unsettled positions that a player's footing depends on.
    fn open_exits(&self, at: Vertex, side: Side) -> impl Iterator<Item = Position> {
        let exits = self.escape(at, side).is_none().then(|| self.map.exits(at, side)).into_iter().flatten();
        let open = exits.filter(move |&to| self.findings.fresh(to, side.opponent()).is_none());
        open.map(move |to| Position::fresh(to, side.opponent()))
    }

    fn footing(&self, at: Vertex, side: Side) -> Option<Footing> {
        let (graph, mut has_exit) = (&self.map.graph, false);
        if self.escape(at, side).is_some() {
            return Some(Footing::Escapes);
        }
        for to in self.map.exits(at, side) {
            has_exit = self.findings.fresh(to, side.opponent())?.is_won();
        }
        let can_be_stuck = !has_exit && graph.ending(at, side).is_none();
        Some(if can_be_stuck && self.is_good(graph.stuck[side as usize], side) {
            Footing::WinsIfStuck
        } else {
            Footing::Plain
        })
    }

    /// Works on these positions, and on all that they depend on.
    pub fn advance(&mut self, wanted: Vec<Position>, work: u64) -> Result<MethodStatus, Stop> {
        let budget = self.budget.clone();
        let mut pace = Pace::new(&budget);
        // For each component, the positions needed in it. Later components are found from earlier ones.
        let (mut ahead, mut needs) = (BTreeMap::<u32, Vec<Position>>::new(), Vec::new());
        let mut memory = budget.empty_reservation();
        for position in wanted {
            ahead.entry(self.map.components.of(position.at)).or_default().push(position);
        }
        while let Some((number, mut positions)) = ahead.pop_last() {
            positions.sort_unstable_by(|one, other| (&one.used, one).cmp(&(&other.used, other)));
            positions.dedup();
            let members = if self.opened.contains_key(&number) { &[] } else { self.map.components.members(number) };
            let sides = |side| members.len() > 1 || positions.iter().any(|position| position.mover == side);
            for (&member, side) in members.iter().flat_map(|member| Side::BOTH.map(|side| (member, side))) {
                pace.step(4)?;
                for exit in sides(side).then(|| self.open_exits(member, side)).into_iter().flatten() {
                    ahead.entry(self.map.components.of(exit.at)).or_default().push(exit);
                }
            }
            positions.shrink_to_fit();
            memory.grow(((1 + positions.len()) * size_of::<Position>()) as u64)?;
            needs.push((number, positions));
        }
        let count: usize = needs.iter().filter(|query| !self.map.is_lone(query.0)).map(|query| query.1.len()).sum();
        let mut turn = MethodStatus::Idle;
        for (number, mut positions) in needs.into_iter().rev() {
            pace.step(positions.len())?;
            let share = (work / count.max(1) as u64).saturating_mul(positions.len() as u64);
            if self.work_in(number, &mut positions, share)? {
                turn = MethodStatus::Leading;
            }
        }
        Ok(turn)
    }

    /// Says whether more work here could settle more.
    fn work_in(&mut self, number: u32, positions: &mut Vec<Position>, work: u64) -> Result<bool, Stop> {
        let map = self.map.clone();
        self.open(number)?;
        for position in positions.iter() {
            self.settle_at_once(position)?;
        }
        let Some(Opened { footings, room }) = self.opened.get_mut(&number) else { return Ok(false) };
        let region = map.region(number, footings);
        for position in positions.iter().filter(|position| !position.used.is_empty()) {
            let spot = map.spot(position);
            if self.findings.get(position).is_none()
                && let Some(finding) = room.match_up(region, &spot)?
            {
                self.findings.keep(region, position, finding)?;
                if positions.len() == 1 && region.len() >= LARGE_REGION {
                    room.pairing(region, &spot, if finding.is_won() { spot.mover } else { spot.mover.opponent() })?;
                }
            }
        }
        positions.retain(|position| self.findings.get(position).is_none());
        let mut could_do_more = false;
        if !positions.is_empty() {
            let spots: Vec<Spot> = positions.iter().map(|position| map.spot(position)).collect();
            let mut findings = vec![None; spots.len()];
            let searched = room.search(region, &spots, work, &mut findings, &mut self.effort);
            for (position, finding) in positions.iter().zip(&findings) {
                finding.map_or(Ok(()), |finding| self.findings.keep(region, position, finding))?;
            }
            self.means = self.means.max(room.means());
            searched?;
            could_do_more = findings.contains(&None);
        }
        if !could_do_more && self.opened.len() > MAX_IDLE_ROOMS {
            self.opened.remove(&number);
        }
        Ok(could_do_more)
    }

    /// Settles a position whose player can escape, or that is a component of its own.
    fn settle_at_once(&mut self, position: &Position) -> Result<(), Stop> {
        let Position { at, mover, .. } = *position;
        if self.findings.get(position).is_some() {
            return Ok(());
        }
        let is_alone = self.map.is_lone(self.map.components.of(at));
        let finding = match self.escape(at, mover) {
            Some(escape) => escape,
            None => match is_alone.then(|| self.footing(at, mover)).flatten() {
                Some(Footing::WinsIfStuck) => Finding::WonAtOnce,
                Some(_) => Finding::Lost,
                None => return Ok(()),
            },
        };
        self.effort.positions += 1;
        self.findings.put(position, finding)
    }

    /// Makes a region of a larger component if its ways out are settled, and settles all that one matching can.
    fn open(&mut self, number: u32) -> Result<(), Stop> {
        if self.map.is_lone(number) || self.opened.contains_key(&number) {
            return Ok(());
        }
        let (map, budget) = (self.map.clone(), self.budget.clone());
        let (members, mut pace) = (map.components.members(number), Pace::new(&budget));
        let footings =
            |&member: &Vertex| Some([self.footing(member, Side::First)?, self.footing(member, Side::Second)?]);
        let Some(footings) = members.iter().map(footings).collect::<Option<Vec<_>>>() else { return Ok(()) };
        let region = map.region(number, &footings);
        let mut room = Room::new(region, &budget);
        for (place, &at) in region.places().zip(members) {
            pace.step(4)?;
            for mover in Side::BOTH.into_iter().filter(|&side| map.graph.is_listed(at, side)) {
                let position = Position::fresh(at, mover);
                if region.footing(place, mover) == Footing::Escapes {
                    self.settle_at_once(&position)?;
                } else if let Some(finding) = room.match_up(region, &Spot { at: place, mover, used: Vec::new() })? {
                    self.findings.keep(region, &position, finding)?;
                }
            }
        }
        self.effort.positions += members.len() as u64;
        self.means = self.means.max(room.means());
        self.opened.insert(number, Opened { footings, room });
        Ok(())
    }

    /// Lends the room of a position's component, if that is a region.
    pub fn in_room<T>(
        &mut self,
        position: &Position,
        visit: impl FnOnce(&mut Room, Region, Spot) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let number = self.map.components.of(position.at);
        self.open(number)?;
        let Some(Opened { footings, room }) = self.opened.get_mut(&number) else { return Ok(None) };
        visit(room, self.map.region(number, footings), self.map.spot(position))
    }

    /// The winner's replies from here on, if he wins by a pairing.
    pub fn replies(&mut self, position: &Position, winner: Side) -> Result<Option<Vec<[Vertex; 2]>>, Stop> {
        self.in_room(position, |room, region, spot| {
            let Some(pairing) = room.pairing(region, &spot, winner)? else { return Ok(None) };
            let can_be_at = |landing| spot.is_free(landing) || landing == spot.at && spot.mover == winner;
            let pairs = pairing.pairs().filter(|&[landing, reply]| can_be_at(landing) && spot.is_free(reply));
            Ok(Some(pairs.map(|pair| pair.map(|place| region.vertex(place))).collect()))
        })
    }
}
