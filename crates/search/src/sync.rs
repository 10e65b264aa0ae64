//! Locks, flags and threads. The crate's own tests swap in shuttle's, which tries their interleavings.

use std::sync::PoisonError;
#[cfg(not(test))]
pub(crate) use std::sync::{Condvar, Mutex, MutexGuard, atomic::AtomicBool};

#[cfg(test)]
pub(crate) use shuttle::sync::{Condvar, Mutex, MutexGuard, atomic::AtomicBool};

/// A panic ends the whole search, so a poisoned lock needs no answer of its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Threads that sleep between runs.
#[derive(Default)]
pub(crate) struct Pool(Option<rayon_core::ThreadPool>);

impl Pool {
    /// Does `help` with each of `helpers` on a thread of its own, while the caller's thread does `lead`.
    /// If the system will not give that many threads, the last helpers are left out. `lead` is told whether any runs.
    pub fn run<H: Send, T>(
        &mut self,
        helpers: &mut [H],
        help: impl Fn(&mut H) + Sync,
        lead: impl FnOnce(bool) -> T,
    ) -> T {
        let help = &help;
        #[cfg(test)]
        if !helpers.is_empty() {
            return shuttle::thread::scope(|scope| {
                helpers.iter_mut().for_each(|helper| drop(scope.spawn(move || help(helper))));
                lead(true)
            });
        }
        if helpers.len() > self.threads() {
            let builder = rayon_core::ThreadPoolBuilder::new().thread_name(|index| format!("search-{index}"));
            self.0 = builder.num_threads(helpers.len()).build().ok().or(self.0.take());
        }
        let count = helpers.len().min(self.threads());
        let Some(pool) = self.0.as_ref().filter(|_| count > 0) else { return lead(false) };
        pool.in_place_scope(|scope| {
            helpers[..count].iter_mut().for_each(|helper| scope.spawn(move |_| help(helper)));
            lead(true)
        })
    }

    fn threads(&self) -> usize {
        self.0.as_ref().map_or(0, rayon_core::ThreadPool::current_num_threads)
    }
}
