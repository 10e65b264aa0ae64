//! Ctrl-C and SIGTERM. The first asks a search for what it knows; a second Ctrl-C, or any signal
//! outside a search, ends the process, but never in the middle of replacing a file.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often signals are looked for. Two within this time count as one: `timeout` and `mpirun` send
/// a signal both to the process and to its group.
const PERIOD: Duration = Duration::from_millis(10);

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
/// The signal that is ending the process, or 0.
static FATAL: AtomicI32 = AtomicI32::new(0);
static WRITING: Mutex<()> = Mutex::new(());

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (stop, latest) = (Arc::<AtomicBool>::default(), Arc::<AtomicUsize>::default());
    let watched = latest.clone();
    // Without handlers a signal ends the process as usual, which is no reason not to search.
    if thread::Builder::new().spawn(move || watch(&watched)).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register(signal, stop.clone());
            let _ = flag::register_usize(signal, latest.clone(), signal as usize);
        }
    }
    stop
});

/// From now on, the first signal sets this flag and does not end the process.
pub fn stop_flag() -> Arc<AtomicBool> {
    IS_SEARCHING.store(true, SeqCst);
    STOP.clone()
}

fn watch(latest: &AtomicUsize) {
    let mut is_stopping = false;
    loop {
        thread::sleep(PERIOD);
        match latest.swap(0, SeqCst) as i32 {
            0 => {}
            signal if !IS_SEARCHING.load(SeqCst) || is_stopping && signal == SIGINT => {
                FATAL.store(signal, SeqCst);
                drop(Hold::take());
            }
            _ => {
                is_stopping = true;
                thread::sleep(PERIOD);
                latest.store(0, SeqCst);
            }
        }
    }
}

/// Puts off the end of the process by a signal for as long as it lives.
pub struct Hold {
    _lock: MutexGuard<'static, ()>,
}

impl Hold {
    pub fn take() -> Hold {
        LazyLock::force(&STOP);
        Hold { _lock: WRITING.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// Whether a signal is waiting for the holder to clean up.
    pub fn is_ending(&self) -> bool {
        FATAL.load(SeqCst) != 0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let signal @ 1.. = FATAL.load(SeqCst) {
            // Dying of the signal itself lets a shell stop its script too.
            let _ = low_level::emulate_default_handler(signal);
            process::exit(128 + signal);
        }
    }
}
