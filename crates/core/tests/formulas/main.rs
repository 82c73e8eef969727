//! Formulas, their certificates, tables for rays, and counting without listing, each beside a plain method.
//!
//! `LASTMOVE_SEEDS=1000..2000` tries other random games.

mod certificates;
mod counting;
mod plain;
mod rays;
mod rules;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lastmove_core::{Host, Limits, Options, Report, Rules, Solution, SolutionFormat, Winner};
use serde_json::Value;

/// A clock that moves only when it is read, so that work stops at the same place on every machine.
#[derive(Default)]
struct CountingClock(AtomicU64);

impl Host for CountingClock {
    fn seconds(&self) -> f64 {
        self.0.fetch_add(1, Ordering::Relaxed) as f64
    }
}

/// Limits that allow so many readings of the clock.
fn readings(count: u32) -> Limits {
    let mut limits = Limits::default();
    (limits.host, limits.max_seconds) = (Arc::new(CountingClock::default()), Some(count.into()));
    limits
}

/// Rules with ` | ` for each line break.
fn parse(text: &str) -> Rules {
    Rules::parse(&text.replace(" | ", "\n")).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Every start's winner, by the one method or by all.
fn solve(text: &str, method: Option<&str>, limits: &Limits) -> Solution {
    let mut options = Options::default();
    (options.only_method, options.all_winners, options.max_detailed_starts) = (method.map(str::to_owned), true, 0);
    lastmove_core::solve(&parse(text), &options, limits).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn winners(solution: &Solution) -> Vec<Winner> {
    solution.starts().map(|start| start.winner).collect()
}

fn summary(solution: &Solution) -> Value {
    let (mut report, mut json) = (Report::default(), Vec::new());
    (report.format, report.summary, report.stats) = (SolutionFormat::Json, true, true);
    solution.write(&report, &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn seeds(count: u64) -> std::ops::Range<u64> {
    let written = std::env::var("LASTMOVE_SEEDS").unwrap_or(format!("0..{count}"));
    let (from, to) = written.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}
