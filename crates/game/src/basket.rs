//! A bundle being put together, one site at a time.

use std::ops::Range;

use crate::game::Game;
use crate::position::Position;
use crate::site_set::SiteSet;

/// The sites that the mover could buy, each on its own, and a legal bundle of them. They are named
/// by their place in that list.
#[derive(Clone, Debug)]
pub struct Basket {
    offers: Vec<Offer>,
    /// The caps of every offer, one offer after another.
    caps: Vec<usize>,
    /// Places, in the order taken.
    taken: Vec<usize>,
    cash: i128,
    max_deals: usize,
    /// How many more sites each cap allows.
    rooms: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Offer {
    site: usize,
    outlay: i64,
    /// Its part of [`Basket::caps`].
    caps: Range<usize>,
}

impl Game {
    /// An empty basket with those of `sites` on offer that the mover may buy, in their order.
    pub fn basket(&self, position: &Position, sites: impl IntoIterator<Item = usize>) -> Basket {
        let (model, firm) = (self.model(), position.mover());
        let (outlays, cash, turn) = (model.outlays(firm), position.cash(firm), position.turns(firm).saturating_add(1));
        let (rooms, mut offers, mut caps) = (model.cap_rooms(firm, position.owned(firm)), Vec::new(), Vec::new());
        for site in
            sites.into_iter().filter(|&site| position.free().contains(site) && i128::from(outlays[site]) <= cash)
        {
            let (own, start) = (model.caps_of(site), caps.len());
            if model.first_turn(firm, site).is_some_and(|first| first <= turn) && own.iter().all(|&cap| rooms[cap] > 0)
            {
                caps.extend_from_slice(own);
                offers.push(Offer { site, outlay: outlays[site], caps: start..caps.len() });
            }
        }
        Basket { offers, caps, taken: Vec::new(), cash, max_deals: model.max_deals(firm), rooms }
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
        let Offer { outlay, ref caps, .. } = self.offers[place];
        let caps = &self.caps[caps.clone()];
        let fits = self.affords(place) && caps.iter().all(|&cap| self.rooms[cap] > 0);
        if fits {
            self.cash -= i128::from(outlay);
            caps.iter().for_each(|&cap| self.rooms[cap] -= 1);
            self.taken.push(place);
        }
        fits
    }

    /// Takes out the site that was added last, and gives its place.
    #[inline]
    pub fn put_back(&mut self) -> Option<usize> {
        let place = self.taken.pop()?;
        self.cash += i128::from(self.offers[place].outlay);
        self.caps[self.offers[place].caps.clone()].iter().for_each(|&cap| self.rooms[cap] += 1);
        Some(place)
    }

    /// Adds each site from `place` on that still fits.
    pub fn fill_from(&mut self, place: usize) {
        for place in place..self.offers() {
            self.take(place);
        }
    }

    /// The sites that it holds.
    pub fn bundle(&self) -> SiteSet {
        self.taken.iter().map(|&place| self.offers[place].site).collect()
    }

    /// Whether the cash and the deals that are left cover the site at `place`.
    pub(crate) fn affords(&self, place: usize) -> bool {
        self.taken.len() < self.max_deals
            && self.offers.get(place).is_some_and(|offer| i128::from(offer.outlay) <= self.cash)
    }
}
