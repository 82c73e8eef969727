//! Reading written moves, and what makes the position after one legal.

use std::ops::ControlFlow::{Break, Continue};

use super::form::{Linear, Var};
use super::predicate::{Predicate, Test};
use super::reader::Reader;
use crate::lang::eval::Frame;
use crate::lang::expr::{Loop, SetKind};
use crate::lang::model::{ActionKind, Move, Target};

/// How many combinations of values the loops of one move may be written out for.
const MOST_CASES: usize = 1 << 14;

/// A written move on one choice of heap, with one value for each loop that is written out.
/// Whether the position after it is legal, or differs from the one before, is not part of it.
#[derive(Clone, Debug)]
pub(crate) struct LinearMove {
    /// Which heap `heap` is.
    pub touched: usize,
    /// They stand for the other loops, and range over all whole numbers.
    pub variables: Vec<Var>,
    /// The loops' ranges and the move's conditions.
    pub guard: Predicate,
    /// The position afterwards. A split's parts are in the place of their heap.
    pub heaps: Vec<Linear>,
    pub memory: Vec<Linear>,
    pub passes: bool,
}

/// A move while its loops are being read.
struct Partial<'m> {
    written: &'m Move,
    is_symbolic: &'m dyn Fn(usize) -> bool,
    variables: Vec<Var>,
    cases: usize,
    moves: Vec<LinearMove>,
}

impl Reader<'_> {
    /// Each case of a move. A range whose place among the loops `is_symbolic` accepts becomes a variable, as does one
    /// whose ends are not known. The other loops are written out.
    pub fn moves(&mut self, written: &Move, is_symbolic: &dyn Fn(usize) -> bool) -> Option<Vec<LinearMove>> {
        let touches_any = written.actions.iter().any(|action| action.kind.target() == Some(Target::AnyHeap));
        let mut partial = Partial { written, is_symbolic, variables: Vec::new(), cases: 0, moves: Vec::new() };
        self.bindings.clear();
        for touched in 0..if touches_any { self.heaps.len() } else { 1 } {
            self.touched = touched;
            self.path.clear();
            let allowed = self.all(&written.line_condition, Self::condition)?;
            self.assuming(allowed, |this| this.read_loops(0, &mut partial))?;
        }
        Some(partial.moves)
    }

    fn assuming(&mut self, condition: Predicate, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        if condition != Predicate::FALSE {
            self.path.push(condition);
            read(self)?;
            self.path.pop();
        }
        Some(())
    }

    fn read_loops(&mut self, level: usize, partial: &mut Partial) -> Option<()> {
        let Some(each) = partial.written.loops.get(level) else {
            partial.cases += 1;
            let allowed =
                self.all(&partial.written.condition, Self::condition).filter(|_| partial.cases <= MOST_CASES)?;
            return self.assuming(allowed, |this| this.read_actions(partial));
        };
        let is_known = each.set.exprs().into_iter().all(|expr| self.is_known(expr));
        match &each.set.kind {
            SetKind::Range { from: Some(from), step, .. } if !is_known || (partial.is_symbolic)(level) => {
                let var = self.definitions.fresh();
                let value = match step {
                    None => Linear::var(var),
                    Some(step) => self.number(from)?.plus(self.number(step)?.as_constant()?, &Linear::var(var))?,
                };
                let in_range = self.membership(&value, &each.set)?;
                self.bindings.insert(each.variables[0], value);
                partial.variables.push(var);
                self.assuming(in_range, |this| this.read_loops(level + 1, partial))?;
                partial.variables.pop();
            }
            _ if is_known => {
                for values in self.values_of(each)?.chunks(each.variables.len()) {
                    each.variables.iter().zip(values).for_each(|(&slot, &value)| self.frame.slots[slot] = value);
                    self.read_loops(level + 1, partial)?;
                }
            }
            SetKind::List(members) => {
                for member in self.numbers(members)? {
                    self.bindings.insert(each.variables[0], member);
                    self.read_loops(level + 1, partial)?;
                }
            }
            _ => return None,
        }
        self.bindings.remove(&each.variables[0]);
        Some(())
    }

    /// The values of a loop's variables, one combination after another.
    fn values_of(&mut self, each: &Loop) -> Option<Vec<i128>> {
        let mut values = Vec::new();
        let flow = self.game.compiler.compile_loops(std::slice::from_ref(each)).run(
            &mut self.frame,
            &mut |frame: &mut Frame| {
                values.extend(each.variables.iter().map(|&slot| frame.slots[slot]));
                if values.len() <= MOST_CASES { Continue(()) } else { Break(()) }
            },
        );
        self.frame.finish(flow).ok()?.is_continue().then_some(values)
    }

    fn read_actions(&mut self, partial: &mut Partial) -> Option<()> {
        let (heaps, memory, variables) = (self.heaps.clone(), self.memory.clone(), partial.variables.clone());
        let mut read =
            LinearMove { touched: self.touched, variables, guard: Predicate::TRUE, heaps, memory, passes: false };
        let mut replacements = Vec::new();
        for action in &partial.written.actions {
            match &action.kind {
                ActionKind::Change(target, value) | ActionKind::Assign(target, value) => {
                    *match *target {
                        Target::AnyHeap => &mut read.heaps[self.touched],
                        Target::OtherHeap if read.heaps.len() == 2 => &mut read.heaps[1 - self.touched],
                        Target::OtherHeap => return None,
                        Target::NamedHeap(index) => read.heaps.get_mut(index)?,
                        Target::Memory(index) => read.memory.get_mut(index)?,
                    } = self.number(value)?;
                }
                ActionKind::Split(parts) => replacements.push((Predicate::TRUE, self.numbers(parts)?)),
                ActionKind::Octal(digits) => {
                    read.variables.push(self.definitions.fresh());
                    replacements = self.octal_cases(digits, *read.variables.last()?)?;
                    replacements.push((Predicate::FALSE, Vec::new()));
                }
                ActionKind::Pass => read.passes = true,
                ActionKind::SplitInto(..) | ActionKind::Replace { .. } => return None,
            }
        }
        read.guard = Predicate::and(self.path.iter().cloned());
        if replacements.is_empty() {
            partial.moves.push(read);
            return Some(());
        }
        for (condition, parts) in replacements.into_iter().filter(|case| case.0 != Predicate::FALSE) {
            let mut case = LinearMove { guard: Predicate::and([read.guard.clone(), condition]), ..read.clone() };
            case.heaps.splice(self.touched..=self.touched, parts);
            partial.moves.push(case);
        }
        Some(())
    }

    /// What an octal move can leave of the touched heap, and when. `smaller` is the variable for a split's first part.
    fn octal_cases(&mut self, digits: &[u8], smaller: Var) -> Option<Vec<(Predicate, Vec<Linear>)>> {
        let (mut cases, smaller) = (Vec::new(), Linear::var(smaller));
        for (taken, digit) in (0..).zip(digits) {
            let rest = self.heaps[self.touched].offset(-taken)?;
            let larger = rest.minus(&smaller)?;
            let is_split =
                [smaller.offset(-1)?, larger.minus(&smaller)?].map(|gap| Predicate::atom(Test::NotNegative, gap));
            let ways = [
                (Predicate::atom(Test::Zero, rest.clone()), vec![rest.clone()]),
                (Predicate::atom(Test::NotNegative, rest.offset(-1)?), vec![rest]),
                (Predicate::and(is_split), vec![smaller.clone(), larger]),
            ];
            cases.extend((0..).zip(ways).filter(|(bit, _)| digit >> bit & 1 != 0).map(|(_, way)| way));
        }
        Some(cases)
    }

    /// That every heap is in `numbers`.
    pub fn in_numbers(&mut self) -> Option<Predicate> {
        let numbers = self.game.model().numbers.as_ref();
        self.all(0..self.heaps.len(), |this, index| {
            let heap = this.heaps[index].clone();
            let Some(numbers) = numbers else { return this.test(Test::NotNegative, &heap) };
            this.touched = index;
            this.all([None, Some(&numbers.condition)], |this, condition| match condition {
                None => this.membership(&heap, &numbers.set),
                Some(condition) => this.all(condition, Self::condition),
            })
        })
    }

    /// That the move may be made, changes something, and leads to a position that `numbers` and `allowed` accept.
    /// Memory that it takes below `least_memory` counts as a fault.
    pub fn is_legal(&mut self, read: &LinearMove, least_memory: &[i128]) -> Option<Predicate> {
        let mut changes = vec![Predicate::constant(read.passes || read.heaps.len() != self.heaps.len())];
        let before: Vec<Linear> = self.heaps.iter().chain(&self.memory).cloned().collect();
        for (before, after) in before.iter().zip(read.heaps.iter().chain(&read.memory)) {
            changes.push(self.test(Test::Zero, &before.minus(after)?)?.negated());
        }
        let heaps = std::mem::replace(&mut self.heaps, read.heaps.clone());
        let memory = std::mem::replace(&mut self.memory, read.memory.clone());
        self.path = vec![read.guard.clone(), Predicate::or(changes)];
        let in_numbers = self.in_numbers()?;
        self.path.push(in_numbers);
        let allowed = self.all(&self.game.allowed, Self::condition)?;
        self.path.push(allowed);
        for (value, least) in read.memory.iter().zip(least_memory) {
            let is_too_low = self.test(Test::NotNegative, &value.offset(-least)?)?.negated();
            self.add_fault(is_too_low);
        }
        (self.heaps, self.memory) = (heaps, memory);
        Some(Predicate::and(self.path.drain(..)))
    }
}
