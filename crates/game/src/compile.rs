//! From a scenario to its model.
//!
//! No pattern here has a `..`, so a new field of a scenario does not compile until it has become a
//! rule or has been declared a label.

use std::collections::HashSet;

use num_integer::Integer;

use crate::amount::Amount;
use crate::endings::Endings;
use crate::limits::{MAX_BONUSES, MAX_SITES, MAX_UNITS, ScenarioError};
use crate::model::{Model, Terms};
use crate::scenario::{Bonus, Firm, Goal, Purse, Scenario, Site};

/// The model, and how many of its units make 1.
pub(crate) fn compile(scenario: &Scenario) -> Result<(Model, u128), ScenarioError> {
    let Scenario { name: _, unit: _, notes: _, target, goal, first, horizon, max_passes, us, rival, sites, bonuses } =
        scenario;
    let bonuses_of = index_bonuses(scenario)?;
    let (mut costs, mut gains, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    for Site { id: _, region: _, cost, gain, owner } in sites {
        costs.push(*cost);
        gains.push(*gain);
        owners.push(*owner);
    }
    let mut bonus_sites = Vec::new();
    for Bonus { name: _, gain, sites } in bonuses {
        gains.push(*gain);
        bonus_sites.push(sites.clone());
    }
    let money = [us, rival].map(|Purse { name: _, cash, funding }| [*cash, *funding]);
    let scale = Scale::of(costs.iter().chain(&gains).chain(money.as_flattened()).chain([target]))?;

    let mut gains = scale.all(&gains, "the sum of all gains")?;
    let bonus_gains = gains.split_off(sites.len());
    let target = scale.one(*target, "the target")?;
    let outlays = scale.all(&costs, "the sum of all costs")?;
    let terms = |firm: Firm, [cash, funding]: [&'static str; 2]| {
        Ok(Terms {
            outlays: outlays.clone(),
            gains: gains.clone(),
            bonus_gains: bonus_gains.clone(),
            cash: scale.one(money[firm.index()][0], cash)?,
            funding: scale.one(money[firm.index()][1], funding)?,
            holdings: (0..sites.len()).filter(|&site| owners[site] == Some(firm)).collect(),
        })
    };
    let firms = [
        terms(Firm::Us, ["our cash", "our funding"])?,
        terms(Firm::Rival, ["the rival's cash", "the rival's funding"])?,
    ];
    let rival_target = match goal {
        Goal::Race => target,
        Goal::Reach => i64::MAX,
    };
    let endings = Endings { targets: [target, rival_target], horizon: *horizon, max_passes: *max_passes };
    Ok((Model { firms, bonus_sites, bonuses_of, endings, first: *first }, scale.units))
}

/// The least common denominator of some amounts.
struct Scale {
    units: u128,
    finest: Amount,
}

impl Scale {
    fn of<'a>(amounts: impl Iterator<Item = &'a Amount> + Clone) -> Result<Scale, ScenarioError> {
        let finest = amounts.clone().copied().max_by_key(|amount| amount.denominator()).unwrap_or_default();
        let mut bottoms = amounts.map(|amount| amount.denominator());
        let units = bottoms.try_fold(1u128, |units, bottom| (units / units.gcd(&bottom)).checked_mul(bottom));
        Ok(Scale { units: units.ok_or(ScenarioError::Overflow { finest, what: "the number 1" })?, finest })
    }

    /// `amounts` in units, unless their sum, which is called `what`, is past the limit.
    fn all(&self, amounts: &[Amount], what: &'static str) -> Result<Vec<i64>, ScenarioError> {
        let mut room = MAX_UNITS as u128;
        let fit = |amount: &Amount| {
            let units = amount.numerator().checked_mul(self.units / amount.denominator())?;
            room = room.checked_sub(units)?;
            Some(units as i64)
        };
        amounts.iter().map(fit).collect::<Option<_>>().ok_or(ScenarioError::Overflow { finest: self.finest, what })
    }

    fn one(&self, amount: Amount, what: &'static str) -> Result<i64, ScenarioError> {
        self.all(&[amount], what).map(|units| units[0])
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
    let mut ids = HashSet::new();
    if let Some(site) = scenario.sites.iter().find(|site| !ids.insert(&site.id)) {
        return Err(ScenarioError::DuplicateId(site.id.clone()));
    }
    let mut bonuses_of = vec![Vec::new(); scenario.sites.len()];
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
