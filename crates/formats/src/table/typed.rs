//! Amounts and shares as people type them into an option or a form.

use landgrab_game::{Amount, AmountError};

use super::decimal::Decimal;
use super::errors::{Result, error};
use super::number::Written;
use super::unit::{Unit, may_match};
use crate::error::ReadError;

const EXAMPLES: &str = "write one such as 250, 32.5, 1/3, 600k, 1.2M or $600,000";

/// An amount, with what was typed around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedAmount {
    amount: Amount,
    unit: Unit,
}

impl TypedAmount {
    /// Its value, with any `k` or `M` multiplied out. It is in the scenario's unit, whatever that is.
    pub fn amount(&self) -> Amount {
        self.amount
    }

    /// Why it may not be what was meant in a scenario whose amounts are in `unit`: it has a scale on top of
    /// the unit's, as `1.2M` has in `k€`, or another currency.
    pub fn warning(&self, unit: &str) -> Option<String> {
        let (theirs, amount) = (Unit::split(unit).0, self.amount);
        let currency = self.unit.currency.zip(theirs.currency).filter(|(typed, theirs)| !may_match(typed, theirs));
        let currency = currency.map(|(typed, _)| format!("{typed} is not converted"));
        let scale = self.unit.scale.and(theirs.scale).and_then(|scale| {
            let meant = amount.checked_div(10_u64.pow(scale).into())?;
            Some(format!("if you meant {meant} {unit}, write {meant}"))
        });
        let doubts = currency.into_iter().chain(scale).collect::<Vec<_>>();
        (!doubts.is_empty())
            .then(|| format!("amounts are in {unit}, so this is {amount} {unit}; {}", doubts.join("; ")))
    }
}

/// Reads `20M`, `1.2m`, `600k`, `$600,000`, `1,500,000` and `20_000`, besides all that [`Amount`] parses.
///
/// ```
/// use landgrab_formats::read_amount;
///
/// assert_eq!(read_amount("$1.2M")?.amount(), 1_200_000.into());
/// assert!(read_amount("1,200").is_err());
/// # Ok::<(), landgrab_formats::ReadError>(())
/// ```
pub fn read_amount(text: &str) -> Result<TypedAmount> {
    let text = without_underscores(text.trim());
    match text.parse() {
        Ok(amount) => return Ok(TypedAmount { amount, unit: Unit::default() }),
        Err(AmountError::Malformed) => {}
        Err(why) => return Err(ReadError::new(why.to_string())),
    }
    let is_bare =
        |written: &Written| written.label.is_empty() && written.unit.period.is_none() && !written.unit.is_percent;
    let written = Written::parse(&text, false).filter(|written| is_bare(written) && is_one_amount(&text));
    let written = written.ok_or_else(|| error("this is not an amount", EXAMPLES))?;
    if written.is_negative {
        return Err(ReadError::new(AmountError::Negative.to_string()));
    }
    if written.unit.is_mil {
        return Err(error("\"mil\" may be a thousand or a million", "write k or M"));
    }
    // A shell takes the `$1` of `$1.2M` and the `$2` of `$20M` for variables, and leaves the rest.
    if text.starts_with(['.', ',']) || text.starts_with('0') && !text.starts_with("0.") && !text.starts_with("0,") {
        return Err(error(
            "this amount seems to have lost its first digit",
            "in a shell, put an amount with $ in single quotes",
        ));
    }
    let amount =
        written.value(decimal(&written)?).and_then(|value| value.checked_mul(10_u64.pow(written.scale(None)).into()));
    let amount = amount.ok_or_else(|| ReadError::new(AmountError::TooManyDigits.to_string()))?;
    Ok(TypedAmount { amount, unit: written.unit })
}

/// Reads a share as `55%`, `0.55` or `1/3`. A bare number above 1 is refused, as it may have lost its `%`.
pub fn read_share(text: &str) -> Result<Amount> {
    let help = "write one such as 55% or 0.55";
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1), |number| (number, 100));
    // No share runs to thousands, so a comma is a decimal mark.
    let share = number.replace(',', ".").parse::<Amount>().ok().and_then(|number| number.checked_div(whole.into()));
    match share.ok_or_else(|| error("this is not a share", help))? {
        share if whole == 1 && share > 1.into() => {
            Err(error("a share without a % sign is at most 1", format!("write {share}% if that is meant")))
        }
        share => Ok(share),
    }
}

/// A table may hold `about 5k*`, `5k m` or `Price: 5`; what is typed is a number, a currency and a scale.
fn is_one_amount(text: &str) -> bool {
    let is_scale = |word: &&str| Unit::alone(word).is_some_and(|unit| unit.scale.is_some());
    let words = || text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let before = text.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or_default();
    let (lead, rest) = Unit::split(before);
    !text.contains([':', '/', '*', '~', '=', '"'])
        && words().filter(is_scale).count() <= 1
        && lead.scale.is_none()
        && rest.is_empty()
}

/// `20000` for `20_000`.
fn without_underscores(text: &str) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_between_digits = text
        .split('_')
        .zip(text.split('_').skip(1))
        .all(|(left, right)| left.ends_with(is_digit) && right.starts_with(is_digit));
    if is_between_digits { text.replace('_', "") } else { text.to_owned() }
}

/// The decimal mark of a typed number, which has no neighbours in a column to settle it.
fn decimal(written: &Written) -> Result<Decimal> {
    let (has_scale, has_comma) = (written.unit.scale.is_some(), written.has_mark(Decimal::Comma));
    let [point, comma] = Decimal::BOTH.map(|decimal| written.value(decimal).unwrap_or_default());
    match written.proof() {
        // `1,5` may be a slip, or a list of two.
        Some(Decimal::Comma) if has_comma && !written.unit.is_money() && !written.has_mark(Decimal::Point) => {
            Err(error("this is not an amount, unless the comma is a decimal mark", format!("write {comma} if so")))
        }
        Some(decimal) => Ok(decimal),
        None if !written.is_ambiguous() || written.custom(false) == Some(Decimal::Point) => Ok(Decimal::Point),
        // Nobody types three zeros as decimals; and `1.125M` has a point as `1.125` has.
        None if written.ends_with(",000") || has_scale && !has_comma && written.unit.currency.is_none() => {
            Ok(Decimal::Point)
        }
        None => Err(error(
            "this may have thousands or decimals",
            format!("write its digits as {} or as {}", point.max(comma), with_plain_decimals(point.min(comma))),
        )),
    }
}

/// A number with three decimals gets a fourth, so that it cannot be taken for thousands again.
fn with_plain_decimals(amount: Amount) -> String {
    let text = amount.to_string();
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) { text + "0" } else { text }
}
