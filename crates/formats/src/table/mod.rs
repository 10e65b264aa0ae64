//! Tables of sites as people save them: CSV, TSV, XLSX, XLS and ODS.
//!
//! [`read`] finds the sheet, the header and the columns, and says what it chose. Where a choice could
//! change an amount and nothing in the table settles it, it fails and names the option that does.
//!
//! ```
//! use landgrab_formats::table::{self, TableOptions};
//!
//! let text = "Nombre;Precio;EBITDA\nCentro;400.000,00 €;61k\nTotal;400.000,00 €;61k\n";
//! let table = table::read(text.as_bytes(), &TableOptions::default())?;
//! assert_eq!((table.sites.len(), table.sites[0].cost), (1, 400_000.into()));
//! # Ok::<(), landgrab_formats::ReadError>(())
//! ```

mod amounts;
mod body;
mod delimited;
mod grid;
mod header;
mod names;
mod number;
mod regions;
mod sites;
#[cfg(test)]
mod tests;
mod unit;
mod words;
mod workbook;

use std::fmt;

use landgrab_game::{Amount, Bonus, MAX_SITES, Site};

use self::grid::{Row, Sheet};
use self::header::{Columns, Found, Header};
use self::names::Role;
use self::words::{fold, listed, quoted};
use crate::{ReadError, decode};

/// The most filled cells in a file: 500 columns for each of the most sites.
const MAX_CELLS: usize = 2_000_000;

/// The mark between a number's whole part and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// As in `1,200.50`.
    Point,
    /// As in `1.200,50`.
    Comma,
}

impl Decimal {
    const BOTH: [Decimal; 2] = [Decimal::Point, Decimal::Comma];

    fn other(self) -> Decimal {
        Decimal::BOTH[1 - self as usize]
    }

    fn mark(self) -> char {
        ['.', ','][self as usize]
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["point", "comma"][*self as usize])
    }
}

/// What a table cannot say for itself. A column is named by its header, or by its letter.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// The column of names.
    pub id_column: Option<String>,
    /// The column of prices.
    pub cost_column: Option<String>,
    /// The column of gains, or of cap rates.
    pub gain_column: Option<String>,
    /// The column of regions.
    pub region_column: Option<String>,
    /// The column that says `us` or `rival` for sites that are owned already.
    pub owner_column: Option<String>,
    /// The workbook's sheet, by name or by its number from 1.
    pub sheet: Option<String>,
    /// The decimal mark of numbers that are written as text.
    pub decimal: Option<Decimal>,
    /// Makes each gain the cost over this, whatever columns there are.
    pub multiple: Option<Amount>,
    /// Gives each region of two sites or more a bonus of this share of its gains: 1/10 for 10%.
    pub region_bonus: Option<Amount>,
    /// Leaves out rows that lack a cost or a gain, which are otherwise errors.
    pub skip_incomplete: bool,
}

impl TableOptions {
    fn column(&self, role: Role) -> Option<&str> {
        match role {
            Role::Id => self.id_column.as_deref(),
            Role::Cost => self.cost_column.as_deref(),
            Role::Gain | Role::Rate => self.gain_column.as_deref(),
            Role::Region => self.region_column.as_deref(),
            Role::Owner => self.owner_column.as_deref(),
        }
    }
}

/// The market in a table. A scenario also needs a target and the firms' cash.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// In the order of their rows, with distinct ids.
    pub sites: Vec<Site>,
    /// The regions' bonuses, if they were asked for.
    pub bonuses: Vec<Bonus>,
    /// What the amounts are counted in, such as `k€`, if the table says.
    pub unit: Option<String>,
    /// What was chosen, changed and left out, to be shown to the user.
    pub notes: Vec<String>,
}

fn error(cause: impl Into<String>, help: impl Into<String>) -> ReadError {
    ReadError::new(cause).with_help(help)
}

/// An error in the row that a spreadsheet program gives this number.
fn row_error(row: usize, cause: impl fmt::Display, help: impl Into<String>) -> ReadError {
    error(format!("row {row}: {cause}"), help)
}

fn too_many_cells() -> ReadError {
    error("the file is past the limit of 2,000,000 filled cells", "save the sites in a file of their own")
}

/// Whether a file's bytes look like a table rather than like a scenario.
pub fn is_table(bytes: &[u8]) -> bool {
    workbook::is_workbook(bytes) || decode(bytes).is_ok_and(|text| delimited::is_delimited(&text))
}

/// Reads a table from a file's bytes, whatever its name.
pub fn read(bytes: &[u8], options: &TableOptions) -> Result<Table, ReadError> {
    if options.multiple == Some(Amount::ZERO) {
        return Err(error("--multiple cannot be 0", "give the price over the gain, as in --multiple 6"));
    }
    let mut notes: Vec<String> = Vec::new();
    let sheet: Sheet = if workbook::is_workbook(bytes) {
        choose_sheet(workbook::read(bytes)?, options)?
    } else if options.sheet.is_some() {
        return Err(error("this is a text file, which has no sheets", "leave out --sheet"));
    } else {
        delimited::read(&decode(bytes)?, options, &mut notes)?
    };
    let name: Option<String> = sheet.name.clone();
    read_sheet(sheet, options, notes).map_err(|why| match name {
        Some(name) => error(format!("sheet {}: {}", quoted(&name), why.cause()), why.help().unwrap_or_default()),
        None => why,
    })
}

/// The sheet that was asked for, or the only visible one that holds a table of sites.
fn choose_sheet(mut sheets: Vec<Sheet>, options: &TableOptions) -> Result<Sheet, ReadError> {
    let names = |sheets: &[Sheet]| listed(sheets.iter().flat_map(|sheet| &sheet.name).map(|name| quoted(name)));
    if let Some(asked) = &options.sheet {
        let named =
            |same: &dyn Fn(&str) -> bool| sheets.iter().position(|sheet| sheet.name.as_deref().is_some_and(same));
        let numbered: Option<usize> = asked.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let index = named(&|name| name == asked).or(named(&|name| fold(name) == fold(asked))).or(numbered);
        return match index.filter(|&index| index < sheets.len()) {
            Some(index) => Ok(sheets.swap_remove(index)),
            None => {
                Err(error(format!("no sheet is called {}", quoted(asked)), format!("there are {}", names(&sheets))))
            }
        };
    }
    let needed: usize = if options.multiple.is_some() { 1 } else { 2 };
    let promise = |sheet: &Sheet| {
        let found: Option<Found> = header::find(&sheet.rows, options);
        let has_rows: bool = found.is_some_and(|found| found.index + 1 < sheet.rows.len());
        (found.map(|found| found.merit.amounts.min(needed)), has_rows, !sheet.is_hidden, !sheet.rows.is_empty())
    };
    let best = sheets.iter().map(promise).max();
    sheets.retain(|sheet| Some(promise(sheet)) == best);
    if sheets.len() > 1 && !sheets[0].rows.is_empty() {
        return Err(error(format!("{} could each hold the sites", names(&sheets)), "choose with --sheet"));
    }
    Ok(sheets.pop().unwrap_or_default())
}

fn read_sheet(mut sheet: Sheet, options: &TableOptions, mut notes: Vec<String>) -> Result<Table, ReadError> {
    let Some(Found { index, .. }) = header::find(&sheet.rows, options) else {
        let cause: &str = if sheet.rows.is_empty() { "the table is empty" } else { "no header was found" };
        return Err(error(
            cause,
            "a table has a row of names, such as name,price,gain, and under it a row for each site",
        ));
    };
    let mut below: Vec<Row> = sheet.rows.split_off(index + 1);
    let header: &Row = &sheet.rows[index];
    let mut columns: Columns = Header::new(header, &below).columns(options)?;
    let has_firms = |index: usize| below.iter().any(|row| sites::firm(row.text(index)).is_some());
    let sellers = columns.owner.take_if(|owner| !owner.is_asked && !has_firms(owner.index));
    let place: String = sheet.name.as_ref().map_or(String::new(), |name| format!(" of sheet {}", quoted(name)));
    notes.push(format!("the header is row {}{place}: {}", header.number, columns.describe()));
    notes.extend(
        sellers.map(|owner| format!("{} never says us or rival, so every site is for sale", quoted(&owner.title))),
    );
    if below.first().is_some_and(|row| columns.take_units(row)) {
        notes.push(format!("row {} gives the columns' units", below.remove(0).number));
    }

    let rows: Vec<Row> = body::data_rows(header, below, &columns, &mut notes)?;
    if sheet.is_comma_separated {
        body::check_commas(header, &rows, &columns)?;
    }
    let amounts: amounts::Amounts =
        amounts::read(&rows, &columns, options.decimal, sheet.is_comma_separated, &mut notes)?;
    let totals: Vec<bool> = body::totals(&rows, &columns, &amounts, &mut notes);
    let mut sites: Vec<(&Row, Site)> = sites::read(&rows, &totals, &columns, &amounts, options, &mut notes)?;
    if sites.is_empty() {
        return Err(row_error(header.number, "no row under this header has a site's figures", "add one for each site"));
    }
    if sites.len() > MAX_SITES {
        return Err(error(
            format!("{} sites are past the limit of 4,096 sites", sites.len()),
            "merge or leave out the smallest",
        ));
    }
    let regions = columns.region.as_ref().map(|column| regions::assign(&mut sites, column, &mut notes));
    let bonuses: Vec<Bonus> = match options.region_bonus.zip(regions) {
        Some((share, regions)) => regions::bonuses(&sites, regions, share, &mut notes)?,
        None => Vec::new(),
    };
    Ok(Table { sites: sites.into_iter().map(|(_, site)| site).collect(), bonuses, unit: amounts.unit, notes })
}
