//! One heap's nim values as text, data or a plot.

mod data;
mod plot;
mod text;

use std::io::{self, Write};

use super::sheet;
use crate::message::{Language, Message};
use crate::msg;
use crate::solve::{NimSequence, Repeat};

/// A way to write a [`NimSequence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SequenceFormat {
    /// For people: the period, the largest value, the zeros and a table of the first values.
    Text,
    /// The same without the table.
    TextSummary,
    /// One JSON object.
    Json,
    /// The same without `values`.
    JsonSummary,
    /// The header `heap,grundy`, then a row for each heap. In Russian the separator is a semicolon.
    Csv,
    /// A b-file of the On-Line Encyclopedia of Integer Sequences: a heap and its value on each line.
    BFile,
    /// A plot of the values, with the period marked.
    Svg,
}

impl NimSequence {
    /// Streams the sequence out, in constant memory. JSON and b-files are the same in every language.
    pub fn write(&self, format: SequenceFormat, language: Language, out: &mut dyn Write) -> io::Result<()> {
        match format {
            SequenceFormat::Text => text::summary(self, language, out).and_then(|()| text::table(self, language, out)),
            SequenceFormat::TextSummary => text::summary(self, language, out),
            SequenceFormat::Json => data::json(self, true, out),
            SequenceFormat::JsonSummary => data::json(self, false, out),
            SequenceFormat::Csv => {
                let separator = sheet::separator(language);
                writeln!(out, "heap{}grundy", char::from(separator)).and_then(|()| data::rows(self, separator, out))
            }
            SequenceFormat::BFile => data::rows(self, b' ', out),
            SequenceFormat::Svg => plot::write(self, language, out),
        }
    }
}

fn heading(last_heap: u64) -> Message {
    msg!("nim-heading", last = last_heap)
}

fn proved_period(Repeat { preperiod, period }: Repeat) -> Message {
    msg!("nim-period-proved", period = period, preperiod = preperiod)
}

fn largest_value(sequence: &NimSequence) -> Message {
    let (value, heap) = sequence.max();
    msg!("nim-largest", value = value, heap = heap)
}
