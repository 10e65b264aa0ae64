//! The option to write a certificate.

use std::path::{Path, PathBuf};

use landgrab::{Certificate, Job};

use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::stderr;

#[derive(clap::Args, Clone, Debug)]
pub struct ProofArgs {
    /// Write a certificate of what is proved, which `landgrab verify` checks. The proof grows on disk, in its folder
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
}

/// The file of `--proof`.
pub struct ProofFile(Output);

impl ProofArgs {
    /// `seeks_proof` is whether the algorithm does.
    pub fn claim(&self, seeks_proof: bool) -> Result<Option<ProofFile>> {
        let Some(path) = &self.proof else { return Ok(None) };
        if !seeks_proof {
            return Err(Failure::new(
                "only `--algorithm auto` writes certificates\nhelp: leave out --algorithm or --proof",
            ));
        }
        if path == Path::new("-") {
            return Err(Failure::new("standard output is for the result\nhelp: give --proof the name of a file"));
        }
        Ok(Some(ProofFile(Output::claim(path, "--proof")?)))
    }
}

impl ProofFile {
    /// `job` with its proof kept beside the file. The folder for temporary files may be in memory, so it serves only a pipe.
    pub fn keeping(&self, mut job: Job) -> Job {
        job.folder = Some(self.0.folder().map_or_else(std::env::temp_dir, Path::to_owned));
        job
    }

    pub fn write(&self, certificate: Option<Certificate>) -> Result<()> {
        match certificate {
            Some(certificate) => {
                self.0.write_with(|file| certificate.write_to(file))?;
                stderr::note(format!("Wrote {}; `landgrab verify` checks it.", self.0));
            }
            None => stderr::note(format!("There is no proof, so {} was not written.", self.0)),
        }
        Ok(())
    }
}
