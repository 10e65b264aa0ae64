//! The expansion game put to the search: proofs, estimates and the questions built on them.

mod allowance;
mod amounts;
mod certificate;
mod engine;
mod generate;
mod options;
mod prover;
mod pruning;
mod questions;
mod ranges;
mod ranks;
mod solution;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;
mod thesis;
mod variant;

pub use certificate::Certificate;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use engine::fitting as engine_fitting;
pub use generate::{Family, random_formula};
pub use options::{Best, Options, Progress};
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use prover::fitting;
pub use prover::{Checkpoint, CheckpointError, Job, JobError, Question};
pub use questions::{
    Advice, Analysis, Input, Opening, Openings, Overpay, Reply, Samples, Shock, SiteWorth, Sites, Spread, Stress,
    StressOptions, Survey, Tally, assist, budget, certify, estimate, openings, plan, solve, solve_job, stress, value,
};
pub use ranges::{Plan, Threshold, Value};
pub use solution::Solution;
// For `landgrab-api` alone, whose `Session::tree` is the stable form.
#[doc(hidden)]
pub use thesis::classic::trace;
pub use thesis::classic::{Algorithm, Heuristic, solve_with};
pub use thesis::players::{Choice, Lineup, Player, PlayerError, Simulation, choose, simulate};
pub use thesis::{experiment, qbf};
