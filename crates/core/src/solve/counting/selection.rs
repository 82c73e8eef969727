//! The starts of one line that a question adds up, as linear conditions on the line's variables.

use std::ops::RangeInclusive;

use crate::lang::compiled::CompiledRules;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::linear::{Linear, Predicate, Reader, Test};
use crate::lang::model::{Question, StartLine};
use crate::lang::types::Type;
use crate::solve::methods::automata::Region;

/// The line's `for` variables are the variables from 0 on.
pub(super) struct Selection<'a> {
    pub line: &'a StartLine,
    pub predicate: Predicate,
    /// No variable is negative, or outside its range here.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// What each start adds.
    pub addend: Linear,
    /// The parts of the question's condition that ask who wins, and read nothing else.
    pub tests: Vec<&'a Expr>,
    /// The heaps and the memory. One that is not linear is a variable after the line's own.
    position: Vec<Linear>,
}

impl<'a> Selection<'a> {
    /// Without a question, all the line's starts.
    pub fn new(game: &CompiledRules, line: &'a StartLine, question: Option<&'a Question>) -> Option<Self> {
        let (mut reader, count) = (Reader::new(game, Vec::new(), Vec::new()), line.loops.len());
        if game.model().types.parameters.iter().any(|of| *of != Type::Number) || !game.model().judge.fields.is_empty() {
            return None;
        }
        let mut conditions = Vec::new();
        for (var, each) in line.loops.iter().enumerate() {
            let [slot] = each.variables[..] else { return None };
            conditions.push(reader.membership(&Linear::var(var), &each.set)?);
            reader.bind(slot, Linear::var(var));
        }
        // The reader takes variables to be natural, which holds only once their own ranges say so.
        ranges(&Predicate::and(conditions.clone()), count)?;
        conditions
            .extend(line.condition.iter().map(|condition| reader.condition(condition)).collect::<Option<Vec<_>>>()?);
        if line.heaps.iter().any(|heap| !heap.loops.is_empty() || heap.condition.is_some()) {
            return None;
        }
        let mut position = Vec::new();
        let first_values = game.model().memory.iter().map(|variable| &variable.first_value);
        for (place, value) in line.heaps.iter().map(|heap| &heap.value).chain(first_values).enumerate() {
            let value = reader.number(value).and_then(|value| reader.as_plain(&value));
            position.push(value.unwrap_or(Linear::var(count + place)));
            let read = if place < line.heaps.len() { &mut reader.heaps } else { &mut reader.memory };
            read.push(position[place].clone());
        }
        let (mut addend, mut tests) = (Linear::of(1)?, Vec::new());
        if let Some(value) = question.and_then(|question| question.values.first()) {
            addend = reader.number(value).and_then(|value| reader.as_plain(&value))?;
        }
        for part in question.iter().flat_map(|question| &question.condition).flat_map(Expr::conjuncts) {
            match part.any(&|kind| matches!(kind, ExprKind::Term(_))) {
                true if !asks_only_of_verdict(game, part) => return None,
                true => tests.push(part),
                false => conditions.push(reader.condition(part)?),
            }
        }
        let predicate = Predicate::and(conditions);
        let is_linear =
            predicate.free_vars().into_iter().chain(addend.terms.iter().map(|term| term.0)).all(|var| var < count);
        let named = game.model().heap_names.len();
        let is_sound = is_linear && reader.faults.is_empty() && (named == 0 || named == line.heaps.len());
        let ranges = if predicate == Predicate::FALSE { vec![0..=0; count] } else { ranges(&predicate, count)? };
        is_sound.then_some(Self { line, predicate, ranges, addend, tests, position })
    }

    pub fn most_starts(&self) -> f64 {
        self.ranges.iter().map(|range| (range.end() - range.start()) as f64 + 1.0).product()
    }

    pub fn covers(&self, game: &CompiledRules, question: &Question) -> bool {
        let read = game.compiler.parameters(&Parts::default().with_question(question));
        read.iter().all(|slot| self.line.loops.iter().any(|each| each.variables.contains(slot)))
    }

    /// The heaps and the memory, if all are linear.
    pub fn position(&self) -> Option<&[Linear]> {
        self.position
            .iter()
            .flat_map(|value| &value.terms)
            .all(|term| term.0 < self.ranges.len())
            .then_some(&self.position)
    }

    pub fn region(&self) -> Region<'_> {
        let largest = self.ranges.iter().map(|range| *range.end()).max().unwrap_or(0);
        Region { predicate: &self.predicate, variables: self.ranges.len(), largest, addend: &self.addend }
    }
}

fn asks_only_of_verdict(game: &CompiledRules, condition: &Expr) -> bool {
    let is_other_term = |kind: &ExprKind| matches!(kind, ExprKind::Term(term) if !matches!(term, Term::Wins(_) | Term::Draw | Term::Grundy));
    !condition.reads_position()
        && !condition.any(&is_other_term)
        && game.compiler.parameters(&Parts::of_expr(condition)).is_empty()
}

/// Bounds on each variable from those before it. `None` if one has none, or may be negative. An empty range has one member.
fn ranges(predicate: &Predicate, count: usize) -> Option<Vec<RangeInclusive<i64>>> {
    let mut ranges: Vec<RangeInclusive<i64>> = Vec::new();
    for var in 0..count {
        let (mut low, mut high) = (i128::MIN, i128::MAX);
        for condition in predicate.conjuncts() {
            let Predicate::Atom(Test::NotNegative, form) = condition else { continue };
            let Some((&(_, factor), earlier)) = form.terms.split_last().filter(|(last, _)| last.0 == var) else {
                continue;
            };
            let extreme = |&(var, factor): &(usize, i128)| {
                factor * i128::from(*if factor > 0 { ranges[var].end() } else { ranges[var].start() })
            };
            let room = (form.constant + earlier.iter().map(extreme).sum::<i128>()).div_euclid(factor.abs());
            if factor > 0 { low = low.max(-room) } else { high = high.min(room) }
        }
        ranges.push(i64::try_from(low).ok().filter(|&low| low >= 0)?..=i64::try_from(high.max(low)).ok()?);
    }
    Some(ranges)
}
