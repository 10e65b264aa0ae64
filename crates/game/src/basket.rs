//! A bundle being put together, one site at a time.

use crate::game::Game;
use crate::position::Position;
use crate::site_set::SiteSet;

/// The sites that the mover could buy, each on its own, and a legal bundle of them. They are named
/// by their place in that list.
#[derive(Clone, Debug)]
pub struct Basket {
    /// Each a site and its outlay.
    offers: Vec<(usize, i64)>,
    /// Places, in the order taken.
    taken: Vec<usize>,
    cash: i128,
}

impl Game {
    /// An empty basket with those of `sites` on offer that the mover may buy, in their order.
    pub fn basket(&self, position: &Position, sites: impl IntoIterator<Item = usize>) -> Basket {
        let (outlays, cash) = (self.model().outlays(position.mover()), position.cash(position.mover()));
        let free = sites.into_iter().filter(|&site| position.free().contains(site));
        let offers = free.map(|site| (site, outlays[site])).filter(|&(_, outlay)| i128::from(outlay) <= cash);
        Basket { offers: offers.collect(), taken: Vec::new(), cash }
    }
}

impl Basket {
    /// How many sites are on offer.
    pub fn offers(&self) -> usize {
        self.offers.len()
    }

    /// Adds the site at `place`, which it does not hold yet, if the bundle stays legal. Says whether it did.
    #[inline]
    pub fn take(&mut self, place: usize) -> bool {
        let outlay = i128::from(self.offers[place].1);
        let fits = outlay <= self.cash;
        if fits {
            self.cash -= outlay;
            self.taken.push(place);
        }
        fits
    }

    /// Takes out the site that was added last, and gives its place.
    #[inline]
    pub fn put_back(&mut self) -> Option<usize> {
        self.taken.pop().inspect(|&place| self.cash += i128::from(self.offers[place].1))
    }

    /// Adds each site from `place` on that still fits.
    pub fn fill_from(&mut self, place: usize) {
        for place in place..self.offers() {
            self.take(place);
        }
    }

    /// The sites that it holds.
    pub fn bundle(&self) -> SiteSet {
        self.taken.iter().map(|&place| self.offers[place].0).collect()
    }

    /// Whether the cash that is left covers the site at `place`.
    pub(crate) fn affords(&self, place: usize) -> bool {
        self.offers.get(place).is_some_and(|&(_, outlay)| i128::from(outlay) <= self.cash)
    }
}
