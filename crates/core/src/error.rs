//! Errors, and the places in the user's text that they point at.

use std::fmt;

use crate::limits::Stop;
use crate::message::{Language, Message};

/// A stretch of the rules' text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// Something wrong with the rules, before its span is turned into a [`Place`].
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub message: Message,
    pub span: Option<Span>,
    pub help: Option<Message>,
}

impl Problem {
    pub fn new(message: Message) -> Self {
        Self { message, span: None, help: None }
    }

    pub fn at(span: Span, message: Message) -> Self {
        Self { message, span: Some(span), help: None }
    }

    pub fn help(self, help: Message) -> Self {
        Self { help: Some(help), ..self }
    }
}

/// Why a computation did not finish: a limit, or a fault in the rules.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Stop(Stop),
    Problem(Box<Problem>),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Problem(Box::new(problem))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        let Details { message, help, span, stop, .. } = *error.0;
        stop.map_or_else(|| Problem { message, span, help }.into(), Self::Stop)
    }
}

impl Halt {
    /// For returning from a [`crate::Game`]. The place is worked out once it is known to matter.
    pub fn into_unplaced_error(self) -> Error {
        match self {
            Self::Stop(stop) => stop.into(),
            Self::Problem(problem) => Error::new(*problem, None),
        }
    }
}

/// Where in the user's text an error is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, or the flag that gave the text.
    pub origin: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// How many characters of that line are at fault.
    pub width: usize,
    /// The whole line.
    pub line_text: String,
}

/// Bad rules or input, or a limit that was reached before there was anything to report.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: Message,
    help: Option<Message>,
    place: Option<Place>,
    /// Kept so that an error can pass through [`crate::Game`] and become a [`Halt`] again.
    span: Option<Span>,
    stop: Option<Stop>,
}

impl Error {
    pub(crate) fn new(problem: Problem, place: Option<Place>) -> Self {
        Self(Box::new(Details { message: problem.message, help: problem.help, place, span: problem.span, stop: None }))
    }

    /// An error of a [`crate::Game`]'s own, with this text in every language.
    pub fn of_game(text: impl fmt::Display) -> Self {
        Self::new(Problem::new(crate::msg!("game-error", text = text.to_string())), None)
    }

    pub(crate) fn with_help(mut self, help: Message) -> Self {
        self.0.help = Some(help);
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Puts its message within another, as that one's `$reason`.
    pub(crate) fn within(mut self, outer: Message) -> Self {
        self.0.message = outer.with("reason", self.0.message);
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// How to put it right, where there is advice to give.
    pub fn help(&self) -> Option<&Message> {
        self.0.help.as_ref()
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The limit that was reached, if the input itself is not at fault.
    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self(Box::new(Details { message: stop.message(), help: None, place: None, span: None, stop: Some(stop) }))
    }
}

impl Stop {
    pub(crate) fn in_json(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
        }
    }

    /// A sentence that names the limit.
    pub fn message(self) -> Message {
        match self {
            Self::Time => crate::msg!("stop-time"),
            Self::Memory => crate::msg!("stop-memory"),
            Self::Cancelled => crate::msg!("stop-cancelled"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(formatter, "{}:{}:{}: ", place.origin, place.line, place.column)?;
        }
        formatter.write_str(&self.message().text(Language::English))?;
        self.help().map_or(Ok(()), |help| write!(formatter, " ({help})"))
    }
}

impl std::error::Error for Error {}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::new(Problem::new(message), None)
    }
}
