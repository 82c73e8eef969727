//! The words of one line of a proof.

use std::fmt;
use std::str::{FromStr, SplitAsciiWhitespace};

use smallvec::SmallVec;

use super::{Checked, require};
use crate::message::Argument;
use crate::msg;

pub(super) type Cells = SmallVec<[i64; 2]>;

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

/// Reads a [`Name`].
pub(super) fn cells(word: &str) -> Checked<Cells> {
    if word == "-" { Ok(Cells::new()) } else { word.split(',').map(number).collect() }
}

/// Numbers as one word: `7,31`, or `-` for none.
pub(crate) struct Name<'a>(pub &'a [i64]);

impl fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return formatter.write_str("-") };
        first.fmt(formatter)?;
        rest.iter().try_for_each(|cell| write!(formatter, ",{cell}"))
    }
}

impl From<Name<'_>> for Argument {
    fn from(Name(cells): Name) -> Self {
        const MOST_SHOWN: usize = 20;
        let more = if cells.len() > MOST_SHOWN { ",..." } else { "" };
        Self::Text(format!("{}{more}", Name(&cells[..cells.len().min(MOST_SHOWN)])))
    }
}
