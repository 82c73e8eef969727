//! Forms of rules that have actions or methods of their own, each beside plain recursion.

use std::collections::HashMap;
use std::hash::Hash;

use lastmove_core::{Value, Winner};

use super::{assert_is_proved, solved, solved_by, winner_by};

/// The mover's lead. Each move comes with its points, and having none is worth `stuck`.
fn lead<P: Clone + Eq + Hash>(
    position: P,
    stuck: i64,
    moves: &impl Fn(&P) -> Vec<(i64, P)>,
    known: &mut HashMap<P, i64>,
) -> i64 {
    if let Some(&lead) = known.get(&position) {
        return lead;
    }
    let best = moves(&position).into_iter().map(|(points, next)| points - lead(next, stuck, moves, known)).max();
    *known.entry(position).or_insert(best.unwrap_or(stuck))
}

fn winner<P: Clone + Eq + Hash>(start: P, moves: impl Fn(&P) -> Vec<P>) -> Winner {
    let unscored = |position: &P| moves(position).into_iter().map(|next| (0, next)).collect();
    winner_by(lead(start, -1, &unscored, &mut HashMap::new()).into())
}

fn assert_winner(text: &str, expected: Winner) {
    for method in [None, Some("search")] {
        assert_eq!(solved_by(text, method).starts().next().unwrap().winner, expected, "{method:?}:\n{text}");
    }
    assert_is_proved(text);
}

fn word(random: &mut fastrand::Rng, length: usize) -> String {
    (0..length).map(|_| random.choice(['a', 'a', 'b']).unwrap()).collect()
}

#[test]
fn replacing_in_a_sum_of_words() {
    for mut random in (0..100).map(fastrand::Rng::with_seed) {
        let (words, old, new) =
            ([9, 6].map(|length| word(&mut random, length)), word(&mut random, 2), word(&mut random, 1));
        let (direction, ways) =
            random.choice([("", &[false][..]), ("leftwards", &[true]), ("horizontally", &[false, true])]).unwrap();
        let expected = winner(words.clone(), |words| {
            let mut all = Vec::new();
            for (heap, &is_turned) in (0..2).flat_map(|heap| ways.iter().map(move |way| (heap, way))) {
                let old: String = if is_turned { old.chars().rev().collect() } else { old.clone() };
                for place in (0..words[heap].len()).filter(|&place| words[heap][place..].starts_with(&old)) {
                    all.push(words.clone());
                    all.last_mut().unwrap()[heap].replace_range(place..place + 2, &new);
                }
            }
            all
        });
        assert_winner(
            &format!("start: {:?}, {:?}\nmoves: replace {old:?} by {new:?} {direction}", words[0], words[1]),
            expected,
        );
    }
}

#[test]
fn replacing_in_a_grid() {
    let directions: [(&str, &[(i32, i32)]); 5] = [
        ("upwards", &[(-1, 0)]),
        ("leftwards", &[(0, -1)]),
        ("vertically", &[(1, 0), (-1, 0)]),
        ("diagonally", &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
        ("any way", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
    ];
    for mut random in (0..100).map(fastrand::Rng::with_seed) {
        let (rows, (direction, steps)) =
            ([4; 3].map(|length| word(&mut random, length)), random.choice(directions).unwrap());
        let (old, new) = random.choice([("ab", "b#"), ("aa", "#a"), ("aab", "##a")]).unwrap();
        let expected = winner(rows.concat().into_bytes(), |letters| {
            let replaced = |first: i32, (down, right): (i32, i32)| {
                (0..).zip(old.bytes().zip(new.bytes())).try_fold(letters.clone(), |mut letters, (index, (old, new))| {
                    let (row, column) = (first / 4 + index * down, first % 4 + index * right);
                    let letter = letters.get_mut((row * 4 + column) as usize).filter(|_| (0..4).contains(&column))?;
                    (std::mem::replace(letter, new) == old).then_some(letters)
                })
            };
            (0..12).flat_map(|first| steps.iter().filter_map(move |&step| replaced(first, step))).collect()
        });
        assert_winner(&format!("start: grid({rows:?})\nmoves: replace {old:?} by {new:?} {direction}"), expected);
    }
}

#[test]
fn setting_members_of_a_list() {
    for mut random in (0..60).map(fastrand::Rng::with_seed) {
        let base = random.choice([0, 0, 6, 4094, 1 << 40]).unwrap();
        let start: Vec<i64> = (0..4).map(|_| base + random.i64(0..4)).collect();
        let expected = winner(start.clone(), |list| {
            let takes = (1..4).flat_map(|place| (1..=list[place] - base).map(move |taken| (place, taken)));
            let moved = |(place, taken): (usize, i64)| {
                (0..4).map(|at| list[at] + taken * (i64::from(at + 1 == place) - i64::from(at == place))).collect()
            };
            takes.map(moved).collect()
        });
        let moves = format!("p[i] -= k with p[i - 1] += k for i in 1..3 for k in 1..p[i] - {base}");
        assert_winner(&format!("position: p\nstart: {start:?}\nmoves: {moves}"), expected);
    }
}

#[test]
fn splitting_into_a_list_of_parts() {
    // Take a stone, and split the rest into equal heaps or throw it away.
    let moves = "split([(heap - 1) // k] * k) for k in divisors(heap - 1) if heap > 1, split([]) if heap > 0";
    for start in 1..12_u32 {
        let expected = winner(vec![start], |heaps| {
            let counts = |rest: u32| (0..=rest).filter(move |count| *count == 0 || rest.is_multiple_of(*count));
            let after = |at: usize, count: u32| {
                let mut next =
                    [&heaps[..at], &heaps[at + 1..], &vec![(heaps[at] - 1) / count.max(1); count as usize]].concat();
                next.sort_unstable();
                next
            };
            (0..heaps.len()).flat_map(|at| counts(heaps[at] - 1).map(move |count| after(at, count))).collect()
        });
        assert_winner(&format!("start: {start}\nmoves: {moves}"), expected);
    }
}

#[test]
fn scores_from_the_ends_of_a_row() {
    for mut random in (0..60).map(fastrand::Rng::with_seed) {
        let numbers: Vec<i64> = (0..random.usize(1..90)).map(|_| random.i64(-20..50) << 20).collect();
        let (step, bonus) = (random.usize(1..4), random.i64(0..2));
        let moves = |&(l, r, is_first): &(usize, usize, bool)| {
            let left = (l < r).then(|| (numbers[l] + bonus * r as i64 * i64::from(is_first), (l + 1, r, !is_first)));
            left.into_iter().chain((l + step <= r).then(|| (numbers[r - 1], (l, r - step, !is_first)))).collect()
        };
        let expected = lead((0, numbers.len(), true), 0, &moves, &mut HashMap::new());
        let lefts = match bonus {
            0 => "moves if l < r: l += 1 scoring A[l]",
            _ => "moves Petya if l < r: l += 1 scoring A[l] + r\nmoves Vanya if r > l: l += 1 scoring A[l]",
        };
        let text = format!(
            "let A = {numbers:?}\nheaps: l, r\nstart: 0, len(A)\n{lefts}\nmoves: r -= {step} scoring A[r - 1] if l + {step} <= r"
        );
        for method in ["dense-table", "alpha-beta"] {
            assert_eq!(
                solved_by(&text, Some(method)).starts().next().unwrap().score,
                Some(expected),
                "{method}:\n{text}"
            );
        }
        if (step, bonus) == (1, 0) {
            let moves = "moves if len(row) > 0: row = row[1:] scoring row[0], row = row[:-1] scoring row[-1]";
            let text = format!("position: row\nstart: {numbers:?}\n{moves}\nask it: all score");
            assert_eq!(solved(&text).answers()[0].shown_values().unwrap(), [[Value::Number(expected.into())]]);
        }
    }
}

#[test]
fn dense_tables_of_moves_that_mix_the_heaps() {
    let rules = [
        "moves: +1, +other\nwin: total >= 70",
        "moves: +2, -> total + 1\nwin: 60 <= total <= 90\nlose: total > 90",
        "moves: -other, -3\nstuck: wins",
        "heaps: a, b\nmoves Petya: a += b if a < b, b += 2\nmoves Vanya: a += 1 with b += a\nwin: a + 2 * b >= 99",
    ];
    for rules in rules {
        let text = format!("start: A, B for A in 0..25 for B in 0..25\n{rules}\nask it: all A, B, moves_to_win");
        let [dense, plain] = ["dense-table", "hashed-table"].map(|method| solved_by(&text, Some(method)));
        assert!(dense.starts().map(|start| start.winner).eq(plain.starts().map(|start| start.winner)), "{text}");
        assert_eq!(dense.answers()[0].values().unwrap(), plain.answers()[0].values().unwrap(), "{text}");
    }
}

#[test]
fn a_token_on_a_graph_with_cycles() {
    let moves = [
        "moves: -> v for u, v in E if u = heap",
        "moves Petya: -> v for v in neighbours(E, heap)\nmoves Vanya: -> e[1] for e in E if e[0] = heap",
        "moves: -> v for v in 0..19 if (heap, v) in E\nmoves Vanya if heap % 5 = 0: pass",
    ];
    let endings =
        ["", "stuck: wins", "stuck: draws", "win: heap = 17\nlose: heap = 18", "allowed: heap != 16", "numbers: 0..15"];
    for mut random in (0..150).map(fastrand::Rng::with_seed) {
        let edges: Vec<_> = (0..random.usize(1..45)).map(|_| (random.u8(..20), random.u8(..20))).collect();
        let (moves, ending) = (random.choice(moves).unwrap(), random.choice(endings).unwrap());
        let text =
            format!("let E = {edges:?}\nstart: S for S in 0..15\n{moves}\n{ending}\nask it: all S, moves_to_win");
        let [token, plain] = ["token", "hashed-table"].map(|method| solved_by(&text, Some(method)));
        assert!(token.starts().map(|start| start.winner).eq(plain.starts().map(|start| start.winner)), "{text}");
        assert_eq!(token.answers()[0].values().unwrap(), plain.answers()[0].values().unwrap(), "{text}");
    }
}

#[test]
fn looking_a_constants_members_up_by_a_key() {
    for mut random in (0..60).map(fastrand::Rng::with_seed) {
        let words: Vec<String> = (0..12).map(|length| word(&mut random, 1 + length % 6)).collect();
        let expected = winner("a".to_owned(), |last| {
            let longer = words.iter().filter(|word| word.len() > last.len());
            longer.filter(|word| word[..1] == last[last.len() - 1..]).cloned().collect()
        });
        let moves = "-> w for w in W if w[0] = heap[-1] and len(w) > len(heap)";
        assert_winner(&format!("let W = {words:?}\nstart: 'a'\nmoves: {moves}"), expected);
    }
}

#[test]
fn setting_letters_of_a_word_or_a_grid() {
    for mut random in (0..40).map(fastrand::Rng::with_seed) {
        let letters: String = (0..6).map(|_| random.choice(['a', 'b', 'c', 'd']).unwrap()).collect();
        // A letter is lowered to `a`, and one before it is set to `c`.
        let expected = winner(letters.clone().into_bytes(), |letters| {
            let places =
                (0..6).filter(|&at| letters[at] != b'a').flat_map(|at| (0..at).map(move |before| (at, before)));
            let changed = |(at, before): (usize, usize)| {
                let mut next = letters.clone();
                (next[at], next[before]) = (b'a', b'c');
                next
            };
            places.map(changed).collect()
        });
        let grid = format!("grid([{:?}, {:?}])", &letters[..3], &letters[3..]);
        for (start, at, before) in [(format!("{letters:?}"), "i", "j"), (grid, "i // 3, i % 3", "j // 3, j % 3")] {
            let moves =
                format!("p[{at}] = 'a' with p[{before}] = 'c' for i in 0..5 for j in 0..i - 1 if p[{at}] != 'a'");
            assert_winner(&format!("position: p\nstart: {start}\nmoves: {moves}"), expected);
        }
    }
}
