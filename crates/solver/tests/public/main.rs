//! The solver as its users see it, judged by brute force.

mod advice;
mod analysis;
mod certified;
#[path = "../common/mod.rs"]
mod common;
mod experiment;
mod forgery;
mod job;
mod lemmas;
mod players;
mod questions;
mod solve;
