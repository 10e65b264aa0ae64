//! Runs the search on the threads and ranks that there are, and breaks off now and then to report
//! progress and to save a checkpoint.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use landgrab_game::{Firm, Game, Position};
use landgrab_search::and_or::{Archive, Outcome, Searcher};
use landgrab_search::{Cluster, ClusterError, Options as Limits};

use super::checkpoint::{Checkpoint, CheckpointError, Known, Question};
use super::helpers::Helpers;
use super::job::{Job, JobError, Profiler, Saver};
use super::steering::Guide;
use super::tree::Node;
use crate::allowance::Allowance;
use crate::options::Options;
use crate::ranks::Order;

const PROGRESS_EVERY: Duration = Duration::from_millis(200);
/// The most results in a checkpoint. The cheap ones are soon found again.
const MOST_SAVED: usize = 250_000;
/// Saves come a tenth of the time so far apart, within these bounds.
const SAVE_EVERY: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(60));
/// But the search always gets this many times as long as the last save took.
const WORK_PER_SAVE: u32 = 20;

pub(super) struct Runner<const W: usize> {
    pub searcher: Searcher<Guide<W>>,
    /// Whether it keeps its proofs.
    pub records: bool,
    reported: Instant,
    cluster: Option<Arc<Cluster>>,
    pub helpers: Option<Helpers>,
    failure: Option<ClusterError>,
    saving: Option<Saving>,
    profile: Option<Profiler>,
}

/// What is needed to save checkpoints.
struct Saving {
    save: Saver,
    /// With no claims in it.
    blank: Checkpoint,
    began: Instant,
    due: Instant,
    nodes_saved: u64,
}

impl<const W: usize> Runner<W> {
    pub fn new(guide: &Guide<W>, options: &Options, record: Option<Archive>) -> Runner<W> {
        Runner {
            records: record.is_some(),
            searcher: Searcher::with_archive(options.threads, guide.memory.search, record),
            reported: Instant::now(),
            cluster: None,
            helpers: None,
            failure: None,
            saving: None,
            profile: None,
        }
    }

    pub fn for_job(
        guide: &Guide<W>,
        game: &Game,
        position: &Position,
        options: &Options,
        (job, question): (Job, Question),
        archive: Option<Archive>,
    ) -> Result<Runner<W>, JobError> {
        // Proofs that are in a checkpoint stay in it, even if this run does not want them.
        let has_proofs = job.resume.as_ref().is_some_and(Checkpoint::has_proofs);
        let mut runner = Runner::new(guide, options, archive.or_else(|| has_proofs.then(Archive::default)));
        let record = runner.records;
        if let Some(checkpoint) = &job.resume {
            checkpoint.check_for(question, game, position)?;
            for (winner, claims) in Firm::BOTH.into_iter().zip(&checkpoint.claims) {
                if !runner
                    .searcher
                    .restore(guide, claims, |bytes| guide.read_saved(winner, bytes, checkpoint.has_wide_targets))
                {
                    return Err(CheckpointError::Corrupt.into());
                }
            }
        }
        if let Some(cluster) = &job.cluster {
            cluster.broadcast(Order::Solve)?;
            cluster.broadcast(record)?;
        }
        runner.profile = job.profile;
        runner.cluster = job.cluster.filter(|cluster| cluster.ranks() > 1 || cluster.simulated_time().is_some());
        runner.saving = job.save.map(|save| {
            let (mut blank, began) = (Checkpoint::new_for(question, game, position), Instant::now());
            blank.has_proofs = record;
            Saving { save, blank, began, due: began + SAVE_EVERY.0, nodes_saved: 0 }
        });
        Ok(runner)
    }

    /// The other ranks' side of [`Runner::for_job`], until [`Runner::finish`].
    pub fn assist(guide: &Guide<W>, cluster: &Cluster, options: &Options) -> Result<(), ClusterError> {
        Runner::new(guide, options, cluster.broadcast(false)?.then(Archive::default)).serve(guide, cluster, options)
    }

    /// Works for rank 0's searcher until it is dismissed.
    pub fn serve(&mut self, guide: &Guide<W>, cluster: &Cluster, options: &Options) -> Result<(), ClusterError> {
        let mut limits = Limits::with_threads(1);
        limits.stop = options.stop.clone();
        self.searcher.serve(cluster, guide, &limits)
    }

    /// Has the next checkpoint hold these ends of a range, unless it has better.
    pub fn note(&mut self, known: Known) {
        let Some(saving) = &mut self.saving else { return };
        let known = known.or_narrower(&saving.blank.known);
        if saving.blank.known != known {
            (saving.blank.known, saving.nodes_saved) = (known, u64::MAX);
        }
    }

    /// Saves the work, and lets the other ranks go.
    pub fn finish(&mut self, guide: &Guide<W>) -> Result<(), ClusterError> {
        self.save(guide);
        self.profile.iter().for_each(|profile| profile(self.searcher.statistics()));
        self.failure.take().map_or(Ok(()), Err)?;
        self.cluster.take().map_or(Ok(()), |cluster| self.searcher.dismiss(&cluster))
    }

    /// Works on the searcher's roots for about this many nodes, or until one of these `places` is settled. Gives what
    /// has become of each.
    pub fn search(
        &mut self,
        guide: &Guide<W>,
        places: usize,
        nodes: u64,
        allowance: &Allowance,
    ) -> Vec<Outcome<Node<W>>> {
        let (start, mut limits) = (self.searcher.nodes(), Limits::with_threads(1));
        limits.stop = allowance.stop.clone();
        loop {
            let used = self.searcher.nodes() - start;
            let report = allowance.has_listener().then(|| self.reported + PROGRESS_EVERY);
            let breaks = [allowance.deadline, report, self.saving.as_ref().map(|saving| saving.due)];
            let next_break = breaks.into_iter().flatten().min();
            limits.time_limit = next_break.map(|at| at.saturating_duration_since(Instant::now()));
            limits.node_limit = Some(nodes.saturating_sub(used));
            let first = match self.cluster.clone() {
                None => match &mut self.helpers {
                    Some(helpers) => helpers.run(&mut self.searcher, guide, &mut limits, allowance),
                    None => self.searcher.run(guide, &limits),
                },
                Some(cluster) => {
                    self.searcher.run_on(&cluster, guide, &limits).unwrap_or_else(|error| self.fail(error, allowance))
                }
            };
            allowance.spend(self.searcher.nodes() - start - used);
            let outcomes: Vec<_> =
                std::iter::once(first).chain((1..places).map(|place| self.searcher.outcome(place))).collect();
            let is_open = outcomes.iter().all(|outcome| matches!(outcome, Outcome::Stopped));
            let is_break = is_open && next_break.is_some_and(|at| Instant::now() >= at);
            self.take_a_break(guide, allowance);
            if !is_break || allowance.is_spent() {
                return outcomes;
            }
        }
    }

    /// Stops everything. Lemmas may have been lost with the rank, so the last checkpoint stands.
    fn fail(&mut self, error: ClusterError, allowance: &Allowance) -> Outcome<Node<W>> {
        (self.failure, self.cluster, self.saving) = (Some(error), None, None);
        allowance.stop.store(true, Ordering::Relaxed);
        Outcome::Stopped
    }

    pub fn take_a_break(&mut self, guide: &Guide<W>, allowance: &Allowance) {
        if allowance.has_listener() && self.reported.elapsed() >= PROGRESS_EVERY {
            self.reported = Instant::now();
            allowance.report();
        }
        // At once on a signal, since `mpirun` and Slurm follow it with a kill.
        if self.saving.as_ref().is_some_and(|saving| Instant::now() >= saving.due || allowance.is_spent()) {
            self.save(guide);
        }
    }

    fn save(&mut self, guide: &Guide<W>) {
        let Some(saving) = &mut self.saving else { return };
        let began = Instant::now();
        if std::mem::replace(&mut saving.nodes_saved, self.searcher.nodes()) != self.searcher.nodes() {
            let mut checkpoint = saving.blank.clone();
            checkpoint.claims =
                Firm::BOTH.map(|firm| self.searcher.snapshot(guide, MOST_SAVED, |sites| sites.winner == firm));
            (saving.save)(&checkpoint);
        }
        let pause = (saving.began.elapsed() / 10).clamp(SAVE_EVERY.0, SAVE_EVERY.1);
        saving.due = Instant::now() + pause.max(began.elapsed() * WORK_PER_SAVE);
    }
}
