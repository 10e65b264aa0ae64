//! A row taken as the header: which of its columns suit a role, and which an option names.

use super::columns::Column;
use super::errors::{Result, row_error};
use super::grid::{Cell, Origin, Row, column_at, letters};
use super::limits::NAMED_COLUMNS;
use super::names::{Name, Role};
use super::number::{Written, is_figure, is_number};
use super::options::TableOptions;

use super::words::{fold, listed, quoted};
use crate::error::ReadError;

/// Longer text is a title or a remark, not a column's name.
const LONGEST_NAME: usize = 100;

/// A row taken as the header.
pub(super) struct Header<'a> {
    pub row: &'a Row,
    pub below: &'a [Row],
    pub names: Vec<(usize, Name)>,
}

impl<'a> Header<'a> {
    pub fn new(row: &'a Row, below: &'a [Row]) -> Header<'a> {
        let may_be_name = |cell: &Cell| cell.text.len() <= LONGEST_NAME && cell.text.contains(char::is_alphabetic);
        let cells = row.cells.iter().take(NAMED_COLUMNS).filter(|(_, cell)| may_be_name(cell));
        Header { row, below, names: cells.map(|(column, cell)| (*column, Name::new(&cell.text))).collect() }
    }

    /// Whether a column suits `role`, or the one that is asked for does.
    pub fn has(&self, role: Role, options: &TableOptions) -> bool {
        match options.column(role) {
            Some(asked) => self.named(asked).first().is_some_and(|&column| self.may_hold(column, role)),
            None => self.suited(role).next().is_some(),
        }
    }

    /// The titles of the other columns that suit the role of `chosen`.
    pub fn passed_over(&self, chosen: &Column) -> String {
        let others = self.suited(chosen.role).filter(|(_, index)| *index != chosen.index);
        listed(others.map(|(_, index)| quoted(self.row.text(index))))
    }

    pub fn best(&self, role: Role) -> Option<Column> {
        self.candidates(role).first().map(|&(_, index)| self.column(index, role))
    }

    /// The rank and index of each column that suits `role`, best first.
    pub fn candidates(&self, role: Role) -> Vec<(usize, usize)> {
        let mut ranked = self.suited(role).collect::<Vec<_>>();
        ranked.sort_unstable();
        ranked
    }

    fn suited(&self, role: Role) -> impl Iterator<Item = (usize, usize)> {
        let ranked = self.names.iter().filter_map(move |(index, name)| Some((name.rank(role)?, *index)));
        // A cell such as `Price: ask` or `Net profit $50,000` is data, and names nothing.
        let is_name = |cell: &Cell| (!cell.text.contains(':') || cell.text.ends_with(':')) && !is_figure(cell);
        ranked.filter(move |&(_, at)| self.row.cell(at).is_some_and(is_name) && self.may_hold(at, role))
    }

    /// Whether the cells below are of the kind that `role` needs.
    fn may_hold(&self, index: usize, role: Role) -> bool {
        match role {
            Role::Cost | Role::Gain | Role::Rate => {
                let is_amount = |cell: &Cell| cell.origin == Origin::Unsaved || Written::of(cell).is_some();
                self.below.is_empty() || self.cells(index).any(is_amount)
            }
            // An `Area` of numbers is in square metres.
            Role::Region if fold(self.row.text(index)) != "region" => self.cells(index).any(|cell| !is_number(cell)),
            _ => true,
        }
    }

    /// Whether it names a cost and a gain, as the header of a second table does.
    pub fn names_amounts(&self) -> bool {
        let has = |role: Role| self.suited(role).next().is_some();
        has(Role::Cost) && (has(Role::Gain) || has(Role::Rate))
    }

    pub fn cells(&self, index: usize) -> impl Iterator<Item = &'a Cell> {
        self.below.iter().filter_map(move |row| row.cell(index))
    }

    /// The column that an option names for `role`.
    pub fn asked(&self, role: Role, options: &TableOptions) -> Result<Option<Column>> {
        let Some(asked) = options.column(role) else { return Ok(None) };
        match self.named(asked)[..] {
            [index] => Ok(Some(self.column(index, role))),
            [] => {
                let help = format!("give `{}_column` one of {}", role.word(), self.titles());
                Err(row_error(self.row.number, format!("no column is called {}", quoted(asked)), help))
            }
            ref several => Err(self.undecided(role, several.iter().copied())),
        }
    }

    /// The columns called `asked`: to the letter, or but for case, or but for a unit, or as `C` is the third.
    fn named(&self, asked: &str) -> Vec<usize> {
        let (asked, folded) = (asked.trim(), fold(asked));
        let titled = |test: &dyn Fn(&Cell) -> bool| -> Vec<usize> {
            self.row.cells.iter().filter(|(_, cell)| test(cell)).map(|(index, _)| *index).collect()
        };
        let width = self.row.width().max(self.below.first().map_or(0, Row::width));
        let lettered = column_at(asked).filter(|&index| index < width && !self.row.cell(index).is_some_and(is_number));
        let ways = [
            titled(&|cell| cell.text == asked),
            titled(&|cell| !folded.is_empty() && fold(&cell.text) == folded),
            self.names
                .iter()
                .filter(|(_, name)| !folded.is_empty() && name.words == folded)
                .map(|(at, _)| *at)
                .collect(),
            lettered.filter(|_| self.row.cells.len() > 1).into_iter().collect(),
            // In a header of two rows, a column also answers to either part of its name.
            titled(&|cell| self.row.is_joined && (cell.text.starts_with(asked) || cell.text.ends_with(asked))),
        ];
        ways.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    pub fn column(&self, index: usize, role: Role) -> Column {
        let title = self.row.cell(index).map_or_else(|| letters(index), |cell| cell.text.clone());
        Column { index, name: Name::new(self.row.text(index)), title, role }
    }

    fn titles(&self) -> String {
        listed(self.row.cells.iter().map(|(_, cell)| quoted(&cell.text)))
    }

    pub fn lacks(&self, role: Role, other_cure: &str) -> ReadError {
        let word = role.word();
        let cause = match self.names.iter().find(|(_, name)| name.rank(role).is_some()) {
            Some((index, _)) => {
                format!("{} has no number in any row, and no other column has {word}s", quoted(self.row.text(*index)))
            }
            None => format!("none of {} is recognised as a column of {word}s", self.titles()),
        };
        row_error(self.row.number, cause, format!("name one with `{word}_column`{other_cure}"))
    }

    pub fn undecided(&self, role: Role, columns: impl Iterator<Item = usize>) -> ReadError {
        let titles = listed(columns.map(|at| format!("{} (column {})", quoted(self.row.text(at)), letters(at))));
        let word = role.word();
        let help = format!("choose with `{word}_column`, by name or by letter");
        row_error(self.row.number, format!("{titles} could each be the {word}"), help)
    }
}
