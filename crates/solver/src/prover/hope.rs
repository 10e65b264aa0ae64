//! The most gain that the loser's hidden purchases can have: a knapsack, with bonuses.

use super::market::Market;
use crate::bits::Bits;

/// How many cases a knapsack is given, unless its bonuses are so many as to make each slow.
const CASES: usize = 60;

/// A bonus that the firm can complete with the money that it has.
#[derive(Clone, Copy)]
pub(super) struct Prize<const W: usize> {
    pub missing: Bits<W>,
    pub price: i64,
    pub gain: i64,
}

/// A bonus merged with its worst sites, so that a fractional knapsack can treat it as one item.
#[derive(Clone, Copy)]
pub(super) struct Lump {
    pub cost: i64,
    pub gain: i64,
    /// Its index among the prizes.
    prize: usize,
}

#[derive(Default)]
pub(super) struct Shelf<const W: usize> {
    pub prizes: Vec<Prize<W>>,
    pub lumps: Vec<Lump>,
}

/// An upper bound, and the sites of a bundle that comes near it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hope<const W: usize> {
    pub gain: i64,
    pub bundle: Bits<W>,
}

/// Whether the first (cost, gain) pays more for its cost than the second.
#[inline]
pub(super) fn is_better(a: (i64, i64), b: (i64, i64)) -> bool {
    i128::from(a.1) * i128::from(b.0) > i128::from(b.1) * i128::from(a.0)
}

/// `a * b / c`, rounded down, for amounts that are not negative.
#[inline]
pub(super) fn share(a: i128, b: i64, c: i64) -> i128 {
    let product: i128 = a * i128::from(b);
    // A narrow division is several times faster.
    u64::try_from(product).map_or_else(|_| product / i128::from(c), |product| (product / c as u64).into())
}

impl<const W: usize> Market<W> {
    /// Lists the bonuses that a firm with `owned` can complete out of `open` for `money`.
    pub fn list_prizes(&self, owned: Bits<W>, open: Bits<W>, money: i64, shelf: &mut Shelf<W>) {
        shelf.prizes.clear();
        for bonus in self.bonuses.iter().filter(|bonus| bonus.is_live(owned, open)) {
            let missing: Bits<W> = bonus.sites & open;
            let price: i64 = self.price(missing);
            if price <= money {
                shelf.prizes.push(Prize { missing, price, gain: bonus.gain });
            }
        }
    }

    /// Merges each prize from `first` on with as many of its worst sites as it lifts, best lump
    /// first, and returns the sites merged. Part of a lump pays at most its share of the whole,
    /// since none of its sites beats the lump's rate.
    #[inline]
    pub fn merge_lumps(&self, first: usize, shelf: &mut Shelf<W>) -> Bits<W> {
        let mut merged: Bits<W> = Bits::EMPTY;
        shelf.lumps.clear();
        for (index, prize) in shelf.prizes.iter().enumerate().skip(first) {
            let (mut lump, mut rest) = (Lump { cost: 0, gain: prize.gain, prize: index }, prize.missing - merged);
            while let Some(site) = rest.last() {
                if self.cost(site) == 0 || is_better((self.cost(site), self.gain(site)), (lump.cost, lump.gain)) {
                    break;
                }
                (lump.cost, lump.gain) = (lump.cost + self.cost(site), lump.gain + self.gain(site));
                rest.remove(site);
                merged.insert(site);
            }
            shelf.lumps.push(lump);
        }
        if shelf.lumps.len() > 1 {
            let product = |a: &Lump, b: &Lump| i128::from(a.gain) * i128::from(b.cost);
            shelf.lumps.sort_by(|a, b| product(b, a).cmp(&product(a, b)));
        }
        merged
    }

    /// At least the gain that a firm with `owned` can add by a bundle of `open` that costs at most
    /// `money`. It is exact unless that takes long, or would be less than `slack` lower.
    pub fn hope(&self, owned: Bits<W>, open: Bits<W>, money: i64, slack: i64, shelf: &mut Shelf<W>) -> Hope<W> {
        let open: Bits<W> = open & self.within(money);
        let best: Hope<W> = Hope { gain: 0, bundle: Bits::EMPTY };
        if open.is_empty() {
            return best;
        }
        self.list_prizes(owned, open, money, shelf);
        let cases: i32 = (CASES / (1 + W * shelf.prizes.len() / 64)) as i32;
        let mut knapsack: Knapsack<W> = Knapsack { market: self, shelf, best, cases, slack };
        knapsack.search(Bits::EMPTY, open, 0, money, 0);
        knapsack.best
    }
}

/// Branch and bound. It splits exactly as the checker does, so that whatever bound it reaches in
/// a few cases, the checker confirms in no more.
struct Knapsack<'a, const W: usize> {
    market: &'a Market<W>,
    shelf: &'a mut Shelf<W>,
    best: Hope<W>,
    cases: i32,
    slack: i64,
}

impl<const W: usize> Knapsack<'_, W> {
    /// The bundles with all of `bought`, more of `open`, and only the prizes from `first` on.
    fn search(&mut self, bought: Bits<W>, mut open: Bits<W>, first: usize, money: i64, gain: i64) {
        let market: &Market<W> = self.market;
        loop {
            let mut singles: Bits<W> = open - market.merge_lumps(first, self.shelf);
            let (mut left, mut whole, mut bundle, mut next) = (money, gain, bought, 0);
            let cut: Option<(Lump, Option<usize>)> = loop {
                let site: Option<usize> = singles.first();
                let lump: Option<&Lump> = self.shelf.lumps.get(next).filter(|lump| {
                    site.is_none_or(|site| is_better((lump.cost, lump.gain), (market.cost(site), market.gain(site))))
                });
                match (lump, site) {
                    (Some(&lump), _) if lump.cost > left => break Some((lump, None)),
                    (Some(lump), _) => {
                        (left, whole, next) = (left - lump.cost, whole + lump.gain, next + 1);
                        bundle = bundle | self.shelf.prizes[lump.prize].missing;
                    }
                    (None, Some(site)) if market.cost(site) > left => {
                        break Some((Lump { cost: market.cost(site), gain: market.gain(site), prize: 0 }, Some(site)));
                    }
                    (None, Some(site)) => {
                        (left, whole) = (left - market.cost(site), whole + market.gain(site));
                        singles.remove(site);
                        bundle.insert(site);
                    }
                    (None, None) => break None,
                }
            };
            let bound: i64 = whole + cut.map_or(0, |(item, _)| share(item.gain.into(), left, item.cost) as i64);
            if bound <= self.best.gain {
                return;
            }
            self.cases -= 1;
            let Some((item, site)) = cut else {
                self.best = Hope { gain: bound, bundle };
                return;
            };
            let sites: Bits<W> =
                site.map_or_else(|| self.shelf.prizes[item.prize].missing, |site| Bits::EMPTY.with(site));
            if self.cases < 0 || bound - whole.max(self.best.gain) <= self.slack {
                self.best = Hope { gain: bound, bundle: bundle | sites };
                return;
            }
            if whole > self.best.gain {
                self.best = Hope { gain: whole, bundle };
            }

            // First the bundles with all of the item that did not fit.
            let (end, price) = (self.shelf.prizes.len(), market.price(sites));
            let mut more: i64 = sites.iter().map(|site| market.gain(site)).sum();
            let rest: Bits<W> = (open - sites) & market.within(money - price);
            for index in first..end {
                let Prize { missing, price: before, gain } = self.shelf.prizes[index];
                let (missing, still) = (missing - sites, before - market.price(missing & sites));
                if missing.is_empty() {
                    more += gain;
                } else if still <= money - price {
                    self.shelf.prizes.push(Prize { missing, price: still, gain });
                }
            }
            self.search(bought | sites, rest, end, money - price, gain + more);
            self.shelf.prizes.truncate(end);

            // Then the others.
            let mut index: usize = 0;
            self.shelf.prizes.retain(|prize| {
                index += 1;
                index <= first || site.map_or(index - 1 != item.prize, |site| !prize.missing.contains(site))
            });
            site.into_iter().for_each(|site| open.remove(site));
        }
    }
}
