//! What a user puts right in a table without going back to its file.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::grid::{Cell, Sheet, letters};
use super::notes::Notes;
use super::words::{listed, quoted};

/// Changes to a table before it is read. Each is recorded in its notes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Amendments {
    /// Cells that are typed anew.
    pub corrections: Vec<Correction>,
    /// Rows to leave out, as a spreadsheet program numbers them.
    pub left_out: Vec<usize>,
}

/// A cell's new text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Correction {
    /// As a spreadsheet program numbers it. It must be a row that is not empty.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// It is read as a cell of a text file is.
    pub text: String,
}

/// A spreadsheet has no more columns than this.
const MOST_COLUMNS: usize = 1 << 14;

impl Amendments {
    pub(super) fn correct(&self, sheet: &mut Sheet, notes: &mut Notes) {
        for Correction { row, column, text } in self.corrections.iter().filter(|it| it.column < MOST_COLUMNS) {
            let Ok(at) = sheet.rows.binary_search_by_key(row, |row| row.number) else { continue };
            let (cells, place) = (&mut sheet.rows[at], format!("{}{row}", letters(*column)));
            let note =
                format!("cell {place} was changed on import, from {} to {}", quoted(cells.text(*column)), quoted(text));
            notes.decision(note).at([&*cells]).column = Some(*column);
            match Cell::text(text) {
                Some(cell) => cells.set(*column, cell),
                None => cells.cells.retain(|(at, _)| at != column),
            }
        }
    }

    pub(super) fn leave_out(&self, sheet: &mut Sheet, notes: &mut Notes) {
        let numbers = self.left_out.iter().collect::<HashSet<_>>();
        let rows = sheet.rows.extract_if(.., |row| numbers.contains(&row.number)).collect::<Vec<_>>();
        // A correction may have emptied a row.
        sheet.rows.retain(|row| !row.cells.is_empty());
        if !rows.is_empty() {
            let told = rows.iter().map(|row| format!("{} (row {})", quoted(row.text(row.start())), row.number));
            notes.omission(format!("by choice: {}", listed(told))).at(&rows);
        }
    }
}
