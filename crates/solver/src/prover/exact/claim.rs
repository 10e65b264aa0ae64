//! What the prover proves: that one firm wins every position of a set.
//!
//! The winner is to move. The loser's last purchases stay **hidden** until the winner needs to
//! know of a site, so one claim stands for all the bundles that differ only elsewhere. The fields
//! mean what they do in [`landgrab_proof::format::Claim`] and [`landgrab_proof::format::Terms`].

use std::hash::{Hash, Hasher};

use landgrab_game::{Firm, MAX_UNITS, Position};
use landgrab_proof::format;

use super::market::Market;
use crate::prover::bits::Bits;

pub(crate) const WINNER: usize = 0;
pub(crate) const LOSER: usize = 1;

/// The part of a claim that must match for another to cover it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sites<const W: usize> {
    pub open: Bits<W>,
    /// The open sites that the loser may have: those that are not barred and within its pool.
    pub hideable: Bits<W>,
    /// Only those that a bonus or a cap still counts, so that claims that differ in the rest meet in the table.
    pub owned: [Bits<W>; 2],
    pub winner: Firm,
    pub listing: u32,
}

impl<const W: usize> Hash for Sites<W> {
    /// Most games have no listings, and should not pay for them.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.open, self.hideable, self.owned, self.winner).hash(state);
        if self.listing > 0 {
            self.listing.hash(state);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Money {
    pub gain: [i64; 2],
    pub cash: i64,
    pub pool: i64,
    pub passes: [u64; 2],
    pub turns: u64,
    pub target: i64,
    pub deals: u32,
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
}

impl<const W: usize> Market<W> {
    /// Appends `claim` in the certificate's bytes.
    pub fn write(&self, Claim { sites, money }: &Claim<W>, bytes: &mut Vec<u8>) {
        let Money { gain, cash, pool, passes, turns, .. } = *money;
        let numbers = format::Claim { gain, cash, pool, passes, turns, ..format::Claim::default() };
        let sets = [sites.open, sites.open - sites.hideable, sites.owned[WINNER], sites.owned[LOSER]];
        numbers.write_with(self.ranking.len(), sets.map(|set| set.0), bytes);
        if self.terms.is_some() {
            format::Terms::new(money.deals.into(), sites.listing.into()).write(bytes);
        }
        format::write_target(money.target, bytes);
    }

    /// Undoes [`Market::write`]. A claim of an earlier version has no target of its own, and gets `target`.
    pub fn read(&self, winner: Firm, mut bytes: &[u8], target: i64) -> Option<Claim<W>> {
        let format::Claim { open, barred, owned, gain, cash, pool, passes, turns } =
            format::Claim::read(self.ranking.len(), &mut bytes).ok()?;
        let terms = if self.terms.is_some() {
            format::Terms::read(&mut bytes).ok()?
        } else {
            format::Terms::new(u32::MAX.into(), 0)
        };
        let (deals, listing) = (terms.deals.try_into().ok()?, terms.listing.try_into().ok()?);
        let [open, barred, ours, theirs] = [&open, &barred, &owned[0], &owned[1]].map(|sites| sites.iter().collect());
        let target = if bytes.is_empty() { target } else { format::read_target(&mut bytes).ok()? };
        bytes.is_empty().then_some(Claim {
            sites: Sites { open, hideable: open - barred, owned: [ours, theirs], winner, listing },
            money: Money { gain, cash, pool, passes, turns, target, deals },
        })
    }

    /// The claim that `winner` wins `position`, or whatever the loser's move makes of it.
    pub fn claim(&self, position: &Position, winner: Firm) -> Claim<W> {
        let (firms, open) = ([winner, winner.other()], self.ranked(position.free()));
        let loser = firms[LOSER];
        let loser_moves = position.mover() == loser;
        let income = if loser_moves { 0 } else { self.income_at(loser, position.gain(loser)) };
        let passes = |firm: Firm| self.endings.max_passes().map_or(0, |_| position.passes(firm));
        let used = position.turns(Firm::Us).saturating_add(u64::from(loser_moves && loser == Firm::Us));
        let pool = capped(position.cash(loser) - i128::from(income));
        let last_listing = self.terms.as_ref().map(|terms| terms.last_listing).filter(|&last| last > 1);
        let listing = last_listing.map_or(0, |last| last.saturating_sub(position.turns(winner)) as u32);
        let (owned, deals) = (firms.map(|firm| self.ranked(position.owned(firm))), self.tariff(loser).max_deals);
        let mut claim = Claim {
            sites: Sites { open, hideable: Bits::EMPTY, owned, winner, listing },
            money: Money {
                gain: firms.map(|firm| position.gain(firm)),
                cash: capped(position.cash(winner)),
                pool,
                passes: [passes(winner), passes(loser).saturating_add(loser_moves.into())],
                turns: self.endings.turns_left(used).unwrap_or(0),
                target: self.target(),
                // With no cap the count stays as it is, so that it tells no claims apart.
                deals: if loser_moves || deals == u32::MAX { deals } else { 0 },
            },
        };
        if loser_moves {
            claim.sites.hideable = self.offered(&claim, LOSER, 0) & self.tariff(loser).within(pool);
        }
        self.tidied(claim)
    }

    /// Forgets what cannot matter.
    #[inline]
    pub(super) fn tidied(&self, mut claim: Claim<W>) -> Claim<W> {
        let Sites { open, owned, .. } = claim.sites;
        let mut live = [Bits::EMPTY; 2];
        if let Some(terms) = &self.terms {
            live = [WINNER, LOSER].map(|side| {
                let in_play = self.bonuses.iter().filter(|bonus| bonus.is_in_play(claim.firm(side), owned[side], open));
                in_play.fold(terms.capped(claim.firm(side), owned[side], open), |live, bonus| live | bonus.sites)
            });
        } else {
            for bonus in &self.bonuses {
                for side in [WINNER, LOSER] {
                    live[side] = live[side] | if bonus.is_live(owned[side], open) { bonus.sites } else { Bits::EMPTY };
                }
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

    /// Whether we are the loser, and a pass of ours would change nothing. Without deal terms a
    /// firm that could pay for every site buys them, so only the lack of income needs a thought.
    fn is_idle(&self, claim: &Claim<W>) -> bool {
        let is_rich = || self.terms.is_some() && self.price(claim.sites.open) <= claim.money.pool;
        claim.sites.winner == Firm::Rival && claim.sites.listing == 0 && (self.income(claim, LOSER) == 0 || is_rich())
    }

    /// Whether the loser has surely passed too often. With no pass limit, one idle pass
    /// of ours is too many: the rival can answer it with a pass, and endless play is its win.
    pub fn forfeits(&self, claim: &Claim<W>) -> bool {
        claim.sites.hideable.is_empty() && self.has_passed_too_often(claim)
    }

    /// Whether the loser has passed too often in the position where its hidden bundle is empty.
    pub fn has_passed_too_often(&self, claim: &Claim<W>) -> bool {
        claim.money.passes[LOSER] > self.endings.max_passes().unwrap_or(0)
    }

    /// The positions of `claim` in which the loser has `site`.
    pub fn with(&self, claim: &Claim<W>, site: usize) -> Claim<W> {
        let Claim { mut sites, mut money } = *claim;
        let (loser, tariff) = (claim.firm(LOSER), self.tariff(claim.firm(LOSER)));
        money.gain[LOSER] += self.added(loser, sites.owned[LOSER], site);
        money.pool -= tariff.cost(site);
        money.passes[LOSER] = 0;
        sites.owned[LOSER].insert(site);
        sites.open.remove(site);
        sites.hideable = sites.hideable & sites.open & tariff.within(money.pool);
        if let Some(terms) = &self.terms {
            money.deals -= u32::from(money.deals < u32::MAX);
            let rest = if money.deals == 0 { Bits::EMPTY } else { sites.hideable };
            sites.hideable = terms.with_room_after(loser, sites.owned[LOSER], site, rest);
        }
        self.tidied(Claim { sites, money })
    }
}
