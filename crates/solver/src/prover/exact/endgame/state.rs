//! A position of the endgame.

use landgrab_game::{Firm, MAX_UNITS};

use super::entry::Key;
use super::moves::Move;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;

pub(super) const US: usize = 0;
pub(super) const RIVAL: usize = 1;

/// Pairs are in the order us, rival.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub open: u64,
    /// The bonuses that each firm can still complete, or under deal terms the sites that it owns.
    pub held: [u64; 2],
    pub gain: [i64; 2],
    pub cash: [i64; 2],
    /// Without deal terms, by how much we would pass the target with all that is left.
    pub spare: i64,
    /// The passes that each has left, which stay at 1 if there is no limit.
    pub passes: [u16; 2],
    /// The last `from_turn` less each firm's turns so far, or 0 if that is less or no site is late.
    pub listing: [u16; 2],
    /// Those that we have left, if there is a horizon.
    pub turns: u16,
}

impl State {
    #[inline]
    pub fn key(&self, mover: usize) -> Key {
        let State { open, held, passes, listing, turns, .. } = *self;
        Key { open, held, clocks: [passes[US], passes[RIVAL], listing[US], listing[RIVAL], turns, mover as u16] }
    }
}

impl<const W: usize> Market<W> {
    /// The position in which the loser has yet to buy its hidden bundle, which the claim's clocks have already counted.
    pub(super) fn state(&self, claim: &Claim<W>) -> State {
        let Claim { sites, money } = claim;
        let sides = if sites.winner == Firm::Us { [WINNER, LOSER] } else { [LOSER, WINNER] };
        let live = |side: usize| -> Bits<1> {
            let is_live = |&bonus: &usize| self.bonuses[bonus].is_live(sites.owned[side], sites.open);
            (0..self.bonuses.len()).filter(is_live).collect()
        };
        let passes = |side: usize| {
            let left = |most: u64| (most + u64::from(side == LOSER)).saturating_sub(money.passes[side]) as u16;
            self.endings.max_passes().map_or(1, left)
        };
        let listing = |side: usize| match &self.terms {
            Some(terms) if sites.listing > 0 => (terms.last_listing + 1 - terms.turn(claim, side, 0)) as u16,
            _ => 0,
        };
        let is_plain = self.terms.is_none();
        State {
            open: sites.open.0[0],
            held: sides.map(|side| if is_plain { live(side).0[0] } else { sites.owned[side].0[0] }),
            gain: sides.map(|side| money.gain[side]),
            cash: sides.map(|side| [money.cash, money.pool][side]),
            spare: if is_plain { self.ceiling(claim, sides[US]) - self.target() } else { 0 },
            passes: sides.map(passes),
            listing: sides.map(listing),
            turns: self.endings.horizon().map_or(0, |_| money.turns as u16 + u16::from(sites.winner == Firm::Rival)),
        }
    }

    /// The position after firm `A`'s move. `B` is the other firm.
    #[inline(always)]
    pub(super) fn state_after<const A: usize, const B: usize, const TERMS: bool>(
        &self,
        state: &State,
        chosen: &Move,
    ) -> State {
        let mut next = *state;
        next.open &= !chosen.bundle;
        if TERMS {
            next.held[A] |= chosen.bundle;
            next.listing[A] = next.listing[A].saturating_sub(1);
        } else {
            next.held[A] &= !chosen.completed;
            next.held[B] &= !chosen.blocked;
        }
        next.gain[A] += chosen.gain;
        next.cash[A] = (next.cash[A] - chosen.cost + self.income_at(Firm::BOTH[A], next.gain[A])).min(MAX_UNITS);
        if let Some(most) = self.endings.max_passes() {
            next.passes[A] = if chosen.bundle == 0 { next.passes[A] - 1 } else { most as u16 };
        }
        if A == RIVAL {
            next.spare -= chosen.denied;
        } else {
            next.turns -= u16::from(self.endings.horizon().is_some());
        }
        next
    }
}
