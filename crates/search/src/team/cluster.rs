//! The processes that share a search.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::simulation::{self, Simulation};
use super::wire::{ClusterError, Portable};
use super::worker::{Reports, Seat, Worker};
#[cfg(feature = "mpi")]
use super::{link::Link, network::Network, ranks};
use crate::options::Allowance;

/// The ranks of an MPI job, or a simulation of some.
///
/// Every rank must make the same calls with it, in the same order and for the same problem, and
/// each gets the same result. Ranks may have different numbers of threads.
///
/// No failure leaves the job hanging. If a rank drops its `Cluster` early, the others' calls return
/// an error. If a rank panics, or says nothing for a minute at any time, the job is aborted.
pub struct Cluster(Kind);

enum Kind {
    /// With the time that its searches have taken.
    Simulated(Simulation, Mutex<Duration>),
    #[cfg(feature = "mpi")]
    Mpi { rank: usize, ranks: usize, link: Link },
}

/// A cluster, held for one search.
pub(crate) enum Medium<'a> {
    /// With its clock.
    Simulated(&'a Simulation, MutexGuard<'a, Duration>),
    #[cfg(feature = "mpi")]
    Mpi(MutexGuard<'a, Network>),
}

impl Cluster {
    /// Joins the MPI job that started this process. Without `mpirun`, the job has one rank.
    ///
    /// Drop the cluster on the thread that joined. That waits for the other ranks to drop theirs.
    pub fn join() -> Result<Cluster, ClusterError> {
        #[cfg(feature = "mpi")]
        return Network::join().map(|network| {
            Cluster(Kind::Mpi { rank: network.rank(), ranks: network.ranks(), link: Link::new(network) })
        });
        #[cfg(not(feature = "mpi"))]
        Err(ClusterError::NotBuilt)
    }

    /// Ranks that are played in turn on the caller's thread. Needs no MPI.
    pub fn simulated(simulation: Simulation) -> Cluster {
        Cluster(Kind::Simulated(simulation, Mutex::default()))
    }

    /// This process's number, from 0. By custom, only rank 0 prints.
    pub fn rank(&self) -> usize {
        match self.0 {
            Kind::Simulated(..) => 0,
            #[cfg(feature = "mpi")]
            Kind::Mpi { rank, .. } => rank,
        }
    }

    /// How many ranks there are.
    pub fn ranks(&self) -> usize {
        match &self.0 {
            Kind::Simulated(simulation, _) => simulation.ranks.max(1),
            #[cfg(feature = "mpi")]
            Kind::Mpi { ranks, .. } => *ranks,
        }
    }

    /// For a simulated cluster, how long its searches so far would have taken.
    pub fn simulated_time(&self) -> Option<Duration> {
        match &self.0 {
            Kind::Simulated(_, clock) => Some(*lock(clock)),
            #[cfg(feature = "mpi")]
            Kind::Mpi { .. } => None,
        }
    }

    /// Every rank's `value`, in order. A simulated cluster gives only its one.
    pub(crate) fn gather<T: Portable>(&self, value: T) -> Result<Vec<T>, ClusterError> {
        match &self.0 {
            Kind::Simulated(..) => Ok(vec![value]),
            #[cfg(feature = "mpi")]
            Kind::Mpi { link, .. } => link.lock().share(&value),
        }
    }

    /// Gives every rank the `value` of rank 0, such as a problem that only rank 0 has read.
    /// Ranks sleep while they wait.
    pub fn broadcast<T: Portable>(&self, value: T) -> Result<T, ClusterError> {
        match &self.0 {
            Kind::Simulated(..) => Ok(value),
            #[cfg(feature = "mpi")]
            Kind::Mpi { link, .. } => Ok(link.lock().share(&value)?.swap_remove(0)),
        }
    }

    pub(crate) fn medium(&self) -> Medium<'_> {
        match &self.0 {
            Kind::Simulated(simulation, clock) => Medium::Simulated(simulation, lock(clock)),
            #[cfg(feature = "mpi")]
            Kind::Mpi { link, .. } => Medium::Mpi(link.lock()),
        }
    }

    pub(crate) fn run<W: Worker<Message: Portable, Cargo: Portable, Report: Portable>>(
        &self,
        allowance: &Allowance,
        hire: impl Fn(Seat) -> W + Sync,
    ) -> Result<Reports<W::Report>, ClusterError> {
        match self.medium() {
            Medium::Simulated(simulation, mut clock) => simulation::run(simulation, &mut clock, allowance, hire),
            #[cfg(feature = "mpi")]
            Medium::Mpi(mut network) => ranks::run(&mut network, allowance, hire),
        }
    }
}

impl std::fmt::Debug for Cluster {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cluster").field("rank", &self.rank()).field("ranks", &self.ranks()).finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
