//! An [`Explanation`] as text, data or a picture.

mod data;
mod outline;
mod picture;
mod prose;
mod text;
mod view;

use super::{Phrasing, Style};
use crate::strategy::Explanation;

/// A way to write an [`Explanation`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplanationFormat {
    /// The reasoning, and the tree with a line for each reply and its answer.
    #[default]
    Text,
    /// The same, with the tree as nested lists.
    Markdown,
    /// The same, with the tree drawn from left to right.
    Svg,
    /// The tree alone, for Graphviz.
    Dot,
    /// The tree alone: a header, then a row for each move.
    Csv,
    /// One JSON object, the same in every language.
    Json,
}

impl Explanation {
    /// The explanation in that format.
    pub fn render(&self, format: ExplanationFormat, style: &Style) -> String {
        let phrasing = Phrasing { rules: &self.rules, style };
        match format {
            ExplanationFormat::Text => text::plain(self, phrasing),
            ExplanationFormat::Markdown => text::markdown(self, phrasing),
            ExplanationFormat::Svg => picture::draw(self, phrasing),
            ExplanationFormat::Dot => data::dot(self, phrasing),
            ExplanationFormat::Csv => {
                let mut bytes = Vec::new();
                // Writing to memory does not fail.
                let _ = data::csv(self, phrasing, &mut bytes);
                String::from_utf8_lossy(&bytes).into_owned()
            }
            ExplanationFormat::Json => format!("{}\n", data::json(self, phrasing)),
        }
    }
}
