//! The result of a stress test, as text and as JSON.

use serde_json::json;

use super::words::printable;
use crate::judge::{Finding, Reply, Stress};
use crate::message::{Language, Message};
use crate::msg;

const MAX_SHOWN_LINES: usize = 50;

impl Stress {
    /// The finding, or how many tests were passed.
    pub fn render(&self, language: Language) -> String {
        let sentence = |message: Message| message.text(language) + "\n";
        let Some(Finding { input, expected, got, winning_move }) = &self.finding else {
            let skipped = (self.skipped > 0).then(|| sentence(msg!("stress-skipped", count = self.skipped)));
            return sentence(msg!("stress-passed", count = self.passed)) + &skipped.unwrap_or_default();
        };
        let block = |heading: Message, text: &str, most: usize| {
            let lines = text.trim_end().lines().take(most).map(|line| format!("  {}\n", printable(line)));
            sentence(heading) + &lines.collect::<String>()
        };
        let got = match got {
            Reply::Printed(text) if text.trim().is_empty() => sentence(msg!("stress-got-nothing")),
            Reply::Printed(text) => block(msg!("stress-got"), text, MAX_SHOWN_LINES),
            Reply::Failed(how) => block(msg!("stress-failed"), how, MAX_SHOWN_LINES),
        };
        let winning_move =
            winning_move.as_ref().map(|position| sentence(msg!("single-winning-move", position = position)));
        let blocks =
            [block(msg!("stress-input"), input, usize::MAX), block(msg!("stress-expected"), expected, usize::MAX), got];
        blocks.into_iter().chain(winning_move).collect()
    }

    /// One JSON object. `input`, `expected`, `got`, `failure` and `winning_move` are null without a finding.
    pub fn to_json(&self) -> String {
        let finding = self.finding.as_ref();
        let (got, failure) = match finding.map(|finding| &finding.got) {
            Some(Reply::Printed(text)) => (Some(text.trim_end()), None),
            Some(Reply::Failed(how)) => (Some(""), Some(how.trim_end())),
            None => (None, None),
        };
        let fields = json!({
            "input": finding.map(|finding| &finding.input),
            "expected": finding.map(|finding| &finding.expected),
            "got": got,
            "failure": failure,
            "winning_move": finding.and_then(|finding| finding.winning_move.as_ref()),
            "passed": self.passed,
            "skipped": self.skipped,
        });
        fields.to_string()
    }
}
