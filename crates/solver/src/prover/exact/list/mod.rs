//! Games in which the winner goes once down a list of sites, and asks for some. The loser may answer
//! that it has the site. Only the place in the list is remembered, so a table solves the whole game.

mod deny;
mod last_round;
mod reach;

use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_WORK, Step};

pub(crate) use self::deny::Denial;
pub(crate) use self::last_round::LastRound;
use super::claim::{Claim, WINNER};
use super::market::Market;
use crate::prover::bits::Bits;

/// The work for each site of the market besides the table, in cells.
const OVERHEAD: usize = 2048;

/// The winner wins a claim for every target up to `gain`. If it wins by denying us, for every target above.
#[derive(Clone, Debug)]
pub(crate) struct ListWin<const W: usize> {
    gain: i64,
    bundle: Bits<W>,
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

    /// Its proof, if a certificate can hold one.
    pub fn steps(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.step.iter().for_each(|step| step.write(&mut bytes));
        bytes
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

    /// Whether the checker allows a table of these sizes, and the winner may buy any part of the list.
    fn is_playable(&self, claim: &Claim<W>, list: &List, sizes: [usize; 3]) -> bool {
        let cells = sizes.into_iter().fold(list.cash_cells, |cells, size| cells.saturating_mul(size as u64));
        let (sites, owned) =
            (list.sites.iter().copied().filter(|&site| claim.sites.open.contains(site)), claim.sites.owned[WINNER]);
        (1..=MOST_LIST_CELLS).contains(&cells)
            && cells * list.sites.len() as u64 <= MOST_LIST_WORK
            && list.step > 0
            && self.terms.as_ref().is_some_and(|terms| terms.fitting(claim.sites.winner, owned, sites) == list.sites)
    }

    fn may_pass(&self, claim: &Claim<W>, turns: u64) -> bool {
        self.endings.max_passes().is_none_or(|most| claim.money.passes[WINNER].saturating_add(turns) <= most)
    }
}
