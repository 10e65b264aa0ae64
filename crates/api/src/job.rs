//! A long search: one that is saved as it goes, or shared among MPI ranks.

use std::path::PathBuf;
use std::sync::Arc;

use landgrab_game::{Firm, Game};
use landgrab_search::Cluster;
use landgrab_solver::{self as solver, Analysis, JobError, Options, Question};

use crate::answers::ranges::{CashRange, Valued};
use crate::brief::Brief;
use crate::error::Result;
use crate::session::Session;

type Saver = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// What a long search needs beyond its options. The default is nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Job {
    /// Earlier work to carry on from.
    pub resume: Option<Checkpoint>,
    /// Is given a checkpoint's bytes now and then, and when the search ends for any reason.
    pub save: Option<Saver>,
    /// Where a proof is kept while it grows, in files that have no name. With `None` it is kept in memory, besides what
    /// the limits allow.
    pub folder: Option<PathBuf>,
    /// The ranks to share the search with. This must be rank 0, and the others must call [`assist`](crate::assist).
    pub cluster: Option<Arc<Cluster>>,
}

/// The saved work of a search.
#[derive(Clone, Debug)]
pub struct Checkpoint(pub(crate) solver::Checkpoint);

impl Checkpoint {
    /// As [`Session::read_checkpoint`](crate::Session::read_checkpoint) reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// How many results it holds.
    pub fn results(&self) -> usize {
        self.0.results()
    }

    /// Whether its wins must be proved again for a certificate, since it was saved without one.
    pub fn lacks_proofs(&self) -> bool {
        self.results() > 0 && !self.0.has_proofs()
    }
}

impl Job {
    pub(crate) fn is_used(&self) -> bool {
        self.resume.is_some() || self.save.is_some() || self.cluster.is_some()
    }

    /// Tells the other ranks of the scenario, if there are any.
    pub(crate) fn start(self, game: &Game, certify: bool) -> Result<solver::Job> {
        self.cluster.iter().try_for_each(|cluster| Brief::market(game).send(cluster))?;
        let mut job = solver::Job::default();
        (job.certify, job.cluster, job.resume) = (certify, self.cluster, self.resume.map(|checkpoint| checkpoint.0));
        job.folder = self.folder;
        if let Some(save) = self.save {
            job.save = Some(Arc::new(move |checkpoint| save(&checkpoint.to_bytes())));
        }
        Ok(job)
    }
}

impl Session {
    /// A checkpoint of who wins this position that holds no work yet.
    pub fn new_checkpoint(&self) -> Checkpoint {
        self.new_checkpoint_for(Question::Winner)
    }

    /// The same, for any question that has checkpoints.
    pub fn new_checkpoint_for(&self, question: Question) -> Checkpoint {
        Checkpoint(solver::Checkpoint::new_for(question, self.game(), self.position()))
    }

    /// Reads a checkpoint, and checks that it is of who wins this position.
    pub fn read_checkpoint(&self, bytes: &[u8]) -> Result<Checkpoint> {
        self.read_checkpoint_for(Question::Winner, bytes)
    }

    /// The same, for any question that has checkpoints.
    pub fn read_checkpoint_for(&self, question: Question, bytes: &[u8]) -> Result<Checkpoint> {
        let checkpoint = solver::Checkpoint::from_bytes(bytes)?;
        checkpoint.check_for(question, self.game(), self.position())?;
        Ok(Checkpoint(checkpoint))
    }

    /// [`Session::value`] as a long job.
    pub fn value_with(&mut self, job: Job) -> Result<Valued> {
        let found = self.narrow(job, Analysis::value_job)?;
        Ok(Valued::new(self.game(), &found))
    }

    /// [`Session::budget`] as a long job.
    pub fn budget_with(&mut self, job: Job) -> Result<CashRange> {
        self.check_target()?;
        let found = self.narrow(job, Analysis::budget_job)?;
        Ok(CashRange::new(self.game(), self.position(), Firm::Us, &found))
    }

    pub(crate) fn narrow<T>(
        &mut self,
        mut job: Job,
        ask: impl FnOnce(&mut Analysis, &Options, solver::Job) -> std::result::Result<T, JobError>,
    ) -> Result<T> {
        self.shared(job.cluster.take(), |session| {
            let (options, job) = (session.options(), job.start(session.game(), false)?);
            Ok(ask(&mut session.analysis, &options, job)?)
        })?
    }

    /// Shares the searches of whatever `ask` asks with the other ranks of `cluster`, if there is one. This must be
    /// rank 0, and the others must call [`assist`](crate::assist). No [`Job`] that `ask` gives may name a cluster itself.
    pub fn shared<T>(&mut self, cluster: Option<Arc<Cluster>>, ask: impl FnOnce(&mut Session) -> T) -> Result<T> {
        let Some(cluster) = cluster else { return Ok(ask(self)) };
        Brief::market(self.game()).send(&cluster)?;
        self.analysis.attach(cluster);
        let found = ask(self);
        self.analysis.detach()?;
        Ok(found)
    }
}
