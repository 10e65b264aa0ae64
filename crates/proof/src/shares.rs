//! Lemmas "shares" and "ceiling": the most gain that the loser can add under deal terms.

use std::cmp::Reverse;

use landgrab_game::{Firm, MAX_UNITS, SiteSet};

use crate::claim::Claim;
use crate::gain_bound::MOST_CASES;
use crate::market::{LOSER, Market};
use crate::race::by_lumps;

/// The most turns that a ceiling is followed through.
const MOST_TURNS: u64 = 64;

/// The bundles that hold the sites bought so far, and at most `deals` more of `open` for `money`.
#[derive(Clone)]
pub struct Case {
    pub owned: SiteSet,
    pub open: SiteSet,
    pub money: i128,
    pub deals: u64,
}

impl Case {
    /// The most that the further sites can add, and the site to divide the case on.
    fn bound(&mut self, market: &Market) -> (i128, Option<usize>) {
        let (cost, gain) = (&market.cost[LOSER], &market.gain[LOSER]);
        let fits =
            |&site: &usize| self.deals > 0 && cost[site] <= self.money && market.has_room(LOSER, &self.owned, site);
        self.open = self.open.iter().filter(fits).collect();
        let mut worth = gain.clone();
        let mut all: i128 = self.open.iter().map(|site| gain[site]).sum();
        for bonus in &market.bonuses {
            if let Some(lacks) = bonus.lacks(LOSER, &self.owned, &self.open) {
                all += bonus.gain[LOSER];
                bonus
                    .sites
                    .iter()
                    .for_each(|site| worth[site] += (bonus.gain[LOSER] + lacks as i128 - 1) / lacks as i128);
            }
        }
        let mut by_rate: Vec<_> = self.open.iter().collect();
        let mut by_worth = by_rate.clone();
        by_rate
            .sort_by(|&a, &b| (cost[a] > 0).cmp(&(cost[b] > 0)).then((worth[b] * cost[a]).cmp(&(worth[a] * cost[b]))));
        by_worth.sort_by_key(|&site| Reverse(worth[site]));
        let (mut left, mut for_money) = (self.money, 0);
        for &site in &by_rate {
            if cost[site] > left {
                for_money += worth[site] * left / cost[site];
                break;
            }
            (left, for_money) = (left - cost[site], for_money + worth[site]);
        }
        let for_deals: i128 = by_worth.iter().zip(0..self.deals).map(|(&site, _)| worth[site]).sum();
        let list = if for_deals < for_money { by_worth } else { by_rate };
        (all.min(for_money).min(for_deals), list.first().copied())
    }

    /// Checks that no bundle adds more than `most`. If that cannot be shown, returns one that may.
    pub fn check(self, market: &Market, most: i128) -> Result<(), SiteSet> {
        let before = self.owned.clone();
        let (mut cases, mut count) = (vec![(self, 0)], 0);
        while let Some((mut case, gain)) = cases.pop() {
            let (bound, site) = case.bound(market);
            if gain + bound <= most {
                continue;
            }
            count += 2;
            let Some(site) = site.filter(|_| count < MOST_CASES) else {
                return Err(case.owned.iter().filter(|&site| !before.contains(site)).collect());
            };
            case.open.remove(site);
            let mut with = Case { money: case.money - market.cost[LOSER][site], deals: case.deals - 1, ..case.clone() };
            let more = market.acquire(LOSER, &mut with.owned, site);
            cases.extend([(case, gain), (with, gain + more)]);
        }
        Ok(())
    }
}

/// For the loser's hidden turn and each later one: all the money that it can have had to spend by
/// then, and the most gain that it can have.
pub fn ceilings(market: &Market, claim: &Claim) -> impl Iterator<Item = (i128, i128)> {
    (0..).scan(i128::from(claim.pool), move |money, later| {
        let spendable = (*money).clamp(0, MAX_UNITS.into());
        let (owned, open) = (claim.owned[LOSER].clone(), market.reachable(claim, later));
        let mut case = Case { owned, open, money: spendable, deals: market.deals_by(claim, later) };
        let by_lumps = market.is_plain.then(|| by_lumps(market, claim, spendable));
        let gain = i128::from(claim.gain[LOSER]) + case.bound(market).0.min(by_lumps.unwrap_or(i128::MAX));
        *money += market.income(LOSER, gain);
        Some((spendable, gain))
    })
}

/// Whether the rival wins by passing, because we cannot reach the target even alone.
pub fn outlasts(market: &Market, claim: &Claim) -> bool {
    let turns = if market.has_horizon { claim.turns } else { u64::MAX };
    let most = if turns <= MOST_TURNS {
        ceilings(market, claim).nth(turns as usize).map_or(i128::MAX, |(_, gain)| gain)
    } else {
        let (owned, open) = (claim.owned[LOSER].clone(), market.reachable(claim, u64::MAX));
        i128::from(claim.gain[LOSER]) + Case { owned, open, money: MAX_UNITS.into(), deals: u64::MAX }.bound(market).0
    };
    let lasts =
        claim.open.is_empty() || market.max_passes.is_none() || market.has_horizon && market.may_pass(claim, turns);
    market.winner == Firm::Rival && lasts && most < claim.target[LOSER]
}
