//! The set of a subtraction game, as runs, so that `1..10^18` costs no more than `{1}`.

/// Positive numbers: how many counters a move may take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Takes {
    /// The first and last of each run, ascending, with a gap after each.
    runs: Vec<(u64, u64)>,
}

impl Takes {
    /// The union of these runs. Empty ones are dropped.
    pub fn from_runs(mut runs: Vec<(u64, u64)>) -> Self {
        runs.retain(|(first, last)| first <= last);
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let joins = next.0 <= run.1.saturating_add(1);
            if joins {
                run.1 = run.1.max(next.1);
            }
            joins
        });
        Self { runs }
    }

    pub fn runs(&self) -> &[(u64, u64)] {
        &self.runs
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|&(first, last)| first..=last)
    }

    pub fn count(&self) -> u64 {
        self.runs.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub fn smallest(&self) -> Option<u64> {
        self.runs.first().map(|run| run.0)
    }

    /// 0 if there is none.
    pub fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.1)
    }

    pub fn up_to(&self, limit: u64) -> Self {
        Self::from_runs(self.runs.iter().map(|&(first, last)| (first, last.min(limit))).collect())
    }
}

impl FromIterator<u64> for Takes {
    fn from_iter<I: IntoIterator<Item = u64>>(takes: I) -> Self {
        Self::from_runs(takes.into_iter().map(|take| (take, take)).collect())
    }
}
