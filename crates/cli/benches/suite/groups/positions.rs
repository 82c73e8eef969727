//! Games with collections and scores, beside the programs that a contestant would write.
//!
//! It counts processor time. Like those programs, lastmove is asked only who wins or for the score.

mod one_game;

use std::process::Command;

use serde_json::Value;

use crate::Fallible;
use crate::measure::{Run, in_repository, lastmove, race, timed};
use crate::report::{Report, geometric_mean, megabytes, ratio, seconds};

const LEAST_MEAN_GAIN: f64 = 10.0;
const LEAST_GAIN: f64 = 3.0;
const MOST_TIMES_SLOWER: f64 = 3.0;
const MOST_BYTES: u64 = 200_000_000;

fn solving(name: &str, arguments: &[&str]) -> Command {
    let mut command = lastmove(&["solve", "--json", "--summary", "--threads", "1"]);
    command.arg(in_repository(&format!("tests/cases/{name}.game"))).args(arguments);
    command.args(name.starts_with("score-").then_some(["--ask", "score: all score"]).into_iter().flatten());
    command
}

/// The score, or else the winner of the one start.
fn result(run: &Run) -> Fallible<String> {
    let json = run.json()?;
    let winner = json["counts"].as_object().and_then(|counts| counts.iter().find(|(_, count)| **count == 1));
    Ok(json["answers"]["score"][0]
        .as_i64()
        .map(|score| score.to_string())
        .or(winner.map(|it| it.0.clone()))
        .ok_or("no result")?)
}

/// The `--set` arguments of a case's last run.
fn last_arguments(name: &str) -> Fallible<Vec<String>> {
    let case: Value = serde_json::from_slice(&std::fs::read(in_repository(&format!("tests/cases/{name}.json")))?)?;
    Ok(serde_json::from_value(case["runs"].as_array().and_then(|runs| runs.last()).ok_or("no run")?["args"].clone())?)
}

pub fn beside_python(report: &mut Report) -> Fallible {
    let files = in_repository("tests/cases").read_dir()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".game")?.to_owned())).collect();
    names.retain(|name| name.starts_with("position-") || name.starts_with("score-"));
    names.sort();
    report.table(&["case", "Python", "lastmove", "gain"]);
    let mut gains = Vec::new();
    for name in &names {
        let arguments = last_arguments(name)?;
        let mut script = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
        script.arg(in_repository("crates/cli/benches/scripts/memoised.py"));
        script.arg(name.split_once('-').map_or("", |(_, game)| game).replace('-', "_"));
        script.args(arguments.iter().filter_map(|setting| Some(setting.split_once('=')?.1)));
        let [theirs, ours] = race([script, solving(name, &arguments.iter().map(String::as_str).collect::<Vec<_>>())])?;
        let gain = theirs.cpu_seconds / ours.cpu_seconds;
        report.row(&[name, &seconds(theirs.cpu_seconds), &seconds(ours.cpu_seconds), &ratio(gain)]);
        report.require(result(&ours)? == theirs.output.trim(), format!("{name} agrees with its script"));
        report.require(gain >= LEAST_GAIN, format!("{name} is {LEAST_GAIN} times as fast as its script"));
        gains.push(gain);
    }
    report.note(format!("The geometric mean is {}.", ratio(geometric_mean(&gains))));
    report.require(geometric_mean(&gains) >= LEAST_MEAN_GAIN, format!("the mean gain is {LEAST_MEAN_GAIN} or more"));
    Ok(())
}

pub fn beside_rust(report: &mut Report) -> Fallible {
    let winner = |wins: bool| if wins { "Petya" } else { "Vanya" }.to_owned();
    report.table(&["game", "Rust for that game", "lastmove", "time to Rust", "peak memory"]);
    let case = |name: &str, [first, second]: [&str; 2]| solving(name, &["--set", first, "--set", second]);
    trial(report, "Can I Win, 18 numbers", case("position-can-i-win", ["M=18", "TARGET=145"]), || {
        winner(one_game::can_i_win(18, 145))
    })?;
    trial(report, "kings, 5 x 9", case("position-kings", ["ROWS=5", "COLUMNS=9"]), || winner(one_game::kings(5, 9)))?;
    let stairs = solving("position-stairs", &["--set", "BALLS=[0, 10, 9, 10, 11]"]);
    trial(report, "stairs", stairs, || winner(one_game::stairs([0, 10, 9, 10, 11])))?;

    let (folder, mut random) = (tempfile::tempdir()?, fastrand::Rng::with_seed(1));
    let [row, edges] = ["row.csv", "edges.csv"].map(|name| folder.path().join(name));
    std::fs::write(&row, (0..3000).map(|_| format!("{}\n", random.u32(1..=1_000_000_000))).collect::<String>())?;
    let edge = |_| format!("{},{}\n", random.u32(..100_000), random.u32(..100_000));
    std::fs::write(&edges, (0..200_000).map(edge).collect::<String>())?;
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    let deque = solving("score-deque", &["--set", &format!("A=@{}", row.display())]);
    let rules = folder.path().join("token.game");
    std::fs::write(
        &rules,
        "let E = []\nstart: S for S in 0..99999\nmoves: -> v for u, v in E if u = heap\nask score: count where Petya wins",
    )?;
    let mut token = lastmove(&["--json", "--summary", "--threads", "1", "--set", &format!("E=@{}", edges.display())]);
    token.arg(rules);
    let large = [
        trial(report, "a row of 3,000 numbers", deque, || one_game::deque(&read(&row)).to_string())?,
        trial(report, "a token on 200,000 edges", token, || one_game::token(&read(&edges), 100_000).to_string())?,
    ];
    for (game, times, bytes) in large {
        report
            .require(times < MOST_TIMES_SLOWER, format!("{game} takes under {MOST_TIMES_SLOWER} times a loop's time"));
        report.require(bytes < MOST_BYTES, format!("{game} takes under {}", megabytes(MOST_BYTES)));
    }
    Ok(())
}

/// Gives the game's name, lastmove's time over the program's, and its peak memory.
fn trial<'a>(
    report: &mut Report,
    game: &'a str,
    command: Command,
    program: impl Fn() -> String,
) -> Fallible<(&'a str, f64, u64)> {
    let ([ours], theirs) = (race([command])?, [(); 3].map(|()| timed(&program)));
    let their_seconds = theirs.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
    let times = ours.cpu_seconds / their_seconds;
    report.require(result(&ours)? == theirs[0].0, format!("{game} agrees with its program"));
    report.row(&[
        &game,
        &seconds(their_seconds),
        &seconds(ours.cpu_seconds),
        &ratio(times),
        &megabytes(ours.peak_bytes),
    ]);
    Ok((game, times, ours.peak_bytes))
}
