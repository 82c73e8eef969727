//! `--output`: redirecting in Windows PowerShell re-encodes text, which ruins Russian pictures and sheets.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::{Style, msg};

use crate::console::{Console, Failure};
use crate::rules;

pub fn argument(console: &Console) -> Arg {
    let output = Arg::new("output").short('o').long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    output.help(console.text(msg!("help-output")))
}

/// Writes to the file that was named, or else to standard output.
pub fn deliver(matches: &ArgMatches, console: &Console, render: impl FnOnce(&Style) -> String) -> Result<(), Failure> {
    let mut style = console.style();
    let Some(path) = matches.get_one::<PathBuf>("output") else {
        return console.print(|out| out.write_all(render(&style).as_bytes()));
    };
    let (name, rules) = (path.display().to_string(), rules::path(matches).and_then(|rules| rules.canonicalize().ok()));
    if rules.is_some() && rules == path.canonicalize().ok() {
        return Err(msg!("cli-output-is-rules", path = name).into());
    }
    style.colour = false;
    let written = std::fs::write(path, render(&style));
    written.map_err(|error| msg!("cli-cannot-write", path = name, reason = error.to_string()).into())
}
