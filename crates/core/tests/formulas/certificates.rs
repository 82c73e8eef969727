//! The checker of automata accepts the solver's certificates, and no changed one.

use fastrand::Rng;
use lastmove_core::{Limits, Rules, Verification, verify};

use crate::{parse, solve};

const MOST_CHANGES: usize = 12;
const GAMES: [&str; 5] = [
    "heaps: a, b | start: 10^18, 10^17 | moves: -k for k in 1..heap | a -= k with b -= k for k in 1..smallest",
    "start: 10^18, 10^17, 5 | moves: -1, //2",
    "start: 10^18 | moves Petya: -1, //2 | moves Vanya: -2, //2 | stuck: wins",
    "memory: most = heap - 1 | start: 2^59 | moves: -k with most = k for k in 1..min(heap, most)",
    "start: 10^18, 10^17 | moves: -1, split(heap / 2, heap / 2, heap / 2) if heap % 2 = 0 and heap > 0",
];

fn proof_of(text: &str) -> String {
    let proof = solve(text, Some("automaton"), &Limits::default()).prove(&Limits::default()).unwrap();
    let proof = proof.text().unwrap().to_owned();
    assert!(proof.contains("\nautomaton ") && is_accepted(&parse(text), &proof), "{proof}");
    proof
}

fn is_accepted(rules: &Rules, proof: &str) -> bool {
    matches!(verify(rules, proof.as_bytes(), &Limits::default()).unwrap(), Verification::Accepted(_))
}

#[test]
fn a_changed_state_or_edge_is_rejected() {
    for text in GAMES {
        let (rules, proof) = (parse(text), proof_of(text));
        let lines: Vec<Vec<&str>> = proof.lines().map(|line| line.split(' ').collect()).collect();
        let states = Vec::from_iter((0..lines.len()).filter(|&line| lines[line][0] == "state"));
        let is_dead = |state: usize| {
            lines[states[state]][1] == "0" && lines[states[state]][2..].iter().all(|next| *next == state.to_string())
        };
        let live = states.iter().enumerate().filter(|&(state, _)| !is_dead(state)).map(|(_, &line)| line);
        let mut places = Vec::from_iter(live.flat_map(|line| (1..lines[line].len()).map(move |word| (line, word))));
        let number_at = |(line, word): (usize, usize)| lines[line][word].parse::<usize>().unwrap();
        // In Fibonacci numeration an edge to the dead state may be for digits that no number has.
        places.retain(|&place| text != GAMES[0] || place.1 == 1 || !is_dead(number_at(place)));
        assert!(places.len() >= 6, "{proof}");
        for (line, word) in Rng::with_seed(1).choose_multiple(places, MOST_CHANGES) {
            let old = number_at((line, word));
            let new = (if word == 1 { old ^ 1 } else { (old + 1) % states.len() }).to_string();
            let mut changed = lines.clone();
            changed[line][word] = &new;
            let changed = Vec::from_iter(changed.iter().map(|words| words.join(" "))).join("\n");
            assert!(!is_accepted(&rules, &changed), "{text}\n{changed}");
        }
    }
}

#[test]
fn a_certificate_needs_its_ranking_and_its_rules() {
    // The states are the remainders by 3.
    let lines = "lastmove-proof 1 | game 1 | automaton outcomes 1 | digits 2 1 0 \
        | state 1 0 1 | state 0 2 0 | state 0 1 2 | rank 1 1 | claim 1 1 | end 1 1";
    let (text, proof) = ("start: 10^18 | moves: -1, -2", lines.replace(" | ", "\n"));
    assert!(is_accepted(&parse(text), &proof));
    for ranking in ["rank 1", "rank 1 0", "rank 1 -1", "rank 2"] {
        assert!(!is_accepted(&parse(text), &proof.replace("rank 1 1", ranking)), "{ranking}");
    }
    // With `+1` the automaton still passes the inductive step, but play need not end.
    for more in ["-3 if heap > 10^15", "+1 if heap > 0", "-3 if isprime(heap + 10^15)"] {
        assert!(!is_accepted(&parse(&format!("{text}, {more}")), &proof), "{more}");
    }
    assert!(!is_accepted(&parse(&format!("{text} | stuck: wins")), &proof));
}
