//! Bytes between MPI ranks. All calls to MPI are here.
//!
//! MPI's blocking calls spin, so this polls and sleeps instead. It relies on one promise of MPI:
//! messages from one rank to another arrive in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::{Duration, Instant};

use mpi::environment::Universe;
use mpi::point_to_point::MatchedReceiveVec;
use mpi::traits::{Communicator, Destination, Source};
use mpi::{Rank, Tag, Threading};

use super::watch::{PATIENCE, Watch};
use super::wire::{ClusterError, Portable, decode, encode};

/// A letter for a worker.
const LETTER: Tag = 0;
/// A rank's part in `share`. It also marks the end of that rank's letters in a search.
const SHARE: Tag = 1;
/// A rank's last message but for signs of life.
const LEFT: Tag = 2;
/// A sign of life.
const BEAT: Tag = 3;
/// The last sign of life, once every rank has left.
const GONE: Tag = 4;

const SHORTEST_NAP: Duration = Duration::from_micros(50);
const LONGEST_NAP: Duration = Duration::from_millis(2);

pub(crate) struct Network {
    universe: Universe,
    /// What each rank has sent that is not yet dealt with.
    inboxes: Vec<VecDeque<(Tag, Vec<u8>)>>,
    last_traffic: Instant,
    watch: Watch,
    /// Whether this rank still sends signs of life, and whether it still expects them.
    beats: bool,
    listens: bool,
}

impl Network {
    pub fn join() -> Result<Network, ClusterError> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Serialized).ok_or(ClusterError::AlreadyJoined)?;
        if threading < Threading::Serialized {
            return Err(ClusterError::NoThreads);
        }
        let inboxes = vec![VecDeque::new(); universe.world().size() as usize];
        let (now, has_peers) = (Instant::now(), inboxes.len() > 1);
        Ok(Network {
            universe,
            inboxes,
            last_traffic: now,
            watch: Watch::new(now),
            beats: has_peers,
            listens: has_peers,
        })
    }

    pub fn rank(&self) -> usize {
        self.universe.world().rank() as usize
    }

    pub fn ranks(&self) -> usize {
        self.inboxes.len()
    }

    /// Ends every rank of the job.
    fn abort(&self) -> ! {
        self.universe.world().abort(101)
    }

    /// Ends the job if `work` panics. The panic's message is out, and the other ranks must not be left waiting.
    pub fn or_abort<T>(&mut self, work: impl FnOnce(&mut Network) -> T) -> T {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| self.abort())
    }

    /// Sends a sign of life if one is due, and takes in what has arrived.
    pub fn keep_alive(&mut self) {
        self.beat();
        self.poll();
    }

    /// How long to sleep before the next poll: the longer the quiet, the longer the nap.
    pub fn nap(&self) -> Duration {
        (self.last_traffic.elapsed() / 4).clamp(SHORTEST_NAP, LONGEST_NAP)
    }

    pub fn send_letter(&mut self, to: usize, bytes: &[u8]) {
        self.send(to, LETTER, bytes);
    }

    /// The letters of this search that have arrived, each with its sender.
    pub fn letters(&mut self) -> Result<Vec<(usize, Vec<u8>)>, ClusterError> {
        self.keep_alive();
        let mut letters = Vec::new();
        for (rank, inbox) in self.inboxes.iter_mut().enumerate() {
            let count = inbox.iter().take_while(|(tag, _)| *tag == LETTER).count();
            letters.extend(inbox.drain(..count).map(|(_, bytes)| (rank, bytes)));
            if inbox.front().is_some_and(|(tag, _)| *tag == LEFT) {
                return Err(ClusterError::RankLeft(rank));
            }
        }
        Ok(letters)
    }

    /// Every rank's `value`, in order. Letters left over from a search are thrown away.
    pub fn share<T: Portable>(&mut self, value: &T) -> Result<Vec<T>, ClusterError> {
        self.send_all(SHARE, &encode(value)?);
        (0..self.ranks()).map(|rank| decode(&self.await_share(rank)?)).collect()
    }

    fn await_share(&mut self, rank: usize) -> Result<Vec<u8>, ClusterError> {
        loop {
            match self.inboxes[rank].pop_front() {
                Some((SHARE, bytes)) => return Ok(bytes),
                Some((LEFT, bytes)) => {
                    self.inboxes[rank].push_front((LEFT, bytes));
                    return Err(ClusterError::RankLeft(rank));
                }
                Some(_) => {}
                None => self.or_abort(Network::wait),
            }
        }
    }

    fn send_all(&mut self, tag: Tag, bytes: &[u8]) {
        let own = self.rank();
        self.inboxes[own].push_back((tag, bytes.to_vec()));
        (0..self.ranks()).filter(|&rank| rank != own).for_each(|rank| self.send(rank, tag, bytes));
    }

    /// Goes on receiving meanwhile, or two ranks with long messages would wait for each other.
    fn send(&mut self, to: usize, tag: Tag, bytes: &[u8]) {
        let world = self.universe.world();
        if tag != BEAT {
            self.last_traffic = Instant::now();
        }
        mpi::request::scope(|scope| {
            let mut request = world.process_at_rank(to as Rank).immediate_send_with_tag(scope, bytes, tag);
            while let Err(pending) = request.test() {
                request = pending;
                // A request that is dropped unfinished would abort this rank alone.
                self.or_abort(Network::wait);
            }
        });
    }

    fn wait(&mut self) {
        self.beat();
        if !self.poll() {
            thread::sleep(self.nap());
        }
    }

    /// Takes in what has arrived, and says whether anything had.
    fn poll(&mut self) -> bool {
        let (world, before) = (self.universe.world(), self.last_traffic);
        let watched = (self.rank() + self.ranks() - 1) % self.ranks();
        // A probe that finds nothing moves messages along, so a second may find one.
        let probe = || world.any_process().immediate_matched_probe();
        while let Some(message) = probe().or_else(probe) {
            let (bytes, status) = message.matched_receive_vec::<u8>();
            let from = status.source_rank() as usize;
            if from == watched {
                self.watch.heard();
            }
            match status.tag() {
                BEAT => {}
                GONE => self.listens = false,
                tag => {
                    self.last_traffic = Instant::now();
                    self.inboxes[from].push_back((tag, bytes));
                }
            }
        }
        let is_lost = self.listens && self.watch.is_overdue(Instant::now());
        assert!(!is_lost, "rank {watched} has not been heard from for {PATIENCE:?}");
        self.last_traffic != before
    }

    fn beat(&mut self) {
        if self.beats && self.watch.should_beat(Instant::now()) {
            self.send((self.rank() + 1) % self.ranks(), BEAT, &[]);
        }
    }

    /// MPI may be finalised only when no message is under way.
    fn leave(&mut self) {
        self.send_all(LEFT, &[]);
        while !self.inboxes.iter().all(|inbox| inbox.back().is_some_and(|(tag, _)| *tag == LEFT)) {
            self.wait();
        }
        if std::mem::take(&mut self.beats) {
            self.send((self.rank() + 1) % self.ranks(), GONE, &[]);
        }
        while self.listens {
            self.wait();
        }
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if thread::panicking() {
            self.abort();
        }
        self.or_abort(Network::leave);
    }
}
