//! What the flags of `solve` print.

use serde_json::json;

use crate::run::{lastmove, solve};

/// The second player wins just where the heap is a multiple of 3.
const TAKE_TWO: &str = "start: S for S in 1..6 | moves: -1, -2";

#[test]
fn an_answer_shows_the_set_that_it_was_taken_from() {
    let output = solve(TAKE_TWO, &["--ask", "first: min S where S > 1 and (Petya wins or S = 3)"]).output;
    assert!(output.starts_with("first: 2\n") && output.contains("taken from S = 2..5\n"), "{output}");
}

#[test]
fn lost_starts_and_winning_moves_are_listed() {
    assert!(solve(TAKE_TWO, &["--losing"]).output.starts_with("Vanya wins 2 of 6 starts: S = 3, 6\n"));
    let nim = solve("start: 3, 5, 7 | moves: -k for k in 1..heap", &["--all-moves", "--json"]).json();
    assert_eq!(nim["starts"][0]["winning_moves"], json!([[2, 5, 7], [3, 4, 7], [3, 5, 6]]));
}

#[test]
fn csv_has_a_row_for_each_start() {
    let output = solve(TAKE_TWO, &["--format", "csv"]).output;
    let rows: Vec<&str> = output.lines().collect();
    assert_eq!((rows.len(), rows[0]), (7, "S,heap,winner,moves_to_win,grundy,best_move"));
    assert_eq!(rows[3..5], ["3,3,Vanya,1,0,", "4,4,Petya,2,1,3"]);
}

#[test]
fn flags_replace_the_files_lines() {
    let rules = "let N = 3 | start: N | moves: -1 | ask old: count";
    let flags =
        ["--json", "--set", "N=2*2", "--moves", "-1", "--moves", "-2", "--stuck", "wins", "--ask", "new: all heap"];
    let result = solve(rules, &flags).json();
    assert_eq!((&result["answers"], &result["starts"][0]["winner"]), (&json!({"new": [4]}), &json!("Vanya")));
    assert!(solve(rules, &["--json", "--summary"]).json().get("starts").is_none());
}

#[test]
fn a_file_of_starts_gives_one_winner_a_line() {
    let winners = |starts: &str| lastmove(&["solve", "--moves", "-k for k in 1..heap", "--starts", "-"], starts);
    for starts in
        ["1 2 3\n1 2 4\n7 7", "\u{feff}a;b;c\r\n1;2;3\r\n;;\r\n1;2;4\r\n7;7;\r\n", "1, 2, 3\n\n1\t2\t4\n7,7\n"]
    {
        assert_eq!(winners(starts).expect(0, "").output, "Vanya\nPetya\nVanya\n", "{starts:?}");
    }
    winners("1 2\n3 x\n").expect(2, "<stdin>:2:3");
    winners("1 2\n\n3 -4\n").expect(2, "<stdin>:3:1");
}

#[test]
fn every_command_writes_to_a_file_what_it_would_print() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let commands: [&[&str]; 8] = [
        &["solve", "nim", "--json"],
        &["check", "nim"],
        &["table", "exam"],
        &["explain", "nim"],
        &["play", "nim"],
        &["grundy", "kayles", "--format", "csv"],
        &["examples"],
        &["completions", "bash"],
    ];
    for command in commands {
        let run = lastmove(&[command, &["--output", path.to_str().unwrap()]].concat(), "").expect(0, "");
        assert_eq!(
            (run.output, std::fs::read_to_string(&path).unwrap()),
            (String::new(), lastmove(command, "").output)
        );
    }
}

#[test]
fn a_failure_leaves_the_old_output_and_no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.txt");
    let name = path.to_str().unwrap();
    std::fs::write(&path, "1 2").unwrap();
    solve("start: 7 | moves: /2", &["-o", name]).expect(2, "does not come out even");
    solve(TAKE_TWO, &["--starts", name, "-o", name]).expect(2, "would overwrite");
    #[cfg(unix)]
    {
        // The shell's limit on the size of files makes the write fail halfway.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" grundy kayles --upto 99999 -o '{name}'");
        let run = std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_lastmove")]).output();
        assert_eq!(run.unwrap().status.code(), Some(2));
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "1 2");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn sheets_open_as_they_were_meant() {
    let values =
        lastmove(&["grundy", "--moves", "-1..3", "--upto", "10", "--format", "csv", "--lang", "ru"], "").output;
    assert!(values.starts_with("heap;grundy\n") && values.ends_with("\n10;2\n"), "{values}");
    let moves = solve("start: 500 | moves: -> 3, -> 400 | win: heap < 500", &["--all-moves", "--format", "csv"]).output;
    assert!(moves.ends_with(",3 | 400\n"), "{moves}");
    let large = solve("start: 1e18 + 7 | moves: -1..heap", &["--format", "csv"]).output;
    let cell = large.lines().nth(1).unwrap().split(',').next().unwrap();
    assert_eq!(cell, "'1000000000000000007");
    let read_again = lastmove(&["solve", "--moves", "-1..heap", "--starts", "-", "--json"], cell).json();
    assert_eq!(read_again["starts"][0]["position"], json!([1_000_000_000_000_000_007_u64]));
}

#[test]
fn flags_take_powers_without_a_caret() {
    for (upto, last) in
        [("1e18", 10_u64.pow(18)), ("10**18 + 7", 10_u64.pow(18) + 7), ("2^20-1", (1 << 20) - 1), ("2.5E+3", 2500)]
    {
        let flags = ["--max-time", "10**3", "--max-memory", "2**30", "--threads", "1e0", "--summary", "--json"];
        assert_eq!(
            lastmove(&[&["grundy", "kayles", "--upto", upto], &flags[..]].concat(), "").json()["last_heap"],
            last
        );
    }
    lastmove(&["grundy", "kayles", "--upto", "2.55e1"], "").expect(2, "whole number");
    lastmove(&["explain", "nim", "--depth", "1e1"], "").expect(0, "");
}
