//! Tables, explained strategies and play, held against the reference's own rules and results.

use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;
use lastmove_core::{
    Example, Explanation, ExplanationFormat, Limits, Opening, Play, Rules, Source, Style, Table, TableFormat, Winner,
};
use serde_json::{Value, json};

use crate::games::PLAYERS;
use crate::reference::{Game, Next, Position, Rule, State, Verdict};
use crate::{Trial, seeds};

/// In a draw, play may go on for ever.
const MOST_TURNS: usize = 400;

/// The games whose every state the reference has listed, each with its seed.
fn trials() -> impl Iterator<Item = (u64, Trial, Rules)> {
    let whole = seeds().filter_map(|seed| Some((seed, Trial::new(seed).filter(|trial| trial.graph.is_whole)?)));
    whole.filter(|(_, trial)| !trial.live.is_empty()).map(|(seed, trial)| {
        let rules = Rules::parse(&trial.sample.lines.join("\n")).unwrap();
        (seed, trial, rules)
    })
}

/// A few of the starts that are not over: the place among all, the reference's node, and the position.
fn some_starts(trial: &Trial) -> impl Iterator<Item = (usize, usize, &Position)> {
    trial.live.iter().enumerate().rev().step_by(trial.live.len().div_ceil(3)).map(|(node, live)| {
        let index = trial.sample.starts.iter().position(|(s, _)| s == live).unwrap();
        (index, node, &trial.sample.starts[index].1)
    })
}

fn name(winner: Winner) -> &'static str {
    match winner {
        Winner::First => PLAYERS[0],
        Winner::Second => PLAYERS[1],
        _ => "draw",
    }
}

fn is_at(shown: &Value, position: &Position) -> bool {
    let mut memory = shown["memory"].as_object().unwrap().values();
    shown["position"] == json!(position.heaps) && memory.all(|value| *value == position.memory)
}

/// Follows every line of a tree by the reference's rules.
struct Walk<'a> {
    game: &'a Game,
    nodes: &'a [Value],
    hero: usize,
    is_draw: bool,
    is_complete: bool,
    sound: HashSet<(usize, State)>,
    line: Vec<(usize, State)>,
}

impl Walk<'_> {
    fn holds_from(start: &Position, game: &Game, explanation: &Value) -> bool {
        let mut walk = Walk {
            game,
            nodes: explanation["nodes"].as_array().unwrap(),
            hero: usize::from(explanation["winner"] == PLAYERS[1]),
            is_draw: explanation["winner"] == "draw",
            is_complete: explanation["complete"] == true,
            sound: HashSet::new(),
            line: Vec::new(),
        };
        walk.holds(0, &State::first(start))
    }

    fn ends_well(&self, node: &Value, winner: Option<usize>) -> bool {
        node["result"] == winner.map_or("draw", |winner| PLAYERS[winner])
            && (winner == Some(self.hero) || self.is_draw && winner.is_none())
    }

    fn holds_after(&mut self, edge: &Value, (after, next): &(Position, Next)) -> bool {
        let index = edge["to"].as_u64().unwrap() as usize;
        is_at(&self.nodes[index], after)
            && match next {
                Next::Ends(winner) => self.ends_well(&self.nodes[index], *winner),
                Next::State(state) => self.holds(index, state),
            }
    }

    fn holds(&mut self, index: usize, state: &State) -> bool {
        let (node, key) = (&self.nodes[index], (index, state.clone()));
        let (edges, legal) = (node["moves"].as_array().unwrap(), self.game.moves(state));
        if self.line.contains(&key) {
            return self.is_draw;
        } else if self.sound.contains(&key) {
            return true;
        } else if legal.is_empty() {
            return self.ends_well(node, self.game.stuck.winner(state.turn));
        } else if edges.is_empty() {
            return !self.is_complete && node["result"].is_null();
        }
        self.line.push(key.clone());
        // Two moves may leave the same heaps and different bans, so a move is followed in every way that it can be.
        let are_legal = edges.iter().all(|edge| legal.iter().any(|each| self.holds_after(edge, each)));
        let are_enough = match state.turn == self.hero {
            true => edges.len() == 1,
            false => legal.iter().all(|each| edges.iter().any(|edge| self.holds_after(edge, each))),
        };
        self.line.pop();
        are_legal && are_enough && self.sound.insert(key)
    }
}

#[test]
fn every_line_of_an_explained_strategy_wins() {
    let (mut complete, mut sums) = (0, 0);
    for (seed, trial, rules) in trials() {
        for (index, node, start) in some_starts(&trial) {
            let context = format!("seed {seed}, start {start:?}\n{}", trial.sample.lines.join("\n"));
            let explanation = Explanation::new(&rules, &Opening::Nth(index), Some(1000), &Limits::default());
            let explanation = explanation.unwrap_or_else(|error| panic!("{error}\n{context}"));
            let [json, text, ..] = [ExplanationFormat::Json, ExplanationFormat::Text, ExplanationFormat::Svg]
                .map(|format| explanation.render(format, &Style::default()));
            let (json, (winner, length)): (Value, _) = (serde_json::from_str(&json).unwrap(), trial.result(node));
            assert_eq!(explanation.winner(), winner, "{context}");
            assert!(json["moves_to_win"].is_null() || json["moves_to_win"] == json!(length), "{context}");
            assert!(Walk::holds_from(start, &trial.sample.game, &json), "{context}\n{text}");
            if let (Some(values), Some(expected)) = (json["sum"]["values"].as_array(), &trial.grundy) {
                assert_eq!(values.iter().fold(0, |xor, it| xor ^ it.as_u64().unwrap()), expected[node], "{context}");
                sums += 1;
            }
            complete += usize::from(json["complete"] == true);
        }
    }
    assert!(complete > seeds().count() && sums > 0, "{complete}, {sums}");
}

/// The game in which each player has six commands with his own digit, and no number comes up twice.
fn six_commands(last: i64) -> Game {
    let rule = |(player, digit): (usize, i64)| {
        let tries = move |at: &Position| {
            let heap = at.heaps[0];
            let prepended = format!("{digit}{heap}").parse().unwrap();
            let heaps = [heap + digit, heap - digit, heap * digit, heap / digit, 10 * heap + digit, prepended];
            heaps.map(|heap| (String::new(), Position { heaps: vec![heap], memory: 0 })).to_vec()
        };
        Rule { player: Some(player), once: None, tries: Rc::new(tries) }
    };
    Game {
        rules: [(0, 3), (1, 2)].map(rule).to_vec(),
        numbers: Rc::new(move |heap| (1..=last).contains(&heap)),
        allowed: Vec::new(),
        endings: Vec::new(),
        stuck: Verdict::Opponent,
        no_revisit: true,
        no_opponents_last: false,
        no_own_last: false,
    }
}

#[test]
fn answering_by_the_listed_pairs_wins() {
    let mut pairings = [0, 0];
    for last in 6..=16 {
        let source = Source::new(Example::named("prohibitions").unwrap().text()).set("N", &last.to_string());
        let (rules, game) = (Rules::from_source(&source).unwrap(), six_commands(last));
        for heap in 1..=last {
            let explanation = Explanation::new(&rules, &Opening::Heaps(vec![heap]), Some(99), &Limits::default());
            let json = explanation.unwrap().render(ExplanationFormat::Json, &Style::default());
            let (json, start): (Value, _) =
                (serde_json::from_str(&json).unwrap(), Position { heaps: vec![heap], memory: 0 });
            assert!(json["complete"] == true && Walk::holds_from(&start, &game, &json), "{heap} of {last}");
            let Some(pairs) = json["pairing"]["pairs"].as_array() else { continue };
            let nodes = json["nodes"].as_array().unwrap();
            for node in nodes[1..].iter().filter(|node| node["to_move"] == json["winner"]) {
                let (from, to) =
                    (&node["position"], &nodes[node["moves"][0]["to"].as_u64().unwrap() as usize]["position"]);
                let is_listed = |pair: &Value| {
                    [&pair["from"], &pair["to"]] == [from, to]
                        || pair["both_ways"] == true && [&pair["to"], &pair["from"]] == [from, to]
                };
                assert!(pairs.iter().any(is_listed), "{from} to {to}, from {heap} of {last}");
            }
            pairings[usize::from(json["winner"] == PLAYERS[1])] += 1;
        }
    }
    assert!(pairings.iter().all(|&count| count >= 10), "{pairings:?}");
}

#[test]
fn play_never_loses_a_won_or_drawn_position() {
    let (style, mut games) = (Style::default(), 0);
    for (seed, trial, rules) in trials() {
        let mut rng = Rng::with_seed(seed);
        for (index, node, start) in some_starts(&trial) {
            let context = format!("seed {seed}, start {start:?}\n{}", trial.sample.lines.join("\n"));
            let winner = trial.result(node).0;
            let user_moves_first = winner == Winner::Second || winner == Winner::Draw && rng.bool();
            let mut play = Play::new(&rules, &Opening::Nth(index), user_moves_first, &Limits::default()).unwrap();
            play.begin(&style).unwrap();
            for _ in 0..if winner == Winner::Draw { MOST_TURNS / 20 } else { MOST_TURNS } {
                let state: Value = serde_json::from_str(&play.to_json().unwrap()).unwrap();
                let Some((number, chosen)) = rng.choice((1..1000).zip(state["moves"].as_array().unwrap())) else {
                    break;
                };
                let played =
                    |play: &Play| serde_json::from_str::<Value>(&play.to_json().unwrap()).unwrap()["played"].take();
                let ply = state["played"].as_array().unwrap().len();
                // A move is typed as its result, and by its number where that is ambiguous.
                let answer = play.respond(&chosen["position"].to_string(), &style).unwrap();
                if played(&play)[ply].is_null() {
                    assert!(answer[0].contains("several moves"), "{answer:?} for {chosen}\n{context}");
                    play.respond(&format!("#{number}"), &style).unwrap();
                }
                assert_eq!(played(&play)[ply]["position"], chosen["position"], "{context}");
            }
            let lost = if user_moves_first { Winner::First } else { Winner::Second };
            assert!(
                play.result() == Some(winner) || winner == Winner::Draw && play.result() != Some(lost),
                "{context}"
            );
            games += 1;
        }
    }
    assert!(games > seeds().count());
}

#[test]
fn tables_have_the_right_winners_and_lengths() {
    let mut with_lengths = 0;
    for (seed, trial, rules) in trials() {
        let table = Table::new(&rules, &Limits::default()).unwrap().render(TableFormat::Json, &Style::default());
        let table: Value = serde_json::from_str(&table).unwrap();
        let cells = table["cells"].as_array().unwrap();
        assert_eq!(cells.len(), trial.sample.starts.len(), "seed {seed}");
        for (cell, (s, _)) in cells.iter().zip(&trial.sample.starts) {
            let result = trial.live.iter().position(|live| live == s).map(|node| trial.result(node));
            assert_eq!(cell["winner"], result.map_or("over", |(winner, _)| name(winner)), "seed {seed}, {cell}");
            if !cell["moves_to_win"].is_null() || !trial.sample.game.no_revisit {
                assert_eq!(cell["moves_to_win"], json!(result.and_then(|result| result.1)), "seed {seed}, {cell}");
                with_lengths += 1;
            }
        }
    }
    assert!(with_lengths > seeds().count());
}
