//! What the readers of all kinds of workbook have in common.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use crate::table::errors::Result;
use crate::table::grid::{Cell, Sheet};
use crate::table::limits::{MAX_SHEETS, past};
use crate::table::sheet_builder::{Room, SheetBuilder};

/// The cells kept from the tops of all sheets together. Each is tried as a column's name, which is slow.
const MAX_TOP_CELLS: usize = 100_000;

pub(super) trait Workbook {
    /// Its worksheets in order, each with as many rows as `extent` asks for. Those after the one that is
    /// wanted whole may be missing.
    fn sheets(&mut self, extent: Extent) -> Result<Vec<Sheet>>;
}

/// How much of a workbook is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Names,
    /// Enough of each visible sheet to find its header.
    Tops,
    /// All of the sheet at this index.
    Whole(usize),
}

impl Extent {
    /// Starts the sheet that follows `earlier`.
    pub fn builder(self, earlier: &[Sheet], sheet: Sheet) -> Result<SheetBuilder> {
        if earlier.len() == MAX_SHEETS {
            return Err(past("1,000 sheets"));
        }
        let room = match self {
            Extent::Tops if !sheet.is_hidden => {
                let cells = earlier.iter().flat_map(|sheet| &sheet.rows).map(|row| row.cells.len()).sum::<usize>();
                if cells > MAX_TOP_CELLS {
                    return Err(past("sheets that can be searched for the sites").with_help("choose with `sheet`"));
                }
                Room::TOP
            }
            Extent::Whole(index) if index == earlier.len() => Room::WHOLE,
            _ => Room::NONE,
        };
        Ok(SheetBuilder::new(sheet, room))
    }
}

/// A date is stored as a count of days, which must not pass for an amount.
pub(super) fn date(days: f64, is_1904: bool) -> Option<Cell> {
    // The last day that a spreadsheet can show is in the year 9999.
    let days = if days.is_nan() { 0.0 } else { days.clamp(0.0, 2_957_000.0) };
    let (year, month, day, ..) = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904).to_ymd_hms_milli();
    Cell::text(&format!("{year}-{month:02}-{day:02}"))
}
