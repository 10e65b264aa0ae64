//! What a caller chooses about the look of an answer.

use serde::{Deserialize, Serialize};

/// How text is laid out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextOptions {
    /// Tables wrap their text to fit this many columns; 120 by default.
    pub width: usize,
    /// What the front end offers next.
    pub hints: Hints,
    /// In a tournament, the one heuristic to set against the others, in place of all five.
    pub focus: Option<landgrab_api::Heuristic>,
}

impl Default for TextOptions {
    fn default() -> TextOptions {
        TextOptions { width: 120, hints: Hints::default(), focus: None }
    }
}

/// Clauses in which a front end names its own commands or controls. Each has no full stop, and may be left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hints {
    /// How to list every opening.
    pub list_all: Option<String>,
    /// How to learn who gets to the target first.
    pub settle_race: Option<String>,
    /// How to let machine players finish.
    pub more_time: Option<String>,
    /// How to get a proof in place of one game.
    pub prove: Option<String>,
    /// How to get the one recommendation, for an answer that names a bundle for another reason.
    pub advise: Option<String>,
}

/// How the report is worded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PageOptions {
    /// The page's title. The default is the scenario's name.
    pub title: Option<String>,
    /// What the page calls one turn of each firm.
    pub period: Period,
    /// What a comparison calls the inputs that it varies, in their order. The default is their paths.
    pub inputs: Vec<String>,
}

/// What one turn of each firm stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Period {
    /// A year.
    #[default]
    Year,
    /// Three months.
    Quarter,
    /// A month.
    Month,
    /// A week.
    Week,
    /// No length of time.
    Turn,
}
