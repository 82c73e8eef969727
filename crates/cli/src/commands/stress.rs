//! `lastmove stress`.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use lastmove_core::{Error, Judge, Reply, StressOptions};

use super::switch;
use crate::console::{Console, Failure, Status};
use crate::program::{Program, Run};
use crate::{limits, msg, rules};

/// `--runs` says how much work is wanted.
const DEFAULT_SECONDS: u32 = 0;
const DEFAULT_SECONDS_FOR_A_RUN: f64 = 5.0;
const SHOWN_LINES_OF_A_CRASH: usize = 10;

pub fn define(command: Command, console: &Console) -> Command {
    let option = |name: &'static str, value_name: &'static str, help| {
        Arg::new(name).long(name).value_name(value_name).help(console.text(help))
    };
    let complaint = console.text(msg!("cli-bad-run-time"));
    let seconds =
        move |text: &str| text.parse::<f64>().ok().filter(|it| (0.001..=1e6).contains(it)).ok_or(complaint.clone());
    let command = command.about(console.text(msg!("help-stress"))).args([
        option("seed", "N", msg!("help-stress-seed")).value_parser(value_parser!(u64)),
        option("runs", "N", msg!("help-runs", runs = StressOptions::default().runs))
            .value_parser(value_parser!(u32).range(1..)),
        option("run-time", "SECONDS", msg!("help-run-time", seconds = DEFAULT_SECONDS_FOR_A_RUN as u32))
            .value_parser(seconds),
        switch("json", msg!("help-json"), console),
    ]);
    let program = Arg::new("program").value_name("PROGRAM").value_parser(value_parser!(OsString));
    let command = rules::add_arguments(command, console)
        .arg(program.num_args(1..).last(true).required(true).help(console.text(msg!("help-program"))));
    limits::add_arguments(command, console, DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let judge = Judge::new(&rules::load(matches, console)?, console.language)?;
    let mut options = StressOptions::default();
    options.seed = matches.get_one("seed").copied().unwrap_or(options.seed);
    options.runs = matches.get_one::<u32>("runs").map_or(options.runs, |&runs| runs as usize);
    let seconds = matches.get_one("run-time").copied().unwrap_or(DEFAULT_SECONDS_FOR_A_RUN);
    let command = matches.get_many::<OsString>("program").into_iter().flatten().cloned().collect();
    let program = Program { command, time_limit: Duration::from_secs_f64(seconds) };
    let stress = limits::within(matches, console, |limits| {
        judge.stress(&options, limits, &mut |input| reply(&program, input, console))
    })?;
    let text = if matches.get_flag("json") { stress.to_json() + "\n" } else { stress.render(console.language) };
    console.print(|out| out.write_all(text.as_bytes()))?;
    Ok(if stress.finding.is_some() { Status::Rejected } else { console.conclude(stress.stop) })
}

fn reply(program: &Program, input: &str, console: &Console) -> Result<Reply, Error> {
    let name = program.command[0].display().to_string();
    Ok(
        match program.run(input).map_err(|error| msg!("cli-cannot-run", program = name, reason = error.to_string()))? {
            Run::Ended { status, stdout, .. } if status.success() => Reply::Printed(stdout),
            Run::Ended { status, stderr, .. } => {
                let lines: Vec<&str> = stderr.lines().collect();
                let last = lines[lines.len().saturating_sub(SHOWN_LINES_OF_A_CRASH)..].join("\n");
                Reply::Failed(console.text(msg!("cli-program-crashed", status = status.to_string())) + "\n" + &last)
            }
            Run::TimedOut => Reply::Failed(
                console.text(msg!("cli-program-timed-out", seconds = program.time_limit.as_secs_f64().to_string())),
            ),
        },
    )
}
