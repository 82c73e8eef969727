//! The proofs of random games are accepted as they are, and rejected once they are spoilt.

use std::collections::BTreeMap;

use fastrand::Rng;
use lastmove_core::{Limits, Rules, Solution, Verification, Winner};

use crate::{Trial, seeds, solve};

/// How many of a proof's claims, and of its replies, are tampered with.
const TRIES: usize = 4;

fn winners(solution: &Solution) -> Vec<Winner> {
    solution.starts().map(|start| start.winner).collect()
}

/// What the proof shows, or why it is rejected.
fn verify(rules: &Rules, proof: &str) -> Result<Vec<Winner>, String> {
    match lastmove_core::verify(rules, proof.as_bytes(), &Limits::default()).unwrap() {
        Verification::Accepted(solution) => Ok(winners(&solution)),
        Verification::Rejected(reason) => Err(reason.to_string()),
    }
}

/// Each way to change one claim, as a line's index and its new text.
fn flipped_claims(lines: &[&str]) -> Vec<(usize, String)> {
    let mut changes = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("claim")) {
        for place in (line.rfind(' ').unwrap() + 1..line.len()).filter(|&place| &line[place..=place] != ".") {
            let others = ["1", "2", "=", "x"].into_iter().filter(|&letter| letter != &line[place..=place]);
            changes.extend(others.map(|letter| (index, [&line[..place], letter, &line[place + 1..]].concat())));
        }
    }
    changes
}

/// Each way to drop one reply of a strategy, or to change one value.
fn spoilt_replies(lines: &[&str]) -> Vec<(usize, String)> {
    let mut changes = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let words: Vec<&str> = line.split(' ').collect();
        let mut replace = |from: usize, step: usize, new: &dyn Fn(&str) -> String| {
            for at in (from..words.len()).step_by(step) {
                let parts = [words[..at].join(" "), new(words[at]), words[at + step..].join(" ")];
                changes.push((index, parts.join(" ")));
            }
        };
        match words[0] {
            "node" | "leaf" => replace(3, 2, &|_| String::new()),
            "pairing" | "pairs" | "open" => replace(1, 2, &|_| String::new()),
            "values" => replace(3, 1, &|value| (value.parse::<u32>().unwrap() ^ 1).to_string()),
            "won" if words.contains(&"to") => replace(words.len() - 2, 2, &|_| String::new()),
            _ => {}
        }
    }
    changes
}

/// How often each keyword began a line, and each kind of tampering was found out.
#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, what: &str) {
        *self.0.entry(what.to_owned()).or_default() += 1;
    }

    fn assert_has(&self, wanted: &[&str]) {
        println!("{:?}", self.0);
        wanted.iter().for_each(|what| assert!(self.0.contains_key(*what), "no `{what}` in {:?}", self.0));
    }

    /// The proof shows all the solution's lengths and answers. With a length changed in it, it shows no other.
    fn check_lengths_and_answers(&mut self, rules: &Rules, solution: &Solution, proof: &str, rng: &mut Rng) {
        let facts = |solution: &Solution| -> BTreeMap<String, String> {
            let lengths = (0..)
                .zip(solution.starts())
                .filter_map(|(index, start)| Some((format!("start {index}"), start.moves_to_win?.to_string())));
            lengths
                .chain(solution.answers().iter().map(|it| (it.label().to_owned(), format!("{:?}", it.values()))))
                .collect()
        };
        let shown = |proof: &str| match lastmove_core::verify(rules, proof.as_bytes(), &Limits::default()).unwrap() {
            Verification::Accepted(solution) => facts(&solution),
            Verification::Rejected(_) => BTreeMap::new(),
        };
        let (truth, proved) = (facts(solution), shown(proof));
        // Large games have no room for their lengths.
        let is_large = solution.starts().any(|start| start.position.iter().any(|&heap| heap > 200));
        assert!(
            truth.iter().all(|(name, value)| proved.get(name).map_or(is_large, |it| it == value)),
            "{truth:?}\n{proved:?}\n{proof}"
        );
        let lines: Vec<&str> = proof.lines().filter(|_| !is_large).collect();
        let has_length =
            |index: &usize| ["won ", "lost ", "not-won-", "not-lost-"].iter().any(|it| lines[*index].starts_with(it));
        for index in rng.choose_multiple((0..lines.len()).filter(has_length), TRIES) {
            let mut words: Vec<String> = lines[index].split(' ').map(str::to_owned).collect();
            words[1] = words[1].parse::<u32>().unwrap().saturating_add_signed([-2, 2][rng.usize(..2)]).to_string();
            let changed = shown(&[&lines[..index], &[&words.join(" ")], &lines[index + 1..]].concat().join("\n"));
            assert!(
                changed.iter().all(|(name, value)| truth.get(name).is_none_or(|it| it == value)),
                "{words:?}\n{proof}"
            );
            self.add(if changed.len() < proved.len() { "changed length" } else { "spare length" });
        }
    }

    /// `variants` are other rules, for which the proof may be accepted only if all that it claims is true there too.
    fn check(&mut self, text: &str, variants: &[String], rng: &mut Rng) {
        let (rules, solution) = (Rules::parse(text).unwrap(), solve(text, None).unwrap());
        let proof = solution.prove(&Limits::default()).unwrap();
        assert_eq!(proof.unproved(), 0, "{text}");
        let Some(proof) = proof.text() else { return };
        assert_eq!(verify(&rules, proof), Ok(winners(&solution)), "{text}\n{proof}");
        self.check_lengths_and_answers(&rules, &solution, proof, rng);
        let lines: Vec<&str> = proof.lines().collect();
        lines.iter().for_each(|line| self.add(line.split(' ').next().unwrap()));
        let headings = lines.iter().filter(|line| line.starts_with("table") || line.starts_with("sum"));
        headings.for_each(|line| self.add(line.split(' ').nth(1).unwrap()));

        for (kind, changes) in [("flipped", flipped_claims(&lines)), ("spoilt", spoilt_replies(&lines))] {
            for (index, line) in rng.choose_multiple(changes, TRIES) {
                let changed = [&lines[..index], &[&line], &lines[index + 1..]].concat().join("\n");
                assert!(verify(&rules, &changed).is_err(), "{line}\nat line {} of\n{proof}\n{text}", index + 1);
                self.add(kind);
            }
        }
        for length in [rng.usize(..proof.len() - 1), proof.len() - 2] {
            assert!(verify(&rules, &proof[..length]).is_err(), "cut to {length}\n{proof}");
        }
        for variant in variants {
            match verify(&Rules::parse(variant).unwrap(), proof) {
                Err(_) => self.add("other rules"),
                Ok(proved) => {
                    let truth = winners(&solve(variant, None).unwrap());
                    let agrees = |(proved, truth): (&Winner, &Winner)| [*truth, Winner::Unknown].contains(proved);
                    assert!(proved.iter().zip(&truth).all(agrees), "{variant}\n{proof}");
                }
            }
        }
    }
}

#[test]
fn proofs_of_games_with_every_feature() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let Some(Trial { sample, graph, grundy, .. }) = Trial::new(seed) else { continue };
        let (text, rng) = (sample.lines.join("\n"), &mut Rng::with_seed(seed));
        if !graph.is_whole {
            tally.check(&format!("{text}\nask quick: count where Petya wins within 2"), &[], rng);
            continue;
        }
        let others = sample.lines.iter().filter(|line| !line.starts_with("stuck")).cloned().collect::<Vec<_>>();
        let mut variants =
            ["wins", "loses", "draws"].map(|end| format!("{}\nstuck: {end}", others.join("\n"))).to_vec();
        variants.extend(
            ["lose: total = 3", "draw: total = 4", "allowed: total != 2"].map(|line| format!("{line}\n{text}")),
        );
        tally.check(&text, &variants, rng);
        let questions = "ask a: all S where Petya wins in 2\nask b: count where Vanya wins within 1 after a slip\nask c: sum winning_moves";
        let values = if grundy.is_some() { "ask d: sum grundy" } else { "" };
        tally.check(&format!("{text}\n{questions}\n{values}"), &[], rng);
    }
    tally.assert_has(&[
        "not-won-before",
        "not-lost-before",
        "changed length",
        "components",
        "won",
        "lost",
        "not-won",
        "not-lost",
        "rising",
        "falling",
        "board",
        "values",
        "flipped",
        "spoilt",
        "other rules",
    ]);
}

/// Arcs for the first player, for the second, or for both.
fn rules_of_graph(size: usize, arcs: &[(&str, usize, usize)], extra: &str) -> String {
    let moves = arcs.iter().map(|(player, from, to)| format!("moves {player} if heap = {from}: -> {to}\n"));
    format!("numbers: 1..{size}\nstart: S for S in 1..{size}\nforbid: revisit\n{extra}\n{}", moves.collect::<String>())
}

#[test]
fn proofs_of_games_on_graphs() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (size, is_shared, one_way_in) = (rng.usize(3..=18), rng.bool(), [2, 8, 1000][rng.usize(..3)]);
        let random_arcs = |rng: &mut Rng| {
            let player = if is_shared { "" } else { ["Petya", "Vanya", ""][rng.usize(..3)] };
            let (from, to) = (rng.usize(1..=size), rng.usize(1..=size));
            [(player, from, to), (player, to, from)][..if rng.usize(..one_way_in) == 0 { 1 } else { 2 }].to_vec()
        };
        let count = rng.usize(size / 2 + 1..=size * if is_shared { 2 } else { 3 });
        let arcs: Vec<_> = (0..count).flat_map(|_| random_arcs(rng)).collect();
        let extras =
            ["", "", "", "", "stuck: wins", "stuck: draws", "win: heap = 1", "lose: heap = 1", "draw: heap = 1"];
        let extra = extras[rng.usize(..extras.len())];
        let mut variants = vec![rules_of_graph(size, &arcs, extras[rng.usize(..extras.len())])];
        for _ in 0..TRIES {
            let (mut fewer, more) = (arcs.clone(), [arcs.clone(), random_arcs(rng)].concat());
            fewer[rng.usize(..arcs.len())] = ("", 1, 1);
            variants.extend([fewer, more].map(|arcs| rules_of_graph(size, &arcs, extra)));
        }
        tally.check(&rules_of_graph(size, &arcs, extra), &variants, rng);
    }
    tally.assert_has(&[
        "pairing",
        "ring",
        "branches",
        "pairs",
        "spare",
        "sealed",
        "leaf",
        "node",
        "open",
        "escape",
        "other rules",
    ]);
}

#[test]
fn proofs_of_heaps_far_beyond_any_table() {
    let mut tally = Tally::default();
    for seed in seeds().step_by(4) {
        let rng = &mut Rng::with_seed(seed);
        let takes = |rng: &mut Rng| format!("-{}, -{}, -{}", rng.u8(1..4), rng.u8(2..9), rng.u8(2..30));
        let (kind, is_alone) = (rng.u8(..6), rng.bool());
        let moves = |rng: &mut Rng| match kind {
            0 => format!("moves: {}", takes(rng)),
            1 => format!("moves: -k for k in {}..{}", rng.u8(1..4), ["7", "1000", "heap"][rng.usize(..3)]),
            2 => format!("moves: -k for k in 1..heap // {}", rng.u8(2..5)),
            3 => format!("moves: octal 0.{}", ["77", "07", "137", "4", "15", "31", "52", "333"][rng.usize(..8)]),
            4 => format!("moves Petya: {}\nmoves Vanya: {}", takes(rng), takes(rng)),
            _ => format!("moves: -{}, //2 if heap < 50\nnumbers: 0..{}", rng.u8(1..4), 1000),
        };
        let far = if kind == 5 { "500" } else { ["300", "10^6", "10^18"][rng.usize(..3)] };
        let others = if is_alone || kind == 4 { "" } else { ", 77" };
        let stuck = if rng.u8(..3) == 0 && kind != 3 && kind != 5 { "wins" } else { "loses" };
        let mut rules = || format!("start: {far} + S{others} for S in 0..20\n{}\nstuck: {stuck}", moves(rng));
        let (text, variants) = (rules(), [rules(), rules()]);
        tally.check(&text, &variants, rng);
    }
    tally.assert_has(&["normal", "misere", "outcomes", "period", "formula", "other rules"]);
}

#[test]
fn proofs_of_games_with_one_way_commands() {
    let mut tally = Tally::default();
    for seed in seeds().step_by(10) {
        let rng = &mut Rng::with_seed(seed);
        let extras = ["", "", "stuck: wins", "stuck: draws", "win: heap = 17", "lose: heap = 17"];
        let command = |rng: &mut Rng| format!("{}{}", ["+", "-", "+", "-", "*", "//"][rng.usize(..6)], rng.u8(2..8));
        let commands = [0; 8].map(|_| command(rng));
        let rules = |commands: &[String], last: usize, extra: &str| {
            let (own, other) = (commands[..4].join(", "), commands[4..].join(", "));
            let moves = format!("moves Petya: +1, {own}\nmoves Vanya: {other}");
            format!("numbers: 1..{last}\nstart: S for S in 1..20\nforbid: revisit\n{extra}\n{moves}")
        };
        let (last, extra) = (rng.usize(20..28), extras[rng.usize(..extras.len())]);
        let mut variants = vec![rules(&commands, last, extras[rng.usize(..extras.len())])];
        variants.extend((0..TRIES).map(|_| {
            let (from, to, player) = (rng.usize(1..=last), rng.usize(1..=last), ["Petya", "Vanya"][rng.usize(..2)]);
            format!("{}\nmoves {player} if heap = {from}: -> {to}", rules(&commands, last, extra))
        }));
        tally.check(&rules(&commands, last, extra), &variants, rng);
    }
    tally.assert_has(&["zone", "apply", "open", "flipped", "other rules"]);
}
