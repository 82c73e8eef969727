//! One heap's moves to a wanted value, and the positions that they lead to.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::{SmallVec, smallvec};

use super::table::HeapTable;
use crate::error::Halt;
use crate::game::{MoveResult, Outcome, State, Successor, header};
use crate::lang::compiled::MoveGenerator;
use crate::solve::methods::nim::form::{Cut, Leaves};

pub(super) type Parts = SmallVec<[i64; 2]>;

/// Moves of one heap. From each to the next, the first part gains `step` and the second, if there is one, loses it.
pub(super) struct Options {
    pub parts: Parts,
    pub step: i64,
    pub count: u64,
}

/// Is called for each option once, until it returns `Break`.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Options) -> ControlFlow<()>;

impl Options {
    pub fn one(parts: &[i64]) -> Self {
        Self { parts: parts.into(), step: 0, count: 1 }
    }

    fn nth(&self, index: u64) -> Parts {
        let shift = self.step * index as i64;
        self.parts.iter().zip([shift, -shift].into_iter().chain(std::iter::repeat(0))).map(|(a, b)| a + b).collect()
    }
}

/// The options of a take-and-break game that have this value. The table covers the heap.
pub(super) fn of_cuts(cuts: &[Cut], table: &HeapTable, heap: u64, value: u64, visit: Visit) -> ControlFlow<()> {
    let value_of = |part: i64| table.get(part as u64).unwrap_or(0);
    for cut in cuts {
        let rest = heap as i64 - cut.take as i64;
        let parts: Parts = match (cut.leaves, rest) {
            (Leaves::Nothing, 0) => smallvec![0],
            (Leaves::TwoZeros, 0) => smallvec![0, 0],
            (Leaves::Rest, 1..) => smallvec![rest],
            (Leaves::ZeroAndRest, 1..) => smallvec![0, rest],
            (Leaves::RestAndZero, 1..) => smallvec![rest, 0],
            (Leaves::Halves, 2..) if rest % 2 == 0 => smallvec![rest / 2; 2],
            (Leaves::SmallerFirst | Leaves::LargerFirst, 3..) => {
                let most = (rest - 1) / 2;
                let (periodic_from, period) =
                    table.repeat.map_or((most + 1, 0), |repeat| (repeat.preperiod.max(1) as i64, repeat.period as i64));
                for smaller in 1..=most.min(periodic_from + period - 1) {
                    if value_of(smaller) ^ value_of(rest - smaller) == value {
                        let count = if smaller < periodic_from { 1 } else { ((most - smaller) / period) as u64 + 1 };
                        visit(match cut.leaves {
                            Leaves::SmallerFirst => {
                                Options { parts: smallvec![smaller, rest - smaller], step: period, count }
                            }
                            _ => Options { parts: smallvec![rest - smaller, smaller], step: -period, count },
                        })?;
                    }
                }
                continue;
            }
            _ => continue,
        };
        if parts.iter().fold(0, |sum, &part| sum ^ value_of(part)) == value {
            visit(Options::one(&parts))?;
        }
    }
    Continue(())
}

/// A method that can name the winning options of each heap. Moves of different heaps lead to different positions.
pub(super) trait WinningOptions {
    /// Visits them with the heap's place. Says whether it knows them.
    fn winning_options(
        &mut self,
        state: State,
        visit: &mut dyn FnMut(usize, Options) -> ControlFlow<()>,
    ) -> Result<bool, Halt>;

    /// For the whole game.
    fn generator(&mut self) -> &mut MoveGenerator;

    /// The first `limit` winning moves.
    fn list_winning(&mut self, state: State, limit: usize) -> Result<Option<Vec<Successor>>, Halt> {
        let budget = self.generator().game().budget().clone();
        let (mut memory, mut moves, mut stop) = (budget.empty_reservation(), Vec::new(), None);
        let bytes_each = 24 * state.0.len() as u64 + 128;
        let known = self.winning_options(state, &mut |place, options| {
            let count = options.count.min((limit - moves.len()) as u64);
            stop = memory.resize((count + moves.len() as u64).saturating_mul(bytes_each)).err();
            if stop.is_none() {
                moves.extend((0..count).map(|index| (place, options.nth(index))));
            }
            if stop.is_some() || moves.len() == limit { Break(()) } else { Continue(()) }
        })?;
        stop.map_or(Ok(()), Err)?;
        let successors = moves.into_iter().map(|(place, parts)| successor(self.generator(), state, place, &parts));
        known.then(|| successors.collect()).transpose()
    }
}

/// The position after a winning move.
fn successor(generator: &mut MoveGenerator, state: State, place: usize, parts: &[i64]) -> Result<Successor, Halt> {
    let heaps = state.heaps();
    let header = header(heaps.len() + parts.len() - 1, state.mover().opponent());
    let cells = [&[header], &heaps[..place], parts, &heaps[place + 1..]].concat();
    let after = if generator.is_over(State(&cells))? { MoveResult::Ends(Outcome::Win) } else { MoveResult::Continues };
    Ok(Successor { after, heaps: cells[1..].iter().map(|&heap| heap.into()).collect(), cells })
}
