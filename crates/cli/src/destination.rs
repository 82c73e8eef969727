//! A file that the program writes. Whenever the program is killed, it holds all of the old contents or all of the new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use lastmove_core::Message;
use tempfile::{NamedTempFile, TempPath};

use crate::msg;

/// On Windows a file cannot be replaced while another program has it open, as a virus scanner does for a moment.
const PAUSES_IN_MILLISECONDS: [u64; 4] = [10, 40, 150, 600];

pub struct Destination {
    /// With links followed, so that saving replaces the file and not a link to it.
    path: PathBuf,
    /// Holds the new contents if the file cannot be replaced.
    aside: OnceLock<PathBuf>,
}

impl Destination {
    /// Refuses a place that cannot be written, before any work is done.
    pub fn new(path: &Path, if_not_a_file: Message) -> Result<Self, Message> {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if crate::files::is_standard_input(path) || names_a_folder || path.exists() && !path.is_file() {
            return Err(if_not_a_file);
        }
        let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
        let file = Self { path: target.unwrap_or(path.to_owned()), aside: OnceLock::new() };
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

    /// Puts a finished [`Self::draft`] in the file's place, with the file's permissions. If the file cannot be
    /// replaced, the error names another that has the new contents.
    pub fn replace_with(&self, draft: NamedTempFile) -> Result<(), Message> {
        let old = fs::metadata(&self.path).ok().filter(fs::Metadata::is_file);
        let file = draft.as_file();
        let finished = old.map_or(Ok(()), |old| file.set_permissions(old.permissions())).and_then(|()| file.sync_all());
        finished.map_err(|error| self.cannot_write(&error))?;
        let mut result = draft.into_temp_path().persist(&self.path);
        for pause in PAUSES_IN_MILLISECONDS {
            result = result.or_else(|failure| {
                std::thread::sleep(Duration::from_millis(pause));
                failure.path.persist(&self.path)
            });
        }
        result.map_err(|failure| match self.put_aside(failure.path) {
            Ok(aside) => msg!("cli-saved-aside", path = self.name(), reason = failure.error.to_string(), aside = aside),
            Err(_) => self.cannot_write(&failure.error),
        })
    }

    /// `result.csv` becomes `result.1.csv`, or takes the first number that is free. Later saves keep that name.
    fn put_aside(&self, draft: TempPath) -> io::Result<String> {
        let extension = self.path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
        let mut names = (1..).map(|number| self.path.with_extension(format!("{number}{extension}")));
        let aside =
            self.aside.get_or_init(|| names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default());
        draft.persist(aside)?;
        Ok(aside.display().to_string())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_replace_the_file_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let [path, taken, aside] = ["a.proof", "a.1.proof", "a.2.proof"].map(|name| folder.path().join(name));
        fs::write(&taken, "the user's").unwrap();
        let file = Destination::new(&path, msg!("cli-no-rules")).unwrap();
        // No system lets a file replace a folder.
        fs::create_dir(&path).unwrap();
        for contents in ["first", "second"] {
            assert!(file.replace(contents.as_bytes()).unwrap_err().to_string().contains("a.2.proof"));
            assert_eq!(fs::read_to_string(&aside).unwrap(), contents);
        }
        assert_eq!(fs::read_to_string(&taken).unwrap(), "the user's");
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
