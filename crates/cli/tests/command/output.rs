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
