//! From a line to its cells, and from those to heaps.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::number::{self, GROUPING_SPACES, is_grouped};
use super::{Fault, without_comment};
use crate::error::Problem;
use crate::lang::lexer::is_digit_group;
use crate::lang::text;
use crate::msg;

/// The first of these that a line has is its delimiter.
const DELIMITERS: [char; 3] = [';', '\t', ','];
const ANY_SPACE: [char; 3] = [' ', GROUPING_SPACES[0], GROUPING_SPACES[1]];

pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '(' | ')' | '[' | ']' | '=')
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || is_padding(character)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Splits lines as CSV. The cells are parts of the line, quotes and all, so that errors can point at them.
pub(super) struct Splitter<'a> {
    readers: [Reader; 3],
    cells: Vec<&'a str>,
}

impl<'a> Splitter<'a> {
    pub fn new() -> Self {
        Self { readers: DELIMITERS.map(|it| ReaderBuilder::new().delimiter(it as u8).build()), cells: Vec::new() }
    }

    /// The delimiter and the cells. Without a delimiter, each word is a cell.
    pub fn cells(&mut self, line: &'a str) -> (Option<char>, &[&'a str]) {
        self.cells.clear();
        let first_in = |part: &str| DELIMITERS.iter().position(|&delimiter| part.contains(delimiter));
        let Some(choice) = first_in(line.trim_matches(is_separator)).or_else(|| first_in(line)) else {
            self.cells.extend(line.split_whitespace());
            return (None, &self.cells);
        };
        let (reader, mut unquoted) = (&mut self.readers[choice], [0; 64]);
        let (mut start, mut at) = (0, 0);
        reader.reset();
        while at < line.len() {
            let (result, read, _) = reader.read_field(&line.as_bytes()[at..], &mut unquoted);
            at += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                self.cells.push(&line[start..at - 1]);
                start = at;
            }
        }
        self.cells.push(&line[start..]);
        (Some(DELIMITERS[choice]), &self.cells)
    }
}

pub(super) struct RowReader<'a> {
    splitter: Splitter<'a>,
    index_column: Option<usize>,
    /// Whether the file is one column of a spreadsheet that groups thousands, so that its spaces separate nothing.
    is_grouped_column: bool,
    /// Whether whole rows stand in quotes, as in `"3,4,5"`, so that `"1,233"` alone is two heaps.
    has_quoted_rows: bool,
    /// The first number that may have been rounded.
    pub doubt: Option<Fault<'a>>,
}

impl<'a> RowReader<'a> {
    pub fn new(rows: &'a str, index_column: Option<usize>) -> Self {
        let is_quoted_row = |line: &str| {
            let inner = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inner.is_some_and(|it| it.contains(',') && !it.contains('"') && !is_grouped(it, &[',']))
        };
        Self {
            splitter: Splitter::new(),
            index_column,
            is_grouped_column: is_grouped_column(rows),
            has_quoted_rows: rows.contains('"') && rows.lines().any(is_quoted_row),
            doubt: None,
        }
    }

    /// Adds the line's heaps, and gives the part of it that follows its row number.
    pub fn read(&mut self, mut line: &'a str, heaps: &mut Vec<i64>) -> Result<&'a str, Fault<'a>> {
        let mut add = |written: &'a str, value: Result<i64, Fault<'a>>| {
            if self.doubt.is_none() {
                self.doubt = number::doubt(written);
            }
            value.map(|value| heaps.push(value))
        };
        let (delimiter, cells) = self.splitter.cells(line);
        let is_filled = |cell: &&str| words(cell).next().is_some();
        let row_number = self.index_column.and_then(|column| cells.get(column));
        let mut cells = cells.iter().copied().filter(|cell| !row_number.is_some_and(|it| std::ptr::eq(*it, *cell)));
        let filled_count = cells.clone().filter(is_filled).count();
        let is_alone = filled_count == 1 && row_number.is_none();
        let whole_line = line.trim_matches(is_separator);
        if self.is_grouped_column && filled_count > 0 {
            return add(whole_line, number::value(whole_line)).map(|()| line);
        }
        let (mut read, mut previous) = (0, None::<&str>);
        while let Some(cell) = cells.next().filter(|_| read < filled_count) {
            let inner = cell.trim_matches(is_separator);
            if inner.is_empty() {
                if read > 0 && matches!(delimiter, Some(';' | ',')) {
                    return Err((Problem::new(msg!("empty-cell")), cell));
                }
                continue;
            }
            read += 1;
            let is_quoted = cell.trim_start().starts_with('"') && cell.trim_end().ends_with('"');
            let has_tight_comma = inner.split_once(',').is_some_and(|(_, rest)| !rest.starts_with(is_padding));
            if is_quoted && is_grouped(inner, &[',']) && !(is_alone && self.has_quoted_rows) {
                add(inner, number::value(&inner.replace(',', "")).map_err(|(problem, _)| (problem, inner)))?;
            } else if has_tight_comma && !is_alone
                || delimiter.is_some() && !is_alone && inner.contains(ANY_SPACE) && is_grouped(inner, &ANY_SPACE)
            {
                add(inner, number::value(inner))?;
            } else {
                for word in words(inner) {
                    // `1 000`, `1,000` and `1,00` may be one number.
                    let is_split_off = |before: &str| matches!(delimiter, None | Some(',')) || within(inner, before);
                    let is_fraction = word == "00" && delimiter == Some(',');
                    if (is_fraction || is_digit_group(word) && word.starts_with('0'))
                        && previous.is_some_and(is_split_off)
                    {
                        let problem = Problem::new(msg!("digit-group", text = text::excerpt(whole_line)));
                        return Err((problem.help(msg!("digit-group-help")), word));
                    }
                    add(word, number::value(word))?;
                    previous = Some(word);
                }
            }
        }
        if let Some(cell) = row_number.filter(|_| self.index_column == Some(0)) {
            line = &line[cell.as_ptr().addr() + cell.len() - line.as_ptr().addr()..];
        }
        Ok(line)
    }
}

fn within(cell: &str, word: &str) -> bool {
    cell.as_bytes().as_ptr_range().contains(&word.as_ptr())
}

fn is_grouped_column(rows: &str) -> bool {
    let mut cells =
        rows.lines().map(|line| without_comment(line).trim_matches(is_separator)).filter(|cell| !cell.is_empty());
    let has_zeros = |cell: &str| cell.split(GROUPING_SPACES).skip(1).any(|group| group.starts_with('0'));
    let width = |cell: &str| words(cell).count();
    // Rows of three-digit heaps look the same, but have no leading zeros and are all as wide.
    rows.contains(GROUPING_SPACES)
        && cells.clone().all(|cell| is_grouped(cell, &GROUPING_SPACES))
        && (cells.clone().any(has_zeros) || cells.next().is_some_and(|first| cells.any(|it| width(it) != width(first))))
}
