//! The options of a whole block that the heaps before it give.

use fearless_simd::prelude::*;

use super::planes::{BLOCK, Planes, Row, transpose};
use super::{Breaker, RarePart, apart};

/// How many planes are read for one look at a rare part. As many as the registers hold.
const PLANES_AT_ONCE: usize = 8;

impl Breaker {
    /// Leaves in the rows, for each heap, its witnesses and its splits into one of the first `anchors` rare parts and
    /// a heap that is already known. With `paired`, a thread of the current pool is offered half of the work.
    #[inline(always)]
    pub(super) fn fill_rows<S: Simd>(&mut self, simd: S, anchors: usize, paired: bool) {
        let Self { code, planes, plans, rare, rows, other_rows, .. } = self;
        let fill = |rows: &mut [Row], turn: Turn| {
            rows.fill(Row::default());
            apart(
                simd,
                #[inline(always)]
                || add_splits(simd, planes, &rare[..anchors], turn, rows),
            );
            if code.unequal {
                rows[0] = Row::default();
            }
            apart(
                simd,
                #[inline(always)]
                || {
                    for (plan, row) in turn.of(plans.iter().zip(rows).filter(|(plan, _)| plan.reads() > 0)) {
                        plan.run(simd, planes.window(simd), row);
                    }
                },
            );
        };
        if paired {
            other_rows.resize(rows.len(), Row::default());
            rayon_core::join(
                || fill(rows, Turn { first: 0, step: 2 }),
                || fill(other_rows, Turn { first: 1, step: 2 }),
            );
            for (row, other) in rows.iter_mut().zip(other_rows) {
                row.0 = (row.load(simd) | other.load(simd)).into();
            }
        } else {
            fill(rows, Turn { first: 0, step: 1 });
        }
        for square in rows.as_chunks_mut().0 {
            transpose(simd, square);
        }
    }
}

/// The pieces of work that fall to one thread.
#[derive(Clone, Copy)]
struct Turn {
    first: usize,
    step: usize,
}

impl Turn {
    #[inline(always)]
    fn of<T>(self, pieces: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        pieces.skip(self.first).step_by(self.step)
    }
}

/// Marks, in each value's row, the heaps that reach it by a split into one of these parts and a known heap.
#[inline(always)]
fn add_splits<S: Simd>(simd: S, planes: &Planes, parts: &[RarePart], turn: Turn, rows: &mut [Row]) {
    let (window, Some(last_row)) = (planes.window(simd), rows.len().checked_sub(1)) else { return };
    let same = |size: usize| move |a: &RarePart, b: &RarePart| a.distance.div_ceil(size) == b.distance.div_ceil(size);
    let mut present = Vec::with_capacity(rows.len());
    for parts in turn.of(parts.chunk_by(same(BLOCK))) {
        planes.list_values(parts[0].distance.next_multiple_of(BLOCK), &mut present);
        let Some(&last) = present.last() else { continue };
        present.resize(present.len().next_multiple_of(PLANES_AT_ONCE), last);
        for values in present.as_chunks::<PLANES_AT_ONCE>().0 {
            let values = values.map(usize::from);
            for neighbours in parts.chunk_by(same(64)) {
                let mut stretches = [window.stretch(0); PLANES_AT_ONCE];
                for (stretch, &value) in stretches.iter_mut().zip(&values) {
                    *stretch = window.stretch(planes.address(value as u16, neighbours[0].distance));
                }
                for &part in neighbours {
                    // All reads come before the writes, which they could otherwise have to wait for.
                    let row_of = |index: usize| (values[index] ^ usize::from(part.value)) & last_row;
                    let mut found = [Row::default().load(simd); PLANES_AT_ONCE];
                    for index in 0..PLANES_AT_ONCE {
                        found[index] =
                            rows[row_of(index)].load(simd) | stretches[index].row(part.distance.wrapping_neg());
                    }
                    for index in 0..PLANES_AT_ONCE {
                        rows[row_of(index)].0 = found[index].into();
                    }
                }
            }
        }
    }
}
