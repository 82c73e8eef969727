//! Nim values for programs: JSON, CSV and b-files.

use std::io::{self, Write};

use serde_json::json;

use crate::limits::Stop;
use crate::solve::NimSequence;

const ZEROS_LISTED: usize = 100;
const BUFFER_BYTES: usize = 1 << 16;

pub(super) fn json(sequence: &NimSequence, with_values: bool, out: &mut dyn Write) -> io::Result<()> {
    let ((max, max_at), repeat) = (sequence.max(), sequence.period());
    let summary = json!({
        "max": max,
        "max_at": max_at,
        "period": repeat.map(|repeat| repeat.period),
        "preperiod": repeat.map(|repeat| repeat.preperiod),
        "zero_count": sequence.zero_count(),
        "first_zeros": sequence.zeros().take(ZEROS_LISTED).collect::<Vec<_>>(),
        "last_zero": sequence.last_zero(),
        "last_heap": sequence.last_heap(),
        "stopped": sequence.stop().map(Stop::in_json),
    });
    if !with_values {
        return writeln!(out, "{summary}");
    }
    let mut digits = itoa::Buffer::new();
    stream(sequence, out, |heap, value, bytes| {
        bytes.extend_from_slice(if heap == 0 { b"{\"values\":[" } else { b"," });
        bytes.extend_from_slice(digits.format(value).as_bytes());
    })?;
    writeln!(out, "],{}", &summary.to_string()[1..])
}

/// A line for each heap, with its value after the separator.
pub(super) fn rows(sequence: &NimSequence, separator: u8, out: &mut dyn Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    stream(sequence, out, |heap, value, bytes| {
        for (number, after) in [(heap, separator), (value, b'\n')] {
            bytes.extend_from_slice(digits.format(number).as_bytes());
            bytes.push(after);
        }
    })
}

fn stream(
    sequence: &NimSequence,
    out: &mut dyn Write,
    mut append: impl FnMut(u64, u64, &mut Vec<u8>),
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for (heap, value) in (0..).zip(sequence.iter()) {
        append(heap, value, &mut bytes);
        if bytes.len() >= BUFFER_BYTES {
            out.write_all(&bytes)?;
            bytes.clear();
        }
    }
    out.write_all(&bytes)
}
