//! A long proof: one that is certified, saved as it goes, or shared among MPI ranks.

use std::path::PathBuf;
use std::sync::Arc;

use landgrab_search::and_or::Statistics;
use landgrab_search::{Cluster, ClusterError};

use super::checkpoint::{Checkpoint, CheckpointError};

/// Is given each new checkpoint, on the caller's thread, while the search waits.
pub(crate) type Saver = Arc<dyn Fn(&Checkpoint) + Send + Sync>;
/// Is given the counts of the search when the job ends.
pub(crate) type Profiler = Arc<dyn Fn(Statistics) + Send + Sync>;

/// What [`solve_job`](crate::solve_job) does beyond [`solve`](crate::solve). The default is nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Job {
    /// Keep the proof, for a certificate.
    pub certify: bool,
    /// Where the proof is kept while it grows, in files that have no name. With `None` it is kept in memory, besides the
    /// tables.
    pub folder: Option<PathBuf>,
    /// The ranks to share the proof with. This must be rank 0, and the others must call [`assist`](crate::assist).
    pub cluster: Option<Arc<Cluster>>,
    /// Earlier work to carry on from.
    pub resume: Option<Checkpoint>,
    /// Where to save the work: now and then, and when the search ends for any reason.
    pub save: Option<Saver>,
    /// Who is to hear, at the end, how much of the search was wasted.
    pub profile: Option<Profiler>,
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
    /// The game's rules leave only the plain search, which can be neither saved nor shared.
    #[error("a search under this game's rules can be neither saved nor shared among ranks")]
    Unsupported,
    /// There is a proof, but it could not be kept or made into a certificate, for this reason.
    #[error("the certificate cannot be written: {0}")]
    Certificate(String),
}

impl Job {
    /// Whether it asks for nothing beyond a plain search.
    pub(crate) fn is_plain(&self) -> bool {
        !self.certify
            && self.cluster.is_none()
            && self.resume.is_none()
            && self.save.is_none()
            && self.profile.is_none()
    }
}
