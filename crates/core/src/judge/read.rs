//! Reading the tests of a judge's input.

use std::ops::Range;

use super::Test;
use super::fields::{Fields, Source};
use crate::error::{Error, Halt, Problem};
use crate::game::Value;
use crate::lang::model::TestCount;
use crate::lang::{Rules, text};
use crate::limits::{Budget, Limits};
use crate::message::Message;
use crate::msg;

const MAX_BYTES: usize = 256 * text::MEGABYTE;

/// A number or a word as a `Value`, then as a cell, and in its start.
const BYTES_PER_ITEM: u64 = 64;

pub(super) struct Input<'a> {
    pub tests: Vec<Test>,
    text: String,
    origin: &'a str,
    /// Where each test begins.
    places: Vec<usize>,
}

/// Goes through the words of the input.
struct Reader<'a> {
    rules: &'a Rules,
    text: &'a str,
    /// The last word that was read.
    last: Range<usize>,
    test_number: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        self.text[self.last.end..].trim_start()
    }

    fn word(&mut self) -> Option<&'a str> {
        let (rest, start) = (self.rest(), self.text.len() - self.rest().len());
        let word = rest.split(char::is_whitespace).next().filter(|word| !word.is_empty())?;
        self.last = start..start + word.len();
        Some(word)
    }

    /// Reads all the tests, and notes where each begins.
    fn tests(&mut self, fields: &mut Fields, places: &mut Vec<usize>) -> Result<Vec<Test>, Halt> {
        let (count, mut tests) = (&self.rules.model().judge.count, Vec::new());
        let promised = match count {
            TestCount::Counted => {
                self.word().and_then(|word| word.parse().ok()).ok_or(Problem::new(msg!("no-test-count")))?
            }
            _ => usize::MAX,
        };
        while tests.len() < promised && (promised < usize::MAX || !self.rest().is_empty()) {
            if matches!(count, TestCount::Until(last) if self.rest().split_whitespace().take(last.len()).eq(last)) {
                return Ok(tests);
            }
            places.push(self.text.len() - self.rest().len());
            self.test_number += 1;
            tests.push(fields.test(self)?);
        }
        match (self.word(), count) {
            (Some(_), _) => Err(Problem::new(msg!("input-goes-on", count = tests.len())).into()),
            (None, TestCount::Until(last)) => Err(Problem::new(msg!("input-lacks-end", words = last.join(" "))).into()),
            (None, TestCount::ToTheEnd) if tests.is_empty() => Err(Problem::new(msg!("input-is-empty")).into()),
            (None, _) => Ok(tests),
        }
    }
}

impl Source for Reader<'_> {
    fn item(&mut self, field: usize, indices: &[usize]) -> Result<Value, Halt> {
        let model = self.rules.model();
        let message = match self.word() {
            Some(word) if model.judge.fields[field].is_word => return Ok(Value::Word(word.to_owned())),
            Some(word) => match word.parse::<i64>() {
                Ok(number) => return Ok(Value::Number(number.into())),
                Err(_) => msg!("input-not-a-number", word = text::excerpt(word)),
            },
            None => msg!("input-ends-early"),
        };
        let name = indices.iter().fold(model.slot_names[field].clone(), |name, index| format!("{name}[{index}]"));
        Err(Problem::new(message.with("name", name).with("test", self.test_number)).into())
    }
}

impl<'a> Input<'a> {
    pub fn new(rules: &Rules, bytes: &[u8], origin: &'a str, limits: &Limits) -> Result<Self, Error> {
        let (mut text, budget, mut places) = (String::new(), Budget::new(limits), Vec::new());
        text::push_normalised(&mut text, &text::decode(bytes, MAX_BYTES).map_err(|problem| Error::new(problem, None))?);
        budget.reserve(text.split_ascii_whitespace().count() as u64 * BYTES_PER_ITEM)?;
        let mut reader = Reader { rules, text: &text, last: 0..0, test_number: 0 };
        match reader.tests(&mut Fields::new(rules, &budget), &mut places) {
            Ok(tests) => Ok(Self { tests, text, origin, places }),
            Err(Halt::Problem(problem)) if problem.span.is_none() => {
                Err(Error::new(*problem, text::place(origin, &text, reader.last)))
            }
            Err(halt) => Err(halt.into_error(rules)),
        }
    }

    pub fn error_at_test(&self, index: usize, reason: Message) -> Error {
        let place = text::place(self.origin, &self.text, self.places[index]..self.text.len());
        Error::new(Problem::new(reason.with("test", index + 1)), place)
    }
}
