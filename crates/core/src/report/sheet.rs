//! CSV that a spreadsheet opens as it was meant.

use std::io::{self, Write};

use crate::game::Value;
use crate::lang::Shown;
use crate::message::Language;
use crate::msg;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A spreadsheet rounds a number that has more digits.
const MAX_DIGITS: usize = 15;

/// The one that Excel expects where the language is spoken.
pub(crate) fn separator(language: Language) -> u8 {
    msg!("csv-separator").text(language).bytes().next().unwrap_or(b',')
}

fn would_be_rounded(field: &str) -> bool {
    let digits = field.strip_prefix('-').unwrap_or(field);
    digits.len() > MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
}

impl<'a> Sheet<'a> {
    /// `texts` are the words that the rows may hold. Excel needs a mark to read any but ASCII, and scripts prefer none.
    pub fn new(out: &'a mut dyn Write, header: &[String], texts: &[String], language: Language) -> io::Result<Self> {
        if header.iter().chain(texts).any(|text| !text.is_ascii()) {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut sheet = Self { writer: csv::WriterBuilder::new().delimiter(separator(language)).from_writer(out) };
        header.iter().try_for_each(|name| sheet.text(name))?;
        sheet.end_row()?;
        Ok(sheet)
    }

    /// Text that a spreadsheet would take for a formula gets an apostrophe in front.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            self.field(&format!("'{text}"))
        } else {
            self.field(text)
        }
    }

    pub fn number(&mut self, number: Option<impl Into<i128>>) -> io::Result<()> {
        self.field(number.map(|number| number.into().to_string()).as_deref().unwrap_or(""))
    }

    /// One heap of a number is a number, and anything else is text.
    pub fn value(&mut self, value: Option<Value>) -> io::Result<()> {
        match value {
            Some(Value::Number(number)) => self.number(Some(number)),
            other => self.text(&other.map(|value| value.to_string()).unwrap_or_default()),
        }
    }

    pub fn position(&mut self, position: Option<Shown>) -> io::Result<()> {
        self.number_or_text(&position.map(|position| position.to_string()).unwrap_or_default())
    }

    pub fn number_or_text(&mut self, text: &str) -> io::Result<()> {
        match text.parse::<i128>() {
            Ok(number) => self.number(Some(number)),
            Err(_) => self.text(text),
        }
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// A number too long for a spreadsheet is made text by an apostrophe.
    fn field(&mut self, field: &str) -> io::Result<()> {
        let marked = would_be_rounded(field).then(|| format!("'{field}"));
        self.writer.write_field(marked.as_deref().unwrap_or(field)).map_err(io_error)
    }
}

/// Keeps the kind of a failure to write, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
