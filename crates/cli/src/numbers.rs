//! Whole numbers in flags. `^` is accepted, but cmd.exe drops it, so the help shows `1e18` and `10**18`.

use lastmove_core::Message;

use crate::console::Console;

/// A number or a power, perhaps with a number added or taken: `1_000_000`, `1e18`, `10**18 + 7`, `2^20-1`.
pub fn whole(text: &str) -> Option<i128> {
    let text = text.replace(['_', ' '], "").replace("**", "^").to_lowercase().replace("e+", "e");
    let (sign, text) = text.strip_prefix('-').map_or((1, &text[..]), |rest| (-1, rest));
    let (term, offset) = text.find(['+', '-']).map_or((text, "0"), |at| text.split_at(at));
    let value = match (term.split_once('^'), term.split_once('e')) {
        (Some((base, exponent)), _) => base.parse::<i128>().ok()?.checked_pow(exponent.parse().ok()?)?,
        (_, Some((mantissa, exponent))) => {
            let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
            format!("{units}{decimals}").parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)?
        }
        _ => term.parse().ok()?,
    };
    (sign * value).checked_add(offset.parse().ok()?)
}

/// The parser of a flag that takes a [`whole`] number within `range`.
pub fn parser<T: TryFrom<i128>>(
    range: std::ops::RangeInclusive<i128>,
    complaint: Message,
    console: &Console,
) -> impl Fn(&str) -> Result<T, String> + Clone + use<T> {
    let complaint = console.text(complaint);
    move |text| whole(text).filter(|it| range.contains(it)).and_then(|it| it.try_into().ok()).ok_or(complaint.clone())
}
