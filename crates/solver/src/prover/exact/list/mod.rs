//! Games in which the winner goes once down a list of sites, and asks for some. The loser may answer
//! that it has the site. Only the place in the list is remembered, so a table solves the whole game.

mod deny;
mod last_round;
mod pricing;
mod reach;
mod states;
mod sweep;

use landgrab_proof::format::{List, Step};

pub(crate) use self::deny::{Denial, Deny};
pub(crate) use self::last_round::LastRound;
pub(crate) use self::reach::Reach;
use super::claim::{Claim, LOSER, WINNER};
use super::market::{Bonus, Market};
use super::moves::{After, Move};
use crate::prover::bits::Bits;

/// The work for each site of the market besides the table, in cells.
const OVERHEAD: usize = 2048;
/// The cells of a table are 16 bits wide, and count at most about this many grains of gain.
const MOST_GRAINS: i64 = 28_000;

/// The winner wins a claim for every target up to `gain`. If it wins by denying us, for every target above.
#[derive(Clone, Debug)]
pub(crate) struct ListWin<const W: usize> {
    gain: i64,
    bundle: Bits<W>,
    /// Whether `step` is for the claim that follows that bundle.
    is_after: bool,
    step: Option<Step>,
}

impl<const W: usize> ListWin<W> {
    pub fn gain(&self) -> i64 {
        self.gain
    }

    /// What the winner buys now, if nothing is hidden.
    pub fn bundle(&self) -> Bits<W> {
        self.bundle
    }

    /// Its proof, if a certificate can hold one: a bundle to buy first, if there is one, and the steps from there.
    pub fn proof(&self) -> (Option<Bits<W>>, Vec<u8>) {
        let mut bytes = Vec::new();
        self.step.iter().for_each(|step| step.write(&mut bytes));
        (self.is_after.then_some(self.bundle), bytes)
    }
}

/// A claim for a game down a list, and the winner's opening if it is the claim that follows one.
#[derive(Clone, Copy)]
pub(crate) struct Start<const W: usize> {
    claim: Claim<W>,
    opening: Option<Bits<W>>,
}

impl<const W: usize> Start<W> {
    pub fn at(claim: &Claim<W>) -> Start<W> {
        Start { claim: *claim, opening: None }
    }

    /// `None` if the move ends the game.
    pub fn after(made: &Move<W>) -> Option<Start<W>> {
        let After::Open(claim) = *made.after() else { return None };
        (made.rounds() == 1).then_some(Start { claim, opening: Some(made.bundle()) })
    }

    pub fn claim(&self) -> &Claim<W> {
        &self.claim
    }

    /// `first` is what the list has the winner buy on its coming turn.
    fn won(&self, gain: i64, first: Bits<W>, step: Step) -> ListWin<W> {
        ListWin { gain, bundle: self.opening.unwrap_or(first), is_after: self.opening.is_some(), step: Some(step) }
    }
}

/// Counts the cells that are filled, and says when to give up.
pub(crate) struct Meter<'a> {
    pub cells: u64,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Meter<'_> {
    fn count(&mut self, cells: usize) -> Option<()> {
        self.cells += cells as u64;
        (!(self.is_stopped)()).then_some(())
    }
}

/// An amount in the steps of `list`, rounded down. One that is off the grid gives the count of its cells.
fn steps(list: &List, amount: i64) -> usize {
    ((amount / list.step) as u64).min(list.cash_cells) as usize
}

impl<const W: usize> Market<W> {
    /// How many counts of the winner's deals in a turn are told apart, and what a purchase takes off the count.
    pub fn deal_counts(&self, claim: &Claim<W>, sites: usize) -> (usize, usize) {
        let most = self.tariff(claim.sites.winner).max_deals as usize;
        if most < sites { (most + 1, 1) } else { (1, 0) }
    }

    /// The bonuses that are live for a firm, each with the number of sites that it lacks.
    pub fn live_bonuses(&self, claim: &Claim<W>, side: usize) -> Vec<(&Bonus<W>, usize)> {
        let lacks = |bonus: &Bonus<W>| bonus.lacks(claim.firm(side), claim.sites.owned[side], claim.sites.open);
        self.bonuses.iter().filter_map(|bonus| Some((bonus, lacks(bonus)?))).collect()
    }

    /// Those of `sites` that the caps let the winner add one after another.
    pub fn fitting(&self, claim: &Claim<W>, sites: &[usize]) -> Bits<W> {
        let sites = sites.iter().copied();
        match &self.terms {
            Some(terms) => terms.fitting(claim.sites.winner, claim.sites.owned[WINNER], sites).into_iter().collect(),
            None => sites.collect(),
        }
    }

    /// The loser's gain from each site with its `shares` of the live bonuses, and what the smallest shares leave of each.
    fn worths(&self, claim: &Claim<W>, mut shares: &[i64]) -> Option<(Vec<i64>, Vec<i64>)> {
        let (firm, open, mut rests) = (claim.firm(LOSER), claim.sites.open, Vec::new());
        let mut worths: Vec<_> = (0..self.ranking.len()).map(|site| self.tariff(firm).gain(site)).collect();
        for (bonus, lacks) in self.live_bonuses(claim, LOSER) {
            let own = shares.split_off(..(bonus.sites & open).len())?;
            let mut own: Vec<_> = own.iter().map(|&share| share.clamp(0, bonus.pays(firm))).collect();
            (bonus.sites & open).iter().zip(&own).for_each(|(site, share)| worths[site] += share);
            own.sort_unstable();
            rests.push(own[..lacks].iter().fold(bonus.pays(firm), |left, share| (left - share).max(0)));
        }
        shares.is_empty().then_some((worths, rests))
    }

    fn may_pass(&self, claim: &Claim<W>, turns: u64) -> bool {
        self.endings.max_passes().is_none_or(|most| claim.money.passes[WINNER].saturating_add(turns) <= most)
    }
}
