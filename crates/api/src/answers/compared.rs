//! The advice for several cases.

use serde::{Deserialize, Serialize};

use crate::answers::advised::Advised;
use crate::note::Note;

/// The advice for several cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Compared {
    /// What each scenario is called: its file's name, or the example's.
    pub scenarios: Vec<String>,
    /// The keys that are varied.
    pub varied: Vec<Varied>,
    /// Each scenario with each choice of values. The last key varies fastest.
    pub cases: Vec<Case>,
    /// What was decided or doubted when the scenarios were read.
    pub notes: Vec<Note>,
}

/// A key, and the values that it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Varied {
    /// As in `us.cash`.
    pub path: String,
    /// As they were typed.
    pub values: Vec<String>,
}

/// One scenario with one value for each key that is varied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Case {
    /// What the scenario is called.
    pub scenario: String,
    /// In the order of [`Compared::varied`].
    pub values: Vec<String>,
    /// What to buy in this case, and what comes of it.
    pub advice: Advised,
}
