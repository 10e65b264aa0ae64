//! Certificates, which go to and from files without being whole in memory.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use atomic_write_file::AtomicWriteFile;
use landgrab::{ErrorKind, Job, Session};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::failure::{Failure, Result};
use crate::market::Market;
use crate::search::Search;

/// Answers `winner`, `value`, `budget` or `advice`, and writes the certificate whole or not at all.
#[pyfunction]
pub fn certify(py: Python<'_>, market: &Market, question: String, path: PathBuf, search: Search) -> PyResult<Answer> {
    market.ask(py, search, move |session| {
        let unwritable = |error: io::Error| {
            Failure::new(ErrorKind::Io, path.display(), format!("cannot write it: {error}"), "check its folder")
        };
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // The new file takes the old one's place, which a folder or a device must not lose.
        if path.exists() && !path.is_file() {
            return Err(unwritable(io::Error::other("it is not a regular file")));
        }
        // A bad path is found before any time goes on the search.
        let mut draft = AtomicWriteFile::open(&path).map_err(unwritable)?;
        let mut job = Job::default();
        job.folder = Some(folder.into());
        let (answer, certificate): (landgrab::Answer, _) = match question.as_str() {
            "value" => session.value_certified(job).map(|(found, proof)| (found.into(), Some(proof))),
            "budget" => session.budget_certified(job).map(|(found, proof)| (found.into(), Some(proof))),
            "advice" => session.advise_certified(job).map(|(found, proof)| (found.into(), Some(proof))),
            _ => session.solve_certified(job).map(|(found, proof)| (found.into(), proof)),
        }?;
        let certificate = certificate.ok_or_else(|| {
            let cause = "the search stopped before it had a proof, so nothing is written";
            Failure::new(ErrorKind::Certificate, path.display(), cause, "give a longer time_limit, or None")
        })?;
        let mut file = BufWriter::new(&mut draft);
        certificate.write_to(&mut file).and_then(|()| file.flush()).map_err(unwritable)?;
        drop(file);
        draft.commit().map_err(unwritable)?;
        Ok(answer.into())
    })
}

#[pyfunction]
pub fn verify_file(py: Python<'_>, market: &Market, path: PathBuf) -> PyResult<Answer> {
    market.ask(py, Search::default(), move |session| {
        let file = File::open(&path).map_err(|error| {
            Failure::new(ErrorKind::Io, path.display(), format!("cannot read it: {error}"), "check its name and folder")
        })?;
        check(session, BufReader::new(file), &path.display().to_string())
    })
}

#[pyfunction]
pub fn verify_bytes(py: Python<'_>, market: &Market, certificate: &[u8]) -> PyResult<Answer> {
    let certificate = certificate.to_vec();
    market.ask(py, Search::default(), move |session| check(session, &certificate[..], "the certificate"))
}

fn check(session: &Session, certificate: impl Read, name: &str) -> Result<Answer> {
    let checked = session.check(Stoppable(certificate, &session.limits().stop));
    Ok(checked
        .map_err(|error| match error.kind() {
            ErrorKind::Certificate => error.within(name).with_help("landgrab.certify writes a certificate"),
            ErrorKind::Rejected => error.within(name).with_help("give the scenario that it was written for, unchanged"),
            _ => error,
        })?
        .into())
}

/// The checker has no stop flag, but it ends when its input fails.
struct Stoppable<'a, R>(R, &'a AtomicBool);

impl<R: Read> Read for Stoppable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.load(Relaxed) { Err(io::Error::other("stopped")) } else { self.0.read(buffer) }
    }
}
