//! The nim values of heaps 0, 1, 2, ..., worked out until there are enough or a period is proved.

use super::breaking::Breaker;
use super::explorer::Explorer;
use super::period::{self, Repeat, Theorem};
use super::subtraction::Subtractor;
use super::values::{NimValues, with_values};
use crate::error::Halt;
use crate::game::Game;
use crate::game::heaps::{OctalCode, Takes};
use crate::limits::{Budget, Reservation, Stop};

/// About how many simple steps pass between two looks at the clock.
const STEPS_AT_A_TIME: usize = 1 << 22;
/// Nothing is computed beyond this many heaps. It keeps every count and value within 32 bits.
const MOST_HEAPS: u64 = if usize::BITS < 64 { 1 << 30 } else { u32::MAX as u64 };

/// Where the values come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Subtraction {
        takes: &'a Takes,
        complete: bool,
    },
    Breaking(&'a OctalCode),
    /// The legal moves of a game with no state but its heap.
    Moves(&'a Game),
}

impl Source<'_> {
    fn theorem(self) -> Option<Theorem> {
        match self {
            Self::Subtraction { takes, complete: true } => Some(Theorem::Window { width: takes.largest(), first: 0 }),
            Self::Breaking(code) if code.split.is_empty() => {
                Some(Theorem::Window { width: code.largest_take() as u64, first: 1 })
            }
            Self::Breaking(code) if !code.unequal => Some(Theorem::Octal { largest_take: code.largest_take() as u64 }),
            _ => None,
        }
    }

    /// No values yet, in a type that holds those of the heaps up to `largest`.
    pub fn no_values(self, largest: u64) -> NimValues {
        NimValues::holding(match self {
            Self::Subtraction { takes, .. } => takes.up_to(largest).count(),
            Self::Breaking(_) => u16::MAX.into(),
            Self::Moves(_) => u32::MAX.into(),
        })
    }
}

enum Kernel {
    Subtraction(Box<Subtractor>),
    Breaking(Box<Breaker>),
    Moves(Box<Explorer>),
}

pub(super) struct Table {
    pub values: NimValues,
    /// A proved period.
    pub repeat: Option<Repeat>,
    memory: Reservation,
}

impl Table {
    /// Begins with these values, of the type that [`Source::no_values`] gives.
    pub fn new(values: NimValues, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(with_values!(&values, values => size_of_val(&values[..])) as u64)?;
        Ok(Self { values, repeat: None, memory })
    }

    #[inline]
    pub fn get(&self, heap: u64) -> Option<u64> {
        self.values.get(heap).or_else(|| self.values.get(self.repeat?.fold(heap)))
    }

    /// Settles the heaps up to `largest`. Whatever ends it, the values so far are kept. `on_the_way` sees them often.
    pub fn fill(
        &mut self,
        source: Source,
        largest: u64,
        budget: &Budget,
        mut on_the_way: impl FnMut(&NimValues),
    ) -> Result<(), Halt> {
        let horizon = largest.saturating_add(1).min(MOST_HEAPS) as usize;
        let (mut kernel, stride) = self.kernel(source, horizon, budget);
        loop {
            let length = self.values.length();
            let goal = (length + length / 4 + 256).min(horizon).max(length);
            let Self { values, memory, .. } = self;
            with_values!(values, values => memory.make_room(values, goal - length))?;
            while self.values.length() < goal {
                budget.check()?;
                self.extend(&mut kernel, goal.min((self.values.length() + 1).next_multiple_of(stride)), budget)?;
                budget.progress(self.values.length() as u64, Some(largest));
                on_the_way(&self.values);
            }
            if let Some(theorem) = source.theorem() {
                self.repeat = with_values!(&self.values, values => period::proved(&values[..goal.min(horizon)], theorem, budget))?;
            }
            if self.repeat.is_some() || goal as u64 > largest {
                return Ok(());
            }
            if goal >= horizon {
                return Err(Stop::Memory.into());
            }
        }
    }

    /// The kernel, and how many heaps it should settle at a time.
    fn kernel(&mut self, source: Source, horizon: usize, budget: &Budget) -> (Kernel, usize) {
        match (source, &mut self.values) {
            (Source::Subtraction { takes, .. }, _) => {
                let takes = takes.up_to(horizon as u64 - 1);
                let stride = (STEPS_AT_A_TIME / (8 * takes.runs().len() + 8)).max(1);
                (Kernel::Subtraction(Box::new(Subtractor::new(takes, horizon, budget))), stride)
            }
            (Source::Breaking(code), NimValues::U16(values)) => {
                if values.is_empty() {
                    values.push(0);
                }
                (Kernel::Breaking(Box::new(Breaker::new(code, values, budget))), 1 << 13)
            }
            (Source::Breaking(_), _) => unreachable!("`no_values` gives two bytes"),
            (Source::Moves(game), _) => (Kernel::Moves(Box::new(Explorer::new(game))), 64),
        }
    }

    fn extend(&mut self, kernel: &mut Kernel, length: usize, budget: &Budget) -> Result<(), Halt> {
        match (kernel, &mut self.values) {
            (Kernel::Subtraction(subtractor), values) => {
                with_values!(values, values => subtractor.extend(values, length))?
            }
            (Kernel::Breaking(breaker), NimValues::U16(values)) => breaker.extend(values, length, budget)?,
            (Kernel::Breaking(_), _) => unreachable!("`no_values` gives two bytes"),
            (Kernel::Moves(explorer), values) => {
                while values.length() < length {
                    let value = explorer.next(values)?;
                    values.push(value);
                }
            }
        }
        Ok(())
    }
}
