//! What the prover proves: that one firm wins every position of a set.
//!
//! The winner is to move. The loser's last purchases stay **hidden** until the winner needs to
//! know of a site, so one claim stands for all the bundles that differ only elsewhere. The fields
//! mean what they do in [`landgrab_proof::format::Claim`].

use landgrab_game::{Firm, MAX_UNITS, Position};
use landgrab_proof::format;

use super::market::Market;
use crate::prover::bits::Bits;

pub(crate) const WINNER: usize = 0;
pub(crate) const LOSER: usize = 1;

/// The part of a claim that must match for another to cover it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sites<const W: usize> {
    pub open: Bits<W>,
    /// The open sites that the loser may have: those that are not barred and within its pool.
    pub hideable: Bits<W>,
    /// Only those in a live bonus, so that claims that differ in the rest meet in the table.
    pub owned: [Bits<W>; 2],
    pub winner: Firm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Money {
    pub gain: [i64; 2],
    pub cash: i64,
    pub pool: i64,
    pub passes: [u64; 2],
    pub turns: u64,
    pub target: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Claim<const W: usize> {
    pub sites: Sites<W>,
    pub money: Money,
}

/// Amounts past this buy everything, so more makes no difference.
#[inline]
pub(crate) fn capped(amount: i128) -> i64 {
    amount.min(MAX_UNITS.into()) as i64
}

impl<const W: usize> Claim<W> {
    #[inline]
    pub fn firm(&self, side: usize) -> Firm {
        if side == WINNER { self.sites.winner } else { self.sites.winner.other() }
    }

    /// In the certificate's bytes.
    pub fn write(&self, sites: usize, bytes: &mut Vec<u8>) {
        let Money { gain, cash, pool, passes, turns, .. } = self.money;
        let (open, barred) =
            (self.sites.open.iter().collect(), (self.sites.open - self.sites.hideable).iter().collect());
        let owned = self.sites.owned.map(|owned| owned.iter().collect());
        format::Claim { open, barred, owned, gain, cash, pool, passes, turns }.write(sites, bytes);
    }
}

impl<const W: usize> Market<W> {
    /// The claim that `winner` wins `position`, or whatever the loser's move makes of it.
    pub fn claim(&self, position: &Position, winner: Firm) -> Claim<W> {
        let (firms, open) = ([winner, winner.other()], self.ranked(position.free()));
        let loser = firms[LOSER];
        let loser_moves = position.mover() == loser;
        let income = if loser_moves { 0 } else { self.income_at(loser, position.gain(loser)) };
        let passes = |firm: Firm| self.endings.max_passes().map_or(0, |_| position.passes(firm));
        let used = position.turns(Firm::Us).saturating_add(u64::from(loser_moves && loser == Firm::Us));
        let pool = capped(position.cash(loser) - i128::from(income));
        let hideable = if loser_moves { open & self.within(pool) } else { Bits::EMPTY };
        self.tidied(Claim {
            sites: Sites { open, hideable, owned: firms.map(|firm| self.ranked(position.owned(firm))), winner },
            money: Money {
                gain: firms.map(|firm| position.gain(firm)),
                cash: capped(position.cash(winner)),
                pool,
                passes: [passes(winner), passes(loser).saturating_add(loser_moves.into())],
                turns: self.endings.turns_left(used).unwrap_or(0),
                target: self.target(),
            },
        })
    }

    /// Forgets what cannot matter.
    #[inline]
    pub(super) fn tidied(&self, mut claim: Claim<W>) -> Claim<W> {
        let Sites { open, owned, .. } = claim.sites;
        let mut live = [Bits::EMPTY; 2];
        for bonus in &self.bonuses {
            for side in [WINNER, LOSER] {
                live[side] = live[side] | if bonus.is_live(owned[side], open) { bonus.sites } else { Bits::EMPTY };
            }
        }
        claim.sites.owned = [owned[WINNER] & live[WINNER], owned[LOSER] & live[LOSER]];
        if self.endings.max_passes().is_none() {
            claim.money.passes = [0, claim.money.passes[LOSER].min(self.is_idle(&claim).into())];
        }
        claim
    }

    /// What a firm adds to its cash each turn, by its known sites.
    #[inline]
    pub fn income(&self, claim: &Claim<W>, side: usize) -> i64 {
        self.income_at(claim.firm(side), claim.money.gain[side])
    }

    /// Whether we are the loser, and a pass of ours would change nothing.
    fn is_idle(&self, claim: &Claim<W>) -> bool {
        claim.sites.winner == Firm::Rival && self.income(claim, LOSER) == 0
    }

    /// Whether the loser has surely passed too often. With no pass limit and no income, one pass
    /// of ours is too many: the rival can answer it with a pass, and endless play is its win.
    pub fn forfeits(&self, claim: &Claim<W>) -> bool {
        claim.sites.hideable.is_empty() && self.has_passed_too_often(claim)
    }

    /// Whether the loser has passed too often in the position where its hidden bundle is empty.
    pub fn has_passed_too_often(&self, claim: &Claim<W>) -> bool {
        let limit = self.endings.max_passes().or(self.is_idle(claim).then_some(0));
        limit.is_some_and(|most| claim.money.passes[LOSER] > most)
    }

    /// The positions of `claim` in which the loser has `site`.
    pub fn with(&self, claim: &Claim<W>, site: usize) -> Claim<W> {
        let Claim { mut sites, mut money } = *claim;
        money.gain[LOSER] += self.added(sites.owned[LOSER], site);
        money.pool -= self.cost(site);
        money.passes[LOSER] = 0;
        sites.owned[LOSER].insert(site);
        sites.open.remove(site);
        sites.hideable = sites.hideable & sites.open & self.within(money.pool);
        self.tidied(Claim { sites, money })
    }
}
