//! Text within HTML, XML and Markdown, where it must stay text.

use super::words::join;

/// For the content of an HTML, SVG or XML element.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these.
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

pub(super) fn markdown_text(text: &str) -> String {
    let after_digits = text.find(|letter: char| !letter.is_ascii_digit());
    let mut result = String::new();
    for (at, letter) in text.char_indices() {
        let begins_block = at == 0 && "#-+=".contains(letter) || Some(at) == after_digits && ".)".contains(letter);
        match letter {
            '<' => result += "&lt;",
            '>' => result += "&gt;",
            '&' => result += "&amp;",
            _ if begins_block || "\\`*_[]|~$".contains(letter) => result.extend(['\\', letter]),
            _ => result.push(letter),
        }
    }
    result
}

/// The first row is the heading.
pub(super) fn markdown_table(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| join(row.iter().map(|cell| format!("| {} ", markdown_text(cell))), "") + "|";
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.insert(1, "| --- ".repeat(rows[0].len()) + "|");
    lines.join("\n")
}

/// Lines to be shown as they stand. After a list, an indented block would become a part of it.
pub(super) fn markdown_verbatim(lines: impl IntoIterator<Item: ToString>) -> String {
    let text = join(lines, "\n");
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    format!("{fence}text\n{text}\n{fence}", fence = "`".repeat(longest_run.max(2) + 1))
}
