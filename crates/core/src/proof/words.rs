//! The words of one line of a proof.

use std::str::{FromStr, SplitAsciiWhitespace};

use super::{Checked, require};
use crate::msg;

pub(super) struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split_ascii_whitespace())
    }

    pub fn word(&mut self) -> Checked<&'a str> {
        self.next().ok_or_else(|| msg!("proof-bad-line").into())
    }

    pub fn number<T: FromStr>(&mut self) -> Checked<T> {
        number(self.word()?)
    }

    pub fn numbers<T: FromStr, const COUNT: usize>(&mut self) -> Checked<[T; COUNT]> {
        let numbers = self.map(number).collect::<Checked<Vec<T>>>()?;
        numbers.try_into().map_err(|_| msg!("proof-bad-line").into())
    }

    /// What the next word stands for.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Checked<T> {
        let word = self.word()?;
        let found = choices.iter().find(|choice| choice.0 == word);
        found.map(|choice| choice.1).ok_or_else(|| msg!("proof-bad-line").into())
    }

    pub fn finish(&mut self) -> Checked {
        require(self.next().is_none(), || msg!("proof-bad-line"))
    }
}

pub(super) fn number<T: FromStr>(word: &str) -> Checked<T> {
    word.parse().map_err(|_| msg!("proof-bad-line").into())
}
