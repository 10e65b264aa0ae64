//! The bytes of a certificate, for programs that write one. Sites are numbered as in [`ranking`].

mod file;
mod list;
mod replies;
mod stream;
mod terms;

use landgrab_game::{Firm, Game, MAX_UNITS, SiteSet};

pub use self::file::Writer;
pub(crate) use self::file::{may_be_for, read_body};
pub use self::list::{
    List, MOST_LIST_CELLS, MOST_LIST_MEMORY, MOST_LIST_STATES, MOST_LIST_TURNS, MOST_LIST_WORK, MOST_SHARE_SETS,
    MOST_SWEEP, MOST_WINDOW, PRICE_ONE, Prices, Sweep, Toll, Track,
};
pub use self::replies::{MOST_REPLIES, Replies};
pub use self::stream::{Question, Rules, Stream, Theorem};
pub use self::terms::Terms;
use crate::error::{Error, corrupt};

/// The most bytes in a certificate's body.
pub const MAX_BYTES: u64 = 1 << 32;
/// The byte of [`Step::Cite`].
pub const CITE: u8 = 0;

/// The scenario's sites in the order that numbers them here: those that cost nothing, then by
/// falling gain per cost, both as we meet them. Ties go to the cheaper site, then to the earlier.
pub fn ranking(game: &Game) -> Vec<usize> {
    let (costs, gains) = (game.model().outlays(Firm::Us), game.model().gains(Firm::Us));
    let product = |gain: usize, cost: usize| i128::from(gains[gain]) * i128::from(costs[cost]);
    let mut sites: Vec<_> = (0..costs.len()).collect();
    sites.sort_by(|&a, &b| {
        (costs[a] > 0).cmp(&(costs[b] > 0)).then(product(b, a).cmp(&product(a, b))).then(costs[a].cmp(&costs[b]))
    });
    sites
}

/// A set of positions with the winner to move, all said to be won. Pairs are (winner, loser).
///
/// The loser also owns some **hidden** bundle, perhaps empty, of open sites that are not barred,
/// which it paid for out of its pool.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The sites that are free or hidden.
    pub open: SiteSet,
    /// The open sites that are known to be free.
    pub barred: SiteSet,
    /// The known sites of each firm, or at least those that can still complete a bonus.
    pub owned: [SiteSet; 2],
    /// The gain of all the known sites of each firm.
    pub gain: [i64; 2],
    /// The winner's cash.
    pub cash: i64,
    /// The loser's cash before it pays for the hidden bundle and takes its last turn's income.
    pub pool: i64,
    /// Passes in a row. The loser's count only if its hidden bundle is empty. With no pass limit, one of
    /// the loser's marks that pass as idle.
    pub passes: [u64; 2],
    /// The turns that we have left, or 0 where there is no horizon.
    pub turns: u64,
}

/// An order in which to buy sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Order {
    /// That of [`ranking`].
    BestFirst,
    /// By rising cost.
    CheapestFirst,
    /// The cheapest free site of each of the loser's bonuses, nearest first, and then by rising cost.
    BlockFirst,
}

/// One step of a lemma's proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The next lemma that this one cites covers the claim.
    Cite,
    /// Two proofs follow: one where the loser has this site, and one where it has not.
    Split(usize),
    /// The winner buys these sites. The proof of the next claim follows, unless the game ends.
    Buy {
        /// The sites.
        bundle: SiteSet,
        /// The most gain that the loser can have.
        hope: i64,
    },
    /// The winner passes several times. The proof of the next claim follows.
    Wait {
        /// How many times.
        rounds: u64,
        /// The most gain that the loser can have until the last of them.
        hope: i64,
    },
    /// The winner wins by buying sites in this order, waiting at each until it can afford it.
    Race(Order),
    /// The loser has passed too often.
    Forfeit,
    /// The rival wins by passing, since we cannot reach the target even alone.
    Outlast,
    /// The winner reaches its target in this many turns by going down a list.
    Reach(List, u64, Toll),
    /// The rival keeps us short of the target by going down a list.
    Deny(List, Prices),
    /// The winner has an answer to each hidden bundle.
    Replies(Replies),
    /// The winner wins by buying every free site down a list.
    Sweep(Sweep),
}

#[inline]
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn put_sites(bytes: &mut Vec<u8>, sites: &SiteSet) {
    put(bytes, sites.len() as u64);
    sites.iter().for_each(|site| put(bytes, site as u64));
}

/// Appends the end of a claim of version 3: our target, or `i64::MAX` for none.
#[inline]
pub fn write_target(target: i64, bytes: &mut Vec<u8>) {
    put(bytes, target as u64);
}

/// Reads what [`write_target`] wrote from the front of `bytes`, and moves past it.
pub fn read_target(bytes: &mut &[u8]) -> Result<i64, Error> {
    let target = i64::try_from(number(bytes)?).ok().filter(|&target| target <= MAX_UNITS || target == i64::MAX);
    target.ok_or_else(|| corrupt("a target is too large"))
}

impl Claim {
    /// Appends the claim's bytes, for a game with this many sites.
    pub fn write(&self, sites: usize, bytes: &mut Vec<u8>) {
        for set in [&self.open, &self.barred, &self.owned[0], &self.owned[1]] {
            let start = bytes.len();
            bytes.resize(start + sites.div_ceil(8), 0);
            set.iter().for_each(|site| bytes[start + site / 8] |= 1 << (site % 8));
        }
        self.write_numbers(bytes);
    }

    /// The same, with these words of 64 sites in place of its `open`, `barred` and `owned`.
    #[inline]
    pub fn write_with<const W: usize>(&self, sites: usize, sets: [[u64; W]; 4], bytes: &mut Vec<u8>) {
        for set in sets {
            let end = bytes.len() + sites.div_ceil(8);
            bytes.extend_from_slice(set.map(u64::to_le_bytes).as_flattened());
            bytes.truncate(end);
        }
        self.write_numbers(bytes);
    }

    #[inline]
    fn write_numbers(&self, bytes: &mut Vec<u8>) {
        let Claim { gain, cash, pool, passes, turns, .. } = *self;
        let pool = pool.unsigned_abs() << 1 | u64::from(pool < 0);
        for number in [gain[0] as u64, gain[1] as u64, cash as u64, pool, passes[0], passes[1], turns] {
            put(bytes, number);
        }
    }

    /// Reads what [`Claim::write`] wrote from the front of `bytes`, and moves past it.
    pub fn read(sites: usize, bytes: &mut &[u8]) -> Result<Claim, Error> {
        let mut set = || -> Result<SiteSet, Error> { Ok(SiteSet::from_bits(take(bytes, sites.div_ceil(8))?, sites)) };
        let (open, barred, owned) = (set()?, set()?, [set()?, set()?]);
        if owned[0].common(&open) + owned[1].common(&open) + owned[0].common(&owned[1]) > 0 {
            return Err(corrupt("a site is in two places"));
        }
        let (gain, cash) = ([amount(bytes)?, amount(bytes)?], amount(bytes)?);
        let signed = number(bytes)?;
        let pool = if signed & 1 == 1 { -((signed >> 1) as i64) } else { (signed >> 1) as i64 };
        let (passes, turns) = ([number(bytes)?, number(bytes)?], number(bytes)?);
        Ok(Claim { open, barred, owned, gain, cash, pool, passes, turns })
    }
}

impl Step {
    /// Appends the step's bytes.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        match self {
            Step::Cite => bytes.push(CITE),
            Step::Split(site) => [1, *site as u64].into_iter().for_each(|number| put(bytes, number)),
            Step::Buy { bundle, hope } => {
                [2, *hope as u64].into_iter().for_each(|number| put(bytes, number));
                put_sites(bytes, bundle);
            }
            Step::Wait { rounds, hope } => [3, *hope as u64, *rounds].into_iter().for_each(|number| put(bytes, number)),
            Step::Forfeit => bytes.push(4),
            Step::Race(Order::BestFirst) => bytes.push(5),
            Step::Race(Order::CheapestFirst) => bytes.push(6),
            Step::Race(Order::BlockFirst) => bytes.push(7),
            Step::Outlast => bytes.push(8),
            Step::Reach(list, turns, toll) => {
                let numbers = [if list.has_more() { 12 } else { 9 }].into_iter().chain(list.numbers());
                numbers.chain([*turns, toll.step as u64, toll.per_deal.into()]).for_each(|number| put(bytes, number));
                if list.has_more() {
                    list.write_more(bytes);
                }
            }
            Step::Deny(list, prices) => {
                let has_more = list.has_more() || prices.has_more();
                let numbers = [if has_more { 13 } else { 10 }].into_iter().chain(list.numbers());
                numbers.chain(prices.numbers()).for_each(|number| put(bytes, number));
                if has_more {
                    list.write_more(bytes);
                    prices.write_more(bytes);
                }
            }
            Step::Sweep(sweep) => {
                bytes.push(14);
                sweep.write(bytes);
            }
            Step::Replies(replies) => replies.write(bytes),
        }
    }

    pub(crate) fn read(sites: usize, bytes: &mut &[u8]) -> Result<Step, Error> {
        Ok(match number(bytes)? {
            0 => Step::Cite,
            1 => Step::Split(below(bytes, sites)?),
            2 => Step::Buy { hope: amount(bytes)?, bundle: bundle(sites, bytes)? },
            3 => Step::Wait { hope: amount(bytes)?, rounds: number(bytes)? },
            4 => Step::Forfeit,
            5 => Step::Race(Order::BestFirst),
            6 => Step::Race(Order::CheapestFirst),
            7 => Step::Race(Order::BlockFirst),
            8 => Step::Outlast,
            kind @ (9 | 12) => {
                let (mut list, turns, toll) = (List::read(sites, bytes)?, number(bytes)?, Toll::read(bytes)?);
                if kind == 12 {
                    list.read_more(sites, bytes)?;
                }
                Step::Reach(list, turns, toll)
            }
            kind @ (10 | 13) => {
                let (mut list, mut prices) = (List::read(sites, bytes)?, Prices::read(bytes)?);
                if kind == 13 {
                    list.read_more(sites, bytes)?;
                    prices.read_more(bytes)?;
                }
                Step::Deny(list, prices)
            }
            14 => Step::Sweep(Sweep::read(sites, bytes)?),
            replies::STEP => Step::Replies(Replies::read(sites, bytes)?),
            _ => return Err(corrupt("a step is of no known kind")),
        })
    }
}

#[inline]
pub(crate) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..count).ok_or_else(|| corrupt("a lemma ends too soon"))
}

#[inline]
pub(crate) fn number(bytes: &mut &[u8]) -> Result<u64, Error> {
    let mut sum: u64 = 0;
    for shift in (0..64).step_by(7) {
        let byte = take(bytes, 1)?[0];
        sum |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 && (shift < 63 || byte < 2) {
            return Ok(sum);
        }
    }
    Err(corrupt("a number is too long"))
}

pub(crate) fn below(bytes: &mut &[u8], end: usize) -> Result<usize, Error> {
    let found = number(bytes)?;
    if found < end as u64 { Ok(found as usize) } else { Err(corrupt("a number is out of range")) }
}

fn bundle(sites: usize, bytes: &mut &[u8]) -> Result<SiteSet, Error> {
    (0..below(bytes, sites + 1)?).map(|_| below(bytes, sites)).collect()
}

fn amount(bytes: &mut &[u8]) -> Result<i64, Error> {
    i64::try_from(number(bytes)?)
        .ok()
        .filter(|&units| units <= MAX_UNITS)
        .ok_or_else(|| corrupt("an amount is too large"))
}
