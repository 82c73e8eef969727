//! Programs for one game each, as a contestant would write them with the standard library.

use std::collections::HashMap;

pub fn can_i_win(most: u32, target: u32) -> bool {
    fn wins(used: usize, missing: u32, most: u32, known: &mut [Option<bool>]) -> bool {
        if known[used].is_none() {
            let mut free = (1..=most).filter(|k| used >> (k - 1) & 1 == 0);
            known[used] = Some(free.any(|k| k >= missing || !wins(used | 1 << (k - 1), missing - k, most, known)));
        }
        known[used] == Some(true)
    }
    wins(0, target, most, &mut vec![None; 1 << most])
}

pub fn kings(rows: i32, columns: i32) -> bool {
    fn wins(free: u64, attacks: &[u64], known: &mut HashMap<u64, bool>) -> bool {
        if let Some(&wins) = known.get(&free) {
            return wins;
        }
        let won =
            (0..attacks.len()).any(|place| free >> place & 1 != 0 && !wins(free & !attacks[place], attacks, known));
        *known.entry(free).or_insert(won)
    }
    let touch = |a: i32, b: i32| (a / columns - b / columns).abs() <= 1 && (a % columns - b % columns).abs() <= 1;
    let attacks = (0..rows * columns).map(|a| (0..rows * columns).map(|b| u64::from(touch(a, b)) << b).sum());
    wins((1 << (rows * columns)) - 1, &attacks.collect::<Vec<_>>(), &mut HashMap::new())
}

pub fn stairs(balls: [u8; 5]) -> bool {
    fn wins(balls: [u8; 5], known: &mut HashMap<[u8; 5], bool>) -> bool {
        if let Some(&wins) = known.get(&balls) {
            return wins;
        }
        let won = (1..5).flat_map(|stair| (1..=balls[stair]).map(move |taken| (stair, taken))).any(|(stair, taken)| {
            let mut after = balls;
            (after[stair - 1], after[stair]) = (balls[stair - 1] + taken, balls[stair] - taken);
            !wins(after, known)
        });
        *known.entry(balls).or_insert(won)
    }
    wins(balls, &mut HashMap::new())
}

fn numbers(text: &str) -> Vec<i64> {
    text.split([',', '\n']).filter_map(|cell| cell.parse().ok()).collect()
}

/// The first player's lead, by a table of all stretches of the row.
pub fn deque(text: &str) -> i64 {
    let row = numbers(text);
    let width = row.len() + 1;
    let mut lead = vec![0; width * width];
    for l in (0..row.len()).rev() {
        for r in l + 1..width {
            lead[l * width + r] = (row[l] - lead[(l + 1) * width + r]).max(row[r - 1] - lead[l * width + r - 1]);
        }
    }
    lead[row.len()]
}

/// How many vertices are won, by retrograde analysis. A loop is no move.
pub fn token(text: &str, vertex_count: usize) -> usize {
    let (mut sources, mut open) = (vec![Vec::new(); vertex_count], vec![0_u32; vertex_count]);
    for edge in numbers(text).chunks(2).filter(|edge| edge[0] != edge[1]) {
        sources[edge[1] as usize].push(edge[0] as usize);
        open[edge[0] as usize] += 1;
    }
    let mut is_won = vec![false; vertex_count];
    let mut settled: Vec<usize> = (0..vertex_count).filter(|&vertex| open[vertex] == 0).collect();
    while let Some(vertex) = settled.pop() {
        for &source in &sources[vertex] {
            if open[source] > 0 {
                is_won[source] = !is_won[vertex];
                open[source] = if is_won[source] { 0 } else { open[source] - 1 };
                settled.extend((open[source] == 0).then_some(source));
            }
        }
    }
    is_won.into_iter().filter(|&is_won| is_won).count()
}
