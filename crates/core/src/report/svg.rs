//! A picture that grows to fit what is drawn on it. All text goes through here, and stays text.

use std::fmt::Write as _;

use super::strategy::wrapped;
use crate::report::markup::escaped;

pub(crate) const MARGIN: f64 = 20.0;
pub(crate) const FONT_SIZE: f64 = 13.0;
const HEADING_SIZE: f64 = 16.0;
const LINE_HEIGHT: f64 = 19.0;

/// For the first player, then the second: a fill, and an ink that is dark enough to print in grey.
pub(crate) const FILLS: [&str; 2] = ["#e6f4e1", "#a9c9ec"];
pub(crate) const INKS: [&str; 2] = ["#26682b", "#17467c"];

pub(crate) struct Picture {
    title: String,
    body: String,
    right: f64,
    /// Where the next thing goes.
    pub y: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
}

impl Picture {
    /// Begins with a heading, wrapped to `width`.
    pub fn new(title: &str, width: f64) -> Self {
        let mut picture = Self { title: title.to_owned(), body: String::new(), right: 0.0, y: MARGIN - 4.0 };
        let measure = |text: &str| bold_width(text) * HEADING_SIZE / FONT_SIZE;
        for line in wrapped(title, width, measure) {
            picture.y += LINE_HEIGHT + 2.0;
            picture.text(
                MARGIN,
                picture.y - 10.0,
                Anchor::Start,
                &format!(r#" font-size="{HEADING_SIZE}" font-weight="bold""#),
                &line,
            );
            picture.reach(MARGIN + measure(&line));
        }
        picture.y += 8.0;
        picture
    }

    pub fn reach(&mut self, x: f64) {
        self.right = self.right.max(x);
    }

    /// `y` is the middle of the line. `attributes` begins with a space.
    pub fn text(&mut self, x: f64, y: f64, anchor: Anchor, attributes: &str, text: &str) {
        let (anchor, share) = match anchor {
            Anchor::Start => ("", 1.0),
            Anchor::Middle => (r#" text-anchor="middle""#, 0.5),
        };
        if !text.is_empty() {
            self.reach(x + share * if attributes.contains("bold") { bold_width(text) } else { text_width(text) });
            self.add(&format!(r#"<text x="{x:.0}" y="{:.0}"{anchor}{attributes}>{}</text>"#, y + 4.5, escaped(text)));
        }
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [f64; 4], attributes: &str) {
        self.reach(x + width);
        self.add(&format!(r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}"{attributes}/>"#));
    }

    pub fn path(&mut self, steps: &str, attributes: &str) {
        self.add(&format!(r#"<path d="{steps}" fill="none"{attributes}/>"#));
    }

    pub fn paragraph(&mut self, text: &str, width: f64) {
        for line in wrapped(text, width, text_width) {
            self.text(MARGIN, self.y + LINE_HEIGHT / 2.0, Anchor::Start, "", &line);
            self.y += LINE_HEIGHT;
        }
        self.y += 8.0;
    }

    /// Rows in columns. No row is longer than the first.
    pub fn columns(&mut self, rows: &[Vec<String>], has_heading: bool) {
        let mut x = MARGIN + 12.0;
        for column in 0..rows.first().map_or(0, Vec::len) {
            for (index, row) in rows.iter().enumerate().filter(|(_, row)| column < row.len()) {
                let weight = if index == 0 && has_heading { r#" font-weight="bold""# } else { "" };
                self.text(x, self.y + (index as f64 + 0.5) * LINE_HEIGHT, Anchor::Start, weight, &row[column]);
            }
            x += 18.0 + rows.iter().filter_map(|row| row.get(column)).map(|cell| bold_width(cell)).fold(0.0, f64::max);
        }
        self.y += rows.len() as f64 * LINE_HEIGHT + 8.0;
    }

    fn add(&mut self, element: &str) {
        let _ = writeln!(self.body, "{element}");
    }

    pub fn finish(self) -> String {
        let (width, height) = ((self.right + MARGIN).ceil(), (self.y + MARGIN - 8.0).ceil());
        document(&self.title, [width, height], &self.body)
    }
}

/// A whole file, with these elements on a white background.
pub(super) fn document(title: &str, [width, height]: [f64; 2], body: &str) -> String {
    let title = escaped(title);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Arial, Helvetica, sans-serif" font-size="{FONT_SIZE}" fill="#1c1c1c" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

/// The viewer chooses the font, so this errs on the wide side.
pub(crate) fn text_width(text: &str) -> f64 {
    let ems = |letter: char| match letter {
        ' ' | ',' | '.' | ':' | ';' | 'i' | 'l' | 'j' | '\'' => 0.33,
        '(' | ')' | '[' | ']' | '-' | '/' | 'r' | 't' | 'f' => 0.42,
        'm' | 'w' | 'ж' | 'ш' | 'щ' | 'ю' | 'ы' | 'ф' | 'м' | '+' | '=' | '<' | '>' | '#' => 0.9,
        'M' | 'W' | 'Ж' | 'Ш' | 'Щ' | 'Ю' | 'Ы' | 'Ф' | 'М' | '%' | '@' | '\u{2000}'.. => 1.1,
        _ if letter.is_uppercase() || letter == '&' => 0.78,
        _ => 0.64,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

pub(crate) fn bold_width(text: &str) -> f64 {
    text_width(text) * 1.12
}
