//! One heap's nim values: whether they say anything about the rules, and how far to show them.

use std::ops::RangeInclusive;

use lastmove_core::{Error, Limits, NimSequence, Rules, SequenceFormat, Solution};
use serde_json::{Value, json};

use crate::text::{localised, written};

/// The values go up to the largest heap among so many first starts, within these bounds.
const STARTS_SCANNED: usize = 10_000;
const LAST_HEAP: RangeInclusive<i128> = 40..=100_000;
/// A period is looked for so far.
const HEAPS_FOR_A_PERIOD: u64 = 2000;
const LISTED_VALUES: usize = 300;

/// `None` where the heaps have no values of their own, or one heap's would only distract from the questions.
pub fn last_heap_of_interest(solution: &Solution, limits: &Limits) -> Option<i128> {
    let positions: Vec<_> = solution.starts().take(STARTS_SCANNED).map(|start| start.position).collect();
    let heap_count = positions.iter().map(Vec::len).max()?;
    let is_telling =
        if heap_count > 1 { solution.is_sum_of(heap_count, limits) } else { solution.answers().is_empty() };
    let largest = positions.into_iter().flatten().max().filter(|_| is_telling)?;
    Some(largest.clamp(*LAST_HEAP.start(), *LAST_HEAP.end()))
}

/// With `seeks_period`, the values go further if that proves a period.
pub fn compute(rules: &Rules, upto: u64, seeks_period: bool, limits: &Limits) -> Result<NimSequence, Error> {
    let mut sequence = NimSequence::compute(rules, upto, limits)?;
    let mut further = upto;
    while seeks_period && sequence.period().is_none() && sequence.stop().is_none() && further < HEAPS_FOR_A_PERIOD {
        further = (2 * further).max(1).next_multiple_of(100);
        match NimSequence::compute(rules, further, limits) {
            Ok(longer) if longer.period().is_some() => sequence = longer,
            Ok(longer) if longer.stop().is_none() => {}
            _ => break,
        }
    }
    Ok(sequence)
}

pub fn view(sequence: &NimSequence, rules: &Rules, limits: &Limits) -> Value {
    let text = |format, language| written(|out| sequence.write(format, language, out));
    let is_allowed = NimSequence::allowed_heaps(rules, LISTED_VALUES as u64, limits).unwrap_or_default();
    let value = |(heap, value): (usize, u64)| is_allowed.get(heap).copied().unwrap_or(true).then_some(value);
    json!({
        "values": sequence.iter().take(LISTED_VALUES).enumerate().map(value).collect::<Vec<Option<u64>>>(),
        "lastHeap": sequence.last_heap(),
        "facts": localised(|style| text(SequenceFormat::TextSummary, style.language).lines().collect()),
        "plot": localised(|style| text(SequenceFormat::Svg, style.language).into()),
    })
}
