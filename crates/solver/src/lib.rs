//! The expansion game put to the search: proofs, estimates and the questions built on them.

mod allowance;
mod bits;
mod checkpoint;
mod classic;
mod engine;
pub mod experiment;
#[cfg(test)]
mod forgery_tests;
mod generate;
mod job;
#[cfg(test)]
mod job_tests;
mod options;
mod play_out;
mod players;
mod prover;
pub mod qbf;
mod questions;
mod ranges;
mod solution;
#[cfg(test)]
mod solve_tests;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use classic::{Algorithm, Heuristic, solve_with};
pub use generate::{Family, random_formula};
pub use job::{Job, JobError};
pub use options::{Best, Options, Progress};
pub use players::{Choice, Lineup, Player, PlayerError, Simulation, choose, simulate};
pub use questions::{
    Analysis, Input, Opening, Openings, Overpay, Samples, Shock, Stress, StressOptions, Survey, Tally, assist, budget,
    certify, estimate, openings, plan, solve, solve_job, stress, value,
};
pub use ranges::{Plan, Threshold, Value};
pub use solution::Solution;
