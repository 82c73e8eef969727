//! The nim values of heaps 0, 1, 2, ..., worked out until there are enough or a period is proved.

use super::explorer::Explorer;
use super::octal::OctalKernel;
use super::period::{self, Repeat, Theorem};
use super::subtraction::SubtractionKernel;
use super::values::{NimValues, with_values};
use crate::error::Halt;
use crate::lang::compiled::CompiledRules;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::nim::form::{Form, Share};

/// About how many simple steps, of a nanosecond or so, pass between two looks at the clock.
const STEPS_AT_A_TIME: u64 = 1 << 21;
/// Nothing is computed beyond this many heaps. It keeps every count and value within 32 bits.
pub(super) const MOST_HEAPS: u64 = if usize::BITS < 64 { 1 << 30 } else { u32::MAX as u64 };

enum Kernel {
    Subtraction(Box<SubtractionKernel>),
    Share(Share),
    Octal(Box<OctalKernel>),
    Moves(Box<Explorer>),
}

pub(super) struct HeapTable {
    pub values: NimValues,
    /// A proved period.
    pub repeat: Option<Repeat>,
    kernel: Kernel,
    theorem: Option<Theorem>,
    /// No heap from here on will be asked for.
    horizon: usize,
    /// The number of values at which a period is next looked for.
    goal: usize,
    budget: Budget,
    memory: Reservation,
}

impl HeapTable {
    /// For the heaps up to `largest`, counted as the form counts them.
    pub fn of_form(form: &Form, largest: u64, budget: &Budget) -> Self {
        let largest = largest.min(MOST_HEAPS - 1);
        let (kernel, values, theorem) = match form {
            Form::Subtraction { takes, complete } => {
                let theorem = complete.then_some(Theorem::Window { width: takes.largest(), first: 0 });
                let takes = takes.up_to(largest);
                let values = NimValues::holding(takes.count());
                (
                    Kernel::Subtraction(Box::new(SubtractionKernel::new(takes, largest as usize + 1, budget))),
                    values,
                    theorem,
                )
            }
            Form::Share(share) => (Kernel::Share(*share), NimValues::holding(share.of(largest)), None),
            Form::Breaking { code, .. } => {
                let largest_take = code.largest_take() as u64;
                let theorem = match code.split[..] {
                    [] => Some(Theorem::Window { width: largest_take, first: 1 }),
                    _ => (!code.unequal).then_some(Theorem::Octal { largest_take }),
                };
                (Kernel::Octal(Box::new(OctalKernel::new(code, budget))), NimValues::U16(vec![0]), theorem)
            }
        };
        Self::new(kernel, values, theorem, largest, budget)
    }

    /// From the legal moves of a game with no state but its heap.
    pub fn of_moves(game: &CompiledRules, largest: u64) -> Self {
        let kernel = Kernel::Moves(Box::new(Explorer::new(game)));
        Self::new(kernel, NimValues::U32(Vec::new()), None, largest.min(MOST_HEAPS - 1), game.budget())
    }

    fn new(kernel: Kernel, values: NimValues, theorem: Option<Theorem>, largest: u64, budget: &Budget) -> Self {
        let (horizon, memory) = (largest as usize + 1, budget.empty_reservation());
        Self { values, repeat: None, kernel, theorem, horizon, goal: 0, budget: budget.clone(), memory }
    }

    /// Takes over values that an earlier run worked out, before any step is made.
    pub fn resume(&mut self, known: impl ExactSizeIterator<Item = u32>) -> Result<(), Stop> {
        let known = known.take(self.horizon).skip(self.values.length());
        with_values!(&mut self.values, values => self.memory.make_room(values, known.len()))?;
        known.for_each(|value| self.values.push(value));
        Ok(())
    }

    #[inline]
    pub fn get(&self, heap: u64) -> Option<u64> {
        self.values.get(heap).or_else(|| self.values.get(self.repeat?.fold(heap)))
    }

    pub fn covers(&self, heap: u64) -> bool {
        self.repeat.is_some() || heap < self.values.length() as u64
    }

    /// Works for a few milliseconds at most, and tells in how many simple steps. A halt keeps the values so far.
    pub fn step(&mut self) -> Result<u64, Halt> {
        self.budget.check()?;
        let length = self.values.length();
        if length >= self.horizon {
            return Err(Stop::Memory.into());
        }
        if length >= self.goal {
            let goal = (length + length / 4 + 256).min(self.horizon);
            with_values!(&mut self.values, values => self.memory.make_room(values, goal - length))?;
            self.goal = goal;
        }
        let cost = self.steps_per_heap();
        let stride = (STEPS_AT_A_TIME / cost + 1).next_power_of_two() as usize;
        self.extend(self.goal.min((length + 1).next_multiple_of(stride)))?;
        if self.values.length() == self.goal {
            self.look_for_period()?;
        }
        Ok((self.values.length() - length) as u64 * cost)
    }

    fn steps_per_heap(&self) -> u64 {
        match &self.kernel {
            Kernel::Subtraction(kernel) => kernel.steps_per_heap(),
            Kernel::Share(_) => 16,
            Kernel::Octal(_) => 128,
            Kernel::Moves(_) => 1 << 15,
        }
    }

    pub fn look_for_period(&mut self) -> Result<(), Stop> {
        if let Some(theorem) = self.theorem {
            self.repeat = with_values!(&self.values, values => period::proved(&values[..], theorem, &self.budget))?;
        }
        Ok(())
    }

    fn extend(&mut self, length: usize) -> Result<(), Halt> {
        match (&mut self.kernel, &mut self.values) {
            (Kernel::Subtraction(kernel), values) => {
                with_values!(values, values => kernel.extend(values, length, &self.budget))?
            }
            (Kernel::Share(share), values) => {
                for heap in values.length() as u64..length as u64 {
                    let most = share.of(heap);
                    let is_new = heap == 0 || most > share.of(heap - 1);
                    values.push(if is_new { most } else { values.get(heap - most - 1).unwrap_or(0) } as u32);
                }
            }
            (Kernel::Octal(kernel), NimValues::U16(values)) => kernel.extend(values, length, &self.budget)?,
            (Kernel::Octal(_), _) => unreachable!("these games begin with two bytes a value"),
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
