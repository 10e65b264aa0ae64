//! Bytes between MPI ranks. All calls to MPI are here.
//!
//! MPI's blocking calls spin, so this polls and sleeps instead. It relies on one promise of MPI:
//! messages from one rank to another arrive in order.

use std::collections::VecDeque;
use std::thread;
use std::time::{Duration, Instant};

use mpi::environment::Universe;
use mpi::point_to_point::MatchedReceiveVec;
use mpi::traits::{Communicator, Destination, Source};
use mpi::{Rank, Tag, Threading};

use super::wire::{ClusterError, Portable, decode, encode};

/// A letter for a worker.
const LETTER: Tag = 0;
/// A rank's part in `share`. It also marks the end of that rank's letters in a search.
const SHARE: Tag = 1;
/// A rank's last message.
const LEFT: Tag = 2;
/// A sign of life.
const BEAT: Tag = 3;

const SHORTEST_NAP: Duration = Duration::from_micros(50);
const LONGEST_NAP: Duration = Duration::from_millis(2);
const BEAT_EVERY: Duration = Duration::from_secs(1);
/// `mpirun` notices a rank that dies, but not one that freezes or is cut off.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Network {
    universe: Universe,
    /// What each rank has sent that is not yet dealt with.
    inboxes: Vec<VecDeque<(Tag, Vec<u8>)>>,
    last_traffic: Instant,
    watch: Option<Watch>,
}

/// During a search each rank shows the next that it is alive.
struct Watch {
    last_beat: Instant,
    last_poll: Instant,
    silence: Duration,
}

impl Network {
    pub fn join() -> Result<Network, ClusterError> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Serialized).ok_or(ClusterError::AlreadyJoined)?;
        if threading < Threading::Serialized {
            return Err(ClusterError::NoThreads);
        }
        let inboxes = vec![VecDeque::new(); universe.world().size() as usize];
        Ok(Network { universe, inboxes, last_traffic: Instant::now(), watch: None })
    }

    pub fn rank(&self) -> usize {
        self.universe.world().rank() as usize
    }

    pub fn ranks(&self) -> usize {
        self.inboxes.len()
    }

    /// Ends every rank of the job.
    pub fn abort(&self) -> ! {
        self.universe.world().abort(101)
    }

    /// Starts or stops watching for a silent rank.
    pub fn watch(&mut self, on: bool) {
        let now = Instant::now();
        self.watch =
            (on && self.ranks() > 1).then_some(Watch { last_beat: now, last_poll: now, silence: Duration::ZERO });
    }

    /// How long to sleep before the next poll: the longer the quiet, the longer the nap.
    pub fn nap(&self) -> Duration {
        (self.last_traffic.elapsed() / 4).clamp(SHORTEST_NAP, LONGEST_NAP)
    }

    pub fn send_letter(&mut self, to: usize, bytes: &[u8]) {
        self.send(to, LETTER, bytes);
    }

    /// The letters of this search that have arrived.
    pub fn letters(&mut self) -> Result<Vec<Vec<u8>>, ClusterError> {
        self.beat();
        self.poll();
        let mut letters: Vec<Vec<u8>> = Vec::new();
        for (rank, inbox) in self.inboxes.iter_mut().enumerate() {
            let count = inbox.iter().take_while(|(tag, _)| *tag == LETTER).count();
            letters.extend(inbox.drain(..count).map(|(_, bytes)| bytes));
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
                None => {
                    self.beat();
                    self.wait();
                }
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
        self.last_traffic = Instant::now();
        mpi::request::scope(|scope| {
            let mut request = world.process_at_rank(to as Rank).immediate_send_with_tag(scope, bytes, tag);
            while let Err(pending) = request.test() {
                request = pending;
                self.wait();
            }
        });
    }

    fn wait(&mut self) {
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
            if let Some(watch) = self.watch.as_mut().filter(|_| from == watched) {
                watch.silence = Duration::ZERO;
            }
            if status.tag() != BEAT {
                self.last_traffic = Instant::now();
                self.inboxes[from].push_back((status.tag(), bytes));
            }
        }
        if let Some(watch) = &mut self.watch {
            // Time for which this rank was itself suspended does not count.
            watch.silence += std::mem::replace(&mut watch.last_poll, Instant::now()).elapsed().min(BEAT_EVERY);
            assert!(watch.silence < PATIENCE, "rank {watched} has not been heard from for {PATIENCE:?}");
        }
        self.last_traffic != before
    }

    fn beat(&mut self) {
        if let Some(watch) = self.watch.as_mut().filter(|watch| watch.last_beat.elapsed() > BEAT_EVERY) {
            watch.last_beat = Instant::now();
            self.send((self.rank() + 1) % self.ranks(), BEAT, &[]);
        }
    }
}

impl Drop for Network {
    /// MPI may be finalised only when no message is under way.
    fn drop(&mut self) {
        if thread::panicking() {
            self.abort();
        }
        self.watch(false);
        self.send_all(LEFT, &[]);
        while !self.inboxes.iter().all(|inbox| inbox.back().is_some_and(|(tag, _)| *tag == LEFT)) {
            self.wait();
        }
    }
}
