//! Reading the files that the user names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lastmove_core::{Error, Limits, Message, Stop};

use crate::console::Failure;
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

/// The same for a file that may be too large for the memory limit.
pub fn read_within(path: &Path, limits: &Limits) -> Result<Vec<u8>, Failure> {
    let bytes = read_beginning(path, limits.max_memory.min(MAX_MEGABYTES << 20) + 1)?;
    if bytes.len() as u64 > limits.max_memory {
        return Err(Error::from(Stop::Memory).into());
    }
    Ok(check_size(bytes, path, MAX_MEGABYTES)?)
}

pub fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>, Message> {
    check_size(read_beginning(path, (megabytes.min(1 << 40) << 20) + 1)?, path, megabytes)
}

fn read_beginning(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    let read = if is_standard_input(path) {
        io::stdin().take(most_bytes).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes))
    };
    read.map(|_| bytes).map_err(|error| msg!("cli-cannot-read", path = origin(path), reason = error.to_string()))
}

fn check_size(bytes: Vec<u8>, path: &Path, megabytes: u64) -> Result<Vec<u8>, Message> {
    let fits = (bytes.len() as u64).div_ceil(1 << 20) <= megabytes;
    fits.then_some(bytes).ok_or_else(|| msg!("cli-input-too-large", path = origin(path), megabytes = megabytes))
}

pub fn cannot_write(name: &str, error: &io::Error) -> Message {
    msg!("cli-cannot-write", path = name, reason = error.to_string())
}
