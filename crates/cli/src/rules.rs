//! The arguments that give the rules: a file, `--set` and the statement flags.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use lastmove_core::{Example, Opening, Rules, Source};

use crate::console::{Console, Failure};
use crate::files;
use crate::{msg, numbers};

/// Each flag, which is also its statement's keyword, and what it takes.
const STATEMENTS: [(&str, &str); 8] = [
    ("start", "HEAPS"),
    ("moves", "MOVES"),
    ("numbers", "SET"),
    ("win", "CONDITION"),
    ("lose", "CONDITION"),
    ("stuck", "RESULT"),
    ("forbid", "BAN"),
    ("ask", "LABEL: QUESTION"),
];

pub fn add_arguments(command: Command, console: &Console) -> Command {
    let repeated = |name: &'static str, value_name: &'static str| {
        let argument = Arg::new(name).long(name).value_name(value_name).action(ArgAction::Append);
        argument.allow_hyphen_values(true).help_heading(console.text(msg!("help-heading-rules")))
    };
    let complaint = console.text(msg!("cli-bad-set"));
    let setting = move |text: &str| match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().to_owned(), value.to_owned())),
        _ => Err(complaint.clone()),
    };
    command
        .arg(
            Arg::new("file")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .help(console.text(msg!("help-file"))),
        )
        .arg(repeated("set", "NAME=VALUE").value_parser(setting).help(console.text(msg!("help-set"))))
        .args(STATEMENTS.map(|(keyword, value_name)| {
            repeated(keyword, value_name).help(console.text(msg!("help-statement", keyword = keyword)))
        }))
}

pub fn path(matches: &ArgMatches) -> Option<&Path> {
    matches.get_one::<PathBuf>("file").map(PathBuf::as_path)
}

/// The rules that the arguments give. Their warnings are shown when the command ends.
pub fn load(matches: &ArgMatches, console: &Console) -> Result<Rules, Failure> {
    parse(&source(matches)?, console)
}

/// The same for a [`source`] that the command has changed.
pub fn parse(source: &Source, console: &Console) -> Result<Rules, Failure> {
    Ok(console.remember(Rules::from_source(source)?))
}

pub fn source(matches: &ArgMatches) -> Result<Source, Failure> {
    source_at(path(matches), matches)
}

pub fn source_at(path: Option<&Path>, matches: &ArgMatches) -> Result<Source, Failure> {
    changed(file(path, matches)?, matches, None)
}

/// The rules without their questions, and the one start to show.
pub fn with_opening(matches: &ArgMatches, console: &Console) -> Result<(Rules, Opening), Failure> {
    let file = file(path(matches), matches)?;
    let parse =
        |skipped| Ok::<_, Failure>(Rules::from_source(&changed(file.clone(), matches, skipped)?.without("ask"))?);
    let error = match parse(None) {
        Ok(rules) => return Ok((console.remember(rules), Opening::default())),
        Err(error) => error,
    };
    // The rules may read a `for` variable of the line that `--start` replaces. Then it names one of that line's starts.
    let words = matches.get_one::<String>("start").map(|start| start.split([',', ' ', '(', ')']));
    let heaps = words.and_then(|words| {
        words.filter(|word| !word.is_empty()).map(|word| numbers::whole(word)?.try_into().ok()).collect()
    });
    heaps.and_then(|heaps| Some((console.remember(parse(Some("start")).ok()?), Opening::Heaps(heaps)))).ok_or(error)
}

fn file(path: Option<&Path>, matches: &ArgMatches) -> Result<Source, Failure> {
    match path {
        Some(path) => read(path),
        None if STATEMENTS.iter().any(|(keyword, _)| matches.contains_id(keyword)) => Ok(Source::new("")),
        None => Err(msg!("cli-no-rules").into()),
    }
}

fn changed(mut source: Source, matches: &ArgMatches, skipped: Option<&str>) -> Result<Source, Failure> {
    for (keyword, _) in STATEMENTS.into_iter().filter(|(keyword, _)| Some(*keyword) != skipped) {
        let texts = matches.get_many::<String>(keyword).into_iter().flatten();
        source = texts.fold(source, |source, text| source.replace(keyword, text));
    }
    let mut settings = matches.get_many::<(String, String)>("set").into_iter().flatten();
    settings.try_fold(source, |source, (name, value)| match value.trim().strip_prefix('@').map(Path::new) {
        Some(path) => Ok(source.set_from_file(name, &files::read(path)?, &files::origin(path))?),
        None => Ok(source.set(name, value)),
    })
}

fn read(path: &Path) -> Result<Source, Failure> {
    let origin = files::origin(path);
    let source = match Example::named(&origin) {
        Some(example) if !path.is_file() => Source::new(example.text()),
        _ if !files::is_standard_input(path) && matches!(path.try_exists(), Ok(false)) => {
            return Err(msg!("cli-no-such-file", path = origin).into());
        }
        _ => Source::from_bytes(&files::read(path)?)?,
    };
    Ok(source.named(&origin))
}
