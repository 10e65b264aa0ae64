//! Workers that share a search by messages.
//!
//! A method is written once, as a [`Worker`]: a state machine that knows nothing of threads or
//! networks. A `Member` adds what all methods need (asking for work, stopping, termination), and a
//! transport (`threads`, `ranks` or `simulation`) carries the members' letters.

mod cluster;
#[cfg(feature = "mpi")]
mod link;
mod member;
#[cfg(feature = "mpi")]
mod network;
#[cfg(feature = "mpi")]
mod ranks;
mod simulation;
mod threads;
#[cfg(feature = "mpi")]
mod watch;
mod wire;
mod worker;

pub use cluster::Cluster;
pub(crate) use cluster::Medium;
#[cfg(feature = "mpi")]
pub(crate) use network::Network;
pub use simulation::Simulation;
pub(crate) use threads::{SLICE, run};
pub use wire::{ClusterError, Portable};
pub(crate) use wire::{decode, encode};
pub(crate) use worker::{Post, Reports, Seat, Worker};
