//! Reading the files that the user names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lastmove_core::Message;

use crate::msg;

/// Above the library's own limits on rules and starts. It only keeps an endless stream from filling the memory.
const MAX_MEGABYTES: u64 = 512;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What errors call the file.
pub fn origin(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// All of a text file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Message> {
    read_up_to(path, MAX_MEGABYTES)
}

pub fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>, Message> {
    let (limit, mut bytes) = (megabytes.min(1 << 40) << 20, Vec::new());
    let read = if is_standard_input(path) {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    match read {
        Ok(size) if size as u64 <= limit => Ok(bytes),
        Ok(_) => Err(msg!("cli-input-too-large", path = origin(path), megabytes = megabytes)),
        Err(error) => Err(msg!("cli-cannot-read", path = origin(path), reason = error.to_string())),
    }
}

pub fn cannot_write(name: &str, error: &io::Error) -> Message {
    msg!("cli-cannot-write", path = name, reason = error.to_string())
}
