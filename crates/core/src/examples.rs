//! The rules that are built in.

use crate::message::{Language, Message};

/// A built-in game.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    name: &'static str,
    description_key: &'static str,
    text: &'static str,
}

macro_rules! game {
    ($($path:literal),+) => {
        include_str!(concat!("../", env!("GAMES_FOLDER"), "/", $($path,)+ ".game"))
    };
}

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$(Example {
            name: $name,
            description_key: concat!("example-", $name),
            text: game!($name),
        }),*]
    };
}

macro_rules! in_russian {
    ($($name:literal),* $(,)?) => {
        &[("exam", game!("ege")), $(($name, game!("ru/", $name))),*]
    };
}

const RUSSIAN_TEXTS: &[(&str, &str)] = in_russian![
    "matches",
    "three-heaps",
    "nim",
    "exam-one-heap",
    "exam-no-repeat",
    "exam-variants",
    "wythoff",
    "squares",
    "fibonacci-nim",
    "empty-and-divide",
    "kayles",
    "grundys-game",
    "juniper-green",
    "prohibitions",
    "prohibitions-31",
    "prohibitions-29",
    "coins-in-a-row",
    "cop-and-robber",
    "fifteen",
    "knight",
    "merging",
    "noughts-and-crosses",
    "stairs",
    "words",
    "clobber",
    "cram",
    "domineering",
    "toads-and-frogs",
];

impl Example {
    /// All of them, the simplest first.
    pub fn all() -> &'static [Self] {
        examples![
            "matches",
            "three-heaps",
            "nim",
            "exam",
            "exam-one-heap",
            "exam-no-repeat",
            "exam-variants",
            "ege",
            "wythoff",
            "squares",
            "fibonacci-nim",
            "empty-and-divide",
            "kayles",
            "grundys-game",
            "domineering",
            "cram",
            "clobber",
            "toads-and-frogs",
            "juniper-green",
            "words",
            "stairs",
            "fifteen",
            "merging",
            "knight",
            "noughts-and-crosses",
            "cop-and-robber",
            "coins-in-a-row",
            "prohibitions",
            "prohibitions-31",
            "prohibitions-29"
        ]
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|example| example.name == name)
    }

    /// Its short name, such as `exam`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A line on what it is.
    pub fn description(&self) -> Message {
        Message::new(self.description_key)
    }

    /// Its rules.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// Whether it is only another example's [`Self::text_in`] some language.
    pub fn is_translation(&self) -> bool {
        RUSSIAN_TEXTS.iter().any(|(_, text)| *text == self.text)
    }

    /// The same rules with that language's keywords and comments.
    pub fn text_in(&self, language: Language) -> &'static str {
        let translated = RUSSIAN_TEXTS.iter().find(|(name, _)| language == Language::Russian && *name == self.name);
        translated.map_or(self.text, |(_, text)| text)
    }
}
