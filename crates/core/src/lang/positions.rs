//! A file of positions, one a line, as a text editor or a spreadsheet saves it.

use std::cmp::Ordering;

use super::lexer::{self, MINUS_SIGNS, is_digit_group};
use super::text::{self, MEGABYTE};
use crate::error::{Error, Problem};
use crate::msg;

const MAX_BYTES: usize = 256 * MEGABYTE;

/// What spreadsheets put between the thousands.
const GROUPING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Positions to solve in place of the rules' own starts.
#[derive(Clone, Debug)]
pub struct Positions {
    origin: String,
    text: String,
    heaps: Vec<i64>,
    rows: Vec<Row>,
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
    /// A header, blank rows and `#` comments are skipped. Errors refer to the file as `origin`.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self, Error> {
        let mut text = String::new();
        text::push_normalised(&mut text, &text::decode(bytes, MAX_BYTES).map_err(|it| Error::new(it, None))?);
        let (mut heaps, mut rows) = (Vec::new(), Vec::new());
        let is_grouped_column = is_grouped_column(&text);
        let mut first_row = None;
        for (first_byte, line) in text::lines(&text) {
            let (line, before) = (without_comment(line), heaps.len());
            if rows.is_empty() && is_header(line) {
                continue;
            }
            let read = read_row(line, is_grouped_column, &mut heaps).and_then(|()| match heaps.len() > before {
                true => begin_alike(first_row.get_or_insert(line), line),
                false => Ok(()),
            });
            if let Err((problem, part)) = read {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                return Err(Error::new(problem, text::place(origin, &text, start..start + part.len())));
            }
            if heaps.len() > before {
                rows.push(Row { first_byte: first_byte as u32, end: heaps.len() as u32 });
            }
        }
        if rows.is_empty() {
            return Err(Error::new(Problem::new(msg!("no-positions", origin = origin)), None));
        }
        Ok(Self { origin: origin.to_owned(), text, heaps, rows })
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

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '(' | ')' | '[' | ']')
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || is_padding(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Names of columns, as in `a,b` or `heap 1; heap 2`, and not a row with a slip in it, as in `3 4 x`.
fn is_header(line: &str) -> bool {
    let is_number = |word: &str| !word.contains(char::is_alphabetic) && word.contains(|it: char| it.is_ascii_digit());
    let mut cells = line.split([',', ';', '\t']).filter(|cell| words(cell).next().is_some());
    if cells.clone().nth(1).is_some() {
        return !cells.any(|cell| words(cell).all(is_number) || value(cell.trim_matches(is_padding)).is_ok());
    }
    let numbers = words(line).filter(|word| is_number(word)).count();
    let begins_with_digit =
        |word: &str| word.trim_start_matches(MINUS_SIGNS).starts_with(|it: char| it.is_ascii_digit());
    2 * numbers <= words(line).count() && !words(line).next().is_some_and(begins_with_digit)
}

/// `12 345 678`.
fn is_grouped_number(cell: &str) -> bool {
    let mut groups = cell.trim_start_matches(MINUS_SIGNS).split(|it| it == ' ' || GROUPING_SPACES.contains(&it));
    groups.next().is_some_and(|first| matches!(first.len(), 1..=3) && first.bytes().all(|byte| byte.is_ascii_digit()))
        && groups.all(is_digit_group)
}

/// Whether the file is one column of a spreadsheet that groups thousands, so that its spaces separate nothing.
fn is_grouped_column(text: &str) -> bool {
    let rows = text.lines().map(without_comment).skip_while(|line| is_header(line));
    let mut cells = rows.map(|line| line.trim_matches(is_separator)).filter(|cell| !cell.is_empty());
    let has_zeros = |cell: &str| cell.split(GROUPING_SPACES).skip(1).any(|group| group.starts_with('0'));
    let width = |cell: &str| words(cell).count();
    // Rows of three-digit heaps look the same, but have no leading zeros and are all as wide.
    text.contains(GROUPING_SPACES)
        && cells.clone().all(|cell| is_grouped_number(cell) && !cell.contains(' '))
        && (cells.clone().any(has_zeros) || cells.next().is_some_and(|first| cells.any(|it| width(it) != width(first))))
}

fn read_row<'a>(line: &'a str, is_grouped_column: bool, heaps: &mut Vec<i64>) -> Result<(), Fault<'a>> {
    let line = line.trim_matches(is_separator);
    let delimiter = [';', '\t', ','].into_iter().find(|&delimiter| line.contains(delimiter));
    for cell in line.split(delimiter.unwrap_or('\n')) {
        let trimmed = cell.trim_matches(is_separator);
        if trimmed.is_empty() && matches!(delimiter, Some(';' | ',')) {
            return Err((Problem::new(msg!("empty-cell")), cell));
        }
        let has_decimal_comma = trimmed.split_once(',').is_some_and(|(_, rest)| !rest.starts_with(is_padding));
        if has_decimal_comma || (delimiter.is_some() || is_grouped_column) && is_grouped_number(trimmed) {
            heaps.push(value(trimmed)?);
            continue;
        }
        for word in words(trimmed) {
            heaps.push(value(word)?);
        }
    }
    match words(line).skip(1).find(|word| is_digit_group(word) && word.starts_with('0')) {
        Some(group) if !is_grouped_column && !follows_space_in_cell(line, group, delimiter) => {
            let problem = Problem::new(msg!("digit-group", text = text::excerpt(line))).help(msg!("digit-group-help"));
            Err((problem, group))
        }
        _ => Ok(()),
    }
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

fn follows_space_in_cell(line: &str, group: &str, delimiter: Option<char>) -> bool {
    let before = &line[..group.as_ptr().addr() - line.as_ptr().addr()];
    delimiter.is_some_and(|delimiter| !before.trim_end_matches(' ').ends_with(delimiter))
}

fn value(written: &str) -> Result<i64, Fault<'_>> {
    if let Ok(plain) = written.parse() {
        return Ok(plain);
    }
    let refuse = |message| (Problem::new(message), written);
    let digits = written.strip_prefix(MINUS_SIGNS).unwrap_or(written);
    let sign = if digits.len() < written.len() { -1 } else { 1 };
    let digits = digits.replace(char::is_whitespace, "").replace(',', ".");
    let not_whole = || refuse(msg!("not-a-heap", text = text::excerpt(written)));
    // `1.000` may be one or a thousand.
    let is_number = digits.starts_with(|it: char| it.is_ascii_digit()) && lexer::number_length(&digits) == digits.len();
    if !is_number || digits.split_once('.').is_some_and(|(_, fraction)| is_digit_group(fraction)) {
        return Err(not_whole());
    }
    let too_large = || refuse(msg!("heap-too-large", text = text::excerpt(written)));
    let (above, below) = lexer::number_value(&digits).ok_or_else(too_large)?;
    if above % below != 0 {
        return Err(not_whole());
    }
    (sign * above / below).try_into().map_err(|_| too_large())
}
