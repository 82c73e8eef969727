//! Grids of letters: making them, their places and their lines.

use super::sequences::{only_letter, place_of};
use super::{Fill, fill};
use crate::error::Span;
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::fault::FaultKind;
use crate::lang::operation::{Function, Operation};
use crate::msg;

/// The letter of `grid(rows, columns)`.
pub(crate) const BLANK: char = '.';

impl Compiler {
    pub(super) fn new_grid(&self, operation: &Operation, span: Span) -> Code {
        let (store, arguments) = (self.store.clone(), self.compile_all(&operation.arguments));
        closure(move |frame| {
            let first = frame.stack.len();
            let columns = if let [rows, columns] = &arguments[..] {
                let (rows, columns) = (rows.run(frame), columns.run(frame));
                if rows < 0 || columns < 0 {
                    return frame.fail(FaultKind::NegativeArgument(rows.min(columns)), span);
                }
                let end = first + frame.allowed_length(rows.saturating_mul(columns), span);
                frame.extend_stack(|stack| stack.resize(end, store.letter_code(BLANK)));
                columns as usize
            } else {
                let rows = store.sequence(arguments[0].cell(frame)).map(|row| store.sequence(row));
                let columns = rows.clone().next().map_or(0, |row| row.len());
                if let Some(row) = rows.clone().find(|row| row.len() != columns) {
                    return frame.refuse(span, msg!("uneven-rows", row = store.text(row), columns = columns));
                }
                if frame.allowed_length(rows.clone().count() as i128 * columns as i128, span) > 0 {
                    frame.extend_stack(|stack| rows.for_each(|row| row.append_to(stack)));
                }
                columns
            };
            store.grid_cell(columns, &mut frame.stack, first).into()
        })
    }

    pub(super) fn grid_index(&self, operation: &Operation, span: Span) -> Code {
        let (store, [grid, row, column]) =
            (self.store.clone(), [0, 1, 2].map(|at| self.compile(&operation.arguments[at])));
        closure(move |frame| {
            let ((columns, letters), row, column) = (store.grid(grid.cell(frame)), row.run(frame), column.run(frame));
            let place = place_of(row, letters.len() / columns, frame, span).zip(place_of(column, columns, frame, span));
            let letter = place.and_then(|(row, column)| letters.get(row * columns + column));
            letter.map_or(0, |letter| store.sequence_cell(&[letter]).into())
        })
    }

    pub(super) fn cells(&self, operation: &Operation, span: Span) -> Fill {
        let (store, grid) = (self.store.clone(), self.compile(&operation.arguments[0]));
        let wanted = operation.arguments.get(1).map(|word| self.compile(word));
        fill(move |frame| {
            let (columns, letters) = store.grid(grid.cell(frame));
            let wanted = wanted.as_ref().map(|word| only_letter(&store, word.cell(frame), frame, span));
            frame.spend(letters.len());
            let (mut row, mut column) = (0, 0);
            for letter in letters {
                if wanted.is_none_or(|wanted| wanted == Some(letter)) {
                    frame.stack.push(store.sequence_cell(&[row, column]));
                }
                (row, column) = if column + 1 == columns as i64 { (row + 1, 0) } else { (row, column + 1) };
            }
        })
    }

    /// Diagonals are read downwards: first those that go right, then those that go left.
    pub(super) fn lines(&self, operation: &Operation) -> Fill {
        let (store, grid, function) =
            (self.store.clone(), self.compile(&operation.arguments[0]), operation.function.clone());
        fill(move |frame| {
            let (columns, letters) = store.grid(grid.cell(frame));
            let rows = letters.len() / columns;
            frame.spend(letters.len());
            let mut push_line = |start: usize, step: usize, length: usize| {
                let first = frame.stack.len();
                frame.stack.extend((0..length).map(|index| letters.get(start + index * step).unwrap_or(0)));
                let line = frame.pop_from(first, |letters| store.sequence_cell(letters));
                frame.stack.push(line);
            };
            match function {
                _ if rows == 0 => {}
                Function::Rows => (0..rows).for_each(|row| push_line(row * columns, 1, columns)),
                Function::Columns => (0..columns).for_each(|column| push_line(column, columns, rows)),
                _ => {
                    let top = (0..columns).map(|column| (0, column));
                    for (row, column) in (1..rows).rev().map(|row| (row, 0)).chain(top.clone()) {
                        push_line(row * columns + column, columns + 1, (rows - row).min(columns - column));
                    }
                    for (row, column) in top.chain((1..rows).map(|row| (row, columns - 1))) {
                        push_line(row * columns + column, columns - 1, (rows - row).min(column + 1));
                    }
                }
            }
        })
    }
}
