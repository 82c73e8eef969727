//! What `formula` proves, observes and refutes.

use fastrand::Rng;
use lastmove_core::{Formula, FormulaFormat, FormulaStatus, Limits, Options, Stop, Style, Verification, Winner};

use crate::plain::{Game, Move, NAMES};
use crate::{parse, readings, seeds, solve, summary, winners};

/// How many times as many positions as an automaton was learnt from it is compared at.
const LARGER: i64 = 4;

fn find(text: &str) -> Formula {
    Formula::find(&parse(text), &Limits::default()).unwrap()
}

fn judge(text: &str, claim: &str) -> Formula {
    Formula::judge(&parse(text), claim, &Limits::default()).unwrap()
}

#[test]
fn proved_rules_of_random_games_agree_with_larger_tables() {
    let (seeds, mut proved, mut worded) = (seeds(30), 0, 0);
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let heap_count = rng.usize(1..=2);
        let moves = Vec::from_iter((0..rng.u8(2..5)).map(|_| Move::linear(rng, heap_count)));
        let mut game = Game::random(rng, heap_count, moves);
        let huge = format!("{}\nstart: {}", game.text(), ["10^18", "10^17 + 1"][..heap_count].join(", "));
        let solution = solve(&huge, Some("automaton"), &readings(300));
        if winners(&solution) == [Winner::Unknown] {
            continue;
        }
        proved += 1;
        let (rules, unlimited) = (parse(&huge), Limits::default());
        let proof = solution.prove(&unlimited).unwrap();
        match lastmove_core::verify(&rules, proof.text().expect(&huge).as_bytes(), &unlimited).unwrap() {
            Verification::Accepted(verified) => assert_eq!(winners(&verified), winners(&solution), "{huge}"),
            Verification::Rejected(reason) => panic!("{reason}\n{huge}"),
        }

        let learnt_from = summary(&solution)["stats"]["positions"].as_i64().unwrap();
        let side = (1..).find(|side: &i64| side.pow(heap_count as u32) >= LARGER * learnt_from).unwrap();
        let (table, all) = (game.winners_below(side), format!("{}\n{}", game.text(), game.starts_below(side)));
        let by_automaton = solve(&all, Some("automaton"), &unlimited);
        assert_eq!(summary(&by_automaton)["methods"][0], "automaton", "{all}");
        assert!(table.iter().map(|&(_, winner)| winner).eq(winners(&by_automaton)), "{all}");

        let formula = Formula::find(&rules, &readings(1000)).unwrap();
        if let (FormulaStatus::Proved, Some(rule)) = (formula.status(), formula.rule()) {
            worded += 1;
            let asking = parse(&format!("{all}\nask q: all {} where {rule}", NAMES[..heap_count].join(", ")));
            let answered = lastmove_core::solve(&asking, &Options::default(), &unlimited).unwrap();
            let lost = table.iter().filter(|(_, winner)| *winner == Winner::Second);
            let lost = Vec::from_iter(
                lost.map(|(heaps, _)| Vec::from_iter(heaps[..heap_count].iter().map(|&heap| i128::from(heap)))),
            );
            assert_eq!(answered.answers()[0].values().unwrap(), lost, "{rule}\n{all}");
        }
    }
    let count = seeds.count();
    println!("of {count} games, {proved} have a proof and {worded} a short rule too");
    assert!(proved >= count / 3 && worded >= count / 10, "{proved} and {worded} of {count}");
}

#[test]
fn a_pattern_that_changes_only_at_ten_to_the_fifteenth_is_not_proved() {
    const CHANGE: i64 = 10_i64.pow(15);
    for late in
        ["-3 if heap > 10^15", "-3 if heap = 10^15 + 2", "-3 if 3 * heap > 3 * 10^15", "-3 if length(heap) > 15"]
    {
        // Below the change the multiples of 3 are lost. At the next of them, the late move leads to another.
        let (text, unlimited) = (format!("start: 10^15 + 2 | moves: -1, -2, {late}"), Limits::default());
        let (formula, claim) = (find(&text), judge(&text, "heap % 3 = 0"));
        if late.contains("length") {
            assert_eq!([formula.status(), claim.status()], [FormulaStatus::Observed; 2]);
            assert_eq!(winners(&solve(&text, None, &readings(100))), [Winner::Unknown]);
            continue;
        }
        assert_eq!((formula.status(), formula.rule()), (FormulaStatus::Proved, None), "{late}");
        assert_eq!(claim.counterexample(), Some(&[i128::from(CHANGE) + 2][..]), "{late}");
        assert_eq!(winners(&solve(&text, None, &unlimited)), [Winner::First], "{late}");
    }
    // The last lost heap of the early pattern is 10^15 - 1, and from there on every fourth is lost.
    let text = "start: S for S in 10^15 - 4..10^15 + 7 | moves: -1, -2, -3 if heap > 10^15";
    let lost = solve(text, None, &Limits::default());
    let lost = lost.starts().filter(|start| start.winner == Winner::Second);
    assert!(lost.map(|start| start.position[0] - i128::from(CHANGE)).eq([-4, -1, 3, 7]));
}

#[test]
fn a_far_goal_is_proved() {
    // The known recurrence for Codeforces 1369F: whether the player at `heap` wins, if passing `most` by `+1` or `*2` loses.
    fn wins(heap: i128, most: i128) -> bool {
        match most {
            _ if most % 2 == 1 || 2 * heap > most => (most - heap) % 2 == 1,
            _ => 4 * heap > most || wins(heap, most / 4),
        }
    }
    for most in [10_i128.pow(18), 0x0aaa_a28a_2aa8_aa2a] {
        let heaps = "(N >> k) + d for k in 1..55 for d in -1..2";
        let text = format!("let N = {most} | start: {heaps} | moves: +1, *2 | lose: heap > N");
        let solution = solve(&text, Some("automaton"), &Limits::default());
        for start in solution.starts() {
            let winner = if wins(start.position[0], most) { Winner::First } else { Winner::Second };
            assert_eq!(start.winner, winner, "{start:?} up to {most}");
        }
    }
}

#[test]
fn an_automaton_that_grows_too_large_ends_at_the_limits() {
    // A remainder that needs a million states, and Maharaja nim, for which no table gives a small automaton.
    let remainder = "start: 9 | moves: -1, -2, //2 if heap % 1000003 = 1000002";
    let maharaja = "heaps: a, b | start: 9, 9 | moves: -k for k in 1..heap | a -= k with b -= k for k in 1..a
        a -= 1 with b -= 2, a -= 2 with b -= 1";
    let mut small_memory = Limits::default();
    small_memory.max_memory = 2 << 20;
    for (text, status) in [(remainder, FormulaStatus::Observed), (maharaja, FormulaStatus::None)] {
        assert_eq!(Formula::find(&parse(text), &small_memory).unwrap().status(), status, "{text}");
        let hurried = Formula::find(&parse(text), &readings(100)).unwrap();
        assert!([status, FormulaStatus::None].contains(&hurried.status()), "{text}");
        assert_eq!(hurried.stop(), Some(Stop::Time), "{text}");
    }
}

#[test]
fn an_observed_rule_decides_no_winner() {
    let text = "numbers: 1.. | start: 10^18 + 1 | moves: -1, -p for p in 2..heap if isprime(p)";
    let formula = Formula::find(&parse(text), &readings(20_000)).unwrap();
    assert_eq!((formula.rule(), formula.status()), (Some("heap % 4 = 1"), FormulaStatus::Observed));
    assert!(formula.checked_to().is_some_and(|reach| reach > 100));
    assert_eq!(winners(&solve(text, None, &readings(300))), [Winner::Unknown]);
}

#[test]
fn play_that_need_not_end_gets_no_proof() {
    // "Just the even heaps are lost" passes the inductive step, but from a heap of 2 or more the loser plays for ever.
    let text = "start: 10^18 | moves: -1, +1 if heap > 0";
    assert_ne!(Formula::judge(&parse(text), "heap % 2 = 0", &readings(300)).unwrap().status(), FormulaStatus::Proved);
    assert_ne!(winners(&solve(text, Some("automaton"), &readings(300))), [Winner::Second]);
}

#[test]
fn published_rules_are_found() {
    let games = [
        // Bouton, 1901.
        ("start: 1, 2, 3 | moves: -k for k in 1..heap", "nim_sum = 0"),
        // AtCoder ARC 072 D, "Alice&Brown".
        ("start: 5, 5 | moves: -2*k with other += k for k in 1..heap // 2", "largest - smallest < 2"),
        // Staircase nim, in Ferguson's notes.
        (
            "heaps: a, b, c | start: 1, 2, 3 | moves: a -= k for k in 1..a | b -= k with a += k for k in 1..b | c -= k with b += k for k in 1..c",
            "a = c",
        ),
    ];
    for (text, published) in games {
        let formula = find(text);
        assert_eq!(formula.status(), FormulaStatus::Proved, "{text}");
        assert!(formula.rule().is_some_and(|rule| rule.len() <= published.len() + 2), "{:?}", formula.rule());
        assert_eq!(judge(text, published).status(), FormulaStatus::Proved, "{text}");
    }
}

#[test]
fn rules_are_worded_as_a_person_would() {
    let games = [
        ("numbers: 1.. | start: 9 | moves: -d for d in divisors(heap) if d < heap", "heap % 2 = 1"),
        ("start: 9 | moves: -1..300", "heap % 301 = 0"),
        ("heaps: a, b | start: 9, 9 | moves: -1, a -= 1 with b -= 1", "a % 2 = 0 and b % 2 = 0"),
    ];
    for (text, rule) in games {
        assert_eq!(find(text).rule(), Some(rule), "{text}");
    }
}

#[test]
fn a_list_gets_a_fold() {
    let staircase = "position: p | start: [1, 2, 3, 4] | moves: p[i] -= k with p[i - 1] += k for i in 1..len(p) - 1 for k in 1..p[i]";
    let formula = find(staircase);
    assert_eq!((formula.rule(), formula.status()), (Some("xor(p[1::2]) = 0"), FormulaStatus::Observed));
}

#[test]
fn fraenkels_game_is_proved_in_pell_numeration() {
    // Fraenkel, 1982: the lost positions are (floor(n * sqrt 2), that + 2n). Here n = 10^17.
    let text = "heaps: a, b | start: 141421356237309504, B for B in 341421356237309504..341421356237309505
        moves: -k for k in 1..heap | a -= k with b -= l for k in 1..a for l in 1..b if abs(k - l) < 2";
    let solution = lastmove_core::solve(&parse(text), &Options::default(), &Limits::default()).unwrap();
    assert_eq!(winners(&solution), [Winner::Second, Winner::First]);
    let json = find(text).render(FormulaFormat::Json, &Style::default()).unwrap();
    assert!(json.contains(r#""status":"proved""#) && json.contains("Pell"), "{json}");
}
