//! Rows of cells, whatever file they came from.

use unicode_normalization::UnicodeNormalization;

/// A cell that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    /// One line, without outer spaces.
    pub text: String,
    /// Whether a workbook stored it as a number, so that its point is surely a decimal point.
    pub is_number: bool,
}

impl Cell {
    /// The cell that holds `text`, unless that is blank.
    pub fn text(text: &str) -> Option<Cell> {
        let is_invisible = |letter: &char| matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}');
        let visible: String = text.nfc().filter(|letter| !is_invisible(letter)).collect();
        let words = visible.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let text: String = words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ");
        (!text.is_empty()).then_some(Cell { text, is_number: false })
    }
}

/// A row that is not empty. Only its filled cells are kept, so a stray cell far away costs nothing.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As a spreadsheet program numbers it, from 1.
    pub number: usize,
    /// Each with its column, from 0 and rising.
    pub cells: Vec<(usize, Cell)>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |(at, _)| *at).ok().map(|index| &self.cells[index].1)
    }

    /// The text in `column`, which may be empty.
    pub fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    /// How many columns there are up to its last filled cell.
    pub fn width(&self) -> usize {
        self.cells.last().map_or(0, |(column, _)| column + 1)
    }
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
}

/// The letters by which a spreadsheet program names a column: `A`, `B`, … `AA`.
pub(super) fn letters(column: usize) -> String {
    let last: char = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
