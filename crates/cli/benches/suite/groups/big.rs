//! The cases `tests/cases/big-*`, beside the time that the program needs for the smallest game.

use std::fs;

use serde_json::Value;

use crate::Fallible;
use crate::measure::{in_repository, lastmove, race};
use crate::report::{Report, megabytes, ratio, seconds};

/// Far above what they need: a case that takes this long has lost its method.
const MOST_SECONDS: f64 = 10.0;

pub fn run(report: &mut Report) -> Fallible {
    let folder = in_repository("tests/cases");
    let files = fs::read_dir(&folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<_> = files.filter_map(|file| Some(file.strip_suffix(".game")?.to_owned())).collect();
    names.retain(|name| name.starts_with("big-"));
    names.sort();
    report.require(!names.is_empty(), "there are big cases");
    report.table(&["case", "time", "to an empty run", "peak memory"]);
    for name in names {
        let expected: Value = serde_json::from_slice(&fs::read(folder.join(format!("{name}.json")))?)?;
        let mut solve = lastmove(&["solve", "--json"]);
        solve.arg(folder.join(format!("{name}.game"))).args(expected.get("answers").map(|_| "--summary"));
        let [run, empty] = race([solve, lastmove(&["solve", "--json", "--start", "1", "--moves", "-1"])])?;
        report.row(&[&name, &seconds(run.seconds), &ratio(run.seconds / empty.seconds), &megabytes(run.peak_bytes)]);
        report.require(agrees(&run.json()?, &expected), format!("{name} gives its expected result"));
        report.require(run.seconds < MOST_SECONDS, format!("{name} takes under {MOST_SECONDS} s"));
    }
    Ok(())
}

pub fn agrees(found: &Value, expected: &Value) -> bool {
    if let Some(answers) = expected["answers"].as_object() {
        return answers.iter().all(|(label, answer)| found["answers"][label] == *answer);
    }
    let winners = found["starts"].as_array().into_iter().flatten().map(|start| &start["winner"]);
    expected["winners"].as_array().is_some_and(|expected| winners.eq(expected))
}
