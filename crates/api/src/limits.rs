//! What a caller allows a search, and how it hears from it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use landgrab_game::{Firm, Game, Position};
use landgrab_solver::{self as solver, Options};
use serde::{Deserialize, Serialize};

use crate::answers::ranges::{CashRange, Planned, Valued};

type Sink = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Limits on each search. The default is one minute on every core.
///
/// A search that reaches one gives what it knows, and says what is not proved.
#[derive(Clone)]
#[non_exhaustive]
pub struct Limits {
    /// How long a question may take.
    pub time_limit: Option<Duration>,
    /// About how many positions it may look at. On one thread and with no time limit, every run then gives the same
    /// answer.
    pub node_limit: Option<u64>,
    /// How many threads to use. With one, node counts are reproducible.
    pub threads: usize,
    /// The most bytes for the table of settled positions.
    pub memory: usize,
    /// Set this from any thread to get what is known so far. It stays set until it is cleared.
    pub stop: Arc<AtomicBool>,
    /// Hears of progress a few times a second and whenever the answer improves, on any thread.
    pub sink: Option<Sink>,
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Progress {
    /// Positions looked at so far.
    pub nodes: u64,
    /// The best answer so far, once there is one.
    pub best: Option<Best>,
    /// In an experiment, how many games are finished, and how many there are.
    pub games: Option<(u64, u64)>,
}

/// What a search would answer if it were stopped now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    Value(Box<Valued>),
    /// The cash that we need.
    Budget(Box<CashRange>),
    /// The fastest route.
    Plan(Box<Planned>),
}

impl Default for Limits {
    fn default() -> Limits {
        let Options { time_limit, node_limit, threads, memory, stop, .. } = Options::default();
        Limits { time_limit, node_limit, threads, memory, stop, sink: None }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time_limit", &self.time_limit)
            .field("node_limit", &self.node_limit)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

impl Limits {
    /// For a search whose sink hears only a count of nodes.
    pub(crate) fn options(&self) -> Options {
        self.options_with(|_| None)
    }

    /// For a question about `position`.
    pub(crate) fn options_at(&self, game: &Game, position: &Position) -> Options {
        if self.sink.is_none() {
            return self.options();
        }
        let (game, position) = (game.clone(), position.clone());
        self.options_with(move |best| match best {
            &solver::Best::Winner { winner, proved } => Some(Best::Winner { winner, proved }),
            solver::Best::Value(value) => Some(Best::Value(Valued::new(&game, value).into())),
            solver::Best::Budget(cash) => Some(Best::Budget(CashRange::new(&game, &position, Firm::Us, cash).into())),
            solver::Best::Plan(plan) => Some(Best::Plan(Planned::new(&game, &position, plan).into())),
            _ => None,
        })
    }

    fn options_with(&self, convert: impl Fn(&solver::Best) -> Option<Best> + Send + Sync + 'static) -> Options {
        let mut options = Options::default();
        (options.time_limit, options.node_limit) = (self.time_limit, self.node_limit);
        (options.threads, options.memory, options.stop) = (self.threads.max(1), self.memory, self.stop.clone());
        if let Some(sink) = self.sink.clone() {
            options.progress = Some(Arc::new(move |progress| {
                sink(&Progress { nodes: progress.nodes, best: progress.best.as_ref().and_then(&convert), games: None })
            }));
        }
        options
    }
}
