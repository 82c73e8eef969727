//! The `lastmove` command, run as a user runs it.

mod cases;
mod run;
