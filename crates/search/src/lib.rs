//! Combinatorial search on one thread, many threads or MPI ranks.

pub mod branch_and_bound;
pub mod game_tree;
mod options;
mod team;
pub mod termination;

pub use options::Options;
