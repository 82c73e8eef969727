//! Counting sums of independent heaps by their nim values.
//!
//! The Walsh-Hadamard transform turns XOR into a product of signs, one for each heap. Where each `for` variable's range
//! depends only on the one before it, that product is added up by prefix sums, a variable at a time.

use std::ops::RangeInclusive;

use super::selection::Selection;
use crate::error::Halt;
use crate::game::{Side, State, header};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::reads::Parts;
use crate::lang::linear::{Linear, Predicate, Test};
use crate::lang::starts::Start;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::automata::Tally;
use crate::solve::sampler::Sampler;
use crate::values::verdict::{Query, Verdict};

const MOST_HEAPS: f64 = (1 << 24) as f64;
/// The number of different XORs, times the number of the variables' values.
const MOST_STEPS: f64 = (1_u64 << 31) as f64;
const MOST_XORS: usize = 1 << 12;
const BYTES_PER_VALUE: f64 = 128.0;

/// What the heaps that depend on one variable come to, for one of its values.
#[derive(Clone, Copy)]
struct Heaps {
    xor: u32,
    are_at_bottom: bool,
}

pub(super) struct Values {
    /// For each variable, the least value in its range and the heaps from there on. Constant heaps go with the first.
    heaps: Vec<(i64, Vec<Heaps>)>,
    xor_count: usize,
    /// Whether the game is over when all heaps are the least of `numbers`.
    ends_at_bottom: bool,
    budget: Budget,
    _memory: Reservation,
}

/// The conditions in which a variable is the last.
#[derive(Default)]
struct Link {
    own: Vec<Predicate>,
    /// Forms in it and the variable before it, which may not be negative.
    with_previous: Vec<Linear>,
}

fn links(selection: &Selection) -> Option<Vec<Link>> {
    let mut links: Vec<Link> = selection.ranges.iter().map(|_| Link::default()).collect();
    for condition in selection.predicate.conjuncts() {
        let vars = Vec::from_iter(condition.free_vars());
        match (&vars[..], condition) {
            ([] | [_], _) => {
                condition.holds_for(0)?;
                links[vars.first().copied().unwrap_or(0)].own.push(condition.clone());
            }
            (&[previous, var], Predicate::Atom(test @ (Test::NotNegative | Test::Zero), form))
                if previous + 1 == var =>
            {
                links[var].with_previous.push(form.clone());
                links[var].with_previous.extend((*test == Test::Zero).then(|| form.negated()));
            }
            _ => return None,
        }
    }
    Some(links)
}

impl Values {
    /// `None` unless all the selections, which are of one line, can be counted in this way.
    pub fn new<'a>(
        game: &CompiledRules,
        all: &'a Selection,
        picked: impl Iterator<Item = &'a Selection<'a>>,
    ) -> Result<Option<Self>, Halt> {
        let value_count: f64 = all.ranges.iter().map(|range| (range.end() - range.start()) as f64 + 1.0).sum();
        let sum = game.as_sum(all.line.heaps.len()).filter(|sum| sum.is_normal() && value_count <= MOST_HEAPS);
        let Some(sum) = sum.filter(|_| picked.chain([all]).all(|selection| links(selection).is_some())) else {
            return Ok(None);
        };
        let memory = game.budget().reserve((value_count * BYTES_PER_VALUE) as u64)?;
        let unread = |range: &RangeInclusive<i64>| {
            (*range.start(), vec![Heaps { xor: 0, are_at_bottom: true }; range.clone().count()])
        };
        let (mut heaps, mut frame): (Vec<_>, _) = (all.ranges.iter().map(unread).collect(), game.frame());
        for (place, heap) in all.line.heaps.iter().enumerate() {
            let var = match game.compiler.parameters(&Parts::of_expr(&heap.value))[..] {
                [] => Some(0),
                [slot] => all.line.loops.iter().position(|each| each.variables == [slot]),
                _ => None,
            };
            let (Some(var), code) = (var, game.compiler.fold_and_compile(&heap.value)?) else { return Ok(None) };
            let sizes = all.ranges[var].clone().map(|value| {
                frame.slots[all.line.loops[var].variables[0]] = value.into();
                code.value(&mut frame).ok()?.try_into().ok()
            });
            let Some(sizes) = sizes.collect::<Option<Vec<i64>>>() else { return Ok(None) };
            let Some(values) = nim_values(&sum.parts[sum.part_of(place)], &sizes)? else { return Ok(None) };
            for ((heaps, size), value) in heaps[var].1.iter_mut().zip(sizes).zip(values) {
                heaps.xor ^= value;
                heaps.are_at_bottom &= i128::from(size) == game.numbers.bounds.low;
            }
        }
        let largest = heaps.iter().flat_map(|(_, heaps)| heaps).map(|heaps| heaps.xor).max().unwrap_or(0);
        let (xor_count, budget) = ((largest as usize + 1).next_power_of_two(), game.budget().clone());
        let is_quick = xor_count <= MOST_XORS && xor_count as f64 * value_count <= MOST_STEPS;
        Ok(is_quick.then(|| Self {
            heaps,
            xor_count,
            ends_at_bottom: !game.endings.is_empty(),
            budget,
            _memory: memory,
        }))
    }

    /// `None` if the sums could pass 128 bits.
    pub fn tallies(&self, selection: &Selection) -> Result<Option<Vec<Tally>>, Stop> {
        let addend = &selection.addend;
        let terms = addend.terms.iter().map(|&(var, factor)| factor.abs() as f64 * *selection.ranges[var].end() as f64);
        let bound =
            selection.most_starts() * self.xor_count as f64 * (terms.sum::<f64>() + addend.constant.abs() as f64 + 1.0);
        let Some(links) = links(selection).filter(|_| bound < 2_f64.powi(126)) else { return Ok(None) };
        let ranges = self.heaps.iter().map(|(first, heaps)| *first..=first + heaps.len() as i64 - 1);
        let (mut earlier, mut windows) = (0..=0, Vec::new());
        for (var, (range, link)) in ranges.zip(&links).enumerate() {
            windows.push(range.clone().map(|value| link.window(var, value, &earlier)).collect::<Vec<_>>());
            earlier = range;
        }
        let (mut transformed, buffers) = (Vec::new(), &mut Default::default());
        for mask in 0..self.xor_count as u32 {
            self.budget.check()?;
            transformed.push(self.weighted_total(&windows, addend, buffers, |heaps| {
                1 - 2 * ((heaps.xor & mask).count_ones() % 2) as i128
            }));
        }
        let over =
            self.weighted_total(&windows, addend, buffers, |heaps| (self.ends_at_bottom && heaps.are_at_bottom).into());
        let mut tallies = vec![Tally { verdict: None, count: over[0], sum: over[1] }];
        for xor in 0..self.xor_count {
            let [count, sum] = [0, 1].map(|part| {
                let signed = transformed.iter().enumerate().map(|(mask, totals)| {
                    if (mask & xor).count_ones() % 2 == 0 { totals[part] } else { -totals[part] }
                });
                signed.sum::<i128>() / self.xor_count as i128 - if xor == 0 { over[part] } else { 0 }
            });
            tallies.extend((count > 0).then(|| Tally { verdict: Some(Verdict::of_grundy(xor as u64)), count, sum }));
        }
        Ok(Some(tallies))
    }

    /// Over the selected starts, the sum of the product of their heaps' weights, and of that times the addend.
    fn weighted_total(
        &self,
        windows: &[Vec<[u32; 2]>],
        addend: &Linear,
        [prefixes, next]: &mut [Vec<[i128; 2]>; 2],
        weight: impl Fn(Heaps) -> i128,
    ) -> [i128; 2] {
        prefixes.clear();
        prefixes.extend([[0, 0], [1, addend.constant]]);
        for (var, ((first, heaps), windows)) in self.heaps.iter().zip(windows).enumerate() {
            let (factor, mut total) = (addend.coefficient(var), [0, 0]);
            let running = (*first..).zip(heaps).zip(windows).map(|((value, &heaps), &[from, to])| {
                let [count, sum] =
                    [0, 1].map(|part| weight(heaps) * (prefixes[to as usize][part] - prefixes[from as usize][part]));
                total = [total[0] + count, total[1] + sum + count * (factor * i128::from(value))];
                total
            });
            next.clear();
            next.extend([[0, 0]].into_iter().chain(running));
            std::mem::swap(prefixes, next);
        }
        prefixes[prefixes.len() - 1]
    }
}

impl Link {
    /// The places in the previous variable's range, from and up to, that go with this value.
    fn window(&self, var: usize, value: i64, earlier: &RangeInclusive<i64>) -> [u32; 2] {
        let (first, mut to) = (i128::from(*earlier.start()), i128::from(*earlier.end()) + 1);
        let mut from = first;
        for form in &self.with_previous {
            let factor = form.coefficient(var - 1);
            let room = (form.constant + form.coefficient(var) * i128::from(value)).div_euclid(factor.abs());
            if factor > 0 { from = from.max(-room) } else { to = to.min(room + 1) }
        }
        let is_allowed = from < to && self.own.iter().all(|condition| condition.holds_for(value.into()) == Some(true));
        if is_allowed { [from, to].map(|end| (end - first) as u32) } else { [0, 0] }
    }
}

/// `None` if a heap is outside `numbers`, or has no value.
fn nim_values(part: &CompiledRules, heaps: &[i64]) -> Result<Option<Vec<u32>>, Halt> {
    let start =
        |heap: &i64| Start { parameters: part.parameters.clone(), heaps: vec![(*heap).into()], memory: Vec::new() };
    let extremes: Vec<Start> = [heaps.iter().min(), heaps.iter().max()].into_iter().flatten().map(start).collect();
    let (mut sampler, mut values, mut work) = (Sampler::new(part, &extremes, Query::Grundy)?, Vec::new(), u64::MAX);
    let mut add = |verdict: Option<Verdict>| values.push(verdict.and_then(|verdict| verdict.grundy?.try_into().ok()));
    for (left, &heap) in (0..heaps.len()).rev().zip(heaps) {
        if (sampler.add(State(&[header(1, Side::First), heap]))? || left == 0)
            && !sampler.settle(&mut work, &mut add)?
        {
            return Ok(None);
        }
    }
    Ok(values.into_iter().collect())
}
