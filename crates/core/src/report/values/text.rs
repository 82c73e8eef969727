//! Values for the terminal.

use std::io;

use crate::game::Side;
use crate::message::{Language, Message};
use crate::msg;
use crate::report::page::{Page, Tone};
use crate::solve::{GameValues, StartValue};
use crate::values::canonical::{GameValue, Notation, OutcomeClass};

/// The longest that a value is written on its own, and in a table.
const LENGTH_ALONE: usize = 4000;
const LENGTH_IN_A_TABLE: usize = 120;

pub(super) fn write(values: &GameValues, page: &mut Page) -> io::Result<()> {
    let mut is_cut = false;
    let mut written = |value: &Option<GameValue>, length| {
        let written = value.as_ref().map(|value| value.write(Notation::Plain, length));
        is_cut |= written.as_ref().is_some_and(|written| written.is_cut);
        written.map(|written| written.text)
    };
    let language = page.language;
    let cell = |tone, text: Option<String>| (tone, text.unwrap_or_default());
    if let [start] = &values.starts[..] {
        let stops = start.value.as_ref().map(|value| value.stops().map(|stop| stop.to_string()).join(", "));
        let facts = [
            (msg!("value-start"), Some(start.label()).filter(|label| !label.is_empty())),
            (msg!("value-value"), written(&start.value, LENGTH_ALONE)),
            (msg!("value-genus"), start.genus.clone()),
            (msg!("value-outcome"), Some(outcome(values, start, language).text(language))),
            (msg!("value-stops"), stops),
            (msg!("value-mean"), start.mean().map(ToString::to_string)),
            (msg!("value-temperature"), start.temperature().map(ToString::to_string)),
            (msg!("value-atomic-weight"), written(&start.atomic_weight, LENGTH_ALONE)),
        ];
        let row = |(name, fact): (Message, Option<String>)| {
            Some(vec![(Tone::Faint, name.text(language)), (Tone::Plain, fact?)])
        };
        // The first row of a table is its heading, and this one has none.
        let no_heading = vec![cell(Tone::Plain, None); 2];
        page.columns(&[no_heading].into_iter().chain(facts.into_iter().filter_map(row)).collect::<Vec<_>>(), |_| {
            false
        })?;
    } else {
        let heading = [
            msg!("value-start"),
            msg!("value-outcome"),
            msg!("value-genus"),
            msg!("value-mean"),
            msg!("value-temperature"),
            msg!("value-atomic-weight"),
            msg!("value-value"),
        ];
        let mut rows = vec![heading.map(|name| (Tone::Faint, name.text(language))).to_vec()];
        rows.extend(values.starts.iter().map(|start| {
            let facts = [
                Some(start.label()),
                Some(start.outcome.map_or("?".to_owned(), |outcome| outcome.to_string())),
                start.genus.clone(),
                start.mean().map(ToString::to_string),
                start.temperature().map(ToString::to_string),
                written(&start.atomic_weight, LENGTH_IN_A_TABLE),
                written(&start.value, LENGTH_IN_A_TABLE),
            ];
            facts.map(|fact| cell(Tone::Plain, fact)).to_vec()
        }));
        page.columns(&rows, |_| false)?;
        page.gap();
        let [left, right] = players(values, language);
        let is_partisan =
            values.starts.iter().any(|start| matches!(start.outcome, Some(OutcomeClass::Left | OutcomeClass::Right)));
        page.say(Tone::Faint, msg!("value-legend"))?;
        if is_partisan {
            page.say(Tone::Faint, msg!("value-legend-players", left = left, right = right))?;
        }
    }
    if is_cut {
        page.gap();
        page.say(Tone::Plain, msg!("value-cut"))?;
    }
    Ok(())
}

fn players(values: &GameValues, language: Language) -> [String; 2] {
    let unnamed = || [msg!("value-left"), msg!("value-right")].map(|name| name.text(language));
    values.rules.as_ref().map_or_else(unnamed, |rules| rules.players(language))
}

fn outcome(values: &GameValues, start: &StartValue, language: Language) -> Message {
    let player = |side: Side| players(values, language)[side as usize].clone();
    match start.outcome {
        Some(OutcomeClass::Left) => msg!("value-won-by", class = "L", player = player(Side::First)),
        Some(OutcomeClass::Right) => msg!("value-won-by", class = "R", player = player(Side::Second)),
        Some(OutcomeClass::Next) => msg!("value-won-by-next"),
        Some(OutcomeClass::Previous) => msg!("value-won-by-previous"),
        None => msg!("winner-unknown"),
    }
}
