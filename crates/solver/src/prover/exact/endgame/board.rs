//! The market in single words, for the endgame.

use landgrab_game::{Firm, MAX_UNITS};

use super::entry::Scale;
use super::scores::Scores;
use crate::prover::bits::Bits;
use crate::prover::exact::market::{Bonus, Market};
use crate::prover::exact::tariff::Tariff;

/// Cash up to the most expensive site's cost is divided into this many ranges.
const RANGES: usize = 256;
/// The place of no site among the costs.
const NO_PLACE: u8 = 64;

pub(crate) struct Board {
    pub(super) cost: [i64; 64],
    pub(super) gain: [i64; 64],
    /// The gain of an average site.
    pub(super) unit: f32,
    /// For each site, the bonuses that it is in.
    pub(super) bonuses_of: [u64; 64],
    /// For each site, those that cost no less and pay no more.
    pub(super) no_better: [u64; 64],
    /// Those of them that are in no bonus without it.
    pub(super) dominated: [u64; 64],
    pub(super) bonus_sites: [u64; 64],
    pub(super) bonus_gain: [i64; 64],
    purses: [Purse; 2],
    /// Far more than all the sites cost or pay. A slack stops there, which keeps the numbers of a proof short.
    pub(super) plenty: i64,
    pub(super) scale: Scale,
    pub(super) scores: Scores,
    /// The most memory for the table.
    pub(super) table_bytes: usize,
}

impl Board {
    /// `None` if the sites or the bonuses do not fit in a word, or a clock in 16 bits.
    pub fn new<const W: usize>(market: &Market<W>, scores: Scores, table_bytes: usize) -> Option<Box<Board>> {
        let (sites, bonuses) = (market.ranking.len(), &market.bonuses);
        let last_listing = market.terms.as_ref().map(|terms| terms.last_listing);
        let longest = market.endings.max_passes().max(market.endings.horizon()).max(last_listing);
        if !(1..=64).contains(&sites) || bonuses.len() > 64 || longest >= Some(u16::MAX.into()) {
            return None;
        }
        let bonus_sites = std::array::from_fn(|bonus| bonuses.get(bonus).map_or(0, |bonus| bonus.sites.0[0]));
        let bonuses_of = std::array::from_fn(|site| set(0..bonuses.len(), |bonus| bonus_sites[bonus] >> site & 1 == 1));
        let no_better = std::array::from_fn(|site| market.no_better.get(site).map_or(0, |worse| worse.0[0]));
        let tariffs = Firm::BOTH.map(|firm| market.tariff(firm));
        let amounts = (0..sites).flat_map(|site| tariffs.map(|tariff| tariff.cost(site).max(tariff.gain(site))));
        let amounts = amounts.chain(bonuses.iter().map(|bonus| bonus.pays(Firm::Us).max(bonus.pays(Firm::Rival))));
        let gains = (0..sites).map(|site| market.gain(site));
        Some(Box::new(Board {
            cost: std::array::from_fn(|site| market.cost(site)),
            gain: std::array::from_fn(|site| market.gain(site)),
            unit: (0..sites).map(|site| market.approx(site).gain).sum::<f32>() / sites as f32 + 0.01,
            bonuses_of,
            no_better,
            dominated: std::array::from_fn(|site| {
                set(members(no_better[site]), |other| bonuses_of[other] & !bonuses_of[site] == 0)
            }),
            bonus_sites,
            bonus_gain: std::array::from_fn(|bonus| bonuses.get(bonus).map_or(0, |bonus| bonus.gain())),
            purses: tariffs.map(|tariff| Purse::new(tariff, sites)),
            plenty: (8 * amounts.map(i128::from).sum::<i128>()).min(MAX_UNITS.into()) as i64,
            scale: Scale::new(
                market.price((0..sites).collect()) / 2,
                gains.chain(bonuses.iter().map(Bonus::gain)).sum(),
            ),
            scores,
            table_bytes,
        }))
    }

    #[inline(always)]
    pub(super) fn purse(&self, firm: usize) -> &Purse {
        &self.purses[firm]
    }
}

/// What one firm's cash can buy.
pub(super) struct Purse {
    cost: [i64; 64],
    /// For each range of cash, the sites that all of it can buy, and those that only some of it can.
    ranges: [(u64, u64); RANGES],
    /// A range is 2 to this power wide.
    shift: u32,
    /// The costs in rising order, and after them one that no cash pays.
    rising: [i64; 128],
    /// For each byte of a set and each value of it, the place there of its cheapest site.
    cheapest: [[u8; 256]; 8],
}

impl Purse {
    fn new<const W: usize>(tariff: &Tariff<W>, sites: usize) -> Purse {
        let by_cost: Vec<_> = tariff.by_cost((0..sites).collect()).collect();
        let top_price = by_cost.last().map_or(0, |&site| tariff.cost(site));
        let shift = (top_price / (RANGES as i64 - 1)).checked_ilog2().map_or(0, |power| power + 1);
        let range = |range: usize| -> (u64, u64) {
            let least = (range as i64) << shift;
            let [sure, most] = [least, least + ((1 << shift) - 1)].map(|cash| tariff.within(cash).0[0]);
            (sure, most & !sure)
        };
        let (mut places, mut cheapest) = ([NO_PLACE; 64], [[NO_PLACE; 256]; 8]);
        by_cost.iter().enumerate().for_each(|(place, &site)| places[site] = place as u8);
        for (table, places) in cheapest.iter_mut().zip(places.chunks(8)).take(sites.div_ceil(8)) {
            (1..256).for_each(|set| table[set] = table[set & (set - 1)].min(places[set.trailing_zeros() as usize]));
        }
        Purse {
            cost: std::array::from_fn(|site| tariff.cost(site)),
            ranges: std::array::from_fn(range),
            shift,
            rising: std::array::from_fn(|place| by_cost.get(place).map_or(i64::MAX, |&site| tariff.cost(site))),
            cheapest,
        }
    }

    /// Those of `sites` that cost at most `cash`, which is not negative.
    #[inline(always)]
    pub fn within(&self, sites: u64, cash: i64) -> u64 {
        let (sure, unsure) = self.ranges[(cash >> self.shift).clamp(0, RANGES as i64 - 1) as usize];
        members(unsure & sites).fold(sure & sites, |set, site| set | u64::from(self.cost[site] <= cash) << site)
    }

    /// The cost of the cheapest of `sites`, or `i64::MAX` if there are none.
    #[inline(always)]
    pub fn least_cost(&self, sites: u64) -> i64 {
        let among = |bytes: std::ops::Range<usize>| {
            bytes.fold(NO_PLACE, |least, byte| least.min(self.cheapest[byte][usize::from(sites.to_le_bytes()[byte])]))
        };
        let place = if sites >> 32 == 0 { among(0..4) } else { among(0..8) };
        self.rising[usize::from(place) % 128]
    }
}

fn set(among: impl Iterator<Item = usize>, has: impl Fn(usize) -> bool) -> u64 {
    among.filter(|&index| has(index)).collect::<Bits<1>>().0[0]
}

#[inline]
pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    Bits([set]).iter().map(|index| index % 64)
}
