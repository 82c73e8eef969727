//! Text as people save it: encodings, line ends, and finding a place in it again.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, KOI8_U, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use crate::error::{Place, Problem};
use crate::msg;

pub(crate) const MEGABYTE: usize = 1 << 20;
const GUESSED_FROM_BYTES: usize = 1 << 16;

pub(super) fn too_large(limit: usize) -> Problem {
    Problem::new(msg!("file-too-large", megabytes = limit / MEGABYTE))
}

pub(crate) fn decode(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>, Problem> {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| guess_encoding(bytes), |(encoding, _)| encoding);
    let unit = if encoding == UTF_16LE || encoding == UTF_16BE { 2 } else { 1 };
    if bytes.len() > limit * unit {
        return Err(too_large(limit));
    }
    let text = encoding.decode_with_bom_removal(bytes).0;
    let has_control_byte = [0, 6, 8].iter().any(|byte| text.as_bytes().contains(byte));
    if has_control_byte || text.starts_with("{\\rtf") || text.starts_with("%PDF") {
        return Err(Problem::new(msg!("not-text")).help(msg!("not-text-help")));
    }
    Ok(text)
}

/// `chardetng` guesses. It knows no UTF-16, and rules out UTF-8 for one stray byte, so those two are seen to first.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of Latin or Cyrillic text is 0 or 4.
    let is_high_half = |offset: usize| {
        let halves = bytes.iter().skip(offset).step_by(2).take(64);
        bytes.len() >= 8 && 4 * halves.clone().filter(|byte| matches!(byte, 0 | 4)).count() > 3 * halves.count()
    };
    // Three letters of CP866 often pass for one Chinese character.
    let is_likely = |character: &char| matches!(character, '\u{80}'..'\u{800}' | '\u{2000}'..'\u{2400}');
    let valid_letters = || bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(is_likely);
    let stray_bytes: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    match (is_high_half(0), is_high_half(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if valid_letters().take(stray_bytes).count() == stray_bytes => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(1)..];
            detector.feed(&sample[..sample.len().min(GUESSED_FROM_BYTES)], true);
            // From a few letters it may guess a Latin alphabet, in which no keyword is written.
            let guess = detector.guess(Some(b"ru"), Utf8Detection::Deny);
            if [IBM866, KOI8_U].contains(&guess) { guess } else { WINDOWS_1251 }
        }
    }
}

/// Appends the text with every line end as `\n`, and without the characters that nobody can see.
pub(crate) fn push_normalised(out: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')) {
        return out.push_str(text);
    }
    let mut previous = '\0';
    for character in text.chars() {
        match (previous, character) {
            ('\r', '\n') => {}
            (_, '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}') => out.push('\n'),
            (_, '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}') => {}
            // macOS writes `й` and `ё` as a base and an accent. Other alphabets stay as they are, since stored
            // checkpoints hold a digest of this text.
            ('А'..='я', '\u{306}' | '\u{308}') => match unicode_normalization::char::compose(previous, character) {
                Some(letter) => {
                    out.pop();
                    out.push(letter);
                }
                None => out.push(character),
            },
            _ => out.push(character),
        }
        previous = character;
    }
}

/// Each line of the text, with the byte at which it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

pub(crate) fn place(origin: &str, text: &str, bytes: Range<usize>) -> Option<Place> {
    let (before, after) = text.split_at_checked(bytes.start)?;
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let rest_of_line = after.split('\n').next()?;
    Some(Place {
        origin: origin.to_owned(),
        line: before.matches('\n').count() + 1,
        column: before[line_start..].chars().count() + 1,
        width: rest_of_line.char_indices().take_while(|(at, _)| *at < bytes.len()).count(),
        line_text: text[line_start..bytes.start + rest_of_line.len()].to_owned(),
    })
}

/// The user's words, on one line and short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut characters = text.trim().chars().map(|each| if each.is_whitespace() { ' ' } else { each });
    let mut short: String = characters.by_ref().take(LONGEST).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}
