//! `POST /api/certify` and `POST /api/verify`. A certificate goes through a file with no name, and is never in memory whole.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use landgrab_api::{Answer, Certificate, Job, Limits, LoadOptions, Session, Source};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use crate::ask::{Answered, line};
use crate::documents::{Upload, part, request_of};
use crate::refusal::{Refusal, Result, Sent, refuse_paths};
use crate::slots::duration;
use crate::state::Shared;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certifying {
    source: Source,
    #[serde(default)]
    options: LoadOptions,
    question: Question,
    seconds: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Advice,
    Value,
    Winner,
    Budget,
}

fn of_scratch(error: io::Error) -> Refusal {
    Refusal::of_file("keep the certificate in the temporary folder", error)
}

/// The response is a line as `/api/ask` gives it, and then the certificate of exactly that answer.
pub async fn certify(state: Shared, Sent(asked): Sent<Certifying>) -> Result<Response> {
    refuse_paths([&asked.source])?;
    let time = duration(asked.seconds)?;
    let file = state.slots.run(time, move |limits| {
        let (answer, certificate) = asked.search(limits)?;
        let write = || {
            let mut file = BufWriter::new(tempfile::tempfile()?);
            file.write_all(line(&Answered::in_text(answer)).as_bytes())?;
            certificate.write_to(&mut file)?;
            file.rewind()?;
            Ok(file.into_inner()?)
        };
        write().map_err(of_scratch)
    });
    let stream = ReaderStream::with_capacity(tokio::fs::File::from_std(file.await?), 1 << 16);
    Ok(([(CONTENT_TYPE, "application/octet-stream")], Body::from_stream(stream)).into_response())
}

impl Certifying {
    fn search(&self, limits: &Limits) -> Result<(Answer, Certificate)> {
        let (mut session, mut job) = (Session::load(&self.source, &self.options)?, Job::default());
        (*session.limits_mut(), job.folder) = (limits.clone(), Some(std::env::temp_dir()));
        let (answer, certificate) = match self.question {
            Question::Advice => session.advise_certified(job).map(|(it, proof)| (it.into(), Some(proof))),
            Question::Value => session.value_certified(job).map(|(it, proof)| (it.into(), Some(proof))),
            Question::Budget => session.budget_certified(job).map(|(it, proof)| (it.into(), Some(proof))),
            Question::Winner => session.solve_certified(job).map(|(it, proof)| (it.into(), proof)),
        }?;
        let certificate = certificate.filter(|_| !limits.stop.load(Relaxed)).ok_or_else(|| {
            let help = "allow more time, or certify a range, which needs no finished search";
            Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "the winner was not proved in the time allowed", help)
        })?;
        Ok((answer, certificate))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verifying {
    source: Source,
    #[serde(default)]
    options: LoadOptions,
}

pub async fn verify(state: Shared, upload: Upload) -> Result<Json<Answered>> {
    let (Verifying { source, options }, mut form) = request_of(upload).await?;
    refuse_paths([&source])?;
    let (mut sent, mut file) = (part(&mut form, "file").await?, tempfile::tempfile().map_err(of_scratch)?);
    while let Some(chunk) = sent.chunk().await? {
        file.write_all(&chunk).map_err(of_scratch)?;
    }
    file.rewind().map_err(of_scratch)?;
    let check = move |limits: &Limits| {
        let reader = BufReader::new(UntilStopped { file, stop: &limits.stop });
        Ok(Json(Answered::in_text(Session::load(&source, &options)?.check(reader)?)))
    };
    state.slots.run(Duration::ZERO, check).await
}

/// The checker has no stop flag, but it gives up when a read fails.
struct UntilStopped<'a> {
    file: File,
    stop: &'a AtomicBool,
}

impl Read for UntilStopped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.load(Relaxed) { Err(io::ErrorKind::ConnectionAborted.into()) } else { self.file.read(buffer) }
    }
}
