//! What a user puts right in a table without going back to its file.

use std::collections::{BTreeSet, HashSet};

use landgrab_game::Amount;
use serde::{Deserialize, Serialize};

use super::commas::{is_head, is_tail};
use super::grid::{Cell, Row, Sheet, letters};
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
    /// For a table with no header: puts a row 0 above it, which names each column by its letter.
    pub adds_header: bool,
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

impl Correction {
    fn apply(&self, row: &mut Row, is_comma_separated: bool, notes: &mut Notes) {
        let (Correction { column, text, .. }, place) = (self, format!("{}{}", letters(self.column), row.number));
        let (mut old, next) = (row.text(*column).to_owned(), row.text(column + 1).to_owned());
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        // A number that a comma cut in two has pushed the rest of its row along.
        if is_comma_separated && is_head(&old) && is_tail(&next) {
            if digits(text) == digits(&old) + &digits(&next) {
                row.cells.retain(|(at, _)| *at != column + 1);
                row.cells.iter_mut().filter(|(at, _)| at > column).for_each(|(at, _)| *at -= 1);
                (old, row.fields) = (format!("{old},{next}"), row.fields.saturating_sub(1));
            } else if next.starts_with('0') {
                let doubt =
                    format!("the cell after {place} holds {}, which may be the rest of its old value", quoted(&next));
                notes.doubt(doubt).at([&*row]).column = Some(column + 1);
            }
        }
        let note = format!("cell {place} was changed on import, from {} to {}", quoted(&old), quoted(text));
        notes.decision(note).at([&*row]).column = Some(*column);
        // As in a spreadsheet, a bare number takes the scale of the cell's format.
        let format = row.cell(*column).and_then(|cell| cell.format);
        let format = format.filter(|it| it.unit.scale.is_some() && text.parse::<Amount>().is_ok());
        match Cell::text(text) {
            Some(cell) => row.set(*column, Cell { format, ..cell }),
            None => row.cells.retain(|(at, _)| at != column),
        }
    }
}

impl Amendments {
    pub(super) fn correct(&self, sheet: &mut Sheet, notes: &mut Notes) {
        if self.adds_header {
            let columns = sheet.rows.iter().flat_map(|row| &row.cells).map(|(at, _)| *at).collect::<BTreeSet<_>>();
            let names =
                columns.into_iter().filter_map(|at| Some((at, Cell::text(&format!("Column {}", letters(at)))?)));
            let fields = sheet.rows.first().map_or(0, |row| row.fields);
            sheet.rows.insert(0, Row { cells: names.collect(), fields, ..Row::default() });
            notes.decision("the table has no row of names, so one was added as row 0");
        }
        for correction in self.corrections.iter().filter(|it| it.column < MOST_COLUMNS) {
            if let Ok(at) = sheet.rows.binary_search_by_key(&correction.row, |row| row.number) {
                correction.apply(&mut sheet.rows[at], sheet.is_comma_separated, notes);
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
