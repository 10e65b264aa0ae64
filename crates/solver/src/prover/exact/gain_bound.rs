//! The most gain that the loser's hidden purchases can have: a knapsack, with bonuses. Under deal
//! terms the search is that of `shares`.

use super::claim::{Claim, LOSER};
use super::market::Market;
use super::shares::Shared;
use crate::prover::bits::Bits;

/// How many cases a knapsack is given, unless its bonuses are so many as to make each slow.
const CASES: usize = 60;
/// Under deal terms, the cases times the sites: for most bounds, and for one that decides the game.
const WORK: [usize; 2] = [1 << 11, 1 << 17];

/// A bonus that the firm can complete with the money that it has.
#[derive(Clone, Copy)]
pub(crate) struct LiveBonus<const W: usize> {
    pub missing: Bits<W>,
    pub price: i64,
    pub gain: i64,
}

/// A bonus merged with its worst sites, so that a fractional knapsack can treat it as one item.
#[derive(Clone, Copy)]
pub(crate) struct Lump {
    pub cost: i64,
    pub gain: i64,
    /// Its index among the bonuses.
    live_bonus: usize,
}

#[derive(Default)]
pub(crate) struct Items<const W: usize> {
    pub live_bonuses: Vec<LiveBonus<W>>,
    pub lumps: Vec<Lump>,
    pub(super) shared: Vec<Shared>,
}

/// The most gain that a firm can add by a bundle of certain sites, within a certain sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GainBound<const W: usize> {
    best: Best<W>,
    owned: Bits<W>,
    among: Bits<W>,
    money: i64,
    deals: u32,
}

/// An upper bound, and the sites of a bundle that comes near it.
#[derive(Clone, Copy, Debug)]
struct Best<const W: usize> {
    gain: i64,
    bundle: Bits<W>,
}

impl<const W: usize> GainBound<W> {
    /// The bound for a claim in which nothing is hidden.
    pub fn nothing(claim: &Claim<W>) -> GainBound<W> {
        let best = Best { gain: 0, bundle: Bits::EMPTY };
        GainBound {
            best,
            owned: claim.sites.owned[LOSER],
            among: Bits::EMPTY,
            money: claim.money.pool,
            deals: claim.money.deals,
        }
    }

    pub fn gain(&self) -> i64 {
        self.best.gain
    }

    /// The sites of a bundle that comes near the bound.
    pub fn bundle(&self) -> Bits<W> {
        self.best.bundle
    }

    /// Whether it bounds every hidden bundle of `claim`.
    pub(super) fn holds_for(&self, Claim { sites, money }: &Claim<W>) -> bool {
        sites.hideable.is_subset(&self.among)
            && money.pool <= self.money
            && money.deals <= self.deals
            && sites.owned[LOSER] == self.owned
    }
}

/// Whether the first (cost, gain) pays more for its cost than the second.
#[inline]
pub(crate) fn is_better(a: (i64, i64), b: (i64, i64)) -> bool {
    i128::from(a.1) * i128::from(b.0) > i128::from(b.1) * i128::from(a.0)
}

/// `a * b / c`, rounded down, for amounts that are not negative.
#[inline]
pub(crate) fn share(a: i128, b: i64, c: i64) -> i128 {
    let product = a * i128::from(b);
    // A narrow division is several times faster.
    u64::try_from(product).map_or_else(|_| product / i128::from(c), |product| (product / c as u64).into())
}

impl<const W: usize> Market<W> {
    /// Lists the bonuses that a firm with `owned` can complete out of `open` for `money`.
    pub fn list_bonuses(&self, owned: Bits<W>, open: Bits<W>, money: i64, items: &mut Items<W>) {
        items.live_bonuses.clear();
        for bonus in self.bonuses.iter().filter(|bonus| bonus.is_live(owned, open)) {
            let missing = bonus.sites & open;
            let price = self.price(missing);
            if price <= money {
                items.live_bonuses.push(LiveBonus { missing, price, gain: bonus.gain() });
            }
        }
    }

    /// Merges each bonus from `first` on with as many of its worst sites as it lifts, best lump
    /// first, and returns the sites merged. Part of a lump pays at most its share of the whole,
    /// since none of its sites beats the lump's rate.
    #[inline]
    pub fn merge_lumps(&self, first: usize, items: &mut Items<W>) -> Bits<W> {
        let mut merged = Bits::EMPTY;
        items.lumps.clear();
        for (index, live_bonus) in items.live_bonuses.iter().enumerate().skip(first) {
            let (mut lump, mut rest) =
                (Lump { cost: 0, gain: live_bonus.gain, live_bonus: index }, live_bonus.missing - merged);
            while let Some(site) = rest.last() {
                if self.cost(site) == 0 || is_better((self.cost(site), self.gain(site)), (lump.cost, lump.gain)) {
                    break;
                }
                (lump.cost, lump.gain) = (lump.cost + self.cost(site), lump.gain + self.gain(site));
                rest.remove(site);
                merged.insert(site);
            }
            items.lumps.push(lump);
        }
        if items.lumps.len() > 1 {
            let product = |a: &Lump, b: &Lump| i128::from(a.gain) * i128::from(b.cost);
            items.lumps.sort_by(|a, b| product(b, a).cmp(&product(a, b)));
        }
        merged
    }

    /// At least the gain that the loser can have added for `money`, `later` turns after its hidden one.
    /// It is exact unless that takes long, or would be less than `slack` lower.
    pub(super) fn gain_bound(
        &self,
        claim: &Claim<W>,
        later: u64,
        money: i64,
        slack: i64,
        items: &mut Items<W>,
    ) -> GainBound<W> {
        let (owned, among) = (claim.sites.owned[LOSER], self.reachable(claim, later));
        let open = among & self.tariff(claim.firm(LOSER)).within(money);
        let mut best = Best { gain: 0, bundle: Bits::EMPTY };
        if self.terms.is_some() && !open.is_empty() {
            let is_last = self.endings.horizon().is_some() && claim.money.turns == 0;
            let cases = WORK[usize::from(is_last)] / (W.div_ceil(4) * open.len() + 20);
            (best.gain, best.bundle) = self.most_added(self.purchases(claim, later, money), cases as i64, slack, items);
        } else if !open.is_empty() {
            self.list_bonuses(owned, open, money, items);
            let cases = (CASES / (1 + W * items.live_bonuses.len() / 64)) as i32;
            let mut knapsack = Knapsack { market: self, items, best, cases, slack };
            knapsack.search(Bits::EMPTY, open, 0, money, 0);
            best = knapsack.best;
        }
        GainBound { best, owned, among, money, deals: self.deals_by(claim, later) }
    }

    /// The most gain that the loser's hidden bundle can have.
    pub fn hidden_gain(&self, claim: &Claim<W>, slack: i64, items: &mut Items<W>) -> GainBound<W> {
        self.gain_bound(claim, 0, claim.money.pool, slack, items)
    }

    /// Whether `bound` will do for `claim` as well as a new one would.
    pub fn may_reuse(&self, bound: &GainBound<W>, claim: &Claim<W>) -> bool {
        let hideable = claim.sites.hideable;
        let is_as_tight = self.may_reuse_bounds && (bound.bundle() & bound.among).is_subset(&hideable);
        bound.holds_for(claim) && (bound.among == hideable || is_as_tight)
    }
}

/// Branch and bound. It splits exactly as the checker does, so that whatever bound it reaches in
/// a few cases, the checker confirms in no more.
struct Knapsack<'a, const W: usize> {
    market: &'a Market<W>,
    items: &'a mut Items<W>,
    best: Best<W>,
    cases: i32,
    slack: i64,
}

impl<const W: usize> Knapsack<'_, W> {
    /// The bundles with all of `bought`, more of `open`, and only the bonuses from `first` on.
    fn search(&mut self, bought: Bits<W>, mut open: Bits<W>, first: usize, money: i64, gain: i64) {
        let market = self.market;
        loop {
            let mut singles = open - market.merge_lumps(first, self.items);
            let (mut left, mut whole, mut bundle, mut next) = (money, gain, bought, 0);
            let cut = loop {
                let site = singles.first();
                let lump = self.items.lumps.get(next).filter(|lump| {
                    site.is_none_or(|site| is_better((lump.cost, lump.gain), (market.cost(site), market.gain(site))))
                });
                match (lump, site) {
                    (Some(&lump), _) if lump.cost > left => break Some((lump, None)),
                    (Some(lump), _) => {
                        (left, whole, next) = (left - lump.cost, whole + lump.gain, next + 1);
                        bundle = bundle | self.items.live_bonuses[lump.live_bonus].missing;
                    }
                    (None, Some(site)) if market.cost(site) > left => {
                        break Some((
                            Lump { cost: market.cost(site), gain: market.gain(site), live_bonus: 0 },
                            Some(site),
                        ));
                    }
                    (None, Some(site)) => {
                        (left, whole) = (left - market.cost(site), whole + market.gain(site));
                        singles.remove(site);
                        bundle.insert(site);
                    }
                    (None, None) => break None,
                }
            };
            let bound = whole + cut.map_or(0, |(item, _)| share(item.gain.into(), left, item.cost) as i64);
            if bound <= self.best.gain {
                return;
            }
            self.cases -= 1;
            let Some((item, site)) = cut else {
                self.best = Best { gain: bound, bundle };
                return;
            };
            let sites =
                site.map_or_else(|| self.items.live_bonuses[item.live_bonus].missing, |site| Bits::EMPTY.with(site));
            if self.cases < 0 || bound - whole.max(self.best.gain) <= self.slack {
                self.best = Best { gain: bound, bundle: bundle | sites };
                return;
            }
            if whole > self.best.gain {
                self.best = Best { gain: whole, bundle };
            }

            // First the bundles with all of the item that did not fit.
            let (end, price) = (self.items.live_bonuses.len(), market.price(sites));
            let mut more: i64 = sites.iter().map(|site| market.gain(site)).sum();
            let rest = (open - sites) & market.within(money - price);
            for index in first..end {
                let LiveBonus { missing, price: before, gain } = self.items.live_bonuses[index];
                let (missing, still) = (missing - sites, before - market.price(missing & sites));
                if missing.is_empty() {
                    more += gain;
                } else if still <= money - price {
                    self.items.live_bonuses.push(LiveBonus { missing, price: still, gain });
                }
            }
            self.search(bought | sites, rest, end, money - price, gain + more);
            self.items.live_bonuses.truncate(end);

            // Then the others.
            let mut index = 0;
            self.items.live_bonuses.retain(|live_bonus| {
                index += 1;
                index <= first || site.map_or(index - 1 != item.live_bonus, |site| !live_bonus.missing.contains(site))
            });
            site.into_iter().for_each(|site| open.remove(site));
        }
    }
}
