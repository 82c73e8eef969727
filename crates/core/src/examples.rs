//! The rules that are built in.

use crate::message::Message;

/// A built-in game.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    name: &'static str,
    description_key: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$(Example {
            name: $name,
            description_key: concat!("example-", $name),
            text: include_str!(concat!("../../../examples/", $name, ".game")),
        }),*]
    };
}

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
            "ege",
            "wythoff",
            "squares",
            "fibonacci-nim",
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
}
