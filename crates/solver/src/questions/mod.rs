//! An analyst's questions, each answered by asking the prover about variants of one game.

mod narrow;
mod openings;
mod plan;
mod ranges;
mod stress;
#[cfg(test)]
mod tests;
mod variant;

pub use openings::{Opening, Openings, openings};
pub use plan::{Plan, plan};
pub use ranges::{Threshold, Value, budget, value};
pub use stress::{Input, Overpay, Samples, Shock, Stress, StressOptions, Tally, stress};
