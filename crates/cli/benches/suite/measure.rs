//! Running programs, and what they cost.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use crate::Fallible;

/// One run of a program.
pub struct Run {
    /// By the wall clock, from its start to its exit.
    pub seconds: f64,
    /// Of all its threads together. It suffers less from a busy machine.
    pub cpu_seconds: f64,
    /// The most that was resident at once.
    pub peak_bytes: u64,
    pub output: String,
}

impl Run {
    pub fn json(&self) -> Fallible<Value> {
        Ok(serde_json::from_str(&self.output)?)
    }
}

/// The release build, with these arguments.
pub fn lastmove(arguments: &[&str]) -> Command {
    let mut command = in_english(env!("CARGO_BIN_EXE_lastmove"));
    command.args(arguments);
    command
}

pub fn in_english(lastmove: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(lastmove);
    command.args(["--lang", "en"]);
    command
}

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Any exit status but 0 is an error.
pub fn run(command: &mut Command) -> Fallible<Run> {
    run_allowing(command, &[0])
}

/// For work that may end otherwise, as with status 3 at a time limit.
pub fn run_allowing(command: &mut Command, statuses: &[i32]) -> Fallible<Run> {
    // Linux counts a child's peak from its parent's, which this brings down to the present size.
    if cfg!(target_os = "linux") {
        let _ = std::fs::write("/proc/self/clear_refs", "5");
    }
    // Files, unlike pipes, never make the program wait for its reader.
    let mut streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdin(Stdio::null()).stdout(streams[0].try_clone()?).stderr(streams[1].try_clone()?);
    let began = Instant::now();
    let used = command.spawn().map_err(|error| format!("cannot start {command:?}: {error}"))?.wait4()?;
    let seconds = began.elapsed().as_secs_f64();
    let mut texts = [String::new(), String::new()];
    for (stream, text) in streams.iter_mut().zip(&mut texts) {
        stream.rewind()?;
        stream.read_to_string(text)?;
    }
    let [output, complaints] = texts;
    if !used.status.code().is_some_and(|status| statuses.contains(&status)) {
        return Err(format!("{command:?} ended with {}: {complaints}", used.status).into());
    }
    let cpu_seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok(Run { seconds, cpu_seconds, peak_bytes: used.rusage.maxrss, output })
}

/// The quickest of three runs of each. They take turns, so that a busy spell of the machine slows them alike.
pub fn race<const N: usize>(mut commands: [Command; N]) -> Fallible<[Run; N]> {
    let mut round = || commands.iter_mut().map(run).collect::<Fallible<Vec<Run>>>();
    let mut best = round()?;
    for _ in 1..3 {
        for (best, next) in best.iter_mut().zip(round()?).filter(|(best, next)| next.seconds < best.seconds) {
            *best = next;
        }
    }
    Ok(best.try_into().unwrap_or_else(|_| unreachable!("a round has a run for each command")))
}

/// A plain method that runs in this process: its result, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (result, began.elapsed().as_secs_f64())
}
