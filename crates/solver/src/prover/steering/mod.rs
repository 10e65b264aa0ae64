//! What the prover tries, and in what order. Nothing here can make a verdict wrong.

mod assess;
mod evaluation;
mod features;
mod finish;
mod guide;
mod lists;
pub(super) mod network;
mod play_out;
mod scratch;
mod shortlist;
mod tuning;
mod turns;

pub(super) use evaluation::Evaluation;
pub(super) use guide::Guide;
pub(super) use lists::{Lists, cells_per_node};
pub(super) use scratch::Scratch;
#[cfg(feature = "fitting")]
pub(super) use shortlist::Wanted;
pub(super) use tuning::Tuning;
pub(super) use turns::{Choices, Turn};
