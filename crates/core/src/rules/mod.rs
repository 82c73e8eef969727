//! From text to checked rules.

pub(crate) mod expr;
pub(crate) mod model;

use std::sync::Arc;

use crate::error::{Error, Problem, Span};
use model::Model;

/// A game's rules, checked. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    model: Arc<Model>,
    text: Arc<str>,
}

impl Rules {
    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn whole_text(&self) -> &str {
        &self.text
    }

    pub(crate) fn text_at(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub(crate) fn error(&self, problem: Problem) -> Error {
        Error::new(problem, None)
    }
}
