//! Positions as words of a proof.
//!
//! Numbers are written `7,31`, and no numbers at all `-`. Other values are written as JSON with no spaces in it.

use std::fmt;

use serde_json::Value as Json;
use smallvec::SmallVec;

use super::words::{Words, number};
use super::{Checked, require};
use crate::game::{DynGame, Side, State, header};
use crate::lang::{Part, Rules};
use crate::message::Argument;
use crate::msg;

pub(super) type Cells = SmallVec<[i64; 2]>;

/// The rules, if their cells have to be turned into values.
#[derive(Clone)]
pub(crate) struct Notation(Option<Rules>);

/// A position's word.
pub(crate) enum Name<'a> {
    Cells(&'a [i64]),
    Values(Json),
}

impl Notation {
    pub fn new(rules: &Rules) -> Self {
        Self((!rules.stores_cells()).then(|| rules.clone()))
    }

    pub(super) fn has_handles(&self) -> bool {
        self.0.is_some()
    }

    pub fn heaps<'a>(&self, heaps: &'a [i64]) -> Name<'a> {
        self.0.as_ref().map_or(Name::Cells(heaps), |rules| Name::Values(store(rules, Part::Heap, heaps)))
    }

    /// The words `PLAYER HEAPS [REST]`.
    pub fn state(&self, game: &DynGame, state: State) -> String {
        let rest = self.rest(game, state).map(|rest| format!(" {rest}")).unwrap_or_default();
        format!("{} {}{rest}", state.mover() as u8 + 1, self.heaps(state.heaps()))
    }

    /// All that follows a state's heaps, if anything does. As JSON it is a list: the memory, the marks, then each
    /// position of the history.
    fn rest<'a>(&self, game: &DynGame, state: State<'a>) -> Option<Name<'a>> {
        let rest = Some(state.after_heaps()).filter(|rest| !rest.is_empty())?;
        let Some(rules) = &self.0 else { return Some(Name::Cells(rest)) };
        let (memory, history) = (game.memory(state), game.history(state).0);
        let marks = rest[memory.len()..rest.len() - history.len()].into();
        let history = history.chunks(state.heaps().len().max(1)).map(|heaps| store(rules, Part::Heap, heaps));
        Some(Name::Values([store(rules, Part::Memory, memory), marks].into_iter().chain(history).collect()))
    }

    pub(super) fn read_heaps(&self, word: &str) -> Checked<Cells> {
        let Some(rules) = &self.0 else { return read_cells(word) };
        let values: Option<Vec<Json>> = serde_json::from_str(word).ok();
        values.and_then(|values| restore(rules, Part::Heap, &values)).ok_or_else(|| msg!("proof-bad-line").into())
    }

    /// Reads the words `PLAYER HEAPS [REST]`.
    pub(super) fn read_key(&self, game: &DynGame, words: &[&str]) -> Checked<Vec<i64>> {
        let (&[player, heaps] | &[player, heaps, _]) = words else { return Err(msg!("proof-bad-line").into()) };
        let (mover, heaps) =
            (Words::new(player).choice(&[("1", Side::First), ("2", Side::Second)])?, self.read_heaps(heaps)?);
        let mut key =
            [&[header(heaps.len(), mover)], &heaps[..], &self.read_rest(words.get(2).unwrap_or(&"-"))?[..]].concat();
        if self.has_handles() {
            require(game.has_room_for(State(&key)), || msg!("proof-bad-line"))?;
            game.write_key(State(&key.clone()), &mut key);
        }
        Ok(key)
    }

    fn read_rest(&self, word: &str) -> Checked<Cells> {
        let Some(rules) = self.0.as_ref().filter(|_| word != "-") else { return read_cells(word) };
        let read = |lists: Vec<Vec<Json>>| {
            let [memory, marks, history @ ..] = &lists[..] else { return None };
            let marks = marks.iter().map(Json::as_i64).collect::<Option<Cells>>()?;
            let mut history = history.iter().map(|it| restore(rules, Part::Heap, it)).collect::<Option<Vec<_>>>()?;
            // Handles are in another order in each run.
            history.sort_unstable();
            Some([restore(rules, Part::Memory, memory)?, marks].into_iter().chain(history).flatten().collect())
        };
        serde_json::from_str(word).ok().and_then(read).ok_or_else(|| msg!("proof-bad-line").into())
    }
}

fn store(rules: &Rules, part: fn(usize) -> Part, cells: &[i64]) -> Json {
    rules.store(part, &cells.iter().map(|&cell| cell.into()).collect::<Vec<_>>()).into()
}

fn restore(rules: &Rules, part: fn(usize) -> Part, values: &[Json]) -> Option<Cells> {
    rules.restore(part, values)?.into_iter().map(|cell| cell.try_into().ok()).collect()
}

fn read_cells(word: &str) -> Checked<Cells> {
    if word == "-" { Ok(Cells::new()) } else { word.split(',').map(number).collect() }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Values(values) => formatter.write_str(&values.to_string().replace(' ', "\\u0020")),
            Self::Cells([]) => formatter.write_str("-"),
            Self::Cells([first, rest @ ..]) => {
                first.fmt(formatter)?;
                rest.iter().try_for_each(|cell| write!(formatter, ",{cell}"))
            }
        }
    }
}

impl From<Name<'_>> for Argument {
    fn from(name: Name) -> Self {
        const MAX_CHARACTERS: usize = 200;
        let mut text = name.to_string();
        if let Some((end, _)) = text.char_indices().nth(MAX_CHARACTERS) {
            text.replace_range(end.., "...");
        }
        Self::Text(text)
    }
}
