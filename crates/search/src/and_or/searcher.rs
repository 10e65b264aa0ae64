//! A search as its caller sees it.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::lemmas::{Lemma, LemmaId};
use super::problem::Problem;
use super::snapshot::Snapshot;
use super::task::Task;
use super::worker::{Worker, WorkerState};
use crate::options::{Allowance, Options};
use crate::team::{self, Cluster, ClusterError, Pace, Portable, Seat};

/// A search goes on alone for this many nodes before it wakes other workers, since most end sooner.
/// The second number holds once any search has needed them.
const ALONE: (u64, u64) = (1024, 128);
/// Threads start quickly, so they do not wait longer than this for slow nodes.
const BEFORE_THREADS: Duration = Duration::from_micros(300);

/// How one run ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome<N> {
    /// The root holds.
    #[non_exhaustive]
    Proved {
        /// The `May` child that settled it, unless the table or a first look did.
        through: Option<N>,
        /// Where its proof is, if one is being recorded and the root is stored.
        lemma: Option<LemmaId>,
    },
    /// This effort was not enough.
    Failed,
    /// A limit came first, or there is no root. Nothing unfinished was stored,
    /// and another run carries on.
    Stopped,
}

/// Searches one problem, and keeps what it learns from one search to the next.
///
/// [`Searcher::begin`] names a root, and runs then work on it until it is settled. Runs that
/// share the work must all be of one kind: on threads, or on one cluster.
pub struct Searcher<P: Problem> {
    /// One for each worker in this process. A worker holds its own for the whole of a run.
    states: Vec<Mutex<WorkerState<P>>>,
    threads: usize,
    memory: usize,
    record: bool,
    /// How many searches have begun.
    search: u64,
    nodes: u64,
}

impl<P: Problem> Searcher<P> {
    /// A searcher for this many threads, whatever the [`Options`] of a run say. Its tables grow as
    /// needed, up to `memory` bytes in all. With `record`, proofs are kept besides.
    pub fn new(threads: usize, memory: usize, record: bool) -> Searcher<P> {
        let threads = threads.max(1);
        let memory = memory / threads;
        Searcher {
            states: vec![Mutex::new(WorkerState::new(memory, record))],
            threads,
            memory,
            record,
            search: 0,
            nodes: 0,
        }
    }

    /// Nodes visited by all runs so far, on all workers.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How much of their memory the tables have taken so far.
    pub fn table_bytes(&self) -> usize {
        self.states.iter().map(|state| state.lock().unwrap_or_else(PoisonError::into_inner).cache.table.bytes()).sum()
    }

    /// Makes `root` the node to prove, and drops what is unfinished of any other.
    pub fn begin(&mut self, root: P::Node, effort: u32) {
        self.turn_to(self.search + 1);
        let state = self.own();
        state.root = Some(Task::new(root, effort, &state.cache));
    }

    /// Works on the root on all threads. They are started only if it proves to be long.
    /// On one thread, node counts are reproducible.
    pub fn run(&mut self, problem: &P, options: &Options) -> Outcome<P::Node> {
        if self.threads == 1 {
            self.work_alone(problem, &options.start());
            return self.outcome();
        }
        let mut allowance = Allowance { threads: self.threads, ..options.start() };
        self.head_start(problem, &mut allowance, Some(Instant::now() + BEFORE_THREADS));
        if self.wants_help(&allowance) {
            self.add_states(self.threads);
            self.nodes += team::run(&allowance, |seat| self.worker(problem, seat)).nodes;
        }
        self.outcome()
    }

    /// The lemmas that `root` rests on, each after those it cites, and `root` last.
    pub fn proof(&mut self, root: LemmaId) -> impl Iterator<Item = Lemma<'_>> {
        let state = self.own();
        state.archive_own();
        state.archive.proof(&[root])
    }

    /// Of the `most` most expensive results so far, those that `keep` accepts, with their proofs if those
    /// are recorded.
    pub fn snapshot(&mut self, problem: &P, most: usize, keep: impl Fn(&P::Key) -> bool) -> Snapshot {
        self.own().snapshot(problem, most, keep)
    }

    /// Takes in a snapshot of the same problem, on trust. `read_claim` undoes
    /// [`Problem::write_claim`].
    ///
    /// Gives false, and takes in no more, at a claim or a citation that cannot be read.
    #[must_use]
    pub fn restore(
        &mut self,
        problem: &P,
        snapshot: &Snapshot,
        read_claim: impl Fn(&[u8]) -> Option<(P::Key, P::Standing)>,
    ) -> bool {
        self.own().restore(problem, snapshot, read_claim).is_some()
    }

    /// The state of the first worker in this process.
    fn own(&mut self) -> &mut WorkerState<P> {
        self.states[0].get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn turn_to(&mut self, search: u64) {
        if std::mem::replace(&mut self.search, search) != search {
            self.states.iter_mut().for_each(|state| state.get_mut().unwrap_or_else(PoisonError::into_inner).clear());
        }
    }

    fn add_states(&mut self, states: usize) {
        self.states.resize_with(states, || Mutex::new(WorkerState::new(self.memory, self.record)));
    }

    fn worker<'a>(&'a self, problem: &'a P, seat: Seat) -> Worker<'a, P> {
        Worker::new(problem, self.states[seat.place].lock().unwrap_or_else(PoisonError::into_inner), seat)
    }

    /// Says how many nodes it visited.
    fn work_alone(&mut self, problem: &P, allowance: &Allowance) -> u64 {
        let WorkerState { cache, root: Some(root), .. } = self.own() else { return 0 };
        let (mut pace, mut count) = (Pace::new(), 0);
        while count < allowance.nodes && !root.is_done() && !root.is_blocked() && !allowance.is_spent() {
            count += pace.time(|slice| root.run(problem, cache, slice.min(allowance.nodes - count), true));
            pace.adjust();
        }
        self.nodes += count;
        count
    }

    /// Works alone on a search that may be short. Takes its nodes off `allowance`, and says how many.
    fn head_start(&mut self, problem: &P, allowance: &mut Allowance, until: Option<Instant>) -> u64 {
        let state = self.own();
        let alone = if state.introduced { ALONE.1 } else { ALONE.0 };
        let nodes = state.root.as_ref().map_or(0, |root| alone.saturating_sub(root.nodes)).min(allowance.nodes);
        let deadline = allowance.deadline.into_iter().chain(until).min();
        let count = self.work_alone(problem, &Allowance { nodes, deadline, ..allowance.clone() });
        allowance.nodes = allowance.nodes.saturating_sub(count);
        count
    }

    fn wants_help(&mut self, allowance: &Allowance) -> bool {
        self.own().root.as_ref().is_some_and(|root| !root.is_done()) && allowance.nodes > 0 && !allowance.is_spent()
    }

    fn outcome(&mut self) -> Outcome<P::Node> {
        let Some(mut root) = self.own().root.take_if(|root| root.is_done()) else { return Outcome::Stopped };
        match root.take_proof() {
            Some(steps) => {
                let lemma = steps.cites.first().copied().filter(|_| steps.bytes == [P::CITE]);
                Outcome::Proved { through: root.through, lemma }
            }
            None => Outcome::Failed,
        }
    }
}

/// What rank 0 tells the others before each run: the number of the search, and the node limit.
type Order = Option<(u64, u64)>;

/// On a cluster, rank 0 uses its searcher as usual, and each other rank makes one and serves.
impl<P: Problem<Node: Portable, Key: Portable, Standing: Portable>> Searcher<P> {
    /// Works on the root on all threads of all ranks, if it proves to be long. If another rank's `stop` is set, this sets
    /// the one in `options`.
    pub fn run_on(
        &mut self,
        cluster: &Cluster,
        problem: &P,
        options: &Options,
    ) -> Result<Outcome<P::Node>, ClusterError> {
        let mut allowance = options.start();
        cluster.spend(self.head_start(problem, &mut allowance, None));
        if !self.wants_help(&allowance) {
            return Ok(self.outcome());
        }
        cluster.broadcast::<Order>(Some((self.search, allowance.nodes)))?;
        if self.take_part(cluster, problem, allowance)? {
            options.stop.store(true, Ordering::Relaxed);
        }
        Ok(self.outcome())
    }

    /// Takes part in rank 0's runs, and sleeps between them, until it is dismissed. Of the
    /// options, only `stop` counts.
    pub fn serve(&mut self, cluster: &Cluster, problem: &P, options: &Options) -> Result<(), ClusterError> {
        while let Some((search, nodes)) = cluster.broadcast::<Order>(None)? {
            self.turn_to(search);
            self.take_part(cluster, problem, Allowance { nodes, deadline: None, ..options.start() })?;
        }
        Ok(())
    }

    /// Ends [`Searcher::serve`] on the other ranks. Rank 0 can still use what is proved.
    pub fn dismiss(&self, cluster: &Cluster) -> Result<(), ClusterError> {
        cluster.broadcast::<Order>(None).map(drop)
    }

    /// Says whether any rank has been asked to stop.
    fn take_part(&mut self, cluster: &Cluster, problem: &P, allowance: Allowance) -> Result<bool, ClusterError> {
        let allowance = Allowance { threads: self.threads, ..allowance };
        self.add_states(cluster.workers_here(self.threads));
        let team = cluster.run(&allowance, |seat| self.worker(problem, seat))?;
        self.nodes += team.nodes;
        Ok(team.stopped)
    }
}
