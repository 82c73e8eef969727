//! Won and lost positions of a game of `replace` moves, each resting on those before it.
//!
//! The checker splits every position into components, and replaces the small ones by their values, which it works out.

mod reduction;

use std::fmt::Write as _;

use hashbrown::HashMap;
pub(crate) use reduction::Reduced;
use reduction::{Grid, Reducer};

use super::words::Words;
use super::{Certificate, Checked, Goal, require};
use crate::error::Halt;
use crate::game::{DynGame, Outcome, Side, State};
use crate::limits::{Reservation, Stop};
use crate::msg;
use crate::values::canonical::{Form, GameValue, Notation};

const BYTES_PER_POSITION: usize = 128;
const BYTES_PER_COMPONENT: usize = 48;

/// Positions with whether the player to move wins.
pub(crate) struct Results {
    pub reducer: Reducer,
    is_won: HashMap<Reduced, bool>,
    memory: Reservation,
}

impl Results {
    pub fn new(game: &DynGame, small_size: usize) -> Option<Self> {
        let (reducer, memory) = (Reducer::new(game, small_size)?, game.budget().empty_reservation());
        Some(Self { reducer, is_won: HashMap::new(), memory })
    }

    pub fn is_won(&mut self, position: &Reduced) -> Result<Option<bool>, Halt> {
        Ok(self.reducer.by_value(position)?.or_else(|| self.is_won.get(&self.reducer.key(position)).copied()))
    }

    pub fn insert(&mut self, position: &Reduced, is_won: bool) -> Result<(), Stop> {
        let bytes = position.components.iter().map(|grid| BYTES_PER_COMPONENT + grid.cells.len()).sum::<usize>();
        self.memory.grow((BYTES_PER_POSITION + bytes) as u64)?;
        self.is_won.insert(self.reducer.key(position), is_won);
        Ok(())
    }

    /// The line that says so. `None` if the value is too long to write.
    pub fn line(&self, position: &Reduced, is_won: bool) -> Option<String> {
        let value = self.reducer.calculator.forms().write(position.value, Notation::Plain, GameValue::DISPLAYED_LENGTH);
        let mut line = format!("{} {} {}", if is_won { "won" } else { "lost" }, position.mover as u8 + 1, value.text);
        for grid in &position.components {
            for (index, cell) in grid.cells.iter().enumerate() {
                let before = if index == 0 {
                    " "
                } else if index % grid.columns == 0 {
                    "/"
                } else {
                    ""
                };
                let _ = write!(line, "{before}{cell:x}");
            }
        }
        (!value.is_cut).then_some(line)
    }
}

pub(super) struct Replace {
    results: Results,
    /// The values that have been read, as most come up again and again.
    values: HashMap<String, Form>,
}

impl Replace {
    pub fn new(game: &DynGame, words: &mut Words) -> Checked<Self> {
        let results = Results::new(game, words.number()?).ok_or(msg!("proof-wrong-form"))?;
        Ok(Self { results, values: HashMap::new() })
    }
}

fn read_grid(word: &str) -> Option<Grid> {
    let columns = word.split('/').next()?.len();
    let cells = word.split('/').flat_map(str::chars).map(|digit| digit.to_digit(16).map(|cell| cell as u8));
    word.split('/').all(|row| row.len() == columns).then_some(Grid { columns, cells: cells.collect::<Option<_>>()? })
}

impl Certificate for Replace {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        let is_won = Words::new(keyword).choice(&[("won", true), ("lost", false)])?;
        let (mover, text) = (words.choice(&[("1", Side::First), ("2", Side::Second)])?, words.word()?);
        if !self.values.contains_key(text) {
            self.values.insert(text.to_owned(), self.results.reducer.calculator.parse(text)?);
        }
        let grids: Vec<Grid> = words.map(read_grid).collect::<Option<_>>().ok_or(msg!("proof-bad-line"))?;
        let position = self.results.reducer.reduced(&grids, self.values[text], mover)?;
        let (mut has_winning_move, mut all_lose) = (false, true);
        for option in self.results.reducer.options(&position)? {
            let is_won = self.results.is_won(&option)?;
            (has_winning_move, all_lose) = (is_won == Some(false), all_lose && is_won == Some(true));
            if has_winning_move {
                break;
            }
        }
        require(if is_won { has_winning_move } else { all_lose }, || msg!("proof-does-not-follow"))?;
        Ok(self.results.insert(&position, is_won)?)
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        let position = self.results.reducer.start(start)?;
        let outcome = self.results.is_won(&position)?.map(|is_won| if is_won { Outcome::Win } else { Outcome::Loss });
        Ok(outcome.is_some_and(|outcome| goal.is_met(outcome, start.mover())))
    }
}
