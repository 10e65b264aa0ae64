//! Reading within the size limit, and writing whole or not at all.

mod input;
mod output;
mod roles;

pub use input::{name, open, read, read_to_replace};
pub use output::Output;
