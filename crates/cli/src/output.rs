//! `--output`, which every command has: redirecting in Windows PowerShell re-encodes text, and ruins Russian files.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::Message;
use tempfile::NamedTempFile;

use crate::console::Console;
use crate::destination::Destination;
use crate::files;
use crate::msg;

pub fn argument(console: &Console) -> Arg {
    let output = Arg::new("output").short('o').long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    output.help(console.text(msg!("help-output")))
}

/// Where a command's output goes in place of standard output.
pub enum OutputFile {
    /// The output is gathered in a draft, which takes the file's place once the command has run to its end.
    Replaced { file: Destination, draft: Mutex<Option<NamedTempFile>> },
    /// A pipe or a device, which cannot be replaced.
    Stream { name: String, stream: File },
}

impl OutputFile {
    /// The file that the arguments name, if any. One that the command also reads or writes otherwise is refused.
    pub fn named_in(matches: &ArgMatches) -> Result<Option<Self>, Message> {
        let Some(path) = matches.get_one::<PathBuf>("output").filter(|path| !files::is_standard_input(path)) else {
            return Ok(None);
        };
        let name = path.display().to_string();
        let others = matches.ids().filter(|id| *id != "output");
        let mut others = others.filter_map(|id| matches.try_get_one::<PathBuf>(id.as_str()).ok()?);
        if others.any(|other| real_path(other) == real_path(path)) {
            return Err(msg!("cli-output-is-input", path = name));
        }
        if path.exists() && !path.is_file() {
            let stream = File::options().write(true).open(path).map_err(|error| files::cannot_write(&name, &error))?;
            return Ok(Some(Self::Stream { name, stream }));
        }
        let file = Destination::new(path, msg!("cli-output-not-a-file", path = name))?;
        Ok(Some(Self::Replaced { file, draft: Mutex::new(None) }))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Message> {
        match self {
            Self::Stream { name, stream } => write(&mut &*stream).map_err(|error| files::cannot_write(name, &error)),
            Self::Replaced { file, draft } => {
                let mut slot = locked(draft);
                let written = slot
                    .take()
                    .map_or_else(|| file.draft(), Ok)
                    .and_then(|mut draft| write(draft.as_file_mut()).map(|()| draft));
                *slot = Some(written.map_err(|error| files::cannot_write(&file.name(), &error))?);
                Ok(())
            }
        }
    }

    /// Puts what was written in the file's place. If nothing was, the file stays as it is.
    pub fn finish(&self) -> Result<(), Message> {
        match self {
            Self::Replaced { file, draft } => locked(draft).take().map_or(Ok(()), |draft| file.replace_with(draft)),
            Self::Stream { .. } => Ok(()),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned())
}
