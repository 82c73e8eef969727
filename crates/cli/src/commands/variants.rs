//! `lastmove variants`.

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use lastmove_core::{VariantOptions, Variants, VariantsFormat};

use super::{format_arguments, format_name, switch};
use crate::console::{Console, Failure, Status};
use crate::{limits, msg, rules};

/// A class.
const DEFAULT_COUNT: usize = 30;

pub fn define(command: Command, console: &Console) -> Command {
    let option = |name: &'static str, value_name: &'static str, help| {
        Arg::new(name).long(name).value_name(value_name).help(console.text(help))
    };
    let command = command.about(console.text(msg!("help-variants"))).args([
        option("vary", "RANGE", msg!("help-vary")).action(ArgAction::Append),
        option("count", "N", msg!("help-variants-count", count = DEFAULT_COUNT)).value_parser(value_parser!(usize)),
        option("seed", "N", msg!("help-variants-seed")).value_parser(value_parser!(u64)),
        switch("solutions", msg!("help-solutions"), console),
    ]);
    let command = command.args(format_arguments(&["markdown", "html", "gift", "moodle", "csv", "json"], console));
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let format = match format_name(matches) {
        "html" => VariantsFormat::Html,
        "gift" => VariantsFormat::Gift,
        "moodle" => VariantsFormat::Moodle,
        "csv" => VariantsFormat::Csv,
        "json" => VariantsFormat::Json,
        _ => VariantsFormat::Markdown,
    };
    let (source, mut options) = (rules::source(matches)?, VariantOptions::default());
    rules::parse(&source, console)?;
    options.vary = matches.get_many::<String>("vary").into_iter().flatten().cloned().collect();
    let default_count = if options.vary.is_empty() { 1 } else { DEFAULT_COUNT };
    options.count = matches.get_one("count").copied().unwrap_or(default_count);
    options.seed = matches.get_one("seed").copied().unwrap_or(options.seed);
    options.solutions = matches.get_flag("solutions");
    let variants = limits::within(matches, console, |limits| Variants::new(&source, &options, limits))?;
    limits::let_ctrl_c_end_the_program();
    let text = variants.render(format, &console.style())?;
    console.print(|out| out.write_all(text.as_bytes()))?;
    if let Some(error) = variants.why_no_statement() {
        let line = error.place().map(|place| format!(" (`{}`)", place.line_text.trim())).unwrap_or_default();
        console.warn(msg!("cli-no-statements", reason = error.message().clone(), line = line));
    }
    variants.warnings().for_each(|warning| console.warn(warning.clone()));
    Ok(console.conclude(variants.stop()))
}
