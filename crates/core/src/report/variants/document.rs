//! A simple document, as HTML, Markdown or plain text.

use crate::message::Language;
use crate::report::markup::{self, escaped};
use crate::report::words::join;

const STYLE_SHEET: &str = include_str!("sheets.css");

#[derive(Clone)]
pub(super) enum Block {
    Title(String),
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
    /// A caption, and room to write after it.
    Blank(String),
    /// A picture, and the same in letters of one width.
    Figure {
        svg: String,
        text: String,
    },
    Preformatted(String),
}

impl Block {
    pub fn without_picture(self) -> Self {
        if let Self::Figure { text, .. } = self { Self::Preformatted(text) } else { self }
    }
}

/// Each sheet begins a printed page.
pub(super) fn html_page(title: &str, sheets: &[Vec<Block>], language: Language) -> String {
    let body = join(sheets.iter().map(|blocks| format!("<section>\n{}\n</section>\n", html(blocks))), "");
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{STYLE_SHEET}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        language.tag(),
        escaped(title),
    )
}

pub(super) fn html(blocks: &[Block]) -> String {
    let element = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", escaped(text));
    let all = |tag: &str, texts: &[String]| join(texts.iter().map(|text| element(tag, text)), "");
    let block = |block: &Block| match block {
        Block::Title(text) => element("h1", text),
        Block::Heading(text) => element("h2", text),
        Block::Paragraph(text) => element("p", text),
        Block::List(items) => format!("<ul>{}</ul>", all("li", items)),
        Block::Table(rows) => {
            let body = join(rows[1..].iter().map(|row| format!("<tr>{}</tr>\n", all("td", row))), "");
            format!("<table>\n<thead><tr>{}</tr></thead>\n{body}</table>", all("th", &rows[0]))
        }
        Block::Blank(text) => format!("<p class=\"blank\">{}</p>", escaped(text)),
        Block::Figure { svg, .. } => format!("<figure>{svg}</figure>"),
        Block::Preformatted(text) => format!("<pre>{}</pre>", join(text.lines().map(escaped), "\n")),
    };
    join(blocks.iter().map(block), "\n")
}

pub(super) fn markdown(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Title(text) => format!("# {}", markup::markdown_text(text)),
        Block::Heading(text) => format!("## {}", markup::markdown_text(text)),
        Block::Paragraph(text) => markup::markdown_text(text),
        Block::List(items) => join(items.iter().map(|item| format!("- {}", markup::markdown_text(item))), "\n"),
        Block::Table(rows) => markup::markdown_table(rows),
        Block::Blank(text) => format!("{} …………", markup::markdown_text(text)),
        Block::Figure { text, .. } | Block::Preformatted(text) => markup::markdown_verbatim(text.lines()),
    };
    join(blocks.iter().map(block), "\n\n") + "\n"
}

pub(super) fn text(blocks: &[Block]) -> String {
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Title(text) | Block::Heading(text) => lines.extend([String::new(), text.clone()]),
            Block::Paragraph(text) | Block::Blank(text) => lines.push(text.clone()),
            Block::List(items) => lines.extend(items.iter().map(|item| format!("— {item}"))),
            Block::Table(rows) => lines.extend(rows.iter().map(|row| row.join("\t"))),
            Block::Figure { text, .. } | Block::Preformatted(text) => lines.push(text.clone()),
        }
    }
    lines.join("\n")
}
