//! Keeps other sites and other users out, and keeps the page from loading anything foreign.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use constant_time_eq::constant_time_eq;
use tokio::sync::Semaphore;

use crate::refusal::{MOST_BYTES, MOST_CERTIFICATE_BYTES, Refusal, Result};

/// How many bodies are read at once.
const MOST_UPLOADS: usize = 16;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types panel";

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub struct Guard {
    port: u16,
    /// The first part of every path. A cookie would also go to every other port of this machine.
    pub secret: String,
    /// The path that leads to the secret, and whether it has done so.
    ticket: String,
    is_launched: AtomicBool,
    uploads: Semaphore,
}

fn random() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(hex::encode(bytes))
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Guard> {
        let uploads = Semaphore::new(MOST_UPLOADS);
        Ok(Guard { port, secret: random()?, ticket: random()?, is_launched: false.into(), uploads })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub fn launch_url(&self) -> String {
        format!("http://127.0.0.1:{}/{}", self.port, self.ticket)
    }

    async fn admit(&self, request: Request, next: Next) -> Result<Response> {
        let forbid = |cause: &str| {
            Refusal::new(StatusCode::FORBIDDEN, cause, "open the whole address that `landgrab serve` printed")
        };
        let headers = request.headers();
        let value = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // A site whose name has been pointed at this machine still sends that name.
        let host = value(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return Err(forbid("the request is for another host"));
        }
        if value(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(forbid("the request comes from another site"));
        }
        let path = request.uri().path();
        let first = path.split('/').nth(1).unwrap_or_default();
        let is = |token: &str| constant_time_eq(first.as_bytes(), token.as_bytes());
        if is(&self.secret) && path == format!("/{first}") || is(&self.ticket) && !self.is_launched.swap(true, SeqCst) {
            return Ok(Redirect::to(&format!("/{}/", self.secret)).into_response());
        } else if !is(&self.secret) {
            return Err(forbid("the address lacks this run's secret"));
        }
        let most = if path.ends_with("/api/verify") { MOST_CERTIFICATE_BYTES } else { MOST_BYTES };
        if value(header::CONTENT_LENGTH)
            .and_then(|length| length.parse().ok())
            .is_some_and(|length: u64| length > most as u64)
        {
            return Err(Refusal::too_large());
        }
        let permit = (!request.method().is_safe()).then(|| self.uploads.try_acquire()).transpose();
        let _permit = permit.map_err(|_| {
            let cause = format!("{MOST_UPLOADS} requests are being read already");
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause, "try again in a moment")
        })?;
        Ok(next.run(request).await)
    }
}

pub async fn guarded(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = guard.admit(request, next).await.into_response();
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
