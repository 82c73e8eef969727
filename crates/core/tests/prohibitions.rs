//! Games with prohibitions on seeded random graphs, beside plain search. And Juniper Green, beside published results.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use lastmove_core::{Limits, Options, Report, Rules, Solution, Winner};

/// Results are 1, 0 and -1, for the player to move.
struct Sample {
    moves: [Vec<Vec<usize>>; 2],
    /// What the player who moves to each number gets at once.
    endings: Vec<Option<i8>>,
    stuck: i8,
}

impl Sample {
    fn random(random: &mut Rng, size: usize, extra_moves: usize) -> Self {
        let (are_shared, two_way_share) = (random.u8(0..3) == 0, [0.0, 0.7, 1.0, 1.0][random.usize(0..4)]);
        let mut moves = [0, 1].map(|_| {
            let mut moves = vec![Vec::new(); size];
            // A ring keeps a large graph in one piece, and its few chords keep it within plain search's reach.
            let ring = (0..if size > 40 { size } else { 0 }).map(|from| (from, (from + 1) % size));
            let chords: Vec<_> = (0..extra_moves).map(|_| (random.usize(0..size), random.usize(0..size))).collect();
            for (from, to) in ring.chain(chords) {
                moves[from].push(to);
                if random.f64() < two_way_share {
                    moves[to].push(from);
                }
            }
            moves
        });
        if are_shared {
            moves[1] = moves[0].clone();
        }
        let mut endings = vec![None; size];
        for _ in 0..[0, 0, 0, 1, 2][random.usize(0..5)] {
            endings[random.usize(0..size)] = Some(random.i8(-1..=1));
        }
        Self { moves, endings, stuck: [-1, -1, -1, -1, 1, 0][random.usize(0..6)] }
    }

    fn text(&self) -> String {
        let last = self.endings.len() - 1;
        let stuck = ["loses", "draws", "wins"][(self.stuck + 1) as usize];
        let mut text = format!("numbers: 0..{last}\nstart: S for S in 0..{last}\nforbid: revisit\nstuck: {stuck}\n");
        let players = if self.moves[0] == self.moves[1] { &[""][..] } else { &["Petya", "Vanya"] };
        for (player, moves) in players.iter().zip(&self.moves) {
            let is_next = |from: usize, to: usize| to == (from + 1) % (last + 1);
            let has_ring = moves.iter().enumerate().all(|(from, moves)| moves.iter().any(|&to| is_next(from, to)));
            text += &format!("moves {player}: -> (heap + {}) % {}\n", u8::from(has_ring), last + 1);
            for (from, moves) in moves.iter().enumerate() {
                for to in moves.iter().filter(|&&to| !(has_ring && is_next(from, to))) {
                    text += &format!("moves {player} if heap = {from}: -> {to}\n");
                }
            }
        }
        for (number, ending) in self.endings.iter().enumerate() {
            if let Some(result) = ending {
                text += &format!("{}: heap = {number}\n", ["lose", "draw", "win"][(result + 1) as usize]);
            }
        }
        text
    }

    /// The result of each legal move.
    fn results(&self, at: usize, player: usize, used: &mut [bool], depth: usize) -> Vec<(usize, i8)> {
        used[at] = true;
        let mut results = Vec::new();
        for &to in &self.moves[player][at] {
            if !used[to] {
                let mut reply = || self.results(to, 1 - player, used, depth + 1).iter().map(|each| each.1).max();
                results.push((to, self.endings[to].unwrap_or_else(|| -reply().unwrap_or(self.stuck))));
                if depth > 0 && results[results.len() - 1].1 == 1 {
                    break;
                }
            }
        }
        used[at] = false;
        results
    }

    fn check(&self, threads: usize) {
        let text = self.text() + "ask moves: all S, winning_moves";
        let solution = solve(&text, threads);
        let counts: HashMap<i128, i128> =
            solution.answers()[0].values().unwrap().iter().map(|tuple| (tuple[0], tuple[1])).collect();
        for (at, start) in solution.starts().enumerate().filter(|(at, _)| self.endings[*at].is_none()) {
            let results = self.results(at, 0, &mut vec![false; self.endings.len()], 0);
            let result = results.iter().map(|each| each.1).max().unwrap_or(self.stuck);
            let winning: BTreeSet<_> = results.iter().filter(|each| each.1 == 1).map(|each| each.0 as i128).collect();
            let winner = [Winner::Second, Winner::Draw, Winner::First][(result + 1) as usize];
            assert_eq!((start.winner, counts[&(at as i128)]), (winner, winning.len() as i128), "from {at}\n{text}");
            let is_right = start.best_move.map_or(winning.is_empty(), |heaps| winning.contains(&heaps[0]));
            assert!(is_right, "the move from {at}\n{text}");
        }
    }
}

/// With no other method to fall back on.
fn solve(text: &str, threads: usize) -> Solution {
    let (mut options, mut limits) = (Options::default(), Limits::default());
    (options.only_method, options.all_winners, limits.threads) = (Some("pairing".to_owned()), true, threads);
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    lastmove_core::solve(&rules, &options, &limits).unwrap()
}

/// `LASTMOVE_ROUNDS=100` tries a hundred times as many.
fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count * std::env::var("LASTMOVE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())).map(Rng::with_seed)
}

#[test]
fn small_graphs_agree_with_plain_search() {
    for mut random in seeds(1000) {
        let size = random.usize(2..20);
        let moves = random.usize(size / 2..=2 * size);
        Sample::random(&mut random, size, moves).check(1);
    }
}

#[test]
fn graphs_beyond_one_word_agree_with_plain_search() {
    for (index, mut random) in seeds(14).enumerate() {
        let size = [63, 64, 127, 129, 255, 300, 1030][index % 7] + random.usize(0..2);
        Sample::random(&mut random, size, if size > 1000 { 1 } else { 4 }).check(1);
    }
}

#[test]
fn the_winners_do_not_depend_on_the_threads() {
    for (petya, vanya) in [(3, 2), (2, 3)] {
        let commands =
            |digit: usize| format!("+{digit}, -{digit}, *{digit}, //{digit}, append {digit}, prepend {digit}");
        let text = format!(
            "numbers: 1..33\nstart: S for S in 1..33\nmoves Petya: {}\nmoves Vanya: {}\nforbid: revisit",
            commands(petya),
            commands(vanya)
        );
        let moves = [petya, vanya].map(|digit| {
            let prepended = |from: usize| format!("{digit}{from}").parse().unwrap();
            let all = |from: usize| {
                [
                    from + digit,
                    from.saturating_sub(digit),
                    from * digit,
                    from / digit,
                    10 * from + digit,
                    prepended(from),
                ]
            };
            (0..=33).map(|from| all(from).into_iter().filter(|to| (1..=33).contains(to)).collect()).collect()
        });
        let sample = Sample { moves, endings: vec![None; 34], stuck: -1 };
        let wins = |at| sample.results(at, 0, &mut [false; 34], 1).iter().any(|each| each.1 == 1);
        let expected: Vec<bool> = (1..=33).map(wins).collect();
        for threads in [1, 2, 5] {
            let found: Vec<bool> = solve(&text, threads).starts().map(|start| start.winner == Winner::First).collect();
            assert_eq!(found, expected, "with {threads} threads");
        }
    }
}

const JUNIPER_GREEN: &str = "numbers: 0..N\nmoves if heap = 0: -> k for k in 2..N step 2
moves if heap > 0: -> d for d in divisors(heap), *k for k in 2..N\nforbid: revisit";

#[test]
fn juniper_green_has_its_published_winners() {
    let solution = solve(&format!("start: 0 for N in 2..300\n{JUNIPER_GREEN}"), 1);
    let lost: Vec<_> = solution.starts().filter(|start| start.winner == Winner::Second).collect();
    assert_eq!((lost.len(), lost[lost.len() - 1].params[0].1), (43, 118));
    assert_eq!(solution.starts().filter(|start| start.winner == Winner::First).count(), 299 - 43);
}

#[test]
fn a_sample_game_is_legal_and_won_by_the_winner() {
    for mut random in seeds(300) {
        let size = [random.usize(4..24), random.usize(256..400)][usize::from(random.u8(0..10) == 0)];
        // Large graphs are undirected, with many blossoms, so that the game follows one matching.
        let mut sample = Sample::random(&mut random, size, size + size / 4);
        if size > 40 {
            let mut moves = vec![Vec::new(); size];
            for (from, to) in (0..size + size / 2).map(|_| (random.usize(0..size), random.usize(0..size))) {
                moves[from].push(to);
                moves[to].push(from);
            }
            sample.moves = [moves.clone(), moves];
        }
        (sample.endings, sample.stuck) = (vec![None; size], -1);
        let text = sample.text().replace("S for S in 0..", "");
        let (solution, mut output) = (solve(&text, 1), Vec::new());
        solution.write(&Report::default(), &mut output).unwrap();
        let mut line = vec![size - 1];
        for (_, to) in String::from_utf8(output).unwrap().lines().filter_map(|line| line.split_once(" -> ")) {
            let (player, to) = ((line.len() - 1) % 2, to.parse().unwrap());
            assert!(sample.moves[player][line[line.len() - 1]].contains(&to) && !line.contains(&to), "{text}");
            line.push(to);
        }
        let loser = (line.len() - 1) % 2;
        assert!(sample.moves[loser][line[line.len() - 1]].iter().all(|to| line.contains(to)), "{line:?}\n{text}");
        assert_eq!(solution.starts().next().unwrap().winner, [Winner::Second, Winner::First][loser], "{text}");
    }
}

#[test]
fn juniper_green_at_40_is_won_by_opening_with_22_or_26() {
    let lost = solve(&format!("let N = 40\nstart: S for S in 2..N step 2\n{JUNIPER_GREEN}"), 1);
    let openings = lost.starts().filter(|start| start.winner == Winner::Second).map(|start| start.position[0]);
    assert_eq!(openings.collect::<Vec<_>>(), [22, 26]);
}
