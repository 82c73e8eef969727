//! Tables, explained strategies and play, held against the reference's own rules and results.

use std::collections::HashSet;

use fastrand::Rng;
use lastmove_core::{Explanation, ExplanationFormat, Limits, Opening, Play, Rules, Style, Table, TableFormat, Winner};
use serde_json::{Value, json};

use crate::games::PLAYERS;
use crate::reference::{Game, Next, Position, State};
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
    let (mut complete, mut pairings, mut sums) = (0, 0, 0);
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
            let mut walk = Walk {
                game: &trial.sample.game,
                nodes: json["nodes"].as_array().unwrap(),
                hero: usize::from(winner == Winner::Second),
                is_draw: winner == Winner::Draw,
                is_complete: json["complete"] == true,
                sound: HashSet::new(),
                line: Vec::new(),
            };
            assert!(walk.holds(0, &State::first(start)), "{context}\n{text}");
            if let (Some(values), Some(expected)) = (json["sum"]["values"].as_array(), &trial.grundy) {
                assert_eq!(values.iter().fold(0, |xor, it| xor ^ it.as_u64().unwrap()), expected[node], "{context}");
                sums += 1;
            }
            complete += usize::from(walk.is_complete);
            pairings += usize::from(!json["pairing"].is_null());
        }
    }
    assert!(complete > seeds().count() && pairings > 0 && sums > 0, "{complete}, {pairings}, {sums}");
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
