//! The columns that are used, and how messages name their cells and rows.

use super::errors::{in_column, row_error};
use super::grid::Row;
use super::names::{Name, Role};
use super::words::{listed, quoted};
use crate::error::ReadError;

/// A column that is used.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub index: usize,
    /// As the header has it.
    pub title: String,
    pub name: Name,
    pub role: Role,
}

/// The columns that are used.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub id: Option<Column>,
    pub cost: Column,
    /// A gain or a rate; none where gains come from a multiple.
    pub gain: Option<Column>,
    pub region: Option<Column>,
    pub owner: Option<Column>,
    pub from: Option<Column>,
    /// Latitude, then longitude.
    pub coordinates: Option<[Column; 2]>,
    /// Used only to notice a site that is listed twice.
    pub address: Option<usize>,
    /// Those that give each row's currency, scale or period.
    pub units: Vec<(usize, Name)>,
}

impl Columns {
    pub fn amounts(&self) -> impl Iterator<Item = &Column> {
        [&self.cost].into_iter().chain(&self.gain)
    }

    pub fn amounts_mut(&mut self) -> impl Iterator<Item = &mut Column> {
        [&mut self.cost].into_iter().chain(&mut self.gain)
    }

    /// Those that have a role.
    pub fn all(&self) -> impl Iterator<Item = &Column> {
        let terms = self.owner.iter().chain(&self.from).chain(self.coordinates.iter().flatten());
        self.id.iter().chain(self.amounts()).chain(&self.region).chain(terms)
    }

    /// Whether the column at `index` is taken.
    pub fn has(&self, index: usize) -> bool {
        self.all().any(|column| column.index == index) || self.units.iter().any(|(at, _)| *at == index)
    }

    /// Which column was taken for what.
    pub fn describe(&self) -> String {
        let word = |role: Role| match role {
            Role::Rate => "cap rate",
            Role::From => "availability",
            _ => role.word(),
        };
        listed(self.all().map(|column| format!("{} is {}", word(column.role), quoted(&column.title))))
    }

    /// A row as a note names it: `"Alder Gym" (row 3)`.
    pub fn site(&self, row: &Row) -> String {
        match self.id.as_ref().and_then(|id| row.cell(id.index)) {
            Some(id) => format!("{} (row {})", quoted(&id.text), row.number),
            None => format!("row {}", row.number),
        }
    }

    pub fn sites<'a>(&self, rows: impl IntoIterator<Item = &'a Row>) -> String {
        listed(rows.into_iter().map(|row| self.site(row)))
    }
}

/// An error about one cell: `"Price" holds "N/A", which …`.
pub(super) fn cell_error(row: &Row, column: &Column, problem: &str, help: &str) -> ReadError {
    let title = quoted(&column.title);
    let cause = format!("{title} holds {}, which {problem}", quoted(row.text(column.index)));
    in_column(row_error(row.number, cause, help), column.index)
}
