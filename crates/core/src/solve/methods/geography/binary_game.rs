//! The game with two results only: draws count for one of the players.
//!
//! Strong components are settled from the last to the first. A lone vertex needs only its moves. A larger component
//! gets a [`ComponentSolver`] once all its exits are settled.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::component::{Component, ExitStatus, Finding, LocalPosition};
use super::component_solver::{ComponentSolver, Technique};
use super::graph::{ClockCheck, Graph, Position, Vertex};
use super::strong_components::StrongComponents;
use crate::game::{Outcome, Side};
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::{Effort, MethodStatus};

/// Beyond so many, a solver is given up as soon as nothing is left to settle in it.
const MAX_IDLE_SOLVERS: usize = 64;

/// In a component this large, a game in progress should follow one pairing instead of matching anew at every move.
const LARGE_COMPONENT: usize = 256;

pub(super) struct CondensedGraph {
    pub graph: Graph,
    pub components: StrongComponents,
}

/// What is proved so far.
struct Findings {
    /// By vertex and side.
    fresh: Vec<[Option<Finding>; 2]>,
    later: HashMap<Position, Finding>,
    memory: Reservation,
}

struct Opened {
    exit_statuses: Vec<[ExitStatus; 2]>,
    solver: ComponentSolver,
    /// Whether a search has left a position unsettled.
    has_open_work: bool,
}

pub(super) struct BinaryGame {
    condensed: Arc<CondensedGraph>,
    draws_go_to: Side,
    findings: Findings,
    opened: HashMap<u32, Opened>,
    /// From a checkpoint, for the components that are not opened yet. Each begins with the component's checksum.
    pub saved_work: HashMap<u32, Vec<u32>>,
    budget: Budget,
    pub technique: Technique,
    pub effort: Effort,
}

impl CondensedGraph {
    fn component<'a>(&'a self, number: u32, exit_statuses: &'a [[ExitStatus; 2]]) -> Component<'a> {
        Component { graph: &self.graph, components: &self.components, number, exit_statuses }
    }

    fn local_position(&self, position: &Position) -> LocalPosition {
        let used = position.used.iter().map(|&vertex| self.components.local(vertex)).collect();
        LocalPosition { at: self.components.local(position.at), mover: position.mover, used }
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

    /// Takes in a solver's finding.
    fn keep(&mut self, component: Component, position: &Position, finding: Finding) -> Result<(), Stop> {
        self.put(position, in_vertices(component, finding))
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

fn in_vertices(component: Component, finding: Finding) -> Finding {
    if let Finding::WonBy(local) = finding { Finding::WonBy(component.global(local)) } else { finding }
}

impl BinaryGame {
    pub fn new(condensed: &Arc<CondensedGraph>, draws_go_to: Side, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((condensed.graph.len() * (size_of::<[Option<Finding>; 2]>() + 2)) as u64)?;
        Ok(Self {
            condensed: condensed.clone(),
            draws_go_to,
            findings: Findings { fresh: vec![[None; 2]; condensed.graph.len()], later: HashMap::new(), memory },
            opened: HashMap::new(),
            saved_work: HashMap::new(),
            budget: budget.clone(),
            technique: Technique::default(),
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
        let number = self.condensed.components.of(position.at);
        let followed = self.opened.get(&number).and_then(|Opened { exit_statuses, solver, .. }| {
            Some(in_vertices(
                self.condensed.component(number, exit_statuses),
                solver.follow(&self.condensed.local_position(position))?,
            ))
        });
        followed.or_else(|| self.findings.get(position))
    }

    /// A move that is known to win and that leaves the component.
    pub fn escape(&self, at: Vertex, side: Side) -> Option<Finding> {
        if self.condensed.graph.ending(at, side).is_some_and(|outcome| self.is_good(outcome, side)) {
            return Some(Finding::WonAtOnce);
        }
        let mut exits = self.condensed.exits(at, side);
        exits.find(|&to| self.findings.fresh(to, side.opponent()) == Some(Finding::Lost)).map(Finding::WonBy)
    }

    /// The unsettled positions that a player's exit status depends on.
    fn open_exits(&self, at: Vertex, side: Side) -> impl Iterator<Item = Position> {
        let exits = self.escape(at, side).is_none().then(|| self.condensed.exits(at, side)).into_iter().flatten();
        let open = exits.filter(move |&to| self.findings.fresh(to, side.opponent()).is_none());
        open.map(move |to| Position::fresh(to, side.opponent()))
    }

    fn exit_status(&self, at: Vertex, side: Side) -> Option<ExitStatus> {
        let (graph, mut has_exit) = (&self.condensed.graph, false);
        if self.escape(at, side).is_some() {
            return Some(ExitStatus::Escapes);
        }
        for to in self.condensed.exits(at, side) {
            has_exit = self.findings.fresh(to, side.opponent())?.is_won();
        }
        let can_be_stuck = !has_exit && graph.ending(at, side).is_none();
        Some(if can_be_stuck && self.is_good(graph.stuck[side as usize], side) {
            ExitStatus::WinsIfStuck
        } else {
            ExitStatus::Plain
        })
    }

    /// Works on these positions, and on all that they depend on.
    pub fn advance(&mut self, wanted: Vec<Position>, work: u64) -> Result<MethodStatus, Stop> {
        let budget = self.budget.clone();
        let mut clock = ClockCheck::new(&budget);
        // For each component, the positions needed in it. Later components are found from earlier ones.
        let (mut ahead, mut needs) = (BTreeMap::<u32, Vec<Position>>::new(), Vec::new());
        let mut memory = budget.empty_reservation();
        for position in wanted {
            ahead.entry(self.condensed.components.of(position.at)).or_default().push(position);
        }
        while let Some((number, mut positions)) = ahead.pop_last() {
            positions.sort_unstable_by(|one, other| (&one.used, one).cmp(&(&other.used, other)));
            positions.dedup();
            let members =
                if self.opened.contains_key(&number) { &[] } else { self.condensed.components.members(number) };
            let sides = |side| members.len() > 1 || positions.iter().any(|position| position.mover == side);
            for (&member, side) in members.iter().flat_map(|member| Side::BOTH.map(|side| (member, side))) {
                clock.step(4)?;
                for exit in sides(side).then(|| self.open_exits(member, side)).into_iter().flatten() {
                    ahead.entry(self.condensed.components.of(exit.at)).or_default().push(exit);
                }
            }
            positions.shrink_to_fit();
            memory.grow(((1 + positions.len()) * size_of::<Position>()) as u64)?;
            needs.push((number, positions));
        }
        let count: usize =
            needs.iter().filter(|query| !self.condensed.is_lone(query.0)).map(|query| query.1.len()).sum();
        let mut turn = MethodStatus::Idle;
        for (number, mut positions) in needs.into_iter().rev() {
            clock.step(positions.len())?;
            let share = (work / count.max(1) as u64).saturating_mul(positions.len() as u64);
            if self.work_in(number, &mut positions, share)? {
                turn = MethodStatus::Leading;
            }
        }
        Ok(turn)
    }

    /// Says whether more work here could settle more.
    fn work_in(&mut self, number: u32, positions: &mut Vec<Position>, work: u64) -> Result<bool, Stop> {
        let condensed = self.condensed.clone();
        self.open(number)?;
        for position in positions.iter() {
            self.settle_at_once(position)?;
        }
        let Some(Opened { exit_statuses, solver, has_open_work }) = self.opened.get_mut(&number) else {
            return Ok(false);
        };
        let component = condensed.component(number, exit_statuses);
        for position in positions.iter().filter(|position| !position.used.is_empty()) {
            let local_position = condensed.local_position(position);
            if self.findings.get(position).is_none()
                && let Some(finding) = solver.settle_by_matching(component, &local_position)?
            {
                self.findings.keep(component, position, finding)?;
                if positions.len() == 1 && component.len() >= LARGE_COMPONENT {
                    solver.pairing(
                        component,
                        &local_position,
                        if finding.is_won() { local_position.mover } else { local_position.mover.opponent() },
                    )?;
                }
            }
        }
        positions.retain(|position| self.findings.get(position).is_none());
        let mut could_do_more = false;
        if !positions.is_empty() {
            let local_positions: Vec<LocalPosition> =
                positions.iter().map(|position| condensed.local_position(position)).collect();
            let mut findings = vec![None; local_positions.len()];
            let searched = solver.search(component, &local_positions, work, &mut findings, &mut self.effort);
            for (position, finding) in positions.iter().zip(&findings) {
                finding.map_or(Ok(()), |finding| self.findings.keep(component, position, finding))?;
            }
            self.technique = self.technique.max(solver.technique());
            could_do_more = findings.contains(&None);
            *has_open_work |= could_do_more;
            searched?;
        }
        if !could_do_more && self.opened.len() > MAX_IDLE_SOLVERS {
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
        let is_alone = self.condensed.is_lone(self.condensed.components.of(at));
        let finding = match self.escape(at, mover) {
            Some(escape) => escape,
            None => match is_alone.then(|| self.exit_status(at, mover)).flatten() {
                Some(ExitStatus::WinsIfStuck) => Finding::WonAtOnce,
                Some(_) => Finding::Lost,
                None => return Ok(()),
            },
        };
        self.effort.positions += 1;
        self.findings.put(position, finding)
    }

    /// Makes a larger component's solver if its exits are settled, and settles all that one matching can.
    fn open(&mut self, number: u32) -> Result<(), Stop> {
        if self.condensed.is_lone(number) || self.opened.contains_key(&number) {
            return Ok(());
        }
        let (condensed, budget) = (self.condensed.clone(), self.budget.clone());
        let (members, mut clock) = (condensed.components.members(number), ClockCheck::new(&budget));
        let exit_statuses =
            |&member: &Vertex| Some([self.exit_status(member, Side::First)?, self.exit_status(member, Side::Second)?]);
        let Some(exit_statuses) = members.iter().map(exit_statuses).collect::<Option<Vec<_>>>() else { return Ok(()) };
        let component = condensed.component(number, &exit_statuses);
        let saved = self.saved_work.remove(&number).filter(|words| words.first() == Some(&component.checksum()));
        let (has_open_work, saved) = (saved.is_some(), saved.map_or(Vec::new(), |mut words| words.split_off(1)));
        let mut solver = ComponentSolver::new(component, saved, &budget);
        for (local, &at) in component.vertices().zip(members) {
            clock.step(4)?;
            for mover in Side::BOTH.into_iter().filter(|&side| condensed.graph.is_listed(at, side)) {
                let position = Position::fresh(at, mover);
                if component.exit_status(local, mover) == ExitStatus::Escapes {
                    self.settle_at_once(&position)?;
                } else if let Some(finding) =
                    solver.settle_by_matching(component, &LocalPosition { at: local, mover, used: Vec::new() })?
                {
                    self.findings.keep(component, &position, finding)?;
                }
            }
        }
        self.effort.positions += members.len() as u64;
        self.technique = self.technique.max(solver.technique());
        self.opened.insert(number, Opened { exit_statuses, solver, has_open_work });
        Ok(())
    }

    /// What the searches have learnt, by component, in the form of `saved_work`.
    pub fn work_to_save(&self) -> impl Iterator<Item = (u32, Vec<u32>)> {
        let searched = self.opened.iter().filter(|(_, opened)| opened.has_open_work).map(|(&number, opened)| {
            let mut words = opened.solver.saved_work();
            words.insert(0, self.condensed.component(number, &opened.exit_statuses).checksum());
            (number, words)
        });
        searched.chain(self.saved_work.iter().map(|(&number, words)| (number, words.clone())))
    }

    /// Lends the solver of a position's component, if it has one.
    pub fn with_solver<T>(
        &mut self,
        position: &Position,
        visit: impl FnOnce(&mut ComponentSolver, Component, LocalPosition) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let number = self.condensed.components.of(position.at);
        self.open(number)?;
        let Some(Opened { exit_statuses, solver, .. }) = self.opened.get_mut(&number) else { return Ok(None) };
        visit(solver, self.condensed.component(number, exit_statuses), self.condensed.local_position(position))
    }

    /// The winner's replies from here on, if he wins by a pairing.
    pub fn replies(&mut self, position: &Position, winner: Side) -> Result<Option<Vec<[Vertex; 2]>>, Stop> {
        self.with_solver(position, |solver, component, local_position| {
            let Some(pairing) = solver.pairing(component, &local_position, winner)? else { return Ok(None) };
            let can_be_at = |landing| {
                local_position.is_free(landing) || landing == local_position.at && local_position.mover == winner
            };
            let pairs = pairing.pairs().filter(|&[landing, reply]| can_be_at(landing) && local_position.is_free(reply));
            Ok(Some(pairs.map(|pair| pair.map(|local| component.global(local))).collect()))
        })
    }
}
