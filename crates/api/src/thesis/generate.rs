//! Seeded random instances.

use landgrab_formats::{write_eje, write_tqbf};
use landgrab_game::MAX_SITES;
use landgrab_solver::{self as solver, qbf, random_formula};
use serde::{Deserialize, Serialize};

use crate::answers::document::{Document, Format};
use crate::error::{Error, Result};

/// A distribution of instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Family {
    /// The markets of the thesis's experiments: fast growth, short games, wide moves.
    #[default]
    Thesis,
    /// The formulas of the thesis's experiments.
    Formula,
    /// A roll-up: prices of 4 to 8 times the gain, regional bonuses, long games.
    Market,
    /// Like the Madrid case: one multiple for all sites, large bonuses, decades of saving.
    Slow,
    /// A five-year plan with no target: holdings, yearly funding and regional bonuses.
    Pipeline,
    /// A pipeline under deal terms: a few deals a year, debt, tax, late listings and caps.
    Deals,
}

/// One instance of a seeded series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The distribution to draw from.
    pub family: Family,
    /// How many sites, or for a formula how many variables; 20 by default.
    pub sites: usize,
    /// The same seed gives the same series; 1 by default.
    pub seed: u64,
    /// Which of the series, counted from 0.
    pub index: u64,
    /// A scenario file in place of an `eje:` or `tqbf:` line. A formula is then written as its reduction, and JSON
    /// takes one line. A market that no such line can say is JSON by default.
    pub format: Option<Format>,
}

impl Default for GenerateOptions {
    fn default() -> GenerateOptions {
        GenerateOptions { family: Family::default(), sites: 20, seed: 1, index: 0, format: None }
    }
}

impl Family {
    pub(crate) fn of_markets(self) -> Option<solver::Family> {
        match self {
            Family::Thesis => Some(solver::Family::Thesis),
            Family::Market => Some(solver::Family::Market),
            Family::Slow => Some(solver::Family::Slow),
            Family::Pipeline => Some(solver::Family::Pipeline),
            Family::Deals => Some(solver::Family::Deals),
            Family::Formula => None,
        }
    }
}

pub(crate) fn check_size(size: usize) -> Result<()> {
    let error = || Error::usage(format!("no instance has {size} sites or variables"), "give from 1 to 4,096");
    (1..=MAX_SITES).contains(&size).then_some(()).ok_or_else(error)
}

/// Draws one instance.
pub fn generate(options: &GenerateOptions) -> Result<Document> {
    let &GenerateOptions { family, sites, seed, index, format } = options;
    check_size(sites)?;
    let line = |text: String| Document::new(text + "\n");
    let scenario = match family.of_markets() {
        Some(family) => family.scenario(sites, seed, index),
        None => {
            let formula = random_formula(sites, seed, index);
            if format.is_none() {
                return Ok(line(write_tqbf(&formula).expect("a random formula has the thesis's shape")));
            }
            qbf::reduce(&formula)?
        }
    };
    // A line end inside a JSON string is escaped, so these are all layout.
    let json = || Document::of(&scenario, Format::Json).text.lines().map(str::trim).collect();
    Ok(match format {
        None => line(write_eje(&scenario).unwrap_or_else(json)),
        Some(Format::Json) => line(json()),
        Some(format) => Document::of(&scenario, format),
    })
}
