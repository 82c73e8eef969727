//! Tables for moves along rays, beside a scan of each ray.

use fastrand::Rng;
use lastmove_core::Limits;

use crate::plain::{Game, Move};
use crate::{seeds, solve, summary, winners};

#[test]
fn winners_and_lengths_are_those_of_a_scan() {
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let heap_count = rng.usize(1..=3);
        let mut moves = Vec::from_iter((0..rng.u8(1..4)).map(|_| Move::ray(rng, heap_count)));
        moves.extend((0..rng.u8(..3)).map(|_| Move::fixed(rng, heap_count)));
        moves.extend((heap_count > 1 && rng.u8(..4) == 0).then(|| Move::band(rng)));
        let mut game = Game::random(rng, heap_count, moves);
        let rules = game.text();
        let below = |side| format!("{rules}\n{}", game.starts_below(side));
        // Rows of two heaps are longer than a word of bits.
        let (side, small_side) = [(200, 100), (70, 12), (14, 6)][heap_count - 1];
        let (large, small) = (below(side), below(small_side) + "\nask lengths: all total, moves_to_win");

        let solution = solve(&large, Some("ray-table"), &Limits::default());
        assert_eq!(summary(&solution)["methods"][0], "ray-table", "{large}");
        assert!(game.winners_below(side).into_iter().map(|(_, winner)| winner).eq(winners(&solution)), "{large}");

        let [by_rays, by_listing] = ["ray-table", "hashed-table"]
            .map(|method| solve(&small, Some(method), &Limits::default()).answers()[0].values().map(<[_]>::to_vec));
        assert!(by_rays.is_some() && by_rays == by_listing, "{small}");
    }
}
