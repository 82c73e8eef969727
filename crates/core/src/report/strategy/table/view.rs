//! A table as the web page lays it out.

use serde_json::{Map, Value, json};

use super::layout;
use crate::message::Message;
use crate::msg;
use crate::report::strategy::{Phrasing, Style};
use crate::solve::Winner;
use crate::strategy::moves::Position;
use crate::strategy::table::Cell;
use crate::strategy::{Opening, Table};

const MAX_COLUMNS: usize = 1000;
const MAX_GRID_COLUMNS: usize = 120;
const MAX_PLACES: usize = 12_000;

impl Table {
    /// The panels, cut to what a browser can lay out, and the legend.
    #[doc(hidden)]
    pub fn view(&self, style: &Style) -> Value {
        let phrasing = Phrasing { rules: &self.rules, style };
        let marks = self.marks(phrasing);
        let cell = |index: usize| {
            let cell = &self.cells[index];
            let position = Position { heaps: cell.start.heaps.clone(), memory: Vec::new() };
            let start = phrasing.start(&position, &self.parameters(cell));
            let opening = match cell.index {
                Some(nth) => json!({"nth": nth}),
                None => json!({"heaps": cell.start.heaps.iter().map(i128::to_string).collect::<Value>()}),
            };
            json!({"index": index, "start": start, "mark": marks[index], "winner": cell.winner.view(), "opening": opening})
        };
        let (mut panels, mut room, mut shown) = (Vec::new(), MAX_PLACES, 0);
        for panel in layout::panels(self, phrasing) {
            let is_strip = panel.rows.iter().all(|row| row.label.is_empty());
            let width = panel.columns.len().clamp(1, if is_strip { MAX_COLUMNS } else { MAX_GRID_COLUMNS });
            let rows = &panel.rows[..panel.rows.len().min(room / width)];
            if rows.is_empty() {
                break;
            }
            room -= rows.len() * width;
            shown += rows.iter().flat_map(|row| &row.cells[..width]).flatten().count();
            let rows = rows.iter().map(|row| {
                let cells: Value = row.cells[..width].iter().map(|index| index.map(cell)).collect();
                json!({"label": row.label, "cells": cells})
            });
            panels.push(json!({
                "title": panel.title,
                "corner": panel.corner,
                "isStrip": is_strip,
                "columns": panel.columns[..width],
                "rows": rows.collect::<Value>(),
            }));
        }
        let legend = self.legend(phrasing).into_iter();
        let legend =
            legend.map(|(winner, mark, meaning)| json!({"winner": winner.view(), "mark": mark, "meaning": meaning}));
        let mut meanings = Map::new();
        for (cell, mark) in self.cells.iter().zip(&marks) {
            meanings
                .entry(mark)
                .or_insert_with(|| phrasing.say(meaning(cell).with("player", phrasing.winner(cell.winner))).into());
        }
        json!({
            "panels": panels,
            "meanings": meanings,
            "legend": legend.collect::<Value>(),
            "notes": self.notes(phrasing),
            "isWhole": shown == self.cells.len(),
        })
    }

    /// The game that begins in this cell.
    pub fn opening(&self, cell: usize) -> Option<Opening> {
        let cell = self.cells.get(cell)?;
        let heaps = || cell.start.heaps.iter().map(|&heap| heap.try_into().ok()).collect::<Option<_>>();
        cell.index.map(Opening::Nth).or_else(|| heaps().map(Opening::Heaps))
    }
}

fn meaning(cell: &Cell) -> Message {
    match (cell.winner, cell.moves_to_win) {
        (Winner::First | Winner::Second, Some(moves @ 1..)) => msg!("cell-won-in", moves = moves),
        (Winner::First | Winner::Second, _) => msg!("cell-won"),
        (Winner::Draw, _) => msg!("legend-draw"),
        (Winner::Over, _) => msg!("legend-over"),
        (Winner::Unknown, _) => msg!("legend-unknown"),
    }
}
