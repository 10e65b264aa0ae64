//! What is left of a call's limits, and the part of that which one step may use.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::options::{Best, Options, Progress, Sink};

/// The time and the nodes that an estimate may take once the limits are spent.
const GRACE: (Duration, u64) = (Duration::from_millis(200), 2_000);

/// When one step of a call must give up. The default is never.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    pub deadline: Option<Instant>,
    /// Counted afresh by each search that is given this allowance.
    nodes_each: Option<u64>,
    /// The reading of the meter at which it is spent.
    last_node: Option<u64>,
    pub stop: Arc<AtomicBool>,
    meter: Arc<Meter>,
    is_aside: bool,
}

/// What all the steps of one call share.
#[derive(Default)]
struct Meter {
    nodes: AtomicU64,
    best: Mutex<Option<Best>>,
    sink: Option<Sink>,
}

impl Allowance {
    /// Starts the limits of `options` running.
    pub fn new(options: &Options) -> Allowance {
        Allowance {
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            nodes_each: None,
            last_node: options.node_limit,
            stop: options.stop.clone(),
            meter: Arc::new(Meter { sink: options.progress.clone(), ..Meter::default() }),
            is_aside: false,
        }
    }

    /// One that allows no search, for reading off what is known.
    pub fn spent() -> Allowance {
        Allowance { last_node: Some(0), ..Allowance::default() }
    }

    /// The same, for a search whose results are not the answer that the caller is waiting for.
    pub fn unheard(&self) -> Allowance {
        Allowance { is_aside: true, ..self.clone() }
    }

    /// Whether the time or the nodes are used up, or the caller has asked to stop.
    pub fn is_spent(&self) -> bool {
        self.stop.load(Relaxed)
            || self.nodes_left() == Some(0)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn nodes_left(&self) -> Option<u64> {
        self.last_node.map(|last| last.saturating_sub(self.meter.nodes.load(Relaxed)))
    }

    /// The most nodes for a search that begins now.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes_each.into_iter().chain(self.nodes_left()).min()
    }

    /// The same, but with only this share of the time and the nodes that are left.
    pub fn share(&self, share: f64) -> Allowance {
        let deadline = self.time_left().map(|left| Instant::now() + left.mul_f64(share));
        let kept = self.nodes_left().map_or(0, |left| (left as f64 * (1.0 - share)) as u64);
        Allowance { deadline, last_node: self.last_node.map(|last| last.saturating_sub(kept)), ..self.clone() }
    }

    /// The same, but for at most this many nodes in all.
    pub fn for_nodes(&self, nodes: u64) -> Allowance {
        let last = self.nodes_spent().saturating_add(nodes);
        Allowance { last_node: Some(self.last_node.map_or(last, |own| own.min(last))), ..self.clone() }
    }

    /// The same, but it ends so much sooner.
    pub fn leaving(&self, time: Duration, nodes: u64) -> Allowance {
        let deadline = self.time_left().map(|left| Instant::now() + left.saturating_sub(time).max(left / 4));
        Allowance { deadline, last_node: self.last_node.map(|last| last.saturating_sub(nodes)), ..self.clone() }
    }

    /// The same, but for at most this many nodes in each search.
    pub fn with_nodes(&self, nodes: u64) -> Allowance {
        Allowance { nodes_each: Some(self.nodes_each.map_or(nodes, |own| own.min(nodes))), ..self.clone() }
    }

    /// The same, or if it is spent, a moment in which to make a good guess. No grace outlasts the time limit.
    pub fn with_grace(&self) -> Allowance {
        if !self.is_spent() {
            return self.clone();
        }
        let overtime = self.overtime(GRACE.0);
        Allowance { deadline: self.deadline.into_iter().chain(overtime.deadline).min(), ..overtime }
    }

    /// This much more time, whatever has been spent. If only nodes ran out it is a few more nodes
    /// instead, so that the result can still be repeated.
    pub fn overtime(&self, time: Duration) -> Allowance {
        let is_timed = self.deadline.is_some() || self.last_node.is_none() || self.stop.load(Relaxed);
        Allowance {
            deadline: is_timed.then(|| Instant::now() + time),
            last_node: self.last_node.map(|_| self.meter.nodes.load(Relaxed) + GRACE.1),
            stop: Arc::default(),
            ..self.clone()
        }
    }

    /// The nodes that the call has searched so far.
    pub fn nodes_spent(&self) -> u64 {
        self.meter.nodes.load(Relaxed)
    }

    /// Counts nodes that have been searched.
    pub fn spend(&self, nodes: u64) {
        self.meter.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn has_listener(&self) -> bool {
        self.meter.sink.is_some()
    }

    /// Tells the caller's sink how far the call has come.
    pub fn report(&self) {
        if let Some(sink) = &self.meter.sink {
            let best = self.meter.best.lock().unwrap_or_else(PoisonError::into_inner).clone();
            sink(&Progress { nodes: self.meter.nodes.load(Relaxed), best });
        }
    }

    /// Tells the caller's sink of a better answer.
    pub fn improve(&self, best: impl FnOnce() -> Best) {
        if self.has_listener() && !self.is_aside {
            *self.meter.best.lock().unwrap_or_else(PoisonError::into_inner) = Some(best());
            self.report();
        }
    }
}
