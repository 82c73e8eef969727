//! Writing theorems as certificates.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};

use super::plan::Plan;
use super::theorem::Theorem;
use crate::error::Halt;
use crate::game::DynGame;
use crate::lang::starts::{GameStarts, StartReader};
use crate::proof::accepts_automaton;
use crate::solve::MethodName;
use crate::solve::certify::Draft;

pub(in crate::solve) fn certify(
    starts: &GameStarts<DynGame>,
    used: &[MethodName],
    draft: &mut Draft,
) -> Result<(), Halt> {
    let Some(game) = starts.game.integer_heaps().filter(|_| used.contains(&MethodName::Automaton)) else {
        return Ok(());
    };
    let (mut by_heap_count, mut reader) = (BTreeMap::<usize, Vec<usize>>::new(), StartReader::default());
    for index in draft.open(starts)? {
        by_heap_count.entry(starts.all.run_of(index).heap_count).or_default().push(index);
    }
    for (heap_count, mut indices) in by_heap_count {
        let Some(plan) = Plan::prove_any(game, heap_count)? else { continue };
        let mut text = format!("{} {heap_count}", if plan.sum.is_some() { "values" } else { "outcomes" });
        plan.theorems.iter().for_each(|theorem| write_theorem(theorem, &mut text));
        if accepts_automaton(&starts.game, &text)? {
            indices.retain(|&index| plan.verdict(reader.read(starts, starts.all.run_of(index), index)).is_some());
            draft.take_back();
            draft.line(format_args!("automaton {text}"))?;
            draft.claim(&indices)?;
        }
    }
    Ok(())
}

fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn write_theorem(Theorem { dfa, game, ranking, .. }: &Theorem, text: &mut String) {
    let [recurrence, places] = [dfa.system.recurrence, dfa.system.first_places].map(|numbers| joined(numbers, ","));
    let _ = write!(text, "\ndigits {recurrence} {places} {}", joined(&game.least, ","));
    for (state, output) in (0..).zip(&dfa.outputs) {
        let _ = write!(text, "\nstate {output} {}", joined(dfa.row(state), " "));
    }
    let _ = write!(text, "\nrank {}", ranking.plies);
    for measure in &ranking.measures {
        let _ = write!(text, " {}", joined(measure.iter().map(|weights| joined(weights, ",")), "/"));
    }
}
