//! `lastmove table`.

use clap::{ArgMatches, Command};
use lastmove_core::{Table, TableFormat};

use super::{format_arguments, format_name};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let command = command
        .about(console.text(msg!("help-table")))
        .args(format_arguments(&["text", "csv", "svg", "json"], console));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = match format_name(matches) {
        "csv" => TableFormat::Csv,
        "svg" => TableFormat::Svg,
        "json" => TableFormat::Json,
        _ => TableFormat::Text,
    };
    let rules = rules::parse(&rules::source(matches)?.without("ask"), console)?;
    let table = limits::within(matches, console, |limits| Table::new(&rules, limits))?;
    limits::let_ctrl_c_end_the_program();
    console.print(|out| out.write_all(table.render(format, &console.style()).as_bytes()))?;
    Ok(console.conclude(table.stop()))
}
