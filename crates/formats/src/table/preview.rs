//! A table as it was read, with each note and error at its cell, for someone to look over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::amendments::Amendments;
use super::grid::{Row, Sheet};
use super::market::{self, Table};
use super::notes::{Finding, FindingKind, Notes};
use super::options::TableOptions;
use super::workbook;
use crate::error::ReadError;

/// The table is read again for each error, so no more than this many are looked for,
const MOST_ERRORS: usize = 50;
/// in this many cells in all.
const MOST_CELLS: usize = 1_000_000;

/// A table's cells, and what was made of them. It has as much as was learnt before any error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preview {
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The one that is read.
    pub sheet: Option<String>,
    /// The rows that are not empty, with their corrections.
    pub rows: Vec<PreviewRow>,
    /// The names of the columns. Two rows of names are joined.
    pub header: Option<PreviewRow>,
    /// The column that each option such as `cost_column` has come to, from 0.
    pub columns: BTreeMap<String, usize>,
    /// The row of each site, in order.
    pub site_rows: Vec<usize>,
    /// The errors, and then the notes.
    pub findings: Vec<Finding>,
}

/// A row of a [`Preview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PreviewRow {
    /// As a spreadsheet program numbers it.
    pub number: usize,
    /// The text of each filled cell, by its column.
    pub cells: BTreeMap<usize, String>,
}

impl PreviewRow {
    fn new(row: &Row) -> PreviewRow {
        PreviewRow { number: row.number, cells: row.cells.iter().map(|(at, cell)| (*at, cell.text.clone())).collect() }
    }
}

/// [`read`](super::read) with `amendments`. There is a table unless the preview has an error.
pub fn preview(bytes: &[u8], options: &TableOptions, amendments: &Amendments) -> (Preview, Option<Table>) {
    let sheets = workbook::is_workbook(bytes).then(|| workbook::sheet_names(bytes).ok()).flatten().unwrap_or_default();
    let mut notes = Notes::default();
    let (mut sheet, hint) = match super::sheet(bytes, options, &mut notes) {
        Ok(found) => found,
        Err(error) => return (Preview { sheets, findings: vec![finding(&error, "")], ..Preview::default() }, None),
    };
    amendments.correct(&mut sheet, &mut notes);
    let rows = sheet.rows.iter().map(PreviewRow::new).collect();
    amendments.leave_out(&mut sheet, &mut notes);
    let (name, table) = (sheet.name.clone(), market::read(sheet.clone(), options, &mut notes));
    let errors = table.as_ref().err().map(|first| all_errors(sheet, options, first.clone(), notes.header.as_ref()));
    notes.findings.extend(errors.iter().flatten().map(|error| finding(error, &hint)));
    notes.findings.sort_by_key(|finding| finding.kind);
    let preview = Preview {
        sheets,
        sheet: name,
        rows,
        header: notes.header.as_ref().map(PreviewRow::new),
        columns: notes.columns.iter().map(|it| (format!("{}_column", it.role.word()), it.index)).collect(),
        site_rows: notes.site_rows,
        findings: notes.findings,
    };
    (preview, table.ok())
}

/// Reading stops at an error. If that is in one cell of a site, the next is found by reading on without the row.
fn all_errors(mut sheet: Sheet, options: &TableOptions, first: ReadError, header: Option<&Row>) -> Vec<ReadError> {
    let row_of = |error: &ReadError| {
        let row = error.cells.column.and(error.cells.rows.first().copied());
        row.filter(|&row| header.is_some_and(|header| row > header.number))
    };
    let cells = sheet.rows.iter().map(|row| row.cells.len()).sum::<usize>();
    let (mut row, mut errors) = (row_of(&first), vec![first]);
    while let Some(number) = row.filter(|_| errors.len() < MOST_ERRORS && errors.len() * cells < MOST_CELLS) {
        sheet.rows.retain(|row| row.number != number);
        let next = market::read(sheet.clone(), options, &mut Notes::default()).err();
        let next = next.filter(|next| row_of(next).is_some());
        row = next.as_ref().and_then(row_of);
        errors.extend(next);
    }
    errors
}

fn finding(error: &ReadError, hint: &str) -> Finding {
    let (text, help) = (error.cause().to_owned(), error.help().map(|help| format!("{help}{hint}")));
    Finding { kind: FindingKind::Error, text, help, rows: error.cells.rows.clone(), column: error.cells.column }
}
