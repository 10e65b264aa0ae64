//! Workers that share a search by messages.
//!
//! A method is written once, as a [`Worker`]: a state machine that knows nothing of threads or
//! networks. A `Member` adds what all methods need (asking for work, stopping, termination), and a
//! transport (`threads`, `ranks` or `simulation`) carries the members' letters.

mod cluster;
mod member;
#[cfg(feature = "mpi")]
mod network;
#[cfg(feature = "mpi")]
mod ranks;
mod simulation;
mod threads;

pub use cluster::{Cluster, ClusterError, Portable};
pub use simulation::Simulation;
pub(crate) use threads::run;

use crate::termination::Cargo;

/// Which worker this is. Workers are numbered from 0 across all ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub index: usize,
    pub workers: usize,
}

/// What a worker wants sent.
pub(crate) struct Post<M> {
    messages: Vec<(usize, M)>,
    halt: bool,
}

impl<M> Post<M> {
    pub fn send(&mut self, to: usize, message: M) {
        self.messages.push((to, message));
    }

    /// Halts every worker, this one included.
    pub fn halt(&mut self) {
        self.halt = true;
    }
}

/// One worker's part in a search. Messages may arrive late and in any order.
pub(crate) trait Worker {
    type Message: Send;
    type Cargo: Cargo + Send;
    type Report: Send;

    /// Whether the token may leave a busy worker, because `stamp` puts its work in the cargo.
    const STAMPS_WORK: bool = false;

    fn is_busy(&self) -> bool;

    /// Looks at about `nodes` nodes, or fewer if work runs out, and says how many it was.
    fn work(&mut self, nodes: u64, post: &mut Post<Self::Message>) -> u64;

    fn receive(&mut self, message: Self::Message, post: &mut Post<Self::Message>);

    /// Gives up some work, if there is enough, to a worker that has none.
    fn spare(&mut self) -> Option<Self::Message>;

    /// Abandons all work. Called again after each message that arrives later.
    fn halt(&mut self);

    /// The token is about to leave.
    fn stamp(&mut self, _cargo: &mut Self::Cargo) {}

    /// The search is over. Worker 0 gets the token's cargo.
    fn report(self, cargo: Option<Self::Cargo>) -> Self::Report;
}

/// What a team hands back.
pub(crate) struct Reports<R> {
    /// In the order of the workers.
    pub reports: Vec<R>,
    pub nodes: u64,
}

impl<R> FromIterator<(R, u64)> for Reports<R> {
    fn from_iter<I: IntoIterator<Item = (R, u64)>>(workers: I) -> Reports<R> {
        let (reports, nodes): (Vec<R>, Vec<u64>) = workers.into_iter().unzip();
        Reports { reports, nodes: nodes.iter().sum() }
    }
}
