//! The library's words, in every language.

use lastmove_core::{Language, Style};
use serde_json::Value;

pub const LANGUAGES: [Language; 2] = [Language::English, Language::Russian];

pub fn style_in(language: Language) -> Style {
    let mut style = Style::default();
    style.language = language;
    style
}

pub fn localised(view: impl Fn(&Style) -> Value) -> Value {
    LANGUAGES.into_iter().map(|language| (language.tag(), view(&style_in(language)))).collect()
}

pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory does not fail.
    let _ = write(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}
