//! The parts of the steps in which the winner goes down a list.

use landgrab_game::SiteSet;

use super::{amount, below, bundle, number, put, put_sites};
use crate::error::{Error, corrupt};

/// The most turns that a game down a list may have.
pub const MOST_LIST_TURNS: u64 = 16;
/// The most cells in the table of one of its states,
pub const MOST_LIST_CELLS: u64 = 1 << 23;
/// in all the tables that are needed at once,
pub const MOST_LIST_MEMORY: u64 = 1 << 26;
/// and in that table times the questions of all its states.
pub const MOST_LIST_WORK: u64 = 1 << 33;
/// The most states that it may have, and the most of those times its tracks.
pub const MOST_LIST_STATES: [usize; 2] = [1 << 17, 1 << 25];
/// The most sites that the winner may choose among.
pub const MOST_WINDOW: usize = 8;
/// The most turns of a sweep, and the most cells for the loser's money times its sites and its sets of shares.
pub const MOST_SWEEP: (u64, u64) = (256, 1 << 27);
/// The most sets of shares in a [`Sweep`].
pub const MOST_SHARE_SETS: usize = 4;
/// The price of money at which a unit of cash is worth a unit of gain.
pub const PRICE_ONE: u32 = 1 << 16;

/// Sites in the order in which the winner asks for them, and the grid on which its cash is counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct List {
    /// The sites. The winner cannot ask for one that the caps do not allow with the earlier ones. Only a rival that
    /// denies us may list one twice.
    pub sites: Vec<usize>,
    /// The units in a step of cash.
    pub step: i64,
    /// One more than the most steps that the winner keeps.
    pub cash_cells: u64,
    /// It may ask for any of this many sites from its place on. At least 1.
    pub window: usize,
    /// The bonuses that are followed site by site.
    pub tracks: Vec<Track>,
}

/// A bonus that a game down a list follows: the winner's own if it is to reach a target, and ours if the rival is to deny us one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Track {
    /// Its place among the bonuses that are live for that firm.
    pub bonus: usize,
    /// Those of its sites that are counted. Any others are taken to go against the winner.
    pub sites: SiteSet,
}

/// The winner buys every free site down a list, and waits at each until it can pay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// Every open site, once.
    pub sites: Vec<usize>,
    /// The units in a step of the loser's money.
    pub step: i64,
    /// For each of the loser's live bonuses, the share of it that each of its open sites gets. More such sets may follow.
    pub shares: Vec<i64>,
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
    /// The units in such a step, if it is not the list's.
    pub income_step: Option<i64>,
    /// The price of a place in each cap, in units of gain. Caps past the last are free.
    pub caps: Vec<i64>,
    /// For each site that is listed a second time, in that order, the first turn on which the rival may ask for it there.
    pub releases: Vec<i64>,
}

impl List {
    /// The list with these fields, a window of 1 and no tracks.
    pub fn new(sites: Vec<usize>, step: i64, cash_cells: u64) -> List {
        List { sites, step, cash_cells, window: 1, tracks: Vec::new() }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let sites = self.sites.iter().map(|&site| site as u64);
        [self.step as u64, self.cash_cells, self.sites.len() as u64].into_iter().chain(sites)
    }

    pub(super) fn read(sites: usize, bytes: &mut &[u8]) -> Result<List, Error> {
        let (step, cash_cells) = (amount(bytes)?, number(bytes)?);
        Ok(List::new(order(sites, bytes)?, step, cash_cells))
    }

    /// Whether it needs what version 3 adds after a step's other numbers.
    pub(super) fn has_more(&self) -> bool {
        self.window > 1 || !self.tracks.is_empty()
    }

    pub(super) fn write_more(&self, bytes: &mut Vec<u8>) {
        [self.window.max(1), self.tracks.len()].into_iter().for_each(|number| put(bytes, number as u64));
        for track in &self.tracks {
            put(bytes, track.bonus as u64);
            put_sites(bytes, &track.sites);
        }
    }

    pub(super) fn read_more(&mut self, sites: usize, bytes: &mut &[u8]) -> Result<(), Error> {
        self.window = below(bytes, MOST_WINDOW + 1)?;
        let tracks = (0..number(bytes)?).map(|_| Ok(Track::new(below(bytes, usize::MAX)?, bundle(sites, bytes)?)));
        self.tracks = tracks.collect::<Result<_, Error>>()?;
        Ok(())
    }
}

impl Track {
    /// The track with these fields.
    pub fn new(bonus: usize, sites: SiteSet) -> Track {
        Track { bonus, sites }
    }
}

impl Sweep {
    /// The sweep with these fields.
    pub fn new(sites: Vec<usize>, step: i64, shares: Vec<i64>) -> Sweep {
        Sweep { sites, step, shares }
    }

    /// Its shares, in sets of `length` but for the last. There is always a set.
    pub fn sets_of_shares(&self, length: usize) -> Vec<&[i64]> {
        if length == 0 || self.shares.is_empty() { vec![&self.shares] } else { self.shares.chunks(length).collect() }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        [self.step as u64, self.sites.len() as u64].into_iter().for_each(|number| put(bytes, number));
        self.sites.iter().for_each(|&site| put(bytes, site as u64));
        put_amounts(bytes, &self.shares);
    }

    pub(super) fn read(sites: usize, bytes: &mut &[u8]) -> Result<Sweep, Error> {
        Ok(Sweep { step: amount(bytes)?, sites: order(sites, bytes)?, shares: amounts(bytes)? })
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
    /// The prices with these fields, the list's step and no price on any cap.
    pub fn new(turns: Vec<(u32, i64)>, shares: Vec<i64>, income_cells: u64) -> Prices {
        Prices { turns, shares, income_cells, ..Prices::default() }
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
        Ok(Prices::new(turns, shares, income_cells))
    }

    pub(super) fn has_more(&self) -> bool {
        self.income_step.is_some() || !self.caps.is_empty() || !self.releases.is_empty()
    }

    pub(super) fn write_more(&self, bytes: &mut Vec<u8>) {
        put(bytes, self.income_step.unwrap_or(0) as u64);
        put_amounts(bytes, &self.caps);
        put_amounts(bytes, &self.releases);
    }

    pub(super) fn read_more(&mut self, bytes: &mut &[u8]) -> Result<(), Error> {
        self.income_step = Some(amount(bytes)?).filter(|&step| step > 0);
        (self.caps, self.releases) = (amounts(bytes)?, amounts(bytes)?);
        Ok(())
    }
}

fn order(sites: usize, bytes: &mut &[u8]) -> Result<Vec<usize>, Error> {
    (0..below(bytes, 2 * sites + 1)?).map(|_| below(bytes, sites)).collect()
}

fn put_amounts(bytes: &mut Vec<u8>, amounts: &[i64]) {
    put(bytes, amounts.len() as u64);
    amounts.iter().for_each(|&amount| put(bytes, amount as u64));
}

fn amounts(bytes: &mut &[u8]) -> Result<Vec<i64>, Error> {
    (0..number(bytes)?).map(|_| amount(bytes)).collect()
}

fn small(bytes: &mut &[u8]) -> Result<u32, Error> {
    number(bytes)?.try_into().map_err(|_| corrupt("a number is out of range"))
}
