//! Answers in words, for a terminal.

pub mod answer;
mod decided;
pub mod line;
mod market;
mod openings;
pub mod played;
pub mod position;
mod ranges;
pub mod solved;
mod stress;
mod terms;
