//! The option to share a command's work among MPI ranks.

use std::sync::Arc;

use landgrab::search::ClusterError;
use landgrab::{Cluster, Session, assist};

use super::limits::LimitArgs;
use super::scenario::ScenarioArgs;
use crate::failure::{Failure, Result};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Long searches")]
pub struct RankArgs {
    /// Share the work among the ranks that mpirun starts; --threads and --memory are for each
    #[arg(long)]
    pub mpi: bool,
}

impl RankArgs {
    /// Runs `command` with the MPI job, if there is one. Its ranks other than 0 help instead, and stay until it is done.
    pub fn lead(&self, limits: &LimitArgs, command: impl FnOnce(Option<Arc<Cluster>>) -> Result<()>) -> Result<()> {
        match &self.join()? {
            Some(cluster) if cluster.rank() > 0 => Ok(assist(cluster, &limits.limits())?),
            cluster => command(cluster.clone()),
        }
    }

    /// Loads the scenario, asks `question` with the help of any other ranks, and has `print` give the answer.
    pub fn ask<T>(
        &self,
        (scenario, limits): (&ScenarioArgs, &LimitArgs),
        question: impl FnOnce(&mut Session) -> landgrab::Result<T>,
        print: impl FnOnce(T) -> Result<()>,
    ) -> Result<()> {
        self.lead(limits, |cluster| print(limits.ask(&mut scenario.load()?, |it| it.shared(cluster, question))??))
    }

    fn join(&self) -> Result<Option<Arc<Cluster>>> {
        match self.mpi.then(Cluster::join).transpose() {
            Ok(cluster) => Ok(cluster.map(Arc::new)),
            Err(ClusterError::NotBuilt) => Err(Failure::new(
                "--mpi: this landgrab was built without MPI\n\
                 help: install Open MPI and libclang (on Debian: openmpi-bin libopenmpi-dev libclang-dev), \
                 then run `cargo install --path . --features mpi` in its source folder",
            )),
            Err(error) => Err(Failure::within("--mpi", error)),
        }
    }
}
