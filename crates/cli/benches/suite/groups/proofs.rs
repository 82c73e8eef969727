//! Proofs by pairing, whose checking should take time in proportion to their size.

use crate::Fallible;
use crate::measure::{lastmove, race, run as run_once};
use crate::report::{Report, megabytes, ratio, seconds};

/// How much dearer a byte may be in a proof ten times as large. Quadratic time would give 10; caches give some.
const MOST_GROWTH: f64 = 2.5;

const DIVISORS: &str = "if heap > 0: -> d for d in divisors(heap), *k for k in 2..N // heap";

pub fn run(report: &mut Report) -> Fallible {
    let divisors = ["prohibitions", "--moves", DIVISORS];
    let games: [(&str, &[&str], u64); 2] =
        [("six commands", &["prohibitions"], 1_000_000), ("divisors and multiples", &divisors, 100_000)];
    let folder = tempfile::tempdir()?;
    report.table(&[
        "game",
        "N",
        "proof",
        "solve and prove",
        "verify",
        "for each byte",
        "to the row above",
        "peak memory",
    ]);
    for (name, rules, largest) in games {
        let sizes = [largest / 100, largest / 10, largest];
        let path = |size: u64| folder.path().join(size.to_string());
        let command = |verb: &[&str], size: u64| {
            let mut command = lastmove(&verb[..1]);
            command.args(rules).args(["--set", &format!("N={size}"), "--json", "--summary", "--max-time", "0"]);
            command.args(&verb[1..]).arg(path(size));
            command
        };
        let solved = sizes.map(|size| run_once(&mut command(&["solve", "--proof"], size)));
        let checked = race(sizes.map(|size| command(&["verify"], size)))?;
        let mut last_cost: Option<f64> = None;
        for ((size, solved), checked) in sizes.into_iter().zip(solved).zip(checked) {
            let (solved, bytes) = (solved?, std::fs::metadata(path(size))?.len());
            let cost = checked.cpu_seconds / bytes as f64;
            let growth = last_cost.replace(cost).map(|last| cost / last);
            report.row(&[
                &name,
                &size,
                &megabytes(bytes),
                &seconds(solved.cpu_seconds),
                &seconds(checked.cpu_seconds),
                &format!("{:.0} ns", cost * 1e9),
                &growth.map_or(String::new(), ratio),
                &megabytes(checked.peak_bytes),
            ]);
            let counts = checked.json()?["counts"].take();
            let is_whole = counts["unknown"] == 0 && counts == solved.json()?["counts"];
            report.require(is_whole, format!("{name}, N = {size}: every start is proved"));
            let is_linear = growth.is_none_or(|growth| growth <= MOST_GROWTH);
            report.require(is_linear, format!("{name}, N = {size}: a byte costs at most {MOST_GROWTH} times as much"));
        }
    }
    report.note("Times are CPU times.");
    Ok(())
}
