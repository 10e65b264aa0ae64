//! The game put to the textbook searches, as the thesis does it: a depth, and a heuristic there.

mod algorithm;
mod clock;
mod fullest;
mod heuristic;
mod knapsack;
mod lookahead;
mod stock;
#[cfg(test)]
mod tests;
pub mod trace;

pub use algorithm::{Algorithm, solve_with};
pub use heuristic::Heuristic;
pub(crate) use lookahead::Lookahead;
