//! Rank 0's hold on the other ranks, which wait for its orders.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use landgrab_search::{Cluster, ClusterError};
use serde::{Deserialize, Serialize};

use crate::allowance::Allowance;

/// What the other ranks are to do next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Order {
    Leave,
    /// Share one proof of the game itself, and then leave.
    Solve,
    /// Serve one call of the prover of this number, and keep its table for the next.
    Probe {
        prover: u64,
        role: Role,
        /// Whether it keeps its proofs.
        records: bool,
        target: i64,
    },
    /// Do a part of the batch of this kind, which follows.
    Batch(Kind),
}

/// Which of the provers that an analysis keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// That of the game itself.
    Own,
    /// That of the game in which only our gain counts.
    Reach,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Kind {
    Rows,
    Trials,
}

pub(crate) struct Ranks {
    cluster: Arc<Cluster>,
    failure: OnceLock<ClusterError>,
    provers: AtomicU64,
}

impl Ranks {
    pub fn new(cluster: Arc<Cluster>) -> Ranks {
        Ranks { cluster, failure: OnceLock::new(), provers: AtomicU64::new(0) }
    }

    /// A number that no other prover has.
    pub fn new_prover(&self) -> u64 {
        self.provers.fetch_add(1, Relaxed)
    }

    /// Does `work` with the others, unless one has failed. A failure stops the whole call.
    pub fn attempt<T>(
        &self,
        allowance: &Allowance,
        work: impl FnOnce(&Cluster) -> Result<T, ClusterError>,
    ) -> Option<T> {
        let done = self.failure.get().is_none().then(|| work(&self.cluster));
        let done = done.and_then(|done| done.map_err(|error| self.failure.set(error)).ok());
        allowance.stop.fetch_or(done.is_none(), Relaxed);
        done
    }

    /// Lets the others go, or says how one failed.
    pub fn release(&self) -> Result<(), ClusterError> {
        self.failure.get().cloned().map_or_else(|| self.cluster.broadcast(Order::Leave).map(drop), Err)
    }
}
