//! Which column of a header is which.

use std::collections::{BTreeSet, HashSet};

use super::columns::{Column, Columns};
use super::errors::{Result, row_error};
use super::grid::{Cell, Origin, Row, column_at, letters};
use super::limits::{NAMED_COLUMNS, SEARCHED_ROWS};
use super::names::{Name, Role};
use super::number::{Written, is_figure, is_number};
use super::options::TableOptions;
use super::owners::Firms;
use super::unit::Unit;
use super::words::{Terms, fold, listed, quoted};
use crate::error::ReadError;

/// Longer text is a title or a remark, not a column's name.
const LONGEST_NAME: usize = 100;

const YES_OR_NO: Terms = Terms("yes|no|true|false|maybe|nein");

/// A row taken as the header.
pub(super) struct Header<'a> {
    row: &'a Row,
    below: &'a [Row],
    names: Vec<(usize, Name)>,
}

impl<'a> Header<'a> {
    pub fn new(row: &'a Row, below: &'a [Row]) -> Header<'a> {
        let may_be_name = |cell: &Cell| cell.text.len() <= LONGEST_NAME && cell.text.contains(char::is_alphabetic);
        let cells = row.cells.iter().take(NAMED_COLUMNS).filter(|(_, cell)| may_be_name(cell));
        Header { row, below, names: cells.map(|(column, cell)| (*column, Name::new(&cell.text))).collect() }
    }

    pub fn columns(&self, options: &TableOptions) -> Result<Columns> {
        let cost = self.amount(Role::Cost, options)?.ok_or_else(|| self.lacks(Role::Cost, ""))?;
        let gain = match options.multiple {
            Some(_) => None,
            None => match self.amount(Role::Gain, options)? {
                Some(gain) if gain.name.rank(Role::Rate).is_some() && gain.name.rank(Role::Gain).is_none() => {
                    Some(Column { role: Role::Rate, ..gain })
                }
                Some(gain) => Some(gain),
                None => Some(self.amount(Role::Rate, options)?.ok_or_else(|| {
                    self.lacks(Role::Gain, ", or derive each gain from its price with `multiple`, as in `multiple = 6`")
                })?),
            },
        };
        if gain.as_ref().is_some_and(|gain| gain.index == cost.index) {
            let cause = format!("{} cannot be both the cost and the gain", quoted(&cost.title));
            return Err(row_error(self.row.number, cause, "name two columns with `cost_column` and `gain_column`"));
        }
        let (id, region) = (self.asked(Role::Id, options)?, self.region(options)?);
        let mut columns = Columns { id, cost, gain, region, owner: None, address: None, units: Vec::new() };
        columns.owner = self.owner(&columns, options)?;
        columns.units = self.units(&columns);
        columns.id = columns.id.take().or_else(|| self.id(&columns));
        columns.address = self.names.iter().find(|(_, name)| name.is_address()).map(|(index, _)| *index);
        Ok(columns)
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

    /// The column that names the firms, whatever it is called; or else one that is called an owner column
    /// and is not blank, which will then be refused.
    fn owner(&self, used: &Columns, options: &TableOptions) -> Result<Option<Column>> {
        if options.ignores_owners() {
            return Ok(None);
        }
        if let Some(asked) = self.asked(Role::Owner, options)? {
            return Ok(Some(asked));
        }
        let firms = Firms::new(options)?;
        let distinct = |index: usize| self.cells(index).map(|cell| cell.text.as_str()).collect::<HashSet<_>>();
        let called = self.candidates(Role::Owner).into_iter().map(|(_, index)| index).collect::<Vec<_>>();
        let mut naming =
            called.iter().copied().filter(|&index| firms.are_named_in(distinct(index))).collect::<Vec<_>>();
        if naming.is_empty() {
            // A site may be called after its owner, so the likeliest column of names is not among these.
            let id = self.id(used).map(|id| id.index);
            let is_place = |name: &Name| name.rank(Role::Region).is_some() || name.is_address();
            let spare = self.names.iter().filter(|(at, name)| !used.has(*at) && Some(*at) != id && !is_place(name));
            let names_firms = |(index, name): &&(usize, Name)| {
                firms.are_surely_named_in(distinct(*index))
                    || name.is_brand() && firms.has_names() && firms.are_named_in(distinct(*index))
            };
            naming = spare.filter(names_firms).map(|(index, _)| *index).collect();
        }
        if naming.len() > 1 {
            return Err(self.undecided(Role::Owner, naming.into_iter()));
        }
        let filled = called.into_iter().find(|&index| !distinct(index).into_iter().all(Firms::is_nobody));
        Ok(naming.pop().or(filled).map(|index| self.column(index, Role::Owner)))
    }

    /// The title of a column that is called an owner column.
    pub fn owner_title(&self) -> Option<String> {
        self.best(Role::Owner).map(|column| column.title)
    }

    /// The columns that give each row's currency, scale or period.
    fn units(&self, used: &Columns) -> Vec<(usize, Name)> {
        let gives_units = |(index, name): &(usize, Name)| {
            let top = || self.cells(*index).take(SEARCHED_ROWS);
            let is_unit =
                |cell: &Cell| Unit::alone(&cell.text).is_some_and(|unit| name.is_unit() || unit.currency.is_some());
            !used.has(*index) && if name.is_currency() { !top().any(is_number) } else { top().all(is_unit) }
        };
        // A column of currencies may have no name.
        let filled = self.below.iter().take(SEARCHED_ROWS).flat_map(|row| &row.cells).map(|(index, _)| *index);
        let filled = filled.collect::<BTreeSet<_>>().into_iter().take(NAMED_COLUMNS);
        // One for each of cost and gain, and one for their period.
        filled.map(|index| (index, Name::new(self.row.text(index)))).filter(gives_units).take(3).collect()
    }

    /// The titles of the columns that speak of an owner and hold names, but are not known for owner columns.
    pub fn doubtful_owners(&self) -> String {
        let has_names = |index: usize| {
            self.cells(index).take(SEARCHED_ROWS).any(|cell| {
                cell.text.len() > 3
                    && !is_number(cell)
                    && !Firms::is_nobody(&cell.text)
                    && !YES_OR_NO.has(&fold(&cell.text))
            })
        };
        let doubtful = self
            .names
            .iter()
            .filter(|(index, name)| name.mentions_owner() && name.role().is_none() && has_names(*index));
        listed(doubtful.map(|(index, _)| quoted(self.row.text(*index))))
    }

    /// The one column of amounts for `role`. Of two that suit it equally, neither is taken.
    fn amount(&self, role: Role, options: &TableOptions) -> Result<Option<Column>> {
        if let Some(asked) = self.asked(role, options)? {
            return Ok(Some(asked));
        }
        let mut candidates = self.candidates(role);
        let best = candidates.first().map(|(rank, _)| *rank);
        candidates.retain(|(rank, _)| Some(*rank) == best);
        match candidates[..] {
            [_, _, ..] => Err(self.undecided(role, candidates.iter().map(|(_, column)| *column))),
            _ => Ok(self.best(role)),
        }
    }

    /// A region is a mere label until it earns a bonus, and only then must the choice be sure.
    fn region(&self, options: &TableOptions) -> Result<Option<Column>> {
        if let Some(asked) = self.asked(Role::Region, options)? {
            return Ok(Some(asked));
        }
        let candidates = self.candidates(Role::Region);
        match (options.region_bonus, &candidates[..]) {
            (Some(_), []) => Err(self.lacks(Role::Region, ", or leave out `region_bonus`")),
            (Some(_), [(best, _), (next, _), ..]) if *best > 0 || *next == 0 => {
                Err(self.undecided(Role::Region, candidates.iter().map(|(_, column)| *column)))
            }
            _ => Ok(self.best(Role::Region)),
        }
    }

    /// The best-named column whose words tell the rows apart; or else a spare one whose words do; or else one
    /// that is named for it, though it repeats itself or holds numbers.
    fn id(&self, used: &Columns) -> Option<Column> {
        let mut named = self.candidates(Role::Id);
        named.retain(|(_, index)| !used.has(*index));
        let find = |test: &dyn Fn(usize, usize) -> bool| {
            named.iter().find(|(rank, index)| test(*rank, *index)).map(|(_, index)| *index)
        };
        let is_spare = |&index: &usize| {
            let name = Name::new(self.row.text(index));
            !used.has(index) && !name.rules_out_id() && self.variety(index) > 0.5
        };
        let first = self.below.first().into_iter().flat_map(|row| &row.cells);
        let index = find(&|_, index| self.variety(index) > 0.75)
            .or_else(|| find(&|_, index| self.variety(index) > 0.5))
            .or_else(|| first.map(|(index, _)| *index).take(NAMED_COLUMNS).find(is_spare))
            .or_else(|| find(&|_, index| self.variety(index) > 0.0))
            .or_else(|| {
                find(&|rank, index| rank < Name::PARTIAL || self.row.text(index).to_lowercase().ends_with("id"))
            })
            .or_else(|| {
                used.region
                    .as_ref()
                    .map(|region| region.index)
                    .filter(|&index| self.below.len() > 1 && self.variety(index) > 0.9)
            });
        index.map(|index| self.column(index, Role::Id))
    }

    /// The number of different texts with words in a column, for each row. The top of the table stands for all.
    fn variety(&self, index: usize) -> f64 {
        let top = &self.below[..self.below.len().min(4 * SEARCHED_ROWS)];
        let has_words = |cell: &&Cell| cell.text.contains(char::is_alphabetic) && !is_number(cell);
        let words = top.iter().filter_map(|row| row.cell(index)).filter(has_words).map(|cell| cell.text.as_str());
        words.collect::<HashSet<_>>().len() as f64 / top.len().max(1) as f64
    }

    fn best(&self, role: Role) -> Option<Column> {
        self.candidates(role).first().map(|&(_, index)| self.column(index, role))
    }

    /// The rank and index of each column that suits `role`, best first.
    fn candidates(&self, role: Role) -> Vec<(usize, usize)> {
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

    fn cells(&self, index: usize) -> impl Iterator<Item = &'a Cell> {
        self.below.iter().filter_map(move |row| row.cell(index))
    }

    /// The column that an option names for `role`.
    fn asked(&self, role: Role, options: &TableOptions) -> Result<Option<Column>> {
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

    fn column(&self, index: usize, role: Role) -> Column {
        let title = self.row.cell(index).map_or_else(|| letters(index), |cell| cell.text.clone());
        Column { index, name: Name::new(self.row.text(index)), title, role }
    }

    fn titles(&self) -> String {
        listed(self.row.cells.iter().map(|(_, cell)| quoted(&cell.text)))
    }

    fn lacks(&self, role: Role, other_cure: &str) -> ReadError {
        let word = role.word();
        let cause = match self.names.iter().find(|(_, name)| name.rank(role).is_some()) {
            Some((index, _)) => {
                format!("{} has no number in any row, and no other column has {word}s", quoted(self.row.text(*index)))
            }
            None => format!("none of {} is recognised as a column of {word}s", self.titles()),
        };
        row_error(self.row.number, cause, format!("name one with `{word}_column`{other_cure}"))
    }

    fn undecided(&self, role: Role, columns: impl Iterator<Item = usize>) -> ReadError {
        let titles = listed(columns.map(|at| format!("{} (column {})", quoted(self.row.text(at)), letters(at))));
        let word = role.word();
        let help = format!("choose with `{word}_column`, by name or by letter");
        row_error(self.row.number, format!("{titles} could each be the {word}"), help)
    }
}
