//! Sets of starts.

use std::collections::VecDeque;
use std::ops::Range;

use crate::lang::starts::{Run, Starts};

/// Starts by their places, in ascending stretches that each lie within one run.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans(VecDeque<Range<usize>>);

impl FromIterator<Range<usize>> for Spans {
    fn from_iter<Ranges: IntoIterator<Item = Range<usize>>>(ranges: Ranges) -> Self {
        Self(ranges.into_iter().filter(|range| !range.is_empty()).collect())
    }
}

impl Spans {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    /// Takes the first starts, which have about `heaps` heaps between them.
    pub fn take_batch(&mut self, starts: &Starts, mut heaps: usize) -> Self {
        let mut batch = Self::default();
        while heaps > 0
            && let Some(span) = self.0.pop_front()
        {
            let width = starts.run_of(span.start).heap_count.max(1);
            let end = span.end.min(span.start + heaps.div_ceil(width));
            heaps = heaps.saturating_sub((end - span.start) * width);
            batch.0.push_back(span.start..end);
            if end < span.end {
                self.0.push_front(end..span.end);
            }
        }
        batch
    }

    pub fn retain_spans(&mut self, keep: impl FnMut(&Range<usize>) -> bool) {
        self.0.retain(keep);
    }

    /// Keeps the starts that `keep` says to. After an error it also keeps that start and all after it.
    #[inline]
    pub fn try_retain<E>(
        &mut self,
        starts: &Starts,
        mut keep: impl FnMut(&Run, usize) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut rest = std::mem::take(self);
        while let Some(span) = rest.0.pop_front() {
            let run = starts.run_of(span.start);
            for index in span.clone() {
                match (keep(run, index), self.0.back_mut()) {
                    (Ok(false), _) => {}
                    (Ok(true), Some(last)) if last.end == index && index > span.start => last.end += 1,
                    (Ok(true), _) => self.0.push_back(index..index + 1),
                    (Err(error), _) => {
                        self.0.push_back(index..span.end);
                        self.append(rest);
                        return Err(error);
                    }
                }
            }
        }
        Ok(())
    }
}
