//! `lastmove play`.

use std::io::{self, BufRead, IsTerminal, Read};

use clap::{Arg, ArgMatches, Command};
use lastmove_core::{Language, Message, Play, Rules, Source};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::warn_of_other_starts;
use crate::console::{Console, Failure, Status};
use crate::{files, limits, msg, rules};

const MAX_LINE_BYTES: u64 = 1 << 22;

pub fn define(command: Command, console: &Console) -> Command {
    let player = Arg::new("as").long("as").value_name("PLAYER").help(console.text(msg!("help-as")));
    let command = command.about(console.text(msg!("help-play"))).arg(player);
    // The time limit is for each move.
    limits::add_arguments(rules::add_arguments(command, console), console, limits::DEFAULT_SECONDS)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    if rules::path(matches).is_some_and(files::is_standard_input) {
        return Err(msg!("cli-play-input-twice").into());
    }
    let ((rules, opening), style) = (rules::with_opening(matches, console)?, console.style());
    let moves_first = matches.get_one::<String>("as").map_or(Ok(true), |name| moves_first(name, &rules, console))?;
    let mut play = Play::new(&rules, &opening, moves_first, &limits::given(matches))?;
    // The player must learn of a mistake in the rules before the game, as well as after it.
    console.warn_of_rules();
    warn_of_other_starts(play.start_count(), console);
    let mut editor = io::stdin().is_terminal().then(DefaultEditor::new).and_then(Result::ok);
    // With `--output` the file gets a record of the game, and whoever types the moves must still see it.
    let screen = (editor.is_some() && console.is_redirected()).then(|| Console::new(console.language));
    let say = |lines: Vec<String>| {
        let print = |console: &Console| console.print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")));
        screen.iter().chain([console]).try_for_each(print)
    };
    say(play.begin(&style)?)?;
    while !play.is_finished() {
        let line = match &mut editor {
            Some(editor) => edited_line(editor, &play.prompt(&style))?,
            None => piped_line()?,
        };
        let Some(line) = line else { break };
        if editor.is_none() || console.is_redirected() {
            // So that the output reads like the game on a terminal.
            console
                .print(|out| writeln!(out, "{}{}", play.prompt(&style), line.trim().replace(char::is_control, " ")))?;
        }
        say(play.respond(&line, &style)?)?;
    }
    Ok(Status::Done)
}

/// A player is named in either language, or by his place.
fn moves_first(name: &str, rules: &Rules, console: &Console) -> Result<bool, Message> {
    let known = [rules.players(Language::English), rules.players(Language::Russian), ["1", "2"].map(String::from)];
    let place = |is_it: &dyn Fn(&String) -> bool| known.iter().find_map(|names| names.iter().position(is_it));
    let place = place(&|each| each == name).or_else(|| place(&|each| each.to_lowercase() == name.to_lowercase()));
    let [first, second] = rules.players(console.language);
    place.map(|place| place == 0).ok_or_else(|| msg!("cli-no-such-player", name = name, first = first, second = second))
}

fn edited_line(editor: &mut DefaultEditor, prompt: &str) -> Result<Option<String>, Message> {
    match editor.readline(prompt) {
        Ok(line) => {
            let _ = editor.add_history_entry(&line);
            Ok(Some(line))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(error) => Err(cannot_read(&error)),
    }
}

fn piped_line() -> Result<Option<String>, Message> {
    let mut bytes = Vec::new();
    let size = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(|it| cannot_read(&it))?;
    // A file of moves may be in any encoding that a file of rules may, short of UTF-16.
    let text = || Source::from_bytes(&bytes).map_or(String::from_utf8_lossy(&bytes).into(), |it| it.text().to_owned());
    Ok((size > 0).then(text))
}

fn cannot_read(error: &dyn ToString) -> Message {
    msg!("cli-cannot-read", path = "<stdin>", reason = error.to_string())
}
