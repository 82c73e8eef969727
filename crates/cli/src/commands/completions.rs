//! `lastmove completions`.

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::console::{Console, Failure, Status};
use crate::msg;

pub fn define(command: Command, console: &Console) -> Command {
    let shell = Arg::new("shell").value_name("SHELL").value_parser(value_parser!(Shell)).required(true);
    command.about(console.text(msg!("help-completions"))).arg(shell.help(console.text(msg!("help-shell"))))
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut crate::command(super::ALL, console), "lastmove", &mut script);
    }
    console.print(|out| out.write_all(&script))?;
    Ok(Status::Done)
}
