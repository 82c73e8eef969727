//! A state: all that decides how a game can go on, as a flat slice of cells that tables can hash and compare.
//!
//! The cells are, in order: a header (the number of heaps and whose turn it is), the heaps, the memory variables,
//! the marks that `once` and the bans on last moves need, and under `forbid: revisit` the heaps that stood before.

use super::Side;

/// A borrowed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<'a>(pub &'a [i64]);

pub(crate) fn header(heap_count: usize, mover: Side) -> i64 {
    (heap_count as i64) << 1 | mover as i64
}

impl<'a> State<'a> {
    #[inline]
    pub fn mover(self) -> Side {
        if self.0[0] & 1 == 0 { Side::First } else { Side::Second }
    }

    #[inline]
    pub fn heaps(self) -> &'a [i64] {
        &self.0[1..self.heaps_end()]
    }

    /// Memory, marks and history.
    #[inline]
    pub fn after_heaps(self) -> &'a [i64] {
        &self.0[self.heaps_end()..]
    }

    #[inline]
    fn heaps_end(self) -> usize {
        1 + (self.0[0] >> 1) as usize
    }
}

/// The heaps that stood before the present ones, in ascending order, one after another. Those with fewer heaps are
/// left out, as they cannot come back.
#[derive(Clone, Copy)]
pub(crate) struct History<'a>(pub &'a [i64]);

impl History<'_> {
    /// The cell at which `heaps` stands, or would stand.
    #[inline]
    fn place(self, heaps: &[i64]) -> usize {
        let width = heaps.len().max(1);
        let (mut low, mut high) = (0, self.0.len() / width);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if &self.0[middle * width..][..width] < heaps { (middle + 1, high) } else { (low, middle) };
        }
        low * width
    }

    /// Whether a move from `present` to `heaps` would be a revisit.
    #[inline]
    pub fn forbids(self, present: &[i64], heaps: &[i64]) -> bool {
        // A call to `memcmp` would cost more than comparing these few heaps.
        let begins =
            |cells: &[i64]| cells.len() >= heaps.len() && heaps.iter().zip(cells).all(|(one, other)| one == other);
        begins(present) || begins(&self.0[self.place(heaps)..])
    }

    /// Appends the history as it is after a move from `present`.
    #[inline]
    pub fn write_after(self, present: &[i64], cells: &mut Vec<i64>) {
        let (before, after) = self.0.split_at(self.place(present));
        [before, present, after].into_iter().for_each(|part| cells.extend_from_slice(part));
    }
}
