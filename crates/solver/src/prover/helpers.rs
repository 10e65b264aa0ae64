//! Other ranks that serve a prover one call at a time, and are free for other work in between.

use std::sync::Arc;

use landgrab_search::Options as Limits;
use landgrab_search::and_or::{Outcome, Searcher};

use super::steering::Guide;
use super::tree::Node;
use crate::allowance::Allowance;
use crate::ranks::{Order, Ranks, Role};

/// Calling the ranks and letting them go takes milliseconds, so a call first searches this many nodes without them.
const NODES_ALONE: u64 = 8192;

pub(super) struct Helpers {
    ranks: Arc<Ranks>,
    role: Role,
    records: bool,
    number: u64,
    /// The nodes that are left to search alone in this call. `None` while they serve.
    alone: Option<u64>,
}

impl Helpers {
    pub fn new(ranks: Arc<Ranks>, role: Role, records: bool) -> Helpers {
        Helpers { number: ranks.new_prover(), ranks, role, records, alone: Some(NODES_ALONE) }
    }

    pub fn are(&self, ranks: &Arc<Ranks>) -> bool {
        Arc::ptr_eq(&self.ranks, ranks)
    }

    pub fn run<const W: usize>(
        &mut self,
        searcher: &mut Searcher<Guide<W>>,
        guide: &Guide<W>,
        limits: &mut Limits,
        allowance: &Allowance,
    ) -> Outcome<Node<W>> {
        if let Some(left @ 1..) = &mut self.alone {
            let before = searcher.nodes();
            limits.node_limit = limits.node_limit.map(|limit| limit.min(*left));
            let outcome = searcher.run(guide, limits);
            *left = left.saturating_sub(searcher.nodes() - before);
            return outcome;
        }
        let found = self.ranks.attempt(allowance, |cluster| {
            if self.alone.take().is_some() {
                cluster.broadcast(Order::Probe {
                    prover: self.number,
                    role: self.role,
                    records: self.records,
                    target: guide.target(),
                })?;
            }
            searcher.run_on(cluster, guide, limits)
        });
        found.unwrap_or(Outcome::Stopped)
    }

    /// Ends a call.
    pub fn dismiss<const W: usize>(&mut self, searcher: &Searcher<Guide<W>>, allowance: &Allowance) {
        if self.alone.replace(NODES_ALONE).is_none() {
            self.ranks.attempt(allowance, |cluster| searcher.dismiss(cluster));
        }
    }
}
