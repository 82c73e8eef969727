//! Boards drawn in the terminal, in SVG and on the page.

use serde_json::{Value, json};

use crate::report::svg::{Anchor, Picture};
use crate::strategy::diagram::{Diagram, DrawnBoard};

/// The side of a cell on a board with labels, and on one in a tree.
const LARGE_CELL: f64 = 24.0;
pub(super) const SMALL_CELL: f64 = 14.0;

impl Diagram {
    fn height(&self) -> usize {
        self.boards.iter().map(|board| board.rows.len()).max().unwrap_or(0)
    }

    /// On one line, as in `..#/..#`.
    pub(super) fn brief(&self) -> String {
        let rows = |board: &DrawnBoard| {
            let rows = board.rows.iter().map(|row| row.iter().map(|cell| cell.letter).collect::<String>());
            rows.collect::<Vec<_>>().join("/")
        };
        crate::report::words::tuple(&self.boards.iter().map(rows).collect::<Vec<_>>())
    }

    /// The boards side by side, with their columns' letters and their rows' numbers. Colour marks the last move.
    pub(super) fn lines(&self, colour: bool) -> Vec<String> {
        let mut lines: Vec<String> =
            (0..=self.height()).map(|row| if row == 0 { " ".repeat(4) } else { format!("{row:>4}") }).collect();
        for board in &self.boards {
            let width = board.columns.last().map_or(1, String::len);
            lines[0].extend(board.columns.iter().map(|name| format!(" {name:>width$}")));
            for (index, line) in lines[1..].iter_mut().enumerate() {
                let Some(row) = board.rows.get(index) else {
                    *line += &" ".repeat(board.columns.len() * (width + 1));
                    continue;
                };
                line.extend(row.iter().map(|cell| match colour && cell.is_changed {
                    true => format!(" \x1b[7m{:>width$}\x1b[0m", cell.letter),
                    false => format!(" {:>width$}", cell.letter),
                }));
            }
            lines.iter_mut().for_each(|line| *line += "   ");
        }
        lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// Its width and height in SVG.
    pub(super) fn extent(&self, side: f64) -> (f64, f64) {
        let columns: usize = self.boards.iter().map(|board| board.columns.len() + 1).sum();
        ((columns - 1) as f64 * side, self.height() as f64 * side)
    }

    /// From its top left corner. The last move's cells get `fill`.
    pub(super) fn draw(&self, picture: &mut Picture, (mut left, top): (f64, f64), side: f64, fill: &str) {
        let font = format!(r#" font-size="{:.0}""#, side * 0.75);
        for board in &self.boards {
            let (width, height) = (board.columns.len() as f64 * side, board.rows.len() as f64 * side);
            for (row, cells) in board.rows.iter().enumerate() {
                for (column, cell) in cells.iter().enumerate() {
                    let (x, y) = (left + column as f64 * side, top + row as f64 * side);
                    if cell.is_changed {
                        picture.rectangle([x, y, side, side], &format!(r#" fill="{fill}""#));
                    }
                    if cell.letter != '.' {
                        picture.text(x + side / 2.0, y + side / 2.0, Anchor::Middle, &font, &cell.letter.to_string());
                    }
                }
            }
            let across = (0..=board.rows.len()).map(|row| format!("M{left} {}h{width}", top + row as f64 * side));
            let down =
                (0..=board.columns.len()).map(|column| format!("M{} {top}v{height}", left + column as f64 * side));
            picture.path(&across.chain(down).collect::<String>(), r##" stroke="#888""##);
            picture.reach(left + width);
            left += width + side;
        }
    }

    /// Large, with its columns' letters and its rows' numbers, below what the picture has.
    pub(super) fn draw_labelled(&self, picture: &mut Picture, left: f64, fill: &str) {
        let (side, top, faint) = (LARGE_CELL, picture.y + LARGE_CELL, r##" fill="#666""##);
        let columns = self.boards.iter().flat_map(|board| board.columns.iter().map(String::as_str).chain([""]));
        for (index, name) in columns.enumerate() {
            picture.text(left + (index as f64 + 1.5) * side, top - side / 2.0, Anchor::Middle, faint, name);
        }
        for row in 0..self.height() {
            picture.text(
                left + side / 2.0,
                top + (row as f64 + 0.5) * side,
                Anchor::Middle,
                faint,
                &(row + 1).to_string(),
            );
        }
        self.draw(picture, (left + side, top), side, fill);
        picture.y = top + self.extent(side).1 + side / 2.0;
    }

    pub(super) fn view(&self) -> Value {
        let board = |board: &DrawnBoard| {
            let rows = board.rows.iter().map(|row| {
                row.iter()
                    .map(|cell| json!({"letter": cell.letter, "name": cell.name, "isChanged": cell.is_changed}))
                    .collect::<Value>()
            });
            json!({"columns": board.columns, "rows": rows.collect::<Value>()})
        };
        self.boards.iter().map(board).collect()
    }
}
