//! Why a request is not served, in the shape of the library's errors.

use std::fmt::Display;

use axum::Json;
use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use landgrab_api::{Error, Source};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub type Result<T> = std::result::Result<T, Refusal>;

/// The most bytes in a request, and in one with a certificate.
pub const MOST_BYTES: usize = 64 << 20;
pub const MOST_CERTIFICATE_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub body: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display, help: impl Display) -> Refusal {
        let error = json!({ "kind": "server", "cause": cause.to_string(), "help": help.to_string() });
        Refusal { status, body: json!({ "error": error }) }
    }

    pub fn malformed(cause: impl Display) -> Refusal {
        let help = "reload the page; the manual's page on the HTTP interface has the shape of each request";
        Refusal::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {cause}"), help)
    }

    pub fn too_large() -> Refusal {
        let cause = format!(
            "an upload may have {} MiB, or {} MiB for a certificate",
            MOST_BYTES >> 20,
            MOST_CERTIFICATE_BYTES >> 20
        );
        let help = "check that it is the right file; `landgrab verify` checks a certificate of any size";
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause, help)
    }

    /// The failure to read or write one of the user's files.
    pub fn of_file(what: impl Display, error: impl Display) -> Refusal {
        let help = "check that the disk has room, and that you may write there";
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot {what}: {error}"), help)
    }
}

/// A path would be read with the server's rights, and the page may name no file.
pub fn refuse_paths<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Result<()> {
    if sources.into_iter().any(|source| matches!(source, Source::Path(_))) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "the server reads no file by its path",
            "send the file's contents",
        ));
    }
    Ok(())
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal { status: StatusCode::UNPROCESSABLE_ENTITY, body: json!({ "error": error }) }
    }
}

impl From<MultipartError> for Refusal {
    fn from(error: MultipartError) -> Refusal {
        if error.status() == StatusCode::PAYLOAD_TOO_LARGE { Refusal::too_large() } else { Refusal::malformed(error) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

/// A body, within the limit. Unlike axum's own, it is refused in JSON.
pub struct Whole(pub Bytes);

/// The same, read as JSON.
pub struct Sent<T>(pub T);

impl<S: Send + Sync> FromRequest<S> for Whole {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Whole> {
        Bytes::from_request(request, state).await.map(Whole).map_err(|error| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Refusal::too_large(),
            _ => Refusal::malformed(error),
        })
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Sent<T>> {
        serde_json::from_slice(&Whole::from_request(request, state).await?.0).map(Sent).map_err(Refusal::malformed)
    }
}
