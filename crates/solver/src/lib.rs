//! The expansion game put to the search: proofs, estimates and the questions built on them.

mod bits;
mod options;
mod prover;
#[cfg(test)]
mod testing;

pub use options::{Options, Progress};
