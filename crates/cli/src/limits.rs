//! The arguments that limit the work, and the clock, Ctrl-C and progress bar that go with them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, Command};
use indicatif::{ProgressBar, ProgressStyle};
use lastmove_core::{Host, Limits, Message, Progress};

use crate::checkpoint::CheckpointFile;
use crate::console::{Console, Status};
use crate::memory::half_of_the_memory;
use crate::{msg, numbers};

/// The time limit of the commands that solve a game.
pub const DEFAULT_SECONDS: u32 = 60;

const MAX_THREADS: i128 = 1024;

/// Work that is quicker than this shows no progress.
const QUIET_SECONDS: f64 = 0.5;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// `default_seconds` is the time limit unless one is given. 0 is none.
pub fn add_arguments(command: Command, console: &Console, default_seconds: u32) -> Command {
    let limit = |name: &'static str, value_name: &'static str, help: Message| {
        let argument = Arg::new(name).long(name).value_name(value_name).help(console.text(help));
        argument.allow_negative_numbers(true).help_heading(console.text(msg!("help-heading-limits")))
    };
    let [bad_seconds, bad_size] = [msg!("cli-bad-seconds"), msg!("cli-bad-size")].map(|text| console.text(text));
    let seconds = move |text: &str| {
        let seconds = text.parse().ok().or(numbers::whole(text).map(|it| it as f64));
        seconds.filter(|&seconds: &f64| seconds >= 0.0).ok_or(bad_seconds.clone())
    };
    let size = move |text: &str| {
        let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
        bytes.or_else(|| numbers::whole(text)?.try_into().ok()).filter(|&bytes| bytes > 0).ok_or(bad_size.clone())
    };
    let threads = numbers::parser::<usize>(1..=MAX_THREADS, msg!("cli-bad-threads", most = MAX_THREADS), console);
    let max_time = limit("max-time", "SECONDS", msg!("help-max-time", seconds = default_seconds));
    command
        .arg(max_time.value_parser(seconds).default_value(default_seconds.to_string()).hide_default_value(true))
        .arg(limit("max-memory", "SIZE", msg!("help-max-memory")).value_parser(size))
        .arg(limit("threads", "K", msg!("help-threads")).value_parser(threads))
}

/// Runs `work` within the limits that the arguments give. Ctrl-C stops it, and a second one ends the program.
pub fn within<T>(matches: &ArgMatches, console: &Console, work: impl FnOnce(&Limits) -> T) -> T {
    within_saving(matches, console, None, work)
}

/// The same, and the checkpoints that the work makes go to this file.
pub fn within_saving<T>(
    matches: &ArgMatches,
    console: &Console,
    checkpoint: Option<CheckpointFile>,
    work: impl FnOnce(&Limits) -> T,
) -> T {
    // Without a handler, Ctrl-C just ends the program.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Unsettled as i32);
        }
    });
    let host = Arc::new(Terminal { began: Instant::now(), console: console.clone(), bar: OnceLock::new(), checkpoint });
    let mut limits = given(matches);
    limits.host = host.clone();
    let result = work(&limits);
    host.bar.get().inspect(|bar| bar.finish_and_clear());
    result
}

/// The limits alone, with no progress bar. Ctrl-C ends the program.
pub fn given(matches: &ArgMatches) -> Limits {
    let mut limits = Limits::default();
    limits.max_seconds = matches.get_one::<f64>("max-time").copied().filter(|&seconds| seconds > 0.0);
    limits.max_memory = matches.get_one("max-memory").copied().or_else(half_of_the_memory).unwrap_or(limits.max_memory);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    limits.threads = matches.get_one("threads").copied().unwrap_or_else(cores);
    limits
}

/// For output that may be long, once the work is over and there is nothing left to stop.
pub fn let_ctrl_c_end_the_program() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// For further work, which the last Ctrl-C was not meant for.
pub fn forget_ctrl_c() {
    INTERRUPTED.store(false, Ordering::Relaxed);
}

struct Terminal {
    began: Instant,
    console: Console,
    bar: OnceLock<ProgressBar>,
    checkpoint: Option<CheckpointFile>,
}

impl Terminal {
    /// It draws on standard error, and only if that is a terminal.
    fn bar(&self) -> &ProgressBar {
        self.bar.get_or_init(|| {
            let bar = ProgressBar::no_length().with_message(self.console.text(msg!("cli-working")));
            bar.set_style(style(false));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar.with_elapsed(self.began.elapsed())
        })
    }
}

fn style(has_total: bool) -> ProgressStyle {
    let template = if has_total { "{msg} {elapsed_precise} [{bar:30}] {pos}/{len}" } else { "{msg} {elapsed_precise}" };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ")
}

impl Host for Terminal {
    fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn cancelled(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }

    fn save_checkpoint(&self, bytes: &[u8]) {
        if let Some(warning) = self.checkpoint.as_ref().and_then(|file| file.save(bytes)) {
            self.bar().suspend(|| self.console.warn(warning));
        }
    }

    fn progress(&self, progress: Progress) {
        if self.seconds() < QUIET_SECONDS {
            return;
        }
        let bar = self.bar();
        if let Some(total) = progress.total {
            bar.set_style(style(true));
            bar.set_length(total);
            bar.set_position(progress.done);
        }
    }
}
