//! Gathering a sheet's cells within the limits.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::{Cell, Merge, Row, Sheet};
use super::limits::{MAX_CELLS, MAX_ROWS, MAX_TEXT, SEARCHED_CELLS, SEARCHED_ROWS};

/// How much more of a sheet may be kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    rows: usize,
    cells: usize,
    text: usize,
}

impl Room {
    pub const NONE: Room = Room { rows: 0, cells: 0, text: 0 };
    /// Enough to find the header.
    pub const TOP: Room = Room { rows: 2 * SEARCHED_ROWS, cells: SEARCHED_CELLS, text: 64 << 10 };
    pub const WHOLE: Room = Room { rows: MAX_ROWS, cells: MAX_CELLS, text: MAX_TEXT };
}

/// A sheet that is being read. Once it is full it takes nothing more, and its reader can stop.
pub(super) struct SheetBuilder {
    sheet: Sheet,
    room: Room,
    rows: BTreeMap<usize, Row>,
    hidden_rows: Vec<Range<usize>>,
}

impl SheetBuilder {
    /// Starts from a sheet with no rows.
    pub fn new(mut sheet: Sheet, room: Room) -> SheetBuilder {
        sheet.cut_at = (room.rows == 0).then_some("no rows");
        SheetBuilder { sheet, room, rows: BTreeMap::new(), hidden_rows: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.sheet.cut_at.is_some()
    }

    /// Adds a cell to the row with this number.
    pub fn push(&mut self, number: usize, column: usize, cell: Cell) {
        if self.rows.len() == self.room.rows && !self.rows.contains_key(&number) {
            self.sheet.cut_at.get_or_insert("20,000 filled rows");
        }
        if self.take_room(cell.text.len()) {
            self.rows.entry(number).or_insert_with(|| Row { number, ..Row::default() }).cells.push((column, cell));
        }
    }

    pub fn set_fields(&mut self, number: usize, fields: usize) {
        self.rows.entry(number).and_modify(|row| row.fields = fields);
    }

    pub fn merge(&mut self, merge: Merge) {
        if self.take_room(0) {
            self.sheet.merges.push(merge);
        }
    }

    /// Marks rows as hidden, by their numbers.
    pub fn hide_rows(&mut self, rows: Range<usize>) {
        match self.hidden_rows.last_mut() {
            Some(last) if last.end == rows.start => last.end = rows.end,
            _ => self.hidden_rows.push(rows),
        }
    }

    pub fn hide_columns(&mut self, columns: Range<usize>) {
        if self.take_room(0) {
            self.sheet.hidden_columns.push(columns);
        }
    }

    fn take_room(&mut self, text: usize) -> bool {
        match (self.room.cells.checked_sub(1), self.room.text.checked_sub(text)) {
            (Some(cells), Some(text)) => (self.room.cells, self.room.text) = (cells, text),
            (None, _) => self.sheet.cut_at = self.sheet.cut_at.or(Some("1,000,000 filled cells")),
            (_, None) => self.sheet.cut_at = self.sheet.cut_at.or(Some("32 MiB of text in cells")),
        }
        !self.is_full()
    }

    pub fn finish(mut self) -> Sheet {
        self.hidden_rows.sort_by_key(|rows| rows.start);
        for mut row in self.rows.into_values() {
            row.cells.sort_by_key(|(column, _)| *column);
            row.cells.dedup_by_key(|(column, _)| *column);
            let begun = self.hidden_rows.partition_point(|rows| rows.start <= row.number);
            row.is_hidden = self.hidden_rows[..begun].last().is_some_and(|rows| rows.contains(&row.number));
            self.sheet.rows.push(row);
        }
        self.sheet
    }
}
