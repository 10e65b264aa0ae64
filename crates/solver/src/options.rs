//! What a caller allows a search, and how it hears from it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use landgrab_game::Firm;

use crate::ranges::{Plan, Threshold, Value};

/// How far a search has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Positions looked at so far.
    pub nodes: u64,
    /// The best answer so far, once there is one.
    pub best: Option<Best>,
}

/// What a search would answer if it were stopped now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Best {
    /// Who wins.
    Winner {
        /// The firm that wins, or that is expected to.
        winner: Firm,
        /// Whether that is proved.
        proved: bool,
    },
    /// The gain that we can guarantee.
    Value(Value),
    /// The cash that we need.
    Budget(Threshold),
    /// The fastest route.
    Plan(Plan),
}

/// Hears of progress a few times a second and whenever the answer improves, on any thread.
pub(crate) type Sink = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Limits on a search. The default is one minute on every core.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// How long the whole call may take.
    pub time_limit: Option<Duration>,
    /// About how many positions the whole call may look at. On one thread and with no time limit, it
    /// gives the same answer on every run.
    pub node_limit: Option<u64>,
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
            node_limit: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: 1 << 30,
            stop: Arc::default(),
            progress: None,
        }
    }
}
