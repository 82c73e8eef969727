//! Nim values of a subtraction game by marking each option: a step for each heap and take.

use super::values::Value;
use crate::limits::{Reservation, Stop};
use crate::solve::methods::nim::form::Takes;

/// So many heaps share each large take. Their options then come from one cache line, and not from a line each.
const GROUP: usize = 32;
/// Options are read so many at a time, as many processors let no read pass a write whose address is not yet known.
const READS_AT_ONCE: usize = 8;
/// The options of so many takes are fetched together, so that their cache misses overlap.
const TAKES_AT_ONCE: usize = 64;

#[derive(Default)]
pub(super) struct Marks {
    takes: Vec<usize>,
    /// For each value, the heaps of the current group that have it as an option. The length is a power of two.
    seen: Vec<[bool; GROUP]>,
    /// The first heap whose value may be too large for `seen`.
    fitted: usize,
}

impl Marks {
    /// Appends values until there are `length`. The vector has room for them.
    pub fn extend<T: Value>(
        &mut self,
        takes: &Takes,
        values: &mut Vec<T>,
        length: usize,
        memory: &mut Reservation,
    ) -> Result<(), Stop> {
        if self.takes.is_empty() {
            memory.make_room(&mut self.takes, takes.count() as usize)?;
            self.takes.extend(takes.iter().map(|take| take as usize));
        }
        if self.takes.len() < u64::BITS as usize {
            self.extend_in_a_word(values, length);
        }
        while values.len() < length {
            // Each heap of the group raises the largest value by one at most.
            let largest = values[self.fitted..].iter().max().map_or(0, |value| value.index());
            let more = (largest + 1 + GROUP).next_power_of_two().saturating_sub(self.seen.len());
            memory.make_room(&mut self.seen, more)?;
            self.seen.resize(self.seen.len() + more, [false; GROUP]);
            self.fitted = values.len();
            self.add_group(values, length.min(values.len() + GROUP));
        }
        Ok(())
    }

    /// With so few takes, a heap's options fit in one word.
    fn extend_in_a_word<T: Value>(&self, values: &mut Vec<T>, length: usize) {
        let mut fitting = 0;
        for heap in values.len()..length {
            while self.takes.get(fitting).is_some_and(|&take| take <= heap) {
                fitting += 1;
            }
            let seen = self.takes[..fitting].iter().fold(0_u64, |seen, take| seen | 1 << values[heap - take].index());
            values.push(T::from_index(seen.trailing_ones() as usize));
        }
    }

    fn add_group<T: Value>(&mut self, values: &mut Vec<T>, end: usize) {
        let (first, seen) = (values.len(), &mut self.seen[..]);
        let (small, large) = self.takes.split_at(self.takes.partition_point(|&take| take < GROUP));
        let (shared, too_large) = large.split_at(large.partition_point(|&take| take <= first));
        seen.fill([false; GROUP]);
        mark_for_group(values, shared, seen);
        for (lane, heap) in (first..end).enumerate() {
            for takes in [small, too_large] {
                let fitting = takes.iter().take_while(|&&take| take <= heap);
                fitting.for_each(|take| seen[values[heap - take].index()][lane] = true);
            }
            values.push(T::from_index(seen.iter().take_while(|heaps| heaps[lane]).count()));
        }
    }
}

/// Marks what these takes give to each of the next `GROUP` heaps.
#[inline(never)]
fn mark_for_group<T: Value>(values: &[T], takes: &[usize], seen: &mut [[bool; GROUP]]) {
    let Some(last) = seen.len().checked_sub(1) else { return };
    let mut fetched = [[T::from_index(0); GROUP]; TAKES_AT_ONCE];
    for takes in takes.chunks(TAKES_AT_ONCE) {
        for (options, take) in fetched.iter_mut().zip(takes) {
            options.copy_from_slice(&values[values.len() - take..][..GROUP]);
        }
        for options in &fetched[..takes.len()] {
            for (lane, options) in (0..GROUP).step_by(READS_AT_ONCE).zip(options.as_chunks::<READS_AT_ONCE>().0) {
                // The mask changes nothing, but spares a check of the index.
                for (offset, option) in options.map(|option| option.index() & last).into_iter().enumerate() {
                    seen[option][lane + offset] = true;
                }
            }
        }
    }
}
