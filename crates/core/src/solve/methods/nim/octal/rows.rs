//! The options of a whole block that the heaps before it give.

use fearless_simd::prelude::*;

use super::planes::{Row, transpose};
use super::splits::{Copies, Splits};
use super::{OctalKernel, apart};

impl OctalKernel {
    /// Leaves in the rows, for each heap, its witnesses and its splits into one of the first `anchors` rare parts and
    /// a heap that is already known. With `paired`, a thread of the current pool is offered half of the work.
    #[inline(always)]
    pub(super) fn fill_rows<S: Simd>(&mut self, simd: S, anchors: usize, paired: bool) {
        if self.splits.count() != anchors {
            self.splits = Splits::new(&self.rare[..anchors]);
        }
        let Self { code, planes, plans, splits, rows, other_rows, copies: [copies, other_copies], .. } = self;
        let fill = |rows: &mut [Row], copies: &mut Copies, own_rows: RowStride| {
            rows.fill(Row::default());
            apart(
                simd,
                #[inline(always)]
                || splits.mark(simd, planes, own_rows, copies, rows),
            );
            if code.unequal {
                rows[0] = Row::default();
            }
            apart(
                simd,
                #[inline(always)]
                || {
                    for (plan, row) in own_rows.of(plans.iter().zip(rows).filter(|(plan, _)| plan.reads() > 0)) {
                        plan.run(simd, planes.window(simd), row);
                    }
                },
            );
        };
        if paired {
            other_rows.resize(rows.len(), Row::default());
            rayon_core::join(
                || fill(rows, copies, RowStride { first: 0, step: 2 }),
                || fill(other_rows, other_copies, RowStride { first: 1, step: 2 }),
            );
            for (row, other) in rows.iter_mut().zip(other_rows) {
                row.0 = (row.load(simd) | other.load(simd)).into();
            }
        } else {
            fill(rows, copies, RowStride { first: 0, step: 1 });
        }
        for square in rows.as_chunks_mut().0 {
            transpose(simd, square);
        }
    }
}

/// The pieces of work that fall to one thread.
#[derive(Clone, Copy)]
pub(super) struct RowStride {
    first: usize,
    step: usize,
}

impl RowStride {
    #[inline(always)]
    pub fn of<T>(self, pieces: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        pieces.skip(self.first).step_by(self.step)
    }
}
