//! What a question has gathered from the starts that meet it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::error::{Halt, Span};
use crate::lang::eval::{Fault, FaultKind};
use crate::limits::{Budget, Reservation};

pub(crate) type Tuple = SmallVec<[i128; 1]>;

/// How many values are kept beyond an answer's own, to show what it was taken from.
pub(super) const MAX_SHOWN: usize = 100_000;

const BYTES_PER_TUPLE: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    All,
    Least(usize),
    Greatest(usize),
    Sum,
    Count,
}

pub(super) struct Tally {
    pub pick: Pick,
    /// The question's values. For a count, the starts themselves.
    pub seen: BTreeSet<Tuple>,
    /// Whether `seen` has them all.
    pub is_whole: bool,
    pub total: i128,
    span: Span,
    memory: Reservation,
}

impl Tally {
    pub fn new(pick: Pick, span: Span, budget: &Budget) -> Self {
        Self { pick, seen: BTreeSet::new(), is_whole: true, total: 0, span, memory: budget.empty_reservation() }
    }

    pub fn add(&mut self, tuple: Tuple) -> Result<(), Halt> {
        let (kept, addend) = match self.pick {
            Pick::All => (usize::MAX, 0),
            Pick::Least(count) | Pick::Greatest(count) => (count.saturating_add(MAX_SHOWN), 0),
            Pick::Sum => (MAX_SHOWN, tuple[0]),
            Pick::Count => (MAX_SHOWN, 1),
        };
        self.total = self.total.checked_add(addend).ok_or(Fault { kind: FaultKind::Overflow, span: self.span })?;
        if matches!(self.pick, Pick::Sum | Pick::Count) && !self.is_whole {
            return Ok(());
        }
        if self.seen.len().is_multiple_of(1024) {
            self.memory.resize((self.seen.len() as u64 + 1024) * (BYTES_PER_TUPLE + 16 * tuple.len() as u64))?;
        }
        self.seen.insert(tuple);
        if self.seen.len() > kept {
            self.is_whole = false;
            if matches!(self.pick, Pick::Greatest(_)) {
                self.seen.pop_first()
            } else {
                self.seen.pop_last()
            };
        }
        Ok(())
    }

    /// A test for values that can no longer change the answer, once there are any.
    pub fn test_for_idle_values(&self) -> Option<impl Fn(&Tuple) -> bool + use<>> {
        let (last, wants_greater) = match self.pick {
            Pick::Least(count) => (self.seen.iter().nth(count.checked_sub(1)?)?.clone(), false),
            Pick::Greatest(count) => (self.seen.iter().nth_back(count.checked_sub(1)?)?.clone(), true),
            _ => return None,
        };
        Some(move |tuple: &Tuple| if wants_greater { *tuple <= last } else { *tuple >= last })
    }

    pub fn answer(&self) -> Vec<Vec<i128>> {
        let (skipped, taken) = match self.pick {
            Pick::Sum | Pick::Count => return vec![vec![self.total]],
            Pick::All => (0, usize::MAX),
            Pick::Least(count) => (0, count),
            Pick::Greatest(count) => (self.seen.len().saturating_sub(count), count),
        };
        self.seen.iter().skip(skipped).take(taken).map(|tuple| tuple.to_vec()).collect()
    }
}
