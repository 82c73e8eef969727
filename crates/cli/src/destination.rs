//! A file that the program writes. Whenever the program is killed, it holds all of the old contents or all of the new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lastmove_core::Message;
use tempfile::NamedTempFile;

pub struct Destination {
    /// With links followed, so that saving replaces the file and not a link to it.
    path: PathBuf,
}

impl Destination {
    /// Refuses a place that cannot be written, before any work is done.
    pub fn new(path: &Path, if_not_a_file: Message) -> Result<Self, Message> {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if crate::files::is_standard_input(path) || names_a_folder || path.exists() && !path.is_file() {
            return Err(if_not_a_file);
        }
        let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
        let file = Self { path: target.unwrap_or(path.to_owned()) };
        file.draft().map_err(|error| file.cannot_write(&error))?;
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn replace(&self, bytes: &[u8]) -> Result<(), Message> {
        let draft = self.draft().and_then(|mut draft| draft.write_all(bytes).map(|()| draft));
        self.replace_with(draft.map_err(|error| self.cannot_write(&error))?)
    }

    /// Puts a finished [`Self::draft`] in the file's place, with the file's permissions.
    pub fn replace_with(&self, draft: NamedTempFile) -> Result<(), Message> {
        let save = || {
            if let Ok(old) = fs::metadata(&self.path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
        };
        save().map_err(|error| self.cannot_write(&error))
    }

    /// Beside the file, as only a rename within one file system is atomic.
    pub fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let create = |path: &Path| fs::File::create_new(path);
        tempfile::Builder::new().prefix(".lastmove-").suffix(".tmp").make_in(folder, create)
    }

    fn cannot_write(&self, error: &io::Error) -> Message {
        crate::files::cannot_write(&self.name(), error)
    }
}
