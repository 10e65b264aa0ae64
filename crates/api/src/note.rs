//! What was decided or doubted on the way to an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::option_names;

/// How much a [`Note`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoteKind {
    /// What was done.
    Info,
    /// One point under the last `Info`, such as a column that was chosen.
    Detail,
    /// Something that may not be what was meant.
    Warning,
}

/// A sentence for the user that is no part of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// It names an option as its field in backticks.
    pub text: String,
    /// The options that it names.
    pub options: Vec<String>,
}

impl Note {
    /// A note that may quote the user, so that nothing in it is taken for an option.
    pub(crate) fn new(kind: NoteKind, text: impl Into<String>) -> Note {
        Note { kind, text: text.into(), options: Vec::new() }
    }

    pub(crate) fn naming_options(kind: NoteKind, text: impl Into<String>) -> Note {
        let mut note = Note::new(kind, text);
        option_names::collect(&note.text, &mut note.options);
        note
    }

    /// The text, with each option as `spell` writes it from its name and any value.
    pub fn spelt(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        option_names::respell(&self.text, &self.options, &spell)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
