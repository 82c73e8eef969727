//! `--starts FILE`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::{Message, Positions};

use crate::console::{Console, Failure};
use crate::{files, limits, msg};

pub fn argument(console: &Console) -> Arg {
    let argument = Arg::new("starts").long("starts").value_name("FILE").value_parser(value_parser!(PathBuf));
    argument.conflicts_with_all(["start", "ask"]).help(console.text(msg!("help-starts")))
}

/// Refuses to read both the starts and this other file from standard input.
pub fn check_input(matches: &ArgMatches, other: Option<&Path>) -> Result<(), Message> {
    let paths = [matches.get_one::<PathBuf>("starts").map(PathBuf::as_path), other];
    if paths.iter().all(|path| path.is_some_and(files::is_standard_input)) {
        Err(msg!("cli-input-twice"))
    } else {
        Ok(())
    }
}

pub fn positions(matches: &ArgMatches) -> Result<Option<Arc<Positions>>, Failure> {
    let Some(path) = matches.get_one::<PathBuf>("starts") else { return Ok(None) };
    let limits = limits::given(matches);
    let bytes = files::read_within(path, &limits)?;
    Ok(Some(Arc::new(Positions::from_bytes_within(&bytes, &files::origin(path), &limits)?)))
}
