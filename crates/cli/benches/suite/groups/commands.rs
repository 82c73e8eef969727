//! Games with prohibitions whose commands are drawn at random: how many starts stay open after a fixed time.
//!
//! `SEED` picks the games. Where `BASELINE` names another lastmove program, that plays them too.

use std::process::Command;

use fastrand::Rng;

use super::prohibitions::starts_of;
use crate::Fallible;
use crate::measure::{in_english, lastmove, run_allowing};
use crate::report::{Report, megabytes, seconds};

const GAMES: usize = 24;
const STARTS: usize = 100;
const FLAGS: &str = "--forbid revisit --numbers 1..100 --json --max-time 10 --max-memory 2G --threads 2";

fn random_commands(random: &mut Rng) -> String {
    let steps = ["+", "-"].into_iter().flat_map(|sign| (1..=7).map(move |step| format!("{sign}{step}")));
    let others =
        ["*", "//", "append ", "prepend "].into_iter().flat_map(|it| (2..=4).map(move |by| format!("{it}{by}")));
    let count = random.usize(3..=6);
    random.choose_multiple(steps.chain(others), count).join(", ")
}

pub fn run(report: &mut Report) -> Fallible {
    let mut random = Rng::with_seed(std::env::var("SEED").map_or(Ok(1), |seed| seed.parse())?);
    let (baseline, mut open, mut baseline_open) = (std::env::var_os("BASELINE"), 0, 0);
    report.table(&["Petya", "Vanya", "open", "time", "memory", "open in the baseline"]);
    for _ in 0..GAMES {
        let [petya, vanya] = [0; 2].map(|_| random_commands(&mut random));
        let solve = |mut command: Command| {
            command.arg("solve").args(FLAGS.split(' ')).args(["--start", &format!("S for S in 1..{STARTS}")]);
            command.args(["--moves", &format!("Petya: {petya}"), "--moves", &format!("Vanya: {vanya}")]);
            run_allowing(&mut command, &[0, 3])
        };
        let own = solve(lastmove(&[]))?;
        let (unknown, mut other_unknown) = (starts_of(&own, "unknown")?, String::new());
        open += unknown.len();
        if let Some(other) = baseline.as_ref().map(|program| solve(in_english(program))).transpose()? {
            for (winner, loser) in [("Petya", "Vanya"), ("Vanya", "Petya")] {
                let (won, lost) = (starts_of(&own, winner)?, starts_of(&other, loser)?);
                if won.iter().any(|start| lost.contains(start)) {
                    report.require(false, format!("{petya} against {vanya}: the baseline finds the same winners"));
                }
            }
            let count = starts_of(&other, "unknown")?.len();
            (baseline_open, other_unknown) = (baseline_open + count, count.to_string());
        }
        report.row(&[
            &petya,
            &vanya,
            &unknown.len(),
            &seconds(own.seconds),
            &megabytes(own.peak_bytes),
            &other_unknown,
        ]);
    }
    let share = format!("{:.1}% settled", 100.0 - 100.0 * open as f64 / (GAMES * STARTS) as f64);
    report.row(&[
        &"all",
        &share,
        &open,
        &"",
        &"",
        &baseline.as_ref().map_or(String::new(), |_| baseline_open.to_string()),
    ]);
    if baseline.is_some() {
        report.require(2 * open <= baseline_open, "at most half as many starts stay open as in the baseline");
    }
    Ok(())
}
