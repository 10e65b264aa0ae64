//! What ranks tell each other. Messages from one rank to another arrive in order, as MPI promises.

use serde::{Deserialize, Serialize};

use super::cutoff_stats::Cost;
use super::forest::{Id, Waste};
use super::lemmas::Chunk;
use super::problem::Problem;
use super::statistics::Statistics;
use super::steps::Steps;
use super::table::Entry;

/// A child for another rank to search.
#[derive(Serialize, Deserialize)]
pub(super) struct Loan<N> {
    /// The lender's name for it.
    pub id: Id,
    pub node: N,
    pub effort: u32,
    /// Which of the caller's roots it serves.
    pub place: usize,
    /// The chance that it is needed.
    pub need: f32,
}

/// A rank's work since its last tally.
#[derive(Serialize, Deserialize)]
pub(super) struct Tally {
    pub statistics: Statistics,
    /// By the caller's roots.
    pub nodes: Vec<u64>,
    /// Whether it has been asked to stop.
    pub stopped: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message<N, K, S> {
    /// From rank 0: a run begins, in the search of this number, with these weights for the roots, and with lemmas
    /// that are later than this clock.
    Resume(u64, Vec<f32>, u64),
    /// From rank 0: the run is over.
    Pause,
    /// The answer to that, after the last lemmas of the run.
    Paused,
    /// For rank 0's archive.
    Lemmas(Vec<Chunk>),
    /// From rank 0, between runs: there will be no more.
    Dismiss,
    Tally(Tally),
    /// For the broker: the priority that a loan must beat here, that of the best child to lend, and whether
    /// a lender has answered since the last status.
    Status {
        level: f32,
        offer: f32,
        answered: bool,
    },
    /// From the broker: lend this rank a child of at least this priority.
    Match(usize, f32),
    /// The answer to that, for the borrower, with the number of the search.
    Lend(u64, Option<Loan<N>>),
    /// The chance that a loan is needed has changed.
    Need(Id, f32),
    Recall(Id, Waste),
    /// A loan has cost this much so far.
    Grown(Id, Cost),
    /// A loan's proof or failure, and its cost.
    Repay(Id, Option<Steps>, Cost),
    /// Expensive results, each with its cost.
    Update(Vec<(Entry<K, S>, u64)>),
    /// What `Problem::export` wrote.
    Export(Vec<u8>),
}

pub(super) type MessageOf<P> = Message<<P as Problem>::Node, <P as Problem>::Key, <P as Problem>::Standing>;
