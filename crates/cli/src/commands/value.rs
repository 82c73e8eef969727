//! `lastmove value`.

use clap::{Arg, ArgMatches, Command};
use lastmove_core::{GameValue, GameValues, ValuesFormat};

use super::{format_arguments, format_name, warn_of_other_starts};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let command = rules::add_arguments(command.about(console.text(msg!("help-value"))), console);
    let of_rules: Vec<_> = command.get_arguments().map(|argument| argument.get_id().clone()).collect();
    let of = Arg::new("of").long("of").value_name("EXPRESSION").allow_hyphen_values(true).conflicts_with_all(of_rules);
    let command = command
        .arg(of.help(console.text(msg!("help-of"))))
        .args(format_arguments(&["text", "json", "csv", "latex", "svg"], console));
    limits::add_arguments(command, console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = match format_name(matches) {
        "json" => ValuesFormat::Json,
        "csv" => ValuesFormat::Csv,
        "latex" => ValuesFormat::Latex,
        "svg" => ValuesFormat::Svg,
        _ => ValuesFormat::Text,
    };
    let values = match matches.get_one::<String>("of") {
        Some(text) => {
            limits::within(matches, console, |limits| GameValues::of_value(&GameValue::parse(text, limits)?, limits))?
        }
        None => {
            let rules = rules::parse(&rules::source(matches)?.without("ask"), console)?;
            limits::within(matches, console, |limits| GameValues::of_rules(&rules, limits))?
        }
    };
    limits::let_ctrl_c_end_the_program();
    if format == ValuesFormat::Svg {
        if values.starts().iter().any(|start| start.genus.is_some()) {
            return Err(msg!("cli-no-thermograph").into());
        }
        warn_of_other_starts(values.starts().len(), console);
    }
    console.print(|out| values.write(format, &console.style(), out))?;
    Ok(console.conclude(values.stop()))
}
