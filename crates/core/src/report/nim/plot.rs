//! A plot of nim values, as SVG. A few values are dots; many are counted in a grid of cells, which bounds the file.

use std::fmt::{self, Write as _};
use std::io;

use crate::message::Language;
use crate::msg;
use crate::report::svg;
use crate::solve::NimSequence;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 460.0;
/// The frame of the plot.
const LEFT: f64 = 80.0;
const TOP: f64 = 76.0;
const ACROSS: f64 = 780.0;
const DOWN: f64 = 330.0;
const MOST_DOTS: u64 = 1500;
const COLUMNS: u64 = 260;
const MOST_ROWS: u64 = 110;
/// A cell's shade, and the least share of its column's even spread that earns it.
const SHADES: [(&str, f64); 3] = [("#9dbbdc", 0.0), ("#4f83bd", 0.25), ("#173f6f", 2.0)];
const INK: &str = "#173f6f";

/// The whole numbers from 0 to `last`, each in the middle of its share of `length`.
#[derive(Clone, Copy)]
struct Axis {
    last: u64,
    length: f64,
}

impl Axis {
    fn edge(self, number: u64) -> f64 {
        number as f64 * self.length / (self.last + 1) as f64
    }

    fn middle(self, number: u64) -> f64 {
        self.edge(number) + self.edge(1) / 2.0
    }

    /// Round numbers, at most `most` steps apart from first to last.
    fn ticks(self, most: u64) -> impl Iterator<Item = u64> {
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|step| self.last / step <= most).unwrap_or(u64::MAX);
        (0..=self.last / step).map(move |index| index * step)
    }
}

pub(super) fn write(sequence: &NimSequence, language: Language, out: &mut dyn io::Write) -> io::Result<()> {
    out.write_all(plot(sequence, language).map_err(io::Error::other)?.as_bytes())
}

fn plot(sequence: &NimSequence, language: Language) -> Result<String, fmt::Error> {
    // Beyond a few periods there is nothing new to see.
    let enough = sequence.period().map_or(u64::MAX, |repeat| (2 * repeat.preperiod + 4 * repeat.period).max(200));
    let heaps = Axis { last: sequence.last_heap().min(enough), length: ACROSS };
    let values = Axis { last: sequence.max().0, length: DOWN };
    let heading = super::heading(heaps.last).text(language);
    let facts = sequence.period().map(super::proved_period).into_iter().chain([super::largest_value(sequence)]);
    let facts = facts.map(|fact| fact.text(language)).collect::<Vec<_>>().join(". ");

    let body = &mut String::new();
    writeln!(body, r#"<text x="{LEFT}" y="26" font-size="17" font-weight="bold">{heading}</text>"#)?;
    writeln!(body, r#"<text x="{LEFT}" y="46">{facts}</text>"#)?;
    writeln!(body, r#"<g transform="translate({LEFT} {TOP})" font-size="12">"#)?;
    mark_period(sequence, heaps, language, body)?;
    axes(heaps, values, language, body)?;
    if heaps.last < MOST_DOTS { dots(sequence, heaps, values, body) } else { cells(sequence, heaps, values, body) }?;
    writeln!(body, "</g>")?;
    Ok(svg::document(&heading, [WIDTH, HEIGHT], body))
}

/// Shades the first period, and draws a line where each later one begins if there is room.
fn mark_period(sequence: &NimSequence, heaps: Axis, language: Language, out: &mut String) -> fmt::Result {
    let Some(repeat) = sequence.period() else { return Ok(()) };
    let (x, width) = (heaps.edge(repeat.preperiod), heaps.edge(repeat.period));
    writeln!(out, r##"<rect x="{x:.1}" width="{:.1}" height="{DOWN}" fill="#fde9b8"/>"##, width.max(2.0))?;
    let starts = (repeat.preperiod..=heaps.last).step_by(repeat.period as usize);
    for start in starts.take(if width >= 12.0 { usize::MAX } else { 1 }) {
        let x = heaps.edge(start);
        writeln!(out, r##"<path d="M{x:.1} -4V{DOWN}" stroke="#a86a00" stroke-dasharray="4 3"/>"##)?;
    }
    let anchor = if x > ACROSS / 2.0 { "end" } else { "start" };
    let label = msg!("nim-period-label", period = repeat.period).text(language);
    let x = if x > ACROSS / 2.0 { x + width } else { x };
    writeln!(out, r##"<text x="{x:.1}" y="-8" text-anchor="{anchor}" fill="#7a4d00">{label}</text>"##)
}

fn axes(heaps: Axis, values: Axis, language: Language, out: &mut String) -> fmt::Result {
    for value in values.ticks(10) {
        let y = DOWN - values.middle(value);
        writeln!(out, r##"<path d="M-4 {y:.1}H{ACROSS}" stroke="#000" stroke-opacity=".12"/>"##)?;
        writeln!(out, r#"<text x="-8" y="{:.1}" text-anchor="end">{value}</text>"#, y + 4.0)?;
    }
    for heap in heaps.ticks(if heaps.last < 1000 { 20 } else { 8 }) {
        let x = heaps.middle(heap);
        writeln!(out, r##"<path d="M{x:.1} {DOWN}v5" stroke="#555"/>"##)?;
        writeln!(out, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{heap}</text>"#, DOWN + 19.0)?;
    }
    let [heap, value] = [msg!("nim-heap"), msg!("nim-value")].map(|label| label.text(language));
    writeln!(out, r##"<path d="M0 0V{DOWN}H{ACROSS}" fill="none" stroke="#555"/>"##)?;
    writeln!(out, r#"<text x="{}" y="{}" text-anchor="middle">{heap}</text>"#, ACROSS / 2.0, DOWN + 41.0)?;
    let indent = (30.0 + 8.0 * values.last.to_string().len() as f64).min(LEFT - 11.0);
    writeln!(
        out,
        r#"<text transform="rotate(-90)" x="{}" y="{}" text-anchor="middle">{value}</text>"#,
        -DOWN / 2.0,
        -indent
    )
}

fn dots(sequence: &NimSequence, heaps: Axis, values: Axis, out: &mut String) -> fmt::Result {
    write!(
        out,
        r#"<path stroke="{INK}" stroke-linecap="round" stroke-width="{:.1}" d=""#,
        heaps.edge(1).clamp(2.6, 8.0)
    )?;
    for (heap, value) in (0..=heaps.last).zip(sequence.iter()) {
        write!(out, "M{:.1} {:.1}h0", heaps.middle(heap), DOWN - values.middle(value))?;
    }
    writeln!(out, r#""/>"#)
}

fn cells(sequence: &NimSequence, heaps: Axis, values: Axis, out: &mut String) -> fmt::Result {
    let values_per_row = (values.last + 1).div_ceil(MOST_ROWS);
    let rows = values.last / values_per_row + 1;
    let mut counts = vec![[0_u32; COLUMNS as usize]; rows as usize];
    let columns_per_heap = COLUMNS as f64 / (heaps.last + 1) as f64;
    // Heaps below `numbers` could be too many to visit, and have nothing to show.
    for heap in sequence.lowest_heap()..=heaps.last {
        let row = &mut counts[(sequence.get(heap).unwrap_or(0) / values_per_row) as usize];
        row[((heap as f64 * columns_per_heap) as usize).min(COLUMNS as usize - 1)] += 1;
    }
    let even_spread = 1.0 / (columns_per_heap * rows as f64);
    let shade = |count: &u32| SHADES.iter().rposition(|(_, share)| f64::from(*count) > share * even_spread);
    let mut paths = SHADES.map(|_| String::new());
    for (row, counts) in counts.iter().enumerate() {
        // Where each path's pen is in this row: relative moves are the shortest to write.
        let (mut pens, mut column) = (SHADES.map(|_| None), 0);
        for run in counts.chunk_by(|a, b| shade(a) == shade(b)) {
            if let Some(shade) = shade(&run[0]) {
                let _ = match pens[shade].replace(column + run.len()) {
                    Some(pen) => write!(paths[shade], "m{} 0h{}", column - pen, run.len()),
                    None => write!(paths[shade], "M{column} {row}h{}", run.len()),
                };
            }
            column += run.len();
        }
    }
    let (cell_width, row_height) = (ACROSS / COLUMNS as f64, values.edge(values_per_row));
    let (base, thickness) = (DOWN - row_height / 2.0, (8.0 / row_height).min(1.0));
    writeln!(
        out,
        r#"<g transform="translate(0 {base:.2}) scale({cell_width} -{row_height:.4})" stroke-width="{thickness:.3}" shape-rendering="crispEdges">"#
    )?;
    for ((colour, _), path) in SHADES.iter().zip(paths).filter(|(_, path)| !path.is_empty()) {
        writeln!(out, r#"<path stroke="{colour}" d="{path}"/>"#)?;
    }
    writeln!(out, "</g>")
}
