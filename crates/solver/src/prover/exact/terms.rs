//! The deal terms that limit what a firm may buy: listings, sites for one firm, and caps.

use std::collections::HashMap;

use landgrab_game::{Firm, Model};

use super::claim::{Claim, LOSER, WINNER};
use super::market::Market;
use super::tariff::prefixes;
use crate::prover::bits::Bits;

struct Cap<const W: usize> {
    sites: Bits<W>,
    most: [usize; 2],
}

pub(crate) struct Terms<const W: usize> {
    /// The sites that each firm may ever buy.
    allowed: [Bits<W>; 2],
    /// The first turns of the sites in rising order, and the set of the earliest `k` for each `k`.
    earliest: (Vec<u64>, Vec<Bits<W>>),
    /// The last `from_turn`.
    pub last_listing: u64,
    first: Firm,
    caps: Vec<Cap<W>>,
    caps_of: Vec<Vec<usize>>,
    /// For each site, those that are for the same firms and in the same caps.
    pub(super) alike: Vec<Bits<W>>,
}

impl<const W: usize> Terms<W> {
    pub(super) fn new(model: &Model, ranking: &[usize], rank: &[usize]) -> Terms<W> {
        let first_turns = |site: usize| Firm::BOTH.map(|firm| model.first_turn(firm, site));
        let allowed =
            [0, 1].map(|firm| (0..rank.len()).filter(|&at| first_turns(ranking[at])[firm].is_some()).collect());
        let from: Vec<_> =
            ranking.iter().map(|&site| first_turns(site).into_iter().flatten().max().unwrap_or(1)).collect();
        let cap = |cap: usize| Cap {
            sites: model.cap_sites(cap).iter().map(|&site| rank[site]).collect(),
            most: Firm::BOTH.map(|firm| model.cap_limits(firm)[cap]),
        };
        let kind = |site: usize| (first_turns(site).map(|turn| turn.is_some()), model.caps_of(site));
        let mut kinds = HashMap::new();
        ranking.iter().for_each(|&site| kinds.entry(kind(site)).or_insert(Bits::EMPTY).insert(rank[site]));
        Terms {
            allowed,
            earliest: prefixes(&from),
            last_listing: model.last_listing(),
            first: model.first(),
            caps: (0..model.cap_limits(Firm::Us).len()).map(cap).collect(),
            caps_of: ranking.iter().map(|&site| model.caps_of(site).to_vec()).collect(),
            alike: ranking.iter().map(|&site| kinds[&kind(site)]).collect(),
        }
    }

    /// The number of a firm's turn, `later` turns after the winner's coming or the loser's hidden one.
    /// Once every site is on sale, it is only some number past the last listing.
    #[inline]
    pub fn turn(&self, claim: &Claim<W>, side: usize, later: u64) -> u64 {
        let is_behind = side == LOSER && self.first == claim.sites.winner;
        (self.last_listing + u64::from(!is_behind)).saturating_add(later).saturating_sub(claim.sites.listing.into())
    }

    /// The sites that are on sale to `firm` on its `turn`.
    #[inline]
    pub fn offered(&self, firm: Firm, turn: u64) -> Bits<W> {
        self.allowed[firm.index()] & self.earliest.1[self.earliest.0.partition_point(|&from| from <= turn)]
    }

    /// The first turn after `turn` on which another site is on sale.
    pub fn next_listing(&self, turn: u64) -> Option<u64> {
        self.earliest.0.get(self.earliest.0.partition_point(|&from| from <= turn)).copied()
    }

    /// `sites` less those in a cap that a firm with `owned` has filled.
    #[inline]
    pub fn with_room(&self, firm: Firm, owned: Bits<W>, sites: Bits<W>) -> Bits<W> {
        self.caps.iter().fold(sites, |sites, cap| cap.unless_full(firm, owned, sites))
    }

    /// The same, if only the caps of `site` can have been filled.
    #[inline]
    pub fn with_room_after(&self, firm: Firm, owned: Bits<W>, site: usize, sites: Bits<W>) -> Bits<W> {
        self.caps_of[site].iter().fold(sites, |sites, &cap| self.caps[cap].unless_full(firm, owned, sites))
    }

    /// The sites of the caps that can still stop a firm with `owned` from buying all of `open`.
    #[inline]
    pub fn capped(&self, firm: Firm, owned: Bits<W>, open: Bits<W>) -> Bits<W> {
        let binds =
            |cap: &&Cap<W>| cap.sites.meets(&open) && (cap.sites & (owned | open)).len() > cap.most[firm.index()];
        self.caps.iter().filter(binds).fold(Bits::EMPTY, |sites, cap| sites | cap.sites)
    }

    pub fn caps_of(&self, site: usize) -> &[usize] {
        &self.caps_of[site]
    }

    /// For each cap, how many of its `open` sites a firm with `owned` may add.
    pub fn rooms(&self, firm: Firm, owned: Bits<W>, open: Bits<W>) -> impl Iterator<Item = usize> {
        let room = move |cap: &Cap<W>| {
            cap.most[firm.index()].saturating_sub((cap.sites & owned).len()).min((cap.sites & open).len())
        };
        self.caps.iter().map(room)
    }

    /// Those of `sites`, in order, that the caps let a firm with `owned` add one after another.
    pub fn fitting(&self, firm: Firm, mut owned: Bits<W>, sites: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let fits = |&site: &usize| {
            let fits = !self.with_room_after(firm, owned, site, Bits::EMPTY.with(site) - owned).is_empty();
            owned = if fits { owned.with(site) } else { owned };
            fits
        };
        sites.into_iter().filter(fits).collect()
    }
}

impl<const W: usize> Cap<W> {
    #[inline]
    fn unless_full(&self, firm: Firm, owned: Bits<W>, sites: Bits<W>) -> Bits<W> {
        if (self.sites & owned).len() >= self.most[firm.index()] { sites - self.sites } else { sites }
    }
}

impl<const W: usize> Market<W> {
    /// The open sites that the terms let a firm add, `later` turns after its coming or hidden one.
    #[inline]
    pub fn offered(&self, claim: &Claim<W>, side: usize, later: u64) -> Bits<W> {
        let (firm, sites) = (claim.firm(side), &claim.sites);
        self.terms.as_ref().map_or(sites.open, |terms| {
            terms.with_room(firm, sites.owned[side], sites.open & terms.offered(firm, terms.turn(claim, side, later)))
        })
    }

    /// The open sites that the winner could buy alone.
    #[inline]
    pub fn affordable(&self, claim: &Claim<W>) -> Bits<W> {
        self.offered(claim, WINNER, 0) & self.tariff(claim.sites.winner).within(claim.money.cash)
    }

    /// What is left of `rest` for a firm that has `owned`, once `site` has made its bundle `bundle`.
    #[inline]
    pub fn still_allowed(&self, firm: Firm, owned: Bits<W>, bundle: Bits<W>, site: usize, rest: Bits<W>) -> Bits<W> {
        match &self.terms {
            None => rest,
            Some(_) if bundle.len() >= self.tariff(firm).max_deals as usize => Bits::EMPTY,
            Some(terms) => terms.with_room_after(firm, owned | bundle, site, rest),
        }
    }

    /// Whether the winner may buy `bundle` if its sites are free.
    #[inline]
    pub fn is_legal(&self, claim: &Claim<W>, bundle: Bits<W>) -> bool {
        let (firm, tariff) = (claim.sites.winner, self.tariff(claim.sites.winner));
        let obeys = |terms: &Terms<W>| {
            bundle.len() <= tariff.max_deals as usize
                && terms.fitting(firm, claim.sites.owned[WINNER], bundle.iter()).len() == bundle.len()
        };
        bundle.is_subset(&self.offered(claim, WINNER, 0))
            && tariff.price(bundle) <= claim.money.cash
            && self.terms.as_ref().is_none_or(obeys)
    }

    /// The open sites that the loser may have, `later` turns after its hidden one.
    pub fn reachable(&self, claim: &Claim<W>, later: u64) -> Bits<W> {
        if later == 0 { claim.sites.hideable } else { self.offered(claim, LOSER, later) }
    }

    /// How many sites it may have added by then.
    #[inline]
    pub fn deals_by(&self, claim: &Claim<W>, later: u64) -> u32 {
        let more = later.saturating_mul(self.tariff(claim.firm(LOSER)).max_deals.into());
        claim.money.deals.saturating_add(more.try_into().unwrap_or(u32::MAX))
    }
}
