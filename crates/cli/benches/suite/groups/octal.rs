//! Long runs of splitting games, beside Piotr Beling's `ogsolve` with its best method for each game.

use std::process::Command;

use crate::Fallible;
use crate::measure::{self, Run, lastmove, race};
use crate::report::{Report, geometric_mean, megabytes, ratio, seconds};

const PEER_VERSION: &str = "0.0.7";
const LEAST_MEAN_RATIO: f64 = 2.5;

/// The code, the heaps as a power of two, the peer's method, and the largest value with the first heap that has it.
const GAMES: [(&str, u32, &str, [u64; 2]); 5] = [
    ("0.6", 20, "rc", [302, 671_288]),
    ("0.161", 21, "rc", [141, 292_364]),
    ("0.106", 24, "rc2s", [28, 13_949_626]),
    ("0.354", 22, "rc", [113, 1152]),
    ("0.007", 16, "naive", [722, 65_462]),
];
const GRUNDYS_GAME: &str = "split(k, heap - k) for k in 1..heap - 1 if 2*k < heap";

pub fn run(report: &mut Report) -> Fallible {
    let version = measure::run(peer().arg("--version")).map(|run| run.output).unwrap_or_default();
    if !version.trim_end().ends_with(PEER_VERSION) {
        return Err(format!("run `cargo install ogsolve --version {PEER_VERSION}`, or set OGSOLVE to its path").into());
    }
    report.table(&["game", "heaps", "ogsolve", "lastmove", "faster", "on one thread", "by CPU time", "peak memory"]);
    let mut ratios: [Vec<f64>; 3] = Default::default();
    for (code, power, method, largest) in GAMES {
        let (moves, last) = (format!("octal {code}"), (1_u64 << power) - 1);
        let mut ogsolve = peer();
        ogsolve.args([code, "-m", method, "-n", &last.to_string()]);
        let [theirs, ours, alone] =
            race([ogsolve, summary(&moves, last, &[]), summary(&moves, last, &["--threads", "1"])])?;
        let gains =
            [theirs.seconds / ours.seconds, theirs.seconds / alone.seconds, theirs.cpu_seconds / alone.cpu_seconds];
        let [faster, on_one_thread, by_cpu] = gains.map(ratio);
        report.row(&[
            &code,
            &format!("2^{power}"),
            &format!("{} ({method})", seconds(theirs.seconds)),
            &seconds(ours.seconds),
            &faster,
            &on_one_thread,
            &by_cpu,
            &megabytes(ours.peak_bytes),
        ]);
        ratios.iter_mut().zip(gains).for_each(|(ratios, gain)| ratios.push(gain));
        report.require(gains[0] >= 1.0, format!("{code} is no slower than ogsolve"));
        report.require(has_largest(&ours, largest)?, format!("{code} has its largest value {largest:?}"));
        let has_same_values = theirs.output.contains(&format!("checksum: {:X}", checksum(&moves, last)?));
        report.require(has_same_values, format!("the values of {code} have ogsolve's checksum"));
    }
    let means = ratios.map(|ratios| geometric_mean(&ratios));
    let [faster, on_one_thread, by_cpu] = means.map(ratio);
    report.row(&[&"geometric mean", &"", &"", &"", &faster, &on_one_thread, &by_cpu, &""]);
    report.require(means[0] >= LEAST_MEAN_RATIO, format!("the mean is {LEAST_MEAN_RATIO} times ogsolve's speed"));
    grundys_game(report)
}

/// The peer cannot play it, so the baseline is the octal game that is most like it.
fn grundys_game(report: &mut Report) -> Fallible {
    let last = (1 << 21) - 1;
    let [grundy, octal] = race([summary(GRUNDYS_GAME, last, &[]), summary("octal 0.6", last, &[])])?;
    let share = grundy.seconds / octal.seconds;
    report.note(format!(
        "Grundy's game below 2^21: {}, {} the time of 0.6 below 2^21, in {}.",
        seconds(grundy.seconds),
        ratio(share),
        megabytes(grundy.peak_bytes)
    ));
    report.require(has_largest(&grundy, [231, 763_622])?, "Grundy's game has its largest value 231 first at 763622");
    report.require(share <= 2.0, "Grundy's game takes at most twice the time of 0.6");
    Ok(())
}

fn peer() -> Command {
    Command::new(std::env::var_os("OGSOLVE").unwrap_or("ogsolve".into()))
}

fn summary(moves: &str, last: u64, more: &[&str]) -> Command {
    lastmove(&[&["grundy", "--moves", moves, "--upto", &last.to_string(), "--json", "--summary"], more].concat())
}

fn has_largest(run: &Run, [value, heap]: [u64; 2]) -> Fallible<bool> {
    let summary = run.json()?;
    Ok(summary["max"] == value && summary["max_at"] == heap)
}

/// What the peer prints for all the values: the two sums of a Fletcher checksum, each modulo 2^16.
fn checksum(moves: &str, last: u64) -> Fallible<u32> {
    let run = measure::run(&mut lastmove(&["grundy", "--moves", moves, "--upto", &last.to_string(), "--json"]))?;
    let (mut sum, mut sum_of_sums) = (0, 0);
    for value in run.output.split(['[', ']']).nth(1).unwrap_or_default().split(',') {
        sum = (sum + value.parse::<u32>()?) % (1 << 16);
        sum_of_sums = (sum_of_sums + sum) % (1 << 16);
    }
    Ok(sum_of_sums << 16 | sum)
}
