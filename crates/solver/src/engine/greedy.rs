//! The simplest sensible player.

use landgrab_game::{Game, Position, SiteSet};

use super::board::{Site, by_rate};

/// Goes through the free sites by falling gain per cost, and buys each that the cash still covers.
pub(crate) fn greedy(game: &Game, position: &Position) -> SiteSet {
    Greedy::new(game).bundle(position)
}

/// [`greedy`] for many turns of one game: it sorts the sites only once.
pub(crate) struct Greedy<'a> {
    game: &'a Game,
    sites: Vec<Site>,
}

impl<'a> Greedy<'a> {
    pub fn new(game: &'a Game) -> Greedy<'a> {
        Greedy { game, sites: by_rate(game) }
    }

    pub fn bundle(&self, position: &Position) -> SiteSet {
        let mut cash: i64 = position.cash(position.mover()).try_into().unwrap_or(i64::MAX);
        let mut bundle: SiteSet = SiteSet::new();
        for site in self.sites.iter().map(|&site| usize::from(site)) {
            if self.game.costs()[site] <= cash && position.free().contains(site) {
                cash -= self.game.costs()[site];
                bundle.insert(site);
            }
        }
        bundle
    }
}
