//! The lines above the first position, and what they say about the columns.

use super::cells::{Splitter, is_padding, is_separator, words};
use super::{number, without_comment};
use crate::lang::lexer::MINUS_SIGNS;
use crate::lang::text;

/// Names, in lower case and without punctuation, of a column that only numbers the rows.
const INDEX_NAMES: [&str; 15] = [
    "№",
    "#",
    "no",
    "nr",
    "id",
    "index",
    "row",
    "test",
    "case",
    "unnamed0",
    "№пп",
    "номер",
    "тест",
    "№теста",
    "номертеста",
];

#[derive(Default)]
pub(super) struct Header {
    /// The byte at which the positions begin.
    pub end: usize,
    pub has_names: bool,
    /// The cell of each row that is its number, and no heap.
    pub index_column: Option<usize>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        let (mut header, mut splitter, mut names) = (Self { end: text.len(), ..Self::default() }, Splitter::new(), "");
        for (start, line) in text::lines(text) {
            let is_named_hash = line.starts_with("#,") || line.starts_with("#;") || line.starts_with("#\t");
            let line = if is_named_hash { line } else { without_comment(line) };
            if words(line).next().is_none() {
                continue;
            }
            let following = || text[start + line.len()..].lines().nth(1).unwrap_or_default();
            if !is_header(line) && (header.has_names || !is_pandas_default(line, following())) {
                header.end = start;
                header.index_column = header.has_names.then(|| index_column(&mut splitter, names, line)).flatten();
                break;
            }
            // A row of units stands below the names, with as many cells, and has no word in its first.
            let (first, count) = (splitter.cells(line).1.first().copied(), splitter.cells(line).1.len());
            let is_units = count > 1
                && count == splitter.cells(names).1.len()
                && !first.is_some_and(|cell| cell.contains(|it: char| it.is_alphabetic() || "№#".contains(it)))
                && splitter.cells(names).1.iter().all(|cell| words(cell).next().is_some());
            (names, header.has_names) = (if is_units { names } else { line }, true);
        }
        header
    }
}

fn index_column<'a>(splitter: &mut Splitter<'a>, names: &'a str, row: &'a str) -> Option<usize> {
    let plain = |name: &str| -> String {
        name.to_lowercase().chars().filter(|&it| it.is_alphanumeric() || "№#".contains(it)).collect()
    };
    let (cells, columns): (Vec<&str>, Vec<String>) =
        (splitter.cells(row).1.to_vec(), splitter.cells(names).1.iter().map(|it| plain(it)).collect());
    let named = columns.iter().position(|name| INDEX_NAMES.contains(&name.as_str()));
    // pandas and R leave the first name empty, or leave it out.
    let is_unnamed = columns.len() > 1
        && !cells[0].trim_matches(is_separator).is_empty()
        && match cells.len() - columns.len().min(cells.len()) {
            1 => names.starts_with([' ', '"']) && ["0", "1"].contains(&cells[0].trim_matches(is_padding)),
            _ => columns[0].is_empty(),
        };
    named.filter(|_| columns.len() > 1).or(is_unnamed.then_some(0))
}

/// `,0,1`, above a row that begins with its number.
fn is_pandas_default(line: &str, next: &str) -> bool {
    line.starts_with([',', ';', '\t'])
        && !next.starts_with(is_separator)
        && !next.is_empty()
        && (0..).zip(words(line)).all(|(count, word): (u32, _)| word == count.to_string())
}

/// Names of columns, as in `a,b` or `heap 1; heap 2`, and not a row with a slip in it, as in `3 4 x`.
fn is_header(line: &str) -> bool {
    let is_number = |word: &str| !word.contains(char::is_alphabetic) && word.contains(|it: char| it.is_ascii_digit());
    let mut cells = line.split([',', ';', '\t']).filter(|cell| words(cell).next().is_some());
    if cells.clone().nth(1).is_some() {
        return !cells.any(|cell| words(cell).all(is_number) || number::value(cell.trim_matches(is_padding)).is_ok());
    }
    let numbers = words(line).filter(|word| is_number(word)).count();
    let begins_with_digit =
        |word: &str| word.trim_start_matches(MINUS_SIGNS).starts_with(|it: char| it.is_ascii_digit());
    2 * numbers <= words(line).count() && !words(line).next().is_some_and(begins_with_digit)
}
