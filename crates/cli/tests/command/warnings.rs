//! Warnings about rules that are probably not what was meant.

use serde_json::json;

use crate::run::{lastmove, results, solve};

/// Rules with the doubted place between `«` and `»`, and what the warning says.
const DOUBTS: &[(&str, &str)] = &[
    ("start: S for S in 31..60 | moves: -3, //4 | win: «S» <= 30", "write `heap`"),
    ("start: 2 <= S <= 30 | moves: -1, //3 if «S» % 3 = 0", "write `heap`"),
    ("start: 2 <= S <= 30 | moves: -d for d in divisors(«S»)", "write `heap`"),
    ("start: 2 <= S <= 30 | moves: +1, +«S» | win: heap > 40", "write `heap`"),
    ("start: 7, 1 <= S <= 9 | moves: +1, *2 | win: 7 + «S» >= 30 or total > 50", "`heaps: heap1, S`"),
    ("heaps: a, b | start: 7, 1 <= S <= 9 | moves: -1 | win: «S» = 0", "write `b`"),
    ("let even = S % 2 = 0 | start: 1 <= S <= 9 | moves: -1, -2 if «even»", "an argument"),
    ("start: 5 | moves: +1, *3 | win: heap >= 36 | lose: «heap > 60»", "above line 3"),
    ("start: 5, 5 | moves: +1, *3 | win: 36 <= total | lose: «60 < total and largest > 2»", "above line 3"),
    ("start: 5 for N in 20..30 | moves: +1, *3 | win: heap >= N | lose: «total > 2 * N»", "above line 3"),
    ("start: 5 | moves: -1 | lose: «heap < 2 and heap > 4»", "`or`"),
    ("start: 5 | moves: +1 | numbers: 0..20 | win: «heap > 20»", "`numbers`"),
    ("start: 5 | moves: -1, -k for k in «3..1»", "write `1..3`"),
    ("start: 5 | moves: -1, «-2» if heap % 2 = 2", "cannot hold"),
    ("start: 5 | moves: +1, «*2» if heap >= 30 | win: heap >= 30", "the game is over"),
    ("start: 5 | moves: «+1*2» | win: heap > 20", "`+1, *2`"),
    ("start: 5 | moves: -1, «+0»", "`pass`"),
    ("start: 5 | moves: -«2..2»", "`+k for k in -2..2`"),
    ("start: 5 | moves: +1 | win: «isqrt(heap)» > 4", "`sqrt(heap)`"),
    ("start: 5 | moves: +1 | win: 9 <= 2 * «корень(heap + 1)»", "`sqrt(heap + 1)`"),
    ("let size(x) = «isqrt(x)» | start: 5 | moves: +1 | win: size(heap) > 4", "`sqrt(x)`"),
    ("start: 0 | moves: «+k for k in 1..10 once» | win: heap >= 11", "`+1 once, +2 once"),
    ("start: 1 | moves: +1, *2 | win: «heap = 21»", "`numbers: 0..21`"),
    ("start: 1 | moves: +1, *2 | win: «36 <= heap <= 60»", "`numbers: 0..60`"),
    ("start: 1, 2 | moves: +1, *2 | win: «total = 21»", "`allowed: total <= 21`"),
];

const TITLES: &[(&str, &str)] = &[
    ("«stuck;» wins", "`stuck: ...`"),
    ("«forbid;» revisit", "`forbid: ...`"),
    ("«forbd» revisit", "`forbid: ...`"),
    ("«тупик -» выигрывает", "`тупик: ...`"),
    ("«misere»", "`stuck: wins`"),
    ("Who takes the last stone «loses»", "`stuck: wins`"),
];

#[track_caller]
fn assert_warns(marked: &str, words: &str) {
    let line = marked.split(" | ").position(|line| line.contains('«')).unwrap();
    let column = marked.split(" | ").nth(line).unwrap().chars().position(|it| it == '«').unwrap();
    let rules = marked.replace(['«', '»'], "");
    let run = solve(&rules, &["--json"]).expect(0, words).expect(0, &format!("<stdin>:{}:{}\n", line + 1, column + 1));
    assert_eq!(run.errors.matches(" --> ").count(), 1, "{run:?}");
    assert!(run.json()["warnings"][0].as_str().unwrap().contains(words), "{run:?}");
    solve(&rules, &["--lang", "ru"]).expect(0, "предупреждение");
}

#[track_caller]
fn assert_quiet(rules: &str) {
    assert_eq!(solve(rules, &[]).expect(0, "").errors, "", "{rules}");
}

#[test]
fn each_doubt_has_its_place_and_fix_and_can_be_silenced() {
    for (marked, words) in DOUBTS {
        assert_warns(marked, words);
        for comment in ["intended", "Так задумано"] {
            let lines = marked
                .split(" | ")
                .map(|it| if it.contains('«') { format!("{it} # {comment}") } else { it.to_owned() });
            let run = solve(&lines.collect::<Vec<_>>().join(" | ").replace(['«', '»'], ""), &[]).expect(0, "");
            assert!(!run.errors.contains(" --> "), "{run:?}");
        }
    }
    for (title, words) in TITLES {
        assert_warns(&format!("{title} | start: 5 | moves: -1"), words);
        assert_quiet(&format!("# {title} | start: 5 | moves: -1"));
    }
}

#[test]
fn right_rules_stay_quiet() {
    let rules = [
        "start: 1 <= S <= 9 | moves: +1, *2 | win: heap >= 3 * S",
        "start: 2 <= S <= 9 | memory: most = S - 1 | moves: -k with most = k for k in 1..most",
        "start: 1 <= N <= 9 | numbers: 0..N | moves: -k for k in 1..min(heap, N // 2)",
        "start: 5 | moves: +1, *3 | lose: heap > 60 | win: heap >= 36",
        "start: 5 for N in 0..99 | moves: -1, -k for k in 2..N, -2 if N = 50",
        "let DOUBLING = 0 | start: 5 | moves: +1, *2 if DOUBLING = 1 | win: heap > 9",
        "start: 30 | moves: -k for k in 1..heap if isqrt(k) ** 2 = k or isqrt(k) * isqrt(k) = k or k <= isqrt(heap)",
        "start: 5 | moves: +1 | win: isqrt(heap) >= 4 or floor(sqrt(heap)) > 4",
        "start: 5 | moves: +1, *2 | lose: sqrt(heap) > 3 and sqrt(heap) < 4 | win: heap > 20",
        "start: 0 | moves: +1 | win: heap = 21",
        "start: 4, 5 | moves: -1, -2, -3 | win: total = 0",
        "Misère Nim | start: 4, 5 | moves: -1..heap | stuck: wins",
        "Heaps of stones | Start of the paper | Win at 77 | start: 4 | moves: -1",
    ];
    rules.into_iter().for_each(assert_quiet);
    solve("start: 4, 5 | moves: -3 | win: smallest < 0", &[]).expect(0, "`numbers: ..`");
}

#[test]
fn the_fixes_give_the_game_that_was_meant() {
    let same = |fixed: &str, meant: &str| {
        assert_quiet(fixed);
        assert_eq!(results(fixed), results(meant));
    };
    same(
        "start: 1 <= K <= 5, 1 <= S <= 5 | moves: +1, *2 | win: K + S >= 30 | heaps: K, S",
        "start: 1 <= K <= 5, 1 <= S <= 5 | moves: +1, *2 | win: total >= 30",
    );
    let exact = "start: 1 <= S <= 20 | moves: +1, *2 | win: heap = 21";
    same(&format!("{exact} | numbers: 0..21"), "start: 1 <= S <= 20 | moves: +1, *2 if heap <= 10 | win: heap >= 21");
    same(&format!("{exact} | win: largest > 21"), &exact.replace("heap =", "heap >="));
    // With 1 to 3 once each, the second player answers any first move by reaching 4.
    assert_eq!(results("start: 0 | moves: +1 once, +2 once, +3 once | win: heap >= 4")["starts"][0][1], "Vanya");
}

#[test]
fn a_passed_target_is_a_proved_draw() {
    let rules = "start: 1 <= S <= 20 | moves: +1, *2 | win: heap = 21";
    let winners = |rules: &str| solve(rules, &["--json", "--summary"]).expect(0, "").json()["counts"].take();
    assert_eq!(winners(rules), winners(&format!("{rules} | draw: heap > 21")));
    assert!(winners(rules)["draw"].as_u64() > Some(0));
    assert_eq!(
        solve("start: 0, 30 | moves: +1, *2 | win: total = 21", &["--json"]).json()["starts"][0]["winner"],
        json!("draw")
    );
    // A heap that can come back is not proved endless, and the advice is then to bound it.
    solve("start: 90 | moves: +2, -1 | win: heap = 21", &["--max-memory", "2M"]).expect(3, "`numbers`");
}

#[test]
fn every_command_shows_the_warnings() {
    for command in ["check", "table", "explain", "play", "grundy"] {
        lastmove(&[command, "--start", "5", "--moves", "-1, -k for k in 3..2"], "").expect(0, "write `2..3`");
    }
}

#[test]
fn check_says_what_a_name_and_a_root_mean_and_lists_every_command() {
    let check = |rules: &str| lastmove(&["check", "-"], rules).expect(0, "").output;
    let restated = check("start: 1 <= S <= 9\nmoves: +1, *2\nwin: isqrt(heap + S) > 5");
    for words in ["S is the size that its heap had at the start", "√(heap + S) rounded down", "  +1 ", "  *2 "] {
        assert!(restated.contains(words), "{restated}");
    }
    assert!(check("heaps: S\nstart: 1 <= S <= 9\nmoves: -1\nwin: S = 0").contains("S is the present size"));
}
