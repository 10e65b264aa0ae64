//! The limits that keep any file to a few seconds and a few hundred megabytes.

use super::errors::error;
use crate::error::ReadError;

/// Filled rows in the sheet of sites: the most sites, with room for totals and incomplete rows.
pub(super) const MAX_ROWS: usize = 20_000;
/// Filled cells in the sheet of sites.
pub(super) const MAX_CELLS: usize = 1_000_000;
/// Bytes of text in those cells.
pub(super) const MAX_TEXT: usize = 32 << 20;
/// The bytes of a cell that are kept. No name or amount is longer.
pub(super) const LONGEST_CELL: usize = 400;
/// Bytes in one row of a text file.
pub(super) const LONGEST_ROW: u64 = 4 << 20;
/// Bytes that are unpacked from a workbook.
pub(super) const MAX_UNPACKED: u64 = 200 << 20;
/// Tags and runs of text in those bytes.
pub(super) const MAX_XML_EVENTS: usize = 10_000_000;
/// Sheets in a workbook.
pub(super) const MAX_SHEETS: usize = 1000;
/// Filled rows that may stand above the header.
pub(super) const SEARCHED_ROWS: usize = 50;
/// Cells among which the header is looked for.
pub(super) const SEARCHED_CELLS: usize = 3000;
/// The filled cells of a header that are taken for names.
pub(super) const NAMED_COLUMNS: usize = 1000;

/// The error for a file that has more than `limit`.
pub(super) fn past(limit: &str) -> ReadError {
    error(format!("this is past the limit of {limit}"), "save the sites, 4,096 at most, in a file of their own")
}
