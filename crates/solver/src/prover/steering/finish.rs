//! The winner's last turn: a bundle that reaches the target, with as few sites as may be that the
//! loser could have, since each of those is a case to prove.

use super::guide::Guide;
use crate::prover::bits::Bits;
use crate::prover::exact::{Claim, Market, WINNER};

/// How many sites the search may try, besides each one once.
const STEPS: usize = 32;
/// It recurses, so larger bundles are left to the shortlist.
const MOST_SITES: usize = 128;

impl<const W: usize> Guide<W> {
    /// A bundle that reaches the winner's target, if a short search finds one.
    pub fn finishing_bundle(&self, claim: &Claim<W>) -> Option<Bits<W>> {
        let Claim { sites, money } = claim;
        let needed = self.endings.target(sites.winner) - money.gain[WINNER];
        let affordable = self.affordable(claim);
        let is_near = |sites: Bits<W>| self.terms.is_some() || self.price(sites & claim.sites.open) <= money.cash;
        let live_bonuses =
            self.bonuses.iter().filter(|bonus| self.is_live(bonus, sites.winner, sites.owned[WINNER], affordable));
        let live_bonuses: i64 =
            live_bonuses.filter(|bonus| is_near(bonus.sites)).map(|bonus| bonus.pays(sites.winner)).sum();
        let steps = STEPS + affordable.len().min(MOST_SITES);
        let mut search = Finisher { market: self, claim, live_bonuses, best: None, fewest: f32::MAX, steps };
        search.extend(Bits::EMPTY, affordable, money.cash, needed, 0.0);
        search.best
    }
}

struct Finisher<'a, const W: usize> {
    market: &'a Market<W>,
    claim: &'a Claim<W>,
    /// The most that bonuses can add.
    live_bonuses: i64,
    best: Option<Bits<W>>,
    /// The cases of `best`.
    fewest: f32,
    steps: usize,
}

impl<const W: usize> Finisher<'_, W> {
    /// Tries `bundle` with more of the `rest`, best first.
    fn extend(&mut self, bundle: Bits<W>, mut rest: Bits<W>, cash: i64, needed: i64, cases: f32) {
        let (market, sites) = (self.market, &self.claim.sites);
        let (firm, tariff) = (sites.winner, market.tariff(sites.winner));
        while let Some(site) = rest.first() {
            if self.steps == 0 || tariff.approx(site).rate * (cash as f32 + 1.0) < (needed - self.live_bonuses) as f32 {
                return;
            }
            rest.remove(site);
            // A loser that has an expensive site has less left to make further cases with.
            let case = 1.0 - 0.5 * market.approx(site).cost / (self.claim.money.pool as f32 + 1.0);
            let cases = cases + if sites.hideable.contains(site) { case } else { 0.0 };
            if tariff.cost(site) > cash || cases >= self.fewest {
                continue;
            }
            self.steps -= 1;
            let added = if self.live_bonuses == 0 {
                tariff.gain(site)
            } else {
                market.added(firm, sites.owned[WINNER] | bundle, site)
            };
            if added >= needed {
                (self.best, self.fewest) = (Some(bundle.with(site)), cases);
            } else {
                let rest = market.still_allowed(firm, sites.owned[WINNER], bundle.with(site), site, rest);
                self.extend(bundle.with(site), rest, cash - tariff.cost(site), needed - added, cases);
            }
        }
    }
}
