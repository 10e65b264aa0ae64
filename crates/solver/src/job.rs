//! A long proof: one that is certified, saved as it goes, or shared among MPI ranks.

use std::sync::Arc;

use landgrab_game::{Game, Position};
use landgrab_search::{Cluster, ClusterError};

use crate::checkpoint::{Checkpoint, CheckpointError};
use crate::options::{Budget, Options};
use crate::prover::Prover;
use crate::solve::{Solution, certify_within, solve_within};

/// Is given each new checkpoint, on the caller's thread, while the search waits.
pub(crate) type Saver = Arc<dyn Fn(&Checkpoint) + Send + Sync>;

/// What [`solve_job`] does beyond [`solve`](crate::solve). The default is nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Job {
    /// Keep the proof, for a certificate.
    pub certify: bool,
    /// The ranks to share the proof with. This must be rank 0, and the others must call [`assist`].
    pub cluster: Option<Arc<Cluster>>,
    /// Earlier work to carry on from.
    pub resume: Option<Checkpoint>,
    /// Where to save the work: now and then, and when the search ends for any reason.
    pub save: Option<Saver>,
}

/// Why a job gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The checkpoint to resume was refused. Nothing was saved.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A rank failed. The last checkpoint that was saved still holds.
    #[error(transparent)]
    Cluster(#[from] ClusterError),
}

/// [`solve`](crate::solve) with the extras of `job`, and the certificate if one was wanted and found.
pub fn solve_job(
    game: &Game,
    position: &Position,
    options: &Options,
    job: Job,
) -> Result<(Solution, Option<Vec<u8>>), JobError> {
    let (budget, certify): (Budget, bool) = (options.budget(), job.certify);
    let mut prover: Prover = Prover::for_job(game, position, options, job)?;
    let found: (Solution, Option<Vec<u8>>) = if certify {
        certify_within(game, position, &mut prover, &budget)
    } else {
        (solve_within(game, position, &mut prover, &budget), None)
    };
    prover.finish()?;
    Ok(found)
}

/// The part of every rank but 0 in [`solve_job`], for the same game. Of the options, `threads`,
/// `memory` and `stop` count.
pub fn assist(cluster: &Cluster, game: &Game, options: &Options) -> Result<(), ClusterError> {
    Prover::assist(cluster, game, options)
}
