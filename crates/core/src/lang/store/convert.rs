//! Between cells and the values that people read and write.

use super::Store;
use crate::game::Value;
use crate::lang::types::Type;

impl Store {
    pub fn value(&self, of: &Type, cell: i128) -> Value {
        let members = |cells: &mut dyn Iterator<Item = i64>| {
            cells.enumerate().map(|(place, member)| self.value(of.member_at(place), member.into())).collect()
        };
        let sequence = || self.sequence(cell as i64);
        match of {
            Type::Unknown | Type::Number => Value::Number(cell),
            Type::Condition => Value::Truth(cell != 0),
            Type::Word => Value::Word(self.text(sequence())),
            Type::List(_) => Value::List(members(&mut sequence())),
            Type::Tuple(_) => Value::Tuple(members(&mut sequence())),
            Type::Bag(_) => Value::Bag(members(&mut sequence())),
            Type::Set(_) if cell < 0 => Value::Set(members(&mut sequence())),
            Type::Set(member) => Value::Set(members(&mut self.universe(member).members_of(cell as i64))),
            Type::Grid => {
                let (columns, letters) = self.grid(cell as i64);
                Value::Grid(Vec::from_iter(letters).chunks(columns).map(|row| self.text(row.iter().copied())).collect())
            }
        }
    }

    /// `None` if the value is not of that type. As in JSON, a list may stand for any collection or for a grid.
    pub fn cell(&self, of: &Type, value: &Value) -> Option<i64> {
        let codes = |word: &str| word.chars().map(|letter| self.letter_code(letter)).collect::<Vec<_>>();
        let grid = |rows: Vec<Vec<i64>>| {
            let columns = rows.first().map_or(1, Vec::len);
            rows.iter().all(|row| row.len() == columns).then(|| self.grid_cell(columns, &mut rows.concat(), 0))
        };
        let members = match (of, value) {
            (Type::Number, Value::Number(number)) => return i64::try_from(*number).ok(),
            (Type::Condition, Value::Truth(truth)) => return Some(i64::from(*truth)),
            (Type::Word, Value::Word(word)) => return Some(self.sequence_cell(&codes(word))),
            (Type::Grid, Value::Grid(rows)) => return grid(rows.iter().map(|row| codes(row)).collect()),
            (Type::Grid, Value::List(rows)) => {
                let rows = rows.iter().map(|row| if let Value::Word(row) = row { Some(codes(row)) } else { None });
                return grid(rows.collect::<Option<_>>()?);
            }
            (Type::Tuple(types), Value::List(members) | Value::Tuple(members)) if types.len() == members.len() => {
                members
            }
            (Type::List(_), Value::List(members))
            | (Type::Set(_), Value::List(members) | Value::Set(members))
            | (Type::Bag(_), Value::List(members) | Value::Bag(members)) => members,
            _ => return None,
        };
        let cells = members.iter().enumerate().map(|(place, member)| self.cell(of.member_at(place), member));
        let mut cells: Vec<i64> = cells.collect::<Option<_>>()?;
        match of {
            Type::Set(member) => return Some(self.set_cell(&self.universe(member), &mut cells, 0)),
            Type::Bag(member) => self.sort(member, &mut cells),
            _ => {}
        }
        Some(self.sequence_cell(&cells))
    }
}
