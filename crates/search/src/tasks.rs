//! Run numbered tasks that need nothing from each other, such as one search for each of many cases.
//!
//! ```
//! use landgrab_search::{Options, tasks};
//!
//! let squares = tasks::run(4, &Options::default(), |task| task.index * task.index);
//! assert_eq!(squares, [Some(0), Some(1), Some(4), Some(9)]);
//! ```

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use crate::options::{Allowance, Options};
use crate::team::{Cluster, ClusterError, Portable};

/// Ranks tell each other this often whether they have finished, or have been asked to stop.
const NEWS_EVERY: Duration = Duration::from_millis(20);
/// A task may be a deep search, so its thread has the stack of a main thread.
const STACK: usize = 8 << 20;

/// One task, with what it needs to take its fair part of the time and the memory.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Task {
    /// Its number. Tasks are begun in this order.
    pub index: usize,
    /// How many tasks this process runs at once.
    pub at_once: usize,
    /// How many threads it may use, which is more than one if tasks are few.
    pub threads: usize,
    /// About how many tasks its thread has yet to do, this one included.
    pub left: usize,
}

/// Does `count` tasks on the threads of this process. Those that a limit kept from beginning give `None`. Limits are
/// looked at only between tasks, and nodes are not counted.
pub fn run<T: Send>(count: usize, options: &Options, work: impl Fn(Task) -> T + Sync) -> Vec<Option<T>> {
    in_order(count, run_some((0..count).collect(), &options.start(), &work))
}

/// Like [`run`], on every rank of `cluster`. The tasks are dealt out in turn to all threads, and each rank's threads
/// share what they were dealt. If any rank's `stop` is set, this sets the one in `options`.
pub fn run_on<T: Portable + Send>(
    cluster: &Cluster,
    count: usize,
    options: &Options,
    work: impl Fn(Task) -> T + Sync,
) -> Result<Vec<Option<T>>, ClusterError> {
    let allowance = options.start();
    let threads = cluster.gather(allowance.threads)?;
    let seats = (0..).map_while(|seat| {
        let ranks: Vec<_> = (0..threads.len()).filter(|&rank| seat < threads[rank]).collect();
        (!ranks.is_empty()).then_some(ranks)
    });
    let seats: Vec<_> = seats.flatten().collect();
    let own = (0..count).filter(|index| seats[index % seats.len()] == cluster.rank()).collect();
    let found = thread::scope(|scope| {
        let working = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || run_some(own, &allowance, &work));
        let working = working.expect("the system gives this rank a thread");
        let news = loop {
            let news = cluster.gather((working.is_finished(), allowance.stop.load(Relaxed)));
            allowance.stop.fetch_or(news.as_ref().map_or(true, |news| news.iter().any(|&(_, stop)| stop)), Relaxed);
            match news {
                Ok(news) if news.iter().any(|&(is_done, _)| !is_done) => thread::sleep(NEWS_EVERY),
                news => break news,
            }
        };
        let found = working.join().unwrap_or_else(|panic| resume_unwind(panic));
        news.map(|_| found)
    })?;
    Ok(in_order(count, cluster.gather(found)?.into_iter().flatten().collect()))
}

/// The caller's thread works too, so the tasks are done even if the system gives no others.
fn run_some<T: Send>(
    indices: Vec<usize>,
    allowance: &Allowance,
    work: &(impl Fn(Task) -> T + Sync),
) -> Vec<(usize, T)> {
    let at_once = allowance.threads.min(indices.len()).max(1);
    let waiting = Mutex::new(indices.into_iter());
    let next = || {
        let mut waiting = waiting.lock().ok().filter(|_| !allowance.is_spent())?;
        let left = waiting.len().div_ceil(at_once);
        waiting.next().map(|index| Task { index, at_once, threads: allowance.threads / at_once, left })
    };
    let serve = || std::iter::from_fn(next).map(|task| (task.index, work(task))).collect::<Vec<_>>();
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve).ok();
        let others: Vec<_> = (1..at_once).map_while(spawn).collect();
        let own = serve();
        others
            .into_iter()
            .flat_map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .chain(own)
            .collect()
    })
}

fn in_order<T>(count: usize, found: Vec<(usize, T)>) -> Vec<Option<T>> {
    let mut all: Vec<_> = (0..count).map(|_| None).collect();
    found.into_iter().for_each(|(index, result)| all[index] = Some(result));
    all
}
