//! Every legal bundle, in an order that suits alpha-beta.

use std::cmp::Ordering;

use landgrab_game::{Basket, Game, Position, SiteSet};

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
    let mut sites: Vec<_> = (0..game.costs().len()).collect();
    sites.sort_by(|&a, &b| by_rate(rate(a), rate(b)));
    sites
}

/// The mover's bundles: the greedy one first, each before its own beginnings, and the pass last.
pub(super) struct Fullest {
    basket: Basket,
    started: bool,
}

impl Fullest {
    pub fn new(game: &Game, order: &[usize], position: &Position) -> Fullest {
        Fullest { basket: game.basket(position, order.iter().copied()), started: false }
    }
}

impl Iterator for Fullest {
    type Item = SiteSet;

    fn next(&mut self) -> Option<SiteSet> {
        let from = if std::mem::replace(&mut self.started, true) { self.basket.put_back()? + 1 } else { 0 };
        self.basket.fill_from(from);
        Some(self.basket.bundle())
    }
}
