//! Values that a caller puts into a scenario.

use landgrab_game::{Amount, Firm, Goal, Scenario};
use serde::{Deserialize, Deserializer, Serialize};

use crate::as_text;

/// Values that replace a scenario's own, or stand in for those that it leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// The gain to reach.
    #[serde(with = "as_text")]
    pub target: Option<Amount>,
    /// Our cash and the rival's.
    #[serde(with = "as_text")]
    pub cash: [Option<Amount>; 2],
    /// Our funding and the rival's.
    #[serde(with = "as_text")]
    pub funding: [Option<Amount>; 2],
    /// The gain at which the rival wins a race.
    #[serde(with = "as_text")]
    pub rival_target: Option<Amount>,
    /// The most sites in one of our bundles; `Some(None)` removes the limit.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub max_deals: Option<Option<u64>>,
    /// The same for the rival.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub rival_max_deals: Option<Option<u64>>,
    /// The multiple of a site's gain that we borrow for it, and that the rival does.
    #[serde(with = "as_text")]
    pub leverage: [Option<Amount>; 2],
    /// The share of our gain that becomes cash, and of the rival's.
    #[serde(with = "as_text")]
    pub reinvest: [Option<Amount>; 2],
    /// Whose arrival ends the game.
    #[serde(with = "as_text")]
    pub goal: Option<Goal>,
    /// Who moves first.
    pub first: Option<Firm>,
    /// The horizon; `Some(None)` removes it.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub horizon: Option<Option<u64>>,
    /// The pass limit; `Some(None)` removes it.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub max_passes: Option<Option<u64>>,
    /// The scenario's title.
    pub name: Option<String>,
    /// What its amounts are counted in. It is a label, and converts nothing.
    pub unit: Option<String>,
    /// Our name and the rival's.
    pub firm_names: [Option<String>; 2],
}

impl Overrides {
    /// Puts the values that are set into `scenario`.
    pub fn apply(&self, scenario: &mut Scenario) {
        scenario.target = self.target.unwrap_or(scenario.target);
        scenario.no_target &= self.target.is_none();
        scenario.rival_target = self.rival_target.or(scenario.rival_target);
        scenario.goal = self.goal.unwrap_or(scenario.goal);
        scenario.first = self.first.unwrap_or(scenario.first);
        scenario.horizon = self.horizon.unwrap_or(scenario.horizon);
        scenario.max_passes = self.max_passes.unwrap_or(scenario.max_passes);
        scenario.name = self.name.clone().or(scenario.name.take());
        scenario.unit = self.unit.clone().or(scenario.unit.take());
        for firm in Firm::BOTH {
            let purse = scenario.purse_mut(firm);
            purse.name = self.firm_names[firm.index()].clone().or(purse.name.take());
            purse.cash = self.cash[firm.index()].unwrap_or(purse.cash);
            purse.funding = self.funding[firm.index()].unwrap_or(purse.funding);
            purse.max_deals = [self.max_deals, self.rival_max_deals][firm.index()].unwrap_or(purse.max_deals);
            purse.leverage = self.leverage[firm.index()].unwrap_or(purse.leverage);
            purse.reinvest = self.reinvest[firm.index()].or(purse.reinvest);
        }
    }
}

/// Tells a `null` that is written from a key that is left out.
fn given<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
