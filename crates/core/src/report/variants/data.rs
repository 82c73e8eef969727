//! Variants as JSON and CSV, and as the web page shows them.

use std::io;

use serde_json::{Map, Value, json};

use super::document::{self, Block};
use super::{blocks_of, heading, key, table_block};
use crate::limits::Stop;
use crate::message::Message;
use crate::report::sheet::Sheet;
use crate::report::strategy::Style;
use crate::task::{Variant, Variants};

fn constants(variant: &Variant) -> Map<String, Value> {
    variant.constants().iter().map(|(name, value)| (name.clone(), json!(value))).collect()
}

pub(super) fn json(variants: &Variants, style: &Style) -> Value {
    let variant = |variant: &Variant| {
        let answers: Map<_, _> = variant.answers().iter().map(|it| (it.label().to_owned(), it.to_json())).collect();
        json!({
            "constants": constants(variant),
            "statement": variant.statement(style).ok(),
            "answers": answers,
            "solution": variant.solution_blocks(style).map(|blocks| document::text(&blocks)),
        })
    };
    let warnings = variants.warnings().chain(variants.why_no_statement().map(|error| error.message()));
    json!({
        "variants": variants.list().iter().map(variant).collect::<Value>(),
        "warnings": warnings.map(Message::to_string).collect::<Value>(),
        "stopped": variants.stop().map(Stop::in_json),
    })
}

pub(super) fn csv(variants: &Variants, style: &Style) -> String {
    let mut bytes = Vec::new();
    // Writing to memory does not fail.
    let _ = write_csv(variants, style, &mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn write_csv(variants: &Variants, style: &Style, out: &mut dyn io::Write) -> io::Result<()> {
    let Some(first) = variants.list().first() else { return Ok(()) };
    let mut header = vec!["variant".to_owned()];
    header.extend(first.constants().iter().map(|(name, _)| name.clone()));
    header.extend(first.answers().iter().map(|answer| answer.label().to_owned()).chain(["statement".to_owned()]));
    let statements: Vec<String> = variants.list().iter().map(|it| it.statement(style).unwrap_or_default()).collect();
    let mut sheet = Sheet::new(out, &header, &statements, style.language)?;
    for ((variant, statement), number) in variants.list().iter().zip(&statements).zip(1..) {
        let values = variant.constants().iter().map(|&(_, value)| value);
        [number].into_iter().chain(values).try_for_each(|value| sheet.number(Some(value)))?;
        variant.answers().iter().try_for_each(|answer| sheet.number_or_text(&key(answer, style)))?;
        sheet.text(statement)?;
        sheet.end_row()?;
    }
    sheet.finish()
}

impl Variants {
    /// For the web page. The texts that it calls HTML have the rules' own words escaped.
    #[doc(hidden)]
    pub fn view(&self, style: &Style) -> Value {
        let html = |blocks: Vec<Block>| document::html(&blocks);
        let variant = |variant: &Variant| {
            let (statement, solution) = (variant.statement.as_ref().ok(), variant.solution.as_ref());
            let questions = variant.answers().iter().enumerate().map(|(index, answer)| {
                json!({
                    "label": answer.label(),
                    "heading": heading(answer, style),
                    "html": statement.map(|it| html(blocks_of(&it.questions[index], style))),
                    "answer": key(answer, style),
                    "numbers": answer.values().unwrap_or_default().concat().iter().map(i128::to_string).collect::<Value>(),
                    "solutionHtml": solution.map(|it| html(variant.reasoning(it, index, style))),
                })
            });
            json!({
                "constants": variant.constants().iter().map(|(name, it)| json!([name, it.to_string()])).collect::<Value>(),
                "html": statement.map(|it| html(blocks_of(&it.game, style))),
                "questions": questions.collect::<Value>(),
                "tableHtml": solution.and_then(|it| table_block(it, style)).map(|table| html(vec![table])),
            })
        };
        json!({
            "variants": self.list().iter().map(variant).collect::<Value>(),
            "warnings": self.warnings().map(|warning| warning.text(style.language)).collect::<Value>(),
        })
    }
}
