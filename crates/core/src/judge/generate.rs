//! Making tests, and writing them as a judge would.
//!
//! A test is made by a list of *picks*, one for each choice on the way: 0 picks the least value of a range, 1 the next.
//! So tests can be listed from the smallest up, drawn at random and shrunk, all without a look at their shape.

use super::answers::plain;
use super::fields::{Choices, Fields, Source};
use super::{Judge, Test};
use crate::error::{Halt, Problem};
use crate::game::Value;
use crate::lang::Rules;
use crate::lang::eval::Progression;
use crate::lang::model::TestCount;
use crate::lang::types::Type;
use crate::msg;

const DEFAULT_NUMBERS: Progression = Progression { first: 1, step: 1, count: 10 };
const MAX_WORD_LENGTH: u128 = 10;
const MAX_PICKS: usize = 2000;

/// A test and how it was made.
#[derive(Clone)]
pub(super) struct Sample {
    pub test: Test,
    /// Each pick, and how many it was made among.
    pub picks: Vec<(u128, u128)>,
}

impl Sample {
    /// Less is smaller.
    pub fn size(&self) -> (usize, u128, Vec<u128>) {
        let picks: Vec<u128> = self.picks.iter().map(|&(pick, _)| pick).collect();
        (picks.len(), picks.iter().fold(0, |sum, &pick| sum.saturating_add(pick)), picks)
    }
}

struct Picker<'a, P> {
    rules: &'a Rules,
    pick: P,
    picks: Vec<(u128, u128)>,
    choices: Choices,
    letters: Vec<String>,
    /// The length of the field's first word, if the others must be as long.
    row_length: Option<u128>,
    /// Whether a range was empty, or the test grew too long.
    has_failed: bool,
}

impl<P: FnMut(usize, u128) -> u128> Picker<'_, P> {
    fn among(&mut self, count: u128) -> Result<u128, Halt> {
        if count == 0 || self.picks.len() == MAX_PICKS {
            self.has_failed = true;
            return Err(Problem::new(msg!("no-tests-made")).into());
        }
        let pick = (self.pick)(self.picks.len(), count).min(count - 1);
        self.picks.push((pick, count));
        Ok(pick)
    }
}

impl<P: FnMut(usize, u128) -> u128> Source for Picker<'_, P> {
    fn begin_field(&mut self, field: usize, fields: &mut Fields) -> Result<(), Halt> {
        let (model, choices) = (self.rules.model(), fields.choices(field)?);
        self.row_length = None;
        self.letters = match &choices {
            _ if !model.judge.fields[field].is_word => Vec::new(),
            Some(Choices::Listed(_, cells)) => {
                cells.iter().map(|&it| plain(&fields.rules().show_cell(&Type::Word, it))).collect()
            }
            _ => model.judge.played_letters.iter().map(char::to_string).collect(),
        };
        self.choices = choices.unwrap_or(Choices::Range(DEFAULT_NUMBERS));
        Ok(())
    }

    fn item(&mut self, field: usize, _: &[usize]) -> Result<Value, Halt> {
        let model = self.rules.model();
        if !model.judge.fields[field].is_word {
            let count = match &self.choices {
                Choices::Range(range) => range.count,
                Choices::Listed(_, numbers) => numbers.len() as u128,
            };
            let pick = self.among(count)?;
            return Ok(Value::Number(match &self.choices {
                Choices::Range(range) => range.nth(pick),
                Choices::Listed(_, numbers) => numbers[pick as usize],
            }));
        }
        let are_words = self.letters.iter().any(|letter| letter.chars().count() > 1);
        let length = match self.row_length {
            _ if are_words => 1,
            Some(length) => length,
            None => 1 + self.among(MAX_WORD_LENGTH)?,
        };
        self.row_length = model.types.heaps.contains(&Type::Grid).then_some(length);
        let letters =
            (0..length).map(|_| self.among(self.letters.len() as u128).map(|pick| self.letters[pick as usize].clone()));
        letters.collect::<Result<_, _>>().map(Value::Word)
    }
}

impl Judge {
    /// `pick` is given the place of a choice and how many it is among. Where no test comes of the picks, they are
    /// given back alone.
    pub(super) fn sample(
        &self,
        fields: &mut Fields,
        pick: impl FnMut(usize, u128) -> u128,
    ) -> Result<Result<Sample, Vec<(u128, u128)>>, Halt> {
        let (picks, letters, choices) = (Vec::new(), Vec::new(), Choices::Range(DEFAULT_NUMBERS));
        let mut picker =
            Picker { rules: &self.rules, pick, picks, choices, letters, row_length: None, has_failed: false };
        match fields.test(&mut picker) {
            Ok(test) if !self.ends_input(&test) => Ok(Ok(Sample { test, picks: picker.picks })),
            Err(halt) if !picker.has_failed && !matches!(&halt, Halt::Problem(problem) if problem.span.is_none()) => {
                Err(halt)
            }
            _ => Ok(Err(picker.picks)),
        }
    }

    fn ends_input(&self, test: &Test) -> bool {
        let TestCount::Until(last) = &self.rules.model().judge.count else { return false };
        plain(&Value::List(test.clone())).split_whitespace().take(last.len()).eq(last)
    }

    /// Numbers that are written side by side in the `input` line share a line. Each list, row and word has its own.
    pub(super) fn input_text(&self, samples: &[Sample]) -> String {
        let (judge, mut text) = (&self.rules.model().judge, String::new());
        if let TestCount::Counted = judge.count {
            text = format!("{}\n", samples.len());
        }
        for Sample { test, .. } in samples {
            for (index, value) in test.iter().enumerate() {
                let rows = match value {
                    Value::List(rows) if judge.fields[index].is_word || judge.fields[index].sizes.len() > 1 => {
                        &rows[..]
                    }
                    _ => std::slice::from_ref(value),
                };
                let shares_line = matches!(test[index..], [Value::Number(_), Value::Number(_), ..])
                    && !self.rules.text_at(judge.fields[index].span.to(judge.fields[index + 1].span)).contains('\n');
                text.extend(rows.iter().map(|row| plain(row) + if shares_line { " " } else { "\n" }));
            }
        }
        if let TestCount::Until(last) = &judge.count {
            text += &(last.join(" ") + "\n");
        }
        text
    }
}

/// Goes through all lists of picks, by ascending sum.
#[derive(Default)]
pub(super) struct Ascending {
    sum: u128,
    /// The picks to make next, with zeros after them.
    next: Vec<u128>,
    /// Whether some pick could have been greater than the sum allowed.
    has_more: bool,
    pub is_over: bool,
}

impl Ascending {
    pub fn pick(&self, place: usize) -> u128 {
        self.next.get(place).copied().unwrap_or(0)
    }

    /// Moves on from the picks that were just made, and says whether they were new.
    pub fn advance(&mut self, made: &[(u128, u128)]) -> bool {
        let mut sum: u128 = made.iter().map(|&(pick, _)| pick).sum();
        let is_new = sum == self.sum;
        for (place, &(pick, count)) in made.iter().enumerate().rev() {
            if pick + 1 < count && sum < self.sum {
                // The last choice has nothing after it to make up the sum.
                let step = if place + 1 == made.len() && made.len() == 1 { self.sum - sum } else { 1 };
                self.next = made[..place].iter().map(|&(pick, _)| pick).chain([pick + step]).collect();
                return is_new;
            }
            self.has_more |= pick + 1 < count;
            sum -= pick;
        }
        *self = Self { sum: self.sum + 1, is_over: !self.has_more, ..Self::default() };
        is_new
    }
}
