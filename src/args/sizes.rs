//! The size of a seeded instance.

use landgrab::game::MAX_SITES;

/// A number of sites or variables.
pub fn size() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=MAX_SITES as i64)
}
