//! The subcommands, one to a file.

mod check;
mod completions;
mod examples;
mod explain;
mod formula;
mod grundy;
mod judge;
mod man;
mod play;
mod solve;
mod stress;
mod table;
mod value;
mod variants;
mod verify;

use std::ffi::OsStr;

use clap::{Arg, ArgAction, ArgMatches, Command};
use lastmove_core::Message;

use crate::console::{Console, Failure, Status};
use crate::msg;

pub struct Subcommand {
    pub name: &'static str,
    pub define: fn(Command, &Console) -> Command,
    pub run: fn(&ArgMatches, &Console) -> Result<Status, Failure>,
}

pub const ALL: &[Subcommand] = &[
    Subcommand { name: "solve", define: solve::define, run: solve::run },
    Subcommand { name: "check", define: check::define, run: check::run },
    Subcommand { name: "table", define: table::define, run: table::run },
    Subcommand { name: "explain", define: explain::define, run: explain::run },
    Subcommand { name: "play", define: play::define, run: play::run },
    Subcommand { name: "grundy", define: grundy::define, run: grundy::run },
    Subcommand { name: "formula", define: formula::define, run: formula::run },
    Subcommand { name: "judge", define: judge::define, run: judge::run },
    Subcommand { name: "stress", define: stress::define, run: stress::run },
    Subcommand { name: "value", define: value::define, run: value::run },
    Subcommand { name: "variants", define: variants::define, run: variants::run },
    Subcommand { name: "verify", define: verify::define, run: verify::run },
    Subcommand { name: "examples", define: examples::define, run: examples::run },
    Subcommand { name: "completions", define: completions::define, run: completions::run },
    Subcommand { name: "man", define: man::define, run: man::run },
];

pub fn named(name: &OsStr) -> Option<&'static Subcommand> {
    ALL.iter().find(|subcommand| name == subcommand.name)
}

fn switch(name: &'static str, help: Message, console: &Console) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(console.text(help))
}

/// `--format` with these choices, the first being the default, and `--json`.
fn format_arguments(names: &'static [&'static str], console: &Console) -> [Arg; 2] {
    let format = Arg::new("format").long("format").value_name("FORMAT").value_parser(names.to_vec());
    [
        format.help(console.text(msg!("help-format"))),
        switch("json", msg!("help-json"), console).conflicts_with("format"),
    ]
}

fn format_name(matches: &ArgMatches) -> &str {
    let unnamed = if matches.get_flag("json") { "json" } else { "text" };
    matches.get_one::<String>("format").map_or(unnamed, String::as_str)
}

/// Explaining and playing take one start.
fn warn_of_other_starts(count: usize, console: &Console) {
    if count > 1 {
        console.warn(msg!("cli-first-of-starts", count = count));
    }
}
