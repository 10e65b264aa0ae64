//! What a caller adds to a source.

use landgrab_formats::table::TableOptions;
use landgrab_formats::{Overrides, TypedAmount, read_amount};
use landgrab_game::Scenario;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};

/// What to change in a source, and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Values that replace the scenario's own, or supply what it leaves out.
    pub overrides: Overrides,
    /// More of those, which win over `overrides`.
    pub amounts: TypedAmounts,
    /// Changes to any key, such as `site.Alder Vets.cost=1.9M`. They are made last, in this order.
    pub set: Vec<String>,
    /// How to read a table. With any other source these must stay at their defaults.
    pub table: TableOptions,
    /// Turns that are already played, as in `a1, g5; pass; l2`.
    pub after: Option<String>,
}

/// Amounts as people type them, such as `600k` or `$1.2M`. One that does not suit the scenario's unit gets a
/// warning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TypedAmounts {
    /// The gain to reach.
    pub target: Option<String>,
    /// What we can spend on our first turn.
    pub cash: Option<String>,
    /// What the rival can spend on its first turn.
    pub rival_cash: Option<String>,
    /// What we receive after each turn besides our gain.
    pub funding: Option<String>,
    /// What the rival receives after each turn besides its gain.
    pub rival_funding: Option<String>,
    /// The gain at which the rival wins a race.
    pub rival_target: Option<String>,
}

impl LoadOptions {
    /// The same options with this gain to reach, such as `"600k"`.
    pub fn target(mut self, amount: impl ToString) -> LoadOptions {
        self.amounts.target = Some(amount.to_string());
        self
    }

    /// The same options with this cash for us.
    pub fn cash(mut self, amount: impl ToString) -> LoadOptions {
        self.amounts.cash = Some(amount.to_string());
        self
    }

    /// The same options with this cash for the rival.
    pub fn rival_cash(mut self, amount: impl ToString) -> LoadOptions {
        self.amounts.rival_cash = Some(amount.to_string());
        self
    }

    /// The same options with one more change, such as `"us.cash=25M"`.
    pub fn set(mut self, setting: impl Into<String>) -> LoadOptions {
        self.set.push(setting.into());
        self
    }

    /// `overrides` with the typed amounts put in.
    pub(crate) fn all_overrides(&self) -> Result<Overrides> {
        let mut all = self.overrides.clone();
        let ([cash, rival_cash], [funding, rival_funding]) = (&mut all.cash, &mut all.funding);
        for (place, (option, text)) in
            [&mut all.target, cash, rival_cash, funding, rival_funding, &mut all.rival_target]
                .into_iter()
                .zip(self.amounts.named())
        {
            let typed = text.map(read_amount).transpose();
            let typed = typed.map_err(|error| Error::from(error).within(format!("`{option}`")))?;
            *place = typed.as_ref().map(TypedAmount::amount).or(*place);
        }
        Ok(all)
    }
}

impl TypedAmounts {
    fn named(&self) -> [(&str, Option<&str>); 6] {
        [
            ("target", self.target.as_deref()),
            ("cash", self.cash.as_deref()),
            ("rival_cash", self.rival_cash.as_deref()),
            ("funding", self.funding.as_deref()),
            ("rival_funding", self.rival_funding.as_deref()),
            ("rival_target", self.rival_target.as_deref()),
        ]
    }

    /// A warning for each amount whose scale or currency does not suit the scenario's unit.
    pub(crate) fn warnings(&self, scenario: &Scenario) -> impl Iterator<Item = Note> {
        self.named().into_iter().filter_map(|(option, text)| {
            let warning = read_amount(text?).ok()?.warning(scenario.unit.as_ref()?)?;
            Some(Note::naming_options(NoteKind::Warning, format!("`{option}`: {warning}")))
        })
    }
}
