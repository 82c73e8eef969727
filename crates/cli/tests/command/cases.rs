//! Every case in `tests/cases`: NAME.game, with what is expected of it in NAME.json.

use std::path::Path;

use serde_json::Value;

use crate::run::{lastmove, project_root};

/// What is wrong with the result for this case.
fn check(game: &Path) -> Result<(), String> {
    let case: Value = serde_json::from_slice(&std::fs::read(game.with_extension("json")).unwrap()).unwrap();
    let path = game.to_str().unwrap();
    let run = match case["grundy"].as_array() {
        Some(values) => lastmove(&["grundy", path, "--json", "--upto", &(values.len() - 1).to_string()], ""),
        None if case["answers"].is_object() => lastmove(&["solve", path, "--json", "--summary", "--max-time=120"], ""),
        None => lastmove(&["solve", path, "--json", "--max-time=120"], ""),
    };
    if let Some(words) = case["error"].as_array() {
        let has_words = words.iter().all(|word| run.errors.contains(word.as_str().unwrap()));
        return if run.status == Some(2) && has_words { Ok(()) } else { Err(format!("no {words:?} in {run:?}")) };
    }
    if run.status != Some(0) {
        return Err(format!("exit {:?}: {}", run.status, run.errors));
    }
    let result = run.json();
    let (expected, found): (&Value, Value) = if let Some(answers) = case["answers"].as_object() {
        (&case["answers"], answers.keys().map(|label| (label.clone(), result["answers"][label].clone())).collect())
    } else if case["grundy"].is_array() {
        (&case["grundy"], result["values"].clone())
    } else {
        (&case["winners"], result["starts"].as_array().unwrap().iter().map(|start| start["winner"].clone()).collect())
    };
    if *expected == found {
        Ok(())
    } else {
        Err(format!("expected {:.300}, got {:.300}", expected.to_string(), found.to_string()))
    }
}

fn check_all(is_chosen: impl Fn(&str) -> bool) {
    let (mut count, mut faults) = (0, Vec::new());
    for entry in project_root().join("tests/cases").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.ends_with(".game") && is_chosen(&name) {
            count += 1;
            faults.extend(check(&path).err().map(|fault| format!("{name}: {fault}")));
        }
    }
    assert!(count > 0, "no case was found");
    assert!(faults.is_empty(), "{} of {count} cases failed:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn exam_cases() {
    check_all(|name| name.starts_with("exam-"));
}

#[test]
fn contest_cases() {
    check_all(|name| name.starts_with("contest-"));
}

#[test]
fn big_cases() {
    check_all(|name| name.starts_with("big-"));
}

#[test]
fn all_other_cases() {
    check_all(|name| !["exam-", "contest-", "big-"].iter().any(|kind| name.starts_with(kind)));
}
