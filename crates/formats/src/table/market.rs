//! From a sheet to its market, step by step.

use landgrab_game::{Bonus, Cap, Site};

use super::columns::Columns;
use super::errors::{Result, error, row_error};
use super::grid::{Row, Sheet};
use super::header::Header;
use super::names::Role;
use super::notes::Notes;
use super::options::TableOptions;
use super::words::quoted;
use super::{
    amounts, availability, body, commas, coordinates, duplicates, formulas, header_rows, header_search, merged, owners,
    plausibility, regions, sites, totals,
};
use crate::error::ReadError;

/// The market in a table. A scenario also needs the firms' cash.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// In the order of their rows, with distinct ids.
    pub sites: Vec<Site>,
    /// The regions' bonuses, if they were asked for.
    pub bonuses: Vec<Bonus>,
    /// The regions' caps, if they were asked for.
    pub caps: Vec<Cap>,
    /// What the amounts are counted in, such as `k€`, if the table or the options say.
    pub unit: Option<String>,
    /// What should stay with the scenario: doubts, which begin with `check: `; then omissions, which begin
    /// with `left out `; then what was chosen and changed.
    pub notes: Vec<String>,
    /// How the file was taken apart, such as its separator. These matter only to whoever imports it.
    pub remarks: Vec<String>,
}

pub(super) fn read(mut sheet: Sheet, options: &TableOptions, notes: &mut Notes) -> Result<Table> {
    let (header, columns, mut below) = read_header(&mut sheet, options, notes)?;
    merged::spread(&mut below, &sheet.merges, &columns)?;
    let rows = body::data_rows(&header, below, &columns, notes)?;
    if sheet.is_comma_separated {
        commas::check(&header, &rows, &columns)?;
    }
    let amounts = amounts::read(&rows, &columns, options, sheet.is_comma_separated, notes)?;
    let totals = totals::totals(&rows, &columns, &amounts, notes);
    let (indices, kept) = rows.iter().enumerate().filter(|(at, _)| !totals[*at]).unzip::<_, _, Vec<_>, Vec<_>>();
    formulas::check(&kept, &columns, sheet.calculation, notes)?;
    let owners = owners::read(&kept, &columns, options, notes)?;
    let mut sites = sites::read(&rows, indices.into_iter().zip(owners), &columns, &amounts, options, notes)?;
    if sites.is_empty() {
        return Err(no_sites(&header));
    }
    let regions = columns.region.as_ref().map(|column| regions::assign(&mut sites, column, notes));
    availability::assign(&mut sites, &columns, options.start_year, notes)?;
    coordinates::assign(&mut sites, &columns, notes);
    plausibility::check(&sites, &columns, amounts.periods, options, notes)?;
    duplicates::note(&sites, &columns, notes);
    note_hidden(&sheet, &sites, &columns, notes);
    let caps = options
        .region_cap
        .zip(regions.as_ref())
        .map(|(most, regions)| regions::caps(&sites, regions, most, &columns, notes));
    let bonuses = match options.region_bonus.zip(regions) {
        Some((share, regions)) => regions::bonuses(&sites, regions, share, options, &columns, notes)?,
        None => Vec::new(),
    };
    notes.site_rows = sites.iter().map(|(row, _)| row.number).collect();
    let (notes, remarks) = notes.texts();
    Ok(Table {
        sites: sites.into_iter().map(|(_, site)| site).collect(),
        bonuses,
        caps: caps.unwrap_or_default(),
        unit: amounts.unit,
        notes,
        remarks,
    })
}

/// The header, its columns and the rows under it, which are taken from the sheet.
fn read_header(sheet: &mut Sheet, options: &TableOptions, notes: &mut Notes) -> Result<(Row, Columns, Vec<Row>)> {
    let Some(found) = header_search::find(&sheet.rows, options) else {
        let cause = if sheet.rows.is_empty() { "the table is empty" } else { "no header was found" };
        return Err(error(
            cause,
            "a table has a row of names, such as name,price,gain, and under it a row for each site",
        ));
    };
    let (row, mut below) = header_rows::take(&mut sheet.rows, found.index, &sheet.merges, notes);
    notes.header = Some(row.clone());
    if below.is_empty() {
        return Err(no_sites(&row));
    }
    let header = Header::new(&row, &below);
    let mut columns = header.columns(options)?;
    notes.columns = columns.all().cloned().collect();
    let place = sheet.name.as_ref().map_or(String::new(), |name| format!(" of sheet {}", quoted(name)));
    notes.decision(format!("the header is row {}{place}: {}", row.number, columns.describe()));
    for column in columns.amounts().filter(|column| options.column(column.role).is_none()) {
        let others = header.passed_over(column);
        if !others.is_empty() {
            notes
                .decision(format!("the {} is {} rather than {others}", column.role.word(), quoted(&column.title)))
                .under(column);
        }
    }
    match header.owner_title() {
        _ if columns.owner.is_some() => {}
        Some(title) if options.ignores(Role::Owner) => {
            notes.omission(format!("the column {}, so every site is for sale", quoted(&title)));
        }
        _ if options.firm_names() != [None; 2] => {
            notes.doubt("no column names either firm as an owner, so every site is for sale");
        }
        _ => {
            let titles = header.doubtful_owners();
            if !titles.is_empty() && !options.ignores(Role::Owner) {
                notes.doubt(format!("every site is taken to be for sale, though {titles} may say who owns it"));
            }
        }
    }
    availability::note_unused(&header, &columns, options, notes);
    header_rows::take_row_of_units(&mut columns, &mut below, notes);
    header_rows::take_stated_scale(&mut columns, &sheet.rows, &below, notes);
    Ok((row, columns, below))
}

fn no_sites(header: &Row) -> ReadError {
    row_error(header.number, "there are no sites under this header", "add a row for each, with its figures")
}

/// What is hidden is read, since a filter often hides rows that still count. Whoever saved it may not know.
fn note_hidden(sheet: &Sheet, sites: &[(&Row, Site)], columns: &Columns, notes: &mut Notes) {
    let rows = sites.iter().map(|(row, _)| *row).filter(|row| row.is_hidden);
    let hidden = columns.sites(rows.clone());
    if !hidden.is_empty() {
        notes.doubt(format!("hidden or filtered out in the sheet, but counted as a site: {hidden}")).at(rows);
    }
    for column in columns.all().filter(|column| sheet.hidden_columns.iter().any(|run| run.contains(&column.index))) {
        notes
            .doubt(format!("the {} comes from {}, a column that is hidden", column.role.word(), quoted(&column.title)))
            .under(column);
    }
}
