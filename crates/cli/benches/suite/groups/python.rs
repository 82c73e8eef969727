//! Games as Python functions, beside a rules file and beside the user's own script.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Fallible;
use crate::measure::{self, in_repository, lastmove};
use crate::report::{Report, megabytes, ratio, seconds};

const SIZE: &str = "39";
const MOST_TIMES_SLOWER: f64 = 1.2;

/// Runs this short vary by as much as the margin, so it takes many for each to meet a quiet moment.
const ROUNDS: usize = 15;

pub fn run(report: &mut Report) -> Fallible {
    let folder = tempfile::tempdir()?;
    let python = install(folder.path())?;
    beside_rules_file(&python, report)?;
    beside_script(&python, report)
}

/// A game on 500,000 pairs, whole process against whole process. The target is for one start that needs them all.
fn beside_script(python: &Path, report: &mut Report) -> Fallible {
    report.table(&["starts", "lastmove", "memory", "`functools.cache`", "memory", "time ratio", "memory ratio"]);
    for (starts, name) in [("corner", "the largest pair"), ("all", "every pair")] {
        let [own, script] = measure::race(["lastmove", "script"].map(|solver| {
            let mut command = Command::new(python);
            command.arg(in_repository("crates/python/benches/pairs.py")).args([solver, starts]);
            command
        }))?;
        let (time, memory) = (own.seconds / script.seconds, own.peak_bytes as f64 / script.peak_bytes as f64);
        let [own_costs, costs] = [&own, &script].map(|run| (seconds(run.seconds), megabytes(run.peak_bytes)));
        report.row(&[&name, &own_costs.0, &own_costs.1, &costs.0, &costs.1, &ratio(time), &ratio(memory)]);
        report.require(own.output == script.output, format!("{name}: the script finds the same"));
        if starts == "corner" {
            report.require(time <= MOST_TIMES_SLOWER && memory <= 2.0, "pairs: within 1.2x the time and 2x the memory");
        }
    }
    Ok(())
}

/// The six-command game. The target is for the call, as in a notebook; in a whole process Python's own start counts.
fn beside_rules_file(python: &Path, report: &mut Report) -> Fallible {
    let rules = in_repository("examples/prohibitions.game");
    let mut scripts = [None, Some(&rules)].map(|rules| {
        let mut script = Command::new(python);
        script.arg(in_repository("crates/python/benches/six_commands.py")).arg(SIZE).args(rules);
        script
    });
    let mut command = lastmove(&["solve", "--json", "--threads", "1", "--set", &format!("N={SIZE}")]);
    command.arg(&rules);

    // Functions, then the file.
    let (mut calls, mut processes, mut agree) = ([f64::MAX; 2], [f64::MAX; 2], true);
    for _ in 0..ROUNDS {
        let [functions, file] = [measure::run(&mut scripts[0])?, measure::run(&mut scripts[1])?];
        let alone = measure::run(&mut command)?;
        processes = [processes[0].min(functions.cpu_seconds), processes[1].min(alone.cpu_seconds)];
        let json = alone.json()?;
        for (least, run) in calls.iter_mut().zip([functions, file]) {
            let mut words = run.output.split_whitespace();
            *least = least.min(words.next().unwrap_or_default().parse()?);
            agree &= json["starts"].as_array().into_iter().flatten().map(|start| &start["winner"]).eq(words);
        }
    }

    report.table(&["CPU time of", "functions", "rules file", "ratio"]);
    for (name, [functions, file]) in [("the call in Python", calls), ("a whole script, and the command", processes)] {
        report.row(&[&name, &seconds(functions), &seconds(file), &format!("{:.2}x", functions / file)]);
    }
    report.require(agree, "functions and the file give the same winners");
    let claim = format!("a call with functions takes at most {} the time of the file", ratio(MOST_TIMES_SLOWER));
    report.require(calls[0] / calls[1] <= MOST_TIMES_SLOWER, claim);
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
