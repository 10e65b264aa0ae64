//! Reading the columns of amounts together: their decimal mark, currency, scale and period.

use landgrab_game::Amount;

use super::grid::Row;
use super::header::{Column, Columns};
use super::names::{Name, Role};
use super::number::{Written, without_noise};
use super::unit::{self, Unit};
use super::words::{Terms, quoted};
use super::{Decimal, ReadError, error, row_error};

/// What a cell holds where an amount belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// No one number that is surely this column's.
    Missing,
    Negative,
    Exact(Amount),
    /// An amount, once float noise is taken off.
    Rounded(Amount),
}

impl Reading {
    pub fn amount(self) -> Option<Amount> {
        match self {
            Reading::Exact(amount) | Reading::Rounded(amount) => Some(amount),
            Reading::Missing | Reading::Negative => None,
        }
    }
}

/// A reading for each row, or why there is none. An error matters only in a row that is kept.
pub(super) type Readings = Vec<Result<Reading, ReadError>>;

/// The amounts of a table.
pub(super) struct Amounts {
    pub costs: Readings,
    /// Gains, or rates as shares of 1. Empty without such a column.
    pub gains: Readings,
    pub unit: Option<String>,
}

pub(super) fn read(
    rows: &[Row],
    columns: &Columns,
    decimal: Option<Decimal>,
    is_comma_separated: bool,
    notes: &mut Vec<String>,
) -> Result<Amounts, ReadError> {
    let all: Vec<Numbers> = columns.amounts().map(|column| Numbers::new(column, rows)).collect();
    let money: Vec<&Numbers> = all.iter().filter(|numbers| numbers.column.role != Role::Rate).collect();
    let currency: Option<&str> = currency(&money)?;
    let scale: u32 = scale(&money, notes)?;
    let style = Style {
        decimal,
        scale,
        is_comma_separated,
        is_spanish: columns.amounts().any(|column| column.name.is_spanish()),
    };
    let mut readings: Vec<Readings> = Vec::new();
    for numbers in &all {
        numbers.check_period(notes)?;
        readings.push(numbers.read(&all, style, notes)?);
    }
    let mut readings = readings.into_iter();
    let (costs, gains) = (readings.next().unwrap_or_default(), readings.next().unwrap_or_default());
    Ok(Amounts { costs, gains, unit: unit::label(currency, scale) })
}

/// The one currency that headers and cells name, if they name any.
fn currency(columns: &[&Numbers]) -> Result<Option<&'static str>, ReadError> {
    let mut named = columns.iter().flat_map(|numbers| {
        let header: Option<&str> = numbers.column.name.unit.currency;
        // Under `Price (CAD)`, a `$` is Canadian.
        let is_local = move |sign: &str| sign == "$" && header.is_some_and(|code| code.is_ascii());
        let cells = numbers.iter().filter_map(|(row, written)| Some((written.unit.currency?, Some(row))));
        let cells = cells.filter(move |(sign, _)| !is_local(sign));
        header.map(|currency| (currency, None)).into_iter().chain(cells).map(move |(name, row)| (name, row, numbers))
    });
    let Some((first, ..)) = named.next() else { return Ok(None) };
    let Some((other, row, numbers)) = named.find(|(currency, ..)| *currency != first) else { return Ok(Some(first)) };
    let problem: String = format!("is in {other}, while other amounts are in {first}");
    let help: &str = "convert them to one currency";
    Err(row.map_or_else(
        || error(format!("{} {problem}", quoted(&numbers.column.title)), help),
        |row| cell_error(row, numbers.column, &problem, help),
    ))
}

/// The power of ten that amounts are counted in: the headers' if they agree, and otherwise none.
fn scale(columns: &[&Numbers], notes: &mut Vec<String>) -> Result<u32, ReadError> {
    let scale_of = |numbers: &Numbers| numbers.column.name.unit.scale;
    let Some(scaled) = columns.iter().find(|numbers| scale_of(numbers).is_some()) else { return Ok(0) };
    let Some(other) = columns.iter().find(|numbers| scale_of(numbers) != scale_of(scaled)) else {
        return Ok(scale_of(scaled).unwrap_or(0));
    };
    let (one, two) = (quoted(&scaled.column.title), quoted(&other.column.title));
    let says_unit = |unit: Unit| unit.scale.is_some() || unit.currency.is_some();
    if !says_unit(other.column.name.unit) && !other.iter().all(|(_, written)| says_unit(written.unit)) {
        let cause: String = format!("{one} has a scale, and {two} does not say whether it has the same");
        return Err(error(cause, "write a unit such as (k€) or (€) in both headers"));
    }
    notes.push(format!("{one} and {two} differ in scale, so both are multiplied out; give cash and target in full"));
    Ok(0)
}

/// An error about one cell: `"Price" holds "N/A", which …`.
pub(super) fn cell_error(row: &Row, column: &Column, problem: &str, help: &str) -> ReadError {
    let title: String = quoted(&column.title);
    row_error(row.number, format!("{title} holds {}, which {problem}", quoted(row.text(column.index))), help)
}

/// How the whole table is to be read.
#[derive(Clone, Copy)]
struct Style {
    decimal: Option<Decimal>,
    scale: u32,
    is_spanish: bool,
    is_comma_separated: bool,
}

/// A column's numbers as written, one place for each row.
struct Numbers<'a> {
    column: &'a Column,
    rows: &'a [Row],
    written: Vec<Option<Written>>,
}

impl<'a> Numbers<'a> {
    fn new(column: &'a Column, rows: &'a [Row]) -> Numbers<'a> {
        // `Revenue: $1M` among the cash flows is not one of them, and `from $100k` is not a price.
        let belongs = |written: &Written| {
            let is_title = |word: &str| column.name.words.split(' ').any(|own| own == word);
            let is_bound: bool = BOUNDS.occur_in(&written.label);
            written.label.is_empty()
                || written.label.split(' ').all(is_title)
                || !is_bound && Name::new(&written.label).rank(column.role).is_some()
        };
        let written = rows.iter().map(|row| row.cell(column.index).and_then(Written::parse).filter(belongs));
        Numbers { column, rows, written: written.collect() }
    }

    fn iter(&self) -> impl Iterator<Item = (&'a Row, &Written)> {
        self.rows.iter().zip(&self.written).filter_map(|(row, written)| Some((row, written.as_ref()?)))
    }

    /// Monthly and yearly gains cannot be added. A gain with no period is taken to be yearly.
    fn check_period(&self, notes: &mut Vec<String>) -> Result<(), ReadError> {
        let usual: &str = self.column.name.unit.period.unwrap_or("year");
        let period = |written: &Written| written.unit.period.unwrap_or(usual);
        if self.column.role == Role::Cost {
            return Ok(());
        }
        let Some((_, first)) = self.iter().next() else { return Ok(()) };
        if let Some((row, other)) = self.iter().find(|(_, written)| period(written) != period(first)) {
            let problem: String = format!("is for a {}, and the rows above for a {}", period(other), period(first));
            return Err(cell_error(row, self.column, &problem, "convert the gains to one period"));
        }
        if period(first) != "year" {
            notes.push(format!(
                "gains are for a {0}, so a turn is a {0}; give `report` its --period to match",
                period(first)
            ));
        }
        Ok(())
    }

    /// The first cell that proves each decimal mark, among those written out in full or among the others.
    fn proofs(&self, in_full: bool) -> [Option<&'a Row>; 2] {
        let counts = |written: &Written| in_full == (written.unit.scale.is_none() && self.column.role != Role::Rate);
        Decimal::BOTH.map(|decimal| {
            self.iter().find(|(_, written)| counts(written) && written.proof() == Some(decimal)).map(|(row, _)| row)
        })
    }

    fn read(&self, all: &[Numbers], style: Style, notes: &mut Vec<String>) -> Result<Readings, ReadError> {
        if let ([Some(point), Some(comma)], None) = (self.proofs(true), style.decimal) {
            let (early, late) = if point.number < comma.number { (point, comma) } else { (comma, point) };
            let other: String = format!("{} in row {}", quoted(early.text(self.column.index)), early.number);
            let problem: String = format!("uses points and commas the other way round from {other}");
            return Err(cell_error(late, self.column, &problem, "retype one of them"));
        }
        let agreed = |columns: &[Numbers], in_full: bool| -> Option<Decimal> {
            let proved = |side: usize| columns.iter().any(|numbers| numbers.proofs(in_full)[side].is_some());
            (proved(0) != proved(1)).then(|| Decimal::BOTH[usize::from(proved(1))])
        };
        let sure: Option<Decimal> = agreed(std::slice::from_ref(self), true).or(agreed(all, true));
        // Where commas part the cells, `"400,000"` is a round sum and not 400 to three decimals.
        let is_round = |numbers: &Numbers| {
            numbers.column.name.unit.scale.is_none() && numbers.iter().any(|(_, written)| written.ends_with(",000"))
        };
        let is_english: bool = style.is_comma_separated && !style.is_spanish && all.iter().any(is_round);
        let hinted: Option<Decimal> = agreed(all, false).or(is_english.then_some(Decimal::Point));
        // Thousands that another cell proves need no remark; other readings get one for the column.
        let mut has_said: bool = style.decimal.is_some() || self.column.role == Role::Rate;
        let mut readings: Readings = Vec::with_capacity(self.rows.len());
        for (row, written) in self.rows.iter().zip(&self.written) {
            let Some(written) = written else {
                readings.push(Ok(Reading::Missing));
                continue;
            };
            let decimal: Option<Decimal> =
                style.decimal.or(written.proof()).or(sure).or(self.infer(written, hinted, style));
            if let Some(value) = decimal.and_then(|decimal| written.value(decimal))
                && written.is_ambiguous()
                && sure.is_none_or(|sure| written.has_mark(sure))
                && !std::mem::replace(&mut has_said, true)
            {
                let cell: String = quoted(row.text(self.column.index));
                notes.push(format!("the digits of {cell} in row {} are read as {value}; see --decimal", row.number));
            }
            readings.push(self.reading(row, written, decimal, style));
        }
        if self.column.role == Role::Rate { self.shares(readings, notes) } else { Ok(readings) }
    }

    /// The decimal mark of a number that no cell written in full settles. People type `1.2M` and
    /// `400.000` in one column, so a hint from the first kind may make thousands but never decimals.
    fn infer(&self, written: &Written, hinted: Option<Decimal>, style: Style) -> Option<Decimal> {
        if self.column.role == Role::Rate {
            // No rate runs to thousands.
            return Some(if written.has_mark(Decimal::Comma) { Decimal::Comma } else { Decimal::Point });
        }
        let hinted = hinted.filter(|&decimal| written.unit.scale.is_some() || !written.has_mark(decimal));
        let plain: Option<Decimal> = (!written.is_ambiguous()).then_some(Decimal::Point);
        // In English, `1.125M` is never 1,125 million.
        let is_millions: bool = written.unit.scale >= Some(6) && written.unit.currency.is_none() && !style.is_spanish;
        let millions: Option<Decimal> = (is_millions && written.has_mark(Decimal::Point)).then_some(Decimal::Point);
        plain.or(hinted).or(millions).or(written.custom(self.column.name.unit.scale.is_some()))
    }

    fn reading(
        &self,
        row: &Row,
        written: &Written,
        decimal: Option<Decimal>,
        style: Style,
    ) -> Result<Reading, ReadError> {
        let refuse = |problem: &str, help: &str| cell_error(row, self.column, problem, help);
        let unit: Unit = written.unit.or(self.column.name.unit);
        let too_long = || refuse("has too many digits to compute with exactly", "correct it");
        let Some(decimal) = decimal else {
            let [point, comma] = Decimal::BOTH.map(|decimal| written.value(decimal).unwrap_or_default());
            let help: String = format!("give --decimal point to read it as {point}, or --decimal comma for {comma}");
            let doubt: ReadError = refuse("may have thousands or decimals", &help);
            return if written.is_negative { Ok(Reading::Negative) } else { Err(doubt) };
        };
        if !written.fits(decimal) {
            return Err(refuse(&format!("is not written with a decimal {decimal}"), "retype it, or change --decimal"));
        }
        if self.column.role == Role::Cost && written.unit.period.is_some() {
            return Ok(Reading::Missing);
        }
        if unit.is_percent && self.column.role != Role::Rate {
            let help: &str = "if it is the gain over the price, call the column \"Cap rate\"";
            return Err(refuse("is a percentage, not an amount", help));
        }
        if unit.is_mil && !style.is_spanish {
            return Err(refuse("may be thousands (the Spanish \"mil\") or millions", "write k or M"));
        }
        let value: Amount = written.value(decimal).ok_or_else(too_long)?;
        let clean: Option<Amount> = without_noise(value);
        let factor = match self.column.role {
            Role::Rate => Some(1.into()),
            _ => Amount::ratio(10u128.pow(unit.scale.unwrap_or(0)), 10u128.pow(style.scale)),
        };
        let value: Amount =
            factor.and_then(|factor| clean.unwrap_or(value).checked_mul(factor)).ok_or_else(too_long)?;
        Ok(match clean {
            _ if written.is_negative && value != Amount::ZERO => Reading::Negative,
            Some(_) => Reading::Rounded(value),
            None => Reading::Exact(value),
        })
    }

    /// Rates as shares of 1. Without a `%` sign, 0.072 and 7.2 are both 7.2%, and must not be mixed.
    fn shares(&self, mut readings: Readings, notes: &mut Vec<String>) -> Result<Readings, ReadError> {
        let (one, hundred) = (Amount::from(1), Amount::from(100));
        let mut bare_is_percent: Option<bool> = None;
        for ((row, written), reading) in self.rows.iter().zip(&self.written).zip(&mut readings) {
            let (Some(written), Ok(Reading::Exact(rate) | Reading::Rounded(rate))) = (written, &mut *reading) else {
                continue;
            };
            let is_percent: bool = written.unit.is_percent || *rate >= one;
            let is_bare: bool = !written.unit.is_percent && *rate != Amount::ZERO;
            if *rate > hundred && is_bare || written.unit.currency.is_some() {
                *reading =
                    Err(cell_error(row, self.column, "is no cap rate", "if it is a gain, call the column \"Gain\""));
            } else if is_bare && *bare_is_percent.get_or_insert(is_percent) != is_percent {
                let problem: &str = "mixes percentages with shares of 1";
                return Err(cell_error(row, self.column, problem, "write each rate with a % sign"));
            } else if is_percent {
                *rate = rate.checked_div(hundred).unwrap_or_default();
            }
        }
        let example = |is_percent: bool| if is_percent { "7.2" } else { "0.072" };
        notes.extend(bare_is_percent.map(|way| format!("a cap rate such as {} is read as 7.2%", example(way))));
        Ok(readings)
    }
}

/// Words that make a number one end of a range.
const BOUNDS: Terms = Terms("from|up to|under|over|above|below|than|min|max|desde|hasta|mas|menos");
