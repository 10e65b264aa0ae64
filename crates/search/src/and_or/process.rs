//! All that one process keeps of a search: its table, its forest and its workers.

use std::sync::Arc;

use super::archive::Archive;
use super::cache::Cache;
use super::crew::Crew;
use super::exchange::Exchange;
use super::forest::Forest;
use super::lemmas::{Log, SEAT_BITS};
use super::problem::Problem;
use super::shared_table::SharedTable;
use super::worker::Worker;
use crate::options::Allowance;
use crate::sync::Pool;

/// The seat after these is the exchange's.
pub(super) const MOST_THREADS: usize = (1 << SEAT_BITS) - 1;
/// A result is sent to the other ranks if it cost this many nodes for each of them.
const WORTH_SHARING: u64 = 3;
/// Fewer ranks than this seldom need each other's cheap results, and send no more than this many would.
const FEW_RANKS: usize = 8;

pub(super) struct Process<P: Problem> {
    rank: usize,
    pub forest: Forest<P>,
    /// The first is always there, and the rest are made when they are first needed.
    pub workers: Vec<Worker<P>>,
    pub pool: Pool,
    /// It stays empty unless proofs are recorded.
    pub archive: Archive,
    /// Present once it has worked with other ranks.
    pub exchange: Option<Exchange<P>>,
}

impl<P: Problem> Process<P> {
    pub fn new(rank: usize, threads: usize, memory: usize, record: Option<Archive>) -> Process<P> {
        let table = Arc::new(SharedTable::new(memory, threads));
        let log = record.as_ref().map(|archive| Box::new(Log::new(archive, rank, 0)));
        let (cache, archive) = (Cache::new(table, log, P::Scratch::default()), record.unwrap_or_default());
        let mut forest = Forest::new();
        forest.add_seat();
        Process { rank, forest, workers: vec![Worker::new(0, cache)], pool: Pool::default(), archive, exchange: None }
    }

    /// A searcher learns that it is not rank 0 when it is first asked to serve.
    #[cfg(feature = "mpi")]
    pub fn become_rank(&mut self, rank: usize) {
        if std::mem::replace(&mut self.rank, rank) != rank {
            self.workers[0].cache.log = self.log_for(0);
        }
    }

    pub fn cache(&mut self) -> &mut Cache<P> {
        &mut self.workers[0].cache
    }

    fn log_for(&self, seat: usize) -> Option<Box<Log>> {
        self.workers[0].cache.is_recording().then(|| Box::new(Log::new(&self.archive, self.rank, seat)))
    }

    fn fork_cache(&self, problem: &P, seat: usize) -> Cache<P> {
        let first = &self.workers[0].cache;
        let (log, scratch) = (self.log_for(seat), problem.fork_scratch(&first.scratch));
        Cache { worth_sharing: first.worth_sharing, ..Cache::new(first.table.clone(), log, scratch) }
    }

    pub fn hire(&mut self, problem: &P, threads: usize) {
        for seat in self.workers.len()..threads {
            self.forest.add_seat();
            self.workers.push(Worker::new(seat, self.fork_cache(problem, seat)));
        }
    }

    /// Gets ready to be one of `ranks`, where a message is answered after `round_trip` slices of work.
    pub fn connect(&mut self, problem: &P, ranks: usize, threads: usize, round_trip: f32) {
        if self.exchange.is_none() {
            if ranks > 1 {
                // Every rank stores every update, so a larger cluster must be choosier.
                let least = WORTH_SHARING * ranks.max(FEW_RANKS) as u64;
                self.workers.iter_mut().for_each(|worker| worker.cache.worth_sharing = least);
                self.forest.updates = self.cache().table.more_expensive_than(least);
            }
            self.hire(problem, threads);
            let cache = self.fork_cache(problem, MOST_THREADS);
            self.exchange = Some(Exchange::new((self.rank, ranks), round_trip, cache, self.archive.clone()));
        }
    }

    /// Works on this many threads, the caller's among them, until a root is settled or a limit is reached.
    pub fn run(&mut self, problem: &P, threads: usize, allowance: &Allowance) {
        self.hire(problem, threads);
        let crew = Crew::new(problem, &mut self.forest, Some(allowance), threads, threads > 1);
        let (first, helpers) = self.workers[..threads].split_at_mut(1);
        self.pool.run(helpers, |worker| crew.serve(worker), |_| crew.serve(&mut first[0]));
    }

    /// Puts every lemma that has been made here in the archive.
    pub fn flush_logs(&mut self) {
        let caches = self.workers.iter_mut().map(|worker| &mut worker.cache);
        let caches = caches.chain(self.exchange.iter_mut().map(|exchange| &mut exchange.cache));
        caches.flat_map(|cache| &mut cache.log).for_each(|log| log.flush());
    }

    /// The two halves of a process that is connected.
    pub fn parts(&mut self) -> (&mut Exchange<P>, &mut Forest<P>) {
        (self.exchange.as_mut().expect("it is connected before any message"), &mut self.forest)
    }

    /// Answers rank 0's pause. No worker may be at work.
    pub fn confirm_pause(&mut self, problem: &P) {
        self.flush_logs();
        let (exchange, forest) = self.parts();
        exchange.confirm_pause(problem, forest);
    }
}
