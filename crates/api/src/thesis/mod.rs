//! The thesis's random instances, its two studies, and the games of its program.

pub mod experiment;
pub mod generate;
pub mod program;
