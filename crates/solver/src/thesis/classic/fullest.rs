//! Every legal bundle, in an order that suits alpha-beta.

use std::cmp::Ordering;

use landgrab_game::{Basket, Firm, Game, Position, SiteSet};

/// Orders (worth, cost) pairs by falling worth per cost, exactly. What costs nothing comes first.
pub(super) fn by_rate((worth, cost): (i64, i64), (other_worth, other_cost): (i64, i64)) -> Ordering {
    if cost == 0 || other_cost == 0 {
        return cost.cmp(&other_cost);
    }
    (i128::from(other_worth) * i128::from(cost)).cmp(&(i128::from(worth) * i128::from(other_cost)))
}

/// For each firm, every site by falling gain per outlay.
pub(super) type SiteOrder = [Vec<usize>; 2];

pub(super) fn site_order(game: &Game) -> SiteOrder {
    let model = game.model();
    Firm::BOTH.map(|firm| {
        let rate = |site: usize| (model.gains(firm)[site], model.outlays(firm)[site]);
        let mut sites: Vec<_> = (0..model.sites()).collect();
        sites.sort_by(|&a, &b| by_rate(rate(a), rate(b)));
        sites
    })
}

/// The mover's bundles: the greedy one first, each before its own beginnings, and the pass last.
pub(super) struct Fullest {
    basket: Basket,
    started: bool,
}

impl Fullest {
    pub fn new(game: &Game, order: &SiteOrder, position: &Position) -> Fullest {
        Fullest { basket: game.basket(position, order[position.mover().index()].iter().copied()), started: false }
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
