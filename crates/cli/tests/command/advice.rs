//! Every fix that a message offers is accepted when typed, and means what the message says.

use crate::run::{results, solve};

/// Rules with the part to replace between `«` and `»`, and the plain meaning of each fix, in the message's order.
const FIXES: &[(&str, &[&str])] = &[
    ("moves: «/4»", &["//4", "-> (heap + 3) // 4", "//4 if heap % 4 = 0"]),
    ("moves: «*0.75»", &["-> heap * 3 // 4", "-> (heap * 3 + 3) // 4", "-> heap * 3 // 4 if heap % 4 = 0"]),
    ("moves: «:3 - 1»", &["-> heap // 3 - 1", "-> (heap + 2) // 3 - 1", "-> heap // 3 - 1 if heap % 3 = 0"]),
    ("heaps: a | moves: «a /= 1 + 1»", &["//2", "-> (a + 1) // 2", "//2 if a % 2 = 0"]),
    ("moves: -«heap/2»", &["(heap // 2)", "((heap + 1) // 2)"]),
    ("moves: -1, «-2 -3»", &["-2, -3"]),
    ("moves: -(«heap -2»)", &["heap - 2"]),
    ("moves: «-2*k+1» for k in 1..2", &["-(2*k + 1)", "-> heap - (2*k - 1)"]),
    ("moves: «-1 << 2»  if heap < 3", &["-4", "-> (heap - 1) * 4"]),
    ("heaps: a | moves: a -= 2 if a > 5 else «-1» if a < 0", &["a += 1", "a -= 1"]),
    ("moves: -1 | win: «heap = 4 or 6»", &["heap in {4, 6}"]),
    ("moves: -1 | start: «S < 5»", &["S for S in 1..4"]),
    ("moves: -1, -2 | ask q: count where «Vanya loses»", &["Petya wins"]),
    ("«moves;» -1", &["moves:"]),
    ("«movs» -1", &["moves:"]),
    ("moves: -1 | «start =» 3", &["start:"]),
    ("moves: -1 | «piles»: 3, 4", &["start"]),
    ("moves: a -= 1 | «piles»: a", &["heaps"]),
];

/// What the help line has between backticks, without the words that it only mentions.
fn offered(errors: &str) -> Vec<String> {
    let help = errors.lines().find(|line| line.trim_start().starts_with("= ")).unwrap_or_else(|| panic!("{errors}"));
    let quoted = help.split('`').skip(1).step_by(2);
    let fixes = quoted.filter(|text| !["//", "#", "in K", "за K", "4 or 6"].contains(text));
    fixes.map(|fix| fix.replace(" ...", "")).collect()
}

#[test]
fn each_fix_works_as_typed_in_both_languages() {
    for (marked, meanings) in FIXES {
        let [before, wrong, after] = marked.split(['«', '»']).collect::<Vec<_>>()[..] else { panic!("{marked}") };
        let rules = |part: &str| format!("start: S for S in 0..20 | numbers: 0..20 | {before}{part}{after}");
        for language in ["en", "ru"] {
            let run = solve(&rules(wrong), &["--lang", language, "--all-moves"]).expect(2, "");
            let fixes = offered(&run.errors);
            assert_eq!(fixes.len(), meanings.len(), "{}", run.errors);
            for (fix, meaning) in fixes.iter().zip(*meanings) {
                assert_eq!(results(&rules(fix)), results(&rules(meaning)), "{marked}: {fix}");
            }
        }
    }
}

#[test]
fn a_rule_that_passed_for_a_title_is_named_as_the_cause() {
    solve("moves; -1 | start: 3", &[]).expect(2, ":1:1").expect(2, "no colon");
    solve("movs -1 | start: 3", &[]).expect(2, "`moves: ...`");
    solve("start = 3 | moves: -1", &[]).expect(2, "`start: ...`");
    solve("heaps a, b | start: 1, 2 | moves: a -= 1", &[]).expect(2, "`heaps: ...`");
}

#[test]
fn russian_messages_name_russian_keywords() {
    let mistakes = [
        ("ходы: -k для k 1..3", "`из`"),
        ("ходы: -(1 если куча > 1)", "`иначе`"),
        ("ходы: -1 | вопрос: все куча 5", "`где`"),
        ("ходы: -1 если куча > 1 && куча < 5", "`и`"),
        ("ходы: -1 | победа: sum > 5", "`всего`"),
    ];
    for (rules, keyword) in mistakes {
        solve(rules, &["--lang", "ru"]).expect(2, keyword);
    }
}
