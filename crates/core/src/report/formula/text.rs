//! A formula for people.

use std::io;

use super::{arrows, live_states};
use crate::game::Side;
use crate::message::Message;
use crate::msg;
use crate::report::page::{Page, Tone};
use crate::report::words::{join, tuple};
use crate::solve::Theorem;
use crate::solve::formula::{Formula, FormulaStatus, MOST_LISTED_HEAPS, Scope, Shape};

/// An automaton with more transitions between its live states is not listed.
const MOST_LISTED_TRANSITIONS: usize = 120;

pub(super) fn write(formula: &Formula, page: &mut Page) -> io::Result<()> {
    match (&formula.claim, formula.status) {
        (Some(claim), status) => write_claim(formula, claim, status, page)?,
        (None, FormulaStatus::None) => return page.say(Tone::Strong, msg!("formula-none")),
        (None, _) => write_rules(formula, page)?,
    }
    if formula.scope == Scope::Starts {
        page.say(Tone::Plain, msg!("formula-of-starts"))?;
    }
    page.gap();
    if let Some(reach) = formula.checked_to() {
        page.say(Tone::Plain, msg!("formula-observed", reach = reach))?;
        if matches!(formula.shape, Shape::AnyHeaps | Shape::List) {
            page.say(Tone::Plain, msg!("formula-observed-heaps", count = MOST_LISTED_HEAPS))?;
        }
    }
    let Some(theorem) = &formula.theorem else { return Ok(()) };
    page.say(Tone::Plain, msg!("formula-proved", states = live_states(theorem).len()))?;
    let has_rules =
        formula.rule().is_some() || !formula.values.is_empty() && formula.values.iter().all(Option::is_some);
    if has_rules {
        return Ok(());
    }
    page.say(Tone::Plain, formula.reading(theorem))?;
    write_automaton(formula, theorem, page)
}

fn loser(formula: &Formula, side: Side, page: &Page) -> Message {
    match formula.is_partisan {
        true => msg!("formula-player", player = formula.rules.player(side, page.language)),
        false => msg!("formula-mover"),
    }
}

fn write_claim(formula: &Formula, claim: &str, status: FormulaStatus, page: &mut Page) -> io::Result<()> {
    let loser = loser(formula, Side::First, page);
    page.say(Tone::Plain, msg!("claim-is", loser = loser.clone(), claim = claim))?;
    let verdict = match (status, &formula.counterexample) {
        (FormulaStatus::Refuted, Some((position, is_lost))) => {
            let mut position = tuple(position);
            if !matches!(formula.shape, Shape::AnyHeaps) {
                position = format!(
                    "{} = {position}",
                    tuple(&Vec::from_iter(formula.rule_arguments.iter().map(|name| &name.0[0])))
                );
            }
            if *is_lost {
                msg!("claim-misses-loss", position = position, loser = loser)
            } else {
                msg!("claim-false-loss", position = position, loser = loser)
            }
        }
        (FormulaStatus::Refuted, None) => msg!("claim-refuted"),
        (FormulaStatus::Proved, _) => msg!("claim-proved"),
        (FormulaStatus::Observed, _) => msg!("claim-observed"),
        (FormulaStatus::None, _) => msg!("claim-untested"),
    };
    page.say(Tone::Strong, verdict)
}

fn write_rules(formula: &Formula, page: &mut Page) -> io::Result<()> {
    for (side, rule) in Side::BOTH.into_iter().zip(&formula.losing) {
        if let Some(rule) = rule {
            page.say(Tone::Plain, msg!("formula-loses-where", loser = loser(formula, side, page)))?;
            page.line(&[(Tone::Plain, "    "), (Tone::Strong, &rule.0[0])])?;
        }
    }
    if formula.theorem.as_ref().is_some_and(|theorem| theorem.value_count().is_some()) {
        page.say(Tone::Plain, msg!("formula-by-values"))?;
    } else if formula.rule().is_none() {
        page.say(Tone::Strong, msg!("formula-only-automaton"))?;
    }
    for (value, rule) in formula.values.iter().enumerate() {
        if let Some(rule) = rule {
            let heading = msg!("formula-value-where", value = value).text(page.language);
            page.line(&[(Tone::Plain, &format!("    {heading} ")), (Tone::Strong, &rule.0[0])])?;
        }
    }
    Ok(())
}

fn write_automaton(formula: &Formula, theorem: &Theorem, page: &mut Page) -> io::Result<()> {
    let (arrows, language) = (arrows(theorem), page.language);
    if arrows.iter().flatten().map(|(_, letters)| letters.len()).sum::<usize>() > MOST_LISTED_TRANSITIONS {
        return Ok(());
    }
    page.say(
        Tone::Plain,
        if theorem.value_count().is_some() { msg!("automaton-run") } else { msg!("automaton-run-or-win") },
    )?;
    page.gap();
    let heading = [msg!("automaton-state"), msg!("automaton-at-end"), msg!("automaton-arrows")];
    let mut rows = vec![heading.map(|title| (Tone::Faint, title.text(language))).to_vec()];
    for (place, (state, arrows)) in live_states(theorem).into_iter().zip(arrows).enumerate() {
        let meaning = formula.meaning(theorem, theorem.dfa.outputs[state as usize], language);
        let arrows = join(arrows.iter().map(|(next, letters)| format!("{} -> {next}", letters.join(" "))), ", ");
        let meaning = meaning.map(|meaning| meaning.text(language)).unwrap_or_default();
        rows.push(vec![(Tone::Plain, place.to_string()), (Tone::Strong, meaning), (Tone::Plain, arrows)]);
    }
    page.columns(&rows, |column| column == 0)
}
