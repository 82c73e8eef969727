mod as_typed;
mod mistakes;
mod positions;
mod sizes;
mod source;

use super::Rules;
use crate::Language;

/// The model without its places in the text and its title, so that two wordings can be compared.
fn meaning(rules: &Rules) -> String {
    let printed = format!("{:?}", super::Model { title: None, ..rules.model().clone() });
    printed
        .split("Span {")
        .map(|part| part.split_once('}').filter(|_| part.starts_with(" start")).map_or(part, |it| it.1))
        .collect()
}

#[track_caller]
fn parsed(text: &str) -> Rules {
    Rules::parse(text).unwrap_or_else(|error| panic!("{text}\n{}", error.render(Language::English, false)))
}
