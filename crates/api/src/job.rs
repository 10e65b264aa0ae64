//! A long proof: one that is saved as it goes, or shared among MPI ranks.

use std::sync::Arc;

use landgrab_formats::{Overrides, read_market, write_toml};
use landgrab_game::Game;
use landgrab_search::{Cluster, ClusterError};
use landgrab_solver as solver;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

type Saver = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// What a long proof needs beyond its options. The default is nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Job {
    /// Earlier work to carry on from.
    pub resume: Option<Checkpoint>,
    /// Is given a checkpoint's bytes now and then, and when the search ends for any reason.
    pub save: Option<Saver>,
    /// The ranks to share the proof with. This must be rank 0, and the others must call [`assist`].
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

    /// Sends the scenario to the other ranks, so that only rank 0 needs the files.
    pub(crate) fn start(self, game: &Game, certify: bool) -> Result<solver::Job> {
        if let Some(cluster) = &self.cluster {
            cluster.broadcast((RELEASE.to_owned(), write_toml(game.scenario())))?;
        }
        let mut job = solver::Job::default();
        (job.certify, job.cluster, job.resume) = (certify, self.cluster, self.resume.map(|checkpoint| checkpoint.0));
        if let Some(save) = self.save {
            job.save = Some(Arc::new(move |checkpoint| save(&checkpoint.to_bytes())));
        }
        Ok(job)
    }
}

/// The whole part of a rank other than 0 in a [`Job`]. Of the limits, `threads`, `memory` and `stop` count.
pub fn assist(cluster: &Cluster, limits: &Limits) -> Result<()> {
    let here = |error: Error| error.within(format!("rank {}", cluster.rank()));
    let helped = match cluster.broadcast(<(String, String)>::default()) {
        Ok((release, _)) if release != RELEASE => {
            let cause = format!("this is landgrab {RELEASE}, and rank 0 is {release}");
            return Err(here(Error::new(ErrorKind::Cluster, cause).with_help("install one on all hosts")));
        }
        Ok((_, text)) => {
            solver::assist(cluster, &Game::new(read_market(&text, &Overrides::default())?)?, &limits.options())
        }
        Err(error) => Err(error),
    };
    match helped {
        // Rank 0 says why it left.
        Ok(()) | Err(ClusterError::RankLeft(0)) => Ok(()),
        Err(error) => Err(here(error.into())),
    }
}
