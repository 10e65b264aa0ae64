//! Depth-first search for a proof of an AND/OR problem, with a table and an optional record of
//! the proof.
//!
//! A node is proved through a list of children, produced one at a time. A [`Role::Must`] child is
//! an AND branch: if it fails, so does the node. A [`Role::May`] child is an OR branch: if it is
//! proved, so is the node. A node whose list runs out has failed.
//!
//! Failing proves nothing. Each node is searched with an **effort**, and a problem may leave out
//! unpromising children when the effort is low; the caller searches again with more.
//!
//! The list does not depend on how its earlier children turn out, so a later child can be searched
//! elsewhere while an earlier one is under way. [`Child::likely`] says when that is worth it.
//! A [`Searcher`] does so on threads and on MPI ranks, and cancels a child that no longer matters.

mod archive;
mod broker;
mod cache;
mod crew;
mod cutoff_stats;
mod exchange;
mod forest;
mod lemmas;
mod message;
mod problem;
mod process;
mod proof;
#[cfg(feature = "mpi")]
mod ranks;
mod searcher;
mod shared_table;
mod simulated;
mod snapshot;
mod split;
mod statistics;
mod steps;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub use archive::Archive;
pub use lemmas::{Lemma, LemmaId};
pub use problem::{Child, Notes, Opened, Problem, Role};
pub use proof::Proof;
pub use searcher::{Outcome, Searcher};
pub use snapshot::Snapshot;
pub use statistics::Statistics;
