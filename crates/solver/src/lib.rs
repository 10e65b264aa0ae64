//! The expansion game put to the search: proofs, estimates and the questions built on them.

mod bits;
mod engine;
mod generate;
mod options;
mod play_out;
mod prover;
pub mod qbf;
mod solve;
#[cfg(test)]
mod testing;

pub use generate::Family;
pub use options::{Options, Progress};
pub use solve::{Solution, estimate, solve};
