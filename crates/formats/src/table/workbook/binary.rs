//! The sheets of XLS and XLSB files, whose values calamine reads.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, XlsError, XlsOptions};

use super::archive::Archive;
use super::biff::{self, Facts, SheetFacts};
use super::guard::guarded;
use super::source::{Extent, Workbook, date};
use crate::table::errors::{Result, error, unreadable};
use crate::table::grid::{Cell, Merge, Sheet};
use crate::table::number_format::NumberFormat;
use crate::table::sheet_builder::SheetBuilder;

/// calamine keeps every cell between a sheet's corners, filled or not, and copies a sheet to hand it over.
const MAX_AREA: usize = 6_000_000;

pub(super) struct Xls<'a> {
    values: calamine::Xls<Cursor<&'a [u8]>>,
    facts: Facts,
}

impl<'a> Xls<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Xls<'a>> {
        let facts = guarded(|| biff::read(bytes))?;
        let mut options = XlsOptions::default();
        options.max_cells = MAX_AREA;
        let values = guarded(|| {
            calamine::Xls::new_with_options(Cursor::new(bytes), options).map_err(|why| match why {
                XlsError::CellLimitExceeded { .. } => error(
                    "the sheets of this XLS file span more than 6,000,000 cells, filled or not",
                    "delete any stray cell far from the table, or save the file as XLSX",
                ),
                _ => unreadable(why),
            })
        })?;
        Ok(Xls { values, facts })
    }

    fn fill(&mut self, index: usize, name: &str, builder: &mut SheetBuilder) -> Result<()> {
        let range = self.values.worksheet_range(name).map_err(unreadable)?;
        let SheetFacts { styles, formulas, hidden_rows, hidden_columns, .. } = &self.facts.sheets[index];
        let (top, left) = range.start().unwrap_or_default();
        // A program that works out no formulas leaves every result empty.
        let has_results = formulas.values().any(|is_empty| !is_empty);
        for (row, column, data) in range.used_cells() {
            let place = (top as usize + row, left as usize + column);
            let format = styles.get(&place).and_then(|&style| self.facts.formats.get(style));
            let cell = match cell(data, format.copied().unwrap_or_default()) {
                cell if !formulas.contains_key(&place) => cell,
                cell if has_results => cell.map(Cell::computed),
                _ => Some(Cell::unsaved()),
            };
            cell.into_iter().for_each(|cell| builder.push(place.0 + 1, place.1, cell));
            if builder.is_full() {
                break;
            }
        }
        for area in self.values.merge_cells_by_sheet_name(name).map_err(unreadable)? {
            let rows = area.start.0 as usize + 1..area.end.0 as usize + 2;
            builder.merge(Merge { rows, columns: area.start.1 as usize..area.end.1 as usize + 1 });
        }
        hidden_rows.iter().for_each(|row| builder.hide_rows(row + 1..row + 2));
        hidden_columns.iter().for_each(|columns| builder.hide_columns(columns.clone()));
        Ok(())
    }
}

impl Workbook for Xls<'_> {
    fn sheets(&mut self, extent: Extent) -> Result<Vec<Sheet>> {
        let mut sheets = Vec::new();
        for (index, name, mut sheet) in worksheets(self.values.sheets_metadata()) {
            sheet.calculation = self.facts.sheets.get(index).ok_or_else(|| unreadable(()))?.calculation;
            let mut builder = extent.builder(&sheets, sheet)?;
            if !builder.is_full() {
                self.fill(index, &name, &mut builder)?;
            }
            sheets.push(builder.finish());
        }
        Ok(sheets)
    }
}

/// Only the values of this kind are read.
pub(super) struct Xlsb<'a>(calamine::Xlsb<Cursor<&'a [u8]>>);

impl<'a> Xlsb<'a> {
    pub fn open(mut archive: Archive, bytes: &'a [u8]) -> Result<Xlsb<'a>> {
        archive.check_unpacked(32 << 20, "32 MiB unpacked from an XLSB file")?;
        guarded(|| calamine::Xlsb::new(Cursor::new(bytes)).map(Xlsb).map_err(unreadable))
    }

    fn fill(&mut self, name: &str, builder: &mut SheetBuilder) -> Result<()> {
        let mut reader = self.0.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(next) = reader.next_cell().map_err(unreadable)?.filter(|_| !builder.is_full()) {
            let (row, column) = next.get_position();
            let cell = match next.get_value() {
                DataRef::SharedString(text) => Cell::text(text),
                other => cell(&other.clone().into(), NumberFormat::default()),
            };
            cell.into_iter().for_each(|cell| builder.push(row as usize + 1, column as usize, cell));
        }
        Ok(())
    }
}

impl Workbook for Xlsb<'_> {
    fn sheets(&mut self, extent: Extent) -> Result<Vec<Sheet>> {
        let mut sheets = Vec::new();
        for (_, name, sheet) in worksheets(self.0.sheets_metadata()) {
            let mut builder = extent.builder(&sheets, sheet)?;
            if !builder.is_full() {
                guarded(|| self.fill(&name, &mut builder))?;
            }
            sheets.push(builder.finish());
        }
        Ok(sheets)
    }
}

/// Each worksheet without its rows, with its index among all sheets and its name.
fn worksheets(all: &[calamine::Sheet]) -> Vec<(usize, String, Sheet)> {
    let worksheets = all.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
    let empty = |sheet: &calamine::Sheet| Sheet {
        name: Some(sheet.name.clone()),
        is_hidden: sheet.visible != SheetVisible::Visible,
        ..Sheet::default()
    };
    worksheets.map(|(index, sheet)| (index, sheet.name.clone(), empty(sheet))).collect()
}

fn cell(data: &Data, format: NumberFormat) -> Option<Cell> {
    match data {
        Data::Int(number) => Some(Cell::number(*number as f64, format)),
        Data::Float(number) => Some(Cell::number(*number, format)),
        Data::DateTime(days) => date(days.as_f64(), false),
        Data::String(text) => Cell::text(text),
        _ => Cell::text(&data.to_string()),
    }
}
