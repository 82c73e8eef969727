//! `solve --proof PATH`.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};
use lastmove_core::{Message, PROOF_HEADING, Solution};

use crate::console::{Console, Failure, Status};
use crate::destination::Destination;
use crate::limits;
use crate::msg;

pub fn argument(console: &Console) -> Arg {
    let argument = Arg::new("proof").long("proof").value_name("PATH").value_parser(value_parser!(PathBuf));
    argument.help(console.text(msg!("help-proof")))
}

/// The file that the arguments name, if any. Only a proof is written over, so `--proof game.txt` loses no rules.
pub fn file(matches: &ArgMatches) -> Result<Option<Destination>, Message> {
    let Some(path) = matches.get_one::<PathBuf>("proof") else { return Ok(None) };
    let file = Destination::new(path, msg!("cli-proof-not-a-file", path = path.display().to_string()))?;
    let mut beginning = Vec::new();
    let _ = File::open(path).and_then(|old| old.take(PROOF_HEADING.len() as u64).read_to_end(&mut beginning));
    if PROOF_HEADING.as_bytes().starts_with(&beginning) {
        Ok(Some(file))
    } else {
        Err(msg!("cli-proof-would-overwrite", path = file.name()))
    }
}

/// `status` is that of the solving.
pub fn write(
    solution: &Solution,
    file: &Destination,
    status: Status,
    matches: &ArgMatches,
    console: &Console,
) -> Result<Status, Failure> {
    // After Ctrl-C has stopped the solving, what was settled still gets its proof, until the next one.
    limits::forget_ctrl_c();
    let proof = limits::within(matches, console, |limits| solution.prove(limits))?;
    match proof.text() {
        Some(text) => {
            file.replace(text.as_bytes())?;
            console.note(msg!("cli-proof-written", path = file.name(), count = proof.proved()));
        }
        None => console.warn(msg!("cli-proof-not-written", path = file.name())),
    }
    if proof.unproved() > 0 {
        let reason = proof.stop().map_or(msg!("cli-proof-no-form"), |stop| stop.message());
        console.warn(msg!("cli-proof-lacks-starts", count = proof.unproved(), reason = reason));
    }
    Ok(match proof.stop() {
        Some(stop) => console.advise(stop),
        None if proof.unproved() > 0 || proof.text().is_none() => Status::Unsettled,
        None => status,
    })
}
