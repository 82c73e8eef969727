//! Work that is too large ends with a message, in whichever phase it is.

use std::io::Read;

use serde_json::json;

use crate::run::{command, lastmove, solve};

#[test]
fn what_is_too_large_is_refused() {
    let doubling: String = (0..60).map(|n| format!("let f{}(x) = f{n}(x) + f{n}(x) | ", n + 1)).collect();
    let refusals = [
        ("let N = 9**9**9**9 | start: N | moves: -1", "128 bits"),
        ("start: [k for k in 1..10^12] | moves: -1", "more than 10000000 heaps"),
        ("start: S for S in 1..10^12 | moves: -1", "more than 2000000000 starts"),
        ("start: 2^63 | moves: -1", "64 bits"),
        ("start: 1 | moves: *2", "the result depends on it"),
        (&format!("let f0(x) = x | {doubling}start: f60(1) | moves: -1"), "function calls"),
        (&format!("start: {}1{} | moves: -1", "(".repeat(100_000), ")".repeat(100_000)), "nested"),
        (&"# a note\n".repeat(2_000_000), "larger than 16 MB"),
    ];
    for (rules, complaint) in refusals {
        solve(rules, &[]).expect(2, complaint);
    }
}

#[test]
fn a_file_of_ten_megabytes_is_read() {
    let rules = format!("moves: -k for k in 1..heap | start: {}5", "123456789, ".repeat(1_000_000));
    assert_eq!(solve(&rules, &["--json", "--summary"]).expect(0, "").json()["counts"]["Petya"], 1);
}

#[test]
fn the_time_limit_holds_in_every_phase() {
    let long_condition = " or k + heap = 0".repeat(100_000);
    let endless = [
        "start: [k for k in 1..10^12 if k < 0] | moves: -1",
        "start: A for A in 1..10^9 for B in 1..10^9 if A < 0 | moves: -1",
        "start: 5 | moves: -k for k in 1..10^15 for j in 1..10^15 if k + j < 0",
        &format!("start: 10^9 | moves: -k for k in 1..10^9 if k = 0{long_condition}"),
        "start: [1 for k in 1..100000] | moves: -1, +1 | win: total = 3",
        "start: 1 | moves: +1",
    ];
    for rules in endless {
        solve(rules, &["--max-time", "0.2"]).expect(3, "time limit");
    }
}

#[test]
fn the_memory_limit_holds_in_every_phase() {
    let large = [
        ("start: [k for k in 1..9000000] | moves: -1", "--summary"),
        ("start: 1 for N in 1..100000 | moves: +1 | win: heap >= N", "--summary"),
        ("start: S for S in 1..10^6 | moves: -1 | ask a: all S, S", "--summary"),
        ("start: 1, 1 | moves: +1, +2 | win: total = 1", "--summary"),
        ("start: 10^6 | moves: -k for k in 1..heap | win: heap < 10^6", "--all-moves"),
    ];
    for (rules, flag) in large {
        solve(rules, &[flag, "--max-memory", "20M"]).expect(3, "memory limit");
    }
}

#[test]
fn what_was_settled_before_a_limit_is_printed() {
    let rules = "start: S for S in {1, 3} | moves: +1 | win: heap = 2
                 ask quick: all S where Petya wins in 1 | ask endless: all S where Petya wins";
    let result = solve(rules, &["--json", "--max-memory", "10M"]).expect(3, "memory limit").json();
    assert_eq!(result["answers"], json!({"quick": [1], "endless": null}));
    assert_eq!([&result["starts"][0]["winner"], &result["starts"][1]["winner"]], ["Petya", "unknown"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let arguments = ["solve", "--start", "S for S in 1..100000", "--moves", "-1", "--format", "csv"];
    let mut child = command(&arguments).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn bad_arguments_are_named() {
    let mistakes: [(&[&str], &str); 8] = [
        (&["solve"], "no rules"),
        (&["missing.game"], "no file `missing.game`"),
        (&["solve", "tests"], "cannot read `tests`"),
        (&["three-heaps", "--max-time", "-1"], "seconds"),
        (&["three-heaps", "--max-memory", "lots"], "500M"),
        (&["three-heaps", "--threads", "0"], "whole number"),
        (&["three-heaps", "--set", "N=3"], "no constant `N`"),
        (&["solve", "-", "--starts", "-"], "both"),
    ];
    for (arguments, complaint) in mistakes {
        lastmove(arguments, "").expect(2, complaint);
    }
}

#[test]
fn asking_for_a_nim_value_does_not_cost_the_winner() {
    // The condition always holds, and keeps an automaton from finding the value.
    let rules = "start: 1e18 | moves: -1, //2 if digitsum(heap) > 0";
    let winner = solve(rules, &["--json"]).expect(0, "").json()["starts"][0]["winner"].take();
    let result = solve(rules, &["--json", "--ask", "all grundy", "--max-memory", "20M"]).expect(3, "").json();
    assert_eq!(result["starts"][0]["winner"], winner);
}

#[test]
fn an_endless_set_of_takes_is_listed_in_stages() {
    let arguments = ["grundy", "--moves", "-k*k for k in 1..isqrt(heap)", "--format", "bfile", "--upto"];
    let stopped = lastmove(&[&arguments[..], &["1e18", "--max-memory", "6M"]].concat(), "").expect(3, "memory");
    let values: Vec<usize> =
        stopped.output.lines().map(|line| line.split(' ').nth(1).unwrap().parse().unwrap()).collect();
    assert!(values.len() > 1 << 20, "{}", values.len());
    for heap in (1 << 20) - 50..values.len().min((1 << 20) + 3000) {
        let options: Vec<usize> = (1..=heap.isqrt()).map(|root| values[heap - root * root]).collect();
        assert_eq!(Some(values[heap]), (0..).find(|value| !options.contains(value)), "{heap}");
    }
}
