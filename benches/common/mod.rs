//! What several benchmarks use.

pub mod minimax_game;
pub mod suites;
