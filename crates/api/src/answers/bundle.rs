//! Sites by their ids.

use std::fmt;
use std::ops::Deref;

use landgrab_formats::write_ids;
use landgrab_game::{Game, SiteSet};
use serde::{Deserialize, Serialize};

/// Some sites, by their ids. It prints as a turn is typed: `a1, g5`, or `pass` if it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bundle(Vec<String>);

impl Bundle {
    pub(crate) fn new(game: &Game, sites: &SiteSet) -> Bundle {
        sites.iter().map(|site| game.scenario().sites[site].id.as_str()).collect()
    }
}

impl<S: Into<String>> FromIterator<S> for Bundle {
    fn from_iter<I: IntoIterator<Item = S>>(ids: I) -> Bundle {
        Bundle(ids.into_iter().map(Into::into).collect())
    }
}

impl Deref for Bundle {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_ids(self.iter().map(String::as_str)))
    }
}
