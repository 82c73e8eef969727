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

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, Command};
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
    let command = command(console);
    if let Some(place) = place_of_implied_solve(&arguments, &command) {
        arguments.insert(place, "solve".into());
    }
    let matches = command.try_get_matches_from(arguments)?;
    let mut subcommands = commands::ALL.iter();
    let chosen = subcommands.find_map(|subcommand| Some((subcommand, matches.subcommand_matches(subcommand.name)?)));
    let Some((subcommand, matches)) = chosen else { return Ok(Status::BadInput) };
    console.redirected(output::OutputFile::named_in(matches)?, |console| (subcommand.run)(matches, console))
}

fn command(console: &Console) -> Command {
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
        .subcommands(commands::ALL.iter().map(|subcommand| {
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

/// `lastmove FILE` is `lastmove solve FILE`. A bare word that names no file is left to be taken for a mistyped command.
fn place_of_implied_solve(arguments: &[OsString], command: &Command) -> Option<usize> {
    let mut skipped = 0;
    while let Some(rest) = arguments.get(1 + skipped)?.to_string_lossy().strip_prefix("--lang") {
        skipped += if rest.is_empty() { 2 } else { 1 };
    }
    let first = arguments.get(1 + skipped)?;
    let word = first.to_string_lossy();
    let is_own =
        command.find_subcommand(first).is_some() || ["help", "-h", "--help", "-V", "--version"].contains(&&*word);
    let is_for_solve = word.starts_with('-')
        || !word.chars().all(|letter| letter.is_ascii_lowercase())
        || Path::new(first).exists()
        || Example::named(&word).is_some();
    (!is_own && is_for_solve).then_some(1 + skipped)
}
