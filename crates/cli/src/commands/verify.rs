//! `lastmove verify`.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use lastmove_core::{Options, Report, SolutionFormat, Verification, Winner};

use super::switch;
use crate::console::{Console, Failure, Status};
use crate::{files, limits, msg, rules, starts};

pub fn define(command: Command, console: &Console) -> Command {
    let proof = Arg::new("proof").value_name("PROOF").value_parser(value_parser!(PathBuf));
    let command = rules::add_arguments(command.about(console.text(msg!("help-verify"))), console);
    let command = command.override_usage("lastmove verify [FILE] PROOF [...]").args([
        proof.help(console.text(msg!("help-proof-file"))),
        starts::argument(console),
        switch("json", msg!("help-json"), console),
        switch("summary", msg!("help-summary"), console),
    ]);
    limits::add_arguments(command, console, 0)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    // Flags may give all the rules, and then the only file is the proof.
    let (rules_path, path) = match (rules::path(matches), matches.get_one::<PathBuf>("proof")) {
        (rules_path, Some(path)) => (rules_path, path.as_path()),
        (Some(path), None) if matches.contains_id("moves") => (None, path),
        _ => return Err(msg!("cli-proof-not-named").into()),
    };
    if files::is_standard_input(path) && rules_path.is_some_and(files::is_standard_input) {
        return Err(msg!("cli-proof-input-twice").into());
    }
    [rules_path, Some(path)].into_iter().try_for_each(|other| starts::check_input(matches, other))?;
    let rules = rules::parse(&rules::source_at(rules_path, matches)?, console)?;
    let proof = files::read_up_to(path, limits::given(matches).max_memory.div_ceil(1 << 20))?;
    let mut options = Options::default();
    options.positions = starts::positions(matches)?;
    options.max_detailed_starts = if matches.get_flag("summary") { 0 } else { usize::MAX };
    let verification =
        limits::within(matches, console, |limits| lastmove_core::verify_with(&rules, &options, &proof, limits))?;
    let solution = match verification {
        Verification::Accepted(solution) => solution,
        Verification::Rejected(reason) => {
            console.report(msg!("cli-proof-rejected", reason = reason).into());
            return Ok(Status::Rejected);
        }
    };
    let mut report = Report::default();
    (report.language, report.colour, report.summary) = (console.language, console.colour, matches.get_flag("summary"));
    report.format = if matches.get_flag("json") { SolutionFormat::Json } else { SolutionFormat::Text };
    console.print(|out| {
        if report.format == SolutionFormat::Text {
            let count = solution.starts().filter(|start| start.winner != Winner::Unknown).count();
            let verdict = msg!("cli-proof-accepted", count = count, total = solution.starts().len());
            writeln!(out, "{}\n", console.text(verdict))?;
        }
        solution.write(&report, out)
    })?;
    Ok(Status::Done)
}
