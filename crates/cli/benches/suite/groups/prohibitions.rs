//! Games with prohibitions, beside plain search: recursion over a bit mask, with no table, moves in ascending order.

use std::process::Command;

use serde_json::Value;

use crate::Fallible;
use crate::measure::{Run, lastmove, race, run, run_allowing, timed};
use crate::report::{Report, megabytes, ratio, seconds};

/// Petya's digit and Vanya's.
const GAMES: [[u64; 2]; 2] = [[3, 2], [2, 3]];

fn plain_wins(moves: &[[u64; 64]; 2], at: usize, player: usize, free: u64) -> bool {
    let mut left = moves[player][at] & free;
    while left != 0 {
        let to = left.trailing_zeros() as usize;
        if !plain_wins(moves, to, 1 - player, free & !(1 << to)) {
            return true;
        }
        left &= left - 1;
    }
    false
}

/// The starts that Petya wins, and the seconds that it took.
pub fn plain_search(digits: [u64; 2], last: u64) -> (Vec<u64>, f64) {
    let moves = digits.map(|digit| {
        std::array::from_fn(|from| {
            let from = from as u64;
            let prepended = digit * if from < 10 { 10 } else { 100 } + from;
            let all =
                [from + digit, from.saturating_sub(digit), from * digit, from / digit, 10 * from + digit, prepended];
            all.into_iter().filter(|to| (1..=last).contains(to)).fold(0, |mask, to| mask | 1 << to)
        })
    });
    timed(|| (1..=last).filter(|&start| plain_wins(&moves, start as usize, 0, !(1 << start))).collect())
}

fn six_commands(digits: [u64; 2], last: u64, flags: &[&str]) -> Command {
    let [petya, vanya] =
        digits.map(|digit| format!("+{digit}, -{digit}, *{digit}, //{digit}, append {digit}, prepend {digit}"));
    let mut command = lastmove(&["solve", "--forbid", "revisit", "--stats"]);
    command.args(["--numbers", &format!("1..{last}"), "--start", &format!("S for S in 1..{last}")]);
    command.args(["--moves", &format!("Petya: {petya}"), "--moves", &format!("Vanya: {vanya}")]).args(flags);
    command
}

/// The starts whose winner is given as `name`.
pub fn starts_of(run: &Run, name: &str) -> Fallible<Vec<u64>> {
    let json = run.json()?;
    let starts = json["starts"].as_array().ok_or("no starts")?.iter().filter(|start| start["winner"] == name);
    Ok(starts.filter_map(|start| start["position"][0].as_u64()).collect())
}

fn positions(run: &Run) -> Fallible<Value> {
    Ok(run.json()?["stats"]["positions"].take())
}

pub fn everyday(report: &mut Report) -> Fallible {
    report.table(&["game", "N", "lastmove, 1 thread", "memory", "plain search at N = 39", "ratio"]);
    let mut quickest_plain = f64::MAX;
    for digits in GAMES {
        let game = format!("Petya has {}", digits[0]);
        let (expected, plain) = plain_search(digits, 39);
        let large_flags = ["--threads", "1", "--json", "--summary", "--ask", "won: count where Petya wins"];
        let [small, large] = race([
            six_commands(digits, 39, &["--threads", "1", "--json"]),
            six_commands(digits, 1_000_000, &large_flags),
        ])?;
        for (last, run) in [("39", &small), ("1,000,000", &large)] {
            let (time, memory) = (seconds(run.seconds), megabytes(run.peak_bytes));
            report.row(&[&game, &last, &time, &memory, &seconds(plain), &ratio(plain / run.seconds)]);
        }
        report.require(starts_of(&small, "Petya")? == expected, format!("{game}: the winners are plain search's"));
        report.require(4.0 * small.seconds <= plain, format!("{game}: N = 39 is 4 times as fast as plain search"));
        report.require(large.seconds < plain, format!("{game}: N = 1,000,000 is quicker than plain search at 39"));
        report.require(large.peak_bytes < 500_000_000, format!("{game}: N = 1,000,000 takes under 500 MB"));
        quickest_plain = quickest_plain.min(plain);
    }
    let [juniper] = race([lastmove(&["solve", "juniper-green", "--set", "N=100000", "--threads", "1", "--json"])])?;
    let (time, memory, gain) =
        (seconds(juniper.seconds), megabytes(juniper.peak_bytes), quickest_plain / juniper.seconds);
    report.row(&[&"Juniper Green", &"100,000", &time, &memory, &seconds(quickest_plain), &ratio(gain)]);
    report.require(gain > 1.0, "Juniper Green at N = 100,000 is quicker than plain search at 39");
    Ok(())
}

pub fn frontier(report: &mut Report) -> Fallible {
    report.table(&[
        "game",
        "N = 55",
        "positions",
        "memory",
        "plain search at N = 41",
        "times as long",
        "unknown at N = 1001",
    ]);
    for (digits, most_unknown) in GAMES.into_iter().zip([125, 222]) {
        let game = format!("Petya has {}", digits[0]);
        let (expected, plain) = plain_search(digits, 41);
        let small = run(&mut six_commands(digits, 41, &["--json"]))?;
        let hard = run(&mut six_commands(digits, 55, &["--json", "--max-time", "0", "--max-memory", "3500M"]))?;
        let wide = run_allowing(&mut six_commands(digits, 1001, &["--json", "--max-time", "5"]), &[0, 3])?;
        let (unknown, times) = (starts_of(&wide, "unknown")?.len(), hard.seconds / plain);
        let (time, memory) = (seconds(hard.seconds), megabytes(hard.peak_bytes));
        report.row(&[&game, &time, &positions(&hard)?, &memory, &seconds(plain), &ratio(times), &unknown]);
        report.require(starts_of(&small, "Petya")? == expected, format!("{game}: the winners are plain search's"));
        report.require(times <= 5.0, format!("{game}: N = 55 takes at most 5 times plain search at 41"));
        report.require(hard.peak_bytes < 4_000_000_000, format!("{game}: N = 55 takes under 4 GB"));
        report.require(unknown <= most_unknown, format!("{game}: at most {most_unknown} starts of 1001 are unknown"));
    }
    Ok(())
}

/// Raises N until some start is not settled within a minute.
pub fn reach(report: &mut Report) -> Fallible {
    report.table(&["game", "N", "time", "Petya wins"]);
    for digits in GAMES {
        for last in 26.. {
            let run = run_allowing(&mut six_commands(digits, last, &["--json", "--max-time", "60"]), &[0, 3])?;
            let (won, unknown) = (starts_of(&run, "Petya")?, starts_of(&run, "unknown")?);
            let winners = match won.len() as u64 == last {
                _ if !unknown.is_empty() => format!("{won:?}, with {unknown:?} unknown"),
                true => "all".to_owned(),
                false => format!("{won:?}"),
            };
            report.row(&[&format!("Petya has {}", digits[0]), &last, &seconds(run.seconds), &winners]);
            if !unknown.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
