//! The winner's last turn: a bundle that reaches the target, with as few sites as may be that the
//! loser could have, since each of those is a case to prove.

use super::claim::{Claim, WINNER};
use super::market::Market;
use crate::bits::Bits;

/// How many sites the search may try, besides each one once.
const STEPS: usize = 32;
/// It recurses, so larger bundles are left to the shortlist.
const MOST_SITES: usize = 128;

impl<const W: usize> Market<W> {
    /// A bundle that reaches the winner's target, if a short search finds one.
    pub fn finishing_bundle(&self, claim: &Claim<W>) -> Option<Bits<W>> {
        let Claim { sites, money } = claim;
        let needed: i64 = self.target_of(sites.winner) - money.gain[WINNER];
        let affordable: Bits<W> = sites.open & self.within(money.cash);
        let is_near = |sites: Bits<W>| self.price(sites & claim.sites.open) <= money.cash;
        let prizes = self.bonuses.iter().filter(|bonus| bonus.is_live(sites.owned[WINNER], affordable));
        let prizes: i64 = prizes.filter(|bonus| is_near(bonus.sites)).map(|bonus| bonus.gain).sum();
        let steps: usize = STEPS + affordable.len().min(MOST_SITES);
        let mut search: Finisher<W> = Finisher { market: self, claim, prizes, best: None, fewest: f32::MAX, steps };
        search.extend(Bits::EMPTY, affordable, money.cash, needed, 0.0);
        search.best
    }
}

struct Finisher<'a, const W: usize> {
    market: &'a Market<W>,
    claim: &'a Claim<W>,
    /// The most that bonuses can add.
    prizes: i64,
    best: Option<Bits<W>>,
    /// The cases of `best`.
    fewest: f32,
    steps: usize,
}

impl<const W: usize> Finisher<'_, W> {
    /// Tries `bundle` with more of the `rest`, best first.
    fn extend(&mut self, bundle: Bits<W>, mut rest: Bits<W>, cash: i64, needed: i64, cases: f32) {
        let (market, sites) = (self.market, &self.claim.sites);
        while let Some(site) = rest.first() {
            if self.steps == 0 || market.rough(site).rate * (cash as f32 + 1.0) < (needed - self.prizes) as f32 {
                return;
            }
            rest.remove(site);
            // A loser that has a dear site has less left to make further cases with.
            let case: f32 = 1.0 - 0.5 * market.rough(site).cost / (self.claim.money.pool as f32 + 1.0);
            let cases: f32 = cases + if sites.hideable.contains(site) { case } else { 0.0 };
            if market.cost(site) > cash || cases >= self.fewest {
                continue;
            }
            self.steps -= 1;
            let added: i64 =
                if self.prizes == 0 { market.gain(site) } else { market.added(sites.owned[WINNER] | bundle, site) };
            if added >= needed {
                (self.best, self.fewest) = (Some(bundle.with(site)), cases);
            } else {
                self.extend(bundle.with(site), rest, cash - market.cost(site), needed - added, cases);
            }
        }
    }
}
