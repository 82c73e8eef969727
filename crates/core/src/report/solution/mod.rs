//! A [`Solution`] as text or data.

mod csv;
mod json;
mod single;
mod text;
mod view;

use std::io::{self, Write};

use super::words::{WinnerNames, printable};
use crate::lang::starts::{Line, Start};
use crate::message::Language;
use crate::solve::{Solution, Winner};

/// A way to write a [`Solution`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolutionFormat {
    /// For people, the conclusion first.
    #[default]
    Text,
    /// One JSON object, the same in every language.
    Json,
    /// A header, then a row for each start.
    Csv,
    /// Each start's winner on a line of its own.
    Winners,
}

/// How to write a [`Solution`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The format.
    pub format: SolutionFormat,
    /// The language of all but JSON.
    pub language: Language,
    /// Whether text has a terminal's colour codes.
    pub colour: bool,
    /// Leaves the starts out of text and JSON.
    pub summary: bool,
    /// Lists only the starts that the first player loses, and all of them.
    pub losing: bool,
    /// Lists every winning first move. They must have been asked for in the [`crate::Options`].
    pub all_moves: bool,
    /// Adds the positions searched and the longest line met.
    pub stats: bool,
}

impl Solution {
    /// Writes all but the warnings, which in text are for the caller to show. `out` should be buffered.
    pub fn write(&self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match report.format {
            SolutionFormat::Text => text::write(self, report, out),
            SolutionFormat::Json => json::write(self, report, out),
            SolutionFormat::Csv => csv::write(self, report, out),
            SolutionFormat::Winners => {
                let names = WinnerNames::new(|winner| printable(&self.rules.winner_name(winner, report.language)));
                self.winners.iter().try_for_each(|&winner| writeln!(out, "{}", names.of(winner)))
            }
        }
    }

    /// Visits the starts that have a winner that passes the test, each with its place and its line.
    fn try_for_each_start<E>(
        &self,
        test: impl Fn(Winner) -> bool,
        mut visit: impl FnMut(usize, &Start, &Line) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut start = Start::default();
        for run in &self.starts.runs {
            for index in run.indices.clone().filter(|&index| test(self.winners[index])) {
                self.starts.read(run, index, &mut start);
                visit(index, &start, &self.starts.lines[run.line])?;
            }
        }
        Ok(())
    }
}

impl Report {
    fn lists(&self, winner: Winner) -> bool {
        !self.losing || winner == Winner::Second
    }
}
