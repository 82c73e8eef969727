//! `lastmove check`.

use clap::{ArgMatches, Command};
use lastmove_core::Restatement;

use super::switch;
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let command = command.about(console.text(msg!("help-check"))).arg(switch("json", msg!("help-json"), console));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let rules = rules::load(matches, console)?;
    let restatement = limits::within(matches, console, |limits| Restatement::new(&rules, limits))?;
    let text =
        if matches.get_flag("json") { restatement.to_json() + "\n" } else { restatement.render(&console.style()) };
    console.print(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Done)
}
