//! What the caller says about a table.

use landgrab_game::Amount;
use serde::{Deserialize, Serialize};

use super::decimal::Decimal;
use super::errors::{Result, error};
use super::names::Role;
use crate::as_text;
use crate::scenario::YEARS;

/// What a table cannot say for itself. A column is named by its header, or by its letter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableOptions {
    /// The column of names.
    pub id_column: Option<String>,
    /// The column of prices.
    pub cost_column: Option<String>,
    /// The column of gains, or of cap rates.
    pub gain_column: Option<String>,
    /// The column of regions, or `none` to ignore it.
    pub region_column: Option<String>,
    /// The column that says who owns a site already, or `none` to take every site as for sale.
    pub owner_column: Option<String>,
    /// The column that says from which turn, year or date a site is for sale, or `none` to ignore it.
    pub from_column: Option<String>,
    /// The calendar year of the first turn, by which that column's years and dates become turns.
    pub start_year: Option<u64>,
    /// The column of latitudes, in decimal degrees, or `none` to ignore the coordinates.
    pub lat_column: Option<String>,
    /// The column of longitudes.
    pub lon_column: Option<String>,
    /// How the owner column spells our firm, besides `us`.
    pub us_name: Option<String>,
    /// How the owner column spells the rival, besides `rival`.
    pub rival_name: Option<String>,
    /// The workbook's sheet, by name or by its number from 1.
    pub sheet: Option<String>,
    /// The decimal mark of numbers that are written as text.
    pub decimal: Option<Decimal>,
    /// Makes each gain the cost over this, whatever columns there are.
    #[serde(with = "as_text")]
    pub multiple: Option<Amount>,
    /// Gives each region of two sites or more a bonus of this share of its gains: 1/10 for 10%.
    #[serde(with = "as_text")]
    pub region_bonus: Option<Amount>,
    /// A region's bonus pays a firm that owns this many of its sites. A smaller region has no bonus.
    pub region_need: Option<usize>,
    /// Caps what a firm may own in each region at this many sites.
    pub region_cap: Option<usize>,
    /// Leaves out rows that lack a cost or a gain, which are otherwise errors.
    pub skip_incomplete: bool,
    /// The encoding of a text file, by a label such as `windows-1250` or `shift_jis`.
    pub encoding: Option<String>,
    /// What the amounts are counted in. It converts nothing, and must not contradict the table.
    pub unit: Option<String>,
    /// Confirms that prices and gains share a unit, though their ratio suggests otherwise.
    pub trust_units: bool,
}

impl TableOptions {
    /// Refuses what makes no sense for any table.
    pub(super) fn check(&self) -> Result<()> {
        let (cause, help) = if self.multiple == Some(Amount::ZERO) {
            ("`multiple` cannot be 0", "give the price over the gain, as in `multiple = 6`")
        } else if self.region_need == Some(0) {
            ("`region_need` cannot be 0", "give how many sites earn a region's bonus, as in `region_need = 3`")
        } else if self.region_need.is_some() && self.region_bonus.is_none() {
            ("`region_need` is given, and there is no bonus", "say what it pays, as in `region_bonus = 10%`")
        } else if self.start_year.is_some_and(|year| !YEARS.contains(&year)) {
            ("`start_year` must be from 1900 to 2199", "write the year in full, as in `start_year = 2027`")
        } else {
            return Ok(());
        };
        Err(error(cause, help))
    }

    /// The option that makes the regions part of the rules, if one does.
    pub(super) fn region_rule(&self) -> Option<&'static str> {
        self.region_bonus.map(|_| "region_bonus").or(self.region_cap.map(|_| "region_cap"))
    }

    pub(super) fn column(&self, role: Role) -> Option<&str> {
        match role {
            Role::Id => self.id_column.as_deref(),
            Role::Cost => self.cost_column.as_deref(),
            Role::Gain | Role::Rate => self.gain_column.as_deref(),
            Role::Region => self.region_column.as_deref(),
            Role::Owner => self.owner_column.as_deref(),
            Role::From => self.from_column.as_deref(),
            Role::Lat => self.lat_column.as_deref(),
            Role::Lon => self.lon_column.as_deref(),
        }
    }

    pub(super) fn firm_names(&self) -> [Option<&str>; 2] {
        [self.us_name.as_deref(), self.rival_name.as_deref()]
    }

    pub(super) fn ignores(&self, role: Role) -> bool {
        self.column(role).is_some_and(|column| column.trim().eq_ignore_ascii_case("none"))
    }
}
