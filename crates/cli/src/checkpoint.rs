//! `--checkpoint FILE`: the file in which long work is kept. What it holds is the library's business.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::Message;

use crate::console::Console;
use crate::destination::Destination;
use crate::msg;

pub fn argument(console: &Console) -> Arg {
    let argument = Arg::new("checkpoint").long("checkpoint").value_name("FILE").value_parser(value_parser!(PathBuf));
    argument.help(console.text(msg!("help-checkpoint")))
}

pub struct CheckpointFile {
    file: Destination,
    is_failing: AtomicBool,
}

impl CheckpointFile {
    /// The file that the arguments name, if any. A place that cannot be written is refused before any work is done.
    pub fn named_in(matches: &ArgMatches) -> Result<Option<Self>, Message> {
        let Some(path) = matches.get_one::<PathBuf>("checkpoint") else { return Ok(None) };
        let file = Destination::new(path, msg!("cli-checkpoint-not-a-file", path = path.display().to_string()))?;
        Ok(Some(Self { file, is_failing: AtomicBool::new(false) }))
    }

    /// The last checkpoint, unless the work is only beginning.
    pub fn last(&self) -> Result<Option<Vec<u8>>, Message> {
        match fs::read(self.file.path()) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(msg!("cli-cannot-read", path = self.file.name(), reason = error.to_string())),
        }
    }

    /// A full disk is no reason to drop the work, so a failure is only a warning, given once until saving works again.
    pub fn save(&self, bytes: &[u8]) -> Option<Message> {
        let saved = self.file.replace(bytes);
        let was_failing = self.is_failing.swap(saved.is_err(), Ordering::Relaxed);
        saved.err().filter(|_| !was_failing)
    }
}
