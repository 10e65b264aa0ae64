//! A thread to work on. Starting one costs as much as a small search, so a sweep keeps it from call to call.

use std::cell::Cell;
use std::sync::mpsc::{self, SendError, SyncSender};
use std::time::Duration;
use std::{io, mem, process, thread};

/// An idle worker ends after this long, so that it does not stay in a process that may want to fork.
const LINGER: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Job = Box<dyn FnOnce() + Send>;

thread_local! {
    static IDLE: Cell<Option<Worker>> = const { Cell::new(None) };
}

/// Dropping it leaves the thread to end with its job.
pub struct Worker {
    /// It has no buffer, so a job is either taken or comes back.
    jobs: SyncSender<Job>,
    process: u32,
}

impl Worker {
    /// Starts `job` on the calling thread's idle worker, or else on a new one.
    pub fn start(mut job: Job) -> io::Result<Worker> {
        match IDLE.take() {
            Some(idle) if idle.process == process::id() => match idle.jobs.send(job) {
                Ok(()) => return Ok(idle),
                Err(SendError(refused)) => job = refused,
            },
            // A fork has no copy of the thread, which may have held the channel's lock.
            inherited => mem::forget(inherited),
        }
        let (jobs, later) = mpsc::sync_channel::<Job>(0);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            job();
            while let Ok(job) = later.recv_timeout(LINGER) {
                job();
            }
        })?;
        Ok(Worker { jobs, process: process::id() })
    }

    /// Keeps it for the next call, once its job is done.
    pub fn keep(self) {
        IDLE.set(Some(self));
    }
}
