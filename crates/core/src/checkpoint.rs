//! The envelope that every checkpoint shares.
//!
//! In order: `MAGIC`, the version (4 bytes), the kind of work and the rules (each after its length in 8 bytes), the
//! payload, and a CRC-32 of all that. Numbers are little-endian. The rules are kept whole, not as a digest.

use crate::error::Problem;
use crate::limits::Budget;
use crate::msg;

const MAGIC: &[u8] = b"lastmove checkpoint\n";
const VERSION: u32 = 1;

/// What a checkpoint belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Envelope<'a> {
    /// The kind of work, which fixes the payload's layout. A new layout takes a new kind.
    pub kind: &'a str,
    /// All that decides the result.
    pub rules: &'a str,
}

impl Envelope<'_> {
    /// A whole checkpoint, with the payload that `write_payload` appends.
    pub fn seal(self, write_payload: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        for text in [self.kind, self.rules] {
            bytes.extend((text.len() as u64).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
        write_payload(&mut bytes);
        bytes.reserve_exact(4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The payload, if the checkpoint is whole and belongs to this work.
    pub fn open(self, bytes: &[u8]) -> Result<&[u8], Problem> {
        let refusal = |message| Problem::new(message).help(msg!("checkpoint-help"));
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Problem::new(msg!("checkpoint-foreign")))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(refusal(msg!("checkpoint-version", found = version, known = VERSION)));
        }
        let (rest, checksum) = rest.split_last_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        let (kind, rest) = split_field(rest).ok_or_else(damaged)?;
        let (rules, payload) = split_field(rest).ok_or_else(damaged)?;
        if kind != self.kind.as_bytes() {
            return Err(refusal(msg!("checkpoint-other-kind")));
        }
        if rules != self.rules.as_bytes() {
            return Err(refusal(msg!("checkpoint-other-rules")));
        }
        Ok(payload)
    }
}

/// The error for a checkpoint, or a payload, that cannot be read.
pub(crate) fn damaged() -> Problem {
    Problem::new(msg!("checkpoint-damaged")).help(msg!("checkpoint-help"))
}

/// Splits off a field that follows its length in 8 bytes.
pub(crate) fn split_field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)
}

/// Spaces checkpoints out, so that a kill loses little and saving takes a small share of the time.
pub(crate) struct Schedule {
    due_at: f64,
}

impl Schedule {
    const LEAST_SECONDS_APART: f64 = 1.0;
    const WORK_PER_SAVING: f64 = 30.0;

    pub fn new(budget: &Budget) -> Self {
        Self { due_at: budget.elapsed() + Self::LEAST_SECONDS_APART }
    }

    pub fn is_due(&self, budget: &Budget) -> bool {
        budget.elapsed() >= self.due_at
    }

    /// Hands the host a checkpoint, if it is time for one.
    pub fn save_if_due(&mut self, budget: &Budget, checkpoint: impl FnOnce() -> Vec<u8>) {
        let began = budget.elapsed();
        if began >= self.due_at {
            budget.host().save_checkpoint(&checkpoint());
            self.note_saving(began, budget);
        }
    }

    /// Notes a saving that `began` then and has just ended.
    pub fn note_saving(&mut self, began: f64, budget: &Budget) {
        let ended = budget.elapsed();
        self.due_at = ended + Self::LEAST_SECONDS_APART.max((ended - began) * Self::WORK_PER_SAVING);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENVELOPE: Envelope = Envelope { kind: "test", rules: "moves: -1" };

    fn sealed() -> Vec<u8> {
        ENVELOPE.seal(|bytes| bytes.extend([1, 2, 3]))
    }

    #[test]
    fn gives_the_payload_only_to_the_same_work() {
        assert_eq!(ENVELOPE.open(&sealed()).unwrap(), [1, 2, 3]);
        let refusal = |envelope: Envelope| envelope.open(&sealed()).unwrap_err().message;
        assert_eq!(refusal(Envelope { kind: "other", ..ENVELOPE }), msg!("checkpoint-other-kind"));
        assert_eq!(refusal(Envelope { rules: "moves: -2", ..ENVELOPE }), msg!("checkpoint-other-rules"));
    }

    #[test]
    fn refuses_every_cut_and_every_changed_byte() {
        for place in 0..sealed().len() {
            let mut bytes = sealed();
            assert!(ENVELOPE.open(&bytes[..place]).is_err());
            bytes[place] ^= 1;
            assert!(ENVELOPE.open(&bytes).is_err());
        }
    }
}
