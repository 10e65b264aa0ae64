//! From rows of data to sites, with their gains, ids and owners.

use std::collections::{HashMap, HashSet};

use landgrab_game::{Amount, MAX_SITES, Site};

use super::amounts::{Amounts, Reading};
use super::columns::{Column, Columns, cell_error};
use super::errors::{Result, error, in_column, row_error};
use super::grid::Row;
use super::names::Role;
use super::notes::Notes;
use super::number::{decimals_for, without_noise};
use super::options::TableOptions;
use super::owners::Owner;
use super::words::{listed, quoted};
use crate::error::ReadError;

/// How many incomplete rows get a note of their own.
const MOST_TOLD: usize = 5;

/// A site for each of `kept`, with no region yet, and the row that it came from. Each of `kept` is the index
/// of a row, and its owner.
pub(super) fn read<'a>(
    rows: &'a [Row],
    kept: impl Iterator<Item = (usize, Owner)>,
    columns: &Columns,
    amounts: &Amounts,
    options: &TableOptions,
    notes: &mut Notes,
) -> Result<Vec<(&'a Row, Site)>> {
    let mut sites = Vec::new();
    let mut incomplete = Vec::new();
    let mut rounded = Vec::new();
    for (at, owner) in kept {
        let row = &rows[at];
        let mut cells =
            columns.amounts().zip([amounts.costs.get(at).cloned(), amounts.gains.get(at).cloned()]).collect::<Vec<_>>();
        // Nobody pays for a site that is owned already, so its price may be blank unless the gain needs it.
        let has_own_gain = columns.gain.as_ref().is_some_and(|gain| gain.role == Role::Gain);
        if owner != Owner::Nobody && has_own_gain && matches!(cells[0].1, Some(Ok(Reading::Missing))) {
            cells[0].1 = Some(Ok(Reading::Exact(Amount::ZERO)));
        }
        if let Some((column, _)) = cells.iter().find(|(_, reading)| matches!(reading, Some(Ok(Reading::Missing)))) {
            incomplete.push((row, *column));
            continue;
        }
        let (mut figures, mut is_rounded) = ([Amount::ZERO; 2], false);
        for ((column, reading), figure) in cells.into_iter().zip(&mut figures) {
            let reading = reading.transpose()?;
            *figure = reading.and_then(Reading::amount).ok_or_else(|| negative(row, column))?;
            is_rounded |= matches!(reading, Some(Reading::Rounded(_)));
        }
        rounded.extend(is_rounded.then_some(row));
        let id = columns.id.as_ref().map_or("", |id| row.text(id.index));
        let id = if id.is_empty() { format!("row {}", row.number) } else { id.to_owned() };
        let mut site = Site::new(id, figures[0], figures[1]);
        (site.owner, site.third_party) = (owner.firm(), owner == Owner::ThirdParty);
        sites.push((row, site));
    }
    if sites.len() > MAX_SITES {
        let cause = format!("{} sites are past the limit of 4,096 sites", sites.len());
        return Err(error(cause, "merge or leave out the smallest"));
    }
    account_for(&incomplete, columns, options, notes)?;
    if !rounded.is_empty() {
        notes.remark(format!("rounded off floating-point noise in {}", columns.sites(rounded.clone()))).at(rounded);
    }
    derive_gains(&mut sites, columns, options.multiple, notes)?;

    make_ids_distinct(&mut sites, notes);
    Ok(sites)
}

fn negative(row: &Row, column: &Column) -> ReadError {
    let what = if column.role == Role::Cost { "a negative price" } else { "a loss" };
    cell_error(row, column, &format!("is {what}, and amounts cannot be negative"), "write 0 there, or delete the row")
}

/// Refuses rows that lack an amount, or says that they are left out.
fn account_for(
    incomplete: &[(&Row, &Column)],
    columns: &Columns,
    options: &TableOptions,
    notes: &mut Notes,
) -> Result<()> {
    let Some(&(row, column)) = incomplete.first() else { return Ok(()) };
    let lack = |row: &Row, column: &Column| {
        format!(
            "{} is {}",
            quoted(&column.title),
            row.cell(column.index).map_or("empty".to_owned(), |cell| quoted(&cell.text))
        )
    };
    if options.skip_incomplete {
        let describe = |(row, column): &(&Row, &Column)| format!("{}, whose {}", columns.site(row), lack(row, column));
        for one in incomplete.iter().take(MOST_TOLD) {
            notes.omission(describe(one)).at([one.0]).under(one.1);
        }
        if let Some(others @ [_, ..]) = incomplete.get(MOST_TOLD..) {
            let rows = others.iter().map(|(row, _)| *row);
            notes.omission(format!("as incomplete too: {}", columns.sites(rows.clone()))).at(rows);
        }
        return Ok(());
    }
    let describe = |(row, column): &(&Row, &Column)| format!("row {} ({})", row.number, lack(row, column));
    let others = match &incomplete[1..] {
        [] => String::new(),
        others => format!(". Also incomplete: {}", listed(others.iter().map(describe))),
    };
    let cure = format!("fill it in, or leave such rows out with `skip_incomplete`{others}");
    Err(match row.cell(column.index) {
        Some(_) => cell_error(row, column, &format!("cannot be read as a {}", column.role.word()), &cure),
        None => in_column(row_error(row.number, format!("{} is empty", quoted(&column.title)), cure), column.index),
    })
}

/// Works out the gains from a multiple, or from the rates that stand in their place.
fn derive_gains(
    sites: &mut [(&Row, Site)],
    columns: &Columns,
    multiple: Option<Amount>,
    notes: &mut Notes,
) -> Result<()> {
    let formula = match (multiple, &columns.gain) {
        (Some(multiple), _) => format!("cost / {multiple}"),
        (None, Some(Column { role: Role::Rate, .. })) => "cost × cap rate".to_owned(),
        _ => return Ok(()),
    };
    let too_long = |row: &Row| row_error(row.number, format!("{formula} has too many digits"), "round the figures");
    for (row, site) in sites.iter_mut() {
        let gain = multiple.map_or(site.cost.checked_mul(site.gain), |multiple| site.cost.checked_div(multiple));
        site.gain = gain.ok_or_else(|| too_long(row))?;
    }
    if multiple.is_none() {
        sites.iter_mut().for_each(|(_, site)| site.gain = without_noise(site.gain).unwrap_or(site.gain));
        notes.decision(format!("each gain is {formula}"));
        return Ok(());
    }
    let smallest = sites.iter().map(|(_, site)| site.gain).filter(|&gain| gain != Amount::ZERO).min();
    let least = smallest.map_or(2, |gain| decimals_for(gain, 6));
    // A decimal or two more are worth it if they make every gain exact.
    let is_exact = |decimals: &u32| sites.iter().all(|(_, site)| site.gain.rounded(*decimals) == Some(site.gain));
    let decimals = (least..=least + 2).find(is_exact).unwrap_or(least);
    for (row, site) in sites.iter_mut() {
        site.gain = site.gain.rounded(decimals).ok_or_else(|| too_long(row))?;
    }
    notes.decision(format!("each gain is {formula}, rounded to {decimals} decimals"));
    Ok(())
}

/// Numbers the second and later sites of one name: `Pharmacy (2)`.
fn make_ids_distinct(sites: &mut [(&Row, Site)], notes: &mut Notes) {
    let written = sites.iter().map(|(_, site)| site.id.clone()).collect::<HashSet<_>>();
    let mut uses = HashMap::<String, usize>::new();
    let mut renamed = Vec::new();
    for (row, site) in sites {
        let count = uses.entry(site.id.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while written.contains(&format!("{} ({count})", site.id)) {
                *count += 1;
            }
            site.id = format!("{} ({count})", site.id);
            renamed.push((*row, quoted(&site.id)));
        }
    }
    if !renamed.is_empty() {
        let told = listed(renamed.iter().map(|(row, id)| format!("row {} is {id}", row.number)));
        notes.decision(format!("names are repeated, so {told}")).at(renamed.iter().map(|(row, _)| *row));
    }
}
