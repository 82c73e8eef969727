//! The forms of one heap's moves that have methods of their own.

use super::code::{Cut, Leaves, OctalCode};
use super::takes::Takes;
use super::{linear, listed};
use crate::game::Side;
use crate::lang::compiled::CompiledRules;
use crate::lang::model::ActionKind;

/// No heap is larger, so a run of takes that ends here has no end.
pub(super) const UNBOUNDED: u64 = i64::MAX as u64;
/// The most that a move of a take-and-break game may remove.
pub(super) const LARGEST_BREAKING_TAKE: u64 = 1 << 12;

/// Heaps are counted from [`CompiledRules::lowest_heap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Unless the set is `complete`, it is known only as far as was asked.
    Subtraction { takes: Takes, complete: bool },
    /// Any number may be taken, up to a share of the heap.
    Share(Share),
    /// An octal game or a relative of Grundy's, with its moves as they are written.
    Breaking { code: OctalCode, cuts: Vec<Cut> },
}

/// `(factor * heap + offset) // divisor`, which is not positive for heap 0 and grows by at most 1 at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub factor: i128,
    pub offset: i128,
    pub divisor: i128,
}

impl Share {
    /// The most that may be taken from this heap.
    pub fn of(self, heap: u64) -> u64 {
        ((self.factor * i128::from(heap) + self.offset) / self.divisor).max(0) as u64
    }
}

/// What the written moves add up to.
#[derive(Default)]
pub(super) struct Pieces {
    /// Runs of takes that may empty a heap.
    pub clear: Vec<(u64, u64)>,
    /// Runs of takes that may leave some of it.
    pub shrink: Vec<(u64, u64)>,
    pub cuts: Vec<Cut>,
    pub shares: Vec<Share>,
    /// Whether some set of takes was listed only in part.
    pub partial: bool,
}

impl CompiledRules {
    /// The heap that forms count as 0, if `numbers` is a plain range from 0 or more.
    pub(in crate::solve::methods) fn lowest_heap(&self) -> Option<u64> {
        let lowest = u64::try_from(self.numbers.bounds.low).ok().filter(|&low| low < UNBOUNDED)?;
        // Parts of a split add up to the heap only if they are counted from 0.
        let from_zero = self.splits();
        (self.numbers.is_whole_range() && (!from_zero || lowest <= 1)).then_some(if from_zero { 0 } else { lowest })
    }

    /// The form of a player's moves in one part of a [`super::Sum`], good for heaps up to `largest` at least.
    pub(in crate::solve::methods) fn heap_form(&self, player: Side, largest: u64) -> Option<Form> {
        let lowest = self.lowest_heap()?;
        let mut pieces = Pieces::default();
        for written in self.moves.iter().filter(|written| written.player != Some(player.opponent())) {
            let parts = match &written.actions[0].kind {
                ActionKind::Octal(digits) => {
                    let plain = written.loops.is_empty() && written.condition.is_none();
                    (plain && written.line_condition.is_none()).then(|| pieces.cuts.extend(Cut::of_digits(digits)))?;
                    continue;
                }
                _ => written.actions[0].exprs(),
            };
            linear::recognise(self, written, lowest.into(), &mut pieces).or_else(|| {
                let [rest] = parts[..] else { return None };
                listed::recognise(self, written, rest, lowest.into(), largest.saturating_sub(lowest), &mut pieces)
            })?;
        }
        pieces.into_form(self.numbers.bounds.low == i128::from(lowest))
    }
}

impl Pieces {
    fn into_form(mut self, may_empty: bool) -> Option<Form> {
        if !self.shares.is_empty() {
            let alone = self.clear.is_empty() && self.shrink.is_empty() && self.cuts.is_empty();
            return (alone && may_empty && !self.partial && self.shares.len() == 1)
                .then(|| Form::Share(self.shares[0]));
        }
        for cut in self.cuts.extract_if(.., |cut| cut.take > 0 && matches!(cut.leaves, Leaves::Nothing | Leaves::Rest))
        {
            let runs = if cut.leaves == Leaves::Nothing { &mut self.clear } else { &mut self.shrink };
            runs.push((cut.take as u64, cut.take as u64));
        }
        if !may_empty {
            self.clear.clear();
            self.cuts.retain(|cut| matches!(cut.leaves, Leaves::Halves | Leaves::SmallerFirst | Leaves::LargerFirst));
        }
        let (clear, shrink, mut cuts) = (Takes::from_runs(self.clear), Takes::from_runs(self.shrink), self.cuts);
        if cuts.is_empty() && clear == shrink {
            return Some(Form::Subtraction { takes: shrink, complete: !self.partial });
        }
        if self.partial || clear.largest().max(shrink.largest()) > LARGEST_BREAKING_TAKE {
            return None;
        }
        for (takes, leaves) in [(clear, Leaves::Nothing), (shrink, Leaves::Rest)] {
            cuts.extend(takes.iter().map(|take| Cut { take: take as usize, leaves }));
        }
        cuts.sort_unstable();
        cuts.dedup();
        Some(Form::Breaking { code: OctalCode::of_cuts(&cuts)?, cuts })
    }
}
