//! The expansion game put to the search: proofs, estimates and the questions built on them.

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
mod proved_line;
mod prover;
pub mod qbf;
mod questions;
mod solve;
#[cfg(test)]
mod solve_tests;
#[cfg(test)]
mod testing;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use classic::{Algorithm, Heuristic, solve_with};
pub use generate::{Family, random_formula};
pub use job::{Job, JobError, assist, solve_job};
pub use options::{Options, Progress};
pub use players::{Choice, Lineup, Player, PlayerError, Simulation, choose, simulate};
pub use questions::{
    Input, Opening, Openings, Overpay, Plan, Samples, Shock, Stress, StressOptions, Tally, Threshold, Value, budget,
    openings, plan, stress, value,
};
pub use solve::{Solution, certify, estimate, solve};
