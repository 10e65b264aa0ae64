//! The solver as its users see it, judged by brute force.

mod analysis;
#[path = "../common/mod.rs"]
mod common;
