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
        let mut basket = self.game.basket(position, self.sites.iter().map(|&site| site.into()));
        basket.fill_from(0);
        basket.bundle()
    }
}
