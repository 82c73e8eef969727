//! The Sprague-Grundy theory: one heap's values by mex, their periods, and sums of heaps by XOR.

mod breaking;
mod explorer;
mod outcomes;
mod period;
mod subtraction;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use values::NimValues;
