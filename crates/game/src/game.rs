//! A checked scenario with every amount on one integer scale.

use std::collections::HashSet;

use num_integer::Integer;

use crate::{Amount, Firm, Scenario, SiteSet};

/// The most sites in a scenario.
pub const MAX_SITES: usize = 4096;
/// The most bonuses in a scenario.
pub const MAX_BONUSES: usize = 100_000;
/// The most units in any amount, in all costs together and in all gains together. Cash, gain and
/// funding can then be added in 64 bits.
pub const MAX_UNITS: i64 = 1 << 61;

/// Why a scenario is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// More than [`MAX_SITES`] sites.
    #[error("{0} sites are past the limit of 4,096 sites; merge or leave out the smallest")]
    TooManySites(usize),
    /// More than [`MAX_BONUSES`] bonuses.
    #[error("{0} bonuses are past the limit of 100,000 bonuses; merge or leave out the smallest")]
    TooManyBonuses(usize),
    /// Two sites have this id.
    #[error("two sites have the id {0:?}; rename one")]
    DuplicateId(String),
    /// The bonus at this index has no site, repeats one, or names one that does not exist.
    #[error("bonus {} must list one or more of the scenario's sites, each once", .0 + 1)]
    BadBonus(usize),
    /// The amounts do not fit on one scale.
    #[error(
        "the amounts' common scale would overflow: counted in steps fine enough for {finest}, \
         {what} is past the limit of 2^61 steps; round to fewer decimals, or use a larger unit"
    )]
    #[non_exhaustive]
    Overflow {
        /// The amount with the largest denominator.
        finest: Amount,
        /// What became too large.
        what: &'static str,
    },
}

/// A scenario ready to play.
///
/// Its amounts are whole **units**: the scenario's amounts times their least common denominator.
/// [`Game::amount`] converts back. Sites and bonuses keep their indices in the scenario.
#[derive(Clone, Debug)]
pub struct Game {
    scenario: Scenario,
    scale: u128,
    target: i64,
    pub(crate) cash: [i64; 2],
    funding: [i64; 2],
    costs: Vec<i64>,
    gains: Vec<i64>,
    bonus_gains: Vec<i64>,
    bonuses_of: Vec<Vec<usize>>,
}

impl Game {
    /// Checks `scenario` against the limits and scales its amounts.
    pub fn new(scenario: Scenario) -> Result<Game, ScenarioError> {
        let bonuses_of: Vec<Vec<usize>> = index_bonuses(&scenario)?;
        let costs = || scenario.sites.iter().map(|site| site.cost);
        let gains = || scenario.sites.iter().map(|site| site.gain).chain(scenario.bonuses.iter().map(|b| b.gain));
        let cash: [Amount; 2] = Firm::BOTH.map(|firm| scenario.purse(firm).cash);
        let funding: [Amount; 2] = Firm::BOTH.map(|firm| scenario.purse(firm).funding);
        let all = || costs().chain(gains()).chain(cash).chain(funding).chain([scenario.target]);
        let overflow = |what: &'static str| ScenarioError::Overflow {
            finest: all().max_by_key(|amount| amount.denominator()).unwrap_or_default(),
            what,
        };
        let scale: u128 = all()
            .map(Amount::denominator)
            .try_fold(1u128, |scale, bottom| (scale / scale.gcd(&bottom)).checked_mul(bottom))
            .ok_or_else(|| overflow("the number 1"))?;
        let scaled = |amounts: Vec<Amount>, what: &'static str| -> Result<Vec<i64>, ScenarioError> {
            let mut room: u128 = MAX_UNITS as u128;
            let fit = |amount: Amount| -> Option<i64> {
                let units: u128 = amount.numerator().checked_mul(scale / amount.denominator())?;
                room = room.checked_sub(units)?;
                Some(units as i64)
            };
            amounts.into_iter().map(fit).collect::<Option<_>>().ok_or_else(|| overflow(what))
        };
        let one = |amount: Amount, what: &'static str| scaled(vec![amount], what).map(|units| units[0]);
        let mut gains: Vec<i64> = scaled(gains().collect(), "the sum of all gains")?;
        Ok(Game {
            scale,
            target: one(scenario.target, "the target")?,
            cash: [one(cash[0], "our cash")?, one(cash[1], "the rival's cash")?],
            funding: [one(funding[0], "our funding")?, one(funding[1], "the rival's funding")?],
            costs: scaled(costs().collect(), "the sum of all costs")?,
            bonus_gains: gains.split_off(scenario.sites.len()),
            gains,
            bonuses_of,
            scenario,
        })
    }

    /// The scenario that this game was made from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The amount that `units` stand for. Less than nothing counts as nothing.
    pub fn amount(&self, units: impl Into<i128>) -> Amount {
        Amount::ratio(units.into().max(0) as u128, self.scale).unwrap_or_default()
    }

    /// The gain to reach.
    pub fn target(&self) -> i64 {
        self.target
    }

    /// What `firm` receives each turn besides its gain.
    pub fn funding(&self, firm: Firm) -> i64 {
        self.funding[firm.index()]
    }

    /// Each site's cost.
    pub fn costs(&self) -> &[i64] {
        &self.costs
    }

    /// Each site's gain.
    pub fn gains(&self) -> &[i64] {
        &self.gains
    }

    /// Each bonus's gain.
    pub fn bonus_gains(&self) -> &[i64] {
        &self.bonus_gains
    }

    /// The sites in the set of `bonus`.
    pub fn bonus_sites(&self, bonus: usize) -> &[usize] {
        &self.scenario.bonuses[bonus].sites
    }

    /// The bonuses whose sets hold `site`, in rising order.
    pub fn bonuses_of(&self, site: usize) -> &[usize] {
        &self.bonuses_of[site]
    }

    /// The total cost of `sites`.
    pub fn price(&self, sites: &SiteSet) -> i64 {
        sites.iter().map(|site| self.costs[site]).sum()
    }

    /// The gain of a firm that owns exactly `sites`.
    pub fn gain_of(&self, sites: &SiteSet) -> i64 {
        let complete = |&bonus: &usize| self.bonus_sites(bonus).iter().all(|&site| sites.contains(site));
        let bonuses: i64 = (0..self.bonus_gains.len()).filter(complete).map(|bonus| self.bonus_gains[bonus]).sum();
        bonuses + sites.iter().map(|site| self.gains[site]).sum::<i64>()
    }
}

/// Checks the scenario's shape, and lists each site's bonuses.
fn index_bonuses(scenario: &Scenario) -> Result<Vec<Vec<usize>>, ScenarioError> {
    if scenario.sites.len() > MAX_SITES {
        return Err(ScenarioError::TooManySites(scenario.sites.len()));
    }
    if scenario.bonuses.len() > MAX_BONUSES {
        return Err(ScenarioError::TooManyBonuses(scenario.bonuses.len()));
    }
    let mut ids: HashSet<&str> = HashSet::new();
    if let Some(site) = scenario.sites.iter().find(|site| !ids.insert(&site.id)) {
        return Err(ScenarioError::DuplicateId(site.id.clone()));
    }
    let mut bonuses_of: Vec<Vec<usize>> = vec![Vec::new(); scenario.sites.len()];
    for (index, bonus) in scenario.bonuses.iter().enumerate() {
        if bonus.sites.is_empty() {
            return Err(ScenarioError::BadBonus(index));
        }
        for &site in &bonus.sites {
            match bonuses_of.get_mut(site) {
                Some(list) if list.last() != Some(&index) => list.push(index),
                _ => return Err(ScenarioError::BadBonus(index)),
            }
        }
    }
    Ok(bonuses_of)
}
