//! The most gain that the loser can add under deal terms. Each site is credited with a share of its
//! live bonuses, and then the money and the deals each give a bound.

use std::cmp::Ordering;

use landgrab_game::{Firm, MAX_UNITS};

use super::claim::{Claim, LOSER, WINNER, capped};
use super::gain_bound::{Items, is_better, share};
use super::market::Market;
use crate::prover::bits::Bits;

/// The checker follows a ceiling through no more turns.
const MOST_TURNS: u64 = 64;

/// A site with its shares of bonuses.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    site: usize,
    cost: i64,
    worth: i64,
}

/// The bundles of at most `deals` sites of `open` that a firm with `owned` can buy for `money`.
#[derive(Clone, Copy)]
pub(super) struct Purchases<const W: usize> {
    pub firm: Firm,
    pub owned: Bits<W>,
    /// The caps leave room for each.
    pub open: Bits<W>,
    pub money: i64,
    pub deals: u32,
}

impl<const W: usize> Market<W> {
    /// The most that `purchases` can add, and the site to divide them on. It drops the sites that none has.
    fn relaxed(&self, purchases: &mut Purchases<W>, shared: &mut Vec<Shared>) -> (i64, Option<usize>) {
        let Purchases { firm, owned, money, deals, .. } = *purchases;
        let tariff = self.tariff(firm);
        let open = if deals == 0 { Bits::EMPTY } else { purchases.open & tariff.within(money) };
        purchases.open = open;
        let mut all = 0;
        shared.clear();
        for site in open.iter() {
            let mut worth = tariff.gain(site);
            all += worth;
            for bonus in self.bonuses_of(site) {
                if let Some(lacks) = bonus.lacks(firm, owned, open) {
                    worth += (bonus.pays(firm) as u64).div_ceil(lacks as u64) as i64;
                    all += if (bonus.sites & open).first() == Some(site) { bonus.pays(firm) } else { 0 };
                }
            }
            shared.push(Shared { site, cost: tariff.cost(site), worth });
        }
        let beats =
            |a: &Shared, b: &Shared| b.cost > 0 && (a.cost == 0 || is_better((a.cost, a.worth), (b.cost, b.worth)));
        shared.sort_by(|a, b| if beats(a, b) { Ordering::Less } else { beats(b, a).cmp(&false) });
        let (mut left, mut for_money, best) = (money, 0, shared.first().map(|first| first.site));
        for site in shared.iter() {
            if site.cost > left {
                for_money += share(site.worth.into(), left, site.cost);
                break;
            }
            (left, for_money) = (left - site.cost, for_money + i128::from(site.worth));
        }
        if (deals as usize) < shared.len() {
            shared.select_nth_unstable_by_key(deals as usize, |site| (-site.worth, site.site));
            let largest = &shared[..deals as usize];
            let for_deals: i128 = largest.iter().map(|site| i128::from(site.worth)).sum();
            if for_deals < for_money {
                let site = largest.iter().min_by_key(|site| (-site.worth, site.site)).map(|site| site.site);
                return (all.min(capped(for_deals)), site);
            }
        }
        (all.min(capped(for_money)), best)
    }

    /// At least the most that `purchases` add, and a bundle that comes near it. It divides the cases
    /// exactly as the checker does, which therefore confirms the bound in no more.
    pub(super) fn most_added(
        &self,
        purchases: Purchases<W>,
        mut cases: i64,
        slack: i64,
        items: &mut Items<W>,
    ) -> (i64, Bits<W>) {
        let (firm, before) = (purchases.firm, purchases.owned);
        let (mut most, mut best) = (0, (0, Bits::EMPTY));
        let mut stack = vec![(purchases, 0)];
        while let Some((mut case, gain)) = stack.pop() {
            best = if gain > best.0 { (gain, case.owned - before) } else { best };
            let (bound, site) = self.relaxed(&mut case, &mut items.shared);
            cases -= 1;
            match site {
                _ if gain + bound <= most => {}
                Some(site) if cases >= 0 && gain + bound - best.0 > slack => {
                    case.open.remove(site);
                    let (owned, money) = (case.owned.with(site), case.money - self.tariff(firm).cost(site));
                    let open = self
                        .terms
                        .as_ref()
                        .map_or(case.open, |terms| terms.with_room_after(firm, owned, site, case.open));
                    let with = Purchases { firm, owned, open, money, deals: case.deals - 1 };
                    stack.extend([(case, gain), (with, gain + self.added(firm, case.owned, site))]);
                }
                _ => most = gain + bound,
            }
        }
        (most, best.1)
    }

    /// What the loser can have bought, `later` turns after its hidden one, with `money` in all.
    pub(super) fn purchases(&self, claim: &Claim<W>, later: u64, money: i64) -> Purchases<W> {
        let (open, deals) = (self.reachable(claim, later), self.deals_by(claim, later));
        Purchases { firm: claim.firm(LOSER), owned: claim.sites.owned[LOSER], open, money: money.max(0), deals }
    }

    /// For the loser's hidden turn and each later one: all the money that it can have had to spend by
    /// then, and the most gain that it can have.
    pub fn ceilings(&self, claim: &Claim<W>, items: &mut Items<W>) -> impl Iterator<Item = (i64, i64)> {
        let by_lumps = self.terms.is_none().then(|| self.by_lumps(claim, items));
        (0..).scan(claim.money.pool, move |money, later| {
            let mut purchases = self.purchases(claim, later, *money);
            let by_lumps = by_lumps.as_ref().map_or(i64::MAX, |bound| bound(purchases.money));
            let gain = claim.money.gain[LOSER] + self.relaxed(&mut purchases, &mut items.shared).0.min(by_lumps);
            *money = capped(i128::from(*money) + i128::from(self.income_at(purchases.firm, gain)));
            Some((purchases.money, gain))
        })
    }

    /// By how much gain we might pass the target if the rival, which is the winner, only passed.
    /// `None` if it would forfeit first.
    pub(super) fn outlasting(&self, claim: &Claim<W>, items: &mut Items<W>) -> Option<i64> {
        let turns = self.endings.horizon().map_or(u64::MAX, |_| claim.money.turns);
        let lasts =
            |most: u64| self.endings.horizon().is_some() && claim.money.passes[WINNER].saturating_add(turns) <= most;
        if !claim.sites.open.is_empty() && !self.endings.max_passes().is_none_or(lasts) {
            return None;
        }
        let most = if turns <= MOST_TURNS {
            self.ceilings(claim, items).nth(turns as usize)?.1
        } else {
            claim.money.gain[LOSER] + self.relaxed(&mut self.purchases(claim, u64::MAX, MAX_UNITS), &mut items.shared).0
        };
        Some(most - self.target())
    }
}
