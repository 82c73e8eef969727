//! `lastmove solve`.

use clap::{ArgMatches, Command};
use lastmove_core::{MAX_LISTED_STARTS, Options, Report, SolutionFormat};

use super::{format_arguments, switch};
use crate::checkpoint::{self, CheckpointFile};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, proof, rules, starts};

pub fn define(command: Command, console: &Console) -> Command {
    let [format, json] = format_arguments(&["text", "json", "csv"], console);
    let command = command.about(console.text(msg!("help-solve"))).args([
        json,
        format,
        switch("summary", msg!("help-summary"), console),
        switch("losing", msg!("help-losing"), console),
        switch("all-moves", msg!("help-all-moves"), console).conflicts_with("summary"),
        starts::argument(console),
        switch("stats", msg!("help-stats"), console),
        checkpoint::argument(console),
        proof::argument(console),
    ]);
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let report = report(matches, console);
    let mut options = options(&report);
    starts::check_input(matches, rules::path(matches))?;
    let rules = rules::load(matches, console)?;
    options.positions = starts::positions(matches)?;
    let proof_file = proof::file(matches)?;
    let file = CheckpointFile::named_in(matches)?;
    let last = file.as_ref().map(CheckpointFile::last).transpose()?;
    let solution = limits::within_saving(matches, console, file, |limits| match last {
        Some(last) => lastmove_core::solve_with_checkpoints(&rules, &options, limits, last),
        None => lastmove_core::solve(&rules, &options, limits),
    })?;
    console.print(|out| solution.write(&report, out))?;
    solution.warnings()[rules.warnings().len()..].iter().for_each(|warning| console.warn(warning.clone()));
    let status = console.conclude(solution.stop());
    proof_file.map_or(Ok(status), |file| proof::write(&solution, &file, status, matches, console))
}

fn report(matches: &ArgMatches, console: &Console) -> Report {
    let mut report = Report::default();
    (report.language, report.colour) = (console.language, console.colour);
    [report.summary, report.losing, report.all_moves, report.stats] =
        ["summary", "losing", "all-moves", "stats"].map(|name| matches.get_flag(name));
    let wants_only_winners = matches.contains_id("starts") && !(report.summary || report.losing || report.all_moves);
    report.format = match matches.get_one::<String>("format").map(String::as_str) {
        Some("json") => SolutionFormat::Json,
        Some("csv") => SolutionFormat::Csv,
        None if matches.get_flag("json") => SolutionFormat::Json,
        None if wants_only_winners => SolutionFormat::Winners,
        _ => SolutionFormat::Text,
    };
    report
}

/// Asks for no more than the report will show.
fn options(report: &Report) -> Options {
    let mut options = Options::default();
    options.all_moves = report.all_moves;
    options.all_winners = report.losing;
    options.max_detailed_starts = match report.format {
        SolutionFormat::Csv => usize::MAX,
        _ if report.summary => 0,
        SolutionFormat::Winners => 0,
        SolutionFormat::Text if !report.all_moves => MAX_LISTED_STARTS,
        _ => usize::MAX,
    };
    options
}
