//! All that one process keeps of a search: its table, its forest and its workers.

use std::sync::Arc;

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
    /// Present once it has worked with other ranks.
    pub exchange: Option<Exchange<P>>,
}

impl<P: Problem> Process<P> {
    pub fn new(rank: usize, threads: usize, memory: usize, record: bool) -> Process<P> {
        let table = Arc::new(SharedTable::new(memory, threads));
        let cache = Cache::new(table, Log::of_worker(rank, 0), P::Scratch::default(), record);
        let mut forest = Forest::new();
        forest.add_seat();
        Process { rank, forest, workers: vec![Worker::new(0, cache)], pool: Pool::default(), exchange: None }
    }

    /// A searcher learns that it is not rank 0 when it is first asked to serve.
    #[cfg(feature = "mpi")]
    pub fn become_rank(&mut self, rank: usize) {
        if std::mem::replace(&mut self.rank, rank) != rank {
            self.cache().log = Log::of_worker(rank, 0);
        }
    }

    pub fn cache(&mut self) -> &mut Cache<P> {
        &mut self.workers[0].cache
    }

    fn fork_cache(&self, problem: &P, seat: usize) -> Cache<P> {
        let first = &self.workers[0].cache;
        let (log, scratch) = (Log::of_worker(self.rank, seat), problem.fork_scratch(&first.scratch));
        Cache { worth_sharing: first.worth_sharing, ..Cache::new(first.table.clone(), log, scratch, first.recording) }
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
            self.exchange = Some(Exchange::new((self.rank, ranks), round_trip, self.fork_cache(problem, MOST_THREADS)));
        }
    }

    /// Works on this many threads, the caller's among them, until a root is settled or a limit is reached.
    pub fn run(&mut self, problem: &P, threads: usize, allowance: &Allowance) {
        self.hire(problem, threads);
        let crew = Crew::new(problem, &mut self.forest, Some(allowance), threads, threads > 1);
        let (first, helpers) = self.workers[..threads].split_at_mut(1);
        self.pool.run(helpers, |worker| crew.serve(worker), |_| crew.serve(&mut first[0]));
    }

    /// The lemmas that have been made here or sent here since the last call.
    pub fn take_logs(&mut self) -> Vec<Log> {
        let mut logs: Vec<_> = self.workers.iter_mut().filter_map(|worker| worker.cache.log.take()).collect();
        if let Some(exchange) = &mut self.exchange {
            logs.extend(exchange.cache.log.take());
            logs.append(&mut exchange.logs);
        }
        logs
    }

    /// The two halves of a process that is connected.
    pub fn parts(&mut self) -> (&mut Exchange<P>, &mut Forest<P>) {
        (self.exchange.as_mut().expect("it is connected before any message"), &mut self.forest)
    }

    /// Answers rank 0's pause. No worker may be at work.
    pub fn confirm_pause(&mut self, problem: &P) {
        let logs = self.take_logs();
        let (exchange, forest) = self.parts();
        exchange.confirm_pause(problem, forest, logs);
    }
}
