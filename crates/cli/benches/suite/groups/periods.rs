//! The rows of `tests/octal-periods.csv` that take the most heaps to prove, and the memory that a heap costs.

use std::fs;

use crate::Fallible;
use crate::measure::{self, in_repository, lastmove};
use crate::report::{Report, megabytes, seconds};

/// Shorter proofs are checked and not listed.
const LEAST_HEAPS_LISTED: u64 = 100_000;
const MOST_BYTES_PER_HEAP: f64 = 4.0;

pub fn run(report: &mut Report) -> Fallible {
    report.table(&["game", "preperiod", "period", "heaps", "time", "peak memory"]);
    for row in fs::read_to_string(in_repository("tests/octal-periods.csv"))?.lines().skip(1) {
        let [code, preperiod, period] = row.split(',').collect::<Vec<_>>()[..] else { return Err(row.into()) };
        let (preperiod, period): (u64, u64) = (preperiod.parse()?, period.parse()?);
        let upto = 2 * (preperiod + period) + 100;
        let moves = format!("octal {code}");
        let run = measure::run(
            lastmove(&["grundy", "--json", "--summary", "--moves", &moves]).arg(format!("--upto={upto}")),
        )?;
        let summary = run.json()?;
        let is_proved = summary["preperiod"] == preperiod && summary["period"] == period;
        report.require(is_proved, format!("{code} is proved to have period {period} from {preperiod}"));
        if upto >= LEAST_HEAPS_LISTED {
            report.row(&[&code, &preperiod, &period, &upto, &seconds(run.seconds), &megabytes(run.peak_bytes)]);
        }
    }
    memory(report)
}

/// The growth from a shorter run to a longer one, which leaves the constant out.
fn memory(report: &mut Report) -> Fallible {
    let (shorter, longer) = (1_u64 << 24, 1_u64 << 26);
    let folder = tempfile::tempdir()?;
    report.table(&["0.106", "2^24 heaps", "2^26 heaps", "bytes for each further heap"]);
    for (label, saves) in [("plain", false), ("with `--checkpoint`", true)] {
        let peak = |heaps: u64| -> Fallible<u64> {
            let mut command = lastmove(&["grundy", "--json", "--summary", "--moves", "octal 0.106"]);
            if saves {
                command.arg("--checkpoint").arg(folder.path().join("saved"));
            }
            Ok(measure::run(command.arg(format!("--upto={heaps}-1")))?.peak_bytes)
        };
        let (low, high) = (peak(shorter)?, peak(longer)?);
        let bytes = format!("{:.1}", (high as f64 - low as f64) / (longer - shorter) as f64);
        report.row(&[&label, &megabytes(low), &megabytes(high), &bytes]);
        let fits = bytes.parse::<f64>()? <= MOST_BYTES_PER_HEAP;
        report.require(fits, format!("a heap takes at most {MOST_BYTES_PER_HEAP} bytes ({label})"));
    }
    Ok(())
}
