//! Sums of different games, and the proofs of sums that values decide.

use lastmove_core::{Explanation, ExplanationFormat, Limits, Opening, Rules, Style, Winner};

use crate::{solution, values, verified};

/// A strip of Clobber or Kayles, beside two subtraction games.
fn mixed_sums() -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(14);
    (0..60).map(move |round| {
        let strip: String = (0..6).map(|_| *random.choice(&['x', 'x', 'o']).unwrap()).collect();
        let mut takes = || format!("n -= {}, m -= {}", random.u8(1..4), random.u8(1..4));
        let moves = match round % 3 {
            0 => format!(
                "moves Petya: replace \"xo\" by \".x\" horizontally, {}\nmoves Vanya: replace \"ox\" by \".o\" horizontally, {}",
                takes(),
                takes()
            ),
            1 => format!("moves: replace \"x\" by \".\", replace \"xx\" by \"..\", {}", takes()),
            _ => format!("moves: w = w[i:] for i in 1..2 if len(w) > 1, {}\nstuck: wins", takes()),
        };
        format!("position: n, w, m\nstart: N, \"{strip}\", 4 for N in 2..5\n{moves}")
    })
}

fn method_for(rules: &str) -> &'static str {
    if rules.contains("stuck: wins") { "reduced-forms" } else { "canonical-forms" }
}

#[test]
fn parts_of_different_kinds_add_up_as_search_of_the_whole_finds() {
    for rules in mixed_sums() {
        let [by_values, by_search] = [method_for(&rules), "search"]
            .map(|method| Vec::from_iter(solution(method, &rules, 1).1.starts().map(|start| start.winner)));
        assert_eq!(by_values, by_search, "{rules}");
    }
}

#[test]
fn a_large_heap_beside_a_board_needs_no_search_of_both() {
    let beside = |heap| {
        format!(
            "position: board, n\nstart: grid(4, 5), {heap}\n\
             moves Petya: replace \"..\" by \"##\" vertically\nmoves Vanya: replace \"..\" by \"##\" horizontally, n -= 1"
        )
    };
    // Domineering 4 x 5 is worth 1 (Berlekamp, Conway and Guy, "Winning Ways").
    assert_eq!(values(&beside(3000)).starts()[0].value, Some((-2999).into()));
    let rules = Rules::parse(&beside(3)).unwrap();
    let explanation = Explanation::new(&rules, &Opening::default(), Some(0), &Limits::default()).unwrap();
    let text = explanation.render(ExplanationFormat::Text, &Style::default());
    assert!(text.contains("n = 3") && text.contains("The sum is -2."), "{text}");
}

#[test]
fn proofs_by_forms_are_accepted_and_prove_no_other_winner() {
    let others = [
        "start: 30\nmoves: octal 0.77\nstuck: wins",
        "start: 9, 12, 14\nmoves Petya: -1, -3\nmoves Vanya: -2, -3",
        "start: \"abba\", \"baab\"\nmoves Petya: -> heap[:i] for i in indices(heap) if heap[i] = \"a\"\n\
         moves Vanya: -> heap[:i] for i in indices(heap) if heap[i] = \"b\"",
        "start: grid(3, 4), grid(4, 4)\nmoves Petya: replace \"..\" by \"##\" vertically\n\
         moves Vanya: replace \"..\" by \"##\" horizontally",
    ];
    for text in mixed_sums().take(12).map(|text| text.replace("2..5", "3..3")).chain(others.map(String::from)) {
        let (rules, solution) = solution(method_for(&text), &text, 1);
        let (winner, proof) = (solution.starts().next().unwrap().winner, solution.prove(&Limits::default()).unwrap());
        let proof = proof.text().unwrap();
        assert_eq!((verified(&rules, proof), proof.lines().count()), (Some(winner), 5), "{text}\n{proof}");
        let [claim, opposite] = if winner == Winner::First { ["1 1", "1 2"] } else { ["1 2", "1 1"] };
        assert_eq!(verified(&rules, &proof.replace(&format!("claim {claim}"), &format!("claim {opposite}"))), None);
    }
}

#[test]
fn forms_prove_nothing_of_a_game_that_is_no_finite_sum() {
    for more in ["moves Petya: +1 if heap < 3", "win: largest = 1", "moves Petya: -other", "stuck: wins"] {
        let rules = Rules::parse(&format!("start: 3, 4\nmoves Petya: -1\nmoves Vanya: -2\n{more}")).unwrap();
        for winner in [1, 2] {
            assert_eq!(verified(&rules, &format!("lastmove-proof 1\ngame 1\nforms\nclaim 1 {winner}\nend 1 1")), None);
        }
    }
}
