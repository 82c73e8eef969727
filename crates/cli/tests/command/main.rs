//! The `lastmove` command, run as a user runs it.

mod cases;
mod contract;
mod limits;
mod output;
mod run;
