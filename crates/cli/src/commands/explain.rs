//! `lastmove explain`.

use clap::{Arg, ArgMatches, Command};
use lastmove_core::{Explanation, ExplanationFormat};

use super::{format_arguments, format_name, warn_of_other_starts};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, numbers, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let depth = Arg::new("depth").long("depth").value_name("K").allow_negative_numbers(true);
    let depth = depth.value_parser(numbers::parser::<u32>(0..=u32::MAX.into(), msg!("cli-bad-depth"), console));
    let command = command
        .about(console.text(msg!("help-explain")))
        .arg(depth.help(console.text(msg!("help-depth"))))
        .args(format_arguments(&["text", "markdown", "svg", "dot", "json"], console));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = match format_name(matches) {
        "markdown" => ExplanationFormat::Markdown,
        "svg" => ExplanationFormat::Svg,
        "dot" => ExplanationFormat::Dot,
        "json" => ExplanationFormat::Json,
        _ => ExplanationFormat::Text,
    };
    let ((rules, opening), depth) = (rules::with_opening(matches, console)?, matches.get_one("depth").copied());
    let explanation = limits::within(matches, console, |limits| Explanation::new(&rules, &opening, depth, limits))?;
    limits::let_ctrl_c_end_the_program();
    console.print(|out| out.write_all(explanation.render(format, &console.style()).as_bytes()))?;
    warn_of_other_starts(explanation.start_count(), console);
    Ok(console.conclude(explanation.stop()))
}
