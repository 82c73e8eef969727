//! The `lastmove` command, as a function. The solver's library is the crate `lastmove-core`.

mod checkpoint;
mod commands;
mod console;
mod destination;
mod files;
mod help;
mod limits;
mod memory;
mod messages;
mod numbers;
mod output;
mod program;
mod proof;
mod rules;
mod starts;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Arg, Command};
use commands::Subcommand;
use console::{Console, Failure, Status};
use lastmove_core::{Example, Language};
#[doc(hidden)]
pub use memory::half_of_the_memory;
use messages::msg;

/// Runs the command with these arguments, the first being its own name, and returns its exit status.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    let console = Console::new(language(&arguments));
    let status = dispatch(arguments, &console).unwrap_or_else(|failure| console.report(failure));
    console.warn_of_rules();
    status as u8
}

fn dispatch(mut arguments: Vec<OsString>, console: &Console) -> Result<Status, Failure> {
    let place = place_of_subcommand(&arguments);
    if arguments.get(place).is_some_and(|first| implies_solve(first)) {
        arguments.insert(place, "solve".into());
    }
    // Defining every subcommand takes longer than a small game.
    let named = arguments.get(place).and_then(|name| commands::named(name));
    let matches =
        command(named.map_or(commands::ALL, std::slice::from_ref), console).try_get_matches_from(arguments)?;
    let chosen = matches.subcommand().and_then(|(name, matches)| Some((commands::named(name.as_ref())?, matches)));
    let Some((subcommand, matches)) = chosen else { return Ok(Status::BadInput) };
    console.redirected(output::OutputFile::named_in(matches)?, |console| (subcommand.run)(matches, console))
}

fn command(subcommands: &[Subcommand], console: &Console) -> Command {
    let lang =
        Arg::new("lang").long("lang").value_name("LANG").value_parser(["en", "ru"]).ignore_case(true).global(true);
    let command = Command::new("lastmove")
        .bin_name("lastmove")
        .version(env!("CARGO_PKG_VERSION"))
        .about(console.text(msg!("help-about")))
        .after_help(console.text(msg!("help-after")))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .arg(lang.display_order(100).help(console.text(msg!("help-lang"))))
        .subcommands(subcommands.iter().map(|subcommand| {
            (subcommand.define)(Command::new(subcommand.name), console).arg(output::argument(console))
        }));
    help::translated(command, console)
}

/// Help and errors in the arguments need the language, so it is found before they are parsed.
fn language(arguments: &[OsString]) -> Language {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let given = words.windows(2).rev().find_map(|pair| match pair[1].strip_prefix("--lang=") {
        None if pair[0] == "--lang" => Some(pair[1].to_string()),
        tag => tag.map(str::to_owned),
    });
    given.or_else(sys_locale::get_locale).and_then(|tag| Language::from_tag(&tag)).unwrap_or_default()
}

/// Only `--lang` may stand before it.
fn place_of_subcommand(arguments: &[OsString]) -> usize {
    let mut place = 1;
    while let Some(rest) = arguments.get(place).and_then(|word| word.to_str()?.strip_prefix("--lang")) {
        place += if rest.is_empty() { 2 } else { 1 };
    }
    place
}

/// `lastmove FILE` is `lastmove solve FILE`. A bare word that names no file is left to be taken for a mistyped command.
fn implies_solve(first: &OsStr) -> bool {
    let word = first.to_string_lossy();
    let is_own = commands::named(first).is_some() || ["help", "-h", "--help", "-V", "--version"].contains(&&*word);
    let is_for_solve = word.starts_with('-')
        || !word.chars().all(|letter| letter.is_ascii_lowercase())
        || Path::new(first).exists()
        || Example::named(&word).is_some();
    !is_own && is_for_solve
}
