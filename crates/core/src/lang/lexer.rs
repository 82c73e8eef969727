//! From a line of text to tokens. Nothing is refused here, since titles and labels may hold any character.

use super::expr::{Comparison, Operator};
use super::words::{self, Keyword};
use crate::error::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    /// Text in quotes.
    Word,
    Operator(Operator),
    /// `^`, which is a power only beside a written number.
    Caret,
    /// `√`.
    Root,
    /// `+=` and the like.
    Update(Operator),
    Comparison(Comparison),
    Arrow,
    Dots,
    FullStop,
    Comma,
    Colon,
    Open(Bracket),
    Close(Bracket),
    Unknown,
    End,
}

pub(super) const EQUALS: Kind = Kind::Comparison(Comparison::Equal);
pub(super) const PLUS: Kind = Kind::Operator(Operator::Add);
pub(super) const MINUS: Kind = Kind::Operator(Operator::Subtract);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    Space,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub gap: Gap,
    pub span: Span,
}

impl Token {
    pub fn is_reserved(self, text: &str) -> bool {
        self.kind == Kind::Name && words::is_reserved(self.span.text(text))
    }

    pub fn assigns(self) -> bool {
        matches!(self.kind, EQUALS | Kind::Update(_) | Kind::Arrow)
    }

    pub fn ends_operand(self, text: &str) -> bool {
        matches!(self.kind, Kind::Name | Kind::Number | Kind::Word | Kind::Close(_)) && !self.is_reserved(text)
    }

    /// The number in `x2`, which may be empty.
    pub fn after_times_letter(self, text: &str) -> Option<Span> {
        let digits = self.span.text(text).strip_prefix(TIMES_LETTERS)?;
        let start = self.span.end - digits.len() as u32;
        digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(Span { start, ..self.span })
    }
}

const TIMES_LETTERS: [char; 4] = ['x', 'X', 'х', 'Х'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const EXPONENT_LETTERS: [char; 4] = ['e', 'E', 'е', 'Е'];
const BASES: [(&str, u32); 3] = [("0b", 2), ("0o", 8), ("0x", 16)];
pub(super) const MINUS_SIGNS: [char; 7] = ['-', '−', '–', '—', '‐', '‑', '‒'];

/// How many of the first tokens spell the keyword.
pub(super) fn spelled(tokens: &[Token], text: &str, keyword: Keyword) -> Option<usize> {
    if !matches!(tokens.first()?.kind, Kind::Name | Kind::Unknown) {
        return None;
    }
    keyword.iter().find_map(|spelling| {
        spelling
            .split(' ')
            .try_fold(0, |count, word| words::is_word(tokens.get(count)?.span.text(text), word).then_some(count + 1))
    })
}

/// The tokens of a line that starts at byte `offset`, up to its comment.
pub(super) fn tokens(line: &str, offset: usize) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    loop {
        let trimmed = rest.trim_start();
        let Some(first) = trimmed.chars().next().filter(|&first| first != '#') else { return tokens };
        let gap = match () {
            _ if tokens.is_empty() => Gap::Line,
            _ if trimmed.len() < rest.len() => Gap::Space,
            _ => Gap::None,
        };
        let start = offset + line.len() - trimmed.len();
        let (kind, length) = if first.is_ascii_digit() {
            (Kind::Number, number_length(trimmed))
        } else if first.is_alphabetic() || first == '_' {
            (Kind::Name, name_length(trimmed))
        } else if let Some(length) = word_length(trimmed, first) {
            (Kind::Word, length)
        } else if SUPERSCRIPTS.contains(&first) {
            tokens.push(Token { kind: Kind::Caret, gap, span: Span::of(start..start) });
            (Kind::Number, trimmed.len() - trimmed.trim_start_matches(SUPERSCRIPTS).len())
        } else {
            symbol(trimmed, first)
        };
        tokens.push(Token { kind, gap, span: Span::of(start..start + length) });
        rest = &trimmed[length..];
    }
}

/// The quotes that open a word, each with those that may close it.
const QUOTES: [(char, &str); 7] =
    [('"', "\""), ('\'', "'"), ('«', "»"), ('“', "”“\""), ('”', "”\""), ('„', "“”"), ('‘', "’'")];

pub(super) fn opens_word(token: &str) -> bool {
    QUOTES.iter().any(|&(opening, _)| token.starts_with(opening))
}

fn word_length(text: &str, first: char) -> Option<usize> {
    let (_, closing) = QUOTES.iter().find(|(opening, _)| *opening == first)?;
    let (at, last) = text.char_indices().skip(1).find(|&(_, letter)| closing.contains(letter))?;
    Some(at + last.len_utf8())
}

/// A word without its quotes.
pub(super) fn unquoted(word: Span, text: &str) -> Span {
    let mut letters = word.text(text).chars().map(|quote| quote.len_utf8() as u32);
    Span { start: word.start + letters.next().unwrap_or(0), end: word.end - letters.next_back().unwrap_or(0) }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// The digits and the base of a number such as `0b101` at the beginning of the text.
fn based_digits(text: &str) -> Option<(&str, u32)> {
    let &(prefix, base) =
        BASES.iter().find(|(prefix, _)| text.get(..2).is_some_and(|it| it.eq_ignore_ascii_case(prefix)))?;
    let rest = &text[prefix.len()..];
    let length = rest.find(|each: char| !each.is_ascii_alphanumeric() && each != '_').unwrap_or(rest.len());
    let digits = &rest[..length];
    (digits.ends_with(|it| it != '_') && digits.chars().all(|it| it.is_digit(base) || it == '_'))
        .then_some((digits, base))
}

pub(super) fn number_length(text: &str) -> usize {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|each: char| each.is_ascii_digit() || each == '_')
    }
    if let Some((digits, _)) = based_digits(text) {
        return 2 + digits.len();
    }
    let mut rest = after_digits(text);
    if let Some(fraction) = rest.strip_prefix('.').filter(|rest| starts_with_digit(rest)) {
        rest = after_digits(fraction);
    }
    let exponent = rest.strip_prefix(EXPONENT_LETTERS).map(|rest| rest.strip_prefix('+').unwrap_or(rest));
    text.len() - exponent.filter(|rest| starts_with_digit(rest)).map_or(rest, after_digits).len()
}

fn name_length(text: &str) -> usize {
    // In `x1.5` the letter is a token of its own.
    if let Some(number) = text.strip_prefix(TIMES_LETTERS).filter(|rest| starts_with_digit(rest))
        && number[..number_length(number)].contains('.')
    {
        return text.len() - number.len();
    }
    let in_name = |each: char| each.is_alphabetic() || each.is_ascii_digit() || "_'’‘`´".contains(each);
    text.len() - text.trim_start_matches(in_name).len()
}

fn symbol(text: &str, first: char) -> (Kind, usize) {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let (one, second) = (first.len_utf8(), text[first.len_utf8()..].chars().next());
    let arithmetic = |operator, length: usize| match text[length..].starts_with('=') {
        true => (Kind::Update(operator), length + 1),
        false => (Kind::Operator(operator), length),
    };
    match (first, second) {
        (',' | ';', _) => (Kind::Comma, one),
        (_, Some('>')) if MINUS_SIGNS.contains(&first) => (Kind::Arrow, one + 1),
        _ if MINUS_SIGNS.contains(&first) => arithmetic(Operator::Subtract, one),
        ('+', _) => arithmetic(Operator::Add, one),
        ('*', Some('*')) => arithmetic(Operator::Power, 2),
        ('*' | '×' | '·' | '⋅' | '∙' | '∗' | '•', _) => arithmetic(Operator::Multiply, one),
        ('/', Some('/')) => arithmetic(Operator::FloorDivide, 2),
        ('/' | '÷', _) => arithmetic(Operator::Divide, one),
        ('%', _) => arithmetic(Operator::Remainder, one),
        ('&', next) if next != Some('&') => arithmetic(Operator::BitAnd, one),
        ('|', next) if next != Some('|') => arithmetic(Operator::BitOr, one),
        ('&' | '|', _) => (Kind::Unknown, 2),
        ('<', Some('<')) => arithmetic(Operator::ShiftLeft, 2),
        ('>', Some('>')) => arithmetic(Operator::ShiftRight, 2),
        ('√', _) => (Kind::Root, one),
        ('^', _) => (Kind::Caret, one),
        ('→' | '⟶', _) => (Kind::Arrow, one),
        ('<', Some('=')) | ('=', Some('<')) => (Kind::Comparison(LessOrEqual), 2),
        ('>', Some('=')) | ('=', Some('>')) => (Kind::Comparison(GreaterOrEqual), 2),
        ('!', Some('=')) | ('<', Some('>')) => (Kind::Comparison(NotEqual), 2),
        ('=', Some('=')) => (Kind::Comparison(Equal), 2),
        ('=', _) => (Kind::Comparison(Equal), one),
        ('<', _) => (Kind::Comparison(Less), one),
        ('>', _) => (Kind::Comparison(Greater), one),
        ('≤' | '⩽', _) => (Kind::Comparison(LessOrEqual), one),
        ('≥' | '⩾', _) => (Kind::Comparison(GreaterOrEqual), one),
        ('≠', _) => (Kind::Comparison(NotEqual), one),
        ('…', _) | ('.', Some('.')) => (Kind::Dots, text.len() - text.trim_start_matches(['.', '…']).len()),
        ('.' | '?', _) => (Kind::FullStop, one),
        (':', _) => (Kind::Colon, one),
        ('(', _) => (Kind::Open(Bracket::Round), one),
        (')', _) => (Kind::Close(Bracket::Round), one),
        ('[', _) => (Kind::Open(Bracket::Square), one),
        (']', _) => (Kind::Close(Bracket::Square), one),
        ('{', _) => (Kind::Open(Bracket::Curly), one),
        ('}', _) => (Kind::Close(Bracket::Curly), one),
        _ => (Kind::Unknown, one),
    }
}

/// A written number as a numerator and a power of ten below it, or `None` if it is too large.
/// Spaces and underscores in it are skipped.
pub(super) fn number_value(written: &str) -> Option<(i128, i128)> {
    fn digits(text: &str) -> impl Iterator<Item = u32> {
        let superscript = |each| SUPERSCRIPTS.iter().position(|&digit| digit == each).map(|digit| digit as u32);
        text.chars().filter_map(move |each| each.to_digit(10).or_else(|| superscript(each)))
    }
    let whole = |text| digits(text).try_fold(0_i128, |value, digit| value.checked_mul(10)?.checked_add(digit.into()));
    if let Ok(plain) = written.parse::<u64>() {
        return Some((plain.into(), 1));
    }
    if let Some((digits, base)) = based_digits(written) {
        return Some((i128::from_str_radix(&digits.replace('_', ""), base).ok()?, 1));
    }
    let (mantissa, exponent) = written.split_once(EXPONENT_LETTERS).unwrap_or((written, ""));
    let decimals = mantissa.split_once('.').map_or(0, |(_, fraction)| digits(fraction).count());
    let shift = whole(exponent)? - decimals as i128;
    let scale = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift < 0 { Some((whole(mantissa)?, scale)) } else { Some((whole(mantissa)?.checked_mul(scale)?, 1)) }
}

/// Three digits, as thousands are grouped.
pub(super) fn is_digit_group(written: &str) -> bool {
    written.len() == 3 && written.bytes().all(|byte| byte.is_ascii_digit())
}
