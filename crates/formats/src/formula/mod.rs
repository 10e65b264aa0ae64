//! Quantified Boolean formulas, as `tqbf:` lines and QDIMACS files.

mod qdimacs;
mod tqbf;

pub use qdimacs::{Qdimacs, is_qdimacs, read_qdimacs};
pub use tqbf::{is_tqbf, read_tqbf, write_tqbf};
