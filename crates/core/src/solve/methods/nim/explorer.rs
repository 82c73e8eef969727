//! Nim values under any rules of one heap, from the game's own legal moves, and only for the heaps that are reached.

use std::ops::ControlFlow::{Break, Continue};

use hashbrown::{HashMap, HashSet};

use super::options::Parts;
use super::values::NimValues;
use crate::error::{Halt, Problem};
use crate::game::{MoveResult, Side, State, header};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::limits::Reservation;
use crate::msg;
use crate::values::mex;

/// Where nothing bounds the heaps, play that has climbed this many times in a row is taken not to end.
const LONGEST_CLIMB: u32 = 1 << 20;
const BYTES_PER_ENTRY: u64 = 32;

#[derive(Clone, Copy)]
enum Entry {
    /// Its options are being explored.
    Open,
    Value(u32),
}

pub(super) struct Explorer {
    generator: MoveGenerator,
    entries: HashMap<i64, Entry>,
    /// Heaps that await their values, each with how many moves on the way to it made the heap larger.
    pending: Vec<(i64, u32)>,
    options: Vec<u32>,
    seen: Vec<bool>,
    memory: Reservation,
    entry_memory: Reservation,
}

impl Explorer {
    /// The game has no state but its heaps, which are independent if it splits them.
    pub fn new(game: &CompiledRules) -> Self {
        Self {
            generator: MoveGenerator::new(game),
            entries: HashMap::new(),
            pending: Vec::new(),
            options: Vec::new(),
            seen: Vec::new(),
            memory: game.budget().empty_reservation(),
            entry_memory: game.budget().empty_reservation(),
        }
    }

    /// The value of a heap that has been explored.
    pub fn known(&self, heap: i64) -> Option<u32> {
        if let Some(&Entry::Value(value)) = self.entries.get(&heap) { Some(value) } else { None }
    }

    /// The value of the first heap beyond `table`. A heap outside `numbers`, or at which the game is over, has 0.
    pub fn next(&mut self, table: &NimValues) -> Result<u32, Halt> {
        let heap = table.length() as i64;
        if !self.generator.allows_number(heap.into())?
            || self.generator.is_over(State(&[header(1, Side::First), heap]))?
        {
            return Ok(0);
        }
        self.explore(heap, table, &mut { u64::MAX })?;
        let Some(Entry::Value(value)) = self.entries.remove(&heap) else { unreachable!("the moves had no limit") };
        Ok(value)
    }

    pub fn heaps_met(&self) -> u64 {
        self.entries.len() as u64
    }

    /// Works out the heap's value and keeps it, unless that takes listing more `moves` than there are left; the next
    /// call then goes on from there. The heaps in `table` need no exploring.
    pub fn explore(&mut self, root: i64, table: &NimValues, moves: &mut u64) -> Result<(), Halt> {
        if self.pending.first().is_none_or(|first| first.0 != root) {
            for (heap, _) in self.pending.drain(..) {
                if matches!(self.entries.get(&heap), Some(Entry::Open)) {
                    self.entries.remove(&heap);
                }
            }
            self.pending.push((root, 0));
        }
        while let Some(&(heap, climbs)) = self.pending.last() {
            if self.known(heap).is_some() {
                self.pending.pop();
                continue;
            }
            if self.entries.len() == self.entries.capacity() {
                self.entry_memory.resize((2 * self.entries.len() as u64 + 16) * BYTES_PER_ENTRY)?;
            }
            if self.entries.len().is_multiple_of(1 << 10) {
                self.generator.game().budget().check()?;
            }
            self.entries.insert(heap, Entry::Open);
            let waiting = self.pending.len();
            let listed = self.list_options(heap, climbs, table, moves);
            if listed.is_err() || *moves == 0 {
                self.pending.truncate(waiting);
                return listed;
            }
            if self.pending.len() == waiting {
                let value = mex(&self.options, &mut self.seen);
                self.entries.insert(heap, Entry::Value(value));
            } else {
                // The smallest come first: the larger ones tend to need them.
                self.pending[waiting..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Ok(())
    }

    /// What the moves to this value leave, each once, in written order. The heap has been explored.
    pub fn options(&mut self, heap: i64, value: u64) -> Result<Vec<Parts>, Halt> {
        let (entries, mut seen, mut options) = (&self.entries, HashSet::new(), Vec::new());
        self.generator.for_each(State(&[header(1, Side::First), heap]), |step| {
            let parts = Parts::from(step.state.heaps());
            let sum = parts.iter().try_fold(0, |sum, part| match entries.get(part)? {
                Entry::Value(value) => Some(sum ^ u64::from(*value)),
                Entry::Open => None,
            });
            if sum == Some(value) && seen.insert(parts.clone()) {
                options.push(parts);
            }
            Continue(())
        })?;
        Ok(options)
    }

    /// Gathers the values of the heap's options, and adds the heaps that lack one to those pending.
    fn list_options(&mut self, heap: i64, climbs: u32, table: &NimValues, moves: &mut u64) -> Result<(), Halt> {
        let Self { generator, entries, pending, options, memory, .. } = self;
        let game = generator.game().clone();
        let unbounded = game.endings.is_empty() && game.allowed.is_empty() && game.numbers.bounds.high == i128::MAX;
        let mut halt = None;
        options.clear();
        generator.for_each(State(&[header(1, Side::First), heap]), |step| {
            let span = game.moves[step.rule].span;
            let mut add_option = || -> Result<(), Halt> {
                let parts = match step.after {
                    MoveResult::Continues => step.state.heaps(),
                    MoveResult::Ends(_) => &[],
                    MoveResult::TooLarge => return Err(game.too_large(step.rule).into()),
                };
                let mut option = 0;
                for &part in parts {
                    let listed = table.get(part as u64).map(|value| Entry::Value(value as u32));
                    match listed.or_else(|| entries.get(&part).copied()) {
                        Some(Entry::Value(value)) => option ^= value,
                        Some(Entry::Open) => return Err(Problem::at(span, msg!("nim-cycle", heap = part)).into()),
                        None if unbounded && climbs > LONGEST_CLIMB => {
                            return Err(Problem::at(span, msg!("nim-endless")).help(msg!("nim-endless-help")).into());
                        }
                        None => {
                            memory.make_room(pending, 1)?;
                            pending.push((part, climbs.saturating_add(u32::from(part > heap))));
                        }
                    }
                }
                memory.make_room(options, 1)?;
                options.push(option);
                Ok(())
            };
            halt = add_option().err();
            *moves = moves.saturating_sub(1);
            if halt.is_some() || *moves == 0 { Break(()) } else { Continue(()) }
        })?;
        halt.map_or(Ok(()), Err)
    }
}
