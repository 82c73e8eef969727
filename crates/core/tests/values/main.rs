//! Canonical forms, misère play and boards, against published facts and plain methods.

mod algebra;
mod boards;
mod misere;
mod plain;
mod starts;
mod sums;

use lastmove_core::{GameValue, GameValues, Limits, Options, Rules, Solution, StartResult, Verification, Winner};

fn value(text: &str) -> GameValue {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn game(left: &[GameValue], right: &[GameValue]) -> GameValue {
    GameValue::new(left, right, &Limits::default()).unwrap()
}

fn values(rules: &str) -> GameValues {
    let values = Rules::parse(rules).and_then(|rules| GameValues::of_rules(&rules, &Limits::default()));
    values.unwrap_or_else(|error| panic!("{rules}\n{error}"))
}

/// By the method that has this name in JSON.
fn solution(method: &str, text: &str, threads: usize) -> (Rules, Solution) {
    let (mut options, mut limits) = (Options::default(), Limits::default());
    (options.only_method, limits.threads) = (Some(method.to_owned()), threads);
    let solved =
        Rules::parse(text).and_then(|rules| Ok((rules.clone(), lastmove_core::solve(&rules, &options, &limits)?)));
    solved.unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn solved_by(method: &str, text: &str, threads: usize) -> Vec<StartResult> {
    solution(method, text, threads).1.starts().collect()
}

fn verified(rules: &Rules, proof: &str) -> Option<Winner> {
    match lastmove_core::verify(rules, proof.as_bytes(), &Limits::default()).unwrap() {
        Verification::Accepted(solution) => solution.starts().next().map(|start| start.winner),
        Verification::Rejected(_) => None,
    }
}
