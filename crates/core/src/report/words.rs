//! How players and positions are written, in every report.

use super::ranges::Ranges;
use crate::game::Side;
use crate::lang::Rules;
use crate::message::Language;
use crate::msg;
use crate::solve::Winner;

impl Rules {
    /// The players' names, the one who moves first first. Only the default names depend on the language.
    pub fn players(&self, language: Language) -> [String; 2] {
        let defaults = || [msg!("player-first"), msg!("player-second")].map(|name| name.text(language));
        self.model().players.clone().unwrap_or_else(defaults)
    }

    pub(crate) fn player(&self, side: Side, language: Language) -> String {
        self.players(language)[side as usize].clone()
    }

    /// Positions in a line: numbers folded into ranges, other values one by one. After `max_items` it ends in `...`.
    pub(crate) fn list_positions<'a>(
        &self,
        positions: impl IntoIterator<Item = &'a [i128]>,
        max_items: usize,
        language: Language,
    ) -> String {
        let mut ranges = Ranges::of_positions(self, max_items, language);
        positions.into_iter().all(|heaps| ranges.push(heaps));
        ranges.finish()
    }

    /// The player's name, or the word for a start that has no winner. JSON has the English ones.
    pub fn winner_name(&self, winner: Winner, language: Language) -> String {
        match winner {
            Winner::First => self.player(Side::First, language),
            Winner::Second => self.player(Side::Second, language),
            Winner::Draw => msg!("winner-draw").text(language),
            Winner::Over => msg!("winner-over").text(language),
            Winner::Unknown => msg!("winner-unknown").text(language),
        }
    }
}

/// The winners' names, looked up once for a report with many rows.
pub(crate) struct WinnerNames([String; Winner::ALL.len()]);

impl WinnerNames {
    pub fn new(name: impl Fn(Winner) -> String) -> Self {
        let mut names: [String; Winner::ALL.len()] = Default::default();
        Winner::ALL.into_iter().for_each(|winner| names[winner as usize] = name(winner));
        Self(names)
    }

    pub fn of(&self, winner: Winner) -> &str {
        &self.0[winner as usize]
    }
}

pub(crate) fn join<Item: ToString>(items: impl IntoIterator<Item = Item>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `5`, or `(3, 4, 5)`.
pub(crate) fn tuple<Item: ToString>(items: &[Item]) -> String {
    match items {
        [only] => only.to_string(),
        _ => format!("({})", join(items.iter().map(Item::to_string), ", ")),
    }
}

/// The user's text without the characters that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() { ' ' } else { character }).collect()
}

/// Graphviz reads entities even in a quoted label.
pub(crate) fn dot_label(lines: impl IntoIterator<Item = String>) -> String {
    let escaped = |line: String| printable(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}

/// `a = 1, b = 2`.
pub(crate) fn settings(values: &[(String, impl std::fmt::Display)]) -> String {
    join(values.iter().map(|(name, value)| format!("{name} = {value}")), ", ")
}
