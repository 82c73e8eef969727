//! The checker's reading of legal moves, as relations between positions.

use std::ops::ControlFlow::{Break, Continue};

use super::forms::{Form, not_linear};
use super::reading::{Cases, Reading, then};
use super::sets::Set;
use crate::game::Side;
use crate::lang::eval::Frame;
use crate::lang::model::{ActionKind, Move, Target};
use crate::proof::{Checked, Failure};

const MOST_VALUES: usize = 1 << 14;

/// Some of a written move's legal cases.
#[derive(Clone)]
pub(super) struct Relation {
    pub player: Option<Side>,
    pub set: Set,
    /// The variables of the position afterwards or, in a sum, of each heap that is left.
    pub results: Vec<Vec<usize>>,
}

/// Heaps and memory.
type Position = [Vec<Form>; 2];

impl Reading<'_> {
    /// The members of `within` at which every heap is in `numbers`.
    pub fn in_numbers(&mut self, within: &Set) -> Checked<Set> {
        let touched = self.touched;
        let set = (0..self.heaps.len()).try_fold(within.clone(), |set, index| {
            let heap = self.heaps[index].clone();
            let Some(numbers) = &self.game.model().numbers else {
                return self.numeration.at_least(&set, &heap, &Form::default(), 0);
            };
            self.touched = index;
            let set = self.membership(&set, &heap, &numbers.set)?;
            self.all(&set, &numbers.condition)
        });
        self.touched = touched;
        set
    }

    /// The legal moves from `live`, whose variables are the position's numbers less their `least` values.
    /// In a sum they are only those of the heap at the place `summand`, which is then the one variable.
    pub fn relations(&mut self, live: &Set, least: &[i128], summand: Option<usize>) -> Checked<Vec<Relation>> {
        let mut relations = Vec::new();
        for written in &self.game.moves {
            let touches_any = written.actions.iter().any(|action| action.kind.target() == Some(Target::AnyHeap));
            for touched in summand.map_or(0..if touches_any { self.heaps.len() } else { 1 }, |place| place..place + 1) {
                self.touched = touched;
                let within = self.all(live, &written.line_condition)?;
                let cases = match self.run_loops(&within, written, 0, false) {
                    Err(Failure::Rejected(_)) => {
                        self.slots.clear();
                        self.run_loops(&within, written, 0, true)
                    }
                    cases => cases,
                };
                for (set, after) in cases? {
                    let set = self.legal_part(set, written, &after, least)?;
                    let [heaps, memory] = after;
                    let results: Vec<Vec<Form>> = match summand {
                        Some(place) => heaps[place..][..heaps.len() + 1 - self.heaps.len()]
                            .iter()
                            .map(|heap| vec![heap.clone()])
                            .collect(),
                        None if heaps.len() == self.heaps.len() => vec![[heaps, memory].concat()],
                        None => return Err(not_linear()),
                    };
                    relations.push(self.relation(written.player, set, &results, least)?);
                }
            }
        }
        Ok(relations)
    }

    /// With `writes_out`, a range with constant ends is run for each of its values.
    fn run_loops(&mut self, within: &Set, written: &Move, level: usize, writes_out: bool) -> Checked<Cases<Position>> {
        let Some(each) = written.loops.get(level) else {
            let allowed = self.all(within, &written.condition)?;
            return written
                .actions
                .iter()
                .try_fold(vec![(allowed, [self.heaps.clone(), self.memory.clone()])], |cases, action| {
                    then(cases, |set, position| self.act(set, &action.kind, &position))
                });
        };
        let is_range = matches!(each.set.kind, crate::lang::expr::SetKind::Range { .. });
        if is_range && !writes_out || !each.set.exprs().into_iter().all(|expr| self.is_constant(expr)) {
            let cases = then(self.members(within, &each.set)?, |set, value| {
                self.slots.insert(each.variables[0], value);
                self.run_loops(set, written, level + 1, writes_out)
            });
            self.slots.remove(&each.variables[0]);
            return cases;
        }
        let mut values = Vec::new();
        let flow = self.game.compiler.compile_loops(std::slice::from_ref(each)).run(
            &mut self.frame,
            &mut |frame: &mut Frame| {
                values.push((within.clone(), Vec::from_iter(each.variables.iter().map(|&slot| frame.slots[slot]))));
                if values.len() <= MOST_VALUES { Continue(()) } else { Break(()) }
            },
        );
        self.frame.finish(flow)?.continue_value().ok_or_else(not_linear)?;
        then(values, |set, values| {
            each.variables.iter().zip(values).for_each(|(&slot, value)| self.frame.slots[slot] = value);
            self.run_loops(set, written, level + 1, writes_out)
        })
    }

    fn act(&mut self, within: &Set, action: &ActionKind, so_far: &Position) -> Checked<Cases<Position>> {
        let (part, place, values) = match (action, action.target()) {
            (ActionKind::Pass, _) => return Ok(vec![(within.clone(), so_far.clone())]),
            (ActionKind::Split(parts), _) => (0, self.touched, self.numbers(within, parts)?),
            (ActionKind::Octal(digits), _) => (0, self.touched, self.octal(within, digits)?),
            (ActionKind::Change(_, value) | ActionKind::Assign(_, value), Some(target)) => {
                match (target, self.numbers(within, [value])?) {
                    (Target::AnyHeap, values) => (0, self.touched, values),
                    (Target::OtherHeap, values) if self.heaps.len() == 2 => (0, 1 - self.touched, values),
                    (Target::NamedHeap(index), values) if index < self.heaps.len() => (0, index, values),
                    (Target::Memory(index), values) => (1, index, values),
                    _ => return Err(not_linear()),
                }
            }
            _ => return Err(not_linear()),
        };
        then(values, |set, values| {
            let mut position = so_far.clone();
            position[part].splice(place..=place, values);
            Ok(vec![(set.clone(), position)])
        })
    }

    fn octal(&self, within: &Set, digits: &[u8]) -> Checked<Cases<Vec<Form>>> {
        let (numeration, zero, mut cases) = (self.numeration, Form::default(), Vec::new());
        for (taken, digit) in (0..).zip(digits) {
            let rest = Form::sum(-taken, &[(1, &self.heaps[self.touched])])?;
            let (extended, smaller) = self.with_extra(within)?;
            let larger = Form::sum(0, &[(1, &rest), (-1, &smaller)])?;
            let is_split =
                numeration.at_least(&numeration.at_least(&extended, &smaller, &zero, 1)?, &larger, &smaller, 0)?;
            let ways = [
                (numeration.equal(within, &rest, &zero)?, vec![zero.clone()]),
                (numeration.at_least(within, &rest, &zero, 1)?, vec![rest]),
                (is_split, vec![smaller, larger]),
            ];
            cases.extend(ways.into_iter().enumerate().filter(|(bit, _)| digit >> bit & 1 == 1).map(|(_, way)| way));
        }
        Ok(cases)
    }

    /// Where the move changes something and `numbers` and `allowed` accept it. No memory may then be too low.
    fn legal_part(&mut self, mut set: Set, written: &Move, after: &Position, least: &[i128]) -> Checked<Set> {
        let before = [
            std::mem::replace(&mut self.heaps, after[0].clone()),
            std::mem::replace(&mut self.memory, after[1].clone()),
        ];
        if before[0].len() == after[0].len()
            && !written.actions.iter().any(|action| matches!(action.kind, ActionKind::Pass))
        {
            let mut pairs = before.iter().flatten().zip(after.iter().flatten());
            let is_same =
                pairs.try_fold(set.clone(), |same, (before, after)| self.numeration.equal(&same, before, after))?;
            set = self.numeration.minus(&set, &is_same)?;
        }
        let set = self.in_numbers(&set)?;
        let set = self.all(&set, &self.game.allowed)?;
        for (value, &least) in after[1].iter().rev().zip(least.iter().rev()) {
            self.require_at_least(&set, value, &Form::sum(least, &[])?)?;
        }
        [self.heaps, self.memory] = before;
        Ok(set)
    }

    fn relation(&self, player: Option<Side>, mut set: Set, results: &[Vec<Form>], least: &[i128]) -> Checked<Relation> {
        let mut values: Vec<(usize, Form)> = (0..least.len()).map(|track| (track, Form::var(track))).collect();
        let mut var_for = |(track, value): (usize, &Form)| -> Checked<usize> {
            let value = (track, Form::sum(-least[track], &[(1, value)])?);
            if let Some(known) = values.iter().position(|known| *known == value) {
                return Ok(known);
            }
            set = self.numeration.equal(
                &self.numeration.extended(&set, values.len())?,
                &Form::var(values.len()),
                &value.1,
            )?;
            values.push(value);
            Ok(values.len() - 1)
        };
        let results = results
            .iter()
            .map(|result| result.iter().enumerate().map(&mut var_for).collect())
            .collect::<Checked<_>>()?;
        Ok(Relation { player, set: self.numeration.project(set, &Vec::from_iter(0..values.len()))?, results })
    }
}
