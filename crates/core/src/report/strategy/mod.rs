//! Tables, strategies, restated rules and games against the user, as text, data and pictures.

mod dialogue;
mod drawing;
mod explanation;
mod phrases;
mod restatement;
mod table;

pub use dialogue::Play;
pub use explanation::ExplanationFormat;
pub use restatement::Restatement;
pub(super) use restatement::questions;
use serde_json::{Map, Value, json};
pub use table::TableFormat;

use super::words::{join, printable, settings};
use crate::game;
use crate::game::Side;
use crate::lang::Part;
use crate::lang::Rules;
use crate::message::{Language, Message};
use crate::msg;
use crate::solve::Winner;
use crate::strategy::Ending;
use crate::strategy::diagram::Diagram;
use crate::strategy::moves::{Move, Position};

/// How tables, strategies and games are put into words. JSON does not depend on it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// The language.
    pub language: Language,
    /// Whether text has a terminal's colour codes.
    pub colour: bool,
    /// For a game whose one heap numbers its positions: what to call 0, 1, 2 and so on.
    pub position_names: Vec<String>,
}

/// Words for the things of one game. They are free of control characters, but not yet escaped for any format.
#[derive(Clone, Copy)]
struct Phrasing<'a> {
    rules: &'a Rules,
    style: &'a Style,
}

impl Phrasing<'_> {
    fn say(self, message: Message) -> String {
        printable(&message.text(self.style.language))
    }

    fn player(self, side: Side) -> String {
        printable(&self.rules.player(side, self.style.language))
    }

    fn winner(self, winner: Winner) -> String {
        printable(&self.rules.winner_name(winner, self.style.language))
    }

    fn heaps(self, heaps: &[i128]) -> String {
        let name = |&heap: &i128| self.style.position_names.get(usize::try_from(heap).ok()?);
        let named = heaps.first().and_then(name).cloned();
        let drawn = || Diagram::of_grids(self.rules, heaps, None).map(|diagram| diagram.brief());
        printable(&named.or_else(drawn).unwrap_or_else(|| self.rules.shown(heaps).brief()))
    }

    fn position(self, position: &Position) -> String {
        match self.memory(position) {
            memory if memory.is_empty() => self.heaps(&position.heaps),
            memory => format!("{} [{}]", self.heaps(&position.heaps), printable(&settings(&memory))),
        }
    }

    /// A start, with the `for` variables that its heaps do not show.
    fn start(self, position: &Position, parameters: &[(String, game::Value)]) -> String {
        let heaps = self.rules.show(&position.heaps);
        let hidden: Vec<_> = parameters.iter().filter(|(_, value)| !heaps.contains(value)).cloned().collect();
        let position = self.position(position);
        if hidden.is_empty() { position } else { format!("{position} ({})", settings(&hidden)) }
    }

    fn memory(self, position: &Position) -> Vec<(String, game::Value)> {
        let cells = self.rules.model().memory.iter().zip(&position.memory).enumerate();
        cells.map(|(index, (it, &cell))| (it.name.clone(), self.rules.show_part(Part::Memory(index), cell))).collect()
    }

    /// `*2 → (14, 31)`.
    fn step(self, command: &str, position: &Position) -> String {
        format!("{} → {}", printable(command), self.position(position)).trim_start().to_owned()
    }

    fn chosen(self, chosen: &Move) -> String {
        self.step(&chosen.command, &chosen.position())
    }

    /// Without a capital of its own or a full stop.
    fn ending(self, ending: Ending) -> String {
        let result = self.say(match ending.winner {
            Winner::First | Winner::Second => msg!("ending-won", player = self.winner(ending.winner)),
            Winner::Draw => msg!("ending-draw"),
            _ => msg!("ending-over"),
        });
        match ending.stuck {
            Some(side) => self.say(msg!("ending-stuck", player = self.player(side), result = result)),
            None => result,
        }
    }

    fn json_winner(self, winner: Winner) -> String {
        self.rules.winner_name(winner, Language::English)
    }

    fn json_player(self, side: Side) -> String {
        self.rules.player(side, Language::English)
    }

    fn json_move(self, chosen: &Move) -> Value {
        let memory = json_settings(&self.memory(&chosen.position()));
        json!({"command": chosen.command, "position": self.rules.shown(&chosen.successor.heaps), "memory": memory})
    }
}

fn json_settings(values: &[(String, impl serde::Serialize)]) -> Map<String, Value> {
    values.iter().map(|(name, value)| (name.clone(), json!(value))).collect()
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// A width in a format string may not pass 65,535.
fn padding(text: &str, to: usize) -> String {
    " ".repeat(to.saturating_sub(width(text)))
}

/// Breaks at spaces into lines that `measure` finds no longer than `most`, where the words allow.
pub(super) fn wrapped(text: &str, most: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let space = measure(" ");
    let words: Vec<_> = text.split(' ').map(|text| MeasuredWord { text, width: measure(text), space }).collect();
    let lines = textwrap::wrap_algorithms::wrap_first_fit(&words, &[most]);
    lines.into_iter().map(|line| join(line.iter().map(|word| word.text), " ")).collect()
}

#[derive(Debug)]
struct MeasuredWord<'a> {
    text: &'a str,
    width: f64,
    space: f64,
}

impl textwrap::core::Fragment for MeasuredWord<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.space
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}
