//! Noticing that a comma without quotes has cut a number in two, and moved the cells after it.

use super::columns::Columns;
use super::errors::{Result, row_error};
use super::grid::Row;
use super::number::is_number;
use super::words::quoted;

/// How many columns, leftward from the last amount, are sized up.
const MOST_COLUMNS: usize = 30;

const CURE: &str = "put such values in quotes, or write them without commas";

pub(super) fn check(header: &Row, rows: &[Row], columns: &Columns) -> Result<()> {
    let last = columns.amounts().map(|column| column.index).max().unwrap_or(0);
    // Whatever was cut, a number has moved into the column after the last amount.
    let spills = |row: &Row| {
        row.text(last + 1).starts_with(|letter: char| letter.is_ascii_digit())
            && row.cell(last + 1).is_some_and(is_number)
    };
    let spilling = rows.iter().filter(|row| spills(row)).collect::<Vec<_>>();
    let is_for_words = rows.iter().filter(|row| row.cell(last + 1).is_some()).count() >= 2 * spilling.len();
    let is_rare = 2 * spilling.len() <= rows.len();
    let is_large = |column: usize| {
        let large = rows.iter().filter(|row| row.text(column).bytes().filter(u8::is_ascii_digit).count() >= 5);
        2 * large.count() >= rows.len()
    };
    let large = (0..=last).rev().take(MOST_COLUMNS).filter(|&column| is_large(column)).collect::<Vec<_>>();
    for row in spilling {
        if row.width() > header.width() {
            let (cells, names) = (row.width(), header.width());
            let problem = format!(
                "there are {cells} cells here and {names} in the header, so a comma may have cut a number or a name \
                    in two"
            );
            return Err(row_error(row.number, problem, "put such values in quotes, or give every column a name"));
        }
        // `400,120` is as likely a price and a gain, so something else must be odd as well.
        let is_odd = |column: usize| {
            let is_padded =
                row.text(column + 1).starts_with("000") || row.text(column + 1).starts_with('0') && column < last;
            is_padded
                || row.fields > header.fields
                || is_for_words
                || large.contains(&column) && (is_rare || column < last)
        };
        let mut columns = row.cells.iter().map(|(column, _)| *column).take_while(|&column| column <= last);
        if let Some(column) = columns.find(|&at| is_head(row.text(at)) && is_tail(row.text(at + 1)) && is_odd(at)) {
            let whole = quoted(&format!("{},{}", row.text(column), row.text(column + 1)));
            return Err(row_error(
                row.number,
                format!("{whole} looks like one number that its comma has cut in two"),
                CURE,
            ));
        }
    }
    Ok(())
}

/// Whether `text` could be the start of a number with thousands: `300` or `$1`.
pub(super) fn is_head(text: &str) -> bool {
    let digits = text.trim_start_matches(['$', '€', '£', '¥', '₹', ' ']);
    (1..=3).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()) && !digits.starts_with('0')
}

/// Whether `text` could be the rest of one: `000` or `500.25 €`.
pub(super) fn is_tail(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 3 && !text[3..].contains(char::is_alphabetic)
}
