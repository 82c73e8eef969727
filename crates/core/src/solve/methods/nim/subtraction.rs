//! Nim values of subtraction games, by whichever of three loops suits the set.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};

use super::marks::Marks;
use super::values::Value;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::nim::form::Takes;

/// With more values than this, [`Planes`] would take over four bytes a heap.
const MOST_PLANES: usize = 16;

pub(super) struct SubtractionKernel {
    takes: Takes,
    /// No heap from here on will be asked for.
    horizon: usize,
    method: Method,
    memory: Reservation,
}

enum Method {
    Marks(Marks),
    Counts(Counts),
    Planes(Box<Planes>),
}

impl SubtractionKernel {
    /// `takes` are all below `horizon`.
    pub fn new(takes: Takes, horizon: usize, budget: &Budget) -> Self {
        let method = if takes.count() > 8 * takes.runs().len() as u64 {
            Method::Counts(Counts::default())
        } else if takes.count() > (takes.largest() / 128).max(256) {
            Method::Planes(Box::default())
        } else {
            Method::Marks(Marks::default())
        };
        Self { takes, horizon, method, memory: budget.empty_reservation() }
    }

    /// A rough count.
    pub fn steps_per_heap(&self) -> u64 {
        8 + match self.method {
            Method::Marks(_) => self.takes.count(),
            Method::Counts(_) => 8 * self.takes.runs().len() as u64,
            Method::Planes(_) => self.takes.largest() / 256,
        }
    }

    /// Appends values until there are `length`. The vector has room for them.
    pub fn extend<T: Value>(&mut self, values: &mut Vec<T>, length: usize, budget: &Budget) -> Result<(), Stop> {
        let Self { takes, horizon, method, memory } = self;
        while values.len() < length {
            match method {
                Method::Marks(marks) => marks.extend(takes, values, length, memory)?,
                Method::Counts(counts) => counts.extend(takes, values, length, memory)?,
                Method::Planes(planes) => {
                    planes.make_room(takes, length.saturating_add(takes.largest() as usize).min(*horizon), memory)?;
                    // After a checkpoint the planes have all its heaps to catch up with.
                    budget.check()?;
                    let end = length.min(planes.heap + (1 << 10));
                    dispatch!(Level::new(), _ => planes.extend(values, end));
                    if planes.heap < end {
                        *method = Method::Marks(Marks::default());
                    }
                }
            }
        }
        Ok(())
    }
}

/// Counts the options of each value while the runs slide along: two steps for each run.
#[derive(Default)]
struct Counts {
    /// The next heap whose options are to be counted.
    heap: usize,
    /// For each value so far: how many options have it, and whether it is in `vacant`.
    tallies: Vec<(u32, bool)>,
    /// Every value so far that no option has, and some that have come back since.
    vacant: BinaryHeap<Reverse<u32>>,
}

impl Counts {
    fn extend<T: Value>(
        &mut self,
        takes: &Takes,
        values: &mut Vec<T>,
        length: usize,
        memory: &mut Reservation,
    ) -> Result<(), Stop> {
        for heap in self.heap..length {
            for &(first, last) in takes.runs().iter().take_while(|run| run.0 <= heap as u64) {
                self.tallies[values[heap - first as usize].index()].0 += 1;
                if last < heap as u64 {
                    let value = values[heap - last as usize - 1].index();
                    let (count, queued) = &mut self.tallies[value];
                    *count -= 1;
                    if *count == 0 && !std::mem::replace(queued, true) {
                        self.vacant.push(Reverse(value as u32));
                    }
                }
            }
            let value = self.least_vacant(memory)?;
            if heap == values.len() {
                values.push(T::from_index(value));
            }
            self.heap = heap + 1;
        }
        Ok(())
    }

    fn least_vacant(&mut self, memory: &mut Reservation) -> Result<usize, Stop> {
        while let Some(&Reverse(value)) = self.vacant.peek() {
            let (count, queued) = &mut self.tallies[value as usize];
            if *count == 0 {
                return Ok(value as usize);
            }
            *queued = false;
            self.vacant.pop();
        }
        let value = self.tallies.len();
        memory.make_room(&mut self.tallies, 1)?;
        self.tallies.push((0, true));
        self.vacant.push(Reverse(value as u32));
        Ok(value)
    }
}

/// For a dense set with small values, such as the primes: each heap adds the whole set, shifted, to a bit plane of the
/// heaps that have its value as an option.
#[derive(Default)]
struct Planes {
    /// The next heap to be added.
    heap: usize,
    /// The set as bits, after one empty word.
    takes: Vec<u64>,
    planes: [Vec<u64>; MOST_PLANES],
}

impl Planes {
    fn make_room(&mut self, takes: &Takes, heaps: usize, memory: &mut Reservation) -> Result<(), Stop> {
        if self.takes.is_empty() {
            let words = takes.largest() as usize / 64 + 3;
            memory.make_room(&mut self.takes, words)?;
            self.takes.resize(words, 0);
            takes.iter().for_each(|take| self.takes[take as usize / 64 + 1] |= 1 << (take % 64));
        }
        for plane in &mut self.planes {
            let more = heaps.div_ceil(64).saturating_sub(plane.len());
            memory.make_room(plane, more)?;
            plane.resize(plane.len() + more, 0);
        }
        Ok(())
    }

    /// Stops early at a value that has no plane.
    #[inline(always)]
    fn extend<T: Value>(&mut self, values: &mut Vec<T>, length: usize) {
        for heap in self.heap..length {
            let (word, bit) = (heap / 64, heap % 64);
            let missing = || self.planes.iter().position(|plane| plane[word] >> bit & 1 == 0);
            let value = values.get(heap).map(|known| known.index()).or_else(missing);
            let Some(value @ ..MOST_PLANES) = value else { return };
            let first = values.len() / 64;
            let shifted = self.takes.get(first - word..).unwrap_or_default();
            for (options, (below, takes)) in
                self.planes[value][first..].iter_mut().zip(shifted.iter().zip(shifted.get(1..).unwrap_or_default()))
            {
                *options |= takes << bit | below >> 1 >> (63 - bit);
            }
            if heap == values.len() {
                values.push(T::from_index(value));
            }
            self.heap = heap + 1;
        }
    }
}
