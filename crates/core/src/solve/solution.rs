//! What solving found, as plain data.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::MethodName;
use super::choices::SampleGame;
use super::method::Effort;
use super::questions::{Pick, Tuple};
use crate::game::{Outcome, Value};
use crate::lang::Rules;
use crate::lang::model::Question;
use crate::lang::starts::Starts;
use crate::limits::Stop;
use crate::message::Message;

/// Who has a winning strategy from a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winner {
    /// It was not settled.
    Unknown,
    /// The player who moves first.
    First,
    /// The other player.
    Second,
    /// Neither.
    Draw,
    /// An ending line holds at the start already.
    Over,
}

impl Winner {
    pub(crate) const ALL: [Self; 5] = [Self::First, Self::Second, Self::Draw, Self::Over, Self::Unknown];

    #[inline]
    pub(crate) fn of(outcome_for_first: Outcome) -> Self {
        match outcome_for_first {
            Outcome::Win => Self::First,
            Outcome::Draw => Self::Draw,
            Outcome::Loss => Self::Second,
        }
    }

    pub(crate) fn count_in(self, winners: &[Self]) -> usize {
        // Counting in bytes lets the compiler take a whole vector of them at a time.
        let count_few = |few: &[Self]| few.iter().fold(0_u8, |count, &winner| count + u8::from(winner == self));
        winners.chunks(192).map(|few| usize::from(count_few(few))).sum()
    }
}

/// The answer to one `ask` line.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) label: String,
    pub(crate) question: String,
    pub(crate) pick: Pick,
    pub(crate) values: Option<Vec<Vec<i128>>>,
    /// The same, if they are not all numbers.
    pub(crate) shown: Option<Vec<Vec<Value>>>,
    /// What follows `for each`. Each of the values begins with a number for each.
    pub(crate) group_names: Vec<String>,
    /// The set that the answer was taken from, and the names of its tuples' members.
    pub(crate) source: BTreeSet<Tuple>,
    pub(crate) source_names: Vec<String>,
    pub(crate) source_is_whole: bool,
    /// Whether it is still met in the upper half of an open range.
    pub(crate) may_go_on: bool,
}

impl Answer {
    /// Whether some start meets the question, it has as many values as it asks for, and no open range may hide more.
    pub(crate) fn is_complete(&self) -> bool {
        let wanted = if let Pick::Least(count) | Pick::Greatest(count) = self.pick { count.max(1) } else { 1 };
        let is_met = !self.source.is_empty() || !self.group_names.is_empty();
        is_met && !self.may_go_on && self.values.as_ref().is_some_and(|values| values.len() >= wanted)
    }

    pub(super) fn unanswered(rules: &Rules, question: &Question, pick: Pick) -> Self {
        Self {
            label: question.label.clone(),
            question: rules.text_at(question.span).split_whitespace().collect::<Vec<_>>().join(" "),
            pick,
            values: None,
            shown: None,
            group_names: question.groups.iter().map(|group| rules.text_at(group.span).to_owned()).collect(),
            source: BTreeSet::new(),
            source_names: Vec::new(),
            source_is_whole: false,
            may_go_on: false,
        }
    }

    /// What stands between `ask` and the colon.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The answer's values in ascending order, each with a number for every expression that the question names,
    /// those after `for each` first.
    /// `None` if a limit left it open.
    pub fn values(&self) -> Option<&[Vec<i128>]> {
        self.values.as_deref()
    }

    /// The same as words, lists and other values. Where a question names such, [`Self::values`] has only their cells.
    pub fn shown_values(&self) -> Option<Vec<Vec<Value>>> {
        let numbers = |row: &Vec<i128>| row.iter().copied().map(Value::Number).collect();
        self.shown.clone().or_else(|| Some(self.values.as_ref()?.iter().map(numbers).collect()))
    }
}

/// What is known about one start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartResult {
    /// The `for` variables of its `start` line, with their values.
    pub params: Vec<(String, i128)>,
    /// Its heaps or cells. [`Rules::show`] gives them as values.
    pub position: Vec<i128>,
    /// Who wins.
    pub winner: Winner,
    /// The winner's own moves when he hurries and the loser delays, if that was computed.
    pub moves_to_win: Option<u32>,
    /// The Sprague-Grundy value, if there is one and it was computed.
    pub grundy: Option<u64>,
    /// In a game with `scoring`, the first player's lead under best play, if it was computed.
    pub score: Option<i64>,
    /// The heaps after a winning first move: a quickest, where lengths are known. With `scoring`, after a best one.
    pub best_move: Option<Vec<i128>>,
    /// The heaps after every winning first move, if they were asked for or were cheap to find.
    pub winning_moves: Option<Vec<Vec<i128>>>,
    /// The heaps after every first move, for a game with prohibitions and few starts.
    pub legal_moves: Option<Vec<Vec<i128>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    pub moves_to_win: Option<u32>,
    pub grundy: Option<u64>,
    pub score: Option<i64>,
    pub best_move: Option<Box<[i128]>>,
    pub more: Option<Box<MoreDetail>>,
}

/// What is found only for a few starts, or on request. Moves are given as the heaps after them.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoreDetail {
    pub legal_moves: Option<Vec<Vec<i128>>>,
    pub winning_moves: Option<Vec<Vec<i128>>>,
    pub heap_values: Option<Vec<u64>>,
    pub sample_game: Option<SampleGame>,
}

/// The winners and answers for a game's rules.
pub struct Solution {
    pub(crate) rules: Rules,
    pub(crate) starts: Arc<Starts>,
    pub(crate) winners: Vec<Winner>,
    /// For each winner, how many more starts were counted without being listed.
    pub(crate) unlisted: [i128; Winner::ALL.len()],
    /// One for each start, or none at all.
    pub(crate) details: Vec<Detail>,
    pub(crate) answers: Vec<Answer>,
    pub(crate) warnings: Vec<Message>,
    pub(crate) methods: Vec<MethodName>,
    pub(crate) effort: Effort,
    pub(crate) seconds: f64,
    pub(crate) stop: Option<Stop>,
}

impl Solution {
    /// How many starts have this winner.
    pub fn count(&self, winner: Winner) -> i128 {
        winner.count_in(&self.winners) as i128 + self.unlisted[winner as usize]
    }

    /// Every start, in written order. There are none where a `count` or a `sum` was over too many to list.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = StartResult> {
        (0..self.winners.len()).map(|index| self.start(index))
    }

    pub(crate) fn start(&self, index: usize) -> StartResult {
        let (start, line) = (self.starts.get(index), &self.starts.lines[self.starts.run_of(index).line]);
        let (names, detail) = (&self.rules.model().slot_names, self.detail(index));
        StartResult {
            params: line.parameters.iter().map(|&slot| (names[slot].clone(), start.parameters[slot])).collect(),
            position: start.heaps,
            winner: self.winners[index],
            moves_to_win: detail.moves_to_win,
            grundy: detail.grundy,
            score: detail.score,
            best_move: detail.best_move.as_deref().map(<[i128]>::to_vec),
            winning_moves: detail.more.as_ref().and_then(|more| more.winning_moves.clone()),
            legal_moves: detail.more.as_ref().and_then(|more| more.legal_moves.clone()),
        }
    }

    pub(crate) fn detail(&self, index: usize) -> &Detail {
        static NONE: Detail = Detail { moves_to_win: None, grundy: None, score: None, best_move: None, more: None };
        self.details.get(index).unwrap_or(&NONE)
    }

    /// The answers, in the order of the `ask` lines.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// What the user should know before he trusts the answers.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The limit that left something unsettled which was asked for.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
