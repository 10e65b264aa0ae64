//! Long work runs on another thread, so that the caller's can hear Ctrl-C and report progress.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use landgrab::{Limits, Progress};
use pyo3::prelude::*;

use crate::failure::{Failure, Result, guarded};

/// How often the caller's thread looks up.
const PERIOD: Duration = Duration::from_millis(50);
/// How long it waits for work that it has stopped. After that the work is left to end alone.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Seconds, nodes, threads, bytes, and a function that is given any new progress and says whether to stop.
#[derive(FromPyObject, Default)]
pub struct Search(Option<f64>, Option<u64>, Option<usize>, Option<usize>, Option<Py<PyAny>>);

impl Search {
    /// Whether anything must be done while the search runs.
    pub fn is_watched(&self) -> bool {
        self.4.is_some()
    }

    /// These limits, with `limits` for what the caller has left open.
    pub fn limits(&self, mut limits: Limits) -> Limits {
        let &Search(seconds, nodes, threads, memory, _) = self;
        limits.time_limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        limits.node_limit = nodes;
        (limits.threads, limits.memory) = (threads.unwrap_or(limits.threads), memory.unwrap_or(limits.memory));
        limits
    }

    /// Runs `work` within these limits.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Limits) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.run_from(py, Limits::default(), work)
    }

    /// The same, with `limits` for what the caller has left open.
    pub fn run_from<T: Send + 'static>(
        self,
        py: Python<'_>,
        limits: Limits,
        work: impl FnOnce(Limits) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut limits = self.limits(limits);
        let (watcher, stop) = (self.4, limits.stop.clone());
        let latest = Arc::<Mutex<Option<Progress>>>::default();
        if watcher.is_some() {
            let latest = latest.clone();
            limits.sink = Some(Arc::new(move |progress| {
                *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress.clone());
            }));
        }
        let look_up = || -> PyResult<()> {
            py.check_signals()?;
            let Some(watcher) = &watcher else { return Ok(()) };
            let news = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
            let news = news.map(|progress| serde_json::json!(progress).to_string());
            stop.fetch_or(watcher.bind(py).call1((news,))?.is_truthy()?, Relaxed);
            Ok(())
        };
        look_up()?;

        let (sender, mut receiver) = mpsc::sync_channel(1);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(guarded(|| work(limits)))))?;
        let mut wait = |time: Duration| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time))
        };
        let found = loop {
            match wait(PERIOD) {
                Ok(found) => break found,
                Err(RecvTimeoutError::Disconnected) => break Err(Failure::Bug("the search gave no answer".into())),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(error) = look_up() {
                stop.store(true, Relaxed);
                let _ = wait(PATIENCE);
                return Err(error);
            }
        };
        look_up()?;
        Ok(found?)
    }
}
