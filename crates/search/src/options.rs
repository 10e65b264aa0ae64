//! What a caller allows a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Limits on a search. The default is every core, for as long as it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Threads in this process. One thread is the caller's own, and makes the search reproducible.
    pub threads: usize,
    /// How long the call may take.
    pub time_limit: Option<Duration>,
    /// About how many nodes to look at. Each worker gets an even share, and the first to use
    /// its share ends the search.
    pub node_limit: Option<u64>,
    /// For branch and bound: the most nodes in each worker's queue. The worst are dropped.
    pub queue_limit: Option<usize>,
    /// Set this from any thread to get what is known so far.
    pub stop: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Options {
        Options::with_threads(std::thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Options {
    /// No limits, on this many threads.
    pub fn with_threads(threads: usize) -> Options {
        Options { threads, time_limit: None, node_limit: None, queue_limit: None, stop: Arc::default() }
    }

    /// Starts the time limit running.
    pub(crate) fn start(&self) -> Allowance {
        Allowance {
            threads: self.threads.max(1),
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            nodes: self.node_limit.unwrap_or(u64::MAX),
            stop: self.stop.clone(),
        }
    }
}

/// The limits of a search that has begun.
#[derive(Clone, Debug)]
pub(crate) struct Allowance {
    pub threads: usize,
    pub deadline: Option<Instant>,
    pub nodes: u64,
    pub stop: Arc<AtomicBool>,
}

impl Allowance {
    /// Whether the time is up or the caller has asked to stop.
    pub fn is_spent(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
