//! The market in single words, for the endgame.

use super::scores::Scores;
use crate::prover::bits::Bits;
use crate::prover::exact::market::Market;

/// Cash up to the most expensive site's cost is divided into this many ranges.
const RANGES: usize = 256;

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
    /// For each range of cash, the sites that all of it can buy, and those that only some of it can.
    ranges: [(u64, u64); RANGES],
    /// A range is 2 to this power wide.
    shift: u32,
    pub(super) scores: Scores,
    /// The most memory for the table.
    pub(super) table_bytes: usize,
}

impl Board {
    /// `None` if the sites or the bonuses do not fit in a word, or a clock in 16 bits.
    pub fn new<const W: usize>(market: &Market<W>, scores: Scores, table_bytes: usize) -> Option<Box<Board>> {
        let (sites, bonuses) = (market.ranking.len(), &market.bonuses);
        if sites > 64
            || bonuses.len() > 64
            || market.endings.max_passes().max(market.endings.horizon()) >= Some(u16::MAX.into())
        {
            return None;
        }
        let bonus_sites = std::array::from_fn(|bonus| bonuses.get(bonus).map_or(0, |bonus| bonus.sites.0[0]));
        let bonuses_of = std::array::from_fn(|site| set(0..bonuses.len(), |bonus| bonus_sites[bonus] >> site & 1 == 1));
        let no_better = std::array::from_fn(|site| market.no_better.get(site).map_or(0, |worse| worse.0[0]));
        let top_price = (0..sites).map(|site| market.cost(site)).max()?;
        let shift = (top_price / (RANGES as i64 - 1)).checked_ilog2().map_or(0, |power| power + 1);
        let range = |range: usize| -> (u64, u64) {
            let least = (range as i64) << shift;
            let [sure, most] = [least, least + ((1 << shift) - 1)].map(|cash| market.within(cash).0[0]);
            (sure, most & !sure)
        };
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
            ranges: std::array::from_fn(range),
            shift,
            scores,
            table_bytes,
        }))
    }

    /// Those of `sites` that cost at most `cash`, which is not negative.
    #[inline]
    pub(super) fn within(&self, sites: u64, cash: i64) -> u64 {
        let (sure, unsure) = self.ranges[(cash >> self.shift).clamp(0, RANGES as i64 - 1) as usize];
        members(unsure & sites).fold(sure & sites, |set, site| set | u64::from(self.cost[site] <= cash) << site)
    }
}

fn set(among: impl Iterator<Item = usize>, has: impl Fn(usize) -> bool) -> u64 {
    among.filter(|&index| has(index)).collect::<Bits<1>>().0[0]
}

#[inline]
pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    Bits([set]).iter().map(|index| index % 64)
}
