//! One heap, as a spreadsheet writes a number.

use super::Fault;
use crate::error::Problem;
use crate::lang::lexer::{self, MINUS_SIGNS, is_digit_group};
use crate::lang::text;
use crate::msg;

/// What spreadsheets put between the thousands.
pub(super) const GROUPING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// From this power of ten on, Excel saves a number of the general format with six digits only.
const LEAST_ROUNDED_EXPONENT: usize = 11;

/// `12 345 678`, with one of `marks` between the thousands.
pub(super) fn is_grouped(cell: &str, marks: &[char]) -> bool {
    let mut groups = cell.trim_start_matches(MINUS_SIGNS).split(marks);
    groups.next().is_some_and(|first| matches!(first.len(), 1..=3) && first.bytes().all(|byte| byte.is_ascii_digit()))
        && groups.all(is_digit_group)
}

/// For a number such as `1.5E+07`, whose last digits are not written: how many decimals it has, and its exponent.
fn abridged(written: &str) -> Option<(usize, usize)> {
    let (mantissa, exponent) = written.split_once('+').filter(|(before, _)| before.ends_with(['E', 'e', 'Е']))?;
    let decimals =
        mantissa.split_once(['.', ',']).map_or(0, |(_, rest)| rest.bytes().filter(u8::is_ascii_digit).count());
    exponent.parse().ok().filter(|&exponent| decimals < exponent).map(|exponent| (decimals, exponent))
}

fn rounded(written: &str) -> Fault<'_> {
    (Problem::new(msg!("rounded-number", text = text::excerpt(written))).help(msg!("rounded-number-help")), written)
}

/// A warning, if the number may have been rounded.
pub(super) fn doubt(written: &str) -> Option<Fault<'_>> {
    abridged(written)
        .filter(|&(decimals, exponent)| decimals > 0 || exponent >= LEAST_ROUNDED_EXPONENT)
        .map(|_| rounded(written))
}

pub(super) fn value(written: &str) -> Result<i64, Fault<'_>> {
    if let Ok(plain) = written.parse() {
        return Ok(plain);
    }
    if matches!(abridged(written), Some((1.., LEAST_ROUNDED_EXPONENT..))) && !written.contains('e') {
        return Err(rounded(written));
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
