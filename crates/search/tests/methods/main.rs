//! Every method against brute force and known results, on threads and on ranks.

mod and_or;
mod backtracking;
mod branch_and_bound;
mod divide_and_conquer;
mod examples;
#[path = "../common/graph.rs"]
mod graph;
#[path = "../../examples/puzzle/problem.rs"]
mod puzzle;
#[path = "../../examples/queens/problem.rs"]
mod queens;
#[cfg(feature = "mpi")]
mod ranks;
mod simulated;
mod tasks;
mod termination;
mod tree;
