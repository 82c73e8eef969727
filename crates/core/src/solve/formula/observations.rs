//! A table of small positions, which rules are found in and tested against.

use super::question::{Condition, Question, Scope, Shape};
use crate::error::{Error, Halt};
use crate::game::{Outcome, Side, State};
use crate::lang::starts::Start;
use crate::limits::{Reservation, Stop};
use crate::solve::methods::automata::{Target, all_tuples};
use crate::solve::sampler::Sampler;
use crate::values::verdict::{Query, Verdict};

const FIRST_SIDE: usize = 4;
const MOST_POSITIONS: usize = 1 << 17;
const BYTES_PER_POSITION: u64 = 128;
/// Where there may be any number of heaps, the table has up to this many.
pub(crate) const MOST_LISTED_HEAPS: usize = 5;

type Settled = Vec<(Vec<i64>, Verdict)>;

pub(super) struct Observations {
    pub scope: Scope,
    /// The numbers that a rule may read, by ascending total. Positions where the game is over are left out.
    pub positions: Settled,
    /// Every position whose numbers are at most this is here.
    pub checked_to: i64,
    _memory: Reservation,
}

impl Target {
    pub(super) fn includes(self, verdict: Verdict) -> bool {
        match self {
            Self::Lost(_) => verdict.bounds.outcome() == Some(Outcome::Loss),
            Self::NimValue(value) => verdict.grundy == Some(value.into()),
        }
    }
}

impl Observations {
    /// The largest table that the work pays for, if it pays for any. A limit ends the growth too, once there is one.
    pub fn new(question: &Question, scope: Scope, target: Target, mut work: u64) -> Result<Option<Self>, Halt> {
        let (game, memory_count) = (&question.game, question.memory_names(scope).len());
        let heap_counts = if let Shape::Heaps(count) = question.shape { count..=count } else { 1..=MOST_LISTED_HEAPS };
        let width = heap_counts.end() + memory_count;
        let (mut table, mut side) = (None, if width > MOST_LISTED_HEAPS { 2 } else { FIRST_SIDE });
        while let Some(count) = side.checked_pow(width as u32).filter(|&count| count <= MOST_POSITIONS) {
            let least = i64::try_from(game.numbers.bounds.low).unwrap_or(-(side as i64) / 2);
            let checked_to = if memory_count == 0 { least } else { least.min(0) }.saturating_add(side as i64 - 1);
            let larger =
                game.budget().reserve(count as u64 * BYTES_PER_POSITION).map_err(Halt::from).and_then(|memory| {
                    let mut positions = Vec::new();
                    for heap_count in heap_counts.clone() {
                        let mut tuples: Vec<Vec<i64>> = Vec::new();
                        all_tuples(heap_count + memory_count, side, |tuple| {
                            let firsts = std::iter::repeat_n(least, heap_count).chain(std::iter::repeat(0));
                            tuples.push(
                                firsts.zip(tuple).map(|(first, &more)| first.saturating_add(more as i64)).collect(),
                            );
                            true
                        });
                        tuples.retain(|numbers| {
                            numbers[..heap_count].iter().all(|&heap| game.numbers.bounds.contains(heap.into()))
                        });
                        match settle(question, target, tuples, heap_count, &mut work) {
                            Ok(Some(settled)) => positions.extend(settled),
                            // The rules may need a list to have some least length.
                            Err(Halt::Problem(_)) if positions.is_empty() && heap_count < *heap_counts.end() => {}
                            other => return other.map(|_| None),
                        }
                    }
                    positions.sort_by_key(|(numbers, _)| total(numbers));
                    Ok(Some(Self { scope, positions, checked_to, _memory: memory }))
                });
            match larger {
                Ok(Some(larger)) => table = Some(larger).filter(|table| !table.positions.is_empty()),
                Ok(None) | Err(Halt::Stop(Stop::Memory)) => break,
                Err(Halt::Stop(_)) if table.is_some() => break,
                Err(halt) => return Err(halt),
            }
            side = (side + 1).max((side as f64 * 4_f64.powf(1.0 / width as f64)).round() as usize);
        }
        Ok(table)
    }

    /// The places of the positions at which the condition is wrong about the target, up to `limit` of them.
    pub fn exceptions(&self, condition: &Condition, target: Target, limit: usize) -> Result<Vec<usize>, Error> {
        let (mut holds_at, mut exceptions) = (condition.evaluator(self.scope), Vec::new());
        for (place, (numbers, verdict)) in self.positions.iter().enumerate() {
            let holds = holds_at(&mut numbers.iter().map(|&number| number.into()))?;
            exceptions.extend((holds != target.includes(*verdict)).then_some(place));
            if exceptions.len() == limit {
                break;
            }
        }
        Ok(exceptions)
    }
}

pub(super) fn total(numbers: &[i64]) -> i128 {
    numbers.iter().map(|&number| i128::from(number)).sum()
}

/// Each tuple is so many heaps, and then all the memory or none of it. `None` if the work is not enough.
fn settle(
    question: &Question,
    target: Target,
    tuples: Vec<Vec<i64>>,
    heap_count: usize,
    work: &mut u64,
) -> Result<Option<Settled>, Halt> {
    let (game, dynamic, mut frame) = (&question.game, question.game.to_dyn(), question.game.frame());
    let first_values: Vec<_> =
        game.model().memory.iter().map(|variable| game.compiler.compile(&variable.first_value)).collect();
    let mut start_at = |numbers: &[i64]| -> Result<Start, Halt> {
        frame.heaps = numbers.iter().map(|&number| number.into()).collect();
        frame.memory = frame.heaps.split_off(heap_count);
        question.shape.pack(game, &mut frame.heaps);
        for first_value in &first_values[frame.memory.len()..] {
            let value = first_value.value(&mut frame)?;
            frame.memory.push(value);
        }
        Ok(Start { parameters: game.parameters.clone(), heaps: frame.heaps.clone(), memory: frame.memory.clone() })
    };
    let (mover, query) = match target {
        Target::Lost(mover) => (mover, Query::Outcome),
        Target::NimValue(_) => (Side::First, Query::Grundy),
    };
    let extremes = [tuples.first(), tuples.last()].into_iter().flatten().map(|numbers| start_at(numbers));
    let mut sampler = Sampler::new(game, &extremes.collect::<Result<Vec<_>, _>>()?, query)?;
    let (mut verdicts, mut cells) = (Vec::new(), Vec::new());
    for (left, numbers) in (0..tuples.len()).rev().zip(&tuples) {
        let start = start_at(numbers)?;
        dynamic.write_start(&start.heaps, &start.memory, mover, &mut cells);
        if (sampler.add(State(&cells))? || left == 0) && !sampler.settle(work, |verdict| verdicts.push(verdict))? {
            return Ok(None);
        }
    }
    Ok(Some(tuples.into_iter().zip(verdicts).filter_map(|(numbers, verdict)| Some((numbers, verdict?))).collect()))
}
