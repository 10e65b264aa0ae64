//! A header that takes more than one row: groups above it, parts below it, and units in either place.

use std::collections::HashMap;

use super::columns::Columns;
use super::grid::{Cell, Merge, Row};
use super::header::Header;
use super::limits::{NAMED_COLUMNS, SEARCHED_ROWS};
use super::names::{Name, Role};
use super::notes::Notes;
use super::number::{is_figure, is_number};
use super::unit::{self, Unit};
use super::words::{BLANK, Terms, WITHHELD, fold, quoted};

/// The words of a line such as `All amounts are in thousands`, besides its unit.
const PREAMBLE: Terms = Terms(
    "all|amounts|amount|figures|values|numbers|prices|are|is|shown|stated|expressed|unless|otherwise|noted|note|unit|\
     units|currency|cifras|importes|valores|datos|alle|angaben|betrage|werte|montants|chiffres|importi|valori|dati",
);

/// Scales that mean nothing else, even with no currency beside them.
const SURE_SCALE: Terms = Terms(
    "thousands|millions|billions|000|000s|en miles|millones|tausend|tsd|millionen|mio|milliers|milhares|milhoes|\
     migliaia|milioni",
);

/// The header at `index`, joined with the rows beside it that belong to it. The rows under it are taken from
/// `rows` and returned too.
pub(super) fn take(rows: &mut Vec<Row>, index: usize, merges: &[Merge], notes: &mut Notes) -> (Row, Vec<Row>) {
    let mut below = rows.split_off(index + 1);
    let mut header = rows.remove(index);
    let number = header.number;
    if let Some(upper) = rows.last().filter(|upper| is_upper_part(upper, &header)) {
        // What stands above a header that is complete may be a title, so only its units are trusted.
        let only_units = Header::new(&header, &below[..below.len().min(SEARCHED_ROWS)]).names_amounts();
        header = join(upper, &header, merges, only_units);
    }
    if is_lower_part(&header, &below) {
        let lower = below.remove(0);
        notes.remark(format!("row {} is part of the header", lower.number)).at([&lower]);
        header = join(&header, &lower, merges, false);
    }
    (Row { number, ..header }, below)
}

fn is_upper_part(upper: &Row, header: &Row) -> bool {
    let is_title = upper.cells.len() == 1 && upper.start() <= header.start();
    let is_near =
        upper.number + 1 == header.number || upper.cells.iter().all(|(_, cell)| Unit::alone(&cell.text).is_some());
    upper.cells.len() <= NAMED_COLUMNS && is_near && !is_title && !upper.cells.iter().any(|(_, cell)| is_figure(cell))
}

/// Whether the first of `below` has words over columns of numbers, and is no site that lacks its figures.
fn is_lower_part(header: &Row, below: &[Row]) -> bool {
    let Some((lower, rest)) = below.split_first().filter(|(lower, _)| lower.cells.len() <= NAMED_COLUMNS) else {
        return false;
    };
    let cells = || lower.cells.iter().map(|(_, cell)| cell);
    let is_data = |cell: &Cell| {
        let words = fold(&cell.text);
        is_figure(cell) || WITHHELD.occur_in(&words) || BLANK.has(&words) && Unit::alone(&cell.text).is_none()
    };
    let is_over_numbers =
        |column: usize| rest.iter().take(SEARCHED_ROWS).any(|row| row.cell(column).is_some_and(is_number));
    // Years are told from amounts by standing side by side under one name.
    let widens = lower.cells.iter().any(|(column, _)| header.cell(*column).is_none());
    let is_named = |cell: &Cell| Unit::alone(&cell.text).is_some() || !is_number(cell);
    // A site has a name where the header starts. A second row of names has none, or one such as `Name`.
    let is_part = |(column, _): &(usize, Cell)| header.cell(*column).is_none() && is_over_numbers(*column);
    let has_own_start =
        || Name::new(lower.text(lower.start())).rank(Role::Id).is_some() && lower.cells.iter().any(is_part);
    (lower.start() != header.start() || has_own_start())
        && !cells().any(is_data)
        && (widens || cells().all(is_named))
        && lower.cells.iter().any(|(column, _)| is_over_numbers(*column))
}

/// `lower`, with each name completed by the one above it.
fn join(upper: &Row, lower: &Row, merges: &[Merge], only_units: bool) -> Row {
    let across = merges.iter().filter(|merge| merge.rows.start == upper.number);
    let ends = across.map(|merge| (merge.columns.start, merge.columns.end)).collect::<HashMap<_, _>>();
    let mut joined = Row { is_joined: true, ..lower.clone() };
    for (at, (start, group)) in upper.cells.iter().enumerate().take(NAMED_COLUMNS) {
        if lower.cell(*start).is_none() {
            joined.set(*start, group.clone());
        }
        // Without merged cells to say so, a group reaches to the next, and a unit is for one column.
        let next = upper.cells.get(at + 1).map_or(usize::MAX, |(next, _)| *next);
        let spreads = merges.is_empty() && lower.cell(*start).is_some() && Unit::alone(&group.text).is_none();
        let end = ends.get(start).map_or(if spreads { next } else { start + 1 }, |&end| end.min(next));
        for (column, cell) in
            lower.cells.iter().take(NAMED_COLUMNS).filter(|(column, _)| (*start..end).contains(column))
        {
            joined.set(
                *column,
                Cell::text(&full_name(&group.text, &cell.text, only_units)).unwrap_or_else(|| cell.clone()),
            );
        }
    }
    joined
}

/// `EBITDA Margin` for `Margin` under `EBITDA`; but `Town` under `Price list` stays a town.
fn full_name(group: &str, own: &str, only_units: bool) -> String {
    let (name, full) = (Name::new(own), format!("{group} {own}"));
    if group == own {
        return own.to_owned();
    }
    if !only_units && name.role().is_none_or(|role| Name::new(&full).rank(role).is_some()) {
        return full;
    }
    let is_amount = name.role().is_none_or(|role| matches!(role, Role::Cost | Role::Gain));
    let above = Unit::alone(group)
        .or_else(|| stated_unit(group))
        .filter(|_| is_amount && name.unit.scale.is_none())
        .unwrap_or_default();
    let currency = above.currency.filter(|_| name.unit.currency.is_none());
    let period = above.period.filter(|_| name.role() == Some(Role::Gain)).map(|period| format!("per {period}"));
    let percent = above.is_percent.then(|| "%".to_owned());
    let parts =
        [unit::label(currency, above.scale.unwrap_or(0)), period, percent].into_iter().flatten().collect::<Vec<_>>();
    if parts.is_empty() { own.to_owned() } else { format!("{own} ({})", parts.join(" ")) }
}

/// The unit that a line states, as `$k`, `Amounts in thousands` and `Pipeline (€m)` do and `Gyms under $2M` does not.
fn stated_unit(text: &str) -> Option<Unit> {
    let after_in = text.rsplit_once(" in ").or(text.rsplit_once(" en ")).map(|(_, end)| end);
    let parts = text.split(['(', ')', '[', ']', ';', '–']).flat_map(|part| part.split(", ")).chain(after_in);
    [text].into_iter().chain(parts).find_map(|part| {
        let (unit, rest) = Unit::split(part);
        let words = fold(part);
        // `Annex (B)`, `Gyms in Mill` and `Listings (1,000)` state no scale.
        let is_sure =
            unit.scale.is_none() || unit.currency.is_some() || SURE_SCALE.occur_in(&words) && words != "1 000";
        (unit != Unit::default() && is_sure && rest.split_whitespace().all(|word| PREAMBLE.has(word))).then_some(unit)
    })
}

/// Takes the units from the first of `below` and removes it, if units are all it has where the amounts belong.
pub(super) fn take_row_of_units(columns: &mut Columns, below: &mut Vec<Row>, notes: &mut Notes) {
    let Some(row) = below.first() else { return };
    let cells = columns.amounts().map(|column| row.cell(column.index)).collect::<Vec<_>>();
    let is_unit = |cell: &&Cell| Unit::alone(&cell.text).is_some() && !is_figure(cell);
    let is_blank = |cell: &Cell| BLANK.has(&fold(&cell.text));
    if !cells.iter().flatten().any(is_unit) || !cells.iter().flatten().all(|cell| is_unit(cell) || is_blank(cell)) {
        return;
    }
    for column in columns.amounts_mut() {
        column.name.unit = column.name.unit.or(Unit::split(row.text(column.index)).0);
    }
    let row = below.remove(0);
    notes.remark(format!("row {} gives the columns' units", row.number)).at([&row]);
}

/// Gives the scale that a title or a footnote states to the columns of money, unless one has its own.
pub(super) fn take_stated_scale(columns: &mut Columns, above: &[Row], below: &[Row], notes: &mut Notes) {
    let lines = above.iter().chain(below.iter().rev().take(SEARCHED_ROWS)).filter(|row| row.cells.len() == 1);
    let mut stated = lines.map(|row| row.text(row.start())).filter_map(|text| Some((text, stated_unit(text)?)));
    let Some((text, unit)) = stated.find(|(_, unit)| unit.scale.is_some()) else { return };
    if columns.amounts().all(|column| column.name.unit.scale.is_some()) {
        return;
    }
    for column in columns.amounts_mut().filter(|column| column.role != Role::Rate) {
        if !column.name.unit.is_money() || column.name.unit.scale.is_none() && unit.currency.is_none() {
            column.name.unit = column.name.unit.or(Unit { period: None, is_percent: false, ..unit });
            notes
                .decision(format!("{} has the scale that the line {} states", quoted(&column.title), quoted(text)))
                .under(column);
        }
    }
}
