//! Sprague-Grundy values by their definition, for impartial games that are no sum of heaps.

use super::keys::Table;
use super::lister::{Edge, Lister, work_of};
use crate::error::{Halt, Problem};
use crate::game::State;
use crate::limits::Reservation;
use crate::msg;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Query, Verdict};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Entry {
    #[default]
    Unknown,
    OnLine,
    Value(u32),
}

/// A state on the line being followed. Its moves are those from `first_move` on in `Mex::targets`.
struct Level {
    number: usize,
    first_move: usize,
    next_move: usize,
    can_end: bool,
}

pub(crate) struct Mex {
    lister: Lister,
    table: Table<Entry>,
    line: Vec<Level>,
    targets: Vec<u32>,
    seen: Vec<bool>,
    key: Vec<i64>,
    memory: Reservation,
}

impl Mex {
    pub fn new(lister: Lister) -> Self {
        let budget = lister.game().budget().clone();
        let (table, memory) = (Table::new(&budget), budget.empty_reservation());
        Self { lister, table, line: Vec::new(), targets: Vec::new(), seen: Vec::new(), key: Vec::new(), memory }
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, MethodError> {
        for (state, _) in wanted.iter().filter(|(_, query)| *query == Query::Grundy) {
            let number = self.table.number(self.lister.key_of(state)?)?;
            if !self.compute(number, &mut work)? {
                return Ok(MethodStatus::Working);
            }
        }
        Ok(MethodStatus::Idle)
    }

    /// Says whether the work sufficed.
    fn compute(&mut self, number: usize, work: &mut u64) -> Result<bool, MethodError> {
        let mut going = self.visit(number, work)?;
        while going && let Some(level) = self.line.last_mut() {
            match self.targets.get(level.next_move) {
                Some(&next) => {
                    level.next_move += 1;
                    going = self.visit(next as usize, work)?;
                }
                None => self.leave(),
            }
        }
        Ok(going)
    }

    fn visit(&mut self, number: usize, work: &mut u64) -> Result<bool, MethodError> {
        if matches!(self.table.values[number], Entry::Value(_)) {
            return Ok(true);
        }
        self.memory.make_room(&mut self.line, 1)?;
        self.table.keys.get(number).clone_into(&mut self.key);
        let (first_move, work_per_move, mut can_end) = (self.targets.len(), work_of(&self.key), false);
        let listed_all = self.lister.list(&self.key, *work, |edge| {
            if let Edge::To(key) = edge {
                self.memory.make_room(&mut self.targets, 1)?;
                self.targets.push(self.table.number(key)? as u32);
            } else {
                can_end = true;
            }
            *work = work.saturating_sub(work_per_move);
            Ok(*work > 0)
        })?;
        if let Some(rule) = self.lister.too_large_rule.take() {
            return Err(Halt::from(self.lister.game().too_large(rule)).into());
        }
        self.table.values[number] = Entry::OnLine;
        self.line.push(Level { number, first_move, next_move: first_move, can_end });
        // A cycle is looked for at once, since following another move first may never end.
        if self.targets[first_move..].iter().any(|&next| self.table.values[next as usize] == Entry::OnLine) {
            return Err(Halt::from(Problem::new(msg!("no-grundy-endless"))).into());
        }
        Ok(listed_all)
    }

    fn leave(&mut self) {
        let Some(level) = self.line.pop() else { return };
        self.seen.clear();
        self.seen.resize(self.targets.len() - level.first_move + 1, false);
        self.seen[0] = level.can_end;
        for next in self.targets.drain(level.first_move..) {
            if let Entry::Value(value) = self.table.values[next as usize]
                && let Some(seen) = self.seen.get_mut(value as usize)
            {
                *seen = true;
            }
        }
        self.table.values[level.number] = Entry::Value(self.seen.iter().take_while(|&&seen| seen).count() as u32);
    }
}

impl Method for Mex {
    fn name(&self) -> &'static str {
        "method-mex"
    }

    fn peek(&mut self, state: State) -> Verdict {
        if self.table.keys.is_empty() {
            return Verdict::UNKNOWN;
        }
        match self.lister.key_of(state).ok().and_then(|key| self.table.find(key)) {
            Some(&Entry::Value(value)) => Verdict::of_grundy(value.into()),
            _ => Verdict::UNKNOWN,
        }
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let turn = self.work_on(wanted, work);
        self.line.drain(..).for_each(|level| self.table.values[level.number] = Entry::Unknown);
        self.targets.clear();
        turn.or_else(MethodError::into_status)
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.table.keys.len() as u64, longest_line: 0 }
    }
}
