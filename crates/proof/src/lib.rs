//! Certificates for the expansion game, and their checker.
//!
//! A certificate is the winner's strategy, written as lemmas about sets of positions. [`verify`]
//! trusts none of it and shares no code with the solver: it follows every case of the loser's
//! purchases and derives each bound again in integers. `docs/certificates.md` proves the facts
//! that it relies on, under the names used in the comments here.

mod check;
mod claim;
mod error;
pub mod format;
mod gain_bound;
mod list;
mod market;
mod race;
mod shares;

pub use check::{Verified, verify};
pub use error::{Error, Rejection};
