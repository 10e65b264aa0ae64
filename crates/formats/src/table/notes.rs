//! What was doubted, left out and decided while a table was read.

use serde::{Deserialize, Serialize};

use super::columns::Column;
use super::grid::Row;

/// How much a [`Finding`] matters, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The table cannot be read until it is put right.
    Error,
    /// Something that was read as it stands, and may be wrong.
    Doubt,
    /// Rows or columns that are not in the scenario.
    Omission,
    /// A choice that shapes the game.
    Decision,
    /// Mechanics, such as the separator.
    Remark,
}

/// A note or an error, and the cells that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub kind: FindingKind,
    /// What was found. An error or a remark names an option as its field in backticks.
    pub text: String,
    /// An error's cure.
    pub help: Option<String>,
    /// As a spreadsheet program numbers them. There are none if it is about a whole column, or the whole table.
    pub rows: Vec<usize>,
    /// From 0.
    pub column: Option<usize>,
}

impl Finding {
    pub(super) fn at<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row>) -> &mut Finding {
        self.rows.extend(rows.into_iter().map(|row| row.number));
        self
    }

    pub(super) fn under(&mut self, column: &Column) -> &mut Finding {
        self.column = Some(column.index);
        self
    }
}

/// Sentences for the user, and how far the reading has come. All but the remarks stay with the scenario, so they
/// name no option and make sense without the table at hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub findings: Vec<Finding>,
    pub header: Option<Row>,
    pub columns: Vec<Column>,
    /// The row of each site.
    pub site_rows: Vec<usize>,
}

impl Notes {
    pub fn doubt(&mut self, note: impl AsRef<str>) -> &mut Finding {
        self.add(FindingKind::Doubt, format!("check: {}", note.as_ref()))
    }

    pub fn omission(&mut self, what: impl AsRef<str>) -> &mut Finding {
        self.add(FindingKind::Omission, format!("left out {}", what.as_ref()))
    }

    pub fn decision(&mut self, note: impl Into<String>) -> &mut Finding {
        self.add(FindingKind::Decision, note.into())
    }

    pub fn remark(&mut self, note: impl Into<String>) -> &mut Finding {
        self.add(FindingKind::Remark, note.into())
    }

    fn add(&mut self, kind: FindingKind, text: String) -> &mut Finding {
        self.findings.push(Finding { kind, text, help: None, rows: Vec::new(), column: None });
        self.findings.last_mut().expect("it was just added")
    }

    /// The notes to keep, doubts first; and the remarks.
    pub fn texts(&mut self) -> (Vec<String>, Vec<String>) {
        self.findings.sort_by_key(|finding| finding.kind);
        let kept = self.findings.partition_point(|finding| finding.kind < FindingKind::Remark);
        let mut texts = self.findings.iter().map(|finding| finding.text.clone());
        (texts.by_ref().take(kept).collect(), texts.collect())
    }
}
