//! Lines of text for a terminal, in one language, with or without colour.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::words::printable;
use crate::message::{Language, Message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Strong,
    Faint,
    FirstPlayer,
    SecondPlayer,
}

pub(crate) struct Page<'a> {
    pub language: Language,
    colour: bool,
    out: &'a mut dyn Write,
    has_text: bool,
    wants_gap: bool,
}

impl<'a> Page<'a> {
    pub fn new(out: &'a mut dyn Write, language: Language, colour: bool) -> Self {
        Self { language, colour, out, has_text: false, wants_gap: false }
    }

    /// Leaves a blank line before the next line, if there is one.
    pub fn gap(&mut self) {
        self.wants_gap = self.has_text;
    }

    pub fn say(&mut self, tone: Tone, message: Message) -> io::Result<()> {
        self.line(&[(tone, &message.text(self.language))])
    }

    pub fn line(&mut self, pieces: &[(Tone, &str)]) -> io::Result<()> {
        let line = self.styled(pieces);
        writeln!(self.out, "{}", line.trim_end_matches(' '))
    }

    /// The beginning of a line that is too long to hold.
    pub fn part_of_line(&mut self, pieces: &[(Tone, &str)]) -> io::Result<()> {
        let part = self.styled(pieces);
        self.out.write_all(part.as_bytes())
    }

    fn styled(&mut self, pieces: &[(Tone, &str)]) -> String {
        let mut line = String::from(if std::mem::take(&mut self.wants_gap) { "\n" } else { "" });
        for (tone, text) in pieces {
            let code = match tone {
                Tone::Plain => None,
                Tone::Strong => Some("1"),
                Tone::Faint => Some("2"),
                Tone::FirstPlayer => Some("1;32"),
                Tone::SecondPlayer => Some("1;36"),
            };
            line += &match code.filter(|_| self.colour && !text.trim().is_empty()) {
                Some(code) => format!("\x1b[{code}m{}\x1b[0m", printable(text)),
                None => printable(text),
            };
        }
        self.has_text = true;
        line
    }

    /// Writes rows in columns. A column that is empty below the first row is left out, and so is an empty row.
    pub fn columns(&mut self, rows: &[Vec<(Tone, String)>], to_the_right: impl Fn(usize) -> bool) -> io::Result<()> {
        let width = |column: usize| {
            let widths = || rows.iter().map(|row| row[column].1.width());
            widths().skip(1).any(|width| width > 0).then(|| widths().max().unwrap_or(0))
        };
        let widths: Vec<Option<usize>> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
        for row in rows.iter().filter(|row| row.iter().any(|(_, text)| !text.is_empty())) {
            let padded = row.iter().zip(&widths).enumerate().filter_map(|(column, ((tone, text), width))| {
                // A width in a format string may not pass 65,535.
                let padding = " ".repeat((*width)? - text.width());
                Some((
                    *tone,
                    if to_the_right(column) { format!("{padding}{text}  ") } else { format!("{text}{padding}  ") },
                ))
            });
            let padded: Vec<_> = padded.collect();
            self.line(&padded.iter().map(|(tone, text)| (*tone, text.as_str())).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
