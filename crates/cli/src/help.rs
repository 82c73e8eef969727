//! The argument parser's own words (headings, `--help`, complaints), taken from the catalogues like all others.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use lastmove_core::Message;

use crate::console::Console;
use crate::msg;

pub fn translated(command: Command, console: &Console) -> Command {
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let command = command
        .disable_version_flag(true)
        .arg(version.help(console.text(msg!("help-version"))))
        .subcommand_help_heading(console.text(msg!("help-heading-commands")))
        .mut_subcommands(|subcommand| {
            let (name, operands) = (subcommand.get_name(), subcommand.get_positionals());
            let operands: String = operands.map(|operand| format!(" {}", placeholder(operand, console))).collect();
            let usage = msg!("help-usage-of", name = name, operands = operands);
            with_own_words(subcommand, usage, console)
        });
    let mut command = with_own_words(command, msg!("help-usage"), console);
    // The `help` subcommand exists only once the command is built.
    command.build();
    command.mut_subcommand("help", |help| help.about(console.text(msg!("help-help-command"))))
}

fn with_own_words(command: Command, usage: Message, console: &Console) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).help(console.text(msg!("help-help")));
    let (style, heading) = (*command.get_styles().get_usage(), console.text(msg!("help-heading-usage")));
    // Headings come in the order of their arguments, and changing an argument moves it to the end.
    let flags: Vec<_> =
        command.get_arguments().filter(|it| !it.is_positional()).map(|it| it.get_id().clone()).collect();
    flags
        .into_iter()
        .fold(command, |command, flag| command.mut_arg(flag, |argument| argument))
        .help_template(format!(
            "{{about-with-newline}}\n{style}{heading}:{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .override_usage(console.text(usage))
        .disable_help_flag(true)
        .arg(help)
        .mut_args(|argument| translated_argument(argument, console))
}

fn translated_argument(mut argument: Arg, console: &Console) -> Arg {
    if argument.get_help_heading().is_none() {
        let heading =
            if argument.is_positional() { msg!("help-heading-operands") } else { msg!("help-heading-options") };
        argument = argument.help_heading(console.text(heading));
    }
    let choices: Vec<String> = argument.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
    if !choices.is_empty() && argument.get_action().takes_values() {
        let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        let help = console.text(msg!("help-choices", help = help, choices = choices.join(", ")));
        argument = argument.help(help).hide_possible_values(true);
    }
    match value_name(&argument, console) {
        Some(name) => argument.value_name(name),
        None => argument,
    }
}

fn value_name(argument: &Arg, console: &Console) -> Option<String> {
    let name = argument.get_value_names()?.first()?;
    let words = name.split_inclusive(|letter: char| !letter.is_ascii_uppercase()).map(|part| {
        let word = part.trim_end_matches(|letter: char| !letter.is_ascii_uppercase());
        console.text(msg!("help-value-name", name = word)) + &part[word.len()..]
    });
    Some(words.collect())
}

fn placeholder(operand: &Arg, console: &Console) -> String {
    let name = value_name(operand, console).unwrap_or_default();
    if operand.is_required_set() { format!("<{name}>") } else { format!("[{name}]") }
}

fn context(error: &clap::Error, kind: ContextKind) -> Option<String> {
    error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty())
}

/// `None` for help and the version, which the parser also hands over as errors.
pub fn complaint(error: &clap::Error) -> Option<Message> {
    let part = |kind| context(error, kind).unwrap_or_default().replace(char::is_control, " ");
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let complaint = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return None;
        }
        ErrorKind::InvalidValue if value.is_empty() => msg!("cli-value-missing"),
        ErrorKind::InvalidValue => {
            msg!("cli-bad-value", advice = msg!("cli-choose-from", choices = part(ContextKind::ValidValue)))
        }
        ErrorKind::ValueValidation => {
            msg!(
                "cli-bad-value",
                advice = std::error::Error::source(error).map(ToString::to_string).unwrap_or_default()
            )
        }
        ErrorKind::TooManyValues => msg!("cli-value-unexpected"),
        ErrorKind::UnknownArgument => msg!("cli-unknown-argument"),
        ErrorKind::InvalidSubcommand => msg!("cli-unknown-command", name = part(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingSubcommand => msg!("cli-command-missing"),
        ErrorKind::MissingRequiredArgument => msg!("cli-argument-missing"),
        ErrorKind::ArgumentConflict => msg!("cli-conflict", other = part(ContextKind::PriorArg)),
        ErrorKind::InvalidUtf8 => msg!("cli-not-unicode"),
        _ => msg!("cli-bad-arguments"),
    };
    Some(complaint.with("argument", argument).with("value", value))
}

/// The lines that follow a [`complaint`].
pub fn advice(error: &clap::Error) -> impl Iterator<Item = Message> {
    let kinds = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let similar = kinds.into_iter().find_map(|kind| context(error, kind));
    // The closest comes last.
    let similar = similar.and_then(|all| all.rsplit(", ").next().map(str::to_owned));
    similar.map(|similar| msg!("cli-similar", similar = similar)).into_iter().chain([msg!("cli-see-help")])
}
