//! Finds periods, in constant memory, and says when a theorem proves one.

use std::ops::Range;

use crate::limits::{Budget, Stop};

/// How many terms are compared to tell whether a shift is worth a closer look.
const PROBE: usize = 16;
const SHIFTS_AT_ONCE: usize = 64;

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

    /// The least of the `shifts` under which the `PROBE` terms before `end` agree.
    fn next_likely(&self, end: usize, mut shifts: Range<usize>) -> Option<usize> {
        shifts.find(|&shift| self.agreeing(end, shift, PROBE) == PROBE)
    }
}

impl<T: Eq> Terms for [T] {
    fn length(&self) -> usize {
        self.len()
    }

    #[inline]
    fn agreeing(&self, end: usize, shift: usize, limit: usize) -> usize {
        let (late, early) = (&self[end - limit..end], &self[end - limit - shift..end - shift]);
        let chunks = late.as_rchunks::<PROBE>().1.iter().rev().zip(early.as_rchunks::<PROBE>().1.iter().rev());
        let whole = chunks.take_while(|(late, early)| late == early).count() * PROBE;
        whole + late.iter().zip(early).rev().skip(whole).take_while(|(late, early)| late == early).count()
    }

    fn next_likely(&self, end: usize, shifts: Range<usize>) -> Option<usize> {
        let probe = self[..end].last_chunk::<PROBE>()?;
        let earlier = &self[end + 1 - shifts.end - PROBE..end - shifts.start];
        // A few terms, compared under many shifts at once, rule nearly all of them out.
        let mut unseen = shifts.len();
        while unseen > 0 {
            let first = unseen.saturating_sub(SHIFTS_AT_ONCE);
            let stretch = &earlier[first..unseen + PROBE - 1];
            let may_agree = stretch.first_chunk::<{ SHIFTS_AT_ONCE + PROBE - 1 }>().is_none_or(|terms| {
                let agrees =
                    |at: usize| (0..PROBE).step_by(3).fold(true, |all, term| all & (terms[at + term] == probe[term]));
                (0..SHIFTS_AT_ONCE).fold(false, |any, at| any | agrees(at))
            });
            if may_agree && let Some(at) = stretch.windows(PROBE).rposition(|terms| terms.first_chunk() == Some(probe))
            {
                return Some(shifts.end - 1 - (first + at));
            }
            unseen = first;
        }
        None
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
    const SHIFTS_AT_A_TIME: usize = 1 << 20;
    let length = terms.length();
    let Ok(window) = usize::try_from(window) else { return Ok(None) };
    // In a nearly periodic sequence, the mismatch that refuted the best shift so far refutes most others at once.
    let mut mismatch: usize = 0;
    let (mut shift, last_shift) = (1, length.saturating_sub(window));
    while shift <= last_shift {
        if window >= PROBE {
            let end = last_shift.min(shift + SHIFTS_AT_A_TIME) + 1;
            let probed = mismatch.saturating_sub(PROBE / 2).min(window - PROBE);
            let Some(likely) = terms.next_likely(length - probed, shift..end) else {
                budget.check()?;
                shift = end;
                continue;
            };
            shift = likely;
            let wider = (4 * PROBE).min(window - probed);
            if terms.agreeing(length - probed, shift, wider) < wider {
                shift += 1;
                continue;
            }
        }
        let agreeing = terms.agreeing(length, shift, length - shift);
        if agreeing >= window {
            return Ok(Some(Repeat { preperiod: (length - shift - agreeing) as u64, period: shift as u64 }));
        }
        mismatch = mismatch.max(agreeing);
        // By Fine and Wilf's theorem, a shift up to `agreeing` that worked would make this one work too.
        shift = shift.max(agreeing) + 1;
        if agreeing > 1 << 12 {
            budget.check()?;
        }
    }
    Ok(None)
}
