//! What the caller says about a table.

use landgrab_game::Amount;
use serde::{Deserialize, Serialize};

use super::decimal::Decimal;
use super::names::Role;
use crate::as_text;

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
    /// The column of regions.
    pub region_column: Option<String>,
    /// The column that says who owns a site already, or `none` to take every site as for sale.
    pub owner_column: Option<String>,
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
    pub(super) fn column(&self, role: Role) -> Option<&str> {
        match role {
            Role::Id => self.id_column.as_deref(),
            Role::Cost => self.cost_column.as_deref(),
            Role::Gain | Role::Rate => self.gain_column.as_deref(),
            Role::Region => self.region_column.as_deref(),
            Role::Owner => self.owner_column.as_deref(),
        }
    }

    pub(super) fn firm_names(&self) -> [Option<&str>; 2] {
        [self.us_name.as_deref(), self.rival_name.as_deref()]
    }

    pub(super) fn ignores_owners(&self) -> bool {
        self.owner_column.as_deref().is_some_and(|column| column.trim().eq_ignore_ascii_case("none"))
    }
}
