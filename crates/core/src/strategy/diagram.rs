//! A position of strips or grids as cells with names such as `b3`: a column's letter, and a row's number from the top.
//!
//! The columns of a second board go on from those of the first.

use crate::game::Value;
use crate::lang::Rules;

/// Larger positions are only written out.
const MAX_CELLS: usize = 1024;

pub(crate) struct Diagram {
    pub boards: Vec<DrawnBoard>,
    /// Words are easy to read as they are, so only the page draws them.
    pub has_grids: bool,
}

pub(crate) struct DrawnBoard {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub(crate) struct Cell {
    pub letter: char,
    pub name: String,
    /// By the last move.
    pub is_changed: bool,
}

impl Diagram {
    /// `None` unless all the heaps are words or grids. `before` are the heaps before the last move.
    pub fn of(rules: &Rules, heaps: &[i128], before: Option<&[i128]>) -> Option<Self> {
        let parts = (!rules.has_integer_positions()).then(|| rules.show(heaps))?;
        let boards: Vec<_> = parts.iter().map(Value::letters).collect::<Option<_>>()?;
        let shape = |boards: &[Vec<Vec<char>>]| -> Vec<Vec<usize>> {
            boards.iter().map(|rows| rows.iter().map(Vec::len).collect()).collect()
        };
        if !(1..=MAX_CELLS).contains(&shape(&boards).iter().flatten().sum()) {
            return None;
        }
        let earlier =
            before.and_then(|before| rules.show(before).iter().map(Value::letters).collect::<Option<Vec<_>>>());
        let earlier = earlier.filter(|earlier| shape(earlier) == shape(&boards));
        let mut column_names = (0..).map(column_name);
        let drawn = boards.iter().zip(earlier.as_ref().unwrap_or(&boards)).map(|(rows, earlier_rows)| {
            let columns: Vec<String> = column_names.by_ref().take(rows.first().map_or(0, Vec::len)).collect();
            let rows = (1..).zip(rows.iter().zip(earlier_rows)).map(|(number, (row, earlier_row))| {
                let cells = columns.iter().zip(row.iter().zip(earlier_row));
                let cell = |(column, (&letter, &earlier)): (_, (&char, &char))| Cell {
                    letter: if letter.is_control() { ' ' } else { letter },
                    name: format!("{column}{number}"),
                    is_changed: letter != earlier,
                };
                cells.map(cell).collect()
            });
            DrawnBoard { rows: rows.collect(), columns }
        });
        Some(Self { boards: drawn.collect(), has_grids: parts.iter().any(|part| matches!(part, Value::Grid(_))) })
    }

    /// The same, if there is a grid among them.
    pub fn of_grids(rules: &Rules, heaps: &[i128], before: Option<&[i128]>) -> Option<Self> {
        Self::of(rules, heaps, before).filter(|diagram| diagram.has_grids)
    }

    /// The names of the cells that the last move changed, in reading order.
    pub fn changed(&self) -> Vec<&str> {
        let cells = self.boards.iter().flat_map(|board| board.rows.iter().flatten());
        cells.filter(|cell| cell.is_changed).map(|cell| cell.name.as_str()).collect()
    }

    /// Whether the text names just the changed cells, in any order: `a1 a2`, `A2-A1` or `a1a2`.
    pub fn is_changed_as(&self, text: &str) -> bool {
        let letters: Vec<char> = text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
        let mut typed: Vec<String> = letters
            .chunk_by(|last, next| next.is_ascii_digit() || !last.is_ascii_digit())
            .map(String::from_iter)
            .collect();
        let mut changed = self.changed();
        typed.sort_unstable();
        changed.sort_unstable();
        !changed.is_empty() && typed == changed
    }
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn column_name(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", column_name(index / 26 - 1)) }
}
