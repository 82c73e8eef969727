//! Random graphs as a [`Game`], solved, explained and proved beside plain recursion.

use fastrand::Rng;
use lastmove_core::{
    EndingResult, Error, Explanation, Game, Limits, Moves, Opening, Options, Outcome, Play, Rules, Side, Style,
    Verification, Winner,
};

use crate::seeds;

/// A token on each of some vertices. A move takes one of them along an arc.
#[derive(Clone)]
struct Tokens {
    arcs: [Vec<Vec<i64>>; 2],
    winning_vertex: Option<i64>,
    stuck: Outcome,
    forbids_revisit: bool,
}

impl Tokens {
    fn successors(&self, position: &[i64], player: Side) -> Vec<Vec<i64>> {
        let moved = |index: usize, to: i64| [&position[..index], &[to], &position[index + 1..]].concat();
        let arcs =
            |index: usize| self.arcs[player as usize][position[index] as usize].iter().map(move |&to| (index, to));
        (0..position.len()).flat_map(arcs).map(|(index, to)| moved(index, to)).collect()
    }

    fn is_won(&self, position: &[i64]) -> bool {
        self.winning_vertex.is_some_and(|vertex| position.contains(&vertex))
    }

    /// Play is finite: arcs go down, or else revisits are forbidden.
    fn wins(&self, line: &mut Vec<Vec<i64>>, player: Side) -> bool {
        let mut successors = self.successors(line.last().unwrap(), player);
        successors.retain(|next| !line.contains(next));
        successors.is_empty() && self.stuck == Outcome::Win
            || successors.into_iter().any(|next| {
                let is_won = self.is_won(&next);
                line.push(next);
                let wins = is_won || !self.wins(line, player.opponent());
                line.pop();
                wins
            })
    }
}

impl Game for Tokens {
    fn moves(&self, position: &[i64], player: Side, moves: &mut Moves) -> Result<(), Error> {
        self.successors(position, player).iter().all(|next| moves.add(next));
        Ok(())
    }

    fn ending(&self, position: &[i64]) -> Result<Option<EndingResult>, Error> {
        Ok(self.is_won(position).then_some(EndingResult::ForMover(Outcome::Win)))
    }

    fn stuck(&self, _: Side) -> Outcome {
        self.stuck
    }

    fn is_impartial(&self) -> bool {
        self.arcs[0] == self.arcs[1]
    }

    fn forbids_revisit(&self) -> bool {
        self.forbids_revisit
    }

    fn canonicalize(&self, position: &mut [i64]) {
        position.sort_unstable();
    }

    fn components(&self, position: &[i64], add: &mut dyn FnMut(&[i64])) -> Result<bool, Error> {
        position.chunks(1).filter(|_| self.winning_vertex.is_none()).for_each(add);
        Ok(self.winning_vertex.is_none())
    }
}

#[test]
fn games_of_ones_own_agree_with_plain_recursion() {
    let (limits, mut certificates) = (Limits::default(), String::new());
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (size, forbids_revisit) = (rng.i64(2..8), rng.u8(..3) == 0);
        let targets = |from: i64| (0..if forbids_revisit { size } else { from }).collect::<Vec<_>>();
        let mut arcs =
            [(); 2].map(|()| (0..size).map(|from| rng.choose_multiple(targets(from), 2)).collect::<Vec<_>>());
        arcs[1] = arcs[rng.usize(..2)].clone();
        let (winning_vertex, stuck) =
            ((seed % 4 == 0).then_some(0), if seed % 5 == 0 { Outcome::Win } else { Outcome::Loss });
        let game = Tokens { arcs, winning_vertex, stuck, forbids_revisit };
        let start: Vec<i64> = (0..if forbids_revisit { 1 } else { 3 }).map(|_| rng.i64(1..size)).collect();
        let expected = if game.wins(&mut vec![start.clone()], Side::First) { Winner::First } else { Winner::Second };

        let rules = Rules::from_game(game, [start]);
        let solution = lastmove_core::solve(&rules, &Options::default(), &limits).unwrap();
        assert_eq!(solution.starts().next().unwrap().winner, expected, "seed {seed}");

        let strategy = Explanation::new(&rules, &Opening::default(), Some(64), &limits).unwrap();
        let mut ends = strategy.nodes().filter(|node| node.moves.is_empty());
        assert!(ends.all(|node| node.result == Some(expected)), "seed {seed}");

        let mut play = Play::new(&rules, &Opening::default(), expected == Winner::Second, &limits).unwrap();
        play.begin(&Style::default()).unwrap();
        while !play.is_finished() {
            play.respond("#1", &Style::default()).unwrap();
        }
        assert_eq!(play.result(), Some(expected), "seed {seed}");

        let proof = solution.prove(&limits).unwrap();
        match lastmove_core::verify(&rules, proof.text().unwrap().as_bytes(), &limits).unwrap() {
            Verification::Accepted(proved) => assert_eq!(proved.starts().next().unwrap().winner, expected),
            Verification::Rejected(reason) => panic!("seed {seed}: {reason}"),
        }
        certificates.extend(proof.text().unwrap().lines().nth(2));
    }
    assert!(["table", "board", "components"].iter().all(|kind| certificates.contains(kind)));
}
