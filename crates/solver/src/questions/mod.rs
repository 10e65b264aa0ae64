//! An analyst's questions, each answered by asking the prover about variants of one game.

mod advice;
mod analysis;
mod batch;
mod certified;
mod estimator;
mod facts;
mod gains;
mod inquiry;
mod job;
mod narrow;
mod once;
mod openings;
mod plan;
mod proved_line;
mod provers;
mod ranges;
mod results;
mod sites;
mod solve;
mod stress;
mod survey;
#[cfg(test)]
mod tests;
mod theorems;
mod trials;

pub use analysis::Analysis;
pub use job::assist;
pub use once::{budget, certify, estimate, openings, plan, solve, solve_job, stress, value};
pub use results::{
    Advice, Input, Opening, Openings, Overpay, Reply, Samples, Shock, SiteWorth, Sites, Spread, Stress, StressOptions,
    Tally,
};
pub use survey::Survey;
