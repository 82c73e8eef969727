//! `lastmove man`: the help of all the commands as one manual page.

use clap::builder::StyledStr;
use clap::{Arg, ArgMatches, Command};
use roff::{Inline, Roff, bold, italic, roman};

use crate::console::{Console, Failure, Status};
use crate::msg;

pub fn define(command: Command, console: &Console) -> Command {
    command.about(console.text(msg!("help-man")))
}

pub fn run(_: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let (command, mut page) = (crate::command(super::ALL, console), Roff::new());
    let heading = |message| console.text(message).to_uppercase();
    let source = concat!("lastmove ", env!("CARGO_PKG_VERSION"));
    page.control("TH", ["LASTMOVE", "1", "\"\"", source]);
    page.control("SH", [&*heading(msg!("man-name"))]).text([roman("lastmove - "), plain(command.get_about())]);
    page.control("SH", [&*heading(msg!("man-synopsis"))]).text([roman(console.text(msg!("help-usage")))]);
    page.control("PP", []).text([plain(command.get_after_help())]);
    page.control("SH", [&*heading(msg!("help-heading-options"))]);
    command.get_arguments().for_each(|argument| describe(argument, &mut page));
    page.control("SH", [&*heading(msg!("help-heading-commands"))]);
    for subcommand in command.get_subcommands().filter(|subcommand| subcommand.get_name() != "help") {
        page.control("SS", ["lastmove", subcommand.get_name()]).text([plain(subcommand.get_about())]);
        let is_own = |argument: &&Arg| command.get_arguments().all(|shared| shared.get_id() != argument.get_id());
        subcommand.get_arguments().filter(is_own).for_each(|argument| describe(argument, &mut page));
    }
    page.control("SH", [&*heading(msg!("man-exit-status"))]);
    for status in [Status::Done, Status::Rejected, Status::BadInput, Status::Unsettled].map(|status| status as u8) {
        let meaning = console.text(msg!("man-status", status = u32::from(status)));
        page.control("TP", []).text([bold(status.to_string())]).text([roman(meaning)]);
    }
    console.print(|out| page.to_writer(out))?;
    Ok(Status::Done)
}

fn plain(text: Option<&StyledStr>) -> Inline {
    roman(text.map(ToString::to_string).unwrap_or_default())
}

fn describe(argument: &Arg, page: &mut Roff) {
    let short = argument.get_short().map(|letter| bold(format!("-{letter}, ")));
    let long = argument.get_long().map(|name| bold(format!("--{name} ")));
    let value = argument.get_value_names().filter(|_| argument.get_action().takes_values());
    let term: Vec<Inline> = [short, long, value.map(|names| italic(names.join(" ")))].into_iter().flatten().collect();
    page.control("TP", []).text(term).text([plain(argument.get_help())]);
}
