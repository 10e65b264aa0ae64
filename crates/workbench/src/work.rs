//! The stored format of a user's work on one market.

use axum::http::StatusCode;
use landgrab_api::Draft;
use landgrab_render::Period;
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};

const FORMAT: u64 = 1;
/// No one reads a wider comparison.
pub const MOST_CASES: usize = 50;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    /// Its key tells a work file from a scenario, which is JSON too.
    landgrab_work: u64,
    pub cases: Vec<Case>,
    #[serde(default)]
    period: Period,
    /// The inputs of the plot.
    #[serde(default)]
    sweep: Vec<Varied>,
    #[serde(default)]
    game: Option<Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    name: String,
    pub draft: Draft,
    /// The revision of the scenario file that it was last read from or saved to.
    #[serde(default)]
    file_revision: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Varied {
    /// As in `us.cash`.
    path: String,
    /// As they were typed.
    values: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    /// A saved game, which holds its own scenario.
    saved: String,
    /// A digest of the draft that it began from.
    basis: String,
}

impl Work {
    pub fn read(bytes: &[u8]) -> Result<Work> {
        #[derive(Deserialize)]
        struct Version {
            landgrab_work: u64,
        }
        let refuse = |cause: String, help: &str| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, cause, help);
        let damaged = |error| refuse(format!("the work cannot be read: {error}"), "correct its file, or delete it");
        // This comes first, since a newer format may have keys that this one does not know.
        let format = serde_json::from_slice::<Version>(bytes).map_err(damaged)?.landgrab_work;
        if format != FORMAT {
            let cause = format!("the work is in format {format}, and this landgrab reads format {FORMAT}");
            return Err(refuse(cause, "upgrade landgrab"));
        }
        let work = serde_json::from_slice::<Work>(bytes).map_err(damaged)?;
        match work.cases.len() {
            1..=MOST_CASES => Ok(work),
            cases => Err(refuse(format!("the work has {cases} cases, and may have 1 to {MOST_CASES}"), "delete some")),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("every key is text")
    }
}
