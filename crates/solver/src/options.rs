//! What a caller allows a search, and how it hears from it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How far a search has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Positions looked at so far.
    pub nodes: u64,
}

/// Hears of progress a few times a second, on any thread.
type Sink = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Limits on a search. The default is one minute on every core.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// How long the whole call may take.
    pub time_limit: Option<Duration>,
    /// How many threads to use. With one, node counts are reproducible.
    pub threads: usize,
    /// The most bytes for the table of settled positions.
    pub memory: usize,
    /// Set this from any thread to get what is known so far.
    pub stop: Arc<AtomicBool>,
    /// Where to report progress.
    pub progress: Option<Sink>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            time_limit: Some(Duration::from_secs(60)),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: 1 << 30,
            stop: Arc::default(),
            progress: None,
        }
    }
}

impl Options {
    /// Starts the time limit running.
    pub(crate) fn budget(&self) -> Budget {
        let deadline: Option<Instant> = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Budget { deadline, nodes: None, stop: self.stop.clone() }
    }
}

/// When one step of a larger job must give up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    pub deadline: Option<Instant>,
    /// Counted afresh by each call that is given this budget.
    pub nodes: Option<u64>,
    pub stop: Arc<AtomicBool>,
}

impl Budget {
    /// Whether the time is up or the caller has asked to stop.
    pub fn is_spent(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The same, but with only this share of the time that is left.
    pub fn share(&self, share: f64) -> Budget {
        let now: Instant = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Budget { deadline, ..self.clone() }
    }

    /// The same, but for at most this many nodes.
    pub fn with_nodes(&self, nodes: u64) -> Budget {
        Budget { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self.clone() }
    }
}
