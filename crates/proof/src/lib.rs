//! Certificates for the expansion game, and their checker.
//!
//! A certificate is a strategy, or one for each end of a range, written as lemmas about sets of positions. [`check()`]
//! trusts none of it and shares no code with the solver: it follows every case of the loser's
//! purchases and derives each bound again in integers. `docs/certificates.md` proves the facts
//! that it relies on, under the names used in the comments here.

mod check;
mod claim;
mod conclusion;
mod cover;
mod error;
pub mod format;
mod gain_bound;
mod list;
mod market;
mod part;
mod race;
mod replies;
mod shares;
mod verify;

pub use conclusion::Conclusion;
pub use error::{Error, Rejection};
pub use verify::{Checked, Verified, check, verify};
