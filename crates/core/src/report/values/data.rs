//! Values as JSON, CSV and LaTeX.

use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};

use crate::game::Value;
use crate::limits::Stop;
use crate::message::Language;
use crate::msg;
use crate::report::sheet::Sheet;
use crate::report::words::printable;
use crate::solve::{GameValues, StartValue};
use crate::values::canonical::{GameValue, Notation, Written};

/// The most that a spreadsheet's cell holds.
const LENGTH_IN_A_SHEET: usize = 32_000;
const LENGTH_IN_LATEX: usize = 20_000;

fn written(value: &Option<GameValue>, notation: Notation, length: usize) -> Option<Written> {
    value.as_ref().map(|value| value.write(notation, length))
}

/// The fields that are text or missing, and whether a value among them is cut.
fn fields(start: &StartValue, length: usize) -> ([(&'static str, Option<String>); 6], bool) {
    let values = [&start.value, &start.atomic_weight].map(|value| written(value, Notation::Plain, length));
    let is_cut = values.iter().flatten().any(|written| written.is_cut);
    let [value, atomic_weight] = values.map(|written| written.map(|written| written.text));
    let fields = [
        ("value", value),
        ("outcome", start.outcome.map(|outcome| outcome.to_string())),
        ("mean", start.mean().map(ToString::to_string)),
        ("temperature", start.temperature().map(ToString::to_string)),
        ("atomic_weight", atomic_weight),
        ("genus", start.genus.clone()),
    ];
    (fields, is_cut)
}

pub(super) fn json(values: &GameValues, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"starts\": [")?;
    for (index, start) in values.starts.iter().enumerate() {
        let parameters: Map<_, _> =
            start.parameters.iter().map(|(name, value)| (name.clone(), value.to_json())).collect();
        let position = values.rules.as_ref().map(|_| start.position.iter().map(Value::to_json).collect::<Json>());
        let (fields, is_cut) = fields(start, GameValue::DISPLAYED_LENGTH);
        let mut object = json!({"params": parameters, "position": position});
        fields.into_iter().for_each(|(name, text)| object[name] = json!(text));
        object["stops"] = json!(start.value.as_ref().map(|value| value.stops().map(|stop| stop.to_string())));
        object["cut"] = is_cut.into();
        write!(out, "{}\n{object}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "],\n\"stopped\": {}}}", json!(values.stop().map(Stop::in_json)))
}

pub(super) fn csv(values: &GameValues, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let names = fields(&StartValue::default(), 0).0.map(|(name, _)| name);
    let header: Vec<String> = ["start"].into_iter().chain(names).chain(["cut"]).map(String::from).collect();
    let labels: Vec<String> = values.starts.iter().map(StartValue::label).collect();
    let mut sheet = Sheet::new(out, &header, &labels, language)?;
    for (start, label) in values.starts.iter().zip(labels) {
        let (fields, is_cut) = fields(start, LENGTH_IN_A_SHEET);
        for text in [label].into_iter().chain(fields.map(|(_, text)| text.unwrap_or_default())) {
            sheet.number_or_text(&text)?;
        }
        sheet.number(Some(u8::from(is_cut)))?;
        sheet.end_row()?;
    }
    sheet.finish()
}

pub(super) fn latex(values: &GameValues, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let mut is_cut = false;
    let mut formula = |start: &StartValue| match (written(&start.value, Notation::Latex, LENGTH_IN_LATEX), &start.genus)
    {
        (Some(written), _) => {
            is_cut |= written.is_cut;
            format!("${}$", written.text)
        }
        (None, Some(genus)) => format!("${}}}$", genus.replace('^', "^{")),
        (None, None) => "?".to_owned(),
    };
    if let [start] = &values.starts[..] {
        writeln!(out, "{}", formula(start))?;
    } else {
        let is_misere = values.starts.iter().any(|start| start.genus.is_some());
        let [start, value] = [msg!("value-start"), if is_misere { msg!("value-genus") } else { msg!("value-value") }];
        writeln!(out, "\\begin{{tabular}}{{ll}}\n{} & {} \\\\\n\\hline", start.text(language), value.text(language))?;
        for start in &values.starts {
            writeln!(out, r"\texttt{{{}}} & {} \\", escaped(&start.label()), formula(start))?;
        }
        writeln!(out, r"\end{{tabular}}")?;
    }
    if is_cut { writeln!(out, "% {}", msg!("value-cut").text(language)) } else { Ok(()) }
}

fn escaped(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '"' => format!(r"\symbol{{{}}}", letter as u32),
        _ => letter.to_string(),
    };
    printable(text).chars().map(escaped).collect()
}
