//! `lastmove judge`.

use std::path::Path;

use clap::{ArgMatches, Command};
use lastmove_core::Judge;

use crate::console::{Console, Failure, Status};
use crate::{files, limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let command = command.about(console.text(msg!("help-judge")));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let (judge, stdin) = (Judge::new(&rules::load(matches, console)?, console.language)?, Path::new("-"));
    let input = files::read(stdin)?;
    let lines = limits::within(matches, console, |limits| judge.answer(&input, &files::origin(stdin), limits))?;
    console.print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    Ok(Status::Done)
}
