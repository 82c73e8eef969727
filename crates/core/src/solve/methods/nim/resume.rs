//! Checkpoints of a table of nim values.
//!
//! The payload is the size of a value (1 byte), then the values.

use super::table::HeapTable;
use super::values::{NimValues, with_values};
use crate::checkpoint::{Envelope, Schedule, damaged};
use crate::error::Halt;
use crate::lang::Rules;
use crate::limits::Budget;
use crate::solve::methods::nim::form::Form;

const KIND: &str = "nim values 1";

pub(super) struct Checkpoints {
    rules: String,
    /// How many values the last checkpoint holds. A shorter run must not take its place.
    saved: usize,
    schedule: Schedule,
}

impl Checkpoints {
    /// Puts the values of the `last` checkpoint into the new table, and frees it: a long run has no room for both.
    pub fn begin(rules: String, last: Option<Vec<u8>>, table: &mut HeapTable, budget: &Budget) -> Result<Self, Halt> {
        let mut saved = 0;
        if let Some(last) = last {
            let payload = Envelope { kind: KIND, rules: &rules }.open(&last)?;
            let Some((&size @ (1 | 2 | 4), bytes)) = payload.split_first() else { return Err(damaged().into()) };
            let values = bytes.chunks_exact(size.into());
            saved = values.len();
            table.resume(values.map(|value| value.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte))))?;
        }
        Ok(Self { rules, saved, schedule: Schedule::new(budget) })
    }

    pub fn save_if_due(&mut self, values: &NimValues, budget: &Budget) {
        let Self { rules, saved, schedule } = self;
        if values.length() > *saved {
            schedule.save_if_due(budget, || {
                *saved = values.length();
                seal(rules, values)
            });
        }
    }

    pub fn save(&self, values: &NimValues, budget: &Budget) {
        if values.length() > self.saved {
            budget.host().save_checkpoint(&seal(&self.rules, values));
        }
    }
}

fn seal(rules: &str, values: &NimValues) -> Vec<u8> {
    Envelope { kind: KIND, rules }.seal(|bytes| {
        with_values!(values, values => {
            bytes.push(size_of_val(&values[0]) as u8);
            bytes.reserve_exact(size_of_val(&values[..]) + 4);
            bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        });
    })
}

/// Whether the checkpoint is of a table that was worked out from legal moves, with no form.
pub(super) fn is_without_form(checkpoint: &[u8], rules: &Rules) -> bool {
    Envelope { kind: KIND, rules: &identity(rules, None) }.open(checkpoint).is_ok()
}

/// All that decides the values of a table. A form that says it all stays the same when the rules are reworded.
pub(super) fn identity(rules: &Rules, form: Option<&Form>) -> String {
    match form {
        Some(Form::Breaking { code, .. }) => {
            format!("clear {:?} shrink {:?} split {:?} unequal {}", code.clear, code.shrink, code.split, code.unequal)
        }
        Some(Form::Subtraction { takes, complete: true }) => format!("takes {:?}", takes.runs()),
        Some(_) => format!("from the least heap of\n{}", rules.whole_text()),
        None => format!("from heap 0 of\n{}", rules.whole_text()),
    }
}
