//! The values that varied constants may take, in a random order.

use hashbrown::HashMap;

use crate::error::{Error, Place};
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::Starts;
use crate::limits::Budget;
use crate::msg;
use crate::report::words::{join, printable};

const ORIGIN: &str = "--vary";
const HEAD: &str = "moves: pass\nstart: 0";
const LOOP: &str = " for ";

/// They are the starts of a line with a `for` for each range, so that every set of the language serves.
pub(super) struct Candidates {
    names: Vec<String>,
    starts: Starts,
    random: fastrand::Rng,
    /// How many are not drawn yet.
    left: u64,
    /// Where a Fisher-Yates shuffle has put another index than its own.
    moved: HashMap<u64, u64>,
}

impl Candidates {
    pub fn new(ranges: &[String], seed: u64, budget: &Budget) -> Result<Self, Error> {
        let ranges: Vec<String> = ranges.iter().map(|range| printable(range)).collect();
        let rules = Rules::parse(&format!("{HEAD}{LOOP}{}", ranges.join(LOOP))).map_err(|it| placed(it, &ranges))?;
        if !rules.model().types.parameters_are_numbers() {
            return Err(msg!("variants-not-numbers", ranges = join(&ranges, "; ")).into());
        }
        let starts = Starts::of_rules(&Compiler::new(&rules, budget));
        let starts = starts.map_err(|halt| placed(halt.into_error(&rules), &ranges))?;
        let names = rules.model().slot_names[..rules.model().parameter_count].to_vec();
        Ok(Self {
            names,
            left: starts.len() as u64,
            starts,
            random: fastrand::Rng::with_seed(seed),
            moved: HashMap::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }
}

impl Iterator for Candidates {
    type Item = Vec<(String, i128)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let (place, last) = (self.random.u64(..=self.left), *self.moved.get(&self.left).unwrap_or(&self.left));
        let index = self.moved.insert(place, last).unwrap_or(place);
        Some(self.names.iter().cloned().zip(self.starts.get(index as usize).parameters).collect())
    }
}

/// Points into the range that the user wrote, and not into the line that was made of it.
fn placed(error: Error, ranges: &[String]) -> Error {
    let Some(&Place { column, width, .. }) = error.place() else { return error };
    let mut column = column.saturating_sub(HEAD.lines().last().map_or(0, str::len) + LOOP.len());
    for range in ranges {
        let length = range.chars().count();
        if column <= length + LOOP.len() {
            let column = column.clamp(1, length + 1);
            let place = Place { origin: ORIGIN.to_owned(), line: 1, column, width, line_text: range.clone() };
            return error.at(place).with_help(msg!("variants-range-help"));
        }
        column -= length + LOOP.len();
    }
    error
}
