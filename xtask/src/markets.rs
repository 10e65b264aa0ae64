//! The markets that fitting learns from.

use std::ops::RangeInclusive;

use landgrab_game::{Amount, Firm, Game, Goal};
use landgrab_solver::Family;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// No benchmark uses this seed.
pub const SEED: u64 = 0x7ea1;

/// A market of any family for the network to play.
pub fn for_self_play(r: &mut ChaCha8Rng, index: u64) -> Game {
    let (family, sites) = match r.random_range(0..8) {
        0 => (Family::Thesis, r.random_range(12..=64)),
        1..=3 => (Family::Slow, r.random_range(10..=30)),
        _ => (Family::Market, r.random_range(10..=24).max(r.random_range(0..=48))),
    };
    varied(family, sites, r, index)
}

/// A market with some of the deal terms: a five-year plan, or a race.
pub fn with_terms(r: &mut ChaCha8Rng, index: u64, sites: RangeInclusive<usize>) -> Game {
    let sites = r.random_range(sites.clone()).min(r.random_range(sites));
    let share = |percent: u128| Amount::ratio(percent, 100).unwrap();
    let mut scenario = if r.random_bool(0.7) {
        let mut plan = Family::Deals.scenario(sites, SEED, index);
        let gains = plan.sites.iter().fold(Amount::ZERO, |sum, site| sum.checked_add(site.gain).unwrap());
        (plan.no_target, plan.target) = (false, gains.checked_mul(share(r.random_range(30..50))).unwrap());
        plan.horizon = Some(r.random_range(3..=7));
        plan
    } else {
        varied(Family::Market, sites.min(24), r, index).scenario().clone()
    };
    let is_capped = r.random_bool(0.7);
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        purse.max_deals =
            is_capped.then(|| purse.max_deals.unwrap_or(2) + r.random_range(0..=1) - r.random_range(0..=1));
        purse.reinvest = purse.reinvest.or(Some(share(10 * r.random_range(5..10))));
    }
    if r.random_bool(0.25) {
        for site in &mut scenario.sites {
            site.rival_cost = site.cost.checked_mul(share(10 * r.random_range(8..=12)));
        }
    }
    Game::new(scenario).unwrap()
}

/// A market of `family`, with its cash, target, bonuses and rules varied.
pub fn varied(family: Family, sites: usize, r: &mut ChaCha8Rng, index: u64) -> Game {
    let mut scenario = family.scenario(sites, SEED, index);
    let times = |amount: Amount, percent: u128| amount.checked_mul(Amount::ratio(percent, 100).unwrap()).unwrap();
    let (bonuses, cash) = (if r.random_bool(0.3) { r.random_range(0..=300) } else { 100 }, r.random_range(45..=110));
    scenario.bonuses.iter_mut().for_each(|bonus| bonus.gain = times(bonus.gain, bonuses));
    scenario.target = times(scenario.target, r.random_range(90..=115));
    let is_funded = r.random_bool(0.1);
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        purse.cash = times(purse.cash, cash);
        purse.funding = times(purse.cash, if is_funded { r.random_range(0..30) } else { 0 });
    }
    scenario.goal = if r.random_bool(0.2) { Goal::Reach } else { Goal::Race };
    scenario.horizon = r.random_bool(0.08).then(|| r.random_range(4..14));
    scenario.max_passes = None;
    Game::new(scenario).unwrap()
}
