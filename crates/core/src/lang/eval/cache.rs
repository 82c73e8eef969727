//! Remembering the values of costly expressions by what they read.
//!
//! This is what spares a loop from working out again what does not depend on its variable, and what tabulates a
//! comprehension over constants. An entry may be overwritten at any time.

use std::sync::atomic::Ordering;

use super::compile::{Code, Compiler, closure};
use super::frame::Frame;
use crate::lang::expr::{Expr, Slot};
use crate::lang::store::MIXER;

const MAX_INPUTS: usize = 4;
const LEAST_ENTRIES: usize = 1 << 6;
const MOST_ENTRIES: usize = 1 << 13;

/// The number of a [`Site`], which is not 0, and the values of its inputs.
type Inputs = [i64; 1 + MAX_INPUTS];

#[derive(Clone, Copy)]
pub(super) struct Key {
    inputs: Inputs,
    hash: u64,
}

#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<(Inputs, [i64; 2])>,
    insertions: usize,
}

impl Cache {
    #[inline]
    fn place(&self, key: &Key) -> usize {
        (key.hash >> 40) as usize & self.entries.len().wrapping_sub(1)
    }

    #[inline]
    pub fn get(&self, key: &Key) -> Option<[i64; 2]> {
        let (found, value) = self.entries.get(self.place(key))?;
        ((0..found.len()).fold(0, |differs, at| differs | found[at] ^ key.inputs[at]) == 0).then_some(*value)
    }

    #[inline]
    pub fn insert(&mut self, key: Key, value: [i64; 2]) {
        self.insertions += 1;
        if self.entries.len() < MOST_ENTRIES && self.insertions > self.entries.len() / 2 {
            self.entries = vec![Default::default(); (self.entries.len() * 4).clamp(LEAST_ENTRIES, MOST_ENTRIES)];
        }
        let place = self.place(&key);
        self.entries[place] = (key.inputs, value);
    }
}

/// One expression whose values are cached.
pub(super) struct Site {
    number: i64,
    inputs: Vec<Code>,
}

impl Site {
    #[inline]
    pub fn key(&self, frame: &mut Frame) -> Option<Key> {
        let mut key = Key { inputs: Inputs::default(), hash: (self.number as u64).wrapping_mul(MIXER) };
        key.inputs[0] = self.number;
        for (cell, input) in key.inputs[1..].iter_mut().zip(&self.inputs) {
            *cell = input.run(frame).try_into().ok()?;
            key.hash = (key.hash.rotate_left(29) ^ *cell as u64 ^ *cell as u64 >> 32).wrapping_mul(MIXER);
        }
        Some(key)
    }
}

impl Compiler {
    /// `None` if the expression reads too much, not counting the variables in `ignored`.
    pub(super) fn cache_site(&self, expr: &Expr, ignored: &[Slot]) -> Option<Site> {
        let inputs = self.inputs(expr, ignored).filter(|inputs| inputs.len() <= MAX_INPUTS)?;
        let inputs = inputs.into_iter().map(|input| self.compile(&input.expr(expr.span))).collect();
        Some(Site { number: self.cache_sites.fetch_add(1, Ordering::Relaxed) + 1, inputs })
    }

    pub(super) fn cached(&self, expr: &Expr, code: Code) -> Code {
        let Some(site) = self.cache_site(expr, &[]) else { return code };
        closure(move |frame| {
            let Some(key) = site.key(frame) else { return code.run(frame) };
            if let Some([low, high]) = frame.cache.get(&key) {
                return i128::from(high) << 64 | i128::from(low as u64);
            }
            let value = code.run(frame);
            if !frame.failed() {
                frame.cache.insert(key, [value as i64, (value >> 64) as i64]);
            }
            value
        })
    }
}
