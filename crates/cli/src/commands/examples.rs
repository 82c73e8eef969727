//! `lastmove examples`.

use clap::{Arg, ArgMatches, Command};
use lastmove_core::Example;

use crate::console::{Console, Failure, Status};
use crate::msg;

pub fn define(command: Command, console: &Console) -> Command {
    let name = Arg::new("name").value_name("NAME").help(console.text(msg!("help-example-name")));
    command.about(console.text(msg!("help-examples"))).arg(name)
}

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Status, Failure> {
    let names = || Example::all().iter().map(Example::name);
    if let Some(name) = matches.get_one::<String>("name") {
        let unknown = || msg!("cli-no-such-example", name = name, names = names().collect::<Vec<_>>().join(", "));
        let example = Example::named(name).ok_or_else(unknown)?;
        console.print(|out| out.write_all(example.text_in(console.language).as_bytes()))?;
    } else {
        let width = names().map(str::len).max().unwrap_or(0);
        console.print(|out| {
            let mut examples = Example::all().iter();
            examples.try_for_each(|each| writeln!(out, "{:width$}  {}", each.name(), console.text(each.description())))
        })?;
    }
    Ok(Status::Done)
}
