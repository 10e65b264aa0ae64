//! CSV, TSV and their kin.

use super::grid::{Cell, Row, Sheet};
use super::header::{self, SEARCHED_ROWS};
use super::{MAX_CELLS, ReadError, TableOptions, row_error, too_many_cells};

const SEPARATORS: [(u8, &str); 4] = [(b'\t', "tabs"), (b';', "semicolons"), (b',', "commas"), (b'|', "bars")];

/// Read after the text as a row of its own. A quote that is never closed swallows it.
const END: &str = "\u{1}";

/// Whether `text` begins with separated cells, and not as TOML, JSON or an instance does.
pub(super) fn is_delimited(text: &str) -> bool {
    let top =
        || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).take(20);
    let is_key =
        |key: &str| key != "sep" && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    let is_scenario = |line: &str| {
        let is_instance: bool =
            line.split_once(':').is_some_and(|(key, _)| ["eje", "tqbf"].contains(&key.trim().to_lowercase().as_str()));
        line.starts_with(['{', '[']) || is_instance || line.split_once('=').is_some_and(|(key, _)| is_key(key.trim()))
    };
    !top().any(is_scenario)
        && top().filter(|line| SEPARATORS.iter().any(|(mark, _)| line.contains(char::from(*mark)))).count() > 1
}

/// Splits `text` at whichever separator gives the most convincing header.
pub(super) fn read(text: &str, options: &TableOptions, notes: &mut Vec<String>) -> Result<Sheet, ReadError> {
    let text: String = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let merit = |&(separator, _): &(u8, &str)| {
        let top: Vec<Row> = split(&text, separator).map(|(row, _)| row).take(2 * SEARCHED_ROWS).collect();
        let header = header::find(&top, options).map(|found| (found.merit, top[found.index].cells.len()));
        (header, top.iter().map(|row| row.cells.len()).sum::<usize>())
    };
    let (separator, name) = SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(SEPARATORS[0]);
    notes.push(format!("cells are separated by {name}"));

    let mut sheet = Sheet { is_comma_separated: separator == b',', ..Sheet::default() };
    let mut cells: usize = 0;
    for (row, is_unclosed) in split(&text, separator) {
        if is_unclosed {
            return Err(row_error(row.number, "a quote is opened and never closed", "close it or remove it"));
        }
        cells += row.cells.len();
        if cells > MAX_CELLS {
            return Err(too_many_cells());
        }
        sheet.rows.push(row);
    }
    Ok(sheet)
}

/// The rows that are not empty, each with whether it runs to the end inside a quote.
fn split(text: &str, separator: u8) -> impl Iterator<Item = (Row, bool)> {
    // A quote counts only at the very start of a field, and people type `a, "1,200"`.
    let mark: char = char::from(separator);
    let text: String = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(std::io::Cursor::new(text));
    let mut record = csv::StringRecord::new();
    let mut number: usize = 0;
    let records = std::iter::from_fn(move || {
        // The reader passes over empty lines, which a spreadsheet program counts as rows.
        let ahead: &[u8] = &reader.get_ref().get_ref().as_bytes()[reader.position().byte() as usize..];
        number += 1 + ahead.iter().take_while(|&&byte| byte == b'\n').count();
        // Valid text in memory, with rows of any length, gives the reader no cause to fail.
        reader.read_record(&mut record).unwrap_or(false).then(|| {
            let cells = record.iter().enumerate().filter_map(|(column, text)| Some((column, Cell::text(text)?)));
            let is_last: bool = reader.position().byte() as usize == reader.get_ref().get_ref().len();
            (Row { number, cells: cells.take(MAX_CELLS + 1).collect() }, is_last && record.as_slice() != END)
        })
    });
    records.filter(|(row, is_unclosed)| *is_unclosed || !row.cells.is_empty())
}
