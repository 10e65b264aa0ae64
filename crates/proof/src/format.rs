//! The bytes of a certificate, for programs that write one. Sites are numbered as in [`ranking`].

mod terms;

use std::io::Read;

use landgrab_game::{Firm, Game, MAX_UNITS, SiteSet};

pub use self::terms::{List, MOST_LIST_CELLS, MOST_LIST_TURNS, MOST_LIST_WORK, PRICE_ONE, Prices, Terms, Toll};
use crate::error::{Error, corrupt};

const MAGIC: &[u8; 15] = b"landgrab proof\n";
/// The latest version. A game without deal terms needs only the first.
const VERSION: u8 = 2;
/// The magic, the version, the body's length and its checksum.
const HEADER: usize = MAGIC.len() + 1 + 8 + 4;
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
}

fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Claim {
    /// Appends the claim's bytes, for a game with this many sites.
    pub fn write(&self, sites: usize, bytes: &mut Vec<u8>) {
        for set in [&self.open, &self.barred, &self.owned[0], &self.owned[1]] {
            let start = bytes.len();
            bytes.resize(start + sites.div_ceil(8), 0);
            set.iter().for_each(|site| bytes[start + site / 8] |= 1 << (site % 8));
        }
        let pool = self.pool.unsigned_abs() << 1 | u64::from(self.pool < 0);
        let amounts = [self.gain[0] as u64, self.gain[1] as u64, self.cash as u64, pool];
        amounts.into_iter().chain(self.passes).chain([self.turns]).for_each(|number| put(bytes, number));
    }

    /// Reads what [`Claim::write`] wrote from the front of `bytes`, and moves past it.
    pub fn read(sites: usize, bytes: &mut &[u8]) -> Result<Claim, Error> {
        let mut set = || -> Result<SiteSet, Error> {
            let mask = take(bytes, sites.div_ceil(8))?;
            Ok((0..sites).filter(|site| mask[site / 8] >> (site % 8) & 1 == 1).collect())
        };
        let (open, barred, owned) = (set()?, set()?, [set()?, set()?]);
        if owned[0].iter().any(|site| open.contains(site) || owned[1].contains(site))
            || owned[1].iter().any(|site| open.contains(site))
        {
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
                let sites = bundle.iter().map(|site| site as u64);
                [2, *hope as u64, bundle.len() as u64].into_iter().chain(sites).for_each(|number| put(bytes, number));
            }
            Step::Wait { rounds, hope } => [3, *hope as u64, *rounds].into_iter().for_each(|number| put(bytes, number)),
            Step::Forfeit => bytes.push(4),
            Step::Race(Order::BestFirst) => bytes.push(5),
            Step::Race(Order::CheapestFirst) => bytes.push(6),
            Step::Race(Order::BlockFirst) => bytes.push(7),
            Step::Outlast => bytes.push(8),
            Step::Reach(list, turns, toll) => {
                let numbers =
                    [9].into_iter().chain(list.numbers()).chain([*turns, toll.step as u64, toll.per_deal.into()]);
                numbers.for_each(|number| put(bytes, number));
            }
            Step::Deny(list, prices) => {
                [10].into_iter().chain(list.numbers()).chain(prices.numbers()).for_each(|number| put(bytes, number));
            }
        }
    }

    pub(crate) fn read(sites: usize, bytes: &mut &[u8]) -> Result<Step, Error> {
        Ok(match number(bytes)? {
            0 => Step::Cite,
            1 => Step::Split(below(bytes, sites)?),
            2 => {
                let hope = amount(bytes)?;
                let bundle = (0..below(bytes, sites + 1)?).map(|_| below(bytes, sites)).collect::<Result<_, _>>()?;
                Step::Buy { bundle, hope }
            }
            3 => Step::Wait { hope: amount(bytes)?, rounds: number(bytes)? },
            4 => Step::Forfeit,
            5 => Step::Race(Order::BestFirst),
            6 => Step::Race(Order::CheapestFirst),
            7 => Step::Race(Order::BlockFirst),
            8 => Step::Outlast,
            9 => Step::Reach(List::read(sites, bytes)?, number(bytes)?, Toll::read(bytes)?),
            10 => Step::Deny(List::read(sites, bytes)?, Prices::read(bytes)?),
            _ => return Err(corrupt("a step is of no known kind")),
        })
    }
}

/// Puts a certificate together.
#[derive(Debug)]
pub struct Writer {
    bytes: Vec<u8>,
    lemmas: usize,
    version: u8,
}

impl Writer {
    /// A certificate with no lemmas yet, which is all that a finished game needs.
    pub fn new(game: &Game, winner: Firm) -> Writer {
        let mut bytes = vec![0; HEADER];
        for number in [winner.index() as u64, game.costs().len() as u64, game.model().digest()] {
            put(&mut bytes, number);
        }
        Writer { bytes, lemmas: 0, version: if game.model().is_plain() { 1 } else { VERSION } }
    }

    /// Adds a lemma that cites the earlier ones at these positions. The last is the theorem.
    /// In a game with deal terms, `claim` ends with its [`Terms`].
    pub fn lemma(&mut self, claim: &[u8], cites: &[usize], steps: &[u8]) {
        self.bytes.extend_from_slice(claim);
        put(&mut self.bytes, cites.len() as u64);
        cites.iter().for_each(|&cited| put(&mut self.bytes, self.lemmas.wrapping_sub(cited) as u64));
        put(&mut self.bytes, steps.len() as u64);
        self.bytes.extend_from_slice(steps);
        self.lemmas += 1;
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        let (header, body) = self.bytes.split_at_mut(HEADER);
        let (length, checksum) = ((body.len() as u64).to_le_bytes(), crc32fast::hash(body).to_le_bytes());
        header.copy_from_slice(&[MAGIC.as_slice(), &[self.version], &length, &checksum].concat());
        self.bytes
    }
}

/// Whether `fingerprint` may be that of `game`. It only serves a better message in a rejection.
pub(crate) fn may_be_for(game: &Game, fingerprint: u64) -> bool {
    fingerprint == game.model().digest() || fingerprint == checksum_of_amounts(game)
}

/// The fingerprint that the first release wrote.
fn checksum_of_amounts(game: &Game) -> u64 {
    let start = game.start();
    let purses = Firm::BOTH.into_iter().flat_map(|firm| [start.cash(firm) as i64, game.funding(firm)]);
    let amounts = [game.costs(), game.gains(), game.bonus_gains()].concat().into_iter().chain(purses);
    crc32fast::hash(&amounts.chain([game.target()]).flat_map(i64::to_le_bytes).collect::<Vec<u8>>()).into()
}

/// Reads a file's version and body. Memory grows with the bytes that are there, whatever the header says.
pub(crate) fn read_body(mut file: impl Read) -> Result<(u8, Vec<u8>), Error> {
    let refuse = |why: &str| Err(Error::Malformed(why.to_string()));
    let truncated = "the certificate is truncated; copy it again, or write it again";
    let mut header: Vec<u8> = Vec::new();
    file.by_ref().take(HEADER as u64).read_to_end(&mut header)?;
    if header.is_empty() || !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
        return refuse("this is not a landgrab certificate; check that it is the right file");
    }
    let Some(&[version, ref length @ .., a, b, c, d]) = header.get(MAGIC.len()..HEADER) else {
        return refuse(truncated);
    };
    if !(1..=VERSION).contains(&version) {
        return refuse(&format!(
            "the certificate is of version {version}, and this reads up to version {VERSION}; upgrade landgrab"
        ));
    }
    let length = length.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    if length > MAX_BYTES {
        return refuse("the certificate is past the limit of 4 GiB; certify the positions after each reply instead");
    }
    let mut body: Vec<u8> = Vec::new();
    file.take(length + 1).read_to_end(&mut body)?;
    match (body.len() as u64).cmp(&length) {
        std::cmp::Ordering::Less => refuse(truncated),
        std::cmp::Ordering::Greater => Err(corrupt("it goes on after its end")),
        _ if crc32fast::hash(&body) != u32::from_le_bytes([a, b, c, d]) => Err(corrupt("its checksum is wrong")),
        _ => Ok((version, body)),
    }
}

pub(crate) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..count).ok_or_else(|| corrupt("a lemma ends too soon"))
}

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

fn amount(bytes: &mut &[u8]) -> Result<i64, Error> {
    i64::try_from(number(bytes)?)
        .ok()
        .filter(|&units| units <= MAX_UNITS)
        .ok_or_else(|| corrupt("an amount is too large"))
}
