//! `lastmove variants`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::run::{Run, command, lastmove};

const TWO_HEAPS: [&str; 6] = ["variants", "exam-variants", "--vary", "N in 60..150", "--vary", "A in 3..15"];

fn variants(rules: &str, flags: &[&str]) -> Run {
    lastmove(&[&["variants", "-"], flags].concat(), rules.replace(" | ", "\n"))
}

/// Whether the player to move wins within so many moves of his own, by the definition.
fn wins_within(moves: u32, [a, b]: [i64; 2], goal: i64) -> bool {
    let wins_by = |after: [i64; 2]| after[0] + after[1] >= goal || loses_within(moves - 1, after, goal);
    moves > 0 && options([a, b]).into_iter().any(wins_by)
}

fn loses_within(moves: u32, heaps: [i64; 2], goal: i64) -> bool {
    options(heaps).into_iter().all(|after| after[0] + after[1] < goal && wins_within(moves, after, goal))
}

fn options([a, b]: [i64; 2]) -> [[i64; 2]; 4] {
    [[a + 1, b], [a * 2, b], [a, b + 1], [a, b * 2]]
}

fn plain_answers(first: i64, goal: i64) -> Value {
    let such = |test: &dyn Fn([i64; 2]) -> bool| Vec::from_iter((1..goal - first).filter(|&s| test([first, s])));
    let slips = |heaps| options(heaps).into_iter().any(|it| it[0] + it[1] < goal && wins_within(1, it, goal));
    json!({
        "19": such(&slips)[..1],
        "20": such(&|heaps| wins_within(2, heaps, goal) && !wins_within(1, heaps, goal)),
        "21": such(&|heaps| loses_within(2, heaps, goal) && !loses_within(1, heaps, goal))[..1],
    })
}

#[test]
fn thirty_variants_differ_and_have_the_answers_of_plain_search() {
    let result = lastmove(&[&TWO_HEAPS[..], &["--json"]].concat(), "").expect(0, "").json();
    let all = result["variants"].as_array().unwrap();
    assert_eq!(all.iter().map(|variant| variant["answers"].to_string()).collect::<HashSet<_>>().len(), 30);
    for variant in all {
        let [first, goal] = ["A", "N"].map(|name| variant["constants"][name].as_i64().unwrap());
        assert_eq!(variant["answers"], plain_answers(first, goal));
        let statement = variant["statement"].as_str().unwrap();
        let last = goal - first - 1;
        for words in [format!("at least {goal}."), format!("has {first} stones"), format!("1 ≤ S ≤ {last}.")] {
            assert!(statement.contains(&words), "{words} is not in {statement}");
        }
    }
    for (format, mark, count) in [("html", "<section>", 31), ("markdown", "# Variant ", 30), ("csv", "Two players", 30)]
    {
        let output = lastmove(&[&TWO_HEAPS[..], &["--format", format]].concat(), "").expect(0, "").output;
        assert_eq!(output.matches(mark).count(), count, "{format}");
    }
    let seeded = |seed| lastmove(&[&TWO_HEAPS[..], &["--json", "--seed", seed]].concat(), "").json();
    assert!(seeded("0") == result && seeded("1") != result);
}

#[test]
fn variants_without_answers_or_with_the_same_ones_are_left_out() {
    // Vanya wins in 1 only from (N - 1) / 2, so N and N + 1 have the same answer where N is odd.
    let rules = "let N = 9 | start: 1 <= S < N | moves: +1, *2 | win: heap >= N | ask q: all S where Vanya wins in 1";
    let run = variants(rules, &["--vary", "N in 2..10", "--json"]).expect(0, "only 4 of 30 variants");
    assert!(run.errors.contains("9 were tried: 1 left a question without an answer, and 4 repeated"), "{run:?}");
    variants(rules, &["--vary", "N in {2}"]).expect(2, "no variant is fit to set");
    variants(&rules.replace("all S", "min 2 of S"), &["--vary", "N in 2..10"]).expect(2, "no variant is fit to set");
}

#[test]
fn bad_ranges_are_pointed_at() {
    let rules = "let N = 9 | start: 1 <= S < N | moves: +1 | win: heap >= N | ask q: count where Vanya wins";
    variants(rules, &["--vary", "M in 1..9"]).expect(2, "the constants are: N");
    variants(rules, &["--vary", "N in 5..9", "--vary", "M = 1..9"]).expect(2, "--vary:1:3");
    variants(rules, &["--vary", "N in [\"a\"]"]).expect(2, "only whole numbers");
    variants(rules, &["--vary", "N in 5..9", "--count", "0"]).expect(2, "from 1 to");
    variants(&rules.replace(">= N", ">= N / 2"), &["--vary", "N in {5}"]).expect(2, "with N = 5: ");
    variants("let N = 9 | start: N | moves: -1", &["--vary", "N in 5..9"]).expect(2, "ask no question");
}

#[test]
fn rules_without_prose_are_refused_and_still_answered() {
    let rules = "let N = 2 | start: 1 <= S <= 30 | moves: -N, -popcount(heap) | ask q: max S where Vanya wins";
    variants(rules, &["--vary", "N in 2..5"]).expect(2, "<stdin>:3:13");
    let run = variants(rules, &["--vary", "N in 2..5", "--count", "1", "--json"]).expect(0, "have no statements");
    let variant = &run.json()["variants"][0];
    assert!(variant["statement"].is_null() && variant["answers"]["q"][0].is_number(), "{variant}");
}

#[test]
fn the_rules_own_words_stay_text() {
    let rules = "players: Ann, Bob | start: 1 <= S <= 9 | moves: -1 | ask <b>{x}=~: min S where Bob wins";
    for format in ["html", "markdown", "gift", "moodle"] {
        let output = variants(rules, &["--format", format, "--solutions"]).expect(0, "").output;
        assert!(output.contains("Bob") && (format == "gift" || !output.contains("<b>")), "{output}");
        assert!(format != "gift" || output.contains(r"::Task <b>\{x\}\=\~, variant 1::"), "{output}");
    }
}

#[test]
fn statements_and_solutions_read_as_recorded() {
    let tasks = [
        "start: S > 117 | moves: -3, -7, //3 | win: heap <= 117 | ask 19: min S where Vanya wins in 1 \
         | ask 20: min 2 of S where Petya wins in 2 | ask 21: count where Vanya wins in 2",
        "start: K, S for K in 1..9 for S in 1..9 if K < S | moves: +other, *2 if heap < other, pass once \
         | forbid: own last move | lose: total > 40 | win: total >= 30 and largest % 2 = 1 \
         | ask a: min K + S where Petya wins in 3 and not Vanya wins within 2 after a slip",
        "players: Ann, Bob | heaps: a, b | start: 21, S for S in {2, 5, 9} | stuck: wins \
         | moves Ann: -1..3, a -= k with b -= k for k in 1..smallest | moves Bob: /3 if heap % 3 = 0 else -> ceil(heap / 2) \
         | ask a: sum S where Bob wins or winning_moves > 1",
        "start: 1 <= S <= 20 | numbers: 1..99 | allowed: not isprime(heap) | forbid: revisit \
         | moves: append 2, *2-1, -k*k for k in 1..3 | win Vanya: heap in 50..60 | ask a: all S where Petya wins in 2 after a slip",
    ];
    for language in ["en", "ru"] {
        let run = |arguments: &[&str], rules: &str| {
            let arguments = [&["variants", "--lang", language], arguments].concat();
            Run::of(&mut command(&arguments), rules.replace(" | ", "\n").as_bytes()).expect(0, "").output
        };
        let texts = [run(&["exam", "--solutions"], "")].into_iter().chain(tasks.map(|rules| run(&["-"], rules)));
        insta::assert_snapshot!(format!("tasks-{language}"), texts.collect::<Vec<_>>().join("\n"));
    }
}
