//! The benchmarks: `cargo bench -p lastmove [-- GROUP...]`.
//!
//! Each group runs the release build as a user would, checks its results, and prints Markdown tables. A speed is a
//! ratio to a peer or a plain method in the same run. The exit status is 1 if a result is wrong or a target is missed.

mod groups;
mod measure;
mod report;

use std::process::ExitCode;

use report::Report;

/// An error ends its group, and the other groups still run.
type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let (flags, names): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    // `cargo test --all-targets` runs this too, with a build that is not worth timing.
    if !has("--bench") {
        return ExitCode::SUCCESS;
    }
    let unknown = names.iter().find(|name| groups::ALL.iter().all(|group| group.name != *name));
    if has("--list") || unknown.is_some() {
        unknown.inspect(|name| eprintln!("there is no group `{name}`; there are:"));
        groups::ALL.iter().for_each(|group| println!("{:12} {}", group.name, group.about));
        return ExitCode::from(if unknown.is_some() { 2 } else { 0 });
    }
    let mut report = Report::default();
    for group in groups::ALL.iter().filter(|group| names.is_empty() || names.iter().any(|name| name == group.name)) {
        println!("\n## {}: {}", group.name, group.about);
        if let Err(error) = (group.run)(&mut report) {
            report.require(false, format!("the group `{}` runs to its end: {error}", group.name));
        }
    }
    report.conclude()
}
