//! Answers in words, for a terminal.

pub mod advice;
pub mod answer;
mod compared;
mod decided;
pub mod line;
mod market;
mod openings;
pub mod played;
pub mod position;
mod ranges;
mod sites;
pub mod solved;
mod stress;
mod terms;
mod verified;
