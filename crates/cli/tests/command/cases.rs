//! Every case in `tests/cases`: NAME.game, with what is expected of it in NAME.json.
//!
//! The JSON holds one run, or a list of them under `runs`. A run may give `command` (by default `solve`), `args` and
//! `stdin`, and expects some of:
//!
//! | key | expected |
//! | --- | --- |
//! | `answers` | the `answers` of the JSON |
//! | `winners`, `scores` | of each start, in order |
//! | `grundy` | the values of heaps 0, 1, 2, ... |
//! | `values` | each start's value, equal as a game |
//! | `first`, `fields` | fields of the first start, and of the whole JSON |
//! | `stdout` | the words printed without `--json` |
//! | `warns` | a warning or an error with each of these strings; if the list is empty, no warning |
//! | `error` | exit status 2, with each of these strings in the message |
//!
//! Any other run must draw no warning about a line of its rules.

use std::path::Path;

use serde_json::{Value, json};

use crate::run::{Run, lastmove, project_root};

/// Commands whose time limit is lifted, so that a slow machine passes too.
const TIMED_COMMANDS: [&str; 3] = ["solve", "value", "formula"];

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(|each| each.as_str().unwrap())
}

fn run(game: &Path, case: &Value) -> Run {
    let upto = case["grundy"].as_array().map(|values| format!("--upto={}", values.len() - 1));
    let command = if upto.is_some() { "grundy" } else { case["command"].as_str().unwrap_or("solve") };
    let mut arguments = vec![command, game.to_str().unwrap()];
    arguments.extend(TIMED_COMMANDS.contains(&command).then_some("--max-time=600"));
    arguments.extend(upto.as_deref());
    arguments.extend(case["answers"].is_object().then_some("--summary"));
    arguments.extend(case["stdout"].is_null().then_some("--json"));
    arguments.extend(strings(&case["args"]));
    lastmove(&arguments, case["stdin"].as_str().unwrap_or_default())
}

/// What the JSON output has for one of a run's keys. `None` if the key is no expectation about it.
fn found(key: &str, expected: &Value, result: &Value) -> Option<Value> {
    let of_each_start = |field| {
        result["starts"].as_array().into_iter().flatten().map(move |start: &Value| start[field].clone()).collect()
    };
    let fields_of = |object: &Value| {
        expected.as_object().unwrap().keys().map(|name| (name.clone(), object[name].clone())).collect()
    };
    Some(match key {
        "winners" => of_each_start("winner"),
        "scores" => of_each_start("score"),
        "values" => {
            let read = |text: &Value| text.as_str()?.parse::<lastmove_core::GameValue>().ok();
            let found: Value = of_each_start("value");
            let spelt_as_expected =
                |(index, text)| if read(text) == read(&expected[index]) { &expected[index] } else { text };
            found.as_array()?.iter().enumerate().map(spelt_as_expected).cloned().collect()
        }
        "grundy" => result["values"].clone(),
        "answers" => fields_of(&result["answers"]),
        "first" => fields_of(&result["starts"][0]),
        "fields" => fields_of(result),
        _ => return None,
    })
}

fn check_run(game: &Path, case: &Value) -> Result<(), String> {
    let run = run(game, case);
    for (key, statuses) in [("error", &[2][..]), ("warns", &[0, 2, 3])] {
        if strings(&case[key]).next().is_some() {
            let is_right = statuses.contains(&run.status.unwrap_or(-1))
                && strings(&case[key]).all(|word| run.errors.contains(word));
            return if is_right { Ok(()) } else { Err(format!("no {} in {run:?}", case[key])) };
        }
    }
    let doubts_the_rules = run.errors.contains(" --> ");
    if run.status != Some(0) || doubts_the_rules || case["warns"].is_array() && !run.errors.trim().is_empty() {
        return Err(format!("exit {:?}: {}", run.status, run.errors));
    }
    let compared: Vec<(Value, Value)> = if let Some(text) = case["stdout"].as_str() {
        let words = |text: &str| json!(text.split_whitespace().collect::<Vec<_>>());
        vec![(words(text), words(&run.output))]
    } else {
        let (result, keys) = (run.json(), case.as_object().unwrap().iter());
        keys.filter_map(|(key, expected)| Some((expected.clone(), found(key, expected, &result)?))).collect()
    };
    match compared.iter().find(|(expected, found)| expected != found) {
        Some((expected, found)) => {
            Err(format!("expected {:.300}, got {:.300}", expected.to_string(), found.to_string()))
        }
        None if compared.is_empty() && case["warns"].is_null() => Err("the run expects nothing".to_owned()),
        None => Ok(()),
    }
}

/// What is wrong with the results for this case.
fn check(game: &Path) -> Result<(), String> {
    let case: Value = serde_json::from_slice(&std::fs::read(game.with_extension("json")).unwrap()).unwrap();
    let runs = case["runs"].as_array().map_or(std::slice::from_ref(&case), Vec::as_slice);
    (1..).zip(runs).try_for_each(|(number, run)| check_run(game, run).map_err(|fault| format!("run {number}: {fault}")))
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
