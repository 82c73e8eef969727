//! Large takes that change no value, such as 4, 8, 16, ... beside 1 and 2.
//!
//! An added move changes nothing unless it joins two heaps of the same value. Once the small takes have a proved
//! period, one period's worth of heaps tells whether a large take ever does.

use hashbrown::HashSet;

use super::table::HeapTable;
use crate::limits::Budget;
use crate::solve::methods::nim::form::{Form, Takes};

/// Takes up to each of these are tried as the ones that matter, if they number no more than `MOST_SMALL_TAKES`.
const SMALL: [u64; 3] = [1 << 3, 1 << 7, 1 << 11];
const MOST_SMALL_TAKES: u64 = 32;
const MOST_TAKES: u64 = 1 << 16;
const HEAPS_PER_WIDTH: u64 = 32;
const MOST_COMPARISONS: u64 = 1 << 24;

/// A periodic table of the small takes alone, if the others surely change none of its values.
pub(super) fn table_of_small_takes(takes: &Takes, budget: &Budget) -> Option<HeapTable> {
    SMALL.into_iter().find_map(|width| {
        let small = takes.up_to(width);
        if small == *takes || small.count() > MOST_SMALL_TAKES || takes.count() > MOST_TAKES {
            return None;
        }
        let largest = width * HEAPS_PER_WIDTH;
        let mut table = HeapTable::of_form(&Form::Subtraction { takes: small, complete: true }, largest, budget);
        while !table.covers(largest) {
            table.step().ok()?;
        }
        let repeat = table.repeat?;
        let length = repeat.preperiod + repeat.period;
        let large: HashSet<u64> = takes.iter().filter(|&take| take > width).map(|take| repeat.fold(take)).collect();
        let is_spare = |take: &u64| (0..length).all(|heap| table.get(heap) != table.get(heap + take));
        (large.len() as u64 * length <= MOST_COMPARISONS && large.iter().all(is_spare)).then_some(table)
    })
}
