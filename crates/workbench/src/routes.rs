//! Every route, and the handlers of those that read and save the user's work.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path};
use axum::http::header::ETAG;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use landgrab_api::{Draft, examples};
use serde_json::{Value, json};

use crate::given::Given;
use crate::guard::{Guard, guarded};
use crate::refusal::{MOST_BYTES, MOST_CERTIFICATE_BYTES, Refusal, Result, Sent, Whole};
use crate::revision::{expected, revision};
use crate::slots::blocking;
use crate::state::{Shared, State};
use crate::work::{MOST_CASES, Work};
use crate::{ask, assets, certificates, documents};

pub fn router(guard: Arc<Guard>, state: Arc<State>) -> Router {
    let api = Router::new()
        .route("/ask", post(ask::ask))
        .route("/open", post(documents::open))
        .route("/render", post(documents::render))
        .route("/certify", post(certificates::certify))
        .route("/verify", post(certificates::verify).layer(DefaultBodyLimit::max(MOST_CERTIFICATE_BYTES)))
        .route("/start", get(start))
        .route("/given", get(read_given).put(save_given))
        .route("/works/{id}", get(read_work).put(save_work).delete(delete_work))
        .route("/works/{id}/status", get(status));
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such route", "check its path and its method");
    let root = format!("/{}/", guard.secret);
    assets::routes(Router::new(), &root)
        .nest(&format!("{root}api"), api)
        .fallback(async move || missing())
        .method_not_allowed_fallback(async move || missing())
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(guard, guarded))
        .with_state(state)
}

async fn start(state: Shared) -> Result<Json<Value>> {
    blocking(move || {
        Ok(Json(json!({
            "version": env!("CARGO_PKG_VERSION"),
            "examples": examples(),
            "works": state.store.list()?,
            "folder": state.store.folder.to_string_lossy(),
            "given": state.given.as_ref().map(Given::describe),
            "limits": {
                "seconds": state.slots.limits().time_limit.map(|limit| limit.as_secs_f64()),
                "bytes": MOST_BYTES,
                "certificate_bytes": MOST_CERTIFICATE_BYTES,
                "cases": MOST_CASES,
            },
        })))
    })
    .await
}

/// What an open page asks every few seconds.
async fn status(state: Shared, Path(id): Path<String>) -> Result<Json<Value>> {
    blocking(move || {
        let work = state.store.contents(&id)?.as_deref().map(revision);
        let file = state.given.as_ref().and_then(|given| given.bytes().ok()).as_deref().map(revision);
        Ok(Json(json!({ "revision": work, "file_revision": file, "searches": state.slots.searching() })))
    })
    .await
}

fn given(state: &State) -> Result<&Given> {
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "the server was started with no scenario", "upload one");
    state.given.as_ref().ok_or_else(missing)
}

async fn read_given(state: Shared) -> Result<impl IntoResponse> {
    blocking(move || given(&state)?.bytes().map(|bytes| ([(ETAG, revision(&bytes))], bytes))).await
}

async fn save_given(state: Shared, headers: HeaderMap, Sent(draft): Sent<Draft>) -> Result<Json<Value>> {
    let save = move || state.store.locked(|| given(&state)?.save(draft, expected(&headers).as_deref()));
    let (revision, backup) = blocking(save).await?;
    Ok(Json(json!({ "revision": revision, "backup": backup.as_ref().map(|path| path.to_string_lossy()) })))
}

async fn read_work(state: Shared, Path(id): Path<String>) -> Result<impl IntoResponse> {
    blocking(move || state.store.read(&id).map(|(work, bytes)| ([(ETAG, revision(&bytes))], Json(work)))).await
}

async fn save_work(
    state: Shared,
    Path(id): Path<String>,
    headers: HeaderMap,
    Whole(work): Whole,
) -> Result<Json<Value>> {
    let save = move || state.store.write(&id, &Work::read(&work)?, expected(&headers).as_deref());
    Ok(Json(json!({ "revision": blocking(save).await? })))
}

async fn delete_work(state: Shared, Path(id): Path<String>, headers: HeaderMap) -> Result<StatusCode> {
    blocking(move || state.store.delete(&id, expected(&headers).as_deref())).await.map(|()| StatusCode::NO_CONTENT)
}
