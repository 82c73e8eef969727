//! `lastmove grundy`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

fn grundy(moves: &str, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastmove"));
    command.args(["grundy", "--lang", "en", "--moves", moves]).args(arguments.split_whitespace());
    command
}

#[track_caller]
fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    String::from_utf8(if status == 2 { output.stderr } else { output.stdout }).unwrap()
}

fn saving(moves: &str, arguments: &str, file: &Path) -> Command {
    let mut command = grundy(moves, arguments);
    command.arg("--checkpoint").arg(file);
    command
}

#[test]
fn each_format_holds_the_values() {
    let of = |arguments: &str| printed(&mut grundy("-1, -2", arguments), 0);
    assert_eq!(of("--upto 3 --format csv"), "heap,grundy\n0,0\n1,1\n2,2\n3,0\n");
    assert_eq!(of("--upto 2^2-1 --format bfile"), "0 0\n1 1\n2 2\n3 0\n");
    assert_eq!(serde_json::from_str::<Value>(&of("--upto 3 --json")).unwrap()["values"], json!([0, 1, 2, 0]));
    assert!(of("--upto 7").contains("value |  0  1  2  0  1  2  0  1\n"));
    assert!(of("--format svg").contains("period 3"));
}

#[test]
fn a_proved_period_answers_for_huge_heaps() {
    let summary = printed(&mut grundy("octal 0.77", "--upto 10^18 --json --summary"), 0);
    let summary: Value = serde_json::from_str(&summary).unwrap();
    let found = ["max", "max_at", "period", "preperiod", "values"].map(|field| summary[field].as_u64());
    assert_eq!(found, [Some(8), Some(27), Some(12), Some(71), None]);
}

#[test]
fn bad_arguments_are_named() {
    for upto in ["-1", "ten", "10^19", "2^63", "1-2", "2^99999999999"] {
        assert!(printed(&mut grundy("-1", &format!("--upto {upto}")), 2).contains("whole number"), "{upto}");
    }
    assert!(printed(&mut grundy("-1", "--format csv --summary"), 2).contains("no summary"));
    let folder = tempfile::tempdir().unwrap();
    assert!(printed(&mut saving("-1", "", folder.path()), 2).contains("ordinary file"));
    assert!(printed(&mut saving("-1", "", &folder.path().join("none/saved")), 2).contains("cannot write"));
}

#[test]
fn a_killed_run_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let mut child = saving("octal 0.007", "--upto 10^9", &file).stdout(Stdio::null()).spawn().unwrap();
    while !file.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    // With no time to work, all that is printed comes from the file.
    let kept = printed(&mut saving("octal 0.007", "--upto 10^9 --format bfile --max-time 1e-9", &file), 3);
    assert!(kept.lines().count() > 100);
    let further = format!("--upto {} --format bfile", kept.lines().count() + 2000);
    let resumed = printed(&mut saving("octal 0.007", &further, &file), 0);
    assert!(resumed.starts_with(&kept) && resumed == printed(&mut grundy("octal 0.007", &further), 0));
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    printed(&mut saving("octal 0.6", "--upto 500", &file), 0);
    let whole = fs::read(&file).unwrap();
    for (moves, bytes, reason) in [
        ("octal 0.161", &whole[..], "other rules"),
        ("octal 0.6", &whole[..whole.len() - 9], "damaged"),
        ("octal 0.6", b"my notes", "not a lastmove checkpoint"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert!(printed(&mut saving(moves, "--upto 900", &file), 2).contains(reason), "{reason}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
