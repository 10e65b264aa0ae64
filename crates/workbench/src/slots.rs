//! Bounds the work that runs at once, and stops that which nobody is waiting for.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::StatusCode;
use landgrab_api::Limits;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::refusal::{Refusal, Result};

/// A browser opens six connections to a host, and needs the other two to save.
const MOST_SEARCHES: usize = 4;
/// Jobs that do not search, such as reading a table.
const MOST_OTHERS: usize = 4;
/// A search that has just been cancelled frees its slot well within this time.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Slots {
    limits: Limits,
    searches: Arc<Semaphore>,
    others: Arc<Semaphore>,
}

/// The right to run. Move it to the thread that does the work, which may outlive the request.
pub struct Slot {
    limits: Limits,
    _permit: OwnedSemaphorePermit,
}

/// Stops a slot's work when it is dropped. Keep it with the request or its response, which go when the client does.
pub struct Leash(Arc<AtomicBool>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Slots {
    pub fn new(limits: Limits) -> Slots {
        let [searches, others] = [MOST_SEARCHES, MOST_OTHERS].map(|most| Arc::new(Semaphore::new(most)));
        Slots { limits, searches, others }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// How many searches are running.
    pub fn searching(&self) -> usize {
        MOST_SEARCHES - self.searches.available_permits()
    }

    /// A slot for work that searches for this long in all.
    pub async fn take(&self, time: Duration) -> Result<(Slot, Leash)> {
        if let Some(most) = self.limits.time_limit.filter(|&most| time > most) {
            let cause = format!("this asks for {time:?} of search, and the limit is {most:?}");
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                cause,
                "ask for less, or serve with a longer --time-limit",
            ));
        }
        let (pool, busy) = match time {
            Duration::ZERO => (&self.others, format!("{MOST_OTHERS} files are being read or checked already")),
            _ => (&self.searches, format!("{MOST_SEARCHES} searches are running already")),
        };
        let permit = tokio::time::timeout(LONGEST_WAIT, pool.clone().acquire_owned()).await.ok().and_then(|it| it.ok());
        let permit = permit.ok_or_else(|| {
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, busy, "close another tab, or try again when one has finished")
        })?;
        let mut limits = self.limits.clone();
        (limits.time_limit, limits.stop) = (Some(time), Arc::default());
        limits.memory /= MOST_SEARCHES;
        let leash = Leash(limits.stop.clone());
        Ok((Slot { limits, _permit: permit }, leash))
    }

    /// Runs `work` on a thread of its own, for as long as the caller waits.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(&Limits) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (slot, _leash) = self.take(time).await?;
        blocking(move || slot.run(work)).await
    }
}

impl Slot {
    pub fn run<T>(self, work: impl FnOnce(&Limits) -> T) -> T {
        work(&self.limits)
    }
}

/// Runs `work` where it holds up no other request.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error, "this is a fault in landgrab; please report it")
    })?
}

/// A client's number of seconds.
pub fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| Refusal::malformed("`seconds` must be a time of 0 or more"))
}
