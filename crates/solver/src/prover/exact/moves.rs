//! The winner's turn in a claim.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::Step;

use super::claim::{Claim, LOSER, WINNER, capped};
use super::gain_bound::{GainBound, Items};
use super::market::Market;
use crate::prover::bits::Bits;

/// What the winner's turn leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum After<const W: usize> {
    Won,
    Lost,
    Open(Claim<W>),
}

/// A purchase or a run of passes that is legal in every position of a claim.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move<const W: usize> {
    bundle: Bits<W>,
    rounds: u64,
    /// The most gain that the loser can have meanwhile.
    gain_bound: i64,
    after: After<W>,
}

impl<const W: usize> Move<W> {
    pub fn bundle(&self) -> Bits<W> {
        self.bundle
    }

    /// More than one for a run of passes.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn after(&self) -> &After<W> {
        &self.after
    }

    /// As a certificate has it.
    pub fn step(&self) -> Step {
        match self.rounds {
            1 => Step::Buy { bundle: self.bundle.iter().collect(), hope: self.gain_bound },
            rounds => Step::Wait { rounds, hope: self.gain_bound },
        }
    }
}

impl<const W: usize> Market<W> {
    /// The winner buys `bundle`, or with none passes once. `hidden` bounds the loser's hidden bundle.
    pub fn buy(&self, claim: &Claim<W>, bundle: Bits<W>, hidden: &GainBound<W>) -> Move<W> {
        assert!(
            !bundle.meets(&claim.sites.hideable) && self.is_legal(claim, bundle),
            "the winner may not buy this bundle"
        );
        self.moved(claim, bundle, 1, hidden)
    }

    /// The winner passes up to `most` times, but only for as long as the loser can do no better than `hidden`.
    pub fn wait(&self, claim: &Claim<W>, most: u64, hidden: &GainBound<W>, items: &mut Items<W>) -> Move<W> {
        let money = &claim.money;
        let income = self.income_at(claim.firm(LOSER), money.gain[LOSER] + hidden.gain());
        let mut rounds = most.clamp(1, MAX_UNITS as u64);
        while rounds > 1 {
            let pool = capped(i128::from(money.pool) + i128::from(rounds - 1) * i128::from(income));
            if self.gain_bound(claim, rounds - 1, pool.max(0), 0, items).gain() <= hidden.gain() {
                break;
            }
            rounds /= 2;
        }
        self.moved(claim, Bits::EMPTY, rounds, hidden)
    }

    fn moved(&self, claim: &Claim<W>, bundle: Bits<W>, rounds: u64, hidden: &GainBound<W>) -> Move<W> {
        assert!(hidden.holds_for(claim), "the bound is about other purchases");
        let gain_bound = claim.money.gain[LOSER] + hidden.gain();
        Move { bundle, rounds, gain_bound, after: self.after(claim, bundle, rounds, gain_bound) }
    }

    /// The winner buys `bundle`, which is known to be free, or passes `rounds` times, while the
    /// loser's gain is at most `gain_bound`.
    fn after(&self, claim: &Claim<W>, bundle: Bits<W>, rounds: u64, gain_bound: i64) -> After<W> {
        let Claim { mut sites, mut money } = *claim;
        let is_us = sites.winner == Firm::Us;
        let run_out = if is_us { After::Lost } else { After::Won };
        let is_out_of_time = |turns: u64| self.endings.horizon().is_some() && claim.money.turns < turns;
        if gain_bound >= self.endings.target(claim.firm(LOSER)) {
            return After::Lost;
        } else if is_out_of_time(1) {
            return run_out;
        }
        for site in bundle.iter() {
            money.gain[WINNER] += self.added(sites.winner, sites.owned[WINNER], site);
            money.cash -= self.tariff(sites.winner).cost(site);
            sites.owned[WINNER].insert(site);
        }
        sites.open = sites.open - bundle;
        money.passes = money.passes.map(|passes| passes.saturating_add(rounds));
        if !bundle.is_empty() {
            money.passes[WINNER] = 0;
        }
        if money.gain[WINNER] >= self.endings.target(sites.winner) {
            return After::Won;
        } else if sites.open.is_empty() {
            return run_out;
        } else if self.endings.max_passes().is_some_and(|most| money.passes[WINNER] > most)
            || is_out_of_time(rounds + u64::from(is_us))
        {
            return After::Lost;
        }
        let earned = |side: usize, gain: i64| i128::from(rounds) * i128::from(self.income_at(claim.firm(side), gain));
        money.cash = capped(i128::from(money.cash) + earned(WINNER, money.gain[WINNER]));
        money.pool = capped(i128::from(money.pool) + earned(LOSER, gain_bound));
        money.turns = money.turns.saturating_sub(rounds);
        money.deals = self.deals_by(claim, rounds);
        sites.listing = u64::from(sites.listing).saturating_sub(rounds) as u32;
        sites.hideable =
            self.offered(&Claim { sites, money }, LOSER, 0) & self.tariff(claim.firm(LOSER)).within(money.pool);
        After::Open(self.tidied(Claim { sites, money }))
    }
}
