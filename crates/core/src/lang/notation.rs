//! Between a position's cells and its values. Whatever leaves the solver goes through here, as a cell may be a handle
//! that means nothing to another run.

use std::fmt;

use serde::Serialize;
use serde_json::Value as Json;

use super::Rules;
use super::types::Type;
use crate::game::{State, Value};
use crate::limits::Budget;

/// A position with more heaps than this is cut short in text for people.
const MAX_SHOWN_HEAPS: usize = 40;

/// A part of a position, by its place among its kind.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Heap(usize),
    Memory(usize),
}

impl Rules {
    /// Whether every cell is shown as the number that it holds.
    pub(crate) fn has_integer_positions(&self) -> bool {
        self.model.types.are_numbers()
            && self.given.as_ref().is_none_or(|given| {
                let numbers = |cells: &[i64]| cells.iter().map(|&cell| Value::Number(cell.into())).collect::<Vec<_>>();
                given.starts.first().is_none_or(|start| given.game.show(start) == numbers(start))
            })
    }

    fn type_of(&self, part: Part) -> &Type {
        match part {
            Part::Heap(index) => self.model.types.heap(index),
            Part::Memory(index) => self.model.types.memory.get(index).unwrap_or(&Type::Number),
        }
    }

    pub(crate) fn show_cell(&self, of: &Type, cell: i128) -> Value {
        if *of == Type::Number { Value::Number(cell) } else { self.value_store(&Budget::default()).value(of, cell) }
    }

    pub(crate) fn show_parameter(&self, slot: usize, cell: i128) -> Value {
        self.show_cell(self.model.types.parameters.get(slot).unwrap_or(&Type::Number), cell)
    }

    pub(crate) fn show_part(&self, part: Part, cell: i128) -> Value {
        self.show_cell(self.type_of(part), cell)
    }

    /// The cell of a value that [`Value::to_json`] wrote. `None` if the part cannot hold it.
    pub(crate) fn read_part(&self, part: Part, value: &Json) -> Option<i128> {
        match self.type_of(part) {
            Type::Number => value.as_number()?.as_i128(),
            of => self.value_store(&Budget::default()).cell(of, &Value::from_json(value)?).map(i128::from),
        }
    }

    /// The values of a position in a result, such as [`crate::StartResult::position`].
    pub fn show(&self, position: &[i128]) -> Vec<Value> {
        match &self.given {
            Some(given) => given.game.show(&position.iter().map(|&cell| cell as i64).collect::<Vec<_>>()),
            None => (0..).zip(position).map(|(index, &cell)| self.show_part(Part::Heap(index), cell)).collect(),
        }
    }

    /// The rows of letters of each word and grid among a state's heaps.
    pub(crate) fn boards(&self, state: State) -> Vec<Vec<Vec<char>>> {
        let heaps: Vec<i128> = state.heaps().iter().map(|&heap| heap.into()).collect();
        self.show(&heaps).iter().filter_map(Value::letters).collect()
    }

    pub(crate) fn shown<'a>(&'a self, heaps: &'a [i128]) -> Shown<'a> {
        Shown(self, heaps)
    }

    /// Cells as proofs and checkpoints store them. Those of a [`crate::Game`] are stored as they are.
    pub(crate) fn store(&self, part: fn(usize) -> Part, cells: &[i128]) -> Vec<Json> {
        (0..).zip(cells).map(|(index, &cell)| self.show_part(part(index), cell).to_json()).collect()
    }

    /// Reads what [`Self::store`] wrote.
    pub(crate) fn restore(&self, part: fn(usize) -> Part, values: &[Json]) -> Option<Vec<i128>> {
        (0..).zip(values).map(|(index, value)| self.read_part(part(index), value)).collect()
    }

    /// Whether [`Self::store`] would only write the cells out.
    pub(crate) fn stores_cells(&self) -> bool {
        self.given.is_some() || self.has_integer_positions()
    }
}

/// A position's heaps: in text `5` or `(3, "ab")`, and in JSON a list.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a>(&'a Rules, &'a [i128]);

impl Shown<'_> {
    /// The text, cut short if there are very many heaps.
    pub fn brief(self) -> String {
        let Self(rules, heaps) = self;
        if heaps.len() <= MAX_SHOWN_HEAPS + 1 || rules.given.is_some() {
            return self.to_string();
        }
        let last = rules.show_part(Part::Heap(heaps.len() - 1), heaps[heaps.len() - 1]);
        let first = Self(rules, &heaps[..MAX_SHOWN_HEAPS]).to_string();
        format!("{}, ..., {last})", &first[..first.len() - 1])
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.show(self.1) {
            values if values.len() == 1 => values[0].fmt(formatter),
            values => Value::Tuple(values).fmt(formatter),
        }
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.given.is_none() && self.0.has_integer_positions() {
            true => self.1.serialize(serializer),
            false => self.0.show(self.1).serialize(serializer),
        }
    }
}
