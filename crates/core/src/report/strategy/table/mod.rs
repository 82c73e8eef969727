//! A [`Table`] as text, data or a picture.

mod layout;
mod picture;
mod view;

use std::io;

use layout::Panel;
use serde_json::{Value, json};

use super::{Phrasing, Style, json_settings, padding, width};
use crate::game::Side;
use crate::msg;
use crate::report::sheet::Sheet;
use crate::report::words::WinnerNames;
use crate::solve::Winner;
use crate::strategy::Table;
use crate::strategy::table::Cell;

const TEXT_WIDTH: usize = 100;

/// A way to write a [`Table`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// The strip or grid, with a legend.
    #[default]
    Text,
    /// A header, then a row for each start.
    Csv,
    /// The strip or grid as a picture. Each cell's `data-cell` is its place in the JSON's `cells`.
    Svg,
    /// One JSON object, the same in every language.
    Json,
}

impl Table {
    /// The table in that format.
    pub fn render(&self, format: TableFormat, style: &Style) -> String {
        let phrasing = Phrasing { rules: &self.rules, style };
        match format {
            TableFormat::Text => self.text(phrasing),
            TableFormat::Svg => picture::draw(self, phrasing),
            TableFormat::Json => format!("{}\n", self.json(Phrasing { style: &Style::default(), ..phrasing })),
            TableFormat::Csv => {
                let mut bytes = Vec::new();
                // Writing to memory does not fail.
                let _ = self.csv(phrasing, &mut bytes);
                String::from_utf8_lossy(&bytes).into_owned()
            }
        }
    }

    fn parameters(&self, cell: &Cell) -> Vec<(String, crate::game::Value)> {
        let (names, slots) = (&self.rules.model().slot_names, &self.line_parameters[cell.line]);
        slots
            .iter()
            .map(|&slot| (names[slot].clone(), self.rules.show_parameter(slot, cell.start.parameters[slot])))
            .collect()
    }

    fn heading(&self, phrasing: Phrasing) -> String {
        let title = self.rules.model().title.as_deref().map(crate::report::words::printable);
        title.unwrap_or_else(|| phrasing.say(msg!("table-heading", player = phrasing.player(Side::First))))
    }

    /// Each kind of cell that the table has: its winner, its mark and what that means.
    fn legend(&self, phrasing: Phrasing) -> Vec<(Winner, String, String)> {
        let letters = letters(phrasing);
        let mut legend = Vec::new();
        for winner in Winner::ALL {
            let has =
                |counted: bool| self.cells.iter().any(|it| it.winner == winner && it.moves_to_win.is_some() == counted);
            let (letter, player) = (letters.of(winner), phrasing.winner(winner));
            if has(true) {
                let meaning = if winner == Winner::First { msg!("legend-won-in") } else { msg!("legend-lost-in") };
                let meaning = meaning.with("first", phrasing.player(Side::First)).with("player", &player);
                legend.push((winner, format!("{letter}k"), phrasing.say(meaning)));
            }
            let meaning = match winner {
                Winner::First => msg!("legend-won"),
                Winner::Second => msg!("legend-lost"),
                Winner::Draw => msg!("legend-draw"),
                Winner::Over => msg!("legend-over"),
                Winner::Unknown => msg!("legend-unknown"),
            };
            let meaning = meaning.with("first", phrasing.player(Side::First)).with("player", player);
            legend.extend(has(false).then(|| (winner, letter.to_owned(), phrasing.say(meaning))));
        }
        legend
    }

    fn notes(&self, phrasing: Phrasing) -> Vec<String> {
        let lone = self.cells.iter().find(|cell| cell.index.is_some());
        let lone = lone.filter(|_| self.cells.iter().any(|cell| cell.index.is_none()));
        let below = lone.map(|cell| msg!("table-below-start", start = phrasing.heaps(&cell.start.heaps)));
        below.into_iter().chain(self.cut.clone()).map(|note| phrasing.say(note)).collect()
    }

    fn text(&self, phrasing: Phrasing) -> String {
        let paint = |winner: Winner, text: &str| match winner {
            _ if !phrasing.style.colour => text.to_owned(),
            Winner::First => format!("\x1b[32m{text}\x1b[0m"),
            Winner::Second => format!("\x1b[1;7;36m{text}\x1b[0m"),
            _ => format!("\x1b[2m{text}\x1b[0m"),
        };
        let (marks, mut lines) = (self.marks(phrasing), vec![self.heading(phrasing)]);
        for panel in layout::panels(self, phrasing) {
            lines.extend(panel.title.iter().flat_map(|title| [String::new(), title.clone()]));
            let labels = panel.rows.iter().map(|row| &row.label).chain([&panel.corner]);
            let side = labels.map(|label| width(label)).max().unwrap_or(0);
            let size = marks.iter().chain(&panel.columns).map(|text| width(text)).max().unwrap_or(0);
            for band in panel.bands(TEXT_WIDTH.saturating_sub(side + 1) / (size + 2)) {
                let line = |label: &str, cells: Vec<String>| {
                    format!("{}{label} │{}", padding(label, side), &cells.concat()[1..])
                };
                let heads = panel.columns[band.clone()].iter().map(|head| format!("{}{head}", padding(head, size + 2)));
                lines.extend([String::new(), line(&panel.corner, heads.collect())]);
                lines.push(format!("{}┼{}", "─".repeat(side + 1), "─".repeat(band.len() * (size + 2) - 1)));
                for row in panel.rows.iter().filter(|row| row.cells[band.clone()].iter().any(Option::is_some)) {
                    let cells = row.cells[band.clone()].iter().map(|cell| match *cell {
                        Some(cell) => padding(&marks[cell], size + 2) + &paint(self.cells[cell].winner, &marks[cell]),
                        None => padding("", size + 2),
                    });
                    lines.push(line(&row.label, cells.collect()).trim_end().to_owned());
                }
            }
        }
        lines.push(String::new());
        let legend = self.legend(phrasing).into_iter();
        lines.extend(
            legend.map(|(winner, mark, meaning)| format!("{}{}{meaning}", paint(winner, &mark), padding(&mark, 4))),
        );
        lines.extend(self.notes(phrasing));
        lines.join("\n") + "\n"
    }

    /// What each cell says, such as `W2`.
    fn marks(&self, phrasing: Phrasing) -> Vec<String> {
        let letters = letters(phrasing);
        let mark = |cell: &Cell| match cell.moves_to_win {
            Some(moves) => format!("{}{moves}", letters.of(cell.winner)),
            None => letters.of(cell.winner).to_owned(),
        };
        self.cells.iter().map(mark).collect()
    }

    fn csv(&self, phrasing: Phrasing, out: &mut dyn io::Write) -> io::Result<()> {
        let model = self.rules.model();
        let slots: Vec<usize> = (0..model.parameter_count)
            .filter(|slot| self.line_parameters.iter().any(|line| line.contains(slot)))
            .collect();
        let mut header: Vec<String> = slots.iter().map(|&slot| model.slot_names[slot].clone()).collect();
        let heap_count = layout::heap_count(self).filter(|_| phrasing.style.position_names.is_empty());
        let heap_name = |place: usize| match model.heap_names.get(place) {
            Some(name) if header.contains(name) => format!("heap_{name}"),
            Some(name) => name.clone(),
            None if heap_count == Some(1) => "heap".to_owned(),
            None => format!("heap{}", place + 1),
        };
        header.extend(heap_count.map_or(vec!["position".to_owned()], |count| (0..count).map(heap_name).collect()));
        header.extend(["winner", "moves_to_win", "cell"].map(String::from));

        let (names, marks) = (WinnerNames::new(|winner| phrasing.winner(winner)), self.marks(phrasing));
        let texts = [&Winner::ALL.map(|winner| phrasing.winner(winner))[..], &phrasing.style.position_names].concat();
        let mut sheet = Sheet::new(out, &header, &texts, phrasing.style.language)?;
        for (cell, mark) in self.cells.iter().zip(marks).filter(|(cell, _)| cell.index.is_some()) {
            for slot in &slots {
                sheet.value(
                    self.line_parameters[cell.line]
                        .contains(slot)
                        .then(|| self.rules.show_parameter(*slot, cell.start.parameters[*slot])),
                )?;
            }
            match heap_count {
                Some(_) => cell.start.heaps.iter().try_for_each(|&heap| sheet.number(Some(heap)))?,
                None if phrasing.style.position_names.is_empty() => {
                    sheet.position(Some(self.rules.shown(&cell.start.heaps)))?
                }
                None => sheet.text(&phrasing.heaps(&cell.start.heaps))?,
            }
            sheet.text(names.of(cell.winner))?;
            sheet.number(cell.moves_to_win)?;
            sheet.text(&mark)?;
            sheet.end_row()?;
        }
        sheet.finish()
    }

    fn json(&self, phrasing: Phrasing) -> Value {
        let names = WinnerNames::new(|winner| phrasing.json_winner(winner));
        let cell = |cell: &Cell| {
            json!({
                "start": cell.index,
                "params": json_settings(&self.parameters(cell)),
                "position": self.rules.shown(&cell.start.heaps),
                "winner": names.of(cell.winner),
                "moves_to_win": cell.moves_to_win,
            })
        };
        let panel = |panel: Panel| {
            let rows: Vec<_> = panel.rows.iter().map(|row| json!({"label": row.label, "cells": row.cells})).collect();
            json!({"title": panel.title, "corner": panel.corner, "columns": panel.columns, "rows": rows})
        };
        json!({
            "players": Side::BOTH.map(|side| phrasing.json_player(side)),
            "cells": self.cells.iter().map(cell).collect::<Value>(),
            "panels": layout::panels(self, phrasing).into_iter().map(panel).collect::<Value>(),
        })
    }
}

fn letters(phrasing: Phrasing) -> WinnerNames {
    WinnerNames::new(|winner| match winner {
        Winner::First => phrasing.say(msg!("mark-won")),
        Winner::Second => phrasing.say(msg!("mark-lost")),
        Winner::Draw => phrasing.say(msg!("mark-draw")),
        Winner::Over => ".".to_owned(),
        Winner::Unknown => "?".to_owned(),
    })
}
