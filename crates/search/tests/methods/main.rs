//! Every method against brute force, on random trees.

mod branch_and_bound;
mod tree;
