//! What can travel between ranks, and what can go wrong on the way.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can be sent between ranks: anything that derives `Serialize` and `Deserialize`.
///
/// The encoding is postcard's, which does not support serde's `untagged` and `flatten`.
pub trait Portable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Portable for T {}

/// Why the ranks could not finish together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// The cargo feature `mpi` is off.
    #[error("this build has no MPI: install Open MPI and build again with `--features mpi`")]
    NotBuilt,
    /// MPI can be started only once in a process.
    #[error("MPI has already been started in this process")]
    AlreadyJoined,
    /// The MPI library cannot be used in a process with threads.
    #[error("this MPI library does not support MPI_THREAD_SERIALIZED")]
    NoThreads,
    /// A rank dropped its [`super::Cluster`] while others still needed it.
    #[error("rank {0} left before the work was done")]
    RankLeft(usize),
    /// A message could not be encoded or decoded.
    #[error("a message between ranks is unreadable ({0}): every rank must run the same program")]
    Garbled(String),
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, ClusterError> {
    postcard::to_stdvec(value).map_err(|error| ClusterError::Garbled(error.to_string()))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ClusterError> {
    postcard::from_bytes(bytes).map_err(|error| ClusterError::Garbled(error.to_string()))
}
