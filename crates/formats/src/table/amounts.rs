//! Reading the columns of amounts together: which decimal mark they have, and what each cell is worth.

use landgrab_game::Amount;

use super::columns::{Column, Columns, cell_error};
use super::decimal::Decimal;
use super::errors::Result;
use super::grid::Row;
use super::money::{self, Numbers};
use super::names::Role;
use super::notes::Notes;
use super::number::{Written, without_noise};
use super::options::TableOptions;
use super::words::quoted;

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
pub(super) type Readings = Vec<Result<Reading>>;

/// The amounts of a table.
pub(super) struct Amounts {
    pub costs: Readings,
    /// Gains, or rates as shares of 1. Empty without such a column.
    pub gains: Readings,
    pub unit: Option<String>,
    /// How many of the periods that the gains are for make a year.
    pub periods: u32,
}

pub(super) fn read(
    rows: &[Row],
    columns: &Columns,
    options: &TableOptions,
    is_comma_separated: bool,
    notes: &mut Notes,
) -> Result<Amounts> {
    let all = columns.amounts().map(|column| Numbers::new(column, columns, rows)).collect::<Vec<_>>();
    let (scale, unit) = money::unit(&all, columns, options.unit.as_deref(), notes)?;
    let is_continental = columns.amounts().any(|column| column.name.is_continental());
    let style = Style { decimal: options.decimal, scale, is_comma_separated, is_continental };
    let periods = all.get(1).map_or(Ok(1), |gains| money::periods(gains, notes))?;
    let all = all.into_iter().map(Marked::new).collect::<Vec<_>>();
    let mut readings = all.iter().map(|marked| marked.read(&all, columns, style, notes));
    let (costs, gains) = (readings.next().transpose()?, readings.next().transpose()?);
    Ok(Amounts { costs: costs.unwrap_or_default(), gains: gains.unwrap_or_default(), unit, periods })
}

/// How the whole table is to be read.
#[derive(Clone, Copy)]
struct Style {
    decimal: Option<Decimal>,
    scale: u32,
    is_continental: bool,
    is_comma_separated: bool,
}

/// A column's numbers, with the first cell that proves each decimal mark.
struct Marked<'a> {
    column: &'a Column,
    numbers: Numbers<'a>,
    /// Among the numbers that have a scale or are rates, and among those written out in full.
    proofs: [[Option<&'a Row>; 2]; 2],
}

impl<'a> Marked<'a> {
    fn new(numbers: Numbers<'a>) -> Marked<'a> {
        let mut proofs = [[None; 2]; 2];
        for (row, written) in numbers.iter() {
            let in_full = written.unit.scale.is_none() && numbers.column.role != Role::Rate;
            if let Some(decimal) = written.proof() {
                proofs[usize::from(in_full)][decimal as usize].get_or_insert(row);
            }
        }
        Marked { column: numbers.column, numbers, proofs }
    }

    fn proofs(&self, in_full: bool) -> [Option<&'a Row>; 2] {
        self.proofs[usize::from(in_full)]
    }

    fn read(&self, all: &[Marked], columns: &Columns, style: Style, notes: &mut Notes) -> Result<Readings> {
        if let ([Some(point), Some(comma)], None) = (self.proofs(true), style.decimal) {
            let (early, late) = if point.number < comma.number { (point, comma) } else { (comma, point) };
            let other = format!("{} in row {}", quoted(early.text(self.column.index)), early.number);
            let problem = format!("uses points and commas the other way round from {other}");
            return Err(cell_error(late, self.column, &problem, "retype one of them"));
        }
        let agreed = |columns: &[Marked], in_full: bool| -> Option<Decimal> {
            let proved = |side: usize| columns.iter().any(|marked| marked.proofs(in_full)[side].is_some());
            (proved(0) != proved(1)).then(|| Decimal::BOTH[usize::from(proved(1))])
        };
        let sure = agreed(std::slice::from_ref(self), true).or(agreed(all, true));
        // Where commas part the cells, `"400,000"` is a round sum and not 400 to three decimals.
        let is_round = |Marked { numbers, .. }: &Marked| {
            numbers.column.name.unit.scale.is_none() && numbers.iter().any(|(_, written)| written.ends_with(",000"))
        };
        let is_english = style.is_comma_separated && !style.is_continental && all.iter().any(is_round);
        let hinted = agreed(all, false).or(is_english.then_some(Decimal::Point));
        // Thousands that another cell proves need no remark; other readings get one for the column.
        let mut has_said = style.decimal.is_some() || self.column.role == Role::Rate;
        let mut readings = Vec::with_capacity(self.numbers.rows.len());
        for (row, written) in self.numbers.rows.iter().zip(&self.numbers.written) {
            let Some(written) = written else {
                readings.push(Ok(Reading::Missing));
                continue;
            };
            let decimal = style.decimal.or(written.proof()).or(sure).or(self.infer(written, hinted, style));
            if let Some(value) = decimal.and_then(|decimal| written.value(decimal))
                && written.is_ambiguous()
                && sure.is_none_or(|sure| written.has_mark(sure))
                && !std::mem::replace(&mut has_said, true)
            {
                let cell = quoted(row.text(self.column.index));
                notes
                    .decision(format!("the digits of {cell}, for {}, are read as {value}", columns.site(row)))
                    .at([row])
                    .under(self.column);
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
        let plain = (!written.is_ambiguous()).then_some(Decimal::Point);
        // In English, `1.125M` is never 1,125 million.
        let is_millions = written.unit.scale >= Some(6) && written.unit.currency.is_none() && !style.is_continental;
        let millions = (is_millions && written.has_mark(Decimal::Point)).then_some(Decimal::Point);
        plain.or(hinted).or(millions).or(written.custom(self.column.name.unit.scale.is_some()))
    }

    fn reading(&self, row: &Row, written: &Written, decimal: Option<Decimal>, style: Style) -> Result<Reading> {
        let refuse = |problem: &str, help: &str| cell_error(row, self.column, problem, help);
        let unit = written.unit.or(self.column.name.unit);
        let too_long = || refuse("has too many digits to compute with exactly", "correct it");
        let Some(decimal) = decimal else {
            let [point, comma] = Decimal::BOTH.map(|decimal| written.value(decimal).unwrap_or_default());
            let help = format!("give `decimal = point` to read it as {point}, or `decimal = comma` for {comma}");
            let doubt = refuse("may have thousands or decimals", &help);
            return if written.is_negative { Ok(Reading::Negative) } else { Err(doubt) };
        };
        if !written.fits(decimal) {
            return Err(refuse(&format!("is not written with a decimal {decimal}"), "retype it, or change `decimal`"));
        }
        if self.column.role == Role::Cost && written.unit.period.is_some() {
            return Ok(Reading::Missing);
        }
        if unit.is_percent && self.column.role != Role::Rate {
            let help = "if it is the gain over the price, call the column \"Cap rate\"";
            return Err(refuse("is a percentage, not an amount", help));
        }
        if unit.is_mil && !style.is_continental {
            return Err(refuse("may be thousands (the Spanish \"mil\") or millions", "write k or M"));
        }
        let value = written.value(decimal).ok_or_else(too_long)?;
        let clean = without_noise(value);
        let factor = match self.column.role {
            Role::Rate => Some(1.into()),
            _ => Amount::ratio(10u128.pow(written.scale(self.column.name.unit.scale)), 10u128.pow(style.scale)),
        };
        let value = factor.and_then(|factor| clean.unwrap_or(value).checked_mul(factor)).ok_or_else(too_long)?;
        Ok(match clean {
            _ if written.is_negative && value != Amount::ZERO => Reading::Negative,
            Some(_) => Reading::Rounded(value),
            None => Reading::Exact(value),
        })
    }

    /// Rates as shares of 1. Without a `%` sign, 0.072 and 7.2 are both 7.2%, and must not be mixed.
    fn shares(&self, mut readings: Readings, notes: &mut Notes) -> Result<Readings> {
        let (one, hundred) = (Amount::from(1), Amount::from(100));
        let mut bare_is_percent = None;
        for ((row, written), reading) in self.numbers.rows.iter().zip(&self.numbers.written).zip(&mut readings) {
            let (Some(written), Ok(Reading::Exact(rate) | Reading::Rounded(rate))) = (written, &mut *reading) else {
                continue;
            };
            let is_percent = written.unit.is_percent || *rate >= one;
            let is_bare = !written.unit.is_percent && *rate != Amount::ZERO;
            if *rate > hundred && is_bare || written.unit.currency.is_some() {
                *reading =
                    Err(cell_error(row, self.column, "is no cap rate", "if it is a gain, call the column \"Gain\""));
            } else if is_bare && *bare_is_percent.get_or_insert(is_percent) != is_percent {
                let problem = "mixes percentages with shares of 1";
                return Err(cell_error(row, self.column, problem, "write each rate with a % sign"));
            } else if is_percent {
                *rate = rate.checked_div(hundred).unwrap_or_default();
            }
        }
        let example = |is_percent: bool| if is_percent { "7.2" } else { "0.072" };
        if let Some(way) = bare_is_percent {
            notes.decision(format!("a cap rate such as {} is read as 7.2%", example(way))).under(self.column);
        }
        Ok(readings)
    }
}
