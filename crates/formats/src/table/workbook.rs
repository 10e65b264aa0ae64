//! XLSX, XLS and ODS.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};

use super::grid::{Cell, Row, Sheet};
use super::{MAX_CELLS, ReadError, error, too_many_cells};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Filled cells by row and column.
type Cells = BTreeMap<(u32, u32), Cell>;

/// Whether the bytes begin as a ZIP archive (XLSX, ODS) or a compound file (XLS) does.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Every worksheet.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    // calamine trusts the offsets in a file, and panics on some damaged ones.
    let sheets = std::panic::catch_unwind(|| -> Result<Vec<Sheet>, ReadError> {
        let mut workbook: Workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
        let mut room: usize = MAX_CELLS;
        let mut sheets: Vec<Sheet> = Vec::new();
        for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            let cells: Cells = cells(&mut workbook, &sheet.name, room)?;
            room = room.checked_sub(cells.len()).ok_or_else(too_many_cells)?;
            let is_hidden: bool = sheet.visible != SheetVisible::Visible;
            sheets.push(Sheet { name: Some(sheet.name), is_hidden, is_comma_separated: false, rows: rows(cells) });
        }
        Ok(sheets)
    });
    sheets.unwrap_or_else(|_| Err(unreadable(())))
}

fn unreadable<Cause>(_: Cause) -> ReadError {
    error(
        "this is no workbook that can be read: it is damaged, has a password, or is of another kind",
        "save it again as XLSX or CSV, without a password",
    )
}

/// The cells of one sheet. Reading may stop once there are more than `room`.
fn cells(workbook: &mut Workbook, name: &str, room: usize) -> Result<Cells, ReadError> {
    let mut cells = Cells::new();
    if let Sheets::Xlsx(xlsx) = workbook {
        // Cell by cell, since a whole range takes memory for every empty cell inside its corners.
        let mut reader = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(next) = reader.next_cell().map_err(unreadable)?.filter(|_| cells.len() <= room) {
            cells.extend(cell(&next.get_value().clone().into()).map(|cell| (next.get_position(), cell)));
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let place = |row: usize, column: usize| (top + row as u32, left + column as u32);
        cells.extend(range.used_cells().filter_map(|(row, column, data)| Some((place(row, column), cell(data)?))));
    }
    let merged: Option<Vec<Dimensions>> = match workbook {
        Sheets::Xlsx(xlsx) => xlsx.worksheet_merge_cells(name).transpose().map_err(unreadable)?,
        Sheets::Xls(xls) => xls.worksheet_merge_cells(name),
        _ => None,
    };
    merged.unwrap_or_default().into_iter().for_each(|area| fill_down(&mut cells, area));
    Ok(cells)
}

/// Gives a merged cell's text to each row that it spans. A number is not repeated: one price beside
/// three sites is not the price of each.
fn fill_down(cells: &mut Cells, Dimensions { start, end }: Dimensions) {
    let is_label = |cell: &&Cell| !cell.is_number && super::number::Written::parse(cell).is_none();
    let Some(label) = cells.get(&start).filter(is_label).cloned() else { return };
    let mut next: u32 = start.0.saturating_add(1);
    while let Some(row) = cells.range((next, 0)..).next().map(|((row, _), _)| *row).filter(|&row| row <= end.0) {
        cells.entry((row, start.1)).or_insert_with(|| label.clone());
        let Some(after) = row.checked_add(1) else { return };
        next = after;
    }
}

fn cell(data: &Data) -> Option<Cell> {
    match data {
        Data::Int(_) | Data::Float(_) => Some(Cell { text: data.to_string(), is_number: true }),
        // A date is stored as a count of days, which must not pass for an amount.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            Cell::text(&format!("{year}-{month:02}-{day:02}"))
        }
        _ => Cell::text(&data.to_string()),
    }
}

fn rows(cells: Cells) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for ((row, column), cell) in cells {
        let number: usize = row as usize + 1;
        match rows.last_mut() {
            Some(last) if last.number == number => last.cells.push((column as usize, cell)),
            _ => rows.push(Row { number, cells: vec![(column as usize, cell)] }),
        }
    }
    rows
}
