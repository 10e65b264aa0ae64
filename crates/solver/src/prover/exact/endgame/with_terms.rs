//! The endgame's moves under deal terms, with each firm's own prices and limits. A deal cap leaves few bundles, so
//! the endgame reaches much larger markets.

use landgrab_game::Firm;

use super::board::members;
use super::moves::{Listing, Move, Stop};
use super::search::Search;
use super::state::{RIVAL, State, US};
use crate::prover::bits::Bits;

/// The history is kept for this many turns before the horizon.
const TURNS: usize = 8;
/// What kept cash is worth, as a share of the middle gain per cost.
const THRIFT: f32 = 0.6;
/// What a site that is in every winning move is worth besides, in middling sites.
const HISTORY: f32 = 1.0;
/// The share of the history that each win keeps.
const FADE: f32 = 0.9;

/// By firm and turns left: how often each site has lately been in a move that won.
pub(super) struct History([[[f32; 64]; TURNS]; 2]);

impl Default for History {
    fn default() -> History {
        History([[[0.0; 64]; TURNS]; 2])
    }
}

impl History {
    #[inline(always)]
    fn of(&mut self, firm: usize, state: &State) -> &mut [f32; 64] {
        &mut self.0[firm][usize::from(state.turns).min(TURNS - 1)]
    }

    #[inline(always)]
    pub fn reward(&mut self, firm: usize, state: &State, bundle: u64) {
        let history = self.of(firm, state);
        members(state.open).for_each(|site| history[site] *= FADE);
        members(bundle).for_each(|site| history[site] += 1.0 - FADE);
    }
}

#[inline(always)]
fn bits<const W: usize>(word: u64) -> Bits<W> {
    Bits(std::array::from_fn(|index| if index == 0 { word } else { 0 }))
}

impl<const W: usize, const TERMS: bool> Search<'_, W, TERMS> {
    /// The open sites that the terms let the mover add.
    #[inline(always)]
    pub(super) fn offered<const A: usize>(&self, state: &State) -> u64 {
        self.market.terms.as_ref().map_or(state.open, |terms| {
            let on_sale = terms.offered(Firm::BOTH[A], terms.last_listing + 1 - u64::from(state.listing[A]));
            terms.with_room(Firm::BOTH[A], bits(state.held[A]), on_sale & bits(state.open)).0[0]
        })
    }

    /// Whether we could pay for every open site.
    #[inline(always)]
    pub(super) fn is_rich(&self, state: &State) -> bool {
        state.cash[US] >= self.top_price && self.market.price(bits(state.open)) <= state.cash[US]
    }

    /// Puts the mover's purchases of so many `deals` on the stack. A site is worth its gain to the mover or to us, less the
    /// cash that could have bought others.
    #[inline(always)]
    pub(super) fn list_with_terms<const A: usize>(
        &mut self,
        state: &State,
        listing: &mut Listing,
        affordable: u64,
        deals: u32,
    ) -> Result<(), Stop> {
        let market = self.market;
        if A == RIVAL || state.turns != 1 {
            let middle = members(state.open).nth(state.open.count_ones() as usize / 2);
            let middle = middle.map(|site| market.approx(site)).unwrap_or_default();
            let thrift = if state.turns == 1 { 0.0 } else { THRIFT * middle.rate };
            let history = self.work.history.of(A, state);
            for site in members(affordable) {
                let gain = market.added(Firm::Us, bits(state.held[US]), site) as f32;
                let cost = market.tariff(Firm::BOTH[A]).approx(site).cost;
                self.work.moves.site[site] = gain - thrift * cost + HISTORY * middle.gain * history[site];
            }
        }
        self.extend_with_terms::<A>(state, listing, &Move::default(), affordable, deals)
    }

    /// Lists `base` with each choice of so many of the `rest`.
    fn extend_with_terms<const A: usize>(
        &mut self,
        state: &State,
        listing: &mut Listing,
        base: &Move,
        mut rest: u64,
        deals: u32,
    ) -> Result<(), Stop> {
        let (market, firm) = (self.market, Firm::BOTH[A]);
        let owned = bits(state.held[A] | base.bundle);
        while let Some(site) = members(rest).next() {
            rest &= rest - 1;
            let next = Move {
                bundle: base.bundle | 1 << site,
                cost: base.cost + market.tariff(firm).cost(site),
                gain: base.gain + market.added(firm, owned, site),
                score: base.score + self.work.moves.site[site],
                ..*base
            };
            if state.gain[A] + next.gain >= market.endings.target(firm) || (A == RIVAL && next.bundle == state.open) {
                return Err(Stop::Finishes(next));
            }
            if let Some(terms) = market.terms.as_ref().filter(|_| deals > 1) {
                let more = terms.with_room_after(firm, owned.with(site), site, bits(rest)).0[0];
                let more = listing.affordable(self.board.purse(A), more, state.cash[A] - next.cost);
                self.extend_with_terms::<A>(state, listing, &next, more, deals - 1)?;
            }
            listing.push(&mut self.work.moves.stack, next)?;
            // The later bundles lack this site, so they need none that it dominates.
            rest &= !market.worse_than(site, bits(rest), Firm::BOTH, state.held.map(bits), bits(state.open)).0[0];
        }
        Ok(())
    }
}
