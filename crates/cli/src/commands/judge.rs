//! `lastmove judge`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use lastmove_core::Judge;

use crate::console::{Console, Failure, Status};
use crate::{files, limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let input = Arg::new("input").long("input").value_name("FILE").value_parser(value_parser!(PathBuf));
    let command = command.about(console.text(msg!("help-judge"))).arg(input.help(console.text(msg!("help-input"))));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let judge = Judge::new(&rules::load(matches, console)?, console.language)?;
    let path = matches.get_one::<PathBuf>("input").map_or(Path::new("-"), PathBuf::as_path);
    let input = files::read(path)?;
    let lines = limits::within(matches, console, |limits| judge.answer(&input, &files::origin(path), limits))?;
    console.print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    Ok(Status::Done)
}
