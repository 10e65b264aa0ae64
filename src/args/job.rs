//! The options of a long search: a checkpoint, and MPI.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use landgrab::{Answer, Certificate, Checkpoint, Job, Question, Session};

use super::limits::LimitArgs;
use super::proof::ProofArgs;
use super::ranks::RankArgs;
use super::scenario::ScenarioArgs;
use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::{output, signals, stderr};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Long searches")]
pub struct JobArgs {
    /// Save the search here now and then, and when it stops; carry on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub ranks: RankArgs,
}

impl JobArgs {
    pub fn is_used(&self) -> bool {
        self.ranks.mpi || self.checkpoint.is_some()
    }

    /// Narrows a range as these options say, and prints it. `ask` is told whether to certify it. It gives whether the
    /// range is exact, the answer, and any certificate.
    pub fn narrow<T: Into<Answer>>(
        &self,
        question: Question,
        (scenario, limits, proof, json): (&ScenarioArgs, &LimitArgs, &ProofArgs, bool),
        ask: impl FnOnce(&mut Session, Job, bool) -> landgrab::Result<(bool, T, Option<Certificate>)>,
    ) -> Result<()> {
        self.ranks.lead(limits, |cluster| {
            let (checkpoint, proof, mut session) = (self.claim_checkpoint()?, proof.claim(true)?, scenario.load()?);
            if question == Question::Budget {
                // Before a checkpoint is begun for it.
                session.check_target()?;
            }
            let job = checkpoint.clone().map(|file| file.job(&session, question, proof.is_some()));
            let mut job = proof.iter().fold(job.transpose()?.unwrap_or_default(), |job, file| file.keeping(job));
            job.cluster = cluster;
            let found = limits.ask(&mut session, |session| ask(session, job, proof.is_some()));
            let (is_exact, found, certificate) = found.map_err(|error| self.explain(error))?;
            output::range(is_exact, found, json)?;
            checkpoint.iter().filter(|_| !is_exact).for_each(|file| stderr::note(file.farewell()));
            proof.map_or(Ok(()), |file| file.write(certificate))
        })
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

    pub fn explain(&self, error: landgrab::Error) -> Failure {
        match (error.kind(), &self.checkpoint) {
            (landgrab::ErrorKind::Checkpoint, Some(path)) => refusal(path, error),
            _ => error.into(),
        }
    }
}

/// The file of `--checkpoint`.
pub struct CheckpointFile {
    file: Output,
    /// Whether the last save succeeded.
    is_current: AtomicBool,
}

impl CheckpointFile {
    /// A job that carries on from the file, and saves to it.
    pub fn job(self: Arc<Self>, session: &Session, question: Question, certify: bool) -> Result<Job> {
        // From here on a signal saves the work.
        signals::stop_flag();
        let mut job = Job::default();
        job.resume = self.open(session, question, certify)?;
        job.save = Some(Arc::new(move |bytes| self.save(bytes)));
        Ok(job)
    }

    /// The work that it holds. If there is no file, it starts one.
    fn open(&self, session: &Session, question: Question, certify: bool) -> Result<Option<Checkpoint>> {
        let path = self.file.path();
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.file.write(session.new_checkpoint_for(question).to_bytes()).map(|()| None);
            }
            read => read.map_err(|error| refusal(path, error))?,
        };
        let checkpoint = session.read_checkpoint_for(question, &bytes).map_err(|error| refusal(path, error))?;
        stderr::note(format!("Resuming from {}, which holds {} results.", path.display(), checkpoint.results()));
        if certify && checkpoint.lacks_proofs() {
            stderr::note("It was saved without --proof, so the wins in it must be proved again for the certificate.");
        }
        Ok(Some(checkpoint))
    }

    /// A failure is only a warning: the search is worth more than one save, and the next may succeed.
    fn save(&self, bytes: &[u8]) {
        let saved = self.file.write(bytes).map_err(Failure::warn);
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
    let help = "it is left as it was; give --checkpoint another name to start afresh";
    Failure::within(path.display(), format!("{why}\nhelp: {help}"))
}
