//! A constant that is read from a file of data: rows of numbers or words, between commas, semicolons or white space.

use std::sync::Arc;

use super::syntax::{Node, NodeKind};
use super::text;
use crate::error::{Problem, Span};
use crate::msg;

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'(' | b')')
}

/// Gives each cell of a line to `visit`, and says how many there are.
#[inline]
fn for_each_cell(line: &str, offset: usize, mut visit: impl FnMut(&str, Span)) -> usize {
    let (mut count, mut start) = (0, 0);
    for cell in line.as_bytes().split(|&byte| is_separator(byte)) {
        if !cell.is_empty() {
            visit(&line[start..start + cell.len()], Span::of(offset + start..offset + start + cell.len()));
            count += 1;
        }
        start += cell.len() + 1;
    }
    count
}

/// Whether a file holds an expression of the rules language, and not rows.
pub(super) fn is_expression(text: &str) -> bool {
    ["[", "{", "grid(", "bag(", "set("].iter().any(|opening| text.trim_start().starts_with(opening))
}

/// One column is a list, and several are a list of tuples. The value that the rules give the constant, `usual`, says
/// what a single row is, and whether digits are a word.
pub(super) fn constant(document: &str, span: Span, usual: &Node) -> Result<Node, Problem> {
    let member = match &usual.kind {
        NodeKind::List(members) | NodeKind::Members(members) => members.first(),
        _ => None,
    };
    let lines = text::lines(span.text(document)).map(|(at, line)| (span.start as usize + at, line));
    let mut lines = lines.filter(|(_, line)| !line.bytes().all(is_separator)).peekable();
    let is_word = |node: &Node| matches!(node.kind, NodeKind::Word(_));
    let are_words = is_word(member.unwrap_or(usual)) || lines.clone().take(2).all(|(_, line)| !has_only_numbers(line));
    lines.next_if(|(_, header)| !are_words && !header.split([',', ';', '\t', ' ']).any(has_only_numbers));

    let (mut numbers, mut words, mut width, mut fault) = (Vec::new(), Vec::new(), None, None);
    for (offset, line) in lines {
        let count = for_each_cell(line, offset, |cell, span| match cell.parse::<i64>() {
            _ if are_words => words.push(Node { kind: NodeKind::Word(span), span }),
            Ok(number) => numbers.push(number),
            Err(_) => fault = Some(Problem::at(span, msg!("data-not-a-number", word = text::excerpt(cell)))),
        });
        if count != *width.get_or_insert(count) {
            let uneven = msg!("data-uneven-rows", count = count, width = width.unwrap_or(count));
            fault.get_or_insert(Problem::at(Span::of(offset..offset + line.len()), uneven));
        }
        fault.take().map_or(Ok(()), Err)?;
    }
    let (count, span) = (numbers.len() + words.len(), Span { end: span.start, ..span });
    let wants_tuples = member.is_some_and(|member| matches!(member.kind, NodeKind::Tuple(_)));
    let width = width.filter(|&width| width < count || wants_tuples).unwrap_or(1);
    let kind = match usual.kind {
        NodeKind::Number(_) if numbers.len() == 1 => NodeKind::Number(numbers[0].into()),
        NodeKind::Word(_) if count == 1 => words.remove(0).kind,
        _ if !numbers.is_empty() => NodeKind::Table(Arc::from(numbers), width),
        _ if width == 1 => NodeKind::List(words),
        _ => {
            NodeKind::List(words.chunks(width).map(|row| Node { kind: NodeKind::Tuple(row.to_vec()), span }).collect())
        }
    };
    Ok(Node { kind, span })
}

fn has_only_numbers(line: &str) -> bool {
    let mut all = true;
    for_each_cell(line, 0, |cell, _| {
        all &= cell.parse::<f64>().is_ok() && cell.contains(|it: char| it.is_ascii_digit())
    }) > 0
        && all
}
