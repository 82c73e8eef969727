//! The values of games on heaps and of games written in Rust, and partisan sums in `solve` and `explain`.

use lastmove_core::{
    Explanation, ExplanationFormat, GameValues, Limits, Opening, Rules, Stop, Style, ValuesFormat, Winner,
};

use crate::plain::{self, Search};
use crate::{solved_by, value, values};

#[test]
fn random_partisan_sums_have_the_values_and_winners_of_plain_search() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..80 {
        let mut set = || [random.i128(1..4), random.i128(1..7)];
        // For each heap, then each player. Every other game has the same moves on both heaps.
        let first = [set(), set().map(|take| take + 1)];
        if first[0].iter().all(|take| first[1].contains(take)) {
            continue;
        }
        let takes = [first, if round % 2 == 0 { first } else { [set(), set()] }];
        let listed = |player: usize| match round % 2 {
            0 => format!("-{}, -{}", first[player][0], first[player][1]),
            _ => (0..4)
                .map(|at| format!("{} -= {}", ["a", "b"][at / 2], takes[at / 2][player][at % 2]))
                .collect::<Vec<_>>()
                .join(", "),
        };
        let names = if round % 2 == 0 { "" } else { "heaps: a, b\n" };
        let rules = format!(
            "{names}start: x, y for x in 6..8 for y in 3..9\nmoves Petya: {}\nmoves Vanya: {}",
            listed(0),
            listed(1)
        );
        let moves = |heaps: &Vec<i128>, mover: usize| {
            let taken = |at: usize| {
                (0..2).map(|it| heaps[it] - if it == at / 2 { takes[it][mover][at % 2] } else { 0 }).collect()
            };
            (0..4).map(taken).filter(|heaps: &Vec<i128>| heaps.iter().all(|&heap| heap >= 0)).collect()
        };
        let mut search = Search::new(&moves, false);
        for (result, start) in solved_by("canonical-forms", &rules, 1).into_iter().zip(values(&rules).starts()) {
            let wins = search.wins(&result.position, 0);
            assert_eq!(result.winner, if wins { Winner::First } else { Winner::Second }, "{rules}");
            assert_eq!(result.best_move.is_some_and(|after| !search.wins(&after, 1)), wins, "{rules}");
            assert!(plain::equals(&result.position, &moves, start.value.as_ref().unwrap()), "{rules}");
        }
    }
}

#[test]
fn an_impartial_start_is_its_nimber() {
    let values = values("start: 10^12, 5\nstart: 0, 0\nmoves: -k for k in 1..heap\nwin: total = 0");
    assert_eq!(values.starts()[0].value, Some(value(&format!("*{}", 10_u64.pow(12) ^ 5))));
    assert_eq!(values.starts()[1].value, Some(0.into()));
}

#[test]
fn a_game_without_values_is_refused_with_the_reason() {
    for (rules, reason) in [
        ("moves Petya: -1\nmoves Vanya: +1 if heap < 5", "come back"),
        ("moves: -1, pass\nstuck: wins", "come back"),
        ("moves: -1\nstuck: draws", "no move must lose"),
        ("moves Petya: -1\nmoves Vanya: -2\nlose: heap = 1", "end in another way"),
        ("moves Petya: -1\nmoves Vanya: -2\nstuck: wins", "different moves"),
        ("moves: -1, -2\nforbid: own last move", "in turn"),
    ] {
        let rules = Rules::parse(&format!("start: 5\n{rules}")).unwrap();
        let error = GameValues::of_rules(&rules, &Limits::default()).err().unwrap();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_limit_keeps_the_values_that_were_found() {
    let rules = Rules::parse("start: 2\nstart: 10^15\nmoves Petya: -1\nmoves Vanya: -2").unwrap();
    let mut limits = Limits::default();
    limits.max_memory = 4 << 20;
    let values = GameValues::of_rules(&rules, &limits).unwrap();
    let found: Vec<_> = values.starts().iter().map(|start| start.value.clone()).collect();
    assert_eq!((found, values.stop()), (vec![Some(value("{1|0}")), None], Some(Stop::Memory)));
}

#[test]
fn a_table_of_values_is_written_in_every_format() {
    let values = values("start: n for n in 1..2\nmoves Petya: -1\nmoves Vanya: -2");
    for (format, expected) in [
        (ValuesFormat::Text, "2      N        1/2   1/2          {1|0}"),
        (ValuesFormat::Json, r#"{"params":{"n":2},"position":[2],"value":"{1|0}","outcome":"N","mean":"1/2""#),
        (ValuesFormat::Csv, "2,{1|0},N,1/2,1/2,,,0"),
        (ValuesFormat::Latex, r"\texttt{2} & $\{1 \mid 0\}$ \\"),
        (ValuesFormat::Svg, "Thermograph of 1"),
    ] {
        let mut bytes = Vec::new();
        values.write(format, &Style::default(), &mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn explain_adds_up_the_parts_of_a_partisan_sum() {
    let rules = Rules::parse("start: 2, 1\nmoves Petya: -1\nmoves Vanya: -2").unwrap();
    let explanation = Explanation::new(&rules, &Opening::default(), None, &Limits::default()).unwrap();
    let text = explanation.render(ExplanationFormat::Text, &Style::default());
    assert!(text.contains("2     {1|0}") && text.contains("The sum is {2|1}. It is positive"), "{text}");
}
