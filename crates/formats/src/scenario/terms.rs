//! The values that make sense for each deal term and label.

use std::ops::RangeInclusive;

use landgrab_game::{Amount, Location, MAX_FROM_TURN};

use super::field::{Field, text};
use crate::error::{ReadError, quoted};

/// A turn with one of these numbers is taken to be a calendar year.
pub(crate) const YEARS: RangeInclusive<u64> = 1900..=2199;

pub(super) fn start_year(field: Field) -> Result<Option<u64>, ReadError> {
    let wrong = |year| (format!("start_year is {year}"), "write the year of the first turn in full, as 2027".into());
    field.checked(field.count()?, |year| (1000..=9999).contains(&year), wrong)
}

pub(super) fn max_deals(field: Field) -> Result<Option<u64>, ReadError> {
    let help = "write 1 or more, or leave the key out for no limit";
    field.checked(
        field.count()?,
        |most| most > 0,
        |_| ("max_deals is 0, so the firm could never buy".into(), help.into()),
    )
}

pub(super) fn reinvest(field: Field) -> Result<Option<Amount>, ReadError> {
    const HELP: &str = "write a share from 0 to 1, as 0.55 for 55%";
    let share = field.amount().map_err(|error| error.with_help(HELP))?;
    field.checked(
        share,
        |share| share <= 1.into(),
        |share| (format!("reinvest is {share}, which is above 1"), HELP.into()),
    )
}

pub(super) fn need(field: Field, size: usize) -> Result<Option<usize>, ReadError> {
    let wrong = |need| {
        let cause = format!("need is {need}, and this bonus lists {}", crate::write_count(size as u64, "site"));
        (cause, format!("write a number from 1 to {size}, or leave the key out to need them all"))
    };
    Ok(field.checked(field.count()?, |need| (1..=size as u64).contains(&need), wrong)?.map(|need| need as usize))
}

const TURN_HELP: &str = "count turns from 1, which is the first; leave the key out for a site on sale now";

pub(super) fn from_turn(field: Field, start_year: Option<u64>) -> Result<Option<u64>, ReadError> {
    let turn = field.count().map_err(|error| error.with_help(TURN_HELP))?;
    match field.node.zip(turn.and_then(|turn| wrong_from_turn(turn, start_year))) {
        Some((node, (cause, help))) => Err(node.error(cause, help)),
        None => Ok(turn),
    }
}

/// The cause and the cure, if `turn` cannot be a site's `from_turn`.
pub(super) fn wrong_from_turn(turn: u64, start_year: Option<u64>) -> Option<(String, String)> {
    if !YEARS.contains(&turn) {
        let cause = || (format!("from_turn is {turn}, and must be from 1 to 10,000"), TURN_HELP.into());
        return (!(1..=MAX_FROM_TURN).contains(&turn)).then(cause);
    }
    let help = start_year.map_or(TURN_HELP.into(), |start| {
        format!("turn 1 is {start}, so write from_turn = {}", turn.saturating_sub(start) + 1)
    });
    Some((format!("from_turn is {turn}, which is a year and not a turn"), help))
}

pub(super) fn location(lat: Field, lon: Field) -> Result<Option<Location>, ReadError> {
    if let (Some(node), None) | (None, Some(node)) = (lat.node, lon.node) {
        return Err(node.error("this site has only one of lat and lon", "give both, or neither"));
    }
    Ok(degrees(lat, 90.0)?.zip(degrees(lon, 180.0)?).and_then(|(lat, lon)| Location::new(lat, lon)))
}

fn degrees(field: Field, most: f64) -> Result<Option<f64>, ReadError> {
    field.read(|node| {
        let digits = text(node, field.key).unwrap_or_default();
        digits.trim().parse::<f64>().ok().filter(|degrees| degrees.abs() <= most).ok_or_else(|| {
            node.error(
                format!("{} is {}, not a number from -{most} to {most}", field.key, quoted(&digits)),
                "write decimal degrees, below 0 for south and west, and check that lat and lon are not swapped",
            )
        })
    })
}
