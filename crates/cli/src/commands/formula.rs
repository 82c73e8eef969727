//! `lastmove formula`.

use clap::{Arg, ArgMatches, Command};
use lastmove_core::{Formula, FormulaFormat, FormulaStatus};

use super::{format_arguments, format_name};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, rules};

pub fn define(command: Command, console: &Console) -> Command {
    let claim = Arg::new("claim").long("claim").value_name("CONDITION").allow_hyphen_values(true);
    let command = command
        .about(console.text(msg!("help-formula")))
        .arg(claim.help(console.text(msg!("help-claim"))))
        .args(format_arguments(&["text", "json", "python", "cpp", "svg", "dot"], console));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = match format_name(matches) {
        "json" => FormulaFormat::Json,
        "python" => FormulaFormat::Python,
        "cpp" => FormulaFormat::Cpp,
        "svg" => FormulaFormat::Svg,
        "dot" => FormulaFormat::Dot,
        _ => FormulaFormat::Text,
    };
    let rules = rules::parse(&rules::source(matches)?.without("ask"), console)?;
    let formula = limits::within(matches, console, |limits| match matches.get_one::<String>("claim") {
        Some(claim) => Formula::judge(&rules, claim, limits),
        None => Formula::find(&rules, limits),
    })?;
    limits::let_ctrl_c_end_the_program();
    let Some(rendered) = formula.render(format, &console.style()) else {
        let is_code = matches!(format, FormulaFormat::Python | FormulaFormat::Cpp);
        console.note(if is_code { msg!("cli-no-code") } else { msg!("cli-no-automaton") });
        console.conclude(formula.stop());
        return Ok(Status::Unsettled);
    };
    console.print(|out| out.write_all(rendered.as_bytes()))?;
    if format == FormulaFormat::Text && formula.status() == FormulaStatus::Proved && formula.rule().is_none() {
        console.note(msg!("cli-formula-formats"));
    }
    Ok(console.conclude(formula.stop()))
}
