//! A search as its caller sees it.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::lemmas::{Lemma, LemmaId};
use super::problem::Problem;
use super::process::{MOST_THREADS, Process};
use super::proof::Loaded;
use super::simulated::Simulated;
use super::snapshot::Snapshot;
use super::statistics::Statistics;
use crate::options::{Allowance, Options};
use crate::team::{Cluster, ClusterError, Medium, Portable};

/// Most searches end sooner than this, so they wake no second thread.
const ALONE: Duration = Duration::from_micros(500);
/// After that, threads join as the search grows long: one for this much work, by doublings.
const WORK_PER_THREAD: Duration = Duration::from_millis(10);
/// The work that a search does before it wakes other ranks.
const BEFORE_RANKS: Duration = Duration::from_millis(10);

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

/// Searches one problem, and keeps what it learns from one search to the next. Its threads share one
/// table, and sleep between runs until it is dropped.
///
/// [`Searcher::begin`] names a root, and runs then work on it until it is settled. More roots may stand beside
/// it, each in a **place** numbered from 1. Runs that share the work must all be of one kind: on threads, or on one
/// cluster.
pub struct Searcher<P: Problem> {
    /// The lock only lets a searcher be `Sync` when the problem's types are not.
    state: Mutex<State<P>>,
    threads: usize,
    memory: usize,
    /// How many searches have begun.
    search: u64,
    /// The time that all threads have been given for this search.
    work: Duration,
}

struct State<P: Problem> {
    process: Process<P>,
    /// The proof that was last asked for.
    loaded: Vec<Loaded>,
    simulated: Option<Simulated<P>>,
}

impl<P: Problem> Searcher<P> {
    /// A searcher for this many threads, whatever the [`Options`] of a run say. Its table grows as
    /// needed, up to `memory` bytes. With `record`, proofs are kept in memory besides.
    pub fn new(threads: usize, memory: usize, record: bool) -> Searcher<P> {
        Searcher::with_archive(threads, memory, record.then(Archive::default))
    }

    /// The same, with proofs kept in `record` if there is one. It must be empty. Only rank 0 can use a file: the
    /// others send it their lemmas as they go.
    pub fn with_archive(threads: usize, memory: usize, record: Option<Archive>) -> Searcher<P> {
        let threads = threads.clamp(1, MOST_THREADS);
        let process = Process::new(0, threads, memory, record);
        let state = Mutex::new(State { process, loaded: Vec::new(), simulated: None });
        Searcher { state, threads, memory, search: 0, work: Duration::ZERO }
    }

    /// Nodes visited by all runs so far, on all workers.
    pub fn nodes(&self) -> u64 {
        self.statistics().nodes
    }

    /// Those of them that went to roots in `place` since [`Searcher::begin`].
    pub fn nodes_in(&self, place: usize) -> u64 {
        self.read(|process| process.forest.attempts.get(place).map_or(0, |attempt| attempt.nodes))
    }

    /// The nodes of all runs so far, and how many were wasted.
    pub fn statistics(&self) -> Statistics {
        self.read(|process| process.forest.statistics)
    }

    /// How much of its memory the table has taken so far.
    pub fn table_bytes(&self) -> usize {
        self.read(|process| process.workers[0].cache.table.bytes())
    }

    /// Makes `root` the node to prove, in place 0, and drops what is unfinished of any other.
    pub fn begin(&mut self, root: P::Node, effort: u32) {
        (self.search, self.work) = (self.search + 1, Duration::ZERO);
        self.state().process.forest.clear();
        self.begin_in(0, root, effort);
    }

    /// Puts `root` in `place`, instead of any that is there. The other roots carry on where they were.
    pub fn begin_in(&mut self, place: usize, root: P::Node, effort: u32) {
        self.state().process.forest.plant(place, (root, effort));
    }

    /// Sets how much the root in `place` matters, from 0 to 1, which it is at first. Workers take the work whose
    /// weight times its chance of being needed is highest, so a root of weight 0 rests.
    pub fn set_weight(&mut self, place: usize, weight: f32) {
        self.state().process.forest.attempt(place).weight = weight.clamp(0.0, 1.0);
    }

    /// Works until any root is settled, and gives the [outcome](Searcher::outcome) of place 0. Threads join as the
    /// search proves to be long. On one thread, node counts are reproducible.
    pub fn run(&mut self, problem: &P, options: &Options) -> Outcome<P::Node> {
        self.work_here(problem, &mut options.start(), Duration::MAX);
        self.outcome(0)
    }

    /// Takes out the result of the root in `place`, if it has one. No run does any work while one is waiting.
    pub fn outcome(&mut self, place: usize) -> Outcome<P::Node> {
        match self.state().process.forest.take_result(place) {
            None => Outcome::Stopped,
            Some((None, _)) => Outcome::Failed,
            Some((Some(steps), through)) => {
                Outcome::Proved { through, lemma: steps.cites.first().copied().filter(|_| steps.bytes == [P::CITE]) }
            }
        }
    }

    /// The lemmas that `root` rests on, each after those it cites, and `root` last. They are all read into
    /// memory, and there are none if the archive has failed: [`Archive::proof`] does better on both counts.
    pub fn proof(&mut self, root: LemmaId) -> impl Iterator<Item = Lemma<'_>> {
        let lemmas = self.archive().proof(&[root]).and_then(|proof| proof.load());
        self.state().loaded = lemmas.unwrap_or_default();
        self.state().loaded.iter().map(|(claim, cites, steps)| Lemma { claim, steps, cites: cites.clone() })
    }

    /// Its archive, with every lemma so far.
    pub fn archive(&mut self) -> Archive {
        let process = &mut self.state().process;
        process.flush_logs();
        process.archive.clone()
    }

    /// Of the `most` most expensive results so far, those that `keep` accepts, with their proofs if those
    /// are recorded.
    pub fn snapshot(&mut self, problem: &P, most: usize, keep: impl Fn(&P::Key) -> bool) -> Snapshot {
        let archive = self.archive();
        Snapshot::of(problem, self.state().process.cache(), &archive, most, keep)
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
        snapshot.restore(problem, self.state().process.cache(), read_claim).is_some()
    }

    /// A run in which all threads join at once.
    #[cfg(test)]
    pub(super) fn run_all(&mut self, problem: &P, options: &Options) -> Outcome<P::Node> {
        let threads = self.threads;
        self.state().process.run(problem, threads, &options.start());
        self.outcome(0)
    }

    fn state(&mut self) -> &mut State<P> {
        self.state.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn read<T>(&self, read: impl FnOnce(&Process<P>) -> T) -> T {
        read(&self.state.lock().unwrap_or_else(PoisonError::into_inner).process)
    }

    fn has_more_to_do(&mut self, allowance: &Allowance) -> bool {
        self.state().process.forest.is_open() && allowance.nodes > 0 && !allowance.is_spent()
    }

    /// Runs this many threads, and takes their nodes off `allowance`.
    fn run_threads(&mut self, problem: &P, threads: usize, limits: &Allowance, allowance: &mut Allowance) -> u64 {
        let process = &mut self.state().process;
        let before = process.forest.statistics.nodes;
        process.run(problem, threads, limits);
        let nodes = process.forest.statistics.nodes - before;
        allowance.nodes = allowance.nodes.saturating_sub(nodes);
        nodes
    }

    /// Works in this process, on more and more threads, until the search has had the `most` work.
    fn work_here(&mut self, problem: &P, allowance: &mut Allowance, most: Duration) {
        while self.work < most && self.has_more_to_do(allowance) {
            let earned = (self.work.div_duration_f32(WORK_PER_THREAD) as usize).clamp(2, MOST_THREADS + 1);
            let threads = if self.work < ALONE { 1 } else { (1 << earned.ilog2()).min(self.threads) };
            let next = if threads == 1 { ALONE } else { WORK_PER_THREAD * 2 * threads as u32 };
            let until = if threads == self.threads { most } else { next.min(most) };
            let began = Instant::now();
            let stage = began.checked_add(until.saturating_sub(self.work) / threads as u32);
            let deadline = allowance.deadline.into_iter().chain(stage).min();
            self.run_threads(problem, threads, &Allowance { deadline, ..allowance.clone() }, allowance);
            self.work += began.elapsed() * threads as u32;
        }
    }
}

/// On a cluster, rank 0 uses its searcher as usual, and each other rank makes one and serves.
impl<P: Problem<Node: Portable, Key: Portable, Standing: Portable>> Searcher<P> {
    /// Like [`Searcher::run`], on all threads of all ranks if the search proves to be long. If another rank's `stop` is
    /// set, this sets the one in `options`.
    pub fn run_on(
        &mut self,
        cluster: &Cluster,
        problem: &P,
        options: &Options,
    ) -> Result<Outcome<P::Node>, ClusterError> {
        let (mut allowance, search, memory) = (options.start(), self.search, self.memory);
        if cluster.simulated_time().is_none() {
            self.work_here(problem, &mut allowance, BEFORE_RANKS);
        }
        match cluster.medium() {
            Medium::Simulated(simulation, mut clock) => {
                let alone = BEFORE_RANKS.saturating_sub(self.work).as_nanos();
                let nodes = allowance.nodes.min(alone.div_ceil(simulation.node_time.as_nanos().max(1)) as u64);
                if nodes > 0 {
                    let nodes = self.run_threads(problem, 1, &Allowance { nodes, ..allowance.clone() }, &mut allowance);
                    *clock += simulation.node_time.mul_f64(nodes as f64);
                    self.work += simulation.node_time.mul_f64(nodes as f64);
                }
                if self.has_more_to_do(&allowance) {
                    self.work = BEFORE_RANKS;
                    let State { process, simulated, .. } = self.state();
                    let simulated =
                        simulated.get_or_insert_with(|| Simulated::new(simulation, problem, process, memory));
                    simulated.run(problem, (process, search), &allowance, &mut clock)?;
                }
            }
            #[cfg(feature = "mpi")]
            Medium::Mpi(mut network) => {
                if self.has_more_to_do(&allowance) {
                    let (threads, process) = (self.threads, &mut self.state().process);
                    process.join(problem, &network, threads);
                    if network.or_abort(|network| process.lead(problem, network, search, &allowance))? {
                        options.stop.store(true, std::sync::atomic::Ordering::Relaxed);
                    }
                }
            }
        }
        Ok(self.outcome(0))
    }

    /// Takes part in rank 0's runs, and sleeps between them, until it is dismissed. Of the
    /// options, only `stop` counts.
    #[cfg_attr(not(feature = "mpi"), expect(unused_variables))]
    pub fn serve(&mut self, cluster: &Cluster, problem: &P, options: &Options) -> Result<(), ClusterError> {
        match cluster.medium() {
            Medium::Simulated(..) => Ok(()),
            #[cfg(feature = "mpi")]
            Medium::Mpi(mut network) => {
                let (threads, process) = (self.threads, &mut self.state().process);
                process.become_rank(network.rank());
                process.join(problem, &network, threads);
                network.or_abort(|network| process.follow(problem, network, &options.stop))
            }
        }
    }

    /// Ends [`Searcher::serve`] on the other ranks. Rank 0 can still use what is proved.
    pub fn dismiss(&self, cluster: &Cluster) -> Result<(), ClusterError> {
        match cluster.medium() {
            Medium::Simulated(..) => Ok(()),
            #[cfg(feature = "mpi")]
            Medium::Mpi(mut network) => Process::<P>::dismiss(&mut network),
        }
    }
}
