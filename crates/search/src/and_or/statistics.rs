//! Where the work of a search went.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Counts over all workers and all runs of a [`Searcher`](super::Searcher). The three kinds of waste
/// are in nodes, and are part of `nodes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Nodes visited.
    pub nodes: u64,
    /// Spent under children that were begun out of turn, and then were not needed.
    pub speculation: u64,
    /// Spent on opening nodes whose result reached the table from elsewhere before they were done.
    pub repetition: u64,
    /// Spent on opening nodes that were unfinished when their root was replaced, or on an opening that was interrupted.
    pub restarts: u64,
    /// How many children were searched by another rank than their parent's.
    pub loans: u64,
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Statistics) {
        self.nodes += other.nodes;
        self.speculation += other.speculation;
        self.repetition += other.repetition;
        self.restarts += other.restarts;
        self.loans += other.loans;
    }
}
