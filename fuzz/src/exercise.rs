//! What a user's file goes through.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use lastmove_core::{Error, Host, Language, Limits, Options, Positions, Report, Rules, SolutionFormat, Source};

/// A clock that moves only when it is read, so that every run of one input is the same.
#[derive(Default)]
struct CountingClock(AtomicU32);

impl Host for CountingClock {
    fn seconds(&self) -> f64 {
        f64::from(self.0.fetch_add(1, Ordering::Relaxed)) / 50.0
    }
}

/// Reads the bytes as starts and as rules, and solves for a moment. Says whether that gave a solution.
pub fn exercise(bytes: &[u8]) -> bool {
    let results = [Positions::from_bytes(bytes, "starts").map(drop), solve(bytes)];
    for error in results.iter().filter_map(|result| result.as_ref().err()) {
        assert!(
            [Language::English, Language::Russian].iter().all(|&language| !error.render(language, false).is_empty())
        );
    }
    results[1].is_ok()
}

fn solve(bytes: &[u8]) -> Result<(), Error> {
    let (rules, mut limits) = (Rules::from_source(&Source::from_bytes(bytes)?)?, Limits::default());
    (limits.host, limits.max_seconds, limits.max_memory) = (Arc::new(CountingClock::default()), Some(1.0), 1 << 20);
    let (solution, mut report) = (lastmove_core::solve(&rules, &Options::default(), &limits)?, Report::default());
    for format in [SolutionFormat::Text, SolutionFormat::Json, SolutionFormat::Csv] {
        report.format = format;
        solution.write(&report, &mut std::io::sink()).unwrap();
    }
    Ok(())
}
