//! What version 2 adds, for games with deal terms.

use super::{amount, below, number, put};
use crate::error::{Error, corrupt};

/// The most turns that a game down a list may have.
pub const MOST_LIST_TURNS: u64 = 16;
/// The most cells in its table,
pub const MOST_LIST_CELLS: u64 = 1 << 23;
/// and in that table times the sites of its list.
pub const MOST_LIST_WORK: u64 = 1 << 30;
/// The price of money at which a unit of cash is worth a unit of gain.
pub const PRICE_ONE: u32 = 1 << 16;

/// The end of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The most sites in the hidden bundle.
    pub deals: u64,
    /// The last `from_turn` less the winner's turns so far, or 0 if that is less or no site is late.
    pub listing: u64,
}

/// Sites in the order in which the winner asks for them, and the grid on which its cash is counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct List {
    /// The sites. The caps must allow them all together.
    pub sites: Vec<usize>,
    /// The units in a step of cash.
    pub step: i64,
    /// One more than the most steps that the winner keeps.
    pub cash_cells: u64,
}

/// What the loser pays for a site that it has: a point for each whole step of its cost, and some for the deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Toll {
    /// The units in a step.
    pub step: i64,
    /// The points for a deal.
    pub per_deal: u32,
}

/// Prices that stand in for the limits on our money and deals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prices {
    /// For the hidden turn and each later one: the price of money in parts of [`PRICE_ONE`], and of a deal in units of gain.
    pub turns: Vec<(u32, i64)>,
    /// For each of our live bonuses, the share of it that each of its open sites gets.
    pub shares: Vec<i64>,
    /// One more than the most steps of income that the rival's purchases are counted to add.
    pub income_cells: u64,
}

impl Terms {
    /// The terms with these fields.
    pub fn new(deals: u64, listing: u64) -> Terms {
        Terms { deals, listing }
    }

    /// Appends their bytes.
    #[inline]
    pub fn write(&self, bytes: &mut Vec<u8>) {
        [self.deals, self.listing].into_iter().for_each(|number| put(bytes, number));
    }

    /// Reads what [`Terms::write`] wrote from the front of `bytes`, and moves past it.
    pub fn read(bytes: &mut &[u8]) -> Result<Terms, Error> {
        Ok(Terms { deals: number(bytes)?, listing: number(bytes)? })
    }
}

impl List {
    /// The list with these fields.
    pub fn new(sites: Vec<usize>, step: i64, cash_cells: u64) -> List {
        List { sites, step, cash_cells }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let sites = self.sites.iter().map(|&site| site as u64);
        [self.step as u64, self.cash_cells, self.sites.len() as u64].into_iter().chain(sites)
    }

    pub(super) fn read(sites: usize, bytes: &mut &[u8]) -> Result<List, Error> {
        let (step, cash_cells) = (amount(bytes)?, number(bytes)?);
        let sites = (0..below(bytes, sites + 1)?).map(|_| below(bytes, sites)).collect::<Result<_, _>>()?;
        Ok(List { sites, step, cash_cells })
    }
}

impl Toll {
    /// The toll with these fields.
    pub fn new(step: i64, per_deal: u32) -> Toll {
        Toll { step, per_deal }
    }

    pub(super) fn read(bytes: &mut &[u8]) -> Result<Toll, Error> {
        Ok(Toll { step: amount(bytes)?, per_deal: small(bytes)? })
    }
}

impl Prices {
    /// The prices with these fields.
    pub fn new(turns: Vec<(u32, i64)>, shares: Vec<i64>, income_cells: u64) -> Prices {
        Prices { turns, shares, income_cells }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let turns = self.turns.iter().flat_map(|&(money, deal)| [money.into(), deal as u64]);
        let counts = [self.income_cells, self.turns.len() as u64, self.shares.len() as u64];
        counts.into_iter().chain(turns).chain(self.shares.iter().map(|&share| share as u64))
    }

    pub(super) fn read(bytes: &mut &[u8]) -> Result<Prices, Error> {
        let (income_cells, turns, shares) = (number(bytes)?, number(bytes)?, number(bytes)?);
        let turns = (0..turns).map(|_| Ok((small(bytes)?, amount(bytes)?))).collect::<Result<_, Error>>()?;
        let shares = (0..shares).map(|_| amount(bytes)).collect::<Result<_, _>>()?;
        Ok(Prices { turns, shares, income_cells })
    }
}

fn small(bytes: &mut &[u8]) -> Result<u32, Error> {
    number(bytes)?.try_into().map_err(|_| corrupt("a number is out of range"))
}
