//! Finds periods, in constant memory, and says when a theorem proves one.

use crate::limits::{Budget, Stop};

/// From the heap `preperiod` on, values repeat every `period` heaps. Both are the least that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// The first heap whose value comes again one period later, as do all after it.
    pub preperiod: u64,
    /// The length of the period.
    pub period: u64,
}

impl Repeat {
    /// The least heap that has the same place in the period as this one.
    #[inline]
    pub(crate) fn fold(self, heap: u64) -> u64 {
        if heap < self.preperiod { heap } else { self.preperiod + (heap - self.preperiod) % self.period }
    }
}

/// What makes a repetition go on for ever.
#[derive(Clone, Copy, Debug)]
pub(super) enum Theorem {
    /// Each value, from the heap `first + width` on, is a fixed function of the `width` before it.
    Window { width: u64, first: u64 },
    /// Guy and Smith: in an octal game, a repetition from heap `n >= 1` that lasts for `n + period + largest_take`
    /// heaps never ends.
    Octal { largest_take: u64 },
}

/// A sequence in which a period can be looked for.
pub(super) trait Terms {
    fn length(&self) -> usize;

    /// How many terms, going back from just before `end`, equal those `shift` before them; at most `limit`.
    fn agreeing(&self, end: usize, shift: usize, limit: usize) -> usize;
}

impl<T: Eq> Terms for [T] {
    fn length(&self) -> usize {
        self.len()
    }

    #[inline]
    fn agreeing(&self, end: usize, shift: usize, limit: usize) -> usize {
        (1..=limit).take_while(|back| self[end - back] == self[end - back - shift]).count()
    }
}

/// The period, if and only if these terms are enough for the theorem.
pub(super) fn proved(terms: &(impl Terms + ?Sized), theorem: Theorem, budget: &Budget) -> Result<Option<Repeat>, Stop> {
    let length = terms.length() as u64;
    let window = match theorem {
        Theorem::Window { width, .. } => width.max(1),
        Theorem::Octal { largest_take } => (length + largest_take).div_ceil(2),
    };
    let suffices = |repeat: &Repeat| match theorem {
        Theorem::Window { width, first } => repeat.preperiod.max(first) + repeat.period + width <= length,
        Theorem::Octal { largest_take } => 2 * (repeat.preperiod.max(1) + repeat.period) + largest_take <= length,
    };
    Ok(least_repeat(terms, window, budget)?.filter(suffices))
}

/// A period that fills the last third of the terms, and at least three times over. It may well fail later.
pub(super) fn observed(terms: &(impl Terms + ?Sized), budget: &Budget) -> Result<Option<Repeat>, Stop> {
    let window = (terms.length() as u64 / 3).max(16);
    Ok(least_repeat(terms, window, budget)?
        .filter(|repeat| repeat.preperiod + 3 * repeat.period <= terms.length() as u64))
}

/// The least shift under which the last `window` terms repeat, and from where they do.
fn least_repeat(terms: &(impl Terms + ?Sized), window: u64, budget: &Budget) -> Result<Option<Repeat>, Stop> {
    const PROBE: usize = 32;
    let length = terms.length();
    let Ok(window) = usize::try_from(window) else { return Ok(None) };
    // In a nearly periodic sequence, the flaw that refuted the best shift so far refutes most others at once.
    let mut flaw = 0;
    let mut shift = 1;
    while shift <= length.saturating_sub(window) {
        let probe = PROBE.min(window - flaw);
        if terms.agreeing(length - flaw, shift, probe) == probe {
            let agreeing = terms.agreeing(length, shift, length - shift);
            if agreeing >= window {
                return Ok(Some(Repeat { preperiod: (length - shift - agreeing) as u64, period: shift as u64 }));
            }
            flaw = flaw.max(agreeing);
            // By Fine and Wilf's theorem, a shift up to `agreeing` that worked would make this one work too.
            shift = shift.max(agreeing);
            if agreeing > 1 << 16 {
                budget.check()?;
            }
        }
        shift += 1;
        if shift % (1 << 20) == 0 {
            budget.check()?;
        }
    }
    Ok(None)
}
