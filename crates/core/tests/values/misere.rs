//! The genus and misère sums of octal games.

use lastmove_core::Winner;

use crate::plain::Search;
use crate::{solved_by, values};

/// Heaps of the octal game, in ascending order, and heaps of Nim.
type Position = (Vec<usize>, Vec<usize>);

fn moves(code: &[u8], (heaps, nim_heaps): &Position) -> Vec<Position> {
    let replaced = |heaps: &[usize], place: usize, parts: &[usize]| {
        let mut heaps = [&heaps[..place], parts, &heaps[place + 1..]].concat();
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        heaps
    };
    let mut options = Vec::new();
    for (place, &heap) in heaps.iter().enumerate() {
        for (left, digit) in (0..heap).rev().zip(code) {
            let parts =
                (0..=left / 2).filter(|&part| digit >> (usize::from(part > 0) + usize::from(left > 0)) & 1 == 1);
            options.extend(parts.map(|part| (replaced(heaps, place, &[part, left - part]), nim_heaps.clone())));
        }
    }
    for (place, &heap) in nim_heaps.iter().enumerate() {
        options.extend((0..heap).map(|left| (heaps.clone(), replaced(nim_heaps, place, &[left]))));
    }
    options
}

#[test]
fn random_octal_games_have_the_genus_and_winners_of_plain_search() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..50 {
        let mut code: Vec<u8> = (0..random.usize(0..4)).map(|_| random.u8(0..8)).collect();
        code.push(random.u8(1..8));
        let mut starts: Vec<Vec<usize>> = (1..=13).map(|heap| vec![heap]).collect();
        starts.extend((0..6).map(|_| vec![random.usize(1..4), random.usize(3..6), random.usize(5..8)]));
        let lines: String = starts.iter().map(|heaps| format!("start: {heaps:?}\n").replace(['[', ']'], "")).collect();
        let digits: String = code.iter().map(u8::to_string).collect();
        let rules = format!("{lines}moves: octal 0.{digits}\nstuck: wins");
        let moves = |position: &Position, _| moves(&code, position);
        let [mut normal, mut misere] = [false, true].map(|stuck_wins| Search::new(&moves, stuck_wins));
        for (heaps, start) in starts.iter().zip(values(&rules).starts()) {
            let mut sequence: Vec<u64> = (0..7).map(|twos| misere.nim_value(&(heaps.clone(), vec![2; twos]))).collect();
            while matches!(sequence[..], [.., earlier, _, last] if earlier == last) {
                sequence.pop();
            }
            let sequence: String =
                sequence.iter().map(|&it| if it < 10 { it.to_string() } else { format!("({it})") }).collect();
            let genus = format!("{}^{sequence}", normal.nim_value(&(heaps.clone(), Vec::new())));
            assert_eq!(start.genus, Some(genus), "0.{digits} at {heaps:?}");
        }
        let sums = rules.lines().skip(13).collect::<Vec<_>>().join("\n");
        for (heaps, start) in starts[13..].iter().zip(solved_by("reduced-forms", &sums, 1)) {
            let wins = misere.wins(&(heaps.clone(), Vec::new()), 0);
            assert_eq!(start.winner, if wins { Winner::First } else { Winner::Second }, "0.{digits} at {heaps:?}");
            if let Some(after) = start.best_move {
                assert!(!misere.wins(&(after.iter().map(|&heap| heap as usize).collect(), Vec::new()), 0));
            }
        }
    }
}

#[test]
fn large_heaps_of_a_tame_game_need_no_table_of_sums() {
    let values = values("start: 300, 200, 100\nstart: 1, 1, 1\nmoves: -k for k in 1..heap\nstuck: wins");
    let genera: Vec<_> = values.starts().iter().map(|start| start.genus.clone().unwrap()).collect();
    assert_eq!(genera, ["384^(384)(386)", "1^031"]);
}
