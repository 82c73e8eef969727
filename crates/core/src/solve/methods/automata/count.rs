//! Counting starts as the words that an automaton accepts.

use super::builder::{Builder, Built, Unbuilt};
use super::dfa::Dfa;
use super::plan::Plan;
use super::system::System;
use super::theorem::Theorem;
use crate::game::Side;
use crate::lang::linear::{Linear, Predicate, Test, Var};
use crate::limits::{Budget, Stop};
use crate::values::verdict::Verdict;

const MOST_WORK: u64 = 1 << 26;
/// Before a position's variables are projected away, they lie above all of a region's.
const FIRST_OF_POSITION: Var = 1 << 10;

/// The solutions of a predicate in the variables from 0 on, each of which adds something to a sum.
pub(crate) struct Region<'a> {
    pub predicate: &'a Predicate,
    pub variables: usize,
    /// No solution has a greater number.
    pub largest: i64,
    pub addend: &'a Linear,
}

/// The starts that have one verdict, or none if the game is over there.
pub(crate) struct Tally {
    pub verdict: Option<Verdict>,
    pub count: i128,
    pub sum: i128,
}

/// The outputs of a counting automaton. A verdict's is its theorem's, and this much more.
const OUTSIDE_NUMBERS: u32 = 1;
const OVER: u32 = 2;
const FIRST_VERDICT: u32 = 3;

fn unless_too_large<T>(built: Built<Option<T>>) -> Result<Option<T>, Stop> {
    built.or_else(|unbuilt| if let Unbuilt::Stop(stop) = unbuilt { Err(stop) } else { Ok(None) })
}

/// How many solutions the region has, if an automaton tells.
pub(crate) fn count(budget: &Budget, region: &Region) -> Result<Option<i128>, Stop> {
    let solutions = region.solutions(&mut Builder::new(System::BINARY, MOST_WORK >> 4, budget));
    unless_too_large(solutions.map(|dfa| Some(region.totals(&dfa)?.get(1).map_or(0, |totals| totals[0]))))
}

impl Region<'_> {
    fn solutions(&self, builder: &mut Builder) -> Built {
        let all = builder.universe(&Vec::from_iter(0..self.variables))?;
        builder.restrict(all, std::slice::from_ref(self.predicate))
    }

    /// For each output but 0, how many tuples have it, and the sum of their addends.
    fn totals(&self, dfa: &Dfa) -> Option<Vec<[i128; 2]>> {
        let add = |total: &mut [i128; 2], count: i128, sum: i128| {
            *total = [total[0].checked_add(count)?, total[1].checked_add(sum)?];
            Some(())
        };
        let weight = |letter| {
            dfa.tracks
                .iter()
                .zip(dfa.digits_of(letter))
                .map(|(&var, digit)| self.addend.coefficient(var) * digit as i128)
                .sum()
        };
        let (weights, dead): (Vec<i128>, _) = ((0..dfa.letters()).map(weight).collect(), dfa.dead_state());
        let mut at_states = vec![[0, 0]; dfa.outputs.len()];
        at_states[0] = [1, self.addend.constant];
        for place in dfa.system.places(self.largest.into()).into_iter().rev() {
            let before = std::mem::replace(&mut at_states, vec![[0, 0]; dfa.outputs.len()]);
            for (state, [count, sum]) in (0..).zip(before).filter(|(_, totals)| totals[0] > 0) {
                for (&next, weight) in dfa.row(state).iter().zip(&weights).filter(|(next, _)| Some(**next) != dead) {
                    add(&mut at_states[next as usize], count, count.checked_mul(weight * place)?.checked_add(sum)?)?;
                }
            }
        }
        let mut totals = vec![[0, 0]; dfa.outputs.iter().max().map_or(0, |&most| most as usize + 1)];
        at_states
            .into_iter()
            .zip(&dfa.outputs)
            .try_for_each(|([count, sum], &output)| add(&mut totals[output as usize], count, sum))?;
        Some(totals)
    }
}

impl Theorem {
    /// The counting outputs at a position whose numbers are linear in a region's variables.
    fn outputs_at(&self, builder: &mut Builder, position: &[Linear]) -> Built {
        let mut outputs = builder.combine(&self.automata.live, &self.dfa, |is_live, output| {
            if is_live == 0 { OUTSIDE_NUMBERS } else { FIRST_VERDICT + output }
        })?;
        for (ended, _) in &self.automata.endings {
            outputs = builder.combine(&outputs, ended, |output, is_over| if is_over == 0 { output } else { OVER })?;
        }
        let equations = (FIRST_OF_POSITION..).zip(position).zip(&self.game.least).map(|((var, value), least)| {
            Some(Predicate::atom(Test::Zero, value.offset(-least)?.minus(&Linear::var(var))?))
        });
        let equations = equations.collect::<Option<Vec<_>>>().ok_or(Unbuilt::Impossible)?;
        let outputs = builder
            .restrict(outputs.renamed(&Vec::from_iter((FIRST_OF_POSITION..).take(position.len()))), &equations)?;
        builder.project_outputs(&outputs, |var| var < FIRST_OF_POSITION)
    }
}

impl Plan {
    /// A region's starts by their verdicts. `None` if one is outside `numbers`, or the automata or the sums grow too large.
    pub fn tallies(&self, region: &Region, position: &[Linear]) -> Result<Option<Vec<Tally>>, Stop> {
        let (first, game) = (&self.theorems[0], &self.theorems[0].game);
        if self.theorems.iter().any(|theorem| theorem.dfa.system != first.dfa.system) {
            return Ok(None);
        }
        let counted = self.counting_automaton(
            &mut Builder::new(first.dfa.system, MOST_WORK, game.game.budget()),
            region,
            position,
        );
        let Some(totals) = unless_too_large(counted.map(|dfa| region.totals(&dfa)))? else { return Ok(None) };
        let tallies =
            (0..).zip(totals).skip(1).filter(|(_, totals)| totals[0] > 0).map(|(output, [count, sum]): (u32, _)| {
                let verdict = output.checked_sub(FIRST_VERDICT).map(|output| match self.sum {
                    Some(_) => Verdict::of_grundy(u64::from(output) - 1),
                    None => Verdict::of_outcome(game.outcome(output, Side::First)),
                });
                (output != OUTSIDE_NUMBERS).then_some(Tally { verdict, count, sum })
            });
        Ok(tallies.collect())
    }

    fn counting_automaton(&self, builder: &mut Builder, region: &Region, position: &[Linear]) -> Built {
        let solutions = region.solutions(builder)?;
        let Some(sum) = &self.sum else {
            let outputs = self.theorems[0].outputs_at(builder, position)?;
            return builder.combine(&solutions, &outputs, |is_start, output| is_start * output.max(OUTSIDE_NUMBERS));
        };
        let zero = FIRST_VERDICT + 1;
        let mut xors = builder.map(&solutions, |is_start| is_start * zero)?;
        for (place, heap) in position.iter().enumerate() {
            let values = self.theorems[sum.part_of(place)].outputs_at(builder, std::slice::from_ref(heap))?;
            xors = builder.combine(&xors, &values, |xor, value| {
                match (xor.checked_sub(zero), value.checked_sub(zero)) {
                    (Some(xor), Some(value)) => zero + (xor ^ value),
                    _ => xor.min(OUTSIDE_NUMBERS),
                }
            })?;
        }
        let at_bottom =
            position.iter().map(|heap| Some(Predicate::atom(Test::Zero, heap.offset(-self.game.numbers.bounds.low)?)));
        let is_over = Predicate::and(
            at_bottom
                .chain([Some(Predicate::constant(!self.game.endings.is_empty()))])
                .collect::<Option<Vec<_>>>()
                .ok_or(Unbuilt::Impossible)?,
        );
        let over = builder.restrict(solutions, &[is_over])?;
        builder.combine(&xors, &over, |xor, is_over| if is_over == 0 { xor } else { OVER })
    }
}
