//! A table as SVG. Lost cells are darker and bold, so that it reads in black and white too.

use super::layout;
use crate::report::strategy::Phrasing;
use crate::report::svg::{Anchor, FILLS, MARGIN, Picture, bold_width, text_width};
use crate::solve::Winner;
use crate::strategy::Table;

/// About the width of a page.
const WIDTH: f64 = 860.0;
const LEAST_TEXT_WIDTH: f64 = 560.0;
const CELL_HEIGHT: f64 = 24.0;
const HEAD: &str = r##" fill="#f1f1f1" stroke="#999""##;

pub(super) fn draw(table: &Table, phrasing: Phrasing) -> String {
    let (marks, mut picture) = (table.marks(phrasing), Picture::new(&table.heading(phrasing), WIDTH));
    let widest = |texts: &mut dyn Iterator<Item = &String>| texts.map(|text| bold_width(text)).fold(0.0, f64::max);
    let mark_width = widest(&mut marks.iter());
    for panel in layout::panels(table, phrasing) {
        panel.title.iter().for_each(|title| picture.paragraph(title, WIDTH));
        let side = (widest(&mut panel.rows.iter().map(|row| &row.label).chain([&panel.corner])) + 14.0).ceil();
        let size =
            (panel.columns.iter().map(|head| text_width(head)).fold(mark_width, f64::max) + 7.0).max(28.0).ceil();
        for band in panel.bands(((WIDTH - side) / size) as usize) {
            let x = |column: usize| MARGIN + side + (column - band.start) as f64 * size;
            cell(&mut picture, MARGIN, side, HEAD, true, &panel.corner);
            band.clone().for_each(|column| cell(&mut picture, x(column), size, HEAD, false, &panel.columns[column]));
            for row in panel.rows.iter().filter(|row| row.cells[band.clone()].iter().any(Option::is_some)) {
                picture.y += CELL_HEIGHT;
                if !row.label.is_empty() {
                    cell(&mut picture, MARGIN, side, HEAD, false, &row.label);
                }
                for (column, index) in band.clone().filter_map(|column| Some((column, row.cells[column]?))) {
                    let winner = table.cells[index].winner;
                    let look = format!(r#"{} data-cell="{index}""#, look(winner));
                    cell(&mut picture, x(column), size, &look, winner == Winner::Second, &marks[index]);
                }
            }
            picture.y += CELL_HEIGHT + 12.0;
        }
    }
    for (winner, mark, meaning) in table.legend(phrasing) {
        cell(&mut picture, MARGIN, 34.0, &look(winner), winner == Winner::Second, &mark);
        picture.text(MARGIN + 44.0, picture.y + CELL_HEIGHT / 2.0, Anchor::Start, "", &meaning);
        picture.y += CELL_HEIGHT + 5.0;
    }
    table.notes(phrasing).iter().for_each(|note| picture.paragraph(note, LEAST_TEXT_WIDTH));
    picture.finish()
}

fn look(winner: Winner) -> String {
    let fill = match winner {
        Winner::First => FILLS[0],
        Winner::Second => FILLS[1],
        Winner::Draw => "#fbe9b7",
        Winner::Over | Winner::Unknown => "#fff",
    };
    format!(r##" fill="{fill}" stroke="#999""##)
}

fn cell(picture: &mut Picture, x: f64, width: f64, look: &str, is_bold: bool, text: &str) {
    picture.rectangle([x, picture.y, width, CELL_HEIGHT], look);
    let weight = if is_bold { r#" font-weight="bold""# } else { "" };
    picture.text(x + width / 2.0, picture.y + CELL_HEIGHT / 2.0, Anchor::Middle, weight, text);
}
