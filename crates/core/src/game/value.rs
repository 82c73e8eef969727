//! A part of a position as people write it. Solving works on cells; results, proofs and checkpoints hold these.

use std::fmt;

use serde_json::Value as Json;

/// A part of a position. It prints as an expression of the rules language.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i128),
    /// A condition's value.
    Truth(bool),
    /// Text.
    Word(String),
    /// Members in order.
    List(Vec<Value>),
    /// A fixed number of members, each of its own type.
    Tuple(Vec<Value>),
    /// Different members, in ascending order.
    Set(Vec<Value>),
    /// A multiset, in ascending order.
    Bag(Vec<Value>),
    /// Rows of letters, equally long.
    Grid(Vec<String>),
    /// What a [`super::Game`] calls something, shown without quotes.
    Name(String),
}

impl Value {
    /// A grid's rows of letters, or a word as one row.
    pub(crate) fn letters(&self) -> Option<Vec<Vec<char>>> {
        match self {
            Self::Word(word) => Some(vec![word.chars().collect()]),
            Self::Grid(rows) => Some(rows.iter().map(|row| row.chars().collect()).collect()),
            _ => None,
        }
    }

    /// A word is a string, a grid a list of its rows, and every other collection a list.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Number(number) => serde_json::json!(number),
            Self::Truth(truth) => (*truth).into(),
            Self::Word(word) | Self::Name(word) => word.as_str().into(),
            Self::Grid(rows) => rows.as_slice().into(),
            Self::List(members) | Self::Tuple(members) | Self::Set(members) | Self::Bag(members) => {
                members.iter().map(Self::to_json).collect()
            }
        }
    }

    /// Reads what [`Self::to_json`] wrote. Every collection comes back as a list.
    pub(crate) fn from_json(json: &Json) -> Option<Self> {
        match json {
            Json::Number(number) => number.as_i128().map(Self::Number),
            Json::Bool(truth) => Some(Self::Truth(*truth)),
            Json::String(word) => Some(Self::Word(word.clone())),
            Json::Array(members) => members.iter().map(Self::from_json).collect::<Option<_>>().map(Self::List),
            Json::Null | Json::Object(_) => None,
        }
    }
}

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            _ => self.to_json().serialize(serializer),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |members: &[Self]| members.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Truth(truth) => truth.fmt(formatter),
            Self::Word(word) if word.contains('"') => write!(formatter, "'{word}'"),
            Self::Word(word) => write!(formatter, "\"{word}\""),
            Self::Name(name) => name.fmt(formatter),
            Self::List(members) => write!(formatter, "[{}]", joined(members)),
            Self::Tuple(members) => write!(formatter, "({})", joined(members)),
            Self::Set(members) => write!(formatter, "{{{}}}", joined(members)),
            Self::Bag(members) => write!(formatter, "bag([{}])", joined(members)),
            Self::Grid(rows) => {
                write!(formatter, "grid([{}])", joined(&rows.iter().cloned().map(Self::Word).collect::<Vec<_>>()))
            }
        }
    }
}
