//! Rows of cells, whatever file they came from.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::limits::LONGEST_CELL;
use super::number_format::NumberFormat;

/// A cell that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    /// One line, without outer spaces.
    pub text: String,
    /// Present if a workbook stored it as a number, so that its point is surely a decimal point.
    pub format: Option<NumberFormat>,
    pub origin: Origin,
}

/// Where a cell's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Typed,
    Formula,
    /// A formula that was saved without its result.
    Unsaved,
}

impl Cell {
    /// The cell that holds `text`, unless that is blank.
    pub fn text(text: &str) -> Option<Cell> {
        let whole = text.trim();
        let kept = start_of(whole, LONGEST_CELL);
        let composed = (!kept.is_ascii() && !is_nfc(kept)).then(|| kept.nfc().collect::<String>());
        let mut text = String::with_capacity(kept.len());
        for letter in composed.as_deref().unwrap_or(kept).chars() {
            match letter {
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => {}
                _ if !letter.is_whitespace() && !letter.is_control() => text.push(letter),
                _ if text.is_empty() || text.ends_with(' ') => {}
                _ => text.push(' '),
            }
        }
        text.truncate(text.trim_end().len());
        text.extend((kept.len() < whole.len()).then_some('…'));
        (!text.is_empty()).then_some(Cell { text, format: None, origin: Origin::Typed })
    }

    /// A workbook's number. A percentage is written as it is shown: `7.2%` for 0.072.
    pub fn number(value: f64, format: NumberFormat) -> Cell {
        // Moving the point in the digits adds no noise, as multiplying would.
        let shown = if format.is_percentage { format!("{value}e2").parse().unwrap_or(value) } else { value };
        let sign = if format.unit.is_percent { "%" } else { "" };
        Cell { text: format!("{shown}{sign}"), format: Some(format), origin: Origin::Typed }
    }

    /// The cell of a formula with this result.
    pub fn computed(self) -> Cell {
        Cell { origin: Origin::Formula, ..self }
    }

    pub fn unsaved() -> Cell {
        Cell { text: "=…".to_owned(), format: None, origin: Origin::Unsaved }
    }
}

/// As much of `text` as fits in this many bytes.
pub(super) fn start_of(text: &str, bytes: usize) -> &str {
    &text[..(0..=bytes.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)]
}

/// A row that is not empty. Only its filled cells are kept, so a stray cell far away costs nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// As a spreadsheet program numbers it, from 1.
    pub number: usize,
    /// Each with its column, from 0 and rising.
    pub cells: Vec<(usize, Cell)>,
    /// In a text file, how many cells it has with the empty ones.
    pub fields: usize,
    pub is_hidden: bool,
    /// Whether it is a header that was put together from several rows.
    pub is_joined: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |(at, _)| *at).ok().map(|index| &self.cells[index].1)
    }

    pub fn set(&mut self, column: usize, cell: Cell) {
        match self.cells.binary_search_by_key(&column, |(at, _)| *at) {
            Ok(index) => self.cells[index].1 = cell,
            Err(index) => self.cells.insert(index, (column, cell)),
        }
    }

    /// The text in `column`, which may be empty.
    pub fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    /// The column of its first filled cell.
    pub fn start(&self) -> usize {
        self.cells.first().map_or(0, |(column, _)| *column)
    }

    /// How many columns there are up to its last filled cell.
    pub fn width(&self) -> usize {
        self.cells.last().map_or(0, |(column, _)| column + 1)
    }
}

/// Cells that are merged into their top left one.
#[derive(Clone, Debug)]
pub(super) struct Merge {
    /// By their numbers, from 1.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// How far a workbook vouches for the saved results of its formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Calculation {
    #[default]
    Automatic,
    /// Formulas are worked out only on request.
    Manual,
    /// The program that wrote it asks for them to be worked out when it is opened.
    Pending,
}

/// A workbook's sheet, or a whole text file.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    /// A text file has none.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Whether commas parted the cells, and so may have cut a number in two.
    pub is_comma_separated: bool,
    pub rows: Vec<Row>,
    /// The limit at which reading stopped, if these are not all its rows.
    pub cut_at: Option<&'static str>,
    pub merges: Vec<Merge>,
    pub hidden_columns: Vec<Range<usize>>,
    pub calculation: Calculation,
}

/// The letters by which a spreadsheet program names a column: `A`, `B`, … `AA`.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// The column that capital letters name.
pub(super) fn column_at(letters: &str) -> Option<usize> {
    let is_valid = (1..=3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    is_valid.then(|| letters.bytes().fold(0, |column, byte| column * 26 + usize::from(byte - b'A') + 1) - 1)
}
