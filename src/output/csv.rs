//! CSV that a spreadsheet opens without running any of it.

use std::io;

use landgrab_game::Amount;

use super::text::safe;
use crate::failure::Result;

/// A cell for a user's text. An apostrophe keeps what looks like a formula from being one.
pub fn text(text: &str) -> String {
    let is_formula: bool = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, safe(text))
}

/// A cell for an amount: its exact digits, or 12 decimals of a fraction, which a spreadsheet would
/// take for a date.
pub fn amount(amount: Amount) -> String {
    if amount.is_decimal() { amount } else { amount.rounded(12).unwrap_or(amount) }.to_string()
}

/// Prints the rows under their headings.
pub fn print(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    super::print_with(|out| {
        let mut writer = csv::Writer::from_writer(out);
        let written = writer.write_record(headings);
        written.and_then(|()| rows.into_iter().try_for_each(|row| writer.write_record(row))).map_err(io_error)?;
        writer.flush()
    })
}

/// Keeps the error's kind, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => io::Error::other(error),
    }
}
