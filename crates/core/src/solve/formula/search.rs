//! Looking for a short condition that holds at just the wanted ones of some positions.
//!
//! It lists simple tests of the terms, each as the set of positions where it holds, and joins a few of them by greedy
//! set cover. So the condition is the shortest found, and not always the shortest there is.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::terms::{Term, Text};
use crate::lang::eval::arithmetic::{builtin_of_one, gcd};
use crate::lang::expr::Builtin;

/// By [`Text::length`]. A longer rule is no easier to read than the table.
const LONGEST_RULE: usize = 72;
/// No disjunction is shorter than this.
const SHORT_RULE: usize = 14;
const MOST_CLAUSES: usize = 9;
const SMALL_CONSTANTS: i128 = 12;
const SMALL_MODULI: i128 = 12;
const LARGEST_MODULUS: i128 = 256;
const MOST_LISTED_VALUES: usize = 8;
/// Only so many of the shortest tests are tried in pairs.
const TESTS_IN_PAIRS: usize = 1500;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Bits(Vec<u64>);

impl Bits {
    fn of(members: impl Iterator<Item = bool>) -> Self {
        let mut words = Vec::new();
        for (place, is_member) in members.enumerate() {
            words.resize(place / 64 + 1, 0);
            words[place / 64] |= u64::from(is_member) << (place % 64);
        }
        Self(words)
    }

    fn with(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&own, &other)| operation(own, other)).collect())
    }

    fn count_with(&self, other: &Self, operation: fn(u64, u64) -> u64) -> u32 {
        self.0.iter().zip(&other.0).map(|(&own, &other)| operation(own, other).count_ones()).sum()
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }
}

#[derive(Clone)]
struct Clause {
    text: Text,
    length: usize,
    holds: Bits,
}

/// The different tests, each in its shortest wording.
struct Tests<'a> {
    wanted: &'a [bool],
    found: Vec<Clause>,
    places: HashMap<Bits, usize>,
}

impl Tests<'_> {
    fn add(&mut self, holds: impl Iterator<Item = bool>, text: impl FnOnce() -> Text) {
        let (holds, text) = (Bits::of(holds), text());
        let place = *self.places.entry(holds.clone()).or_insert(self.found.len());
        let clause = Clause { length: text.length(), text, holds };
        match self.found.get_mut(place) {
            Some(known) if known.length > clause.length => *known = clause,
            Some(_) => {}
            None => self.found.push(clause),
        }
    }

    fn compare(
        &mut self,
        left: &Text,
        right: &Text,
        orders: impl Iterator<Item = std::cmp::Ordering> + Clone,
        is_ordered: bool,
    ) {
        let signs: [(_, _, fn(_) -> bool); 6] = [
            ("=", "==", std::cmp::Ordering::is_eq),
            ("!=", "!=", std::cmp::Ordering::is_ne),
            ("<=", "<=", std::cmp::Ordering::is_le),
            (">", ">", std::cmp::Ordering::is_gt),
            ("<", "<", std::cmp::Ordering::is_lt),
            (">=", ">=", std::cmp::Ordering::is_ge),
        ];
        for (sign, in_code, test) in &signs[..if is_ordered { 6 } else { 2 }] {
            let [own, code] = [sign, in_code].map(|sign| format!("#0 {sign} #1"));
            self.add(orders.clone().map(test), || Text::of([&own, &code, &code], &[left, right]));
        }
    }

    /// Tests of a number against constants below `limit`: the small ones, and those that the wanted positions suggest.
    fn against_constants(&mut self, text: &Text, values: &[i128], small: i128, limit: i128) {
        let mut taken = [BTreeSet::new(), BTreeSet::new()];
        values.iter().zip(self.wanted).for_each(|(&value, &is_wanted)| taken[usize::from(is_wanted)].extend([value]));
        let [others, own] = &taken;
        let ends = taken.iter().flat_map(|values| [values.first(), values.last()]).flatten().copied();
        for constant in
            BTreeSet::from_iter((0..small).chain(ends)).into_iter().filter(|constant| constant.abs() < limit)
        {
            self.compare(text, &Text::same(constant), values.iter().map(|value| value.cmp(&constant)), true);
        }
        for (members, is_in) in
            [(own.clone(), true), (own - others, true), (others.clone(), false), (others - own, false)]
        {
            if (2..=MOST_LISTED_VALUES).contains(&members.len()) && members.iter().all(|member| member.abs() < limit) {
                self.add(values.iter().map(|value| members.contains(value) == is_in), || {
                    let listed = Text::joined([", "; 3], &Vec::from_iter(members.iter().map(Text::same)));
                    let templates = match is_in {
                        true => ["#0 in {#1}", "#0 in {#1}", "is_in(#0, {#1})"],
                        false => ["#0 not in {#1}", "#0 not in {#1}", "!is_in(#0, {#1})"],
                    };
                    Text::of(templates, &[text, &listed])
                });
            }
        }
    }

    /// The greatest modulus under which all the wanted positions have one value.
    fn spacing(&self, values: &[i128]) -> i128 {
        let mut own = values.iter().zip(self.wanted).filter(|(_, is_wanted)| **is_wanted).map(|(value, _)| value);
        let Some(first) = own.next() else { return 0 };
        own.fold(0, |spacing, value| gcd(spacing, value - first).unwrap_or(1))
    }

    /// Whether the remainders tell something of the wanted positions that is worth listing tests for.
    fn is_telling(&self, remainders: &[i128], modulus: i128) -> bool {
        let mut seen = vec![[false; 2]; modulus as usize];
        remainders
            .iter()
            .zip(self.wanted)
            .for_each(|(&remainder, &is_wanted)| seen[remainder as usize][usize::from(is_wanted)] = true);
        seen.iter().any(|[other, own]| other != own)
    }
}

/// `reach` is the largest number in the table. Constants stay well below it, so that the table tests them.
pub(super) fn shortest_rule(terms: &[Term], wanted: &[bool], reach: i128, is_linear: bool) -> Option<Text> {
    let mut tests = Tests { wanted, found: Vec::new(), places: HashMap::new() };
    for holds in [true, false] {
        tests.add(wanted.iter().map(|_| holds), || {
            Text([holds.to_string(), if holds { "True" } else { "False" }.to_owned(), holds.to_string()])
        });
    }
    for (index, term) in terms.iter().enumerate() {
        tests.against_constants(
            &term.text,
            &term.values,
            if term.is_plain { SMALL_CONSTANTS } else { 3 },
            (reach / 3).max(3),
        );
        let most =
            if term.is_plain { LARGEST_MODULUS.min(reach / 3).max(4) } else { SMALL_MODULI.min(reach / 2).max(2) };
        let spacing = Some(tests.spacing(&term.values)).filter(|spacing| (most + 1..=reach / 3).contains(spacing));
        for modulus in (2..=most).chain(spacing.filter(|_| term.is_plain)) {
            let remainders: Vec<i128> = term.values.iter().map(|value| value.rem_euclid(modulus)).collect();
            if modulus <= if term.is_plain { SMALL_MODULI } else { 3 } || tests.is_telling(&remainders, modulus) {
                let cpp = if term.values.iter().all(|&value| value >= 0) { "#0 % #1" } else { "(#0 % #1 + #1) % #1" };
                let text = Text::of(["#0 % #1", "#0 % #1", cpp], &[&term.operand(), &Text::same(modulus)]);
                tests.against_constants(&text, &remainders, if modulus <= SMALL_MODULI { modulus } else { 0 }, modulus);
            }
        }
        for other in terms[..index].iter().filter(|other| other.is_plain && !term.text.0[0].starts_with("xor")) {
            tests.compare(&other.text, &term.text, other.values.iter().zip(&term.values).map(|(a, b)| a.cmp(b)), true);
        }
        for (is_prime, templates) in
            [(1, ["isprime(#0)"; 3]), (0, ["not isprime(#0)", "not isprime(#0)", "!isprime(#0)"])]
        {
            if term.is_plain && !is_linear {
                let holds =
                    term.values.iter().map(|&value| builtin_of_one(Builtin::IsPrime, value).ok() == Some(is_prime));
                tests.add(holds, || Text::of(templates, &[&term.text]));
            }
        }
    }
    let (mut tests, wanted) = (tests.found, Bits::of(wanted.iter().copied()));
    tests.sort_by_key(|test| test.length);
    let all = tests.iter().find(|test| test.text.0[0] == "true")?.holds.clone();
    // A greedy cover would always take the exact test, though several plainer ones may be shorter.
    let exact = tests.iter().position(|test| test.holds == wanted).map(|place| tests.remove(place));
    let necessary: Vec<Clause> = tests.iter().filter(|test| wanted.is_within(&test.holds)).cloned().collect();
    let conjunction = cover(&necessary, all.with(&wanted, |all, own| all & !own), |left, holds| left & holds)
        .map(|parts| joined(AND, &parts));
    let shortest = [exact, conjunction].into_iter().flatten().min_by_key(|clause| clause.length);
    let disjunction = || {
        cover(&sufficient(&tests, &wanted), wanted.clone(), |left, holds| left & !holds).map(|parts| joined(OR, &parts))
    };
    let is_short = shortest.as_ref().is_some_and(|clause| clause.length <= SHORT_RULE);
    let found = shortest.into_iter().chain(if is_short { None } else { disjunction() });
    found.min_by_key(|clause| clause.length).filter(|clause| clause.length <= LONGEST_RULE).map(|clause| clause.text)
}

const AND: [&str; 3] = [" and ", " and ", " && "];
const OR: [&str; 3] = [" or ", " or ", " || "];

fn joined(word: [&str; 3], parts: &[&Clause]) -> Clause {
    let bracketed = |part: &&Clause| match word == OR && parts.len() > 1 && part.text.0[0].contains(AND[0]) {
        true => Text::of(["(#0)"; 3], &[&part.text]),
        false => part.text.clone(),
    };
    let text = Text::joined(word, &Vec::from_iter(parts.iter().map(bracketed)));
    let operation = if word == OR { |a, b| a | b } else { |a, b| a & b };
    let holds = parts[1..].iter().fold(parts[0].holds.clone(), |holds, part| holds.with(&part.holds, operation));
    Clause { length: text.length(), text, holds }
}

/// The tests, and the pairs of tests, that hold only at wanted positions.
fn sufficient(tests: &[Clause], wanted: &Bits) -> Vec<Clause> {
    let useful = tests.iter().filter(|test| test.holds.count_with(wanted, |a, b| a & b) > 0);
    let (alone, others): (Vec<&Clause>, Vec<&Clause>) = useful.partition(|test| test.holds.is_within(wanted));
    let mut clauses: Vec<Clause> = alone.into_iter().cloned().collect();
    let mut seen: hashbrown::HashSet<Bits> = clauses.iter().map(|clause| clause.holds.clone()).collect();
    for (index, second) in others.iter().enumerate().take(TESTS_IN_PAIRS) {
        let wrong = second.holds.with(wanted, |holds, wanted| holds & !wanted);
        for first in others[..index].iter().filter(|first| first.holds.0.iter().zip(&wrong.0).all(|(a, b)| a & b == 0))
        {
            if seen.insert(first.holds.with(&second.holds, |a, b| a & b)) {
                clauses.push(joined(AND, &[first, second]));
            }
        }
    }
    clauses
}

/// Clauses that between them leave none of the positions, each chosen for how many it removes for its length.
fn cover(clauses: &[Clause], mut left: Bits, remaining: fn(u64, u64) -> u64) -> Option<Vec<&Clause>> {
    let (whole, mut chosen) = (left.clone(), Vec::<&Clause>::new());
    while let count @ 1.. = left.count_with(&left, |own, _| own) {
        // One that finishes the cover is worth more than its count alone says.
        let worth = |clause: &Clause| match left.count_with(&clause.holds, remaining) {
            0 => 4.0 * f64::from(count) / clause.length as f64,
            rest => f64::from(count - rest) / clause.length as f64,
        };
        let best = clauses.iter().rev().map(|clause| (worth(clause), clause)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, best) = best.filter(|&(worth, _)| worth > 0.0 && chosen.len() < MOST_CLAUSES)?;
        left = left.with(&best.holds, remaining);
        chosen.push(best);
    }
    for index in (0..chosen.len()).rev() {
        let others = chosen.iter().enumerate().filter(|&(other, _)| other != index);
        if others
            .fold(whole.clone(), |left, (_, clause)| left.with(&clause.holds, remaining))
            .0
            .iter()
            .all(|&word| word == 0)
        {
            chosen.remove(index);
        }
    }
    // In the order in which they were listed, so that `a` comes before `b`.
    chosen.sort_by_key(|&part| clauses.iter().position(|clause| std::ptr::eq(clause, part)));
    (!chosen.is_empty()).then_some(chosen)
}
