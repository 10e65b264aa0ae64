//! The sheets of an XLSX file.

use super::archive::{Archive, Attributes, Node, append, is_true};
use super::source::{Extent, Workbook, date};
use super::xlsx_parts::{Parts, RichText};
use crate::table::errors::{Result, unreadable};
use crate::table::grid::{Cell, Merge, Sheet, column_at};
use crate::table::sheet_builder::SheetBuilder;

pub(super) struct Xlsx<'a> {
    archive: Archive<'a>,
    parts: Parts,
}

impl<'a> Xlsx<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Xlsx<'a>> {
        Ok(Xlsx { parts: Parts::read(&mut archive)?, archive })
    }
}

impl Workbook for Xlsx<'_> {
    fn sheets(&mut self, extent: Extent) -> Result<Vec<Sheet>> {
        let mut sheets = Vec::new();
        for (sheet, path) in &self.parts.sheets {
            let builder = extent.builder(&sheets, sheet.clone())?;
            let mut reader = SheetReader { parts: &self.parts, builder, row: 0, column: 0, cell: OpenCell::default() };
            if !reader.builder.is_full() {
                self.archive.walk(path, |node| reader.visit(node).map(|()| !reader.builder.is_full()))?;
            }
            sheets.push(reader.builder.finish());
        }
        Ok(sheets)
    }
}

struct SheetReader<'a> {
    parts: &'a Parts,
    builder: SheetBuilder,
    /// The row's number, and the column of its next cell. A file may leave both implied.
    row: usize,
    column: usize,
    cell: OpenCell,
}

/// What has been seen of a cell so far.
#[derive(Default)]
struct OpenCell {
    kind: Kind,
    style: usize,
    has_formula: bool,
    has_value: bool,
    is_in_value: bool,
    value: String,
    inline: RichText,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Number,
    Shared,
    Inline,
    Boolean,
    /// A formula's text, an error code or a date.
    Text,
}

impl SheetReader<'_> {
    fn visit(&mut self, node: Node) -> Result<()> {
        match node {
            Node::Open("row", attributes) => {
                let [number, hidden, height] = attributes.get(["r", "hidden", "ht"]);
                (self.row, self.column) = (whole(&number).unwrap_or(self.row + 1), 0);
                if is_true(&hidden) || height == "0" {
                    self.builder.hide_rows(self.row..self.row + 1);
                }
            }
            Node::Open("c", attributes) => self.open_cell(attributes),
            Node::Open("f", _) => self.cell.has_formula = true,
            Node::Open("v", _) => (self.cell.has_value, self.cell.is_in_value) = (true, true),
            Node::Close("v") => self.cell.is_in_value = false,
            Node::Text(text) if self.cell.is_in_value => append(&mut self.cell.value, text),
            Node::Close("c") => {
                if let Some(cell) = self.close_cell()? {
                    self.builder.push(self.row, self.column, cell);
                }
                self.column += 1;
            }
            Node::Open("col", attributes) => {
                let [first, last, hidden] = attributes.get(["min", "max", "hidden"]);
                if let (Some(first), Some(last), true) = (whole(&first), whole(&last), is_true(&hidden)) {
                    self.builder.hide_columns(first.saturating_sub(1)..last);
                }
            }
            Node::Open("mergeCell", attributes) => {
                let [area] = attributes.get(["ref"]);
                if let Some((Some(start), Some(end))) = area.split_once(':').map(|(one, two)| (place(one), place(two)))
                {
                    self.builder.merge(Merge { rows: start.0..end.0 + 1, columns: start.1..end.1 + 1 });
                }
            }
            _ => self.cell.inline.visit(&node),
        }
        Ok(())
    }

    fn open_cell(&mut self, attributes: Attributes) {
        let [reference, kind, style] = attributes.get(["r", "t", "s"]);
        (self.row, self.column) = place(&reference).unwrap_or((self.row, self.column));
        let kind = match &*kind {
            "" | "n" => Kind::Number,
            "s" => Kind::Shared,
            "inlineStr" => Kind::Inline,
            "b" => Kind::Boolean,
            _ => Kind::Text,
        };
        self.cell = OpenCell { kind, style: whole(&style).unwrap_or(0), ..OpenCell::default() };
    }

    fn close_cell(&mut self) -> Result<Option<Cell>> {
        let open = &mut self.cell;
        let value = open.value.trim();
        let cell = match open.kind {
            Kind::Inline if !open.has_value => Cell::text(&open.inline.take()),
            // Empty text is a result like any other.
            Kind::Text if open.has_value => Cell::text(value),
            _ if value.is_empty() => return Ok(open.has_formula.then(Cell::unsaved)),
            Kind::Shared => {
                Cell::text(whole(value).and_then(|at| self.parts.strings.get(at)).ok_or_else(|| unreadable(()))?)
            }
            Kind::Boolean => Cell::text(if is_true(value) { "TRUE" } else { "FALSE" }),
            Kind::Number => match (value.parse(), self.parts.formats.get(open.style).copied().unwrap_or_default()) {
                (Ok(days), format) if format.is_date => date(days, self.parts.is_1904),
                (Ok(number), format) => Some(Cell::number(number, format)),
                (Err(_), _) => Cell::text(value),
            },
            Kind::Text | Kind::Inline => Cell::text(value),
        };
        Ok(if open.has_formula { cell.map(Cell::computed) } else { cell })
    }
}

/// A count small enough to add to.
fn whole(text: &str) -> Option<usize> {
    text.parse::<u32>().ok().map(|number| number as usize)
}

/// The row's number and the column of a reference such as `C7`.
fn place(reference: &str) -> Option<(usize, usize)> {
    let (letters, digits) = reference.split_at(reference.find(|letter: char| letter.is_ascii_digit())?);
    Some((whole(digits)?, column_at(letters)?))
}
