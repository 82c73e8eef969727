//! `--checkpoint FILE`: the file in which long work is kept. What it holds is the library's business.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::{Message, msg};
use tempfile::NamedTempFile;

use crate::console::Console;

pub fn argument(console: &Console) -> Arg {
    let argument = Arg::new("checkpoint").long("checkpoint").value_name("FILE").value_parser(value_parser!(PathBuf));
    argument.help(console.text(msg!("help-checkpoint")))
}

pub struct CheckpointFile {
    /// With links followed, so that saving replaces the file and not a link to it.
    path: PathBuf,
    is_failing: AtomicBool,
}

impl CheckpointFile {
    /// The file that the arguments name, if any. A place that cannot be written is refused before any work is done.
    pub fn named_in(matches: &ArgMatches) -> Result<Option<Self>, Message> {
        let Some(path) = matches.get_one::<PathBuf>("checkpoint") else { return Ok(None) };
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if crate::files::is_standard_input(path) || names_a_folder || path.exists() && !path.is_file() {
            return Err(msg!("cli-checkpoint-not-a-file", path = path.display().to_string()));
        }
        let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.clone()) } else { path.clone() };
        let file = Self { path, is_failing: AtomicBool::new(false) };
        file.draft().map_err(|error| file.cannot_write(&error))?;
        Ok(Some(file))
    }

    /// The last checkpoint, unless the work is only beginning.
    pub fn last(&self) -> Result<Option<Vec<u8>>, Message> {
        match fs::read(&self.path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(msg!("cli-cannot-read", path = self.name(), reason = error.to_string())),
        }
    }

    /// Whenever the program is killed, the file holds a whole checkpoint: the old one or the new.
    ///
    /// A full disk is no reason to drop the work, so a failure is only a warning, given once until saving works again.
    pub fn save(&self, bytes: &[u8]) -> Option<Message> {
        let saved = self.draft().and_then(|mut draft| {
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
        });
        let was_failing = self.is_failing.swap(saved.is_err(), Ordering::Relaxed);
        saved.err().filter(|_| !was_failing).map(|error| self.cannot_write(&error))
    }

    /// Beside the file, as only a rename within one file system is atomic.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let create = |path: &Path| fs::File::create_new(path);
        tempfile::Builder::new().prefix(".lastmove-").suffix(".tmp").make_in(folder, create)
    }

    fn cannot_write(&self, error: &io::Error) -> Message {
        msg!("cli-cannot-write", path = self.name(), reason = error.to_string())
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }
}
