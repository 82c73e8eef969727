//! A proof that is being written. Lines count only once they are kept, so that it can be closed after any halt.

use std::fmt::{Display, Write};

use crate::lang::Rules;
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Reservation, Stop};
use crate::proof::{Claim, HEADING, Notation, VERSION};

const CLAIMS_IN_A_LINE: usize = 100;

pub(in crate::solve) struct Draft {
    pub notation: Notation,
    text: String,
    /// The length of the text that is kept.
    kept: usize,
    /// The line that begins the present game, until a claim has followed it.
    game_line: String,
    /// For each start, what is still to be proved.
    wanted: Vec<Claim>,
    proved: usize,
    budget: Budget,
    memory: Reservation,
}

impl Draft {
    pub(super) fn new(
        wanted: impl ExactSizeIterator<Item = Claim>,
        rules: &Rules,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (memory, text) = (budget.reserve(wanted.len() as u64)?, String::new());
        let (kept, wanted, budget) = (0, wanted.collect(), budget.clone());
        Ok(Self {
            notation: Notation::new(rules),
            text,
            kept,
            game_line: String::new(),
            wanted,
            proved: 0,
            budget,
            memory,
        })
    }

    pub(super) fn begin_game(&mut self, number: usize) {
        self.game_line = format!("\ngame {number}");
        self.take_back();
    }

    /// Drops the lines that are not kept.
    pub fn take_back(&mut self) {
        self.text.truncate(self.kept);
        self.text += &self.game_line;
    }

    /// The game's starts that still need a certificate, in ascending order.
    pub fn open<G>(&self, starts: &GameStarts<G>) -> Result<Vec<usize>, Stop> {
        let open = || starts.spans().into_iter().flatten().filter(|&index| self.wanted[index] != Claim::Nothing);
        self.budget.reserve((open().count() * size_of::<usize>()) as u64)?;
        Ok(open().collect())
    }

    pub fn wanted(&self, index: usize) -> Claim {
        self.wanted[index]
    }

    /// Begins a line.
    pub fn line(&mut self, words: impl Display) -> Result<(), Stop> {
        let _ = write!(self.text, "\n{words}");
        self.book()
    }

    /// Adds to the last line.
    pub fn words(&mut self, words: impl IntoIterator<Item: Display>) -> Result<(), Stop> {
        for word in words {
            let _ = write!(self.text, " {word}");
        }
        self.book()
    }

    fn book(&mut self) -> Result<(), Stop> {
        self.memory.resize((self.wanted.len() + self.text.len()) as u64)
    }

    /// Claims these starts, which are in ascending order, on the strength of the lines so far.
    pub fn claim(&mut self, mut indices: &[usize]) -> Result<(), Stop> {
        while let Some(&first) = indices.first() {
            let line;
            (line, indices) = indices.split_at(indices.partition_point(|&index| index < first + CLAIMS_IN_A_LINE));
            let mut letters = vec![Claim::Nothing; line[line.len() - 1] + 1 - first];
            line.iter().for_each(|&index| letters[index - first] = self.wanted[index]);
            let letters: String = letters.into_iter().map(|claim| char::from(claim as u8)).collect();
            self.line(format_args!("claim {} {letters}", first + 1))?;
            line.iter().for_each(|&index| self.wanted[index] = Claim::Nothing);
            self.proved += line.len();
            self.keep_lines();
        }
        Ok(())
    }

    pub(super) fn keep_lines(&mut self) {
        self.kept = self.text.len();
        self.game_line.clear();
    }

    pub(super) fn has_lines(&self) -> bool {
        self.kept > 0
    }

    pub(super) fn ends_with(&self, line: &str) -> bool {
        self.text.ends_with(line)
    }

    /// Adds and keeps the lines that another draft has kept.
    pub(super) fn append(&mut self, other: Self) -> Result<(), Stop> {
        if other.has_lines() {
            self.text += &other.text[..other.kept];
            drop(other);
            self.book()?;
            self.keep_lines();
        }
        Ok(())
    }

    /// How many starts are proved, and the text if anything is.
    pub(super) fn finish(mut self) -> (usize, Option<String>) {
        self.text.truncate(self.kept);
        self.text.insert_str(0, &format!("{HEADING} {VERSION}"));
        let _ = write!(self.text, "\nend {} {}\n", self.proved, self.wanted.len());
        (self.proved, (self.kept > 0).then_some(self.text))
    }
}
