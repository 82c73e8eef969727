//! A solution as the web page lays it out.

use serde_json::{Value, json};

use super::{Report, single, text};
use crate::lang::eval::Compiler;
use crate::limits::{Budget, Limits};
use crate::message::Language;
use crate::report::page::Page;
use crate::solve::{Answer, Solution, Winner, nim_summands};

const MAX_ITEMS: usize = 24;
const MAX_ANSWER_CHARACTERS: usize = 5000;

impl Solution {
    /// The answers, who wins which starts, the warnings and the method.
    #[doc(hidden)]
    pub fn view(&self, language: Language) -> Value {
        let answer = |answer: &Answer| {
            let mut text = answer.text(language);
            if let Some((end, _)) = text.char_indices().nth(MAX_ANSWER_CHARACTERS) {
                text.truncate(text[..end].rfind(", ").unwrap_or(end));
                text += ", …";
            }
            let taken_from = answer.taken_from(language).map(|set| set.text(language));
            json!({"label": answer.label, "text": text, "question": answer.question, "takenFrom": taken_from})
        };
        let report = Report { language, summary: true, ..Report::default() };
        let winners = lines(language, |page| match self.winners.len() {
            // With questions, the winners are an extra, and a part of them would only mislead.
            _ if !self.answers.is_empty() && self.winners.contains(&Winner::Unknown) => Ok(()),
            1 => single::write(self, &report, page),
            _ => text::write_winners(self, &Winner::ALL, MAX_ITEMS, page),
        });
        json!({
            "title": self.rules.model().title,
            "players": self.rules.players(language),
            "answers": self.answers.iter().map(answer).collect::<Value>(),
            "winners": winners,
            "warnings": self.warnings.iter().map(|warning| warning.text(language)).collect::<Value>(),
            "stop": self.stop.map(|stop| stop.message().text(language)),
            "footer": lines(language, |page| text::write_footer(self, &report, page)),
        })
    }

    /// Whether so many heaps are independent games, so that one heap's nim values say who wins.
    #[doc(hidden)]
    pub fn is_sum_of(&self, heap_count: usize, limits: &Limits) -> bool {
        let compiler = Compiler::new(&self.rules, &Budget::new(limits));
        let game = (!self.winners.is_empty()).then(|| compiler.game(&self.starts.get(0).parameters).ok());
        game.flatten().and_then(|game| nim_summands(game.integer_heaps()?, heap_count)).is_some()
    }
}

impl Winner {
    pub(crate) fn view(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
            Self::Over => "over",
            Self::Unknown => "unknown",
        }
    }
}

fn lines(language: Language, write: impl FnOnce(&mut Page) -> std::io::Result<()>) -> Vec<String> {
    let mut bytes = Vec::new();
    // Writing to memory does not fail.
    let _ = write(&mut Page::new(&mut bytes, language, false));
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}
