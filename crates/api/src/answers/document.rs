//! The text of a file.

use landgrab_formats::{write_json, write_toml};
use landgrab_game::Scenario;
use serde::{Deserialize, Serialize};

use crate::note::Note;

/// The syntax of a scenario file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Laid out for editing.
    #[default]
    Toml,
    /// Of the same shape.
    Json,
}

/// A scenario, an instance or a saved game, ready to be written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    /// The contents of the file.
    pub text: String,
    /// What was decided or doubted when it was made.
    pub notes: Vec<Note>,
    /// The options that an imported scenario needs before it can be solved.
    pub lacks: Vec<String>,
}

impl Document {
    pub(crate) fn new(text: String) -> Document {
        Document { text, notes: Vec::new(), lacks: Vec::new() }
    }

    pub(crate) fn of(scenario: &Scenario, format: Format) -> Document {
        Document::new(match format {
            Format::Toml => write_toml(scenario),
            Format::Json => write_json(scenario),
        })
    }
}
