//! A file of positions, one a line, as a text editor or a spreadsheet saves it.

mod cells;
mod header;
mod number;

use std::cmp::Ordering;

use super::text::{self, MEGABYTE};
use super::{Warning, words};
use crate::error::{Error, Problem};
use crate::limits::{Budget, Limits};
use crate::msg;
use cells::{RowReader, is_separator};
use header::Header;

const MAX_BYTES: usize = 256 * MEGABYTE;
/// How many times larger than the file its text can be while it is decoded, unless it is ASCII.
const GROWTH_IN_DECODING: u64 = 3;

/// Positions to solve in place of the rules' own starts.
#[derive(Clone, Debug)]
pub struct Positions {
    origin: String,
    text: String,
    heaps: Vec<i64>,
    rows: Vec<Row>,
    warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    first_byte: u32,
    /// Where its heaps end among all.
    end: u32,
}

/// What is wrong, and the part of the line that it is wrong with.
type Fault<'a> = (Problem, &'a str);

impl Positions {
    /// Reads one position a line. Its heaps stand between spaces, commas, semicolons or tabs.
    /// A header, a column of row numbers, blank rows and `#` comments are skipped. Errors refer to the file as `origin`.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self, Error> {
        Self::from_bytes_within(bytes, origin, &Limits { max_memory: u64::MAX, ..Limits::default() })
    }

    /// The same within the memory limit, against which `bytes` count too.
    pub fn from_bytes_within(bytes: &[u8], origin: &str, limits: &Limits) -> Result<Self, Error> {
        let copies = if bytes.is_ascii() { 2 } else { 2 + GROWTH_IN_DECODING };
        let mut memory = Budget::new(limits).reserve(copies * bytes.len() as u64)?;
        let mut text = String::new();
        text::push_normalised(&mut text, &text::decode(bytes, MAX_BYTES).map_err(|it| Error::new(it, None))?);
        memory.resize((bytes.len() + text.len()) as u64)?;
        let placed = |(problem, part): Fault| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            Error::new(problem, text::place(origin, &text, start..start + part.len()))
        };
        let header = Header::of(&text);
        let mut reader = RowReader::new(&text[header.end..], header.index_column);
        let (mut heaps, mut rows, mut first_row) = (Vec::new(), Vec::new(), None);
        for (offset, line) in text::lines(&text[header.end..]) {
            let (line, before) = (without_comment(line), heaps.len());
            memory.make_room(&mut heaps, line.len() / 2 + 1)?;
            let line = reader.read(line, &mut heaps).map_err(placed)?;
            if heaps.len() > before {
                begin_alike(first_row.get_or_insert(line), line).map_err(placed)?;
                memory.make_room(&mut rows, 1)?;
                rows.push(Row { first_byte: (header.end + offset) as u32, end: heaps.len() as u32 });
            }
        }
        if rows.is_empty() {
            return Err(Error::new(Problem::new(msg!("no-positions", origin = origin)), None));
        }
        let warnings = Vec::from_iter(reader.doubt.map(|doubt| Warning(placed(doubt))));
        let mut positions = Self { origin: origin.to_owned(), text, heaps, rows, warnings };
        if !header.has_names && positions.has_count_lines() {
            let problem = Problem::new(msg!("warning-count-lines")).help(msg!("warning-count-lines-fix"));
            positions.warnings.push(Warning(positions.error(0, problem)));
        }
        positions.warnings.retain(|warning| !warning.place().is_some_and(|at| words::says_intended(&at.line_text)));
        Ok(positions)
    }

    /// Whether some lines seem to count what follows them, as in a contest's input: the tests, or each test's heaps.
    fn has_count_lines(&self) -> bool {
        let is_count = |row: usize, count: usize| self.get(row) == [count as i64];
        let are_counted_from = |first: usize| {
            (self.len() - first).is_multiple_of(2)
                && (first..self.len()).step_by(2).all(|row| is_count(row, self.get(row + 1).len()))
        };
        let is_telling = self.len() > 2 || self.heaps.len() > self.len();
        is_telling
            && (is_count(0, self.len() - 1)
                || are_counted_from(0)
                || is_count(0, self.len() / 2) && are_counted_from(1))
    }

    pub(crate) fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        (self.text.len() + size_of_val(&self.heaps[..]) + size_of_val(&self.rows[..])) as u64
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn get(&self, index: usize) -> &[i64] {
        let start = index.checked_sub(1).map_or(0, |previous| self.rows[previous].end);
        &self.heaps[start as usize..self.rows[index].end as usize]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[i64]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The problem as an error at that position's line.
    pub(crate) fn error(&self, index: usize, problem: Problem) -> Error {
        let start = self.rows[index].first_byte as usize;
        Error::new(problem, text::place(&self.origin, &self.text, start..self.text.len()))
    }
}

fn without_comment(line: &str) -> &str {
    // `#N/A` and `#ЗНАЧ!` are a spreadsheet's failed cells, which must not vanish.
    let is_failed_cell = |rest: &str| {
        let word = rest.split([' ', ',', ';', '\t']).next().unwrap_or_default();
        word.len() > 2 && !word.contains(char::is_lowercase) && word.contains(['/', '!', '?'])
    };
    line.split_once('#').filter(|(_, rest)| !is_failed_cell(rest)).map_or(line, |(before, _)| before)
}

/// A sheet may have empty columns on its left, but a row with more empty cells there than another lacks a heap.
fn begin_alike<'a>(first: &'a str, row: &'a str) -> Result<(), Fault<'a>> {
    let empty_cells =
        |row: &str| row.chars().take_while(|&it| is_separator(it)).filter(|it| matches!(it, ',' | ';')).count();
    match empty_cells(first).cmp(&empty_cells(row)) {
        Ordering::Equal => Ok(()),
        order => Err((Problem::new(msg!("empty-cell")), &if order.is_gt() { first } else { row }[..0])),
    }
}
