//! The game in the form that the prover works on: sites numbered by falling gain per cost, so
//! that walking a set visits the best first.

use landgrab_game::{Firm, Game, Goal, SiteSet};
use landgrab_proof::format::ranking;

use super::endgame::Board;
use super::tuning::{EVEN, SPREAD, Tuning};
use crate::bits::Bits;
use crate::options::Options;

/// The endgame's tables get one part in this many of the memory.
pub(super) const MEMO_PARTS: usize = 4;
/// Sites are of nearly the same multiple if their gains per cost are within this factor.
pub(super) const EVEN_RATES: f32 = 1.1;

pub(super) struct Bonus<const W: usize> {
    pub sites: Bits<W>,
    pub gain: i64,
}

/// A site in floats, for guesses only.
#[derive(Clone, Copy, Default)]
pub(super) struct Rough {
    pub cost: f32,
    pub gain: f32,
    pub rate: f32,
}

pub(super) struct Market<const W: usize> {
    /// The scenario's index of each site.
    pub ranking: Vec<usize>,
    cost: Vec<i64>,
    gain: Vec<i64>,
    rough: Vec<Rough>,
    /// Those that pay something.
    pub bonuses: Vec<Bonus<W>>,
    bonuses_of: Vec<Vec<u32>>,
    pub bonuses_overlap: bool,
    /// The costs in rising order, and the set of the cheapest `k` sites for each `k`.
    cheapest: (Vec<i64>, Vec<Bits<W>>),
    by_cost: Vec<usize>,
    /// For each site, those that cost no less and pay no more, itself among them.
    pub no_better: Vec<Bits<W>>,
    /// `None` if the market is too large for the endgame.
    pub board: Option<Box<Board>>,
    /// The most memory for each worker's endgame table.
    pub memo_bytes: usize,
    pub tuning: &'static Tuning,
    pub funding: [i64; 2],
    pub target: i64,
    pub is_race: bool,
    pub max_passes: Option<u64>,
    pub horizon: Option<u64>,
}

/// The values in rising order, and for each `k` the set of the sites with the `k` least.
fn prefixes<const W: usize>(values: &[i64]) -> (Vec<i64>, Vec<Bits<W>>) {
    let mut sites: Vec<usize> = (0..values.len()).collect();
    sites.sort_by_key(|&site| values[site]);
    let mut sets: Vec<Bits<W>> = vec![Bits::EMPTY];
    sites.iter().enumerate().for_each(|(k, &site)| sets.push(sets[k].with(site)));
    (sites.iter().map(|&site| values[site]).collect(), sets)
}

impl<const W: usize> Market<W> {
    pub fn new(game: &Game) -> Market<W> {
        let ranking: Vec<usize> = ranking(game);
        let mut rank: Vec<usize> = vec![0; ranking.len()];
        ranking.iter().enumerate().for_each(|(place, &site)| rank[site] = place);
        let mut cost: Vec<i64> = ranking.iter().map(|&site| game.costs()[site]).collect();
        let mut gain: Vec<i64> = ranking.iter().map(|&site| game.gains()[site]).collect();
        let (mut bonuses, mut bonuses_of) = (Vec::new(), vec![Vec::new(); rank.len()]);
        for (index, &gain) in game.bonus_gains().iter().enumerate().filter(|&(_, &gain)| gain > 0) {
            let sites: Bits<W> = game.bonus_sites(index).iter().map(|&site| rank[site]).collect();
            sites.iter().for_each(|site| bonuses_of[site].push(bonuses.len() as u32));
            bonuses.push(Bonus { sites, gain });
        }
        let (cheapest, poorest) = (prefixes::<W>(&cost), prefixes::<W>(&gain));
        let no_better = cost.iter().zip(&gain).map(|(cost, gain)| {
            poorest.1[poorest.0.partition_point(|other| other <= gain)]
                - cheapest.1[cheapest.0.partition_point(|other| other < cost)]
        });
        let no_better: Vec<Bits<W>> = no_better.collect();
        let mut by_cost: Vec<usize> = (0..cost.len()).collect();
        by_cost.sort_by_key(|&site| cost[site]);
        cost.resize(64 * W, 0);
        gain.resize(64 * W, 0);
        let rough = |(&cost, &gain): (&i64, &i64)| Rough {
            cost: cost as f32,
            gain: gain as f32,
            rate: gain as f32 / (cost as f32).max(0.01),
        };
        let rough: Vec<Rough> = cost.iter().zip(&gain).map(rough).collect();
        // Judged by the middle half, so that a few odd sites do not decide.
        let is_even: bool = rough[rank.len() / 4].rate < rough[rank.len() * 3 / 4].rate * EVEN_RATES.sqrt();
        let rules = game.scenario();
        let mut market: Market<W> = Market {
            ranking,
            board: None,
            memo_bytes: 0,
            rough,
            tuning: if is_even { &EVEN } else { &SPREAD },
            cost,
            gain,
            bonuses,
            bonuses_overlap: bonuses_of.iter().any(|list| list.len() > 1),
            bonuses_of,
            cheapest,
            by_cost,
            no_better,
            funding: Firm::BOTH.map(|firm| game.funding(firm)),
            target: game.target(),
            is_race: rules.goal == Goal::Race,
            max_passes: rules.max_passes,
            horizon: rules.horizon,
        };
        market.board = Board::new(&market);
        market
    }

    /// Gives the endgame its share of the memory.
    pub fn within_memory(self, options: &Options) -> Market<W> {
        Market { memo_bytes: options.memory / MEMO_PARTS / options.threads.max(1), ..self }
    }

    // The tables are padded to the width of a set, so that these need no check of the index.
    #[inline]
    pub fn cost(&self, site: usize) -> i64 {
        self.cost[..64 * W][site % (64 * W)]
    }

    #[inline]
    pub fn gain(&self, site: usize) -> i64 {
        self.gain[..64 * W][site % (64 * W)]
    }

    #[inline]
    pub fn rough(&self, site: usize) -> Rough {
        self.rough[..64 * W][site % (64 * W)]
    }

    #[inline]
    pub fn price(&self, sites: Bits<W>) -> i64 {
        sites.iter().map(|site| self.cost(site)).sum()
    }

    /// The sites that cost at most `money`.
    #[inline]
    pub fn within(&self, money: i64) -> Bits<W> {
        self.cheapest.1[self.cheapest.0.partition_point(|&cost| cost <= money)]
    }

    /// The cheapest first.
    pub fn by_cost(&self, sites: Bits<W>) -> impl Iterator<Item = usize> {
        self.by_cost.iter().copied().filter(move |&site| sites.contains(site))
    }

    #[inline]
    pub fn bonuses_of(&self, site: usize) -> impl Iterator<Item = &Bonus<W>> {
        self.bonuses_of[site].iter().map(|&bonus| &self.bonuses[bonus as usize])
    }

    /// The gain that `site` brings a firm that has `owned`.
    #[inline]
    pub fn added(&self, owned: Bits<W>, site: usize) -> i64 {
        let owned: Bits<W> = owned.with(site);
        let complete = self.bonuses_of(site).filter(|bonus| bonus.sites.is_subset(&owned));
        self.gain(site) + complete.map(|bonus| bonus.gain).sum::<i64>()
    }

    /// The gain at which `firm` wins.
    #[inline]
    pub fn target_of(&self, firm: Firm) -> i64 {
        if firm == Firm::Us || self.is_race { self.target } else { i64::MAX }
    }

    pub fn ranked(&self, sites: &SiteSet) -> Bits<W> {
        (0..self.ranking.len()).filter(|&rank| sites.contains(self.ranking[rank])).collect()
    }

    pub fn unranked(&self, sites: Bits<W>) -> SiteSet {
        sites.iter().map(|rank| self.ranking[rank]).collect()
    }
}

impl<const W: usize> Bonus<W> {
    /// Whether a firm that has `owned` can still complete it out of `open`, and has not yet.
    #[inline]
    pub fn is_live(&self, owned: Bits<W>, open: Bits<W>) -> bool {
        self.sites.is_subset(&(owned | open)) & self.sites.meets(&open)
    }
}
