//! Tables of sites as people save them: CSV, TSV, XLSX, XLS and ODS.
//!
//! [`read`] finds the sheet, the header and the columns, and says what it chose. Where a choice could
//! change an amount and nothing in the table settles it, it fails and names the option that does.
//!
//! ```
//! use landgrab_formats::table::{self, TableOptions};
//!
//! let text = "Nombre;Precio;EBITDA\nCentro;400.000,00 €;61k\nTotal;400.000,00 €;61k\n";
//! let table = table::read(text.as_bytes(), &TableOptions::default())?;
//! assert_eq!((table.sites.len(), table.sites[0].cost), (1, 400_000.into()));
//! # Ok::<(), landgrab_formats::ReadError>(())
//! ```

mod amendments;
mod amounts;
mod availability;
mod body;
mod column_choice;
mod columns;
mod commas;
mod coordinates;
mod decimal;
mod delimited;
mod duplicates;
mod errors;
mod formulas;
mod grid;
mod header;
mod header_rows;
mod header_search;
mod limits;
mod market;
mod merged;
mod money;
mod names;
mod notes;
mod number;
mod number_format;
mod options;
mod owners;
mod plausibility;
mod preview;
mod quotes;
mod regions;
mod sheet_builder;
mod sites;
mod totals;
pub(crate) mod typed;
mod unit;
mod words;
mod workbook;

pub use self::amendments::{Amendments, Correction};
pub use self::decimal::Decimal;
use self::errors::in_sheet;
use self::grid::Sheet;
pub use self::market::Table;
use self::notes::Notes;
pub use self::notes::{Finding, FindingKind};
pub use self::options::TableOptions;
pub use self::preview::{Preview, PreviewRow, preview};
use crate::error::ReadError;
use crate::text::{check_size, decode};

/// Whether a file's bytes look like a table rather than like a scenario.
pub fn is_table(bytes: &[u8]) -> bool {
    workbook::is_workbook(bytes) || decode(bytes).is_ok_and(|text| delimited::is_delimited(&text))
}

/// Reads a table from a file's bytes, whatever its name.
///
/// A message names an option as its field in backticks: `cost_column`, or `decimal = point`.
pub fn read(bytes: &[u8], options: &TableOptions) -> Result<Table, ReadError> {
    let mut notes = Notes::default();
    let (sheet, hint) = sheet(bytes, options, &mut notes)?;
    let name = sheet.name.clone();
    market::read(sheet, options, &mut notes).map_err(|why| match &name {
        Some(name) => in_sheet(name, &why, &hint),
        None => why,
    })
}

/// The sheet of sites, and what to add to the cure of any error in it.
fn sheet(bytes: &[u8], options: &TableOptions, notes: &mut Notes) -> Result<(Sheet, String), ReadError> {
    check_size(bytes)?;
    options.check()?;
    if workbook::is_workbook(bytes) {
        workbook::read(bytes, options, notes)
    } else {
        Ok((delimited::read(bytes, options, notes)?, String::new()))
    }
}
