//! Files in and out: `POST /api/open` and `POST /api/render`.

use std::time::Duration;

use axum::Json;
use axum::extract::Multipart;
use axum::extract::multipart::{Field, MultipartRejection};
use landgrab_api::{Amendments, Answer, LoadOptions, Opened, Source};
use landgrab_render::PageOptions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::refusal::{MOST_BYTES, Refusal, Result, Sent};
use crate::state::Shared;

/// A form of two parts: `request`, in JSON, and then `file`.
pub type Upload = std::result::Result<Multipart, MultipartRejection>;

/// The first part of an upload, and the rest of the form.
pub async fn request_of<T: DeserializeOwned>(upload: Upload) -> Result<(T, Multipart)> {
    let mut form = upload.map_err(Refusal::malformed)?;
    let bytes = part(&mut form, "request").await?.bytes().await?;
    if bytes.len() > MOST_BYTES {
        return Err(Refusal::too_large());
    }
    Ok((serde_json::from_slice(&bytes).map_err(Refusal::malformed)?, form))
}

pub async fn part<'a>(form: &'a mut Multipart, name: &str) -> Result<Field<'a>> {
    let field = form.next_field().await?.filter(|field| field.name() == Some(name));
    field.ok_or_else(|| Refusal::malformed(format!("the form's next part must be `{name}`")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opening {
    /// The file's name. A browser alters the one in the form.
    name: String,
    #[serde(default)]
    options: LoadOptions,
    #[serde(default)]
    amendments: Amendments,
}

/// The request `open`, without spelling out a file's bytes in JSON.
pub async fn open(state: Shared, upload: Upload) -> Result<Json<Opened>> {
    let (Opening { name, options, amendments }, mut form) = request_of(upload).await?;
    let source = Source::bytes(name, part(&mut form, "file").await?.bytes().await?);
    state.slots.run(Duration::ZERO, move |_| Ok(Json(landgrab_api::open(&source, &options, &amendments)?))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rendering {
    answer: Answer,
    #[serde(default)]
    page: PageOptions,
}

/// A report as its page, and another answer as CSV. So a download holds the very figures that are on the screen.
pub async fn render(state: Shared, Sent(Rendering { answer, page }): Sent<Rendering>) -> Result<String> {
    let rendered = move || match &answer {
        Answer::Report(report) => Some(landgrab_render::html(report, &page)),
        other => landgrab_render::csv(other),
    };
    state
        .slots
        .run(Duration::ZERO, move |_| rendered().ok_or_else(|| Refusal::malformed("this answer has no file")))
        .await
}
