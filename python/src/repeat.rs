//! Handing a search to another thread costs as much as a small search does. So where a sweep repeats a question that
//! was quick, the caller's own thread tries it, and a timer ends the try in time for Ctrl-C to be heard.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{io, process, thread};

/// Beside a longer search, a new thread costs little.
const QUICK: Duration = Duration::from_millis(20);
/// A timer serves the tries that start in the first half of this time.
const TIMER: Duration = Duration::from_millis(100);

/// A request, and the number of sites that it is about.
type Question = (String, usize);

thread_local! {
    static LAST_QUICK: Cell<Option<Question>> = const { Cell::new(None) };
    static LAST_TIMER: Cell<Option<Timer>> = const { Cell::new(None) };
}

struct Timer {
    has_rung: Arc<AtomicBool>,
    started: Instant,
    /// A fork has no copy of the timer's thread.
    process: u32,
}

impl Timer {
    fn start() -> io::Result<Timer> {
        let timer = Timer { has_rung: Arc::default(), started: Instant::now(), process: process::id() };
        let has_rung = timer.has_rung.clone();
        thread::Builder::new().spawn(move || {
            thread::sleep(TIMER);
            has_rung.store(true, Relaxed);
        })?;
        Ok(timer)
    }
}

/// Gives what `here` finds if its stop flag stays unset, and otherwise what `elsewhere` does.
pub fn answer<T>(question: Question, here: impl FnOnce(Arc<AtomicBool>) -> T, elsewhere: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let is_repeated = LAST_QUICK.take().as_ref() == Some(&question);
    let found = is_repeated.then(|| attempt(here)).flatten().unwrap_or_else(elsewhere);
    LAST_QUICK.set((started.elapsed() < QUICK).then_some(question));
    found
}

fn attempt<T>(work: impl FnOnce(Arc<AtomicBool>) -> T) -> Option<T> {
    let running =
        LAST_TIMER.take().filter(|timer| timer.process == process::id() && timer.started.elapsed() < TIMER / 2);
    let timer = running.or_else(|| Timer::start().ok())?;
    let found = work(timer.has_rung.clone());
    let is_whole = !timer.has_rung.load(Relaxed);
    LAST_TIMER.set(Some(timer));
    is_whole.then_some(found)
}
