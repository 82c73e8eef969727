//! A state: all that decides how a game can go on, as a flat slice of cells that tables can hash and compare.
//!
//! The cells are, in order: a header (the number of heaps and whose turn it is), the heaps, the memory variables,
//! the marks that `once` and the bans on last moves need, and under `forbid: revisit` the heaps that stood before.

use crate::game::Side;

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
