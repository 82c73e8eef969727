//! Seeded random games that mix all the language's features, solved by each method and by a plain reference.
//!
//! `LASTMOVE_SEEDS=1000..50000` tries other seeds.

mod games;
mod large_tables;
mod moves;
mod own_games;
mod proofs;
mod reference;
mod strategies;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use games::{PLAYERS, Sample};
use lastmove_core::{Host, Limits, Options, Report, Rules, Solution, SolutionFormat, Winner};
use reference::{Graph, Once, Position, Verdict};

const MOST_STATES: usize = 3000;

/// Questions count up to so many moves, which the reference can judge even in an infinite game.
const MOST_MOVES: u32 = 2;

/// A clock that moves only when it is read, so that a method that cannot finish stops at the same place in each run.
#[derive(Default)]
struct CountingClock(AtomicU64);

impl Host for CountingClock {
    fn seconds(&self) -> f64 {
        self.0.fetch_add(1, Ordering::Relaxed) as f64 * 1e-3
    }
}

/// `None` lets the planner choose, and then the work must be finished.
fn solve(text: &str, method: Option<&str>) -> Option<Solution> {
    let (mut options, mut limits) = (Options::default(), Limits::default());
    options.only_method = method.map(str::to_owned);
    (limits.host, limits.max_memory) = (Arc::new(CountingClock::default()), 64 << 20);
    limits.max_seconds = Some(if method.is_some() { 1.0 } else { 100.0 });
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    match (lastmove_core::solve(&rules, &options, &limits), method) {
        (Ok(solution), None) if solution.stop().is_some() => panic!("not finished\n{text}"),
        (Err(error), None) => panic!("{error}\n{text}"),
        (solution, _) => solution.ok(),
    }
}

fn methods_used(solution: &Solution) -> Vec<String> {
    let (mut report, mut json) = (Report::default(), Vec::new());
    (report.format, report.summary) = (SolutionFormat::Json, true);
    solution.write(&report, &mut json).unwrap();
    let mut json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    serde_json::from_value(json["methods"].take()).unwrap()
}

/// A sample with the reference's view of it.
struct Trial {
    sample: Sample,
    /// The values of `S` at which the game is not over. They are the graph's first nodes.
    live: Vec<i64>,
    graph: Graph,
    grundy: Option<Vec<u64>>,
}

impl Trial {
    fn new(seed: u64) -> Option<Self> {
        let sample = Sample::random(&mut Rng::with_seed(seed));
        let game = &sample.game;
        let (live, starts): (Vec<i64>, Vec<Position>) =
            sample.starts.iter().filter(|(_, start)| game.ending(start).is_none()).cloned().unzip();
        let graph = Graph::of(game, &starts, 2 * MOST_MOVES as usize + 3, MOST_STATES)?;
        let has_grundy = graph.is_whole
            && game.rules.iter().all(|rule| rule.player.is_none() && rule.once != Some(Once::Each))
            && game.endings.iter().all(|(_, verdict)| *verdict == Verdict::Mover)
            && game.stuck == Verdict::Opponent
            && !game.no_own_last;
        let grundy = has_grundy.then(|| graph.grundy_values()).flatten();
        Some(Self { sample, live, graph, grundy })
    }

    /// The winner and his moves.
    fn result(&self, node: usize) -> (Winner, Option<u32>) {
        match [0, 1].map(|player| self.graph.length(player, node)) {
            [None, None] => (Winner::Draw, None),
            [length, None] => (Winner::First, length),
            [_, length] => (Winner::Second, length),
        }
    }

    fn check_starts(&self, solution: &Solution, context: &str) {
        assert_eq!(solution.starts().len(), self.sample.starts.len(), "{context}");
        for (start, (s, _)) in solution.starts().zip(&self.sample.starts) {
            let context = format_args!("{start:?}\n{context}");
            let Some(node) = self.live.iter().position(|live| live == s) else {
                assert_eq!(start.winner, Winner::Over, "{context}");
                continue;
            };
            let (winner, length) = self.result(node);
            // Beyond its horizon the reference may miss a win, or the quickest one.
            if start.winner == Winner::Unknown || !self.graph.is_whole && length.is_none_or(|own| own > MOST_MOVES) {
                continue;
            }
            assert_eq!(start.winner, winner, "{context}");
            assert!(start.moves_to_win.is_none() || start.moves_to_win == length, "{length:?} for {context}");
            if let (Some(value), Some(values)) = (start.grundy, &self.grundy) {
                assert_eq!(value, values[node], "{context}");
            }
            let mut winning = self.graph.winning_moves(node);
            winning.retain(|&(_, own)| start.moves_to_win.is_none_or(|quickest| own == quickest));
            let is_at = |heaps: &[i128], after: &Position| {
                after.heaps.iter().map(|&heap| i128::from(heap)).eq(heaps.iter().copied())
            };
            match &start.best_move {
                Some(_) if !self.graph.is_whole && start.moves_to_win.is_none() => {}
                Some(heaps) => {
                    assert!(winning.iter().any(|(after, _)| is_at(heaps, after)), "{winning:?} for {context}")
                }
                None => assert!(winning.is_empty() || solution.stop().is_some(), "{winning:?} for {context}"),
            }
        }
    }

    /// Each with the reference's answer.
    fn questions(&self) -> Vec<(String, Vec<Vec<i128>>)> {
        let mut questions = Vec::new();
        let mut ask = |text: String, rest_of_tuple: &dyn Fn(usize) -> Option<Vec<i128>>| {
            let tuple = |(node, &s): (usize, &i64)| Some([vec![s.into()], rest_of_tuple(node)?].concat());
            questions.push((text, self.live.iter().enumerate().filter_map(tuple).collect()));
        };
        for (player, name) in PLAYERS.iter().enumerate() {
            for count in 0..=MOST_MOVES {
                for (word, lengths) in [("in", count..=count), ("within", 0..=count)] {
                    let question = format!("all S where {name} wins {word} {count}");
                    ask(format!("{question} after a slip"), &|node| {
                        self.graph
                            .lengths_after_a_slip(player, node)
                            .iter()
                            .any(|own| lengths.contains(own))
                            .then(Vec::new)
                    });
                    ask(question, &|node| lengths.contains(&self.graph.length(player, node)?).then(Vec::new));
                }
            }
        }
        if self.graph.is_whole {
            ask("all S where draw".into(), &|node| (self.result(node).0 == Winner::Draw).then(Vec::new));
            ask("all S, moves_to_win where not draw".into(), &|node| Some(vec![self.result(node).1?.into()]));
            ask("all S, winning_moves".into(), &|node| {
                let positions: BTreeSet<_> = self.graph.winning_moves(node).into_iter().map(|each| each.0).collect();
                Some(vec![positions.len() as i128])
            });
        }
        if let Some(values) = &self.grundy {
            ask("all S, grundy".into(), &|node| Some(vec![values[node].into()]));
        }
        questions
    }

    /// Solves the rules bare and with questions, and names the methods that took part.
    /// A method that is forced may leave anything unknown, but then it is not named.
    fn check(&self, seed: u64, method: Option<&str>) -> BTreeSet<String> {
        let (bare, questions) = (self.sample.lines.join("\n"), self.questions());
        let lines = questions.iter().enumerate().map(|(label, (text, _))| format!("\nask {label}: {text}"));
        let asking = bare.clone() + &lines.collect::<String>();
        let context = format!("seed {seed}, method {method:?}\n{bare}");
        let mut used = BTreeSet::new();
        for text in self.graph.is_whole.then_some(&bare).into_iter().chain([&asking]) {
            let Some(solution) = solve(text, method) else { continue };
            self.check_starts(&solution, &context);
            for (answer, (question, expected)) in solution.answers().iter().zip(&questions) {
                assert_eq!(answer.values().unwrap_or(expected), expected, "{question}\n{context}");
            }
            let has_settled = solution.starts().any(|start| ![Winner::Unknown, Winner::Over].contains(&start.winner))
                || solution.answers().iter().any(|answer| answer.values().is_some());
            used.extend(methods_used(&solution).into_iter().filter(|_| has_settled));
        }
        used
    }
}

fn seeds() -> std::ops::Range<u64> {
    let written = std::env::var("LASTMOVE_SEEDS").unwrap_or("0..600".to_owned());
    let (from, to) = written.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn every_method_agrees_with_the_reference() {
    const GENERAL_METHODS: [&str; 3] = ["dense-table", "hashed-table", "search"];
    let (mut games_by_method, mut revisit_games) = (BTreeMap::<String, usize>::new(), 0);
    for seed in seeds() {
        let Some(trial) = Trial::new(seed) else { continue };
        revisit_games += usize::from(trial.sample.game.no_revisit);
        let mut methods = trial.check(seed, None);
        methods.extend(GENERAL_METHODS.map(str::to_owned));
        methods.extend(trial.sample.game.no_revisit.then(|| "pairing".to_owned()));
        for method in methods {
            let has_settled = trial.check(seed, Some(&method)).iter().any(|used| used != "mex" || method == "mex");
            *games_by_method.entry(method).or_default() += usize::from(has_settled);
        }
    }
    println!("{games_by_method:?}, of which {revisit_games} forbid revisits");
    let is_enough = |games: usize| games >= seeds().count() / 20;
    assert!(
        is_enough(revisit_games)
            && GENERAL_METHODS.iter().chain(&["pairing"]).all(|&it| is_enough(games_by_method[it]))
    );
    let has_run = |method: &str| games_by_method.get(method).is_some_and(|&games| games > 0);
    assert!(["sprague-grundy", "mex"].into_iter().all(has_run), "{games_by_method:?}");
}
