//! From text to checked rules: `source` -> `lexer` -> `layout` -> `parse` -> `check` -> [`Model`].

mod advice;
mod check;
pub(crate) mod compiled;
mod data;
pub(crate) mod eval;
pub(crate) mod expr;
mod given;
mod graph;
mod layout;
mod lexer;
pub(crate) mod linear;
mod misreading;
pub(crate) mod model;
mod notation;
pub(crate) mod operation;
mod parse;
mod positions;
mod render;
mod source;
pub(crate) mod starts;
pub(crate) mod store;
mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod types;
mod warnings;
mod words;

use std::sync::{Arc, OnceLock};

use given::GivenGame;
pub use graph::MoveGraph;
use layout::Layout;
use model::Model;
pub(crate) use notation::{Part, Shown};
pub use positions::Positions;
use source::Document;
pub use source::Source;
use store::Store;
pub use warnings::Warning;
pub use words::vocabulary;

use crate::error::{Error, Problem, Span};
use crate::game::Value;
use crate::limits::Budget;

/// A game and its starts, from text or from a [`crate::Game`]. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    model: Arc<Model>,
    document: Arc<Document>,
    /// Made at its first use, under that call's limits.
    store: Arc<OnceLock<Arc<Store>>>,
    /// In place of the model's starts and moves.
    given: Option<Arc<GivenGame>>,
}

impl Rules {
    /// Reads rules from their text.
    ///
    /// ```
    /// let error = lastmove_core::Rules::parse("start: 5\nmvoes: -1").unwrap_err();
    /// assert_eq!(error.place().unwrap().line, 2);
    /// ```
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::from_source(&Source::new(text))
    }

    /// Reads rules from a text and the changes to it.
    pub fn from_source(source: &Source) -> Result<Self, Error> {
        Self::from_document(Document::new(source).map_err(|problem| Error::new(problem, None))?)
    }

    /// Reads a condition on the position. The rules that come with it are these, with its text and its variables.
    pub(crate) fn with_condition(&self, text: &str) -> Result<(Self, expr::Expr), Error> {
        let document = self.document.with_claim(text).map_err(|problem| Error::new(problem, None))?;
        let rules = Self::from_document(document)?;
        let mut model = rules.model().clone();
        let condition = model.allowed.pop().expect("a claim is read as the last `allowed` line");
        Ok((rules.with_model(model), condition))
    }

    fn from_document(mut document: Document) -> Result<Self, Error> {
        let mut layout = Layout::of(&document).map_err(|problem| document.error(problem))?;
        document.misreadings = std::mem::take(&mut layout.misreadings);
        let model = parse::file(layout, &document.text)
            .and_then(|file| check::model(file, &document.text))
            .map_err(|problem| document.error(problem))?;
        Ok(Self { model: Arc::new(model), document: Arc::new(document), store: Arc::default(), given: None })
    }

    /// Whether it pays to share the starts among machines. Under `forbid: revisit` each is a search of its own, where
    /// other games fill one table for all; and a question needs all its starts in one place.
    pub fn has_separable_starts(&self) -> bool {
        self.model.bans.revisit && self.model.questions.is_empty()
    }

    /// Other rules whose spans point into the same text.
    pub(crate) fn with_model(&self, model: Model) -> Self {
        Self { model: Arc::new(model), ..self.clone() }
    }

    /// The same rules with a start for each of a judge's tests: a value for each field, test after test.
    pub(crate) fn with_tests(&self, tests: Vec<Value>) -> Self {
        let mut model = self.model().clone();
        let mut unseen: Vec<&Value> = tests.iter().collect();
        while let Some(value) = unseen.pop() {
            match value {
                Value::Word(word) => model.types.letters.extend(word.chars()),
                Value::List(members) | Value::Tuple(members) => unseen.extend(members),
                _ => {}
            }
        }
        model.judge.tests = Some(tests.into());
        Self { store: Arc::default(), ..self.with_model(model) }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    /// What gives the cells of these rules' values their meaning.
    pub(crate) fn value_store(&self, budget: &Budget) -> &Arc<Store> {
        self.store.get_or_init(|| Arc::new(Store::for_rules(self, budget)))
    }

    /// The file and every change to it: equal texts mean equal rules.
    pub(crate) fn whole_text(&self) -> &str {
        &self.document.text
    }

    /// The statements that decide play and the starts, without comments: equal texts mean equal games.
    pub(crate) fn text_of_play(&self) -> String {
        Layout::of(&self.document)
            .map_or_else(|_| self.document.text.clone(), |it| it.text_of_play(&self.document.text))
    }

    /// The length of the text without its files of data.
    pub(crate) fn written_length(&self) -> usize {
        self.document.text.len() - self.document.data_length
    }

    pub(crate) fn text_at(&self, span: Span) -> &str {
        span.text(&self.document.text)
    }

    pub(crate) fn error(&self, mut problem: Problem) -> Error {
        if let ("uneven-division", Some(span)) = (problem.message.key(), problem.span) {
            problem.help = Some(self.rounding_advice(span));
        }
        self.document.error(problem)
    }
}
