//! `count` and `sum` over more starts than can be listed.

use fastrand::Rng;
use lastmove_core::{Limits, Options};

use crate::{parse, seeds, summary};

/// The answers, which must come without a list of the starts.
fn answers(text: &str) -> Vec<i128> {
    let mut options = Options::default();
    options.max_detailed_starts = 0;
    let solution = lastmove_core::solve(&parse(text), &options, &Limits::default()).unwrap();
    assert_eq!(solution.starts().len(), 0, "{}\n{text}", summary(&solution));
    solution.answers().iter().map(|answer| answer.values().unwrap()[0][0]).collect()
}

#[test]
fn counts_by_nim_values_are_those_of_loops() {
    for seed in seeds(12) {
        let rng = &mut Rng::with_seed(seed);
        let takes = Vec::from_iter((0..rng.u8(1..4)).map(|_| rng.usize(1..12)));
        let (first, last, gap, wanted) = (rng.usize(..5), rng.usize(800..900), rng.usize(..3), rng.usize(..2));
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..=2 * last {
            let options = Vec::from_iter(takes.iter().filter_map(|&take| Some(values[heap.checked_sub(take)?])));
            values.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        // For each value, how many of the last heaps from each size on have it.
        let mut later = vec![[0; 4]; last + gap + 2];
        for c in (0..=last).rev() {
            later[c] = later[c + 1];
            later[c][values[2 * c]] += 1;
        }
        let (mut lost, mut sum) = (0, 0);
        for (a, b) in (first..=last).flat_map(|a| (a..=last).map(move |b| (a, b))) {
            lost += later[b + gap][values[a] ^ values[b]];
            sum += later[b + gap][values[a] ^ values[b] ^ wanted] * (a + 2 * b) as i128;
        }
        let moves = Vec::from_iter(takes.iter().map(|take| format!("-{take}"))).join(", ");
        let text = format!(
            "start: A, B, 2 * C for A in {first}..{last} for B in A..{last} for C in B + {gap}..{last} | moves: {moves}
             ask lost: count where Vanya wins | ask sum: sum A + 2 * B where grundy = {wanted}"
        );
        assert_eq!(answers(&text), [lost, sum], "{text}");
    }
}

#[test]
fn counts_by_automata_are_the_published_ones() {
    // Project Euler 301.
    let nim = "start: N, 2 * N, 3 * N for N in 1..2^30 | moves: -k for k in 1..heap | ask q: count where Vanya wins";
    assert_eq!(answers(nim), [2_178_309]);
    // Wythoff, 1907: (0, 0), and both orders of each pair whose larger heap floor(n * phi^2) is at most 10^9.
    let wythoff = "heaps: a, b | start: A, B for A in 0..10^9 for B in 0..10^9
        moves: -k for k in 1..heap | a -= k with b -= k for k in 1..a | ask q: count where Vanya wins";
    assert_eq!(answers(wythoff), [1 + 2 * 381_966_011]);
}
