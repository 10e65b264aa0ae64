//! The threads of one process during one run.

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use super::forest::Forest;
use super::problem::Problem;
use super::worker::Worker;
use crate::options::Allowance;
use crate::sync::{Condvar, Mutex, MutexGuard, lock};
use crate::team::SLICE;

/// With more threads than this, slices grow longer, so that the forest's lock stays free most of the time.
const THREADS_PER_SLICE: usize = 8;

pub(super) struct Crew<'a, P: Problem> {
    problem: &'a P,
    /// `None` on a rank that runs until it is told to pause.
    allowance: Option<&'a Allowance>,
    last_node: u64,
    slice: Duration,
    /// Whether any other thread or rank could take work.
    is_shared: bool,
    floor: Mutex<Floor<'a, P>>,
    /// Wakes a worker that had nothing to do.
    work: Condvar,
    /// Wakes the thread that talks to other ranks.
    news: Condvar,
}

/// What the lock guards.
pub(super) struct Floor<'a, P: Problem> {
    pub forest: &'a mut Forest<P>,
    pub is_halted: bool,
    sleepers: usize,
}

/// Halts the crew when a thread leaves it, so that not even a panic leaves the others waiting.
pub(super) struct Shift<'a, 'b, P: Problem>(&'a Crew<'b, P>);

impl<P: Problem> Drop for Shift<'_, '_, P> {
    fn drop(&mut self) {
        let mut floor = self.0.lock();
        if !std::mem::replace(&mut floor.is_halted, true) {
            floor.forest.interrupt_all();
            self.0.work.notify_all();
            self.0.news.notify_all();
        }
    }
}

/// How long each of this many threads works between visits to the forest.
pub(super) fn slice_for(threads: usize) -> Duration {
    SLICE * threads.div_ceil(THREADS_PER_SLICE) as u32
}

impl<'a, P: Problem> Crew<'a, P> {
    pub fn new(
        problem: &'a P,
        forest: &'a mut Forest<P>,
        allowance: Option<&'a Allowance>,
        threads: usize,
        is_shared: bool,
    ) -> Crew<'a, P> {
        let last_node = allowance.map_or(u64::MAX, |allowance| forest.statistics.nodes.saturating_add(allowance.nodes));
        let floor = Mutex::new(Floor { forest, is_halted: false, sleepers: 0 });
        let (slice, work, news) = (slice_for(threads), Condvar::new(), Condvar::new());
        Crew { problem, allowance, last_node, slice, is_shared, floor, work, news }
    }

    pub fn lock(&self) -> MutexGuard<'_, Floor<'a, P>> {
        lock(&self.floor)
    }

    pub fn shift(&self) -> Shift<'_, 'a, P> {
        Shift(self)
    }

    /// Whether a root is settled or a limit is reached, or a thread has left.
    pub fn is_over(&self, floor: &Floor<P>) -> bool {
        let is_spent = |allowance: &Allowance| {
            !floor.forest.is_open() || floor.forest.statistics.nodes >= self.last_node || allowance.is_spent()
        };
        floor.is_halted || self.allowance.is_some_and(is_spent)
    }

    /// Wakes one sleeper if there is work for it. It wakes the next in turn.
    pub fn offer_work(&self, floor: &Floor<P>) {
        if floor.sleepers > 0 && floor.forest.has_work() {
            self.work.notify_one();
        }
    }

    /// Sleeps until a worker has something for other ranks to hear, but no longer than one of the naps: the first if
    /// a worker is idle, and the second if none is.
    #[cfg(feature = "mpi")]
    pub fn await_news(&self, naps: [Duration; 2]) {
        let floor = self.lock();
        if floor.forest.outbox.is_empty() && !floor.is_halted {
            let nap = naps[usize::from(floor.sleepers == 0)];
            drop(self.news.wait_timeout(floor, nap));
        }
    }

    /// Drives one worker until the run is over.
    pub fn serve(&self, worker: &mut Worker<P>) {
        let _shift = self.shift();
        let mut floor = self.lock();
        loop {
            worker.hand_in(self.problem, floor.forest, self.is_shared);
            if self.is_over(&floor) {
                return;
            }
            let has_job = worker.take(floor.forest);
            if !has_job || !floor.forest.outbox.is_empty() {
                self.news.notify_one();
            }
            if !has_job {
                floor.sleepers += 1;
                floor = self.work.wait(floor).unwrap_or_else(PoisonError::into_inner);
                floor.sleepers -= 1;
                continue;
            }
            self.offer_work(&floor);
            let nodes = floor.forest.slice.min(self.last_node - floor.forest.statistics.nodes);
            drop(floor);
            let began = Instant::now();
            let (visited, took) = (worker.work(self.problem, nodes), began.elapsed());
            floor = self.lock();
            floor.forest.slice = self.paced(floor.forest.slice, visited, took);
        }
    }

    /// A node may take nanoseconds or seconds, so the clock decides how many make a slice.
    fn paced(&self, slice: u64, visited: u64, took: Duration) -> u64 {
        // Under shuttle a schedule must replay, so the clock has no say.
        if cfg!(test) || visited < slice && took < self.slice {
            return slice;
        }
        let fitting = (visited as f64 * self.slice.div_duration_f64(took)) as u64;
        fitting.clamp((slice / 2).max(1), slice.saturating_mul(2))
    }
}
