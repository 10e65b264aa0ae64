//! From rows of data to sites, with their gains, ids and owners.

use std::collections::{HashMap, HashSet};

use landgrab_game::{Amount, Firm, Site};

use super::amounts::{Amounts, Reading, cell_error};
use super::grid::Row;
use super::header::{Column, Columns};
use super::names::Role;
use super::number::{decimals_for, without_noise};
use super::words::{self, Terms, fold, listed, quoted};
use super::{ReadError, TableOptions, row_error};

const US: Terms = Terms("us|we|our|ours|me|mine|own|j1|nosotros|nuestro|nuestra|propio|propia");
const RIVAL: Terms = Terms("rival|the rival|them|theirs|competitor|competition|j2|ellos|competidor|competencia");
/// What people write for nothing.
pub(super) const BLANK: Terms = Terms("|n a|na|n d|nan|null|none|unknown|tbd|ninguno|ninguna|desconocido");
const FREE: Terms = Terms("free|nobody|no one|available|for sale|independent|libre|nadie|disponible|independiente");

/// A site for each row that is no total, with no region yet, and the row that it came from.
pub(super) fn read<'a>(
    rows: &'a [Row],
    totals: &[bool],
    columns: &Columns,
    amounts: &Amounts,
    options: &TableOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<(&'a Row, Site)>, ReadError> {
    let mut sites: Vec<(&Row, Site)> = Vec::new();
    let mut incomplete: Vec<(&Row, &Column)> = Vec::new();
    let mut rounded: Vec<usize> = Vec::new();
    for (at, row) in rows.iter().enumerate().filter(|(at, _)| !totals[*at]) {
        let owner: Option<Firm> = columns.owner.as_ref().map_or(Ok(None), |column| owner(row, column))?;
        let mut cells: Vec<_> =
            columns.amounts().zip([amounts.costs.get(at).cloned(), amounts.gains.get(at).cloned()]).collect();
        // Nobody pays for a site that is owned already, so its price may be blank unless the gain needs it.
        let has_own_gain: bool = columns.gain.as_ref().is_some_and(|gain| gain.role == Role::Gain);
        if owner.is_some() && has_own_gain && matches!(cells[0].1, Some(Ok(Reading::Missing))) {
            cells[0].1 = Some(Ok(Reading::Exact(Amount::ZERO)));
        }
        if let Some((column, _)) = cells.iter().find(|(_, reading)| matches!(reading, Some(Ok(Reading::Missing)))) {
            incomplete.push((row, column));
            continue;
        }
        let mut figures: [Amount; 2] = [Amount::ZERO; 2];
        for ((column, reading), figure) in cells.into_iter().zip(&mut figures) {
            let reading: Option<Reading> = reading.transpose()?;
            *figure = reading.and_then(Reading::amount).ok_or_else(|| negative(row, column))?;
            if matches!(reading, Some(Reading::Rounded(_))) && rounded.last() != Some(&row.number) {
                rounded.push(row.number);
            }
        }
        let id: &str = columns.id.as_ref().map_or("", |id| row.text(id.index));
        let id: String = if id.is_empty() { format!("row {}", row.number) } else { id.to_owned() };
        let mut site = Site::new(id, figures[0], figures[1]);
        site.owner = owner;
        sites.push((row, site));
    }
    account_for(&incomplete, options, notes)?;
    if !rounded.is_empty() {
        notes.push(format!("rounded off floating-point noise in {}", words::rows(&rounded)));
    }
    derive_gains(&mut sites, columns, options.multiple, notes)?;
    remark_on_oddities(&sites, notes);
    make_ids_distinct(&mut sites, notes);
    Ok(sites)
}

fn negative(row: &Row, column: &Column) -> ReadError {
    let what: &str = if column.role == Role::Cost { "a negative price" } else { "a loss" };
    cell_error(row, column, &format!("is {what}, and amounts cannot be negative"), "write 0 there, or delete the row")
}

/// Refuses rows that lack an amount, or says that they are left out.
fn account_for(
    incomplete: &[(&Row, &Column)],
    options: &TableOptions,
    notes: &mut Vec<String>,
) -> Result<(), ReadError> {
    let Some(&(row, column)) = incomplete.first() else { return Ok(()) };
    let describe = |(row, column): &(&Row, &Column)| {
        let cell: String = row.cell(column.index).map_or("empty".to_owned(), |cell| quoted(&cell.text));
        format!("row {} ({} is {cell})", row.number, quoted(&column.title))
    };
    if options.skip_incomplete {
        notes.push(format!("left out as incomplete: {}", listed(incomplete.iter().map(describe))));
        return Ok(());
    }
    let others: String = match &incomplete[1..] {
        [] => String::new(),
        others => format!(". Also incomplete: {}", listed(others.iter().map(describe))),
    };
    let cure: String = format!("fill it in, or leave such rows out with --skip-incomplete{others}");
    Err(match row.cell(column.index) {
        Some(_) => cell_error(row, column, &format!("cannot be read as a {}", column.role.word()), &cure),
        None => row_error(row.number, format!("{} is empty", quoted(&column.title)), cure),
    })
}

/// The firm that a cell names. Nothing, if it names neither.
pub(super) fn firm(text: &str) -> Option<Firm> {
    let words: String = fold(text);
    [(US, Firm::Us), (RIVAL, Firm::Rival)].into_iter().find(|(terms, _)| terms.has(&words)).map(|(_, firm)| firm)
}

fn owner(row: &Row, column: &Column) -> Result<Option<Firm>, ReadError> {
    let text: &str = row.text(column.index);
    match firm(text) {
        None if !BLANK.has(&fold(text)) && !FREE.has(&fold(text)) => {
            Err(cell_error(row, column, "is neither firm", "write us or rival, or nothing for a site that is for sale"))
        }
        firm => Ok(firm),
    }
}

/// Works out the gains from a multiple, or from the rates that stand in their place.
fn derive_gains(
    sites: &mut [(&Row, Site)],
    columns: &Columns,
    multiple: Option<Amount>,
    notes: &mut Vec<String>,
) -> Result<(), ReadError> {
    let formula: String = match (multiple, &columns.gain) {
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
        notes.push(format!("each gain is {formula}"));
        return Ok(());
    }
    let smallest: Option<Amount> = sites.iter().map(|(_, site)| site.gain).filter(|&gain| gain != Amount::ZERO).min();
    let least: u32 = smallest.map_or(2, |gain| decimals_for(gain, 6));
    // A decimal or two more are worth it if they make every gain exact.
    let is_exact = |decimals: &u32| sites.iter().all(|(_, site)| site.gain.rounded(*decimals) == Some(site.gain));
    let decimals: u32 = (least..=least + 2).find(is_exact).unwrap_or(least);
    for (row, site) in sites.iter_mut() {
        site.gain = site.gain.rounded(decimals).ok_or_else(|| too_long(row))?;
    }
    notes.push(format!("each gain is {formula}, rounded to {decimals} decimals"));
    Ok(())
}

/// Figures that are legal, but likelier to be slips.
fn remark_on_oddities(sites: &[(&Row, Site)], notes: &mut Vec<String>) {
    let mut seen: HashSet<(&str, Amount, Amount)> = HashSet::new();
    let (mut cheap, mut repeated): (Vec<usize>, Vec<usize>) = (Vec::new(), Vec::new());
    for (row, site) in sites {
        cheap.extend((site.owner.is_none() && site.gain > site.cost).then_some(row.number));
        repeated.extend((!seen.insert((&site.id, site.cost, site.gain))).then_some(row.number));
    }
    if !cheap.is_empty() {
        notes.push(format!("check {}: one turn's gain is more than the price", words::rows(&cheap)));
    }
    if !repeated.is_empty() {
        notes.push(format!("check {}: an earlier row has the same name and figures", words::rows(&repeated)));
    }
}

/// Numbers the second and later sites of one name: `Pharmacy (2)`.
fn make_ids_distinct(sites: &mut [(&Row, Site)], notes: &mut Vec<String>) {
    let written: HashSet<String> = sites.iter().map(|(_, site)| site.id.clone()).collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut renamed: Vec<String> = Vec::new();
    for (row, site) in sites {
        let count: &mut usize = uses.entry(site.id.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while written.contains(&format!("{} ({count})", site.id)) {
                *count += 1;
            }
            site.id = format!("{} ({count})", site.id);
            renamed.push(format!("row {} is {}", row.number, quoted(&site.id)));
        }
    }
    if !renamed.is_empty() {
        notes.push(format!("names are repeated, so {}", listed(renamed)));
    }
}
