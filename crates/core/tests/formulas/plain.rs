//! Random games with linear moves, as text and as closures for a plain solver that never reads the text.

use std::collections::HashMap;

use fastrand::Rng;
use lastmove_core::Winner;

pub const NAMES: [&str; 3] = ["a", "b", "c"];

/// Heaps that a game does not have are 0.
pub type Heaps = [i64; 3];

/// Gives `visit` each result of a move, legal or not, until it says to stop. Says whether it did.
type Results = Box<dyn Fn(Heaps, &mut dyn FnMut(Heaps) -> bool) -> bool>;

pub struct Move {
    text: String,
    results: Results,
}

fn less(heaps: Heaps, times: i64, takes: Heaps) -> Heaps {
    [0, 1, 2].map(|heap| heaps[heap] - times * takes[heap])
}

fn random_takes(rng: &mut Rng, heap_count: usize, most: i64) -> Heaps {
    let mut takes = [0, 1, 2].map(|heap| if heap < heap_count && rng.bool() { rng.i64(1..=most) } else { 0 });
    takes[rng.usize(..heap_count)] = rng.i64(1..=most);
    takes
}

fn actions(takes: Heaps, amount: impl Fn(usize) -> String) -> String {
    let touched = (0..3).filter(|&heap| takes[heap] != 0);
    Vec::from_iter(touched.map(|heap| format!("{} -= {}", NAMES[heap], amount(heap)))).join(" with ")
}

impl Move {
    fn single(text: String, result: impl Fn(Heaps) -> Option<Heaps> + 'static) -> Self {
        Self { text, results: Box::new(move |heaps, visit| result(heaps).is_some_and(visit)) }
    }

    pub fn fixed(rng: &mut Rng, heap_count: usize) -> Self {
        let takes = random_takes(rng, heap_count, 4);
        Self::single(actions(takes, |heap| takes[heap].to_string()), move |heaps| Some(less(heaps, 1, takes)))
    }

    /// Any multiple of some takes, from a least one on.
    pub fn ray(rng: &mut Rng, heap_count: usize) -> Self {
        let (most, least) = ([1, 1, 2, 3][rng.usize(..4)], [1, 1, 1, 2][rng.usize(..4)]);
        let takes = random_takes(rng, heap_count, most);
        let last = takes.iter().position(|&take| take != 0).unwrap();
        let text =
            format!("{} for k in {least}..{}", actions(takes, |heap| format!("{} * k", takes[heap])), NAMES[last]);
        Self {
            text,
            results: Box::new(move |heaps, visit| (least..=heaps[last]).any(|k| visit(less(heaps, k, takes)))),
        }
    }

    /// Nearly equal amounts from the first two heaps.
    pub fn band(rng: &mut Rng) -> Self {
        let width = rng.i64(1..=3);
        Self {
            text: format!("a -= k with b -= l for k in 1..a for l in 1..b if abs(k - l) < {width}"),
            results: Box::new(move |[a, b, c], visit| {
                (1..=a).any(|k| ((k - width + 1).max(1)..k + width).any(|l| visit([a - k, b - l, c])))
            }),
        }
    }

    pub fn linear(rng: &mut Rng, heap_count: usize) -> Self {
        let (heap, divisor, take) = (rng.usize(..heap_count), rng.i64(2..=3), rng.i64(1..=3));
        let (name, other) = (NAMES[heap], (heap + 1) % heap_count);
        let with = move |mut heaps: Heaps, size: i64| {
            heaps[heap] = size;
            heaps
        };
        match rng.u8(..9) {
            0 => Self::single(format!("{name} //= {divisor}"), move |at| Some(with(at, at[heap] / divisor))),
            1 => Self::single(format!("{name} = {name} / {divisor} if {name} % {divisor} = 0"), move |at| {
                (at[heap] % divisor == 0).then(|| with(at, at[heap] / divisor))
            }),
            2 => Self::single(format!("{name} -= {take} if total % {divisor} = 1"), move |at| {
                (at.iter().sum::<i64>() % divisor == 1).then(|| with(at, at[heap] - take))
            }),
            3 => Self {
                text: format!("{name} -= k for k in 1..{name} // {divisor}"),
                results: Box::new(move |at, visit| (1..=at[heap] / divisor).any(|k| visit(with(at, at[heap] - k)))),
            },
            4 if other != heap => {
                Self::single(format!("{name} -= {} with {} += {take}", take + 1, NAMES[other]), move |mut at| {
                    at[other] += take;
                    Some(with(at, at[heap] - take - 1))
                })
            }
            5 if other != heap => Self::single(format!("{name} -= {take} if {name} > {}", NAMES[other]), move |at| {
                (at[heap] > at[other]).then(|| with(at, at[heap] - take))
            }),
            6 => Self::ray(rng, heap_count),
            _ => Self::fixed(rng, heap_count),
        }
    }
}

pub struct Game {
    pub heap_count: usize,
    /// Each with its player, unless both have it.
    moves: Vec<(Option<usize>, Move)>,
    stuck_wins: bool,
    /// A move to this total or less ends the game, and whether its maker wins.
    ending: Option<(i64, bool)>,
    /// By the position and the player to move, whether he wins.
    known: HashMap<(Heaps, usize), bool>,
}

impl Game {
    pub fn random(rng: &mut Rng, heap_count: usize, moves: Vec<Move>) -> Self {
        let is_partisan = rng.u8(..4) == 0;
        let owned = moves.into_iter().map(|written| ((is_partisan && rng.bool()).then(|| rng.usize(..2)), written));
        let mut moves: Vec<_> = owned.collect();
        moves[0].0 = None;
        let ending = (rng.u8(..4) == 0).then(|| (rng.i64(0..4), rng.bool()));
        Self { heap_count, moves, stuck_wins: rng.u8(..4) == 0, ending, known: HashMap::new() }
    }

    /// The rules without their starts.
    pub fn text(&self) -> String {
        let mut lines = vec![format!("heaps: {}", NAMES[..self.heap_count].join(", "))];
        for (player, written) in &self.moves {
            lines.push(format!("moves{}: {}", player.map_or("", |player| [" Petya", " Vanya"][player]), written.text));
        }
        lines.extend(self.stuck_wins.then(|| "stuck: wins".to_owned()));
        lines.extend(self.ending.map(|(most, wins)| format!("{}: total <= {most}", if wins { "win" } else { "lose" })));
        lines.join("\n")
    }

    /// A line with every start whose heaps are below `side`.
    pub fn starts_below(&self, side: i64) -> String {
        let names = &["A", "B", "C"][..self.heap_count];
        let loops = names.iter().map(|name| format!(" for {name} in 0..{}", side - 1));
        format!("start: {}{}", names.join(", "), loops.collect::<String>())
    }

    /// The winners of those starts, in their order.
    pub fn winners_below(&mut self, side: i64) -> Vec<(Heaps, Winner)> {
        let (mut known, count) = (std::mem::take(&mut self.known), self.heap_count as u32);
        let winner = |index: i64| {
            let heaps = [1, 2, 3].map(|heap| count.checked_sub(heap).map_or(0, |later| index / side.pow(later) % side));
            // Settling the second player's turns in order too keeps the recursion shallow.
            let winner = match self.ending(heaps) {
                Some(_) => Winner::Over,
                None if [1, 0].map(|player| self.wins(heaps, player, &mut known))[1] => Winner::First,
                None => Winner::Second,
            };
            (heaps, winner)
        };
        let winners = (0..side.pow(count)).map(winner).collect();
        self.known = known;
        winners
    }

    fn ending(&self, heaps: Heaps) -> Option<bool> {
        self.ending.filter(|&(most, _)| heaps.iter().sum::<i64>() <= most).map(|(_, wins)| wins)
    }

    fn wins(&self, heaps: Heaps, player: usize, known: &mut HashMap<(Heaps, usize), bool>) -> bool {
        if let Some(&wins) = known.get(&(heaps, player)) {
            return wins;
        }
        let (mut is_stuck, mut own) = (true, self.moves.iter().filter(|(owner, _)| *owner != Some(1 - player)));
        let has_winning_move = own.any(|(_, written)| {
            (written.results)(heaps, &mut |after| {
                let is_legal = after != heaps && after.iter().all(|&heap| heap >= 0);
                is_stuck &= !is_legal;
                is_legal && self.ending(after).unwrap_or_else(|| !self.wins(after, 1 - player, known))
            })
        });
        let wins = has_winning_move || is_stuck && self.stuck_wins;
        known.insert((heaps, player), wins);
        wins
    }
}
