//! Each short wording gives the results of a plain one, or of plain arithmetic.

use serde_json::{Value, json};

use crate::run::{results, solve};

#[track_caller]
fn same_after(shared: &str, pairs: &[(&str, &str)]) {
    for (short, plain) in pairs {
        assert_eq!(results(&format!("{shared}{short}")), results(&format!("{shared}{plain}")), "{short}");
    }
}

/// The values of an expression for S from 1 to 40.
fn values(expression: &str) -> Vec<i64> {
    let answer = &results(&format!("start: 1 <= S <= 40 | moves: -1 | ask q: all S, {expression}"))["answers"]["q"];
    answer.as_array().unwrap().iter().map(|row| row[1].as_i64().unwrap()).collect()
}

#[test]
fn inequalities_are_starts() {
    same_after(
        "let N = 9 | moves: -1, -3 | start: ",
        &[
            ("1 <= S <= 9", "S for S in 1..9"),
            ("9 > S > 1", "S for S in 2..8"),
            ("0 < S < N", "S for S in 1..8"),
            ("7, S, 1 <= S <= 6", "7, S for S in 1..6"),
            ("1 ≤ S ≤ 6, 7", "S, 7 for S in 1..6"),
            ("S, 2*S, S >= 2, S < 5", "S, 2*S for S in 2..4"),
            ("S > 2 and S <= 5 if S != 4", "S for S in {3, 5}"),
            ("7, S где 1 <= S <= 6", "7, S for S in 1..6"),
            ("S for 1 <= S <= 6", "S for S in 1..6"),
            ("1 <= A <= 3, A <= B <= 4", "A, B for A in 1..3 for B in A..4"),
            ("1 <= S < M for M in 3..4", "S for M in 3..4 for S in 1..M - 1"),
            ("3, S in {2, 5}", "3, S for S in {2, 5}"),
        ],
    );
}

#[test]
fn moves_have_ranges_and_alternatives() {
    same_after(
        "start: 0 <= S <= 30 | moves: ",
        &[
            ("-1..3", "-1, -2, -3"),
            ("-1..-3", "-1, -2, -3"),
            ("-1..5 step 2, //2..3", "-1, -3, -5, //2, //3"),
            ("-> 0..heap // 2", "-> k for k in 0..heap // 2"),
            ("-1..2 | forbid: opponent's last move", "-1, -2 | forbid: opponent's last move"),
            ("/3 if heap % 3 = 0 else -2", "/3 if heap % 3 = 0, -2 if heap % 3 != 0"),
            (
                "-1 если куча > 20 иначе -2 если куча > 9 иначе -3..4",
                "-1 if heap > 20, -2 if 9 < heap <= 20, -k for k in 3..4 if heap <= 9",
            ),
            ("-k if k % 2 = 0 else //k for k in 2..5", "-2, -4, //3, //5"),
            ("-k for k in 2..5 if k % 2 = 0 else //k", "-2, -4, //3, //5"),
            ("-k for k in 1..2 if heap > 9 else -k for k in 3..4", "-1..2 if heap > 9, -3..4 if heap <= 9"),
            ("-> heap // 2 if heap > 9 else heap - 3", "//2 if heap > 9, -3 if heap <= 9"),
            (">>1, &0b110", "//2, -> heap % 8 - heap % 2"),
        ],
    );
}

#[test]
fn players_with_different_alternatives_stay_different() {
    same_after(
        "start: 0 <= S <= 20 | ",
        &[(
            "moves Petya: -1 if heap > 5 else -2 | moves Vanya: -1 if heap > 5, -2",
            "moves Petya: -1 if heap > 5, -2 if heap <= 5 | moves Vanya: -1 if heap > 5, -2",
        )],
    );
}

#[test]
fn a_move_may_change_the_other_heap() {
    same_after(
        "start: 0 <= A <= 12, 0 <= B <= 12 | ",
        &[
            ("moves: -5 with other += 2", "heaps: a, b | moves: a -= 5 with b += 2, b -= 5 with a += 2"),
            ("moves: -1..2 with other = 0", "heaps: a, b | moves: a -= 1..2 with b = 0, b -= 1..2 with a = 0"),
            ("heaps: a, b | moves: a -= 2 with other += 1", "heaps: a, b | moves: a -= 2 with b += 1"),
        ],
    );
    solve("start: 5, 5, 5 | moves: -1 with other = 0", &[]).expect(2, "exactly two heaps");
}

#[test]
fn a_named_player_may_win_whoever_is_stuck() {
    same_after(
        "start: 1 <= S <= 9 | moves: -2, +1 if heap = 1 | numbers: 0..9 | ",
        &[("stuck: Vanya wins", "win Vanya: heap = 0"), ("тупик: Ваня проигрывает", "win Petya: heap = 0")],
    );
    // Every such game ends with a player stuck.
    let result =
        solve("start: 1 <= S <= 9 | moves: -1, +1 | numbers: 1..9 | forbid: revisit | stuck: Vanya wins", &["--json"]);
    assert_eq!(result.json()["counts"]["Vanya"], 9);
}

#[test]
fn bit_operators_are_pythons() {
    let plain = |value: fn(i64) -> i64| (1..=40).map(value).collect::<Vec<_>>();
    assert_eq!(values("S&5|S<<2 + 1"), plain(|s| s & 5 | s << 3));
    assert_eq!(values("-S >> 1 & 0xF0|0b1"), plain(|s| -s >> 1 & 0xF0 | 1));
    solve("start: 1 << 200 | moves: -1", &[]).expect(2, "too large");
}

#[test]
fn roots_are_exact() {
    // With numbers this small, doubles are far enough from a tie.
    let plain = |value: fn(f64) -> f64| (1..=40).map(|s| value(s.into()) as i64).collect::<Vec<_>>();
    assert_eq!(values("floor(S * (1 + √5) / 2)"), plain(|s| (s * (1.0 + 5_f64.sqrt()) / 2.0).floor()));
    assert_eq!(values("ceil(sqrt(S) - sqrt(41/3))"), plain(|s| (s.sqrt() - (41.0_f64 / 3.0).sqrt()).ceil()));
    assert_eq!(
        values("floor(100 / (√S + √2 + √3))"),
        plain(|s| (100.0 / (s.sqrt() + 2_f64.sqrt() + 3_f64.sqrt())).floor())
    );
    assert_eq!(values("(1 if sqrt(S) > 4.5 else 0)"), plain(|s| f64::from(s > 20.25)));
    assert_eq!(values("(1 if √S + √2 = √18 else 0)"), plain(|s| f64::from(s == 8.0)));
    assert_eq!(values("floor(√32 * S / (2*√2 + √8))"), plain(|s| s));
    assert_eq!(values("(1 if sqrt(10**30 + S - 20) > 10**15 else 0)"), plain(|s| f64::from(s > 20.0)));
    assert_eq!(values("sqrt(S * S)"), plain(|s| s));
    solve("start: sqrt(2) | moves: -1", &[]).expect(2, "floor(");
}

#[test]
fn questions_multiply_and_group() {
    // Vanya wins just where the heap is a multiple of N + 1.
    let answer = |question: &str| -> Value {
        results(&format!("start: S for N in {{2, 4, 20}} for S in 1..10 | moves: -1..N | ask q: {question}"))["answers"]
            ["q"]
            .take()
    };
    assert_eq!(answer("product S where Vanya wins"), json!([3 * 6 * 9 * 5 * 10]));
    assert_eq!(answer("count where Vanya wins for each N"), json!([[2, 3], [4, 2], [20, 0]]));
    assert_eq!(answer("макс 2 из S для каждого N где Ваня выигрывает"), json!([[2, 6], [2, 9], [4, 5], [4, 10]]));
    assert_eq!(answer("product S where Vanya wins, for each N"), json!([[2, 162], [4, 50], [20, 1]]));
}

#[test]
fn other_starts_leave_out_only_the_questions_that_name_the_old_ones() {
    let rules = "start: 1 <= S <= 9 | moves: -1 | ask old: all S | ask =1: count";
    assert_eq!(solve(rules, &["--start", "4", "--json"]).expect(0, "").json()["answers"], json!({"=1": [1]}));
    solve(rules, &["--start", "4", "--ask", "all S"]).expect(2, "unknown name `S`");
}
