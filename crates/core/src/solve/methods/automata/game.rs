//! A game with linear rules, as predicates and then as automata.
//!
//! The variables from 0 on are the position: its heaps and then its memory, each less its least value.

use super::builder::{Builder, Built};
use super::dfa::Dfa;
use crate::game::{EndingResult, Side};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::Expr;
use crate::lang::linear::{Linear, LinearMove, Predicate, Reader, Test, Var};

/// An alphabet has a digit for each variable before and after a move.
pub(crate) const MOST_TRACKS: usize = 7;
const MOST_STEPS: usize = 1 << 9;

/// What an automaton says of a position. Its output is 0 where the game is over, or a heap is outside `numbers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A digit in base 3 for each player to move, or one for both: 0 for a win, 1 for a loss and 2 for a draw.
    Outcomes,
    /// One more than the nim value of the only heap.
    NimValues,
}

/// Some legal moves, as a relation between a position and the positions that the move leaves in its place.
#[derive(Clone)]
pub(super) struct Step<Relation> {
    pub player: Option<Side>,
    pub relation: Relation,
    /// The variables of each new position. There are several only after a split.
    pub parts: Vec<Vec<Var>>,
}

pub(crate) struct LinearGame {
    pub game: CompiledRules,
    pub subject: Subject,
    pub heap_count: usize,
    /// The least value of each heap and memory variable.
    pub least: Vec<i128>,
    /// The positions from which play goes on.
    live: Predicate,
    /// Where each ending line is the first to hold.
    endings: Vec<(Predicate, EndingResult)>,
    steps: Vec<Step<Predicate>>,
    /// Where the predicates do not mean the rules. None may have a solution.
    faults: Vec<Predicate>,
}

/// A [`LinearGame`]'s sets and relations in one system.
pub(super) struct GameAutomata {
    pub live: Dfa,
    pub endings: Vec<(Dfa, EndingResult)>,
    pub steps: Vec<Step<Dfa>>,
}

impl LinearGame {
    /// `None` unless the rules are linear, and a position is a few numbers and nothing else.
    pub fn read(game: &CompiledRules, heap_count: usize, subject: Subject) -> Option<Self> {
        let least = least_values(game, heap_count)?;
        if game.model().bans.revisit || game.has_marks() || !(1..=MOST_TRACKS).contains(&least.len()) {
            return None;
        }
        let (endings, steps, faults) = Default::default();
        let mut read =
            Self { game: game.clone(), subject, heap_count, least, live: Predicate::TRUE, endings, steps, faults };
        let mut reader = reader_for(game, heap_count, &read.least)?;
        read.live = reader.in_numbers()?;
        read.faults.append(&mut reader.faults);
        for ending in &game.endings {
            let holds = reader.condition(&ending.condition)?;
            read.add_faults(&mut reader);
            read.endings.push((Predicate::and([read.live.clone(), holds.clone()]), ending.result));
            read.live = Predicate::and([read.live.clone(), holds.negated()]);
        }
        for written in &game.moves {
            // A range such as that of `-k*k for k in 1..9` is linear only when it is written out.
            let cases = reader.moves(written, &|_| true).or_else(|| reader.moves(written, &|_| false))?;
            for case in cases {
                let (relation, parts) = read.relation(&mut reader, &case)?;
                read.steps.extend((relation != Predicate::FALSE).then_some(Step {
                    player: written.player,
                    relation,
                    parts,
                }));
            }
            read.add_faults(&mut reader);
            if read.steps.len() > MOST_STEPS {
                return None;
            }
        }
        Some(read)
    }

    pub fn tracks(&self) -> usize {
        self.least.len()
    }

    /// The players whose outcomes may differ.
    pub fn sides(&self) -> &'static [Side] {
        &Side::BOTH[..1 + usize::from(self.game.turn_matters)]
    }

    /// A condition on the position, if it is linear and cannot fail. `game` is this game, with the condition's variables.
    pub fn condition(&self, game: &CompiledRules, condition: &Expr) -> Option<Predicate> {
        let mut reader = reader_for(game, self.heap_count, &self.least)?;
        reader.condition(condition).filter(|_| reader.faults.is_empty())
    }

    /// That the memory has the values that a game would begin with, and that one of those is below its least value.
    pub fn first_memory(&self) -> Option<[Predicate; 2]> {
        let (mut reader, memory) = (reader_for(&self.game, self.heap_count, &self.least)?, &self.game.model().memory);
        let (mut equations, mut too_low) = (Vec::new(), Vec::new());
        for (var, variable) in (self.heap_count..).zip(memory) {
            let first = reader.number(&variable.first_value)?.offset(-self.least[var])?;
            equations.push(reader.test(Test::Zero, &first.minus(&Linear::var(var))?)?);
            too_low.push(reader.test(Test::NotNegative, &first)?.negated());
        }
        let is_fixed = memory
            .iter()
            .all(|variable| self.game.compiler.parameters(&Parts::of_expr(&variable.first_value)).is_empty());
        (is_fixed && reader.faults.is_empty()).then(|| [Predicate::and(equations), Predicate::or(too_low)])
    }

    fn add_faults(&mut self, reader: &mut Reader) {
        self.faults.extend(reader.faults.drain(..).map(|fault| Predicate::and([self.live.clone(), fault])));
    }

    fn relation(&self, reader: &mut Reader, case: &LinearMove) -> Option<(Predicate, Vec<Vec<Var>>)> {
        let mut conditions = vec![reader.is_legal(case, &self.least[self.heap_count..])?];
        let positions: Vec<Vec<&Linear>> = match self.subject {
            Subject::Outcomes if case.heaps.len() != self.heap_count => return None,
            Subject::Outcomes => vec![case.heaps.iter().chain(&case.memory).collect()],
            Subject::NimValues => case.heaps.iter().map(|heap| vec![heap]).collect(),
        };
        // Equal parts of a split share a variable, and a number that stays keeps its own.
        let (mut new_values, mut parts) = (Vec::new(), Vec::new());
        for position in positions {
            let mut part = Vec::new();
            for (track, (value, least)) in position.into_iter().zip(&self.least).enumerate() {
                let value = (track, value.offset(-least)?);
                if value.1 == Linear::var(track) {
                    part.push(track);
                    continue;
                }
                let var =
                    self.tracks() + new_values.iter().position(|known| *known == value).unwrap_or(new_values.len());
                if var == self.tracks() + new_values.len() {
                    conditions.push(reader.test(Test::Zero, &value.1.minus(&Linear::var(var))?)?);
                    new_values.push(value);
                }
                part.push(var);
            }
            parts.push(part);
        }
        let relation = case
            .variables
            .iter()
            .rev()
            .try_fold(Predicate::and(conditions), |predicate, &var| predicate.for_some_integer(var));
        Some((relation?, parts))
    }

    /// Whether the predicates mean the rules in every position.
    pub(super) fn is_faultless(&self, builder: &mut Builder) -> Built<bool> {
        for fault in &self.faults {
            // A loop's variable may be negative.
            let closed = fault
                .free_vars()
                .into_iter()
                .filter(|&var| var >= self.tracks())
                .try_fold(fault.clone(), Predicate::for_some_integer);
            if closed.map(|closed| builder.compile(&closed)).transpose()?.is_none_or(|solutions| !solutions.is_empty())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn automata(&self, builder: &mut Builder) -> Built<GameAutomata> {
        let positions = builder.universe(&Vec::from_iter(0..self.tracks()))?;
        let mut within = |set: &Dfa, predicate: &Predicate| {
            let solutions = builder.compile(predicate)?;
            builder.and(set, &solutions)
        };
        let live = within(&positions, &self.live)?;
        let endings = self.endings.iter().map(|(holds, result)| Ok((within(&positions, holds)?, *result)));
        let endings = endings.collect::<Built<_>>()?;
        let mut steps = Vec::new();
        for Step { player, relation, parts } in &self.steps {
            let relation = within(&live, relation)?;
            steps.extend((!relation.is_empty()).then(|| Step { player: *player, relation, parts: parts.clone() }));
        }
        Ok(GameAutomata { live, endings, steps })
    }
}

/// Memory is taken to be 0 or more, unless it begins as a negative constant.
fn least_values(game: &CompiledRules, heap_count: usize) -> Option<Vec<i128>> {
    let heap = i64::try_from(game.numbers.bounds.low).ok()?.min(0).into();
    let first_value = |expr| Reader::new(game, Vec::new(), Vec::new()).number(expr)?.as_constant();
    let memory = game.model().memory.iter().map(|variable| first_value(&variable.first_value).unwrap_or(0).min(0));
    Some(std::iter::repeat_n(heap, heap_count.min(MOST_TRACKS + 1)).chain(memory).collect())
}

fn reader_for<'a>(game: &'a CompiledRules, heap_count: usize, least: &[i128]) -> Option<Reader<'a>> {
    let mut heaps: Vec<Linear> =
        least.iter().enumerate().map(|(var, &least)| Linear::var(var).offset(least)).collect::<Option<_>>()?;
    let memory = heaps.split_off(heap_count);
    Some(Reader::new(game, heaps, memory))
}
