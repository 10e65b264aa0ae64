//! Choosing one column of the header for each role.

use std::collections::{BTreeSet, HashSet};

use super::columns::{Column, Columns};
use super::errors::{Result, row_error};
use super::grid::Cell;
use super::header::Header;
use super::limits::{NAMED_COLUMNS, SEARCHED_ROWS};
use super::names::{Name, Role};
use super::number::{is_figure, is_number};
use super::options::TableOptions;
use super::owners::Firms;
use super::unit::Unit;
use super::words::{Terms, fold, listed, quoted};

const YES_OR_NO: Terms = Terms("yes|no|true|false|maybe|nein");

impl Header<'_> {
    pub fn columns(&self, options: &TableOptions) -> Result<Columns> {
        let cost = self.only(Role::Cost, options)?.ok_or_else(|| self.lacks(Role::Cost, ""))?;
        let gain = match options.multiple {
            Some(_) => None,
            None => match self.only(Role::Gain, options)? {
                Some(gain) if gain.name.rank(Role::Rate).is_some() && gain.name.rank(Role::Gain).is_none() => {
                    Some(Column { role: Role::Rate, ..gain })
                }
                Some(gain) => Some(gain),
                None => Some(self.only(Role::Rate, options)?.ok_or_else(|| {
                    self.lacks(Role::Gain, ", or derive each gain from its price with `multiple`, as in `multiple = 6`")
                })?),
            },
        };
        if gain.as_ref().is_some_and(|gain| gain.index == cost.index) {
            let cause = format!("{} cannot be both the cost and the gain", quoted(&cost.title));
            return Err(row_error(self.row.number, cause, "name two columns with `cost_column` and `gain_column`"));
        }
        let (id, region) = (self.asked(Role::Id, options)?, self.region(options)?);
        let from = if options.ignores(Role::From) { None } else { self.only(Role::From, options)? };
        let coordinates = self.coordinates(options)?;
        let mut columns =
            Columns { id, cost, gain, region, owner: None, from, coordinates, address: None, units: Vec::new() };
        columns.owner = self.owner(&columns, options)?;
        columns.units = self.units(&columns);
        columns.id = columns.id.take().or_else(|| self.id(&columns));
        columns.address = self.names.iter().find(|(_, name)| name.is_address()).map(|(index, _)| *index);
        Ok(columns)
    }

    /// The column that names the firms, whatever it is called; or else one that is called an owner column
    /// and is not blank, which will then be refused.
    fn owner(&self, used: &Columns, options: &TableOptions) -> Result<Option<Column>> {
        if options.ignores(Role::Owner) {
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
            let is_unit = |cell: &Cell| {
                Unit::alone(&cell.text).is_some_and(|unit| name.is_unit() || unit.currency.is_some())
                    && !is_figure(cell)
            };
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

    /// The one column for `role`. Of two that suit it equally, neither is taken.
    fn only(&self, role: Role, options: &TableOptions) -> Result<Option<Column>> {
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

    /// Coordinates are mere labels, so half a pair is an error only if it was asked for.
    fn coordinates(&self, options: &TableOptions) -> Result<Option<[Column; 2]>> {
        if options.ignores(Role::Lat) || options.ignores(Role::Lon) {
            return Ok(None);
        }
        let is_asked = options.lat_column.is_some() || options.lon_column.is_some();
        let find = |role: Role| match self.asked(role, options)?.or_else(|| self.best(role)) {
            None if is_asked => {
                let (word, cause) = (role.word(), "a site's place needs both a latitude and a longitude");
                Err(row_error(self.row.number, cause, format!("name the other column with `{word}_column`")))
            }
            found => Ok(found),
        };
        Ok(find(Role::Lat)?.zip(find(Role::Lon)?).map(Into::into))
    }

    /// A region is a mere label until it has a bonus or a cap, and only then must the choice be sure.
    fn region(&self, options: &TableOptions) -> Result<Option<Column>> {
        if options.ignores(Role::Region) && options.region_rule().is_none() {
            return Ok(None);
        }
        if let Some(asked) = self.asked(Role::Region, options)? {
            return Ok(Some(asked));
        }
        let candidates = self.candidates(Role::Region);
        match (options.region_rule(), &candidates[..]) {
            (Some(option), []) => Err(self.lacks(Role::Region, &format!(", or leave out `{option}`"))),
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
}
