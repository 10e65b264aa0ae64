//! The network, with a thread that keeps it alive while no search is using it.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::network::Network;
use super::watch::BEAT_EVERY;

pub(super) struct Link {
    network: Arc<Mutex<Network>>,
    /// The thread ends when the sender is dropped.
    keeper: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Link {
    pub fn new(network: Network) -> Link {
        let (network, (alive, dropped)) = (Arc::new(Mutex::new(network)), channel());
        let kept = network.clone();
        let keeper = thread::spawn(move || {
            while dropped.recv_timeout(BEAT_EVERY / 2) == Err(RecvTimeoutError::Timeout) {
                // Whoever has the lock keeps the watch.
                if let Ok(mut network) = kept.try_lock() {
                    network.or_abort(Network::keep_alive);
                }
            }
        });
        Link { network, keeper: Some((alive, keeper)) }
    }

    pub fn lock(&self) -> MutexGuard<'_, Network> {
        self.network.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Link {
    /// MPI must be finalised on the thread that joined, so the keeper lets go first.
    fn drop(&mut self) {
        if let Some((alive, keeper)) = self.keeper.take() {
            drop(alive);
            drop(keeper.join());
        }
    }
}
