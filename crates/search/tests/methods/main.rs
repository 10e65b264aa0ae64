//! Every method against brute force, on random trees.

mod backtracking;
mod branch_and_bound;
mod divide_and_conquer;
mod simulated;
mod termination;
mod tree;
