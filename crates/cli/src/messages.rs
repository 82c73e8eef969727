//! The command line's own words, which are in `locales/LANGUAGE/*.ftl`.

use lastmove_core::{Catalogue, catalogue};

pub static CATALOGUE: Catalogue = catalogue!("shared", "commands", "judge", "man", "value", "formula", "variants");

/// Builds a message: `msg!("cli-no-such-file", path = name)`.
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::messages::CATALOGUE.message($key)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use msg;
