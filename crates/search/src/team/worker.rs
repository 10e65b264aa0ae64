//! What a method gives the team, and gets back from it.

use serde::{Deserialize, Serialize};

use crate::termination::Cargo;

/// Which worker this is. Workers are numbered from 0 across all ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub index: usize,
    pub workers: usize,
}

/// What a worker wants sent.
pub(crate) struct Post<M> {
    pub messages: Vec<(usize, M)>,
    pub halt: bool,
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
    fn spare(&mut self, to: usize) -> Option<Self::Message>;

    /// Stops being busy. Called again after each message that arrives later.
    fn halt(&mut self, post: &mut Post<Self::Message>);

    /// The token is about to leave.
    fn stamp(&mut self, _cargo: &mut Self::Cargo) {}

    /// Adds what another worker has stamped on its part of the token.
    fn merge(_cargo: &mut Self::Cargo, _other: Self::Cargo) {}

    /// The search is over. Worker 0 gets the token's cargo.
    fn report(self, cargo: Option<Self::Cargo>) -> Self::Report;
}

/// What one worker hands back.
#[derive(Serialize, Deserialize)]
pub(super) struct Account<R> {
    pub report: R,
    pub nodes: u64,
    pub stopped: bool,
}

/// What a team hands back.
pub(crate) struct Reports<R> {
    /// In the order of the workers.
    pub reports: Vec<R>,
    pub nodes: u64,
    /// Whether any worker's `stop` flag was set.
    pub stopped: bool,
}

impl<R> FromIterator<Account<R>> for Reports<R> {
    fn from_iter<I: IntoIterator<Item = Account<R>>>(accounts: I) -> Reports<R> {
        let mut team = Reports { reports: Vec::new(), nodes: 0, stopped: false };
        for Account { report, nodes, stopped } in accounts {
            team.reports.push(report);
            team.nodes += nodes;
            team.stopped |= stopped;
        }
        team
    }
}
