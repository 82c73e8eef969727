//! The `lastmove` command, run as a user runs it.

mod advice;
mod cases;
mod contract;
mod conventions;
mod limits;
mod manual;
mod output;
mod proofs;
mod run;
mod showing;
mod variants;
mod warnings;
mod wordings;
