//! The cases `tests/cases/formula-*` beside plain search at N = 39, and Project Euler 260 beside a sieve for it alone.

use std::process::Command;

use serde_json::Value;

use super::big::agrees;
use super::prohibitions::plain_search;
use crate::Fallible;
use crate::measure::{in_repository, lastmove, race, timed};
use crate::report::{Report, megabytes, ratio, seconds};

const PROVED_CASES: [&str; 6] = ["wythoff", "fibonacci-nim", "moore", "empty-and-divide", "lieges", "count-by-values"];
const MOST_TIMES_PLAIN_SEARCH: f64 = 5.0;
const MOST_BYTES: u64 = 1_000_000_000;
const MOST_TIMES_SIEVE: f64 = 10.0;

fn on_case(command: &str, name: &str, flags: &[&str]) -> Command {
    let mut command = lastmove(&[command, "--json"]);
    command.arg(in_repository(&format!("tests/cases/{name}.game"))).args(flags);
    command
}

pub fn run(report: &mut Report) -> Fallible {
    let (_, plain) = plain_search([3, 2], 39);
    report.table(&["case", "solve", "formula", "peak memory", "plain search at N = 39", "the slower to that"]);
    for name in PROVED_CASES {
        let case = format!("formula-{name}");
        let runs: Value = serde_json::from_slice(&std::fs::read(in_repository(&format!("tests/cases/{case}.json")))?)?;
        let expected = &runs["runs"][0];
        let is_count = expected.get("answers").is_some();
        let [solved] = race([on_case("solve", &case, if is_count { &["--summary"] } else { &[] })])?;
        let formula = if is_count { None } else { race([on_case("formula", &case, &[])])?.into_iter().next() };
        let both = || formula.iter().chain([&solved]);
        let times = both().map(|run| run.cpu_seconds).fold(0.0, f64::max) / plain;
        let bytes = both().map(|run| run.peak_bytes).max().unwrap_or(0);
        let formula_time = formula.as_ref().map(|run| seconds(run.cpu_seconds)).unwrap_or_default();
        let (time, share) = (seconds(solved.cpu_seconds), format!("{times:.3}x"));
        report.row(&[&name, &time, &formula_time, &megabytes(bytes), &seconds(plain), &share]);
        report.require(agrees(&solved.json()?, expected), format!("{name} gives its expected result"));
        if let Some(formula) = &formula {
            report.require(formula.json()?["status"] == "proved", format!("{name} has a proved formula"));
        }
        let is_cheap = times <= MOST_TIMES_PLAIN_SEARCH && bytes < MOST_BYTES;
        report.require(is_cheap, format!("{name} takes at most {MOST_TIMES_PLAIN_SEARCH} times plain search, in 1 GB"));
    }
    euler_260(report)
}

fn euler_260(report: &mut Report) -> Fallible {
    let sieves = [(); 3].map(|()| timed(|| sieve(std::hint::black_box(1000))));
    let plain = sieves.iter().map(|&(_, seconds)| seconds).fold(f64::MAX, f64::min);
    let [run] = race([on_case("solve", "rays-euler-260", &["--summary"])])?;
    let times = run.cpu_seconds / plain;
    report.table(&["case", "lastmove", "peak memory", "a sieve for it alone", "times as long"]);
    report.row(&[&"Euler 260", &seconds(run.cpu_seconds), &megabytes(run.peak_bytes), &seconds(plain), &ratio(times)]);
    report.require(run.json()?["answers"]["lost"][0] == sieves[0].0, "Euler 260 has the sieve's answer");
    report.require(times <= MOST_TIMES_SIEVE, format!("Euler 260 takes at most {MOST_TIMES_SIEVE} times the sieve"));
    Ok(())
}

/// The sum of the lost sorted triples, with a flag for each line that has a lost position.
fn sieve(most: usize) -> usize {
    let side = most + 1;
    let (mut taken, mut sum) = ([(); 3].map(|()| vec![false; side * side]), 0);
    for x in 0..side {
        for y in x..side {
            for z in y..side {
                // By how many heaps a move takes from, less one: what such a move leaves the same.
                let lines =
                    [(0, x, y), (0, x, z), (0, y, z), (1, y - x, z), (1, z - x, y), (1, z - y, x), (2, y - x, z - x)];
                if !lines.iter().any(|&(kind, first, second)| taken[kind][first * side + second]) {
                    lines.iter().for_each(|&(kind, first, second)| taken[kind][first * side + second] = true);
                    sum += x + y + z;
                }
            }
        }
    }
    sum
}
