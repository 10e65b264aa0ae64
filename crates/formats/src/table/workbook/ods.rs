//! The sheets of an ODS file.

use std::ops::Range;

use super::archive::{Archive, Attributes, Node, append, check_count};
use super::ods_styles::Styles;
use super::source::{Extent, Workbook};
use crate::table::errors::Result;
use crate::table::grid::{Cell, Merge, Sheet, start_of};
use crate::table::limits::{LONGEST_CELL, MAX_CELLS};
use crate::table::number_format::NumberFormat;
use crate::table::sheet_builder::SheetBuilder;
use crate::table::unit::Unit;

pub(super) struct Ods<'a> {
    archive: Archive<'a>,
    styles: Styles,
}

impl<'a> Ods<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Ods<'a>> {
        let mut styles = Styles::default();
        for path in ["styles.xml", "content.xml"] {
            if archive.has(path) {
                archive.walk(path, |node| styles.visit(&node).map(|()| !matches!(node, Node::Open("body", _))))?;
            }
        }
        Ok(Ods { archive, styles })
    }
}

impl Workbook for Ods<'_> {
    fn sheets(&mut self, extent: Extent) -> Result<Vec<Sheet>> {
        let (mut sheets, mut open) = (Vec::new(), None::<SheetReader>);
        // A drawing may hold a table of its own.
        let mut depth = 0;
        self.archive.walk("content.xml", |node| {
            match node {
                Node::Open("table", _) => depth += 1,
                Node::Close("table") => depth -= 1,
                _ => {}
            }
            match (node, depth, &mut open) {
                (Node::Open("table", attributes), 1, _) => {
                    let [name, style] = attributes.get(["name", "style-name"]);
                    let (name, is_hidden) = (start_of(&name, LONGEST_CELL).into(), self.styles.hides_sheet(&style));
                    let builder = extent.builder(&sheets, Sheet { name: Some(name), is_hidden, ..Sheet::default() })?;
                    open = Some(SheetReader::new(&self.styles, builder));
                }
                (Node::Close("table"), 0, _) => {
                    sheets.extend(open.take().map(|reader| reader.builder.finish()));
                    return Ok(extent != Extent::Whole(sheets.len() - 1));
                }
                (node, 1, Some(reader)) if !reader.builder.is_full() => reader.visit(node)?,
                (_, 1, Some(_)) => return Ok(extent != Extent::Whole(sheets.len())),
                _ => {}
            }
            Ok(true)
        })?;
        sheets.extend(open.map(|reader| reader.builder.finish()));
        Ok(sheets)
    }
}

struct SheetReader<'a> {
    styles: &'a Styles,
    builder: SheetBuilder,
    /// Where each run of columns ends, and the format of its cells that have no style.
    column_formats: Vec<(usize, NumberFormat)>,
    row_format: Option<NumberFormat>,
    /// The numbers of the rows that the open row stands for, and the columns of the open cell.
    rows: Range<usize>,
    columns: Range<usize>,
    /// The open row's filled cells.
    cells: Vec<(Range<usize>, Cell)>,
    cell: Option<OpenCell>,
}

/// What has been seen of a cell so far.
#[derive(Default)]
struct OpenCell {
    /// What its attributes say that it holds.
    value: Option<Cell>,
    has_formula: bool,
    has_result: bool,
    /// What it shows.
    text: String,
    /// How deep the reader is in the cell, and whether that is in its text rather than in a comment on it.
    depth: usize,
    is_in_text: bool,
}

impl<'a> SheetReader<'a> {
    fn new(styles: &'a Styles, builder: SheetBuilder) -> SheetReader<'a> {
        let (column_formats, cells) = (Vec::new(), Vec::new());
        SheetReader { styles, builder, column_formats, row_format: None, rows: 0..1, columns: 0..0, cells, cell: None }
    }

    fn visit(&mut self, node: Node) -> Result<()> {
        match (node, &mut self.cell) {
            (Node::Close(_), Some(OpenCell { depth: 0, .. })) => self.close_cell(),
            (node, Some(cell)) => cell.visit(node),
            (Node::Open("table-column", attributes), _) => {
                let [repeat, visibility, style] =
                    attributes.get(["number-columns-repeated", "visibility", "default-cell-style-name"]);
                let start = self.column_formats.last().map_or(0, |(end, _)| *end);
                self.column_formats.push((start + count(&repeat), self.styles.format(&style)));
                check_count(self.column_formats.len())?;
                if is_hidden(&visibility) {
                    self.builder.hide_columns(start..start + count(&repeat));
                }
            }
            (Node::Open("table-row", attributes), _) => {
                let [repeat, visibility, style] =
                    attributes.get(["number-rows-repeated", "visibility", "default-cell-style-name"]);
                (self.rows, self.columns) = (self.rows.end..self.rows.end + count(&repeat), 0..0);
                self.row_format = (!style.is_empty()).then(|| self.styles.format(&style));
                if is_hidden(&visibility) {
                    self.builder.hide_rows(self.rows.clone());
                }
            }
            (Node::Open("table-cell" | "covered-table-cell", attributes), _) => self.open_cell(attributes),
            (Node::Close("table-row"), _) => self.close_row(),
            _ => {}
        }
        Ok(())
    }

    fn open_cell(&mut self, attributes: Attributes) {
        let [repeat, down, across, kind, value, date, string, currency, style, formula] = attributes.get([
            "number-columns-repeated",
            "number-rows-spanned",
            "number-columns-spanned",
            "value-type",
            "value",
            "date-value",
            "string-value",
            "currency",
            "style-name",
            "formula",
        ]);
        self.columns = self.columns.end..self.columns.end + count(&repeat);
        let (row, column) = (self.rows.start, self.columns.start);
        if count(&down) > 1 || count(&across) > 1 {
            self.builder.merge(Merge { rows: row..row + count(&down), columns: column..column + count(&across) });
        }
        let is_number = matches!(&*kind, "float" | "currency" | "percentage");
        let has_result = if is_number { !value.is_empty() } else { !kind.is_empty() };
        let value = match value.parse() {
            Ok(number) if is_number => {
                let mut format = self.format(&style);
                format.is_percentage |= kind == "percentage";
                format.unit.is_percent |= format.is_percentage;
                format.unit.currency = format.unit.currency.or_else(|| Unit::split(start_of(&currency, 8)).0.currency);
                Some(Cell::number(number, format))
            }
            _ if kind == "date" => Cell::text(start_of(&date, 10)),
            _ => Cell::text(&string),
        };
        self.cell = Some(OpenCell { value, has_formula: !formula.is_empty(), has_result, ..OpenCell::default() });
    }

    /// The open cell's format: that of its own style, or else its row's, or else its column's.
    fn format(&self, style: &str) -> NumberFormat {
        if !style.is_empty() {
            return self.styles.format(style);
        }
        let run = self.column_formats.partition_point(|(end, _)| *end <= self.columns.start);
        self.row_format.or(self.column_formats.get(run).map(|(_, format)| *format)).unwrap_or_default()
    }

    fn close_cell(&mut self) {
        let Some(open) = self.cell.take() else { return };
        // A failed formula may be stored as 0, with its error code only in the text.
        let is_error = open.text.starts_with("Err:") || open.text.starts_with('#') && !open.text.starts_with("##");
        let cell = match open.value.filter(|_| !is_error).or_else(|| Cell::text(&open.text)) {
            cell if !open.has_formula => cell,
            None if !open.has_result => Some(Cell::unsaved()),
            cell => cell.map(Cell::computed),
        };
        // One more than the limit is enough to be refused.
        self.cells.extend(cell.filter(|_| self.cells.len() <= MAX_CELLS).map(|cell| (self.columns.clone(), cell)));
    }

    /// Writes out the repeats, which may run to billions, for as long as there is room.
    fn close_row(&mut self) {
        let cells = std::mem::take(&mut self.cells);
        for row in self.rows.clone().take_while(|_| !cells.is_empty()) {
            for (column, cell) in cells.iter().flat_map(|(columns, cell)| columns.clone().map(move |at| (at, cell))) {
                self.builder.push(row, column, cell.clone());
                if self.builder.is_full() {
                    return;
                }
            }
        }
    }
}

impl OpenCell {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(name, _) => {
                if self.depth == 0 {
                    self.is_in_text = matches!(name, "p" | "h");
                    self.has_result |= self.is_in_text;
                }
                self.depth += 1;
                if self.is_in_text && matches!(name, "p" | "h" | "s" | "tab" | "line-break") {
                    append(&mut self.text, " ");
                }
            }
            Node::Close(_) => self.depth -= 1,
            Node::Text(text) if self.is_in_text && self.depth > 0 => append(&mut self.text, text),
            Node::Text(_) => {}
        }
    }
}

/// How many times something is repeated or spanned, kept small enough to add up.
fn count(text: &str) -> usize {
    text.parse::<u64>().map_or(1, |count| count.clamp(1, u32::MAX.into()) as usize)
}

fn is_hidden(visibility: &str) -> bool {
    matches!(visibility, "collapse" | "filter")
}
