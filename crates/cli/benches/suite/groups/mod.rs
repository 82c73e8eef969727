//! The groups of benchmarks, one to a file.

mod big;
mod boards;
mod commands;
mod exam;
mod formulas;
mod octal;
mod periods;
mod positions;
mod prohibitions;
mod proofs;
mod python;
mod subtraction;
mod tables;

use crate::Fallible;
use crate::report::Report;

pub struct Group {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&mut Report) -> Fallible,
}

pub const ALL: &[Group] = &[
    Group { name: "prohibitions", about: "games with prohibitions, beside plain search", run: prohibitions::everyday },
    Group { name: "frontier", about: "their hard starts, on all cores", run: prohibitions::frontier },
    Group { name: "reach", about: "every N that a minute settles, with the winners", run: prohibitions::reach },
    Group { name: "commands", about: "prohibitions with random commands: the starts left open", run: commands::run },
    Group { name: "proofs", about: "checking proofs of growing size", run: proofs::run },
    Group { name: "big", about: "contest problems at their full size", run: big::run },
    Group { name: "boards", about: "boards and their values, beside MCGS and cgt-py", run: boards::beside_peers },
    Group { name: "large-boards", about: "the boards that a minute settles, on all cores", run: boards::reach },
    Group { name: "exam", about: "school exam tasks, from launch to exit", run: exam::run },
    Group { name: "formulas", about: "proved formulas, and a table along rays", run: formulas::run },
    Group { name: "octal", about: "octal games and Grundy's game, beside ogsolve", run: octal::run },
    Group { name: "periods", about: "the longest published periods, and memory for each heap", run: periods::run },
    Group { name: "positions", about: "collections and scores, beside Python scripts", run: positions::beside_python },
    Group { name: "compiled", about: "the same, beside Rust for one game", run: positions::beside_rust },
    Group { name: "python", about: "games as Python functions, beside rules and a script", run: python::run },
    Group { name: "subtraction", about: "subtraction games, beside plain mex", run: subtraction::run },
    Group { name: "tables", about: "large tables, beside loops written for one game", run: tables::run },
];
