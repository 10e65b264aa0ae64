//! The model of the rules as bit sets, with the sites numbered by falling gain per cost, so
//! that walking a set visits the best first.

use landgrab_game::{Endings, Firm, Game, SiteSet};
use landgrab_proof::format::ranking;

use crate::prover::bits::Bits;
use crate::pruning::{BOUND_REUSE, RACE, SWAP};

pub(crate) struct Bonus<const W: usize> {
    pub sites: Bits<W>,
    pub gain: i64,
}

/// A site in floats, for guesses only.
#[derive(Clone, Copy, Default)]
pub(crate) struct Approx {
    pub cost: f32,
    pub gain: f32,
    pub rate: f32,
}

pub(crate) struct Market<const W: usize> {
    /// The scenario's index of each site.
    pub ranking: Vec<usize>,
    cost: Vec<i64>,
    gain: Vec<i64>,
    approx: Vec<Approx>,
    /// Those that pay something.
    pub bonuses: Vec<Bonus<W>>,
    bonuses_of: Vec<Vec<u32>>,
    pub(super) may_reuse_bounds: bool,
    pub(super) may_race: bool,
    /// The costs in rising order, and the set of the cheapest `k` sites for each `k`.
    cheapest: (Vec<i64>, Vec<Bits<W>>),
    by_cost: Vec<usize>,
    /// For each site, those that cost no less and pay no more, itself among them.
    pub no_better: Vec<Bits<W>>,
    funding: [i64; 2],
    /// Its target may not be the game's own.
    pub endings: Endings,
}

/// The values in rising order, and for each `k` the set of the sites with the `k` least.
fn prefixes<const W: usize>(values: &[i64]) -> (Vec<i64>, Vec<Bits<W>>) {
    let mut sites: Vec<_> = (0..values.len()).collect();
    sites.sort_by_key(|&site| values[site]);
    let mut sets = vec![Bits::EMPTY];
    sites.iter().enumerate().for_each(|(k, &site)| sets.push(sets[k].with(site)));
    (sites.iter().map(|&site| values[site]).collect(), sets)
}

impl<const W: usize> Market<W> {
    pub fn new(game: &Game) -> Market<W> {
        let (model, ranking) = (game.model(), ranking(game));
        let mut rank = vec![0; ranking.len()];
        ranking.iter().enumerate().for_each(|(place, &site)| rank[site] = place);
        let mut cost: Vec<_> = ranking.iter().map(|&site| model.outlays(Firm::Us)[site]).collect();
        let mut gain: Vec<_> = ranking.iter().map(|&site| model.gains(Firm::Us)[site]).collect();
        let (mut bonuses, mut bonuses_of) = (Vec::new(), vec![Vec::new(); rank.len()]);
        for (index, &gain) in model.bonus_gains(Firm::Us).iter().enumerate().filter(|&(_, &gain)| gain > 0) {
            let sites: Bits<W> = model.bonus_sites(index).iter().map(|&site| rank[site]).collect();
            sites.iter().for_each(|site| bonuses_of[site].push(bonuses.len() as u32));
            bonuses.push(Bonus { sites, gain });
        }
        let (cheapest, poorest) = (prefixes::<W>(&cost), prefixes::<W>(&gain));
        let no_better = cost.iter().zip(&gain).map(|(cost, gain)| {
            poorest.1[poorest.0.partition_point(|other| other <= gain)]
                - cheapest.1[cheapest.0.partition_point(|other| other < cost)]
        });
        let alone = (0..cost.len()).map(|site| Bits::EMPTY.with(site));
        let no_better = if SWAP.applies(model) { no_better.collect() } else { alone.collect() };
        let mut by_cost: Vec<_> = (0..cost.len()).collect();
        by_cost.sort_by_key(|&site| cost[site]);
        cost.resize(64 * W, 0);
        gain.resize(64 * W, 0);
        let approx = |(&cost, &gain): (&i64, &i64)| Approx {
            cost: cost as f32,
            gain: gain as f32,
            rate: gain as f32 / (cost as f32).max(0.01),
        };
        let approx: Vec<_> = cost.iter().zip(&gain).map(approx).collect();
        Market {
            ranking,
            approx,
            cost,
            gain,
            bonuses,
            may_reuse_bounds: BOUND_REUSE.applies(model),
            may_race: RACE.applies(model),
            bonuses_of,
            cheapest,
            by_cost,
            no_better,
            funding: Firm::BOTH.map(|firm| model.income(firm, 0)),
            endings: *model.endings(),
        }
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
    pub fn approx(&self, site: usize) -> Approx {
        self.approx[..64 * W][site % (64 * W)]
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
        let owned = owned.with(site);
        let complete = self.bonuses_of(site).filter(|bonus| bonus.sites.is_subset(&owned));
        self.gain(site) + complete.map(|bonus| bonus.gain).sum::<i64>()
    }

    /// What `firm` adds to its cash at the end of a turn on which it has `gain`.
    #[inline]
    pub fn income_at(&self, firm: Firm, gain: i64) -> i64 {
        gain + self.funding[firm.index()]
    }

    /// The gain that we must reach.
    #[inline]
    pub fn target(&self) -> i64 {
        self.endings.target(Firm::Us)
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
