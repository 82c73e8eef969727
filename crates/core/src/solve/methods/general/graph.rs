//! A table of the states that play can reach, found breadth first and solved backwards.
//!
//! It finds exact lengths and draws by endless play. In an infinite game the part found so far gives bounds,
//! which often settle the starts.

use std::ops::Range;

use super::keys::StateMap;
use super::lister::{Edge, Lister, work_of};
use super::retrograde;
use crate::error::Halt;
use crate::game::State;
use crate::limits::Reservation;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Bounds, Query, Score, Verdict};

const OUTSIDE: u32 = u32::MAX;

/// Stands for no move at all: every move is better.
const NO_MOVE: Bounds = Bounds { low: Score::LOST, high: Score::LOST };

struct Node {
    bounds: Bounds,
    /// The best of its moves that end the game or lead too far, or what it is to be stuck. `None` until it is listed.
    exit: Option<Bounds>,
    first_move: usize,
    move_count: u32,
    /// Its place in `Graph::part`.
    place: u32,
}

impl Default for Node {
    fn default() -> Self {
        Self { bounds: Bounds::UNKNOWN, exit: None, first_move: 0, move_count: 0, place: OUTSIDE }
    }
}

impl Node {
    fn moves(&self) -> Range<usize> {
        self.first_move..self.first_move + self.move_count as usize
    }
}

pub(crate) struct Graph {
    lister: Lister,
    table: StateMap<Node>,
    targets: Vec<u32>,
    /// The nodes that this turn's wanted states depend on, nearest first.
    part: Vec<u32>,
    key: Vec<i64>,
    memory: Reservation,
}

impl Graph {
    pub fn new(lister: Lister) -> Self {
        let (budget, lister) = (lister.game().budget().clone(), lister.with_endless_draws());
        let (table, memory) = (StateMap::new(&budget), budget.empty_reservation());
        Self { lister, table, targets: Vec::new(), part: Vec::new(), key: Vec::new(), memory }
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, MethodError> {
        let enough = if wanted.iter().any(|(_, query)| query.counts_moves()) { Query::Length } else { Query::Outcome };
        for (state, _) in wanted.iter().filter(|(_, query)| query.is_about_bounds()) {
            let number = self.table.number(self.lister.key_of(state)?)?;
            self.include(number, enough)?;
        }
        let mut explored = 0;
        while let Some(&number) = self.part.get(explored)
            && work > 0
            && (self.table.values[number as usize].exit.is_some() || self.list(number as usize, &mut work)?)
        {
            let moves = self.table.values[number as usize].moves();
            work = work.saturating_sub(1 + moves.len() as u64 / 2);
            for index in moves {
                self.include(self.targets[index] as usize, enough)?;
            }
            explored += 1;
        }
        let turn = if explored == self.part.len() { MethodStatus::Idle } else { MethodStatus::Working };
        self.shorten_part(explored);
        self.solve_part()?;
        Ok(turn)
    }

    fn include(&mut self, number: usize, enough: Query) -> Result<(), MethodError> {
        let node = &mut self.table.values[number];
        if node.place == OUTSIDE && !enough.is_met_by(Verdict::of_bounds(node.bounds)) {
            self.memory.make_room(&mut self.part, 1)?;
            node.place = self.part.len() as u32;
            self.part.push(number as u32);
        }
        Ok(())
    }

    fn shorten_part(&mut self, length: usize) {
        self.part.drain(length..).for_each(|number| self.table.values[number as usize].place = OUTSIDE);
    }

    /// Says whether the work sufficed to list all the node's moves.
    fn list(&mut self, number: usize, work: &mut u64) -> Result<bool, MethodError> {
        self.table.keys.get(number).clone_into(&mut self.key);
        let (first_move, work_per_move, mut exit) = (self.targets.len(), 2 * work_of(&self.key), NO_MOVE);
        let listed_all = self.lister.list(&self.key, (*work).min(u32::MAX.into()), |edge| {
            match edge {
                Edge::Ends(outcome) => exit = exit.or(Bounds::exact(Score::new(outcome, 1))),
                Edge::Unknown => exit = exit.or(Bounds::UNKNOWN.before()),
                Edge::To(key) => {
                    self.memory.make_room(&mut self.targets, 1)?;
                    self.targets.push(self.table.number(key)? as u32);
                }
            }
            *work = work.saturating_sub(work_per_move);
            Ok(*work > 0)
        })?;
        let Some(move_count) = u32::try_from(self.targets.len() - first_move).ok().filter(|_| listed_all) else {
            self.targets.truncate(first_move);
            return Ok(false);
        };
        if move_count == 0 && exit == NO_MOVE {
            exit = Bounds::exact(Score::new(self.lister.game().stuck(State(&self.key).mover()), 0));
        }
        let node = &mut self.table.values[number];
        (node.exit, node.first_move, node.move_count) = (Some(exit), first_move, move_count);
        Ok(true)
    }

    fn solve_part(&mut self) -> Result<(), MethodError> {
        let nodes = &self.table.values;
        let node_at = |place: usize| &nodes[self.part[place] as usize];
        let next_nodes = |place: usize| self.targets[node_at(place).moves()].iter().map(|&next| &nodes[next as usize]);
        let exit_of = |place: usize| {
            let outside = next_nodes(place).filter(|next| next.place == OUTSIDE);
            outside.fold(node_at(place).exit.unwrap_or(Bounds::UNKNOWN), |best, next| best.or(next.bounds.before()))
        };
        let exits: Vec<Bounds> = (0..self.part.len()).map(exit_of).collect();
        let moves = |place| next_nodes(place).filter(|next| next.place != OUTSIDE).map(|next| next.place as usize);
        let solved = retrograde::solve(&exits, moves, self.lister.game().budget())?;
        for (&number, bounds) in self.part.iter().zip(solved) {
            let node = &mut self.table.values[number as usize];
            node.bounds = node.bounds.and(bounds);
        }
        Ok(())
    }
}

impl Method for Graph {
    fn name(&self) -> MethodName {
        MethodName::HashedTable
    }

    fn peek(&mut self, state: State) -> Verdict {
        if self.table.keys.is_empty() {
            return Verdict::UNKNOWN;
        }
        let node = self.lister.key_of(state).ok().and_then(|key| self.table.find(key));
        node.map_or(Verdict::UNKNOWN, |node| Verdict::of_bounds(node.bounds))
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let turn = self.work_on(wanted, work);
        self.shorten_part(0);
        turn.or_else(MethodError::into_status)
    }

    fn too_large_rule(&self) -> Option<usize> {
        self.lister.too_large_rule
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.table.keys.len() as u64, longest_line: 0 }
    }
}
