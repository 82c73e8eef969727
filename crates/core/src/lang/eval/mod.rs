//! Evaluating expressions. Each is compiled once into closures, which run without allocating.

mod adjacency;
pub(crate) mod arithmetic;
mod cache;
pub(crate) mod collections;
mod compile;
mod exact;
mod fault;
mod fold;
mod frame;
pub(crate) mod interval;
mod loops;
mod members;
mod primes;
pub(crate) mod reads;
mod sets;
mod surd;

pub(crate) use compile::{Code, Compiler};
pub(crate) use fault::{Fault, FaultKind};
pub(crate) use fold::ConstantFolder;
pub(crate) use frame::{Asked, Frame, Terms};
pub(crate) use loops::{LoopBody, Loops, Repeats, visit_each};
pub(crate) use sets::Progression;
