//! Questions for Moodle's question bank, in its GIFT and XML formats.
//!
//! Each question of the task is a category, from which a quiz can draw a variant at random. So each repeats the game.

use std::fmt::Write as _;

use super::document::{self, Block};
use super::{blocks_of, heading, key, table_block};
use crate::error::Error;
use crate::msg;
use crate::report::markup::escaped;
use crate::report::strategy::Style;
use crate::report::words::{join, printable};
use crate::task::Variants;

/// Moodle compares a short answer letter by letter, so each of these ways to part numbers is listed.
const SEPARATORS: [&str; 5] = [" ", ", ", ",", "; ", ";"];

pub(super) struct Category {
    path: String,
    questions: Vec<Question>,
}

/// Its texts are HTML.
struct Question {
    name: String,
    text: String,
    feedback: String,
    is_numerical: bool,
    answers: Vec<String>,
}

pub(super) fn categories(variants: &Variants, style: &Style) -> Result<Vec<Category>, Error> {
    let mut categories: Vec<Category> = Vec::new();
    for (variant, number) in variants.list().iter().zip(1_usize..) {
        let statement = variant.prose()?;
        for (index, answer) in variant.answers().iter().enumerate() {
            let (task, numbers) = (printable(&heading(answer, style)), answer.values().unwrap_or_default().concat());
            let text = [&statement.game, &statement.questions[index]].map(|paragraphs| blocks_of(paragraphs, style));
            let feedback = variant.solution.iter().flat_map(|solution| {
                table_block(solution, style).into_iter().chain(variant.reasoning(solution, index, style))
            });
            let question = Question {
                name: msg!("variants-question-name", task = &task, number = number).text(style.language),
                text: document::html(&text.concat()),
                // Moodle removes pictures that stand within a text.
                feedback: document::html(&Vec::from_iter(feedback.map(Block::without_picture))),
                is_numerical: numbers.len() == 1,
                answers: match numbers.len() {
                    0 | 1 => vec![key(answer, style)],
                    _ => SEPARATORS.map(|separator| join(&numbers, separator)).to_vec(),
                },
            };
            if index == categories.len() {
                // One slash parts a category from its parent.
                categories.push(Category { path: task.replace('/', "//"), questions: Vec::new() });
            }
            categories[index].questions.push(question);
        }
    }
    if categories.is_empty() { Err(msg!("variants-no-questions").into()) } else { Ok(categories) }
}

pub(super) fn gift(categories: &[Category]) -> String {
    let mut out = String::new();
    for Category { path, questions } in categories {
        let _ = writeln!(out, "$CATEGORY: {path}\n");
        for Question { name, text, feedback, is_numerical, answers } in questions {
            let answers = match is_numerical {
                true => format!("#{}", answers[0]),
                false => join(answers.iter().map(|answer| format!("={}", gift_text(answer))), " "),
            };
            let feedback = if feedback.is_empty() { String::new() } else { format!(" ####{}", gift_text(feedback)) };
            let _ = writeln!(out, "::{}::[html]{}{{{answers}{feedback}}}\n", gift_text(name), gift_text(text));
        }
    }
    out
}

fn gift_text(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\n' => r"\n".to_owned(),
        '~' | '=' | '#' | '{' | '}' | ':' | '\\' => format!(r"\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}

pub(super) fn xml(categories: &[Category]) -> String {
    let text = |text: &str| format!("<text>{}</text>", join(text.lines().map(escaped), "\n"));
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    for Category { path, questions } in categories {
        let path = text(&format!("$course$/{path}"));
        let _ = writeln!(out, "<question type=\"category\">\n  <category>{path}</category>\n</question>");
        for question in questions {
            let (kind, tolerance) =
                if question.is_numerical { ("numerical", "<tolerance>0</tolerance>") } else { ("shortanswer", "") };
            let _ = writeln!(out, "<question type=\"{kind}\">\n  <name>{}</name>", text(&question.name));
            let _ = writeln!(out, "  <questiontext format=\"html\">{}</questiontext>", text(&question.text));
            let _ = writeln!(out, "  <generalfeedback format=\"html\">{}</generalfeedback>", text(&question.feedback));
            for answer in &question.answers {
                let _ = writeln!(out, "  <answer fraction=\"100\">{}{tolerance}</answer>", text(answer));
            }
            out += "</question>\n";
        }
    }
    out + "</quiz>\n"
}
