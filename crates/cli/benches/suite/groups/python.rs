//! The six-command game as Python functions, beside the same game from its rules file. Each is a whole process on one
//! thread, so Python's own start counts too.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Fallible;
use crate::measure::{self, in_repository, lastmove};
use crate::report::{Report, ratio, seconds};

const SIZE: &str = "39";
const MOST_TIMES_SLOWER: f64 = 1.2;

/// Runs this short vary by as much as the margin, so it takes many for each to meet a quiet moment.
const ROUNDS: usize = 15;

pub fn run(report: &mut Report) -> Fallible {
    let folder = tempfile::tempdir()?;
    let mut functions = Command::new(install(folder.path())?);
    functions.arg(in_repository("crates/python/benches/six_commands.py")).arg(SIZE);
    let mut file = lastmove(&["solve", "--json", "--threads", "1", "--set", &format!("N={SIZE}")]);
    file.arg(in_repository("examples/prohibitions.game"));
    let mut best = [measure::run(&mut functions)?, measure::run(&mut file)?];
    for _ in 1..ROUNDS {
        for (best, command) in best.iter_mut().zip([&mut functions, &mut file]) {
            best.cpu_seconds = best.cpu_seconds.min(measure::run(command)?.cpu_seconds);
        }
    }
    let [functions, file] = best;

    let slowdown = functions.cpu_seconds / file.cpu_seconds;
    report.table(&["N", "functions, CPU time", "rules file, CPU time", "ratio"]);
    report.row(&[&SIZE, &seconds(functions.cpu_seconds), &seconds(file.cpu_seconds), &format!("{slowdown:.2}x")]);
    let json = file.json()?;
    let winners = json["starts"].as_array().into_iter().flatten().filter_map(|start| start["winner"].as_str());
    report.require(winners.eq(functions.output.split_whitespace()), "functions and the file give the same winners");
    let claim = format!("functions take at most {} the time of the file", ratio(MOST_TIMES_SLOWER));
    report.require(slowdown <= MOST_TIMES_SLOWER, claim);
    Ok(())
}

/// Installs the package in a new virtual environment, and gives its interpreter.
fn install(folder: &Path) -> Fallible<PathBuf> {
    let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
    measure::run(Command::new(python).args(["-m", "venv"]).arg(folder))?;
    let python = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    measure::run(Command::new(&python).args(["-m", "pip", "install"]).arg(in_repository(".")))?;
    Ok(python)
}
