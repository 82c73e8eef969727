//! Heaps whose values need no table: one run of takes (Nim among them), and any take up to a share of the heap.

use crate::limits::{Budget, Stop};
use crate::solve::methods::nim::form::{Share, Takes};

/// Any number from `least` to `most` may be taken. The values are `least` zeros, `least` ones and so on, until they
/// begin again at `least + most`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub least: u64,
    pub most: u64,
}

impl Run {
    pub fn of(takes: &Takes) -> Option<Self> {
        let &[(least, most)] = takes.runs() else { return None };
        Some(Self { least, most })
    }

    #[inline]
    pub fn value(self, heap: u64) -> u64 {
        // Nim needs neither division, and they are most of the cost.
        let place = if heap < self.most { heap } else { heap % (self.least + self.most) };
        if self.least == 1 { place } else { place / self.least }
    }

    /// The options that have this value: the least heap and the count of each stretch of them.
    pub fn options(self, heap: u64, value: u64) -> impl Iterator<Item = (u64, u64)> {
        let [heap, value, least, most] = [heap, value, self.least, self.most].map(i128::from);
        let period = least + most;
        let offset = value.saturating_mul(least).min(period);
        [0, 1].into_iter().filter_map(move |back| {
            let base = (heap / period - back) * period;
            let first = (base + offset).max(heap - most).max(0);
            let end = (base + period.min(offset + least)).min(heap - least + 1);
            (first < end).then(|| (first as u64, (end - first) as u64))
        })
    }
}

/// A heap and its options hold each value up to its share once. So a heap at which the share grows has that share for
/// its value, and any other has the value of the heap that has just gone out of reach.
impl Share {
    /// The value, and how many jumps it took to find.
    pub(super) fn value(self, mut heap: u64, budget: &Budget) -> Result<(u64, u64), Stop> {
        for jumps in 1.. {
            let most = self.of(heap);
            let first = self.first_with(most) as u64;
            if heap == first {
                return Ok((most, jumps));
            }
            heap -= (heap - first).next_multiple_of(most + 1);
            check_now_and_then(jumps, budget)?;
        }
        unreachable!("the heap falls with each jump")
    }

    /// The one option that has this value, if there is any.
    pub(super) fn option(self, heap: u64, value: u64, budget: &Budget) -> Result<Option<u64>, Stop> {
        if value > self.of(heap) {
            return Ok(None);
        }
        let (lowest_option, mut at) = (heap - self.of(heap), self.first_with(value) as u64);
        for jumps in 1.. {
            let most = self.of(at);
            let last_alike = (self.first_with(most + 1) - 1).min(heap.into()) as u64;
            at = last_alike - (last_alike - at) % (most + 1);
            if at >= lowest_option {
                break;
            }
            // The least heap that cannot reach `at`.
            at = ((self.offset + self.divisor * i128::from(at)) / (self.divisor - self.factor) + 1) as u64;
            check_now_and_then(jumps, budget)?;
        }
        Ok((at < heap).then_some(at))
    }

    /// The least heap from which this many may be taken.
    fn first_with(self, most: u64) -> i128 {
        if most == 0 { 0 } else { (i128::from(most) * self.divisor - self.offset + self.factor - 1) / self.factor }
    }
}

fn check_now_and_then(count: u64, budget: &Budget) -> Result<(), Stop> {
    if count.is_multiple_of(1 << 16) { budget.check() } else { Ok(()) }
}
