//! The values of a game's starts as text, data, LaTeX or a thermograph.

mod data;
mod text;
mod thermograph;

use std::io::{self, Write};

use super::page::Page;
use super::strategy::Style;
use crate::game::Value;
use crate::solve::{GameValues, StartValue};

/// A way to write [`GameValues`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValuesFormat {
    /// For people: all about one start, or a table of several.
    Text,
    /// One JSON object.
    Json,
    /// A header, then a row for each start.
    Csv,
    /// One start's value as a formula, or a `tabular` of several.
    Latex,
    /// The first start's thermograph.
    Svg,
}

impl GameValues {
    /// Writes the values in that format.
    pub fn write(&self, format: ValuesFormat, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        match format {
            ValuesFormat::Text => text::write(self, &mut Page::new(out, style.language, style.colour)),
            ValuesFormat::Json => data::json(self, out),
            ValuesFormat::Csv => data::csv(self, style.language, out),
            ValuesFormat::Latex => data::latex(self, style.language, out),
            ValuesFormat::Svg => {
                let drawn =
                    self.starts.first().and_then(|start| Some((start.value.as_ref()?, start.thermograph.as_ref()?)));
                let svg = drawn.map(|(value, graph)| thermograph::draw(value, graph, style.language));
                out.write_all(svg.unwrap_or_default().as_bytes())
            }
        }
    }
}

impl StartValue {
    fn position_text(&self) -> String {
        match &self.position[..] {
            [] => String::new(),
            [only] => only.to_string(),
            parts => Value::Tuple(parts.to_vec()).to_string(),
        }
    }

    /// The position, after the `for` variables that it does not show.
    fn label(&self) -> String {
        let hidden = self.parameters.iter().filter(|(_, value)| !self.position.contains(value));
        let settings = super::words::join(hidden.map(|(name, value)| format!("{name} = {value}")), ", ");
        let is_large = self.position.iter().any(|part| !matches!(part, Value::Number(_)));
        match settings.is_empty() {
            true => self.position_text(),
            false if is_large => settings,
            false => format!("{settings}: {}", self.position_text()),
        }
    }
}
