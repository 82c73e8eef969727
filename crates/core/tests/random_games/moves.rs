//! Random moves and conditions, each made twice: as text for the library and as a closure for the reference.

use std::rc::Rc;

use fastrand::Rng;

use crate::reference::{Position, Test, Tries};

pub const HEAP_NAMES: [&str; 3] = ["a", "b", "c"];

/// What the moves of one game may use.
#[derive(Clone, Copy)]
pub struct Setting {
    pub heaps: usize,
    pub is_named: bool,
    pub has_memory: bool,
    pub may_split: bool,
    pub may_grow: bool,
    pub may_shrink: bool,
    /// Only moves that add, take, multiply or divide by a constant, for which there are special methods.
    pub is_simple: bool,
    pub size: i64,
}

/// A move on any one heap. The closure gets that heap and the position, and gives names and replacements.
fn any_heap(text: String, tries: impl Fn(i64, &Position) -> Vec<(String, Vec<i64>)> + 'static) -> (String, Tries) {
    let on_each_heap = move |position: &Position| {
        let mut all = Vec::new();
        for (index, &heap) in position.heaps.iter().enumerate() {
            for (name, parts) in tries(heap, position) {
                let mut after = position.clone();
                after.heaps.splice(index..=index, parts);
                all.push((name, after));
            }
        }
        all
    };
    (text, Rc::new(on_each_heap))
}

/// A move whose text is also what `forbid` compares.
fn plain(text: String, change: impl Fn(i64) -> i64 + 'static) -> (String, Tries) {
    any_heap(text.clone(), move |heap, _| vec![(text.clone(), vec![change(heap)])])
}

fn taking(text: String, amounts: impl Fn(i64, &Position) -> Vec<i64> + 'static) -> (String, Tries) {
    any_heap(text, move |heap, at| amounts(heap, at).into_iter().map(|k| (format!("-{k}"), vec![heap - k])).collect())
}

fn total(position: &Position) -> i64 {
    position.heaps.iter().sum()
}

fn joined(first: i64, second: i64, sign: i64) -> i64 {
    format!("{}{}", first.abs(), second.abs()).parse::<i64>().unwrap() * if sign < 0 { -1 } else { 1 }
}

impl Setting {
    pub fn random_move(self, rng: &mut Rng) -> (String, Tries) {
        loop {
            let made = match rng.u8(..if self.is_simple { 2 } else { 5 }) {
                0 if self.may_grow => self.growing(rng),
                1 if self.may_shrink => self.shrinking(rng),
                2 if self.is_named => Some(self.named(rng)),
                3 if self.may_split => Some(splitting(rng)),
                4 if self.has_memory => self.remembering(rng),
                _ if rng.u8(..40) == 0 => {
                    Some(("pass".to_owned(), Rc::new(|at: &Position| vec![("pass".to_owned(), at.clone())]) as Tries))
                }
                _ => None,
            };
            if let Some(made) = made {
                return made;
            }
        }
    }

    fn growing(self, rng: &mut Rng) -> Option<(String, Tries)> {
        let (c, f) = (rng.i64(1..=4), rng.i64(2..=3));
        Some(match rng.u8(..if self.is_simple { 5 } else { 11 }) {
            0..=2 => plain(format!("+{c}"), move |heap| heap + c),
            3 | 4 => plain(format!("*{f}"), move |heap| heap * f),
            5 => plain(format!("*{f}+{c}"), move |heap| heap * f + c),
            6 => plain(format!("append {c}"), move |heap| joined(heap, c, heap)),
            7 => plain(format!("prepend {c}"), move |heap| joined(c, heap, heap)),
            8 => any_heap(format!("+k for k in 1..{c}"), move |heap, _| {
                (1..=c).map(|k| (format!("+{k}"), vec![heap + k])).collect()
            }),
            9 => plain("*2-1".to_owned(), |heap| heap * 2 - 1),
            _ if self.heaps == 2 && !self.may_split => {
                any_heap("+other".to_owned(), |heap, at| vec![(format!("+{}", total(at) - heap), vec![total(at)])])
            }
            _ => return None,
        })
    }

    fn shrinking(self, rng: &mut Rng) -> Option<(String, Tries)> {
        let (c, f) = (rng.i64(1..=4), rng.i64(2..=3));
        Some(match rng.u8(..if self.is_simple { 5 } else { 14 }) {
            0..=3 => plain(format!("-{c}"), move |heap| heap - c),
            4 => plain(format!("//{f}"), move |heap| heap.div_euclid(f)),
            5 => taking("-k for k in 1..heap".to_owned(), |heap, _| (1..=heap).collect()),
            6 => taking(format!("-k for k in {{{c}, {f}, 5}}"), move |_, _| vec![c, f, 5]),
            7 => taking("-k*k for k in 1..3".to_owned(), |_, _| vec![1, 4, 9]),
            8 => taking("-k for k in divisors(abs(heap)) if k < heap".to_owned(), |heap, _| {
                (1..heap).filter(|k| heap % k == 0).collect()
            }),
            9 => taking(format!("-k for k in {c}..heap // 2 step {f}"), move |heap, _| {
                (c..=heap.div_euclid(2)).step_by(f as usize).collect()
            }),
            10 => any_heap(format!("/{f} if heap % {f} = 0"), move |heap, _| {
                (heap % f == 0).then(|| (format!("/{f}"), vec![heap / f])).into_iter().collect()
            }),
            11 => any_heap(format!("-> ceil(heap / {f})"), move |heap, _| {
                let value = -(-heap).div_euclid(f);
                vec![(format!("={value}"), vec![value])]
            }),
            12 => taking("-k for k in digits(abs(heap))".to_owned(), |heap, _| {
                heap.abs().to_string().bytes().map(|digit| i64::from(digit - b'0')).collect()
            }),
            _ if self.heaps == 2 && !self.may_split => {
                taking("-k*other for k in 1..2".to_owned(), |heap, at| vec![total(at) - heap, 2 * (total(at) - heap)])
            }
            _ => return None,
        })
    }

    fn named(self, rng: &mut Rng) -> (String, Tries) {
        let (first, c) = (rng.usize(..self.heaps), rng.i64(1..=3));
        let second = (first + 1) % self.heaps;
        let (x, y) = (HEAP_NAMES[first], HEAP_NAMES[second]);
        let changed = move |at: &Position, one: i64, other: i64| {
            let mut after = at.clone();
            after.heaps[first] += one;
            after.heaps[second] += other;
            after
        };
        match rng.u8(..5) {
            0 if first != second => (
                format!("{x} -= k with {y} -= k for k in 1..{c}"),
                Rc::new(move |at| (1..=c).map(|k| (format!("-{k} -{k}"), changed(at, -k, -k))).collect()),
            ),
            1 if first != second => {
                (format!("{x} -= {c} with {y} += 1"), Rc::new(move |at| vec![(format!("+1 -{c}"), changed(at, -c, 1))]))
            }
            2 if first != second && self.may_grow && self.may_shrink => {
                let swap = move |at: &Position| {
                    let (p, q) = (at.heaps[first], at.heaps[second]);
                    vec![(format!("={} ={}", p.min(q), p.max(q)), changed(at, q - p, p - q))]
                };
                (format!("{x} = {y} with {y} = {x}"), Rc::new(swap))
            }
            _ if self.may_grow && (rng.bool() || !self.may_shrink) => {
                (format!("{x} += {c}"), Rc::new(move |at| vec![(format!("+{c}"), changed(at, c, 0))]))
            }
            _ => (format!("{x} -= {c}"), Rc::new(move |at| vec![(format!("-{c}"), changed(at, -c, 0))])),
        }
    }

    fn remembering(self, rng: &mut Rng) -> Option<(String, Tries)> {
        let sign = if self.may_shrink && (rng.bool() || !self.may_grow) { -1 } else { 1 };
        let symbol = if sign < 0 { '-' } else { '+' };
        type Memory = fn(i64, i64) -> Option<i64>;
        let (rest, memory): (&str, Memory) = match rng.u8(..3) {
            0 => ("m = k for k in 1..3 if k != m", |m, k| (k != m).then_some(k)),
            1 => ("m = (m + k) % 2 for k in 1..3", |m, k| Some((m + k) % 2)),
            _ => ("m = min(3, 2*k) for k in 1..min(3, m + 1)", |m, k| (k <= m + 1).then_some(3.min(2 * k))),
        };
        let tries = move |at: &Position| {
            let pairs = (0..at.heaps.len()).flat_map(|index| (1..=3).map(move |k| (index, k)));
            let tries = pairs.filter_map(|(index, k)| {
                let mut after = Position { memory: memory(at.memory, k)?, ..at.clone() };
                after.heaps[index] += sign * k;
                Some((format!("{symbol}{k} ={}", after.memory), after))
            });
            tries.collect()
        };
        Some((format!("{symbol}k with {rest}"), Rc::new(tries)))
    }

    /// A condition that becomes true as the heaps go the way that the moves take them.
    pub fn goal(self, rng: &mut Rng, upwards: bool) -> (String, Test) {
        let (high, low) = (self.size + rng.i64(0..=4), rng.i64(0..=3));
        let one = if self.heaps == 1 && !self.may_split { "heap" } else { "total" };
        match (upwards, rng.u8(..5)) {
            (true, 0) => (format!("largest >= {high}"), Rc::new(move |at| at.heaps.iter().any(|&heap| heap >= high))),
            (true, 1) if !self.may_split => {
                (format!("product > {high}"), Rc::new(move |at| at.heaps.iter().product::<i64>() > high))
            }
            (true, _) => (format!("{one} >= {high}"), Rc::new(move |at| total(at) >= high)),
            (false, 0) => (format!("smallest <= {low}"), Rc::new(move |at| at.heaps.iter().any(|&heap| heap <= low))),
            (false, 1) => (format!("{one} = {low}"), Rc::new(move |at| total(at) == low)),
            (false, _) => (format!("{one} <= {low}"), Rc::new(move |at| total(at) <= low)),
        }
    }

    pub fn condition(self, rng: &mut Rng) -> (String, Test) {
        let (c, modulus) = (rng.i64(0..=self.size), rng.i64(2..=7));
        match rng.u8(..7) {
            0 => (format!("total % {modulus} = 1"), Rc::new(move |at| total(at).rem_euclid(modulus) == 1)),
            1 => (format!("{c} <= total <= {c} + 2"), Rc::new(move |at| (c..=c + 2).contains(&total(at)))),
            2 => (format!("largest in {{{c}, 7}}"), Rc::new(move |at| [c, 7].contains(at.heaps.iter().max().unwrap()))),
            3 if self.has_memory => {
                (format!("m = 1 and total > {c}"), Rc::new(move |at| at.memory == 1 && total(at) > c))
            }
            4 if self.is_named => (format!("a = {c}"), Rc::new(move |at| at.heaps[0] == c)),
            5 => (format!("total > {}", self.size + 6), Rc::new(move |at| total(at) > self.size + 6)),
            _ => (format!("total = {c}"), Rc::new(move |at| total(at) == c)),
        }
    }
}

fn splitting(rng: &mut Rng) -> (String, Tries) {
    let c = rng.i64(0..=2);
    if rng.bool() {
        return any_heap(format!("split(k, heap - k - {c}) for k in 1..heap - {c} - 1"), move |heap, _| {
            (1..heap - c).map(|k| (format!("split {k} {}", heap - k - c), vec![k, heap - k - c])).collect()
        });
    }
    let code = [if c == 0 { 4 } else { 0 }, rng.u8(..8), rng.u8(..8), rng.u8(..8)];
    any_heap(format!("octal {}.{}{}{}", code[0], code[1], code[2], code[3]), move |heap, _| {
        let mut tries = Vec::new();
        for (taken, digit) in (0..).zip(code) {
            let (rest, name) = (heap - taken, format!("octal {taken}"));
            if rest == 0 && digit & 1 != 0 || rest > 0 && digit & 2 != 0 {
                tries.push((name.clone(), vec![rest]));
            }
            if digit & 4 != 0 {
                tries.extend((1..=rest / 2).map(|smaller| (name.clone(), vec![smaller, rest - smaller])));
            }
        }
        tries
    })
}
