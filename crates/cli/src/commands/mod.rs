//! The subcommands, one to a file.

mod examples;
mod grundy;
mod solve;

use clap::{Arg, ArgAction, ArgMatches, Command};
use lastmove_core::Message;

use crate::console::{Console, Failure, Status};

pub struct Subcommand {
    pub name: &'static str,
    pub define: fn(Command, &Console) -> Command,
    pub run: fn(&ArgMatches, &Console) -> Result<Status, Failure>,
}

pub const ALL: &[Subcommand] = &[
    Subcommand { name: "solve", define: solve::define, run: solve::run },
    Subcommand { name: "grundy", define: grundy::define, run: grundy::run },
    Subcommand { name: "examples", define: examples::define, run: examples::run },
];

fn switch(name: &'static str, help: Message, console: &Console) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(console.text(help))
}
