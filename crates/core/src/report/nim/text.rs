//! Nim values for people: the conclusions, then a table.

use std::io::{self, Write};

use crate::message::{Language, Message};
use crate::msg;
use crate::solve::{NimSequence, Repeat};

const ZEROS_LISTED: usize = 12;
/// A longer table would push the conclusions off the screen for good.
const HEAPS_LISTED: u64 = 1000;
const LINE_WIDTH: usize = 100;

pub(super) fn summary(sequence: &NimSequence, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let stopped = sequence.stop().map(|stop| msg!("nim-stopped", reason = stop.message(), upto = sequence.upto()));
    let facts = [period(sequence), super::largest_value(sequence), zeros(sequence)];
    let mut lines = [super::heading(sequence.last_heap())].into_iter().chain(stopped).chain(facts);
    lines.try_for_each(|line| writeln!(out, "{}", line.text(language)))
}

fn period(sequence: &NimSequence) -> Message {
    sequence.period().map(super::proved_period).unwrap_or_else(|| match sequence.observed_period() {
        Some(Repeat { preperiod, period }) => msg!("nim-period-observed", period = period, preperiod = preperiod),
        None => msg!("nim-period-none"),
    })
}

fn zeros(sequence: &NimSequence) -> Message {
    let count = sequence.zero_count();
    let mut heaps: Vec<String> = sequence.zeros().take(ZEROS_LISTED).map(|heap| heap.to_string()).collect();
    if count > ZEROS_LISTED as u64 {
        heaps.truncate(ZEROS_LISTED - 2);
        heaps.push("...".to_owned());
        heaps.extend(sequence.last_zero().map(|heap| heap.to_string()));
    }
    if count == 0 { msg!("nim-no-zeros") } else { msg!("nim-zeros", count = count, heaps = heaps.join(", ")) }
}

/// A short table is one row of heaps above their values. In a long one a heap is its row plus its column, and the
/// rows are whole periods where these fit, so that the columns show the repetition.
pub(super) fn table(sequence: &NimSequence, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let last = sequence.last_heap().min(HEAPS_LISTED);
    let values: Vec<u64> = sequence.iter().take(last as usize + 1).collect();
    let width = values.iter().max().map_or(1, |largest| largest.to_string().len()).max(2) + 1;
    let [heap, value] = [msg!("nim-heap"), msg!("nim-value")].map(|label| label.text(language));
    let mut row = |label: &str, label_width: usize, cells: &mut dyn Iterator<Item = String>, width: usize| {
        writeln!(out, "{label:>label_width$} |{}", cells.map(|cell| format!("{cell:>width$}")).collect::<String>())
    };
    let label_width = heap.chars().count().max(value.chars().count());
    let room = (LINE_WIDTH - label_width - 2) / (width + 1);
    if values.len() <= room {
        row(&format!("\n{heap:>label_width$}"), 0, &mut (0..=last).map(|heap| heap.to_string()), width)?;
        return row(&value, label_width, &mut values.iter().map(u64::to_string), width);
    }
    let period = sequence.period().map(|repeat| repeat.period as usize).filter(|&period| period <= room);
    let columns = period.map_or(if room >= 20 { 20 } else { 10 }, |period| period * (20 / period).max(1));
    row(&format!("\n{heap:>label_width$}"), 0, &mut (0..columns).map(|column| format!("+{column}")), width + 1)?;
    for (first, cells) in (0..).step_by(columns).zip(values.chunks(columns)) {
        row(&format!("{first}"), label_width, &mut cells.iter().map(u64::to_string), width + 1)?;
    }
    if last < sequence.last_heap() {
        writeln!(out, "{}", msg!("nim-table-cut", last = last).text(language))?;
    }
    Ok(())
}
