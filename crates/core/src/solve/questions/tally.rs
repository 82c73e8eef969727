//! What a question has gathered from the starts that meet it.

use std::collections::{BTreeMap, BTreeSet};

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
    Product,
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
        Self {
            pick,
            seen: BTreeSet::new(),
            is_whole: true,
            total: (pick == Pick::Product).into(),
            span,
            memory: budget.empty_reservation(),
        }
    }

    pub fn add(&mut self, tuple: Tuple) -> Result<(), Halt> {
        let (kept, total) = match self.pick {
            Pick::All => (usize::MAX, Some(0)),
            Pick::Least(count) | Pick::Greatest(count) => (count.saturating_add(MAX_SHOWN), Some(0)),
            Pick::Sum => (MAX_SHOWN, self.total.checked_add(tuple[0])),
            Pick::Product => (MAX_SHOWN, self.total.checked_mul(tuple[0])),
            Pick::Count => (MAX_SHOWN, Some(self.total + 1)),
        };
        self.total = total.ok_or(Fault { kind: FaultKind::Overflow, span: self.span })?;
        if matches!(self.pick, Pick::Sum | Pick::Product | Pick::Count) && !self.is_whole {
            return Ok(());
        }
        // A question with `for each` has many tallies, most of them small.
        let step = self.seen.len().next_power_of_two().clamp(16, 1024);
        if self.seen.len().is_multiple_of(step) {
            self.memory.resize((self.seen.len() + step) as u64 * (BYTES_PER_TUPLE + 16 * tuple.len() as u64))?;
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
            Pick::Sum | Pick::Product | Pick::Count => return vec![vec![self.total]],
            Pick::All => (0, usize::MAX),
            Pick::Least(count) => (0, count),
            Pick::Greatest(count) => (self.seen.len().saturating_sub(count), count),
        };
        self.seen.iter().skip(skipped).take(taken).map(|tuple| tuple.to_vec()).collect()
    }
}

/// A tally for each value of what follows `for each`.
pub(super) struct Groups {
    tallies: BTreeMap<Tuple, Tally>,
    memory: Reservation,
}

impl Groups {
    pub fn new(budget: &Budget) -> Self {
        Self { tallies: BTreeMap::new(), memory: budget.empty_reservation() }
    }

    /// The tally of this group. A new one is of the same kind as `like`.
    pub fn tally(&mut self, group: Tuple, like: &Tally, budget: &Budget) -> Result<&mut Tally, Halt> {
        let bytes_each = 2 * size_of::<(Tuple, Tally)>() + 16 * group.len();
        self.memory.resize(((self.tallies.len() + 1).next_multiple_of(1024) * bytes_each) as u64)?;
        Ok(self.tallies.entry(group).or_insert_with(|| Tally::new(like.pick, like.span, budget)))
    }

    /// Every group's answer, with the group in front of each row.
    pub fn answer(&self) -> Vec<Vec<i128>> {
        let rows =
            self.tallies.iter().map(|(group, tally)| tally.answer().into_iter().map(|row| [&group[..], &row].concat()));
        rows.flatten().collect()
    }
}
