//! Every legal bundle, in an order that suits alpha-beta.

use std::cmp::Ordering;

use landgrab_game::{Game, Position, SiteSet};

/// Orders (worth, cost) pairs by falling worth per cost, exactly. What costs nothing comes first.
pub(super) fn by_rate((worth, cost): (i64, i64), (other_worth, other_cost): (i64, i64)) -> Ordering {
    if cost == 0 || other_cost == 0 {
        return cost.cmp(&other_cost);
    }
    (i128::from(other_worth) * i128::from(cost)).cmp(&(i128::from(worth) * i128::from(other_cost)))
}

/// Every site, by falling gain per cost.
pub(super) fn site_order(game: &Game) -> Vec<usize> {
    let rate = |site: usize| (game.gains()[site], game.costs()[site]);
    let mut sites: Vec<usize> = (0..game.costs().len()).collect();
    sites.sort_by(|&a, &b| by_rate(rate(a), rate(b)));
    sites
}

/// The mover's bundles: the greedy one first, each before its own beginnings, and the pass last.
pub(super) struct Fullest {
    /// The free sites that the mover can afford, as (cost, site).
    market: Vec<(i64, usize)>,
    /// Rising indices into `market`.
    chosen: Vec<usize>,
    cash: i128,
    started: bool,
}

impl Fullest {
    pub fn new(game: &Game, order: &[usize], position: &Position) -> Fullest {
        let cash: i128 = position.cash(position.mover());
        let open = |&(cost, site): &(i64, usize)| position.free().contains(site) && i128::from(cost) <= cash;
        let market: Vec<(i64, usize)> = order.iter().map(|&site| (game.costs()[site], site)).filter(open).collect();
        Fullest { market, chosen: Vec::new(), cash, started: false }
    }
}

impl Iterator for Fullest {
    type Item = SiteSet;

    fn next(&mut self) -> Option<SiteSet> {
        let mut from: usize = 0;
        if std::mem::replace(&mut self.started, true) {
            let last: usize = self.chosen.pop()?;
            self.cash += i128::from(self.market[last].0);
            from = last + 1;
        }
        for (index, &(cost, _)) in self.market.iter().enumerate().skip(from) {
            if i128::from(cost) <= self.cash {
                self.cash -= i128::from(cost);
                self.chosen.push(index);
            }
        }
        Some(self.chosen.iter().map(|&index| self.market[index].1).collect())
    }
}
