//! Rules with words, collections, grids and scores, beside a plain interpreter and plain recursion.

mod forms;
mod language;
mod terms;

use std::collections::HashMap;

use lastmove_core::{Limits, Options, Rules, Solution, Value, Verification, Winner, solve, verify};
use terms::{KINDS, Kind, Maker, Term, members, number};

fn solved_by(text: &str, method: Option<&str>) -> Solution {
    let mut options = Options::default();
    options.only_method = method.map(str::to_owned);
    let solution = Rules::parse(text).and_then(|rules| solve(&rules, &options, &Limits::default()));
    solution.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn solved(text: &str) -> Solution {
    solved_by(text, None)
}

/// By the sign of the first player's result.
fn winner_by(lead: i128) -> Winner {
    [Winner::Second, Winner::Draw, Winner::First][(lead.signum() + 1) as usize]
}

fn assert_is_proved(text: &str) {
    let (rules, solution, limits) = (Rules::parse(text).unwrap(), solved(text), Limits::default());
    let proof = solution.prove(&limits).unwrap();
    let Verification::Accepted(checked) = verify(&rules, proof.text().expect(text).as_bytes(), &limits).unwrap() else {
        panic!("the proof is rejected:\n{text}");
    };
    assert!(checked.starts().map(|start| start.winner).eq(solution.starts().map(|start| start.winner)), "{text}");
}

/// Declares variables as the parts of a position, the first with a place to stand in a `position` line of its own.
fn position(values: &[Value]) -> String {
    let names: Vec<String> = (0..values.len()).map(|place| format!("v{place}")).collect();
    let values: Vec<String> = values.iter().map(Value::to_string).collect();
    format!("position: {}\nstart: {}\nnumbers: ..\n", names.join(", "), values.join(", "))
}

#[test]
fn random_expressions_mean_what_they_do_in_a_plain_interpreter() {
    for seed in 0..2500 {
        let mut maker = Maker { random: fastrand::Rng::with_seed(seed), scope: KINDS.to_vec() };
        let values = KINDS.map(|kind| maker.value(kind));
        let term = maker.term(KINDS[seed as usize % KINDS.len()], 1 + (seed % 5).min(2) as u8);
        let constants = (0..).zip(&values).map(|(place, value)| format!("let v{place} = {value}\n"));
        for variables in [position(&values), constants.collect::<String>() + "start: 0\n"] {
            let text = format!("{variables}moves: pass if false\nask it: all 0, {}", term.text);
            let answer = solved(&text).answers()[0].shown_values().unwrap();
            assert_eq!(answer[0][1], (term.meaning)(&values), "seed {seed}:\n{text}");
        }
    }
}

/// `v0` counts the moves that are left, and each move sets `v1` and `v2` for some member `v3` of a collection.
struct RandomGame {
    source: Term,
    condition: Term,
    new_values: [Term; 2],
    /// The points of a move, or else the condition that wins.
    result: Result<Term, Term>,
}

impl RandomGame {
    fn text(&self, start: &[Value]) -> String {
        let Self { source, condition, new_values: [first, second], result } = self;
        let (scoring, ending) = match result {
            Ok(points) => (format!("scoring {}", points.text), String::new()),
            Err(condition) => (String::new(), format!("win: v0 < 3 and {}", condition.text)),
        };
        let actions = format!("v0 -= 1 with v1 = {} with v2 = {} {scoring}", first.text, second.text);
        format!(
            "{}moves if v0 > 0: {actions} for v3 in {} if {}\n{ending}",
            position(start),
            source.text,
            condition.text
        )
    }

    fn lead(&self, position: Vec<Value>, known: &mut HashMap<Vec<Value>, i128>) -> i128 {
        if let Some(&lead) = known.get(&position) {
            return lead;
        }
        let mut best = None;
        for member in if number(&position[0]) > 0 { members(&(self.source.meaning)(&position)) } else { Vec::new() } {
            let scope = [&position[..], &[member]].concat();
            if (self.condition.meaning)(&scope) == Value::Truth(true) {
                let [first, second] = self.new_values.each_ref().map(|value| (value.meaning)(&scope));
                let next = vec![Value::Number(number(&position[0]) - 1), first, second];
                best = best.max(Some(match &self.result {
                    Ok(points) => number(&(points.meaning)(&scope)) - self.lead(next, known),
                    Err(wins) if (wins.meaning)(&next) == Value::Truth(true) => 1,
                    Err(_) => -self.lead(next, known),
                }));
            }
        }
        *known.entry(position).or_insert(best.unwrap_or(if self.result.is_ok() { 0 } else { -1 }))
    }
}

#[test]
fn random_games_agree_with_plain_recursion_by_every_method() {
    let mut winners = HashMap::<String, u32>::new();
    for seed in 0..300 {
        let mut maker = Maker { random: fastrand::Rng::with_seed(seed), scope: Vec::new() };
        let kinds =
            [maker.pick(&KINDS.map(|kind| kind.member().map_or(Kind::NumberSet, |_| kind))), maker.pick(&KINDS)];
        let start = vec![Value::Number(3), maker.value(kinds[0]), maker.value(kinds[1])];
        maker.scope = vec![Kind::Number, kinds[0], kinds[1]];
        let (source, wins) = (maker.term(kinds[0], 0), maker.term(Kind::Truth, 2));
        maker.scope.extend(kinds[0].member());
        let (condition, new_values) = (maker.term(Kind::Truth, 1), kinds.map(|kind| maker.term(kind, 1)));
        let result = if seed % 2 == 0 { Ok(maker.term(Kind::Number, 1)) } else { Err(wins) };
        let game = RandomGame { source, condition, new_values, result };
        let (text, lead) = (game.text(&start), game.lead(start, &mut HashMap::new()));
        for method in [None, Some("search"), Some("hashed-table")] {
            let found = solved_by(&text, method).starts().next().unwrap();
            assert_eq!(found.winner, winner_by(lead), "seed {seed}, {method:?}:\n{text}");
            assert!(method.is_some() || found.score.map(i128::from) == game.result.is_ok().then_some(lead), "{text}");
        }
        assert_is_proved(&text);
        *winners.entry(format!("{:?}", winner_by(lead))).or_default() += 1;
    }
    assert!(winners.len() == 3 && winners.values().all(|&count| count > 30), "{winners:?}");
}
