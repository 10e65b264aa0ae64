//! Results as JSON. Build them from structs that derive `Serialize`, with amounts as [`Exact`]:
//! `json!` would round an amount to a float.

use std::fmt::Display;

pub use landgrab_formats::Exact;
use landgrab_game::{Firm, Game, Line, Position, SiteSet};
use serde::{Serialize, Serializer};

use super::line::{self, MAX_UNFOLDED_TURNS};
use crate::failure::Result;

/// The version of every JSON result.
const FORMAT: u32 = 1;

/// Prints the fields of `result` on one line, after `"format": 1`.
pub fn print(result: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u32,
        #[serde(flatten)]
        result: &'a T,
    }
    super::print(serde_json::to_string(&Versioned { format: FORMAT, result })? + "\n")
}

/// A firm, an ending or a goal, by its name.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The ids of `sites`.
pub fn ids<'a>(game: &'a Game, sites: &SiteSet) -> Vec<&'a str> {
    sites.iter().map(|site| game.scenario().sites[site].id.as_str()).collect()
}

/// One turn of a line, with the mover's cash and gain after it.
#[derive(Serialize)]
pub struct Turn<'a> {
    firm: Word<Firm>,
    buy: Vec<&'a str>,
    cash: Exact,
    gain: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<u64>,
}

/// The turns of a line that begins at `start`. In a very long one, runs of passes are folded.
pub fn line<'a>(game: &'a Game, start: &Position, line: &Line) -> Vec<Turn<'a>> {
    let turn = |row: line::Row| Turn {
        firm: Word(row.firm),
        buy: ids(game, &row.buy),
        cash: Exact(row.cash),
        gain: Exact(row.gain),
        repeat: (row.repeat > 1).then_some(row.repeat),
    };
    line::rows(game, start, line, line.turns() > MAX_UNFOLDED_TURNS).into_iter().map(turn).collect()
}
