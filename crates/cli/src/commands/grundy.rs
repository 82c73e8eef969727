//! `lastmove grundy`.

use clap::{Arg, ArgMatches, Command};
use lastmove_core::{Message, NimSequence, SequenceFormat};

use super::{format_arguments, format_name, switch};
use crate::checkpoint::{self, CheckpointFile};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, numbers, rules};

/// The user says how much work he wants, so the time has no limit.
const DEFAULT_SECONDS: u32 = 0;
const DEFAULT_LAST_HEAP: &str = "100";

pub fn define(command: Command, console: &Console) -> Command {
    let upto = Arg::new("upto").long("upto").value_name("N").allow_hyphen_values(true);
    let upto =
        upto.value_parser(numbers::parser::<u64>(0..=i64::MAX.into(), msg!("cli-bad-upto", most = i64::MAX), console));
    let [format, json] = format_arguments(&["text", "json", "csv", "bfile", "svg"], console);
    let command = command.about(console.text(msg!("help-grundy"))).args([
        upto.default_value(DEFAULT_LAST_HEAP)
            .hide_default_value(true)
            .help(console.text(msg!("help-upto", heap = DEFAULT_LAST_HEAP))),
        json,
        format,
        switch("summary", msg!("help-grundy-summary"), console),
        checkpoint::argument(console),
    ]);
    limits::add_arguments(rules::add_arguments(command, console), console, DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = format(matches)?;
    let upto = matches.get_one::<u64>("upto").copied().unwrap_or_default();
    let rules = rules::load(matches, console)?;
    let file = CheckpointFile::named_in(matches)?;
    let last = file.as_ref().map(CheckpointFile::last).transpose()?;
    let sequence = limits::within_saving(matches, console, file, |limits| match last {
        Some(last) => NimSequence::compute_with_checkpoints(&rules, upto, limits, last),
        None => NimSequence::compute(&rules, upto, limits),
    })?;
    limits::let_ctrl_c_end_the_program();
    console.print(|out| sequence.write(format, console.language, out))?;
    Ok(console.conclude(sequence.stop()))
}

fn format(matches: &ArgMatches) -> Result<SequenceFormat, Message> {
    let name = format_name(matches);
    Ok(match (name, matches.get_flag("summary")) {
        ("text", false) => SequenceFormat::Text,
        ("text", true) => SequenceFormat::TextSummary,
        ("json", false) => SequenceFormat::Json,
        ("json", true) => SequenceFormat::JsonSummary,
        (_, true) => return Err(msg!("cli-no-summary", format = name)),
        ("csv", _) => SequenceFormat::Csv,
        ("bfile", _) => SequenceFormat::BFile,
        _ => SequenceFormat::Svg,
    })
}
