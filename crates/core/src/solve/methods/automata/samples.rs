//! The table that an automaton is learnt from.

use super::game::{LinearGame, Subject};
use super::learn::{Samples, all_tuples};
use crate::error::Halt;
use crate::game::{State, header};
use crate::lang::starts::Start;
use crate::solve::sampler::Sampler;
use crate::values::verdict::{Query, Verdict};

impl LinearGame {
    /// The outputs for all positions whose variables are below `side`. `None` if the work is not enough.
    /// A nim value too large for an output is capped.
    pub(super) fn samples(&self, side: usize, work: &mut u64) -> Result<Option<Samples>, Halt> {
        let bounds = self.game.numbers.bounds;
        let corner = |offset: usize| {
            let mut heaps: Vec<i128> = self.least.iter().map(|least| least + offset as i128).collect();
            let memory = heaps.split_off(self.heap_count);
            heaps.iter_mut().for_each(|heap| *heap = (*heap).min(bounds.high).max(bounds.low));
            Start { parameters: self.game.parameters.clone(), heaps, memory }
        };
        let query = if self.subject == Subject::NimValues { Query::Grundy } else { Query::Outcome };
        let mut sampler = Sampler::new(&self.game, &[corner(0), corner(side - 1)], query)?;
        let count = side.pow(self.tracks() as u32);
        let (mut outputs, mut cells) = (vec![0_u8; count], Vec::new());
        for &mover in self.sides() {
            let (mut unsettled, mut result) = (outputs.iter_mut(), Ok(true));
            let mut add_output = |sample: Option<Verdict>| {
                if let (Some(output), Some(verdict)) = (unsettled.next(), sample) {
                    *output += match (self.subject, verdict.grundy, verdict.bounds.outcome()) {
                        (Subject::NimValues, Some(value), _) => u8::try_from(value + 1).unwrap_or(u8::MAX),
                        (_, _, outcome) => outcome.map_or(0, |outcome| self.output(outcome, mover) as u8),
                    };
                }
            };
            all_tuples(self.tracks(), side, |values| {
                cells.clear();
                cells.push(header(self.heap_count, mover));
                cells.extend(values.iter().zip(&self.least).map(|(&value, &least)| value as i64 + least as i64));
                result = sampler
                    .add(State(&cells))
                    .and_then(|is_full| Ok(!is_full || sampler.settle(work, &mut add_output)?));
                matches!(result, Ok(true))
            });
            if !result? || !sampler.settle(work, &mut add_output)? {
                return Ok(None);
            }
        }
        Ok(Some(Samples { tracks: self.tracks(), side, outputs }))
    }
}
