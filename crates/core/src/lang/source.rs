//! The text of the rules, and what the caller changes in it.

use std::sync::OnceLock;

use super::Warning;
use super::data;
use super::misreading::Misreading;
use super::text::{self, MEGABYTE};
use crate::error::{Error, Place, Problem, Span};

const MAX_BYTES: usize = 16 * MEGABYTE;

/// The text of a rules file, with any constants and statements that replace its own.
///
/// ```
/// use lastmove_core::{Rules, Source};
///
/// let source = Source::new("let N = 10\nstart: N\nmoves: -1").set("N", "41").replace("moves", "-1, -2");
/// assert!(Rules::from_source(&source).is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    origin: String,
    text: String,
    changes: Vec<(Change, String)>,
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    /// Its text is `NAME=VALUE`.
    Set,
    /// The same, for one variant of a task.
    Vary,
    /// Its text is a file of data for a constant.
    Data {
        name: String,
        origin: String,
    },
    Replace(String),
    Drop(String),
    /// A condition to read beside the rules.
    Claim,
}

impl Change {
    fn flag(&self) -> String {
        match self {
            Self::Set => "--set".to_owned(),
            Self::Vary => "--vary".to_owned(),
            Self::Data { name, .. } => format!("--set {name}"),
            Self::Claim => "--claim".to_owned(),
            Self::Replace(keyword) | Self::Drop(keyword) => format!("--{keyword}"),
        }
    }
}

impl Source {
    /// Rules given as text.
    pub fn new(text: &str) -> Self {
        Self { origin: "rules".to_owned(), text: text.to_owned(), changes: Vec::new() }
    }

    /// The contents of a file in UTF-8, UTF-16, Windows-1251, CP866 or KOI8, of 16 MB at most.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let text = text::decode(bytes, MAX_BYTES).map_err(|problem| Error::new(problem, None))?;
        Ok(Self::new(&text))
    }

    /// Gives the name by which errors refer to the text.
    #[must_use]
    pub fn named(self, origin: &str) -> Self {
        Self { origin: origin.to_owned(), ..self }
    }

    /// Replaces the value of a `let` constant. Parsing fails if there is none of that name.
    #[must_use]
    pub fn set(self, name: &str, value: &str) -> Self {
        self.change(Change::Set, format!("{name}={value}"))
    }

    pub(crate) fn vary(self, name: &str, value: i128) -> Self {
        self.change(Change::Vary, format!("{name}={value}"))
    }

    /// Gives a `let` constant the contents of a file: an expression, or rows of numbers or words. One column is a
    /// list, and several are a list of tuples. Errors refer to the file as `origin`.
    pub fn set_from_file(self, name: &str, bytes: &[u8], origin: &str) -> Result<Self, Error> {
        let text = text::decode(bytes, MAX_BYTES).map_err(|problem| Error::new(problem, None))?;
        Ok(match data::is_expression(&text) {
            true => self.set(name, &text),
            false => self.change(Change::Data { name: name.to_owned(), origin: origin.to_owned() }, text.into_owned()),
        })
    }

    /// Drops the text's own statements with this keyword, and adds one that has `text` after the keyword.
    #[must_use]
    pub fn replace(self, keyword: &str, text: &str) -> Self {
        self.change(Change::Replace(keyword.to_owned()), text.to_owned())
    }

    /// Drops all the statements with this keyword that have been given so far.
    #[must_use]
    pub fn without(mut self, keyword: &str) -> Self {
        self.changes.retain(|(change, _)| !matches!(change, Change::Replace(replaced) if replaced == keyword));
        self.change(Change::Drop(keyword.to_owned()), String::new())
    }

    /// The text as it was given, without the changes.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn change(mut self, change: Change, text: String) -> Self {
        self.changes.push((change, text));
        self
    }
}

/// The file and then the flag and text of each change, in one string that every [`Span`] points into.
#[derive(Debug, Default)]
pub(super) struct Document {
    pub text: String,
    origin: String,
    pub file: Span,
    pub changes: Vec<(Change, Span)>,
    /// How many bytes of the text are files of data.
    pub data_length: usize,
    /// Known once the text is laid out.
    pub misreadings: Vec<Misreading>,
    /// Worked out when they are first asked for.
    pub warnings: OnceLock<Vec<Warning>>,
}

impl Document {
    pub fn new(source: &Source) -> Result<Self, Problem> {
        let texts = source.changes.iter().map(|(_, text)| text).chain([&source.text]);
        if texts.map(|text| text.chars().count()).sum::<usize>() > MAX_BYTES {
            return Err(text::too_large(MAX_BYTES));
        }
        let mut document = Self { origin: source.origin.clone(), ..Self::default() };
        document.file = document.push(&source.text);
        source.changes.iter().for_each(|(change, text)| document.add(change.clone(), text));
        Ok(document)
    }

    pub fn with_claim(&self, claim: &str) -> Result<Self, Problem> {
        if claim.len() > MAX_BYTES {
            return Err(text::too_large(MAX_BYTES));
        }
        let (text, origin, changes) = (self.text.clone(), self.origin.clone(), self.changes.clone());
        let mut document =
            Self { text, origin, changes, file: self.file, data_length: self.data_length, ..Self::default() };
        document.add(Change::Claim, claim);
        Ok(document)
    }

    fn add(&mut self, change: Change, text: &str) {
        self.push(&change.flag());
        let span = self.push(text);
        if let Change::Data { .. } = change {
            self.data_length += (span.end - span.start) as usize;
        }
        self.changes.push((change, span));
    }

    fn push(&mut self, text: &str) -> Span {
        let start = self.text.len();
        text::push_normalised(&mut self.text, text);
        let span = Span::of(start..self.text.len());
        self.text.push('\n');
        span
    }

    pub fn error(&self, problem: Problem) -> Error {
        let cause = self.misreadings.iter().find(|misreading| misreading.explains(&problem));
        self.placed(cause.map_or(problem, |misreading| misreading.problem.clone()))
    }

    pub fn placed(&self, problem: Problem) -> Error {
        let place = problem.span.and_then(|span| self.place(span));
        Error::new(problem, place)
    }

    fn place(&self, span: Span) -> Option<Place> {
        let (origin, part) = match self.changes.iter().rfind(|(_, part)| part.start <= span.start) {
            Some((Change::Data { origin, .. }, part)) => (origin.clone(), *part),
            Some((change, part)) => (change.flag(), *part),
            None => (self.origin.clone(), self.file),
        };
        let text = Some(part.text(&self.text)).filter(|_| !self.text.is_empty())?;
        let [start, end] = [span.start, span.end].map(|at| at.saturating_sub(part.start) as usize);
        text::place(&origin, text, start..end)
    }
}

impl Span {
    pub(super) fn of(bytes: std::ops::Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub(super) fn text(self, document: &str) -> &str {
        document.get(self.start as usize..self.end as usize).unwrap_or_default()
    }

    pub(super) fn excerpt(self, document: &str) -> String {
        text::excerpt(self.text(document))
    }

    /// Those of `spans`, which are in the text's order, that begin within this one.
    pub(super) fn select(self, spans: &[Self]) -> &[Self] {
        let [first, end] = [self.start, self.end].map(|at| spans.partition_point(|span| span.start < at));
        &spans[first..end.max(first)]
    }

    /// The empty span just after this one.
    pub(super) fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }
}
