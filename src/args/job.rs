//! The options of a long proof: a checkpoint, and MPI.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use landgrab_formats::{Overrides, read_scenario, write_toml};
use landgrab_game::{Game, Position};
use landgrab_search::{Cluster, ClusterError};
use landgrab_solver::{Checkpoint, Job, JobError, Options};

use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::{output, signals};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Long proofs")]
pub struct JobArgs {
    /// Save the search here now and then, and when it stops; carry on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Share the proof among the ranks that mpirun starts; --threads and --memory are for each
    #[arg(long)]
    mpi: bool,
}

impl JobArgs {
    pub fn is_used(&self) -> bool {
        self.mpi || self.checkpoint.is_some()
    }

    /// The MPI job, if `--mpi` is given.
    pub fn join(&self) -> Result<Option<Arc<Cluster>>> {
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

    pub fn claim_checkpoint(&self) -> Result<Option<Arc<CheckpointFile>>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        if path == Path::new("-") {
            return Err(Failure::new("a checkpoint must be read again\nhelp: give --checkpoint the name of a file"));
        }
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(refusal(path, "this is not a file"));
        }
        let file = Output::claim(path, "--checkpoint")?;
        Ok(Some(Arc::new(CheckpointFile { file, is_current: AtomicBool::new(true) })))
    }

    pub fn explain(&self, error: JobError) -> Failure {
        match (&error, &self.checkpoint) {
            (JobError::Checkpoint(_), Some(path)) => refusal(path, error),
            _ => Failure::new(error),
        }
    }
}

/// Opens the checkpoint and sends the scenario to the other ranks. Only rank 0 needs the files.
pub fn prepare(
    game: &Game,
    position: &Position,
    checkpoint: Option<Arc<CheckpointFile>>,
    certify: bool,
    cluster: Option<Arc<Cluster>>,
) -> Result<Job> {
    // From here on a signal saves the work.
    signals::stop_flag();
    let mut job = Job::default();
    if let Some(file) = checkpoint {
        job.resume = file.open(game, position, certify)?;
        job.save = Some(Arc::new(move |checkpoint| file.save(checkpoint)));
    }
    if let Some(cluster) = &cluster {
        cluster.broadcast((RELEASE.to_string(), write_toml(game.scenario())))?;
    }
    (job.certify, job.cluster) = (certify, cluster);
    Ok(job)
}

/// The whole part of a rank other than 0.
pub fn assist(cluster: &Cluster, options: &Options) -> Result<()> {
    let failure = |error: &dyn std::fmt::Display| Failure::within(format!("rank {}", cluster.rank()), error);
    let helped = match cluster.broadcast(<(String, String)>::default()) {
        Ok((release, _)) if release != RELEASE => {
            let why: String =
                format!("this is landgrab {RELEASE}, and rank 0 is {release}\nhelp: install one on all hosts");
            return Err(failure(&why));
        }
        Ok((_, text)) => {
            landgrab_solver::assist(cluster, &Game::new(read_scenario(&text, &Overrides::default())?)?, options)
        }
        Err(error) => Err(error),
    };
    match helped {
        // Rank 0 says why it left.
        Ok(()) | Err(ClusterError::RankLeft(0)) => Ok(()),
        Err(error) => Err(failure(&error)),
    }
}

/// The file of `--checkpoint`.
pub struct CheckpointFile {
    file: Output,
    /// Whether the last save succeeded.
    is_current: AtomicBool,
}

impl CheckpointFile {
    /// The work that it holds. If there is no file, it starts one.
    fn open(&self, game: &Game, position: &Position, certify: bool) -> Result<Option<Checkpoint>> {
        let path = self.file.path();
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.file.write(Checkpoint::new(game, position).to_bytes()).map(|()| None);
            }
            read => read.map_err(|error| refusal(path, error))?,
        };
        let checkpoint = Checkpoint::from_bytes(&bytes).map_err(|error| refusal(path, error))?;
        checkpoint.check(game, position).map_err(|error| refusal(path, error))?;
        output::note(format!("Resuming from {}, which holds {} results.", path.display(), checkpoint.results()));
        if certify && checkpoint.results() > 0 && !checkpoint.has_proofs() {
            output::note("It was saved without --proof, so the wins in it must be proved again for the certificate.");
        }
        Ok(Some(checkpoint))
    }

    /// A failure is only a warning: the search is worth more than one save, and the next may succeed.
    fn save(&self, checkpoint: &Checkpoint) {
        let saved = self.file.write(checkpoint.to_bytes()).map_err(Failure::warn);
        self.is_current.store(saved.is_ok(), Ordering::Relaxed);
    }

    /// What has become of an unfinished search.
    pub fn farewell(&self) -> String {
        if self.is_current.load(Ordering::Relaxed) && self.file.path().is_file() {
            format!("The same command carries on from {}.", self.file)
        } else {
            format!("warning: the latest work could not be saved to {}, and is lost.", self.file)
        }
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Failure {
    let help: &str = "it is left as it was; give --checkpoint another name to start afresh";
    Failure::within(path.display(), format!("{why}\nhelp: {help}"))
}
