//! One thread's part in a proof: it takes the best job, works on it for a slice of time, and hands it in.

use super::cache::Cache;
use super::forest::{Forest, Job};
use super::problem::Problem;

/// A frame is shared once it has cost this many slices.
const GRAIN: u64 = 2;

pub(super) struct Worker<P: Problem> {
    seat: usize,
    pub cache: Cache<P>,
    job: Option<Job<P>>,
}

impl<P: Problem> Worker<P> {
    pub fn new(seat: usize, cache: Cache<P>) -> Worker<P> {
        Worker { seat, cache, job: None }
    }

    /// Says whether there was a job.
    pub fn take(&mut self, forest: &mut Forest<P>) -> bool {
        self.job = forest.take(self.seat, &self.cache);
        self.job.is_some()
    }

    /// Visits about `nodes` nodes, and says how many it was. It needs no lock on the forest.
    pub fn work(&mut self, problem: &P, nodes: u64) -> u64 {
        let Some(job) = &mut self.job else { return 0 };
        job.advance(problem, &mut self.cache, nodes);
        job.nodes
    }

    /// A worker that has nobody to share with keeps its whole stack.
    pub fn hand_in(&mut self, problem: &P, forest: &mut Forest<P>, is_shared: bool) {
        if let Some(job) = self.job.take() {
            let grain = if is_shared { forest.slice.saturating_mul(GRAIN) } else { u64::MAX };
            forest.hand_in(problem, &mut self.cache, job, grain);
        }
    }
}
