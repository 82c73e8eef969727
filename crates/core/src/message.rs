//! Text for people, kept as a key and arguments until a language is chosen.
//!
//! The wording is in `locales/LANGUAGE/*.ftl` (Fluent), one file for each part of the product.

use std::fmt;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// A language for output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Russian.
    Russian,
}

/// Messages in every [`Language`]. A program around the library may have one of its own: see [`crate::catalogue!`].
pub struct Catalogue {
    texts: [&'static str; 2],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 2],
}

/// Builds a [`Catalogue`] of the calling crate's files `locales/en/PART.ftl` and `locales/ru/PART.ftl`.
#[macro_export]
macro_rules! catalogue {
    ($($part:literal),+ $(,)?) => {
        $crate::Catalogue::new(
            concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $part, ".ftl")), "\n"),+),
            concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/ru/", $part, ".ftl")), "\n"),+),
        )
    };
}

static LIBRARY: Catalogue = catalogue!(
    "rules",
    "collections",
    "judge",
    "warnings",
    "game",
    "solve",
    "report",
    "nim",
    "proof",
    "strategy",
    "tasks",
    "values",
    "formula"
);

impl Catalogue {
    /// The texts are in Fluent's syntax.
    pub const fn new(english: &'static str, russian: &'static str) -> Self {
        Self { texts: [english, russian], bundles: [const { OnceLock::new() }; 2] }
    }

    /// The message with this key, as yet without arguments.
    pub fn message(&'static self, key: &'static str) -> Message {
        Message { catalogue: self, key, arguments: Box::default() }
    }

    fn bundle(&self, language: Language) -> &FluentBundle<FluentResource> {
        self.bundles[language as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
            // Direction marks show as rubbish in Windows consoles.
            bundle.set_use_isolating(false);
            let text = self.texts[language as usize].to_owned();
            bundle.add_resource_overriding(FluentResource::try_new(text).unwrap_or_else(|(partial, _)| partial));
            bundle
        })
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Catalogue")
    }
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Language {
    /// The language of a tag or locale such as `ru`, `en-GB` or `ru_RU.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        [Self::English, Self::Russian].into_iter().find(|language| language.tag().eq_ignore_ascii_case(code))
    }

    /// Its two-letter code.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
        }
    }
}

/// A sentence that can be put into any [`Language`]. It displays in English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    catalogue: &'static Catalogue,
    key: &'static str,
    /// Not a `Vec`, to keep errors small.
    arguments: Box<[(&'static str, Argument)]>,
}

/// A value inside a [`Message`]. Numbers choose plural forms.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Argument {
    Text(String),
    Number(i128),
    Message(Message),
    /// A word in each language.
    Translated([&'static str; 2]),
}

impl Message {
    #[doc(hidden)]
    pub fn new(key: &'static str) -> Self {
        LIBRARY.message(key)
    }

    /// Gives a value to `{ $name }`: a text, a number or another message.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<Argument>) -> Self {
        Self { arguments: self.arguments.into_iter().chain([(name, value.into())]).collect(), ..self }
    }

    pub(crate) fn key(&self) -> &'static str {
        self.key
    }

    /// The sentence in that language.
    pub fn text(&self, language: Language) -> String {
        let found = [language, Language::English].into_iter().find_map(|language| {
            let bundle = self.catalogue.bundle(language);
            Some((bundle, bundle.get_message(self.key)?.value()?))
        });
        debug_assert!(found.is_some(), "no message `{}`", self.key);
        let Some((bundle, pattern)) = found else { return self.key.to_owned() };
        let arguments: FluentArgs =
            self.arguments.iter().map(|(name, value)| (*name, value.fluent(language))).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "message `{}`: {errors:?}", self.key);
        text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}

impl Argument {
    fn fluent(&self, language: Language) -> FluentValue<'_> {
        match self {
            Self::Text(text) => text.as_str().into(),
            // Fluent's numbers are doubles, which would round a larger one.
            Self::Number(number) if number.unsigned_abs() < 1 << 53 => (*number as i64).into(),
            Self::Number(number) => number.to_string().into(),
            Self::Translated(words) => words[language as usize].into(),
            Self::Message(message) => message.text(language).into(),
        }
    }
}

macro_rules! arguments_from {
    ($($type:ty),* => |$value:ident| $argument:expr) => {
        $(impl From<$type> for Argument {
            fn from($value: $type) -> Self {
                $argument
            }
        })*
    };
}

arguments_from!(i32, u32, i64, u64, usize => |number| Self::Number(number as i128));
arguments_from!(i128 => |number| Self::Number(number));
arguments_from!(&str, &String => |text| Self::Text(text.to_owned()));
arguments_from!(String => |text| Self::Text(text));
arguments_from!(Message => |message| Self::Message(message));

/// Builds a [`Message`]: `msg!("unknown-name", name = text)`.
#[macro_export]
#[doc(hidden)]
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($key)$(.with(stringify!($name), $value))*
    };
}
