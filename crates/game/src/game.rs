//! A checked scenario with its model.

use crate::amount::Amount;
use crate::compile::compile;
use crate::limits::ScenarioError;
use crate::model::Model;
use crate::scenario::{Firm, Scenario};
use crate::site_set::SiteSet;

/// A scenario ready to play.
///
/// Its amounts are whole **units**: the scenario's amounts times their least common denominator.
/// [`Game::amount`] converts back. Sites and bonuses keep their indices in the scenario. The methods
/// that name no firm give the amounts for us; [`Game::model`] has them for each firm.
#[derive(Clone, Debug)]
pub struct Game {
    scenario: Scenario,
    scale: u128,
    model: Model,
}

impl Game {
    /// Checks `scenario` against the limits and compiles its rules.
    pub fn new(scenario: Scenario) -> Result<Game, ScenarioError> {
        let (model, scale) = compile(&scenario)?;
        Ok(Game { scenario, scale, model })
    }

    /// The scenario that this game was made from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its rules.
    #[inline]
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The amount that `units` stand for. Less than nothing counts as nothing.
    pub fn amount(&self, units: impl Into<i128>) -> Amount {
        Amount::ratio(units.into().max(0) as u128, self.scale).unwrap_or_default()
    }

    /// The gain to reach, or `i64::MAX` if there is no target.
    pub fn target(&self) -> i64 {
        self.model.endings().target(Firm::Us)
    }

    /// What `firm` receives each turn besides its gain.
    pub fn funding(&self, firm: Firm) -> i64 {
        self.model.income(firm, 0)
    }

    /// Each site's cost, less what we borrow for it.
    pub fn costs(&self) -> &[i64] {
        self.model.outlays(Firm::Us)
    }

    /// Each site's gain.
    pub fn gains(&self) -> &[i64] {
        self.model.gains(Firm::Us)
    }

    /// Each bonus's gain.
    pub fn bonus_gains(&self) -> &[i64] {
        self.model.bonus_gains(Firm::Us)
    }

    /// The sites in the set of `bonus`.
    pub fn bonus_sites(&self, bonus: usize) -> &[usize] {
        self.model.bonus_sites(bonus)
    }

    /// The bonuses whose sets hold `site`, in rising order.
    pub fn bonuses_of(&self, site: usize) -> &[usize] {
        self.model.bonuses_of(site)
    }

    /// What we pay out of our cash for `sites`.
    pub fn price(&self, sites: &SiteSet) -> i64 {
        self.model.outlay(Firm::Us, sites)
    }

    /// Our gain if we own exactly `sites`.
    pub fn gain_of(&self, sites: &SiteSet) -> i64 {
        self.model.gain_of(Firm::Us, sites)
    }
}
