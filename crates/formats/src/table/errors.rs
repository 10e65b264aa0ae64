//! Errors with a place in a table.

use std::fmt::Display;

use super::words::quoted;
use crate::error::ReadError;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

pub(super) fn error(cause: impl Into<String>, help: impl Into<String>) -> ReadError {
    ReadError::new(cause).with_help(help)
}

/// An error in the row that a spreadsheet program gives this number.
pub(super) fn row_error(row: usize, cause: impl Display, help: impl Into<String>) -> ReadError {
    let mut error = error(format!("row {row}: {cause}"), help);
    error.cells.rows.push(row);
    error
}

/// The same error, in one column of its row.
pub(super) fn in_column(mut error: ReadError, column: usize) -> ReadError {
    error.cells.column = Some(column);
    error
}

/// The same error placed in a sheet, with `hint` after its cure.
pub(super) fn in_sheet(name: &str, why: &ReadError, hint: &str) -> ReadError {
    error(format!("sheet {}: {}", quoted(name), why.cause()), format!("{}{hint}", why.help().unwrap_or_default()))
}

/// The error for a workbook that its reader gave up on. The reader's own words would not help a user.
pub(super) fn unreadable<Cause>(_: Cause) -> ReadError {
    error(
        "this is no workbook that can be read: it is damaged, has a password, or is of another kind",
        "save it again as XLSX or CSV, without a password",
    )
}
