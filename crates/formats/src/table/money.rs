//! What the columns of amounts are counted in: their currency, scale and period.

use super::columns::{Column, Columns, cell_error};
use super::errors::{Result, error, row_error};
use super::grid::Row;
use super::names::{Name, Role};
use super::notes::Notes;
use super::number::Written;
use super::unit::{self, Unit, may_match, stands_for};
use super::words::{BLANK, Terms, fold, quoted};

/// Words that make a number one end of a range.
const BOUNDS: Terms =
    Terms("from|up to|under|over|above|below|than|min|max|desde|hasta|mas|menos|ab|bis|partir|partire");

const ONE_CURRENCY: &str = "convert them to one currency";

/// A column's numbers as written, one place for each row.
pub(super) struct Numbers<'a> {
    pub column: &'a Column,
    pub rows: &'a [Row],
    pub written: Vec<Option<Written>>,
}

impl<'a> Numbers<'a> {
    pub fn new(column: &'a Column, columns: &Columns, rows: &'a [Row]) -> Numbers<'a> {
        // `Revenue: $1M` among the cash flows is not one of them, and `from $100k` is not a price.
        let belongs = |written: &Written| {
            let is_title = |word: &str| column.name.words.split(' ').any(|own| own == word);
            written.label.is_empty()
                || written.label.split(' ').all(is_title)
                || !BOUNDS.occur_in(&written.label) && Name::new(&written.label).rank(column.role).is_some()
        };
        let applies = |name: &Name| {
            let subject = name.subject();
            column.role != Role::Rate && subject.is_none_or(|role| role == column.role)
        };
        let units = columns.units.iter().filter(|(_, name)| applies(name)).map(|(index, _)| *index).collect::<Vec<_>>();
        let read = |row: &Row| {
            let mut written = Written::of(row.cell(column.index)?).filter(belongs)?;
            units.iter().for_each(|&index| written.unit = with_row_unit(written.unit, row.text(index), column));
            Some(written)
        };
        Numbers { column, rows, written: rows.iter().map(read).collect() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a Row, &Written)> {
        self.rows.iter().zip(&self.written).filter_map(|(row, written)| Some((row, written.as_ref()?)))
    }
}

/// A cell's unit, completed by what its row says. A header that names a currency holds converted amounts.
fn with_row_unit(own: Unit, text: &str, column: &Column) -> Unit {
    let mut stated = Unit::split(text).0;
    stated.currency = stated.currency.filter(|_| column.name.unit.currency.is_none());
    stated.period = stated.period.filter(|_| column.role != Role::Cost);
    Unit { currency: stated.currency.or(own.currency), ..own.or(Unit { is_percent: false, ..stated }) }
}

/// The power of ten that amounts are counted in, and the label of their unit: `given`, if the table allows it.
pub(super) fn unit(
    all: &[Numbers],
    columns: &Columns,
    given: Option<&str>,
    notes: &mut Notes,
) -> Result<(u32, Option<String>)> {
    let money = all.iter().filter(|numbers| numbers.column.role != Role::Rate).collect::<Vec<_>>();
    if money.iter().any(|numbers| numbers.column.name.unit.currency.is_none()) {
        columns
            .units
            .iter()
            .filter(|(_, name)| name.is_currency())
            .try_for_each(|(index, _)| check_currencies(money[0], *index))?;
    }
    let (currency, scale) = (currency(&money)?, scale(&money, notes)?);
    let own = unit::label(currency, scale);
    let Some(label) = given else { return Ok((scale, own)) };
    let given = Unit::split(label).0;
    let says_scale = own.is_some()
        || money.iter().any(|numbers| {
            numbers.column.name.unit.scale.is_some() || numbers.iter().any(|(_, written)| written.unit.scale.is_some())
        });
    let is_other_currency = match (currency, given.currency) {
        (Some(own), Some(given)) => !may_match(own, given),
        (own, _) => own.is_some() && given.scale.is_none(),
    };
    if is_other_currency || says_scale && given.scale.unwrap_or(0) != scale {
        let own = own.map_or("written out in full".to_owned(), |own| format!("in {own}"));
        let cause = format!("the table's amounts are {own}, and `unit` says {}", quoted(label));
        return Err(error(cause, "it is a label and converts nothing, so leave it out, or correct the table"));
    }
    Ok((scale, Some(label.to_owned())))
}

/// Refuses a column of currencies that has two, even ones that are not known here.
fn check_currencies(costs: &Numbers, index: usize) -> Result<()> {
    let mut named = costs
        .iter()
        .map(|(row, _)| (row, row.text(index)))
        .filter(|(_, text)| Unit::alone(text).is_some() || !BLANK.has(&fold(text)));
    let Some((first_row, first)) = named.next() else { return Ok(()) };
    let differs = |text: &str| match (Unit::split(first).0.currency, Unit::split(text).0.currency) {
        (Some(one), Some(other)) => one != other,
        _ => fold(first) != fold(text),
    };
    named.find(|(_, text)| *text != first && differs(text)).map_or(Ok(()), |(row, other)| {
        let problem =
            format!("the currency is {} here, and {} in row {}", quoted(other), quoted(first), first_row.number);
        Err(row_error(row.number, problem, "convert the amounts to one currency"))
    })
}

/// The one currency that headers and cells name, if they name any.
fn currency(columns: &[&Numbers]) -> Result<Option<&'static str>> {
    let mut named = columns.iter().flat_map(|numbers| {
        let header = numbers.column.name.unit.currency;
        // Under `Price (CAD)`, a `$` is Canadian.
        let is_local = move |sign: &str| {
            columns
                .iter()
                .filter_map(|other| header.or(other.column.name.unit.currency))
                .any(|code| stands_for(sign, code))
        };
        let cells = numbers.iter().filter_map(|(row, written)| Some((written.unit.currency?, Some(row))));
        let cells = cells.filter(move |(sign, _)| !is_local(sign));
        header.map(|currency| (currency, None)).into_iter().chain(cells).map(move |(name, row)| (name, row, numbers))
    });
    let Some((first, ..)) = named.next() else { return Ok(None) };
    let Some((other, row, numbers)) = named.find(|(currency, ..)| *currency != first) else { return Ok(Some(first)) };
    let problem = format!("in {other}, while other amounts are in {first}");
    let Some(row) = row else {
        return Err(error(format!("{} is {problem}", quoted(&numbers.column.title)), ONE_CURRENCY));
    };
    Err(match row.cell(numbers.column.index).and_then(|cell| cell.format?.unit.currency) {
        Some(_) => cell_error(
            row,
            numbers.column,
            &format!("is formatted {problem}"),
            &format!("{ONE_CURRENCY}, or correct the format"),
        ),
        None => cell_error(row, numbers.column, &format!("is {problem}"), ONE_CURRENCY),
    })
}

/// The power of ten that amounts are counted in: the headers' if they agree, and otherwise none.
fn scale(columns: &[&Numbers], notes: &mut Notes) -> Result<u32> {
    let scale_of = |numbers: &Numbers| numbers.column.name.unit.scale;
    let Some(scaled) = columns.iter().find(|numbers| scale_of(numbers).is_some()) else { return Ok(0) };
    let Some(other) = columns.iter().find(|numbers| scale_of(numbers) != scale_of(scaled)) else {
        return Ok(scale_of(scaled).unwrap_or(0));
    };
    let (one, two) = (quoted(&scaled.column.title), quoted(&other.column.title));
    // A currency that only a format adds says nothing of the scale: whole columns are formatted at once.
    let says_unit = |(row, written): (&Row, &Written)| {
        let is_typed = row.cell(other.column.index).is_some_and(|cell| cell.format.is_none());
        written.unit.scale.is_some() || written.unit.currency.is_some() && is_typed
    };
    if !other.column.name.unit.is_money() && !other.iter().all(says_unit) {
        let cause = format!("{one} has a scale, and {two} does not say whether it has the same");
        return Err(error(cause, "write a unit such as (k€) or (€) in both headers"));
    }
    notes.decision(format!(
        "{one} and {two} differ in scale, so all amounts, with the cash and the target, are in full"
    ));
    Ok(0)
}

/// How many of the gains' period make a year. Monthly and yearly gains cannot be added, and a gain with no
/// period is taken to be yearly.
pub(super) fn periods(gains: &Numbers, notes: &mut Notes) -> Result<u32> {
    let usual = gains.column.name.unit.period.unwrap_or("year");
    let period = |written: &Written| written.unit.period.unwrap_or(usual);
    let Some(first) = gains.iter().next().map(|(_, written)| period(written)) else { return Ok(1) };
    if let Some((row, other)) = gains.iter().find(|(_, written)| period(written) != first) {
        let problem = format!("is for a {}, and the rows above for a {first}", period(other));
        return Err(cell_error(row, gains.column, &problem, "convert the gains to one period"));
    }
    if first != "year" {
        notes.decision(format!("gains are for a {first}, so a turn is a {first}"));
        notes.remark(format!("a report calls a turn a year, unless its `period` is {first}"));
    }
    Ok(match first {
        "week" => 52,
        "month" => 12,
        "quarter" => 4,
        _ => 1,
    })
}
