//! From a scenario to its model.
//!
//! No pattern here has a `..`, so a new field of a scenario does not compile until it has become a
//! rule or has been declared a label.

use std::collections::HashSet;

use crate::amount::Amount;
use crate::endings::Endings;
use crate::limits::{MAX_BONUSES, MAX_CAPS, MAX_FROM_TURN, MAX_SITES, ScenarioError};
use crate::model::{Model, Sets, Terms};
use crate::scale::Scale;
use crate::scenario::{Bonus, Cap, Firm, Goal, Purse, Scenario, Site};
use crate::site_set::SiteSet;

/// The model, and how many of its units make 1.
pub(crate) fn compile(scenario: &Scenario) -> Result<(Model, u128), ScenarioError> {
    let Scenario {
        name: _,
        unit: _,
        notes: _,
        start_year: _,
        gain_label: _,
        target,
        no_target,
        rival_target,
        goal,
        first,
        horizon,
        max_passes,
        us,
        rival,
        sites,
        bonuses,
        caps,
    } = scenario;
    check_sizes(scenario)?;
    let (mut free, mut from_turns) = (SiteSet::new(), Vec::new());
    for (index, site) in sites.iter().enumerate() {
        // The costs, the gains and `only` are each firm's own.
        let Site {
            id,
            region: _,
            location: _,
            cost: _,
            gain: _,
            rival_cost: _,
            rival_gain: _,
            only: _,
            owner,
            third_party,
            from_turn,
        } = site;
        let turn = from_turn.unwrap_or(1);
        refuse_if(!(1..=MAX_FROM_TURN).contains(&turn), || {
            format!("the from_turn of {id:?} is {turn}; it must be from 1 to 10,000")
        })?;
        refuse_if(*third_party && owner.is_some(), || format!("{id:?} has two owners: a firm and a third party"))?;
        let is_free = owner.is_none() && !third_party;
        free.extend(is_free.then_some(index));
        from_turns.push(if is_free { turn } else { 1 });
    }
    let bonus_sets = index(bonuses.iter().map(|bonus| &bonus.sites), sites.len(), ScenarioError::BadBonus)?;
    let cap_sets = index(caps.iter().map(|cap| &cap.sites), sites.len(), ScenarioError::BadCap)?;
    let mut needs = Vec::new();
    for (number, Bonus { name: _, gain: _, firm: _, sites, need }) in (1..).zip(bonuses) {
        let (need, size) = (need.unwrap_or(sites.len()), sites.len());
        refuse_if(!(1..=size).contains(&need), || {
            format!("bonus {number} needs {need} sites; it can need from 1 to its {size}")
        })?;
        needs.push(need);
    }

    let amounts = [Amounts::of(scenario, Firm::Us, us)?, Amounts::of(scenario, Firm::Rival, rival)?];
    let ours = Some(*target).filter(|_| !no_target);
    let theirs = match goal {
        Goal::Race => rival_target.or(ours),
        Goal::Reach => None,
    };
    let scale = Scale::of(amounts.iter().flat_map(Amounts::all).chain(&ours).chain(rival_target))?;
    let firms = [amounts[0].terms(scenario, &free, &scale)?, amounts[1].terms(scenario, &free, &scale)?];
    let [ours, theirs] = [ours, theirs].map(|target| target.map_or(Ok(i64::MAX), |it| scale.one(it, "the target")));
    let endings = Endings { targets: [ours?, theirs?], horizon: *horizon, max_passes: *max_passes };
    let last_listing = from_turns.iter().copied().max().unwrap_or(1);
    let model = Model {
        firms,
        bonuses: bonus_sets,
        needs,
        caps: cap_sets,
        from_turns,
        last_listing,
        free,
        endings,
        first: *first,
    };
    Ok((model, scale.units))
}

fn refuse_if(is_wrong: bool, why: impl FnOnce() -> String) -> Result<(), ScenarioError> {
    if is_wrong { Err(ScenarioError::BadTerm(why())) } else { Ok(()) }
}

/// What one firm pays and is paid, before scaling.
struct Amounts {
    firm: Firm,
    outlays: Vec<Amount>,
    /// Of the sites, then of the bonuses.
    gains: Vec<Amount>,
    /// The part of each gain that becomes cash, which must be whole units too.
    reinvested: Vec<Amount>,
    reinvest: Amount,
    /// Cash and funding.
    money: [Amount; 2],
    max_deals: Option<u64>,
}

impl Amounts {
    fn of(scenario: &Scenario, firm: Firm, purse: &Purse) -> Result<Amounts, ScenarioError> {
        let Purse { name: _, cash, funding, max_deals, leverage, reinvest } = *purse;
        let reinvest = reinvest.unwrap_or(1.into());
        refuse_if(max_deals == Some(0), || format!("max_deals is 0 for {firm}; it must be 1 or more"))?;
        refuse_if(reinvest > 1.into(), || format!("reinvest is {reinvest} for {firm}; it is a share from 0 to 1"))?;
        let times = |gain: Amount, factor: Amount| {
            gain.checked_mul(factor).ok_or(ScenarioError::Overflow { finest: factor, what: "a multiple of a gain" })
        };
        let outlay = |site: &Site| {
            let cost = site.cost_to(firm);
            if leverage == Amount::ZERO {
                return Ok(cost);
            }
            let loan = times(site.gain_to(firm), leverage)?.min(cost);
            cost.checked_sub(loan).ok_or(ScenarioError::Overflow { finest: loan, what: "a price" })
        };
        let earned = |bonus: &Bonus| if bonus.firm.is_none_or(|only| only == firm) { bonus.gain } else { Amount::ZERO };
        let gains = scenario.sites.iter().map(|site| site.gain_to(firm));
        let gains: Vec<_> = gains.chain(scenario.bonuses.iter().map(earned)).collect();
        let shares = gains.iter().filter(|_| reinvest.denominator() > 1).map(|&gain| times(gain, reinvest));
        Ok(Amounts {
            firm,
            outlays: scenario.sites.iter().map(outlay).collect::<Result<_, _>>()?,
            reinvested: shares.collect::<Result<_, _>>()?,
            gains,
            reinvest,
            money: [cash, funding],
            max_deals,
        })
    }

    fn all(&self) -> impl Iterator<Item = &Amount> + Clone {
        self.outlays.iter().chain(&self.gains).chain(&self.reinvested).chain(&self.money)
    }

    fn terms(&self, scenario: &Scenario, free: &SiteSet, scale: &Scale) -> Result<Terms, ScenarioError> {
        let (firm, sites) = (self.firm, &scenario.sites);
        let mut gains = scale.all(&self.gains, "the sum of all gains")?;
        let [cash, funding] = [["our cash", "our funding"], ["the rival's cash", "the rival's funding"]][firm.index()];
        let limit = |Cap { name: _, most, sites: set, firm: only }: &Cap| {
            let within_reach =
                set.iter().filter(|&&site| free.contains(site) || sites[site].owner == Some(firm)).count();
            if only.is_none_or(|only| only == firm) && *most < within_reach { *most } else { usize::MAX }
        };
        // The denominator divides every gain, so it can be past the limit on amounts only if all are 0.
        let reinvest = i64::try_from(self.reinvest.denominator())
            .map_or((0, 1), |bottom| (self.reinvest.numerator() as i64, bottom));
        Ok(Terms {
            bonus_gains: gains.split_off(sites.len()),
            gains,
            cash: scale.one(self.money[0], cash)?,
            funding: scale.one(self.money[1], funding)?,
            outlays: scale.all(&self.outlays, "the sum of all costs")?,
            holdings: (0..sites.len()).filter(|&site| sites[site].owner == Some(firm)).collect(),
            barred: free.iter().filter(|&site| sites[site].only == Some(firm.other())).collect(),
            max_deals: self.max_deals.filter(|&most| most < free.len() as u64).map_or(usize::MAX, |most| most as usize),
            cap_limits: scenario.caps.iter().map(limit).collect(),
            reinvest,
        })
    }
}

fn check_sizes(scenario: &Scenario) -> Result<(), ScenarioError> {
    if scenario.sites.len() > MAX_SITES {
        return Err(ScenarioError::TooManySites(scenario.sites.len()));
    } else if scenario.bonuses.len() > MAX_BONUSES {
        return Err(ScenarioError::TooManyBonuses(scenario.bonuses.len()));
    } else if scenario.caps.len() > MAX_CAPS {
        return Err(ScenarioError::TooManyCaps(scenario.caps.len()));
    }
    let mut ids = HashSet::new();
    let twin = scenario.sites.iter().find(|site| !ids.insert(&site.id));
    twin.map_or(Ok(()), |site| Err(ScenarioError::DuplicateId(site.id.clone())))
}

/// Checks that each set names one or more of the sites, each once.
fn index<'a>(
    sets: impl Iterator<Item = &'a Vec<usize>>,
    sites: usize,
    bad: fn(usize) -> ScenarioError,
) -> Result<Sets, ScenarioError> {
    let (sets, mut of) = (sets.cloned().collect::<Vec<_>>(), vec![Vec::new(); sites]);
    for (index, set) in sets.iter().enumerate() {
        if set.is_empty() {
            return Err(bad(index));
        }
        for &site in set {
            match of.get_mut(site) {
                Some(list) if list.last() != Some(&index) => list.push(index),
                _ => return Err(bad(index)),
            }
        }
    }
    Ok(Sets { sites: sets, of })
}
