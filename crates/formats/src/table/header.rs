//! Finding the header row, and which column is which.

use super::grid::{Cell, Row, letters};
use super::names::{Name, Role};
use super::number::Written;
use super::unit::Unit;
use super::words::{fold, listed, quoted};
use super::{ReadError, TableOptions, row_error};

/// How many filled rows may stand above the header.
pub(super) const SEARCHED_ROWS: usize = 50;

/// Longer text is a title or a remark, not a column's name.
const LONGEST_NAME: usize = 100;

/// The row likeliest to be the header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub index: usize,
    /// Greater for a likelier header; comparable between sheets and between separators.
    pub merit: Merit,
}

/// What a row names, from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    /// How many of a cost and a gain have a column, with numbers below.
    pub amounts: usize,
    /// How many of an id and a region have one.
    labels: usize,
    is_several_cells: bool,
}

pub(super) fn find(rows: &[Row], options: &TableOptions) -> Option<Found> {
    let candidates = (0..rows.len().min(SEARCHED_ROWS)).filter_map(|index| {
        let header = Header::new(&rows[index], &rows[index + 1..rows.len().min(index + 1 + SEARCHED_ROWS)]);
        let has = |role: Role| match options.column(role) {
            Some(asked) => header.named(asked).first().is_some_and(|&column| header.may_hold(column, role)),
            None => !header.candidates(role).is_empty(),
        };
        let merit = Merit {
            amounts: usize::from(has(Role::Cost)) + usize::from(has(Role::Gain) || has(Role::Rate)),
            labels: usize::from(has(Role::Id)) + usize::from(has(Role::Region)),
            is_several_cells: header.row.cells.len() > 1,
        };
        let is_all_words: bool = merit.is_several_cells && !header.row.cells.iter().any(|(_, cell)| is_number(cell));
        // A row of numbers above it shows a row of words to be data, unless it names an amount.
        let is_first = || !rows[..index].iter().any(|row| row.cells.iter().filter(|(_, c)| is_number(c)).count() > 1);
        (merit.amounts > 0 || is_all_words && is_first()).then_some(Found { index, merit })
    });
    // Of equals the first wins, as a header may be repeated; but a row of group names gives way to the next.
    candidates.reduce(|best, next| {
        let is_fuller: bool = next.index == best.index + 1 && rows[next.index].width() >= rows[best.index].width();
        let is_fuller: bool = is_fuller && rows[next.index].cells.len() > rows[best.index].cells.len();
        if next.merit > best.merit || next.merit == best.merit && is_fuller { next } else { best }
    })
}

/// Whether a cell is a number with no words but its unit.
pub(super) fn is_number(cell: &Cell) -> bool {
    Written::parse(cell).is_some_and(|written| written.label.is_empty())
}

/// A column that is used.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub index: usize,
    /// As the header has it.
    pub title: String,
    pub name: Name,
    pub role: Role,
    /// Whether an option named it.
    pub is_asked: bool,
}

/// The columns that are used.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub id: Option<Column>,
    pub cost: Column,
    /// A gain or a rate; none under `--multiple`.
    pub gain: Option<Column>,
    pub region: Option<Column>,
    pub owner: Option<Column>,
}

impl Columns {
    pub fn amounts(&self) -> impl Iterator<Item = &Column> {
        [&self.cost].into_iter().chain(&self.gain)
    }

    /// Takes the units from `row`, if units are all it has where the amounts belong.
    pub fn take_units(&mut self, row: &Row) -> bool {
        let unit = |column: &Column| Some(Unit::split(row.text(column.index))).filter(|(_, rest)| rest.is_empty());
        let units: Option<Vec<Unit>> = self.amounts().map(|column| Some(unit(column)?.0)).collect();
        let is_data: bool = self.amounts().any(|column| row.cell(column.index).is_some_and(is_amount));
        let Some(units) = units.filter(|units| !is_data && units.iter().any(|unit| *unit != Unit::default())) else {
            return false;
        };
        for (column, unit) in [&mut self.cost].into_iter().chain(&mut self.gain).zip(units) {
            column.name.unit = column.name.unit.or(unit);
        }
        true
    }

    /// Which column was taken for what.
    pub fn describe(&self) -> String {
        let all = self.id.iter().chain(self.amounts()).chain(&self.region).chain(&self.owner);
        let word = |role: Role| if role == Role::Rate { "cap rate" } else { role.word() };
        listed(all.map(|column| format!("{} is {}", word(column.role), quoted(&column.title))))
    }
}

/// Whether a cell is a number, other than the `000` that means thousands.
fn is_amount(cell: &Cell) -> bool {
    let digits: String = cell.text.chars().filter(char::is_ascii_digit).collect();
    !digits.is_empty() && digits != "000"
}

/// A row taken as the header.
pub(super) struct Header<'a> {
    row: &'a Row,
    below: &'a [Row],
    names: Vec<(usize, Name)>,
}

impl<'a> Header<'a> {
    pub fn new(row: &'a Row, below: &'a [Row]) -> Header<'a> {
        let cells = row.cells.iter().filter(|(_, cell)| cell.text.len() <= LONGEST_NAME);
        Header { row, below, names: cells.map(|(column, cell)| (*column, Name::new(&cell.text))).collect() }
    }

    pub fn columns(&self, options: &TableOptions) -> Result<Columns, ReadError> {
        let cost: Column = self.amount(Role::Cost, options)?.ok_or_else(|| self.lacks(Role::Cost, ""))?;
        let gain: Option<Column> = match options.multiple {
            Some(_) => None,
            None => match self.amount(Role::Gain, options)? {
                Some(gain) if gain.name.rank(Role::Rate).is_some() && gain.name.rank(Role::Gain).is_none() => {
                    Some(Column { role: Role::Rate, ..gain })
                }
                Some(gain) => Some(gain),
                None => Some(self.amount(Role::Rate, options)?.ok_or_else(|| {
                    self.lacks(Role::Gain, ", or derive each gain from its price with --multiple, as in --multiple 6")
                })?),
            },
        };
        if gain.as_ref().is_some_and(|gain| gain.index == cost.index) {
            let cause: String = format!("{} cannot be both the cost and the gain", quoted(&cost.title));
            return Err(row_error(self.row.number, cause, "name two columns with --cost-column and --gain-column"));
        }
        let owner: Option<Column> = self.asked(Role::Owner, options)?.or_else(|| self.best(Role::Owner));
        let mut columns = Columns { id: None, cost, gain, region: self.region(options)?, owner };
        columns.id = self.asked(Role::Id, options)?.or_else(|| self.id(&columns));
        Ok(columns)
    }

    /// The one column of amounts for `role`. Of two that suit it equally, neither is taken.
    fn amount(&self, role: Role, options: &TableOptions) -> Result<Option<Column>, ReadError> {
        if let Some(asked) = self.asked(role, options)? {
            return Ok(Some(asked));
        }
        let mut candidates: Vec<(usize, usize)> = self.candidates(role);
        let best: Option<usize> = candidates.first().map(|(rank, _)| *rank);
        candidates.retain(|(rank, _)| Some(*rank) == best);
        match candidates[..] {
            [_, _, ..] => Err(self.undecided(role, candidates.iter().map(|(_, column)| *column))),
            _ => Ok(self.best(role)),
        }
    }

    /// A region is a mere label until it earns a bonus, and only then must the choice be sure.
    fn region(&self, options: &TableOptions) -> Result<Option<Column>, ReadError> {
        if let Some(asked) = self.asked(Role::Region, options)? {
            return Ok(Some(asked));
        }
        let candidates: Vec<(usize, usize)> = self.candidates(Role::Region);
        match (options.region_bonus, &candidates[..]) {
            (Some(_), []) => Err(self.lacks(Role::Region, ", or leave out --region-bonus")),
            (Some(_), [(best, _), (next, _), ..]) if *best > 0 || *next == 0 => {
                Err(self.undecided(Role::Region, candidates.iter().map(|(_, column)| *column)))
            }
            _ => Ok(self.best(Role::Region)),
        }
    }

    /// The best-named column of words; or of numbers; or else the first column of words that is spare.
    fn id(&self, used: &Columns) -> Option<Column> {
        let is_spare = |index: &usize| used.amounts().chain(&used.region).chain(&used.owner).all(|c| c.index != *index);
        let named: Vec<usize> =
            self.candidates(Role::Id).into_iter().map(|(_, index)| index).filter(is_spare).collect();
        let has_words = |index: &usize| self.cells(*index).any(|cell| !is_number(cell));
        let mut unnamed = self.below.first().into_iter().flat_map(|row| &row.cells).map(|(index, _)| *index);
        let index: Option<usize> = named.iter().copied().find(has_words).or(named.first().copied());
        let index: Option<usize> =
            index.or_else(|| unnamed.find(|index| is_spare(index) && self.is_varied_text(*index)));
        index.map(|index| self.column(index, Role::Id, false))
    }

    /// Whether most of a column's cells are words that it has only once.
    fn is_varied_text(&self, index: usize) -> bool {
        let words = self.cells(index).filter(|cell| !is_number(cell)).map(|cell| cell.text.as_str());
        2 * words.collect::<std::collections::HashSet<&str>>().len() > self.below.len()
    }

    fn best(&self, role: Role) -> Option<Column> {
        self.candidates(role).first().map(|&(_, index)| self.column(index, role, false))
    }

    /// The rank and index of each column that suits `role`, best first.
    fn candidates(&self, role: Role) -> Vec<(usize, usize)> {
        let ranked = self.names.iter().filter_map(|(index, name)| Some((name.rank(role)?, *index)));
        // A cell such as `Price: $400,000` is data, and names nothing.
        let is_name = |index: usize| !self.row.text(index).contains(':') || self.row.text(index).ends_with(':');
        let mut ranked: Vec<(usize, usize)> =
            ranked.filter(|&(_, at)| is_name(at) && self.may_hold(at, role)).collect();
        ranked.sort_unstable();
        ranked
    }

    /// Whether the cells below are of the kind that `role` needs.
    fn may_hold(&self, index: usize, role: Role) -> bool {
        match role {
            Role::Cost | Role::Gain | Role::Rate => {
                self.below.is_empty() || self.cells(index).any(|cell| Written::parse(cell).is_some())
            }
            // An `Area` of numbers is in square metres.
            Role::Region if fold(self.row.text(index)) != "region" => self.cells(index).any(|cell| !is_number(cell)),
            _ => true,
        }
    }

    /// Whether it names a cost and a gain, as the header of a second table does.
    pub fn names_amounts(&self) -> bool {
        let has = |role: Role| !self.candidates(role).is_empty();
        has(Role::Cost) && (has(Role::Gain) || has(Role::Rate))
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &'a Cell> {
        self.below.iter().filter_map(move |row| row.cell(index))
    }

    /// The column that an option names for `role`.
    fn asked(&self, role: Role, options: &TableOptions) -> Result<Option<Column>, ReadError> {
        let Some(asked) = options.column(role) else { return Ok(None) };
        match self.named(asked)[..] {
            [index] => Ok(Some(self.column(index, role, true))),
            [] => {
                let help: String = format!("give --{}-column one of {}", role.word(), self.titles());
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
        let width: usize = self.row.width().max(self.below.first().map_or(0, Row::width));
        let lettered =
            (0..width).filter(|&index| letters(index) == asked && !self.row.cell(index).is_some_and(is_number));
        let ways: [Vec<usize>; 4] = [
            titled(&|cell| cell.text == asked),
            titled(&|cell| !folded.is_empty() && fold(&cell.text) == folded),
            self.names
                .iter()
                .filter(|(_, name)| !folded.is_empty() && name.words == folded)
                .map(|(at, _)| *at)
                .collect(),
            lettered.filter(|_| self.row.cells.len() > 1).collect(),
        ];
        ways.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    fn column(&self, index: usize, role: Role, is_asked: bool) -> Column {
        let title: String = self.row.cell(index).map_or_else(|| letters(index), |cell| cell.text.clone());
        Column { index, name: Name::new(self.row.text(index)), title, role, is_asked }
    }

    fn titles(&self) -> String {
        listed(self.row.cells.iter().map(|(_, cell)| quoted(&cell.text)))
    }

    fn lacks(&self, role: Role, other_cure: &str) -> ReadError {
        let word: &str = role.word();
        let cause: String = match self.names.iter().find(|(_, name)| name.rank(role).is_some()) {
            Some((index, _)) => {
                format!("{} has no number in any row, and no other column has {word}s", quoted(self.row.text(*index)))
            }
            None => format!("none of {} is recognised as a column of {word}s", self.titles()),
        };
        row_error(self.row.number, cause, format!("name one with --{word}-column{other_cure}"))
    }

    fn undecided(&self, role: Role, columns: impl Iterator<Item = usize>) -> ReadError {
        let titles: String =
            listed(columns.map(|at| format!("{} (column {})", quoted(self.row.text(at)), letters(at))));
        let word: &str = role.word();
        let help: String = format!("choose with --{word}-column, by name or by letter");
        row_error(self.row.number, format!("{titles} could each be the {word}"), help)
    }
}
