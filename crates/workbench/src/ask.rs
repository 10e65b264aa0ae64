//! `POST /api/ask`: requests in, and a line of JSON out for each answer, as it comes.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use landgrab_api::{Answer, Limits, LoadOptions, Request, Session, Source};
use landgrab_render::{PageOptions, Panel, TextOptions, panel, text};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::mpsc::{Sender, channel};

use crate::refusal::{Refusal, Result, Sent, refuse_paths};
use crate::slots::duration;
use crate::state::Shared;

const MOST_STEPS: usize = 64;
/// A client that reads slowly holds up its own search after this many lines.
const LINES_AHEAD: usize = 4;

/// Requests to put to one session, in order.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// `None` if no request needs a session.
    source: Option<Source>,
    #[serde(default)]
    options: LoadOptions,
    /// Whether the source is a saved game.
    #[serde(default)]
    resume: bool,
    #[serde(default)]
    page: PageOptions,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    request: Request,
    /// Its time limit.
    #[serde(default)]
    seconds: f64,
    show: Option<Form>,
}

/// How to word an answer, beside its data.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Text,
    Panel,
}

/// The line for one answer.
#[derive(Serialize)]
pub struct Answered {
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    panel: Option<Panel>,
}

impl Answered {
    pub fn in_text(answer: Answer) -> Answered {
        Answered { text: Some(text(&answer, &TextOptions::default())), panel: None, answer }
    }

    fn new(answer: Answer, form: Option<Form>, page: &PageOptions) -> Answered {
        match form {
            Some(Form::Text) => Answered::in_text(answer),
            _ => Answered { text: None, panel: form.and_then(|_| panel(&answer, page)).map(unstyled), answer },
        }
    }
}

/// The page's policy forbids `style` attributes, so its script sets them. Users' text has no bare quote to match.
fn unstyled(mut panel: Panel) -> Panel {
    for html in [&mut panel.html].into_iter().chain(&mut panel.summary) {
        *html = html.replace(" style=\"", " data-style=\"");
    }
    panel
}

pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number") + "\n"
}

pub async fn ask(state: Shared, Sent(script): Sent<Script>) -> Result<Response> {
    refuse_paths(script.steps.iter().flat_map(|step| step.request.sources()).chain(&script.source))?;
    if script.steps.len() > MOST_STEPS {
        return Err(Refusal::malformed(format!("it has more than {MOST_STEPS} steps")));
    }
    let times = script.steps.iter().map(|step| duration(step.seconds)).collect::<Result<Vec<_>>>()?;
    let (slot, leash) = state.slots.take(times.iter().copied().fold(Duration::ZERO, Duration::saturating_add)).await?;
    let (sender, mut lines) = channel(LINES_AHEAD);
    tokio::task::spawn_blocking(move || {
        if let Err(error) = slot.run(|limits| script.run(&times, limits.clone(), &sender)) {
            // If it is not sent, nobody is there to hear it.
            let _ = sender.blocking_send(line(&Refusal::from(error).body));
        }
    });
    let stream = futures_util::stream::poll_fn(move |context| {
        let _held_while_the_client_listens = &leash;
        lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream)).into_response())
}

impl Script {
    fn run(self, times: &[Duration], mut limits: Limits, lines: &Sender<String>) -> landgrab_api::Result<()> {
        let load = |source| if self.resume { Session::resume(source) } else { Session::load(source, &self.options) };
        let mut session = self.source.as_ref().map(load).transpose()?;
        let news = lines.downgrade();
        limits.sink = Some(Arc::new(move |progress| {
            // Progress that finds no room is dropped: more is coming.
            let _ = news.upgrade().map(|lines| lines.try_send(line(&json!({ "progress": progress }))));
        }));
        for (Step { request, show, .. }, &time) in self.steps.into_iter().zip(times) {
            limits.time_limit = Some(time);
            let answer = match &mut session {
                Some(session) => {
                    *session.limits_mut() = limits.clone();
                    session.ask(request)?
                }
                None => landgrab_api::ask(request, &limits)?,
            };
            if limits.stop.load(Relaxed) || lines.blocking_send(line(&Answered::new(answer, show, &self.page))).is_err()
            {
                break;
            }
        }
        Ok(())
    }
}
