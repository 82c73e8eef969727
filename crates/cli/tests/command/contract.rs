//! The finer points of the language's meaning, on games small enough to work out by hand.

use serde_json::{Value, json};

use crate::run::solve;

#[track_caller]
fn answer(rules: &str, question: &str) -> Value {
    solve(&format!("{rules} | ask q: {question}"), &["--json"]).expect(0, "").json()["answers"]["q"].take()
}

/// Where the first move can lead, in a game that it ends.
#[track_caller]
fn first_moves(start: &str, moves: &str) -> Value {
    let rules = format!("start: {start} | memory: made = 0 | moves: {moves} with made = 1 | win: made = 1");
    solve(&rules, &["--json", "--all-moves"]).expect(0, "").json()["starts"][0]["winning_moves"].take()
}

#[test]
fn arithmetic_is_pythons() {
    let values = [
        ("-7 // 2, -7 % 2, -2**2, 2**3**2, 10^3, 6 / 3", json!([-4, 1, -4, 512, 1000, 2])),
        ("floor(7/2 + 1/3), ceil(7/2 + 1/3), floor(-1/2)", json!([3, 4, -1])),
        ("gcd(12, 18), xor(1, 2, 7), isqrt(17), popcount(7), abs(-1)", json!([6, 4, 4, 3, 1])),
        ("digitsum(19), length(0), reverse(120), min({4, 2}), max(digits(907))", json!([10, 1, 21, 2, 9])),
        ("total, product, largest, smallest", json!([7, 12, 4, 3])),
        ("(1 if 1 < 2 <= 2 and 3 not in 1..9 step 3 else 0), (1 if not isprime(91) else 0)", json!([1, 1])),
    ];
    for (expressions, tuple) in values {
        assert_eq!(answer("start: 3, 4 | moves: -1", &format!("all {expressions}"))[0], tuple, "{expressions}");
    }
}

#[test]
fn actions_do_what_they_say() {
    assert_eq!(first_moves("3, 5", "+other"), json!([[3, 8], [8, 5]]));
    assert_eq!(first_moves("3", "*2+1"), json!([[7]]));
    assert_eq!(first_moves("3", "append 12"), json!([[312]]));
    assert_eq!(first_moves("30", "prepend 12"), json!([[1230]]));
    assert_eq!(first_moves("2, 9", "split(0, heap - 1)"), json!([[0, 1, 9], [2, 0, 8]]));
    assert_eq!(first_moves("4", "octal 0.07"), json!([[1, 1], [2]]));
    assert_eq!(first_moves("2", "octal 0.07"), json!([[0]]));
    assert_eq!(first_moves("1, 2 | heaps: a, b", "a = b with b = a"), json!([[2, 1]]));
}

#[test]
fn a_move_must_change_something_unless_it_is_a_pass() {
    assert_eq!(answer("start: 4 | moves: +0, *1", "count where Vanya wins in 0"), json!([1]));
    assert_eq!(answer("start: 4 | moves: pass", "count where draw"), json!([1]));
    assert_eq!(answer("start: 4 | moves: pass once", "count where Petya wins in 1"), json!([1]));
    assert_eq!(answer("start: 4 | moves: pass once each", "count where Vanya wins in 1"), json!([1]));
}

#[test]
fn starts_come_in_written_order_and_questions_cover_their_own_lines() {
    let rules = "start: A, B for A in {2, 1} for B in 1..2 if A + B > 2 | start: [k for k in 1..3] | moves: -1";
    let result = solve(rules, &["--json"]).json();
    let positions: Value = result["starts"].as_array().unwrap().iter().map(|start| start["position"].clone()).collect();
    assert_eq!(positions, json!([[2, 1], [2, 2], [1, 2], [1, 2, 3]]));
    assert_eq!(answer(rules, "count"), json!([4]));
    assert_eq!(answer(rules, "sum A"), json!([5]));
    assert_eq!(answer(rules, "max 2 of total"), json!([4, 6]));
    assert_eq!(answer(rules, "min A where B > 2"), json!([]));
}

#[test]
fn a_for_variable_serves_as_a_constant_unless_memory_hides_it() {
    assert_eq!(
        answer("start: 0 for N in 1..7 | moves: +1, +2 | win: heap >= N", "all N where Vanya wins"),
        json!([3, 6])
    );
    let rules = "memory: S = 0 | start: S for S in 1..5 | moves: -1 with S += 1 if S < 3";
    assert_eq!(answer(rules, "all S where Vanya wins"), json!([2]));
}

#[test]
fn only_moves_that_are_played_count() {
    let rules = "start: S for S in 1..4 | moves: -1, -2 | lose: heap = 0";
    assert_eq!(answer(rules, "all S, moves_to_win"), json!([[1, 0], [2, 1], [3, 1], [4, 1]]));
    assert_eq!(answer(rules, "all S where Vanya wins in 0"), json!([1]));
}

#[test]
fn bounded_questions_are_answered_in_an_infinite_game() {
    let rules = "start: S for S in 1..20 | moves: +1, *2 | win: heap = 12";
    assert_eq!(answer(rules, "all S where Petya wins within 3"), json!([6, 11]));
}

#[test]
fn endings_see_values_that_a_heap_cannot_hold() {
    let result = solve("start: 2^63 - 1 | moves: *2 | win: heap > 2^63", &["--json"]).expect(0, "").json();
    assert_eq!(result["starts"][0]["best_move"], json!([u64::MAX - 1]));
    assert_eq!(answer("start: 2^63 - 1 | moves: +1, -> 0 | win: heap = 0", "count where Petya wins"), json!([1]));
}

#[test]
fn doubtful_rules_get_a_warning() {
    let over = solve("start: S for S in 1..6 | moves: -2 | win: heap <= 2 | ask q: count", &["--json"]);
    assert_eq!(over.expect(0, "2 starts are over").json()["answers"]["q"], json!([4]));

    let below_zero = "start: 5 | moves: -2 | win: heap <= 0";
    solve(below_zero, &[]).expect(0, "`numbers: ..`");
    assert_eq!(solve(below_zero, &["--numbers", "0.."]).errors, "");

    let open = "start: S for S in 201.. | moves: -1, -2 | win: heap <= 200";
    let result = solve(open, &["--json", "--summary", "--ask", "q: max S where Petya wins"]).expect(0, "upper half");
    assert_eq!(result.json()["searched_to"], 20_100);
    assert_eq!(solve(open, &["--ask", "q: min S where Petya wins"]).errors, "");
}

#[test]
fn faults_that_show_only_in_play_are_errors() {
    let faults = [
        ("start: 50 | numbers: 1..30 | moves: -1", "outside `numbers`"),
        ("start: 5 | moves: /2", "`//`"),
        ("start: 5 | moves: //(heap - 5)", "division by zero"),
        ("start: 3, 4 | moves: -1 | win: heap = 0", "the position has 2"),
        ("start: 3 | moves Petya: -1 | moves Vanya: -2 | ask q: all grundy", "the same moves"),
        ("start: 3 | moves: -1 | stuck: wins | ask q: all grundy", "moves last"),
        ("start: 3 | moves: +1, -1 | ask q: all grundy", "for ever"),
    ];
    for (rules, complaint) in faults {
        solve(rules, &[]).expect(2, complaint);
    }
}
