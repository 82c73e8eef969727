//! A solution as the web page lays it out.

use serde_json::{Value, json};

use super::{Report, single, text};
use crate::game::Side;
use crate::lang::eval::Compiler;
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::model::Question;
use crate::lang::starts::Start;
use crate::limits::{Budget, Limits};
use crate::message::Language;
use crate::report::page::Page;
use crate::solve::{Answer, Pick, Solution, Winner, nim_summands};

const MAX_ITEMS: usize = 24;
const MAX_ANSWER_CHARACTERS: usize = 5000;
/// So many values of an answer lead to their starts, which are looked for among so many.
const MAX_LINKS: usize = 6;
const MAX_SEARCHED: usize = 1 << 20;

impl Solution {
    /// The answers, who wins which starts, the warnings and the method.
    #[doc(hidden)]
    pub fn view(&self, language: Language) -> Value {
        let wordings = crate::report::strategy::questions(&self.rules, language);
        let answer = |(place, answer): (usize, &Answer)| {
            let mut text = answer.text(language);
            if let Some((end, _)) = text.char_indices().nth(MAX_ANSWER_CHARACTERS) {
                text.truncate(text[..end].rfind(", ").unwrap_or(end));
                text += ", …";
            }
            let taken_from = answer.taken_from(language).map(|set| set.text(language));
            json!({
                "label": answer.label,
                "text": text,
                "question": wordings[place],
                "takenFrom": taken_from,
                "starts": self.named_starts(answer, &self.rules.model().questions[place]),
            })
        };
        let report = Report { language, summary: true, ..Report::default() };
        let winners = lines(language, |page| match self.winners.len() {
            _ if !text::shows_winners(self) => Ok(()),
            1 => single::write(self, &report, page).and_then(|()| single::write_reason(self, page)),
            _ => text::write_winners(self, &Winner::ALL, MAX_ITEMS, page),
        });
        json!({
            "title": self.rules.model().title,
            "players": self.rules.players(language),
            "answers": self.answers.iter().enumerate().map(answer).collect::<Value>(),
            "winners": winners,
            "warnings": self.warnings.iter().map(|warning| warning.text(language)).collect::<Value>(),
            "stop": self.stop.map(|stop| stop.message().text(language)),
            "footer": lines(language, |page| text::write_footer(self, &report, page)),
        })
    }

    /// The start that each number of an answer stands for, and with `after a slip` the moves in which the slip loses.
    /// Empty unless the answer is a few values of a `for` variable, each of which has one start.
    fn named_starts(&self, answer: &Answer, question: &Question) -> Vec<Value> {
        let (Some(values), [Expr { kind: ExprKind::Var(slot), .. }]) = (answer.values(), &question.values[..]) else {
            return Vec::new();
        };
        let lists_values = matches!(answer.pick, Pick::All | Pick::Least(_) | Pick::Greatest(_));
        if !lists_values || !question.groups.is_empty() || values.len() > MAX_LINKS || self.winners.len() > MAX_SEARCHED
        {
            return Vec::new();
        }
        let (mut found, mut start) = (vec![Vec::new(); values.len()], Start::default());
        for run in self.starts.runs.iter().filter(|run| self.starts.lines[run.line].parameters.contains(slot)) {
            for index in run.indices.clone() {
                self.starts.read(run, index, &mut start);
                if let Some(place) = values.iter().position(|value| value[..] == [start.parameters[*slot]]) {
                    found[place].push(index);
                }
            }
        }
        let slip = question.condition.as_ref().and_then(moves_after_slip);
        let link = |(value, indices): (&Vec<i128>, Vec<usize>)| match indices[..] {
            [index] => Some(json!({"text": value[0].to_string(), "nth": index, "slip": slip})),
            _ => None,
        };
        values.iter().zip(found).map(link).collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether so many heaps are independent games, so that one heap's nim values say who wins.
    #[doc(hidden)]
    pub fn is_sum_of(&self, heap_count: usize, limits: &Limits) -> bool {
        let compiler = Compiler::new(&self.rules, &Budget::new(limits));
        let game = (!self.winners.is_empty()).then(|| compiler.game(&self.starts.get(0).parameters).ok());
        game.flatten().and_then(|game| nim_summands(game.integer_heaps()?, heap_count)).is_some()
    }
}

/// The K of a condition that needs `Vanya wins in K after a slip`.
fn moves_after_slip(condition: &Expr) -> Option<i128> {
    match &condition.kind {
        ExprKind::Term(Term::WinsBy { player: Side::Second, moves, after_slip: true, .. }) => moves.constant(),
        ExprKind::And(parts) => parts.iter().find_map(moves_after_slip),
        _ => None,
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
