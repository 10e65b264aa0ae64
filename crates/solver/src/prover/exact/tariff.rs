//! What the sites cost and pay one firm.

use landgrab_game::{Firm, Model};

use crate::prover::bits::Bits;

/// A site in floats, for guesses only.
#[derive(Clone, Copy, Default)]
pub(crate) struct Approx {
    pub cost: f32,
    pub gain: f32,
    pub rate: f32,
}

/// Sites are numbered by rank. A cost is what the firm pays out of its cash.
pub(crate) struct Tariff<const W: usize> {
    cost: Vec<i64>,
    gain: Vec<i64>,
    approx: Vec<Approx>,
    /// The costs in rising order, and the set of the cheapest `k` sites for each `k`.
    cheapest: (Vec<i64>, Vec<Bits<W>>),
    by_cost: Vec<usize>,
    /// The sites by falling gain per cost, for guesses only.
    pub by_rate: Vec<usize>,
    /// For each site, those that cost no less and pay no more, itself among them.
    pub(super) no_better: Vec<Bits<W>>,
    /// The most sites in a bundle: `u32::MAX` for any number.
    pub max_deals: u32,
    funding: i64,
    /// The share of gain that becomes cash, as a numerator and a denominator.
    pub reinvest: (i64, i64),
}

/// The values in rising order, and for each `k` the set of the sites with the `k` least.
pub(super) fn prefixes<const W: usize, T: Copy + Ord>(values: &[T]) -> (Vec<T>, Vec<Bits<W>>) {
    let mut sites: Vec<_> = (0..values.len()).collect();
    sites.sort_by_key(|&site| values[site]);
    let mut sets = vec![Bits::EMPTY];
    sites.iter().enumerate().for_each(|(k, &site)| sets.push(sets[k].with(site)));
    (sites.iter().map(|&site| values[site]).collect(), sets)
}

impl<const W: usize> Tariff<W> {
    pub(super) fn new(model: &Model, firm: Firm, ranking: &[usize]) -> Tariff<W> {
        let mut cost: Vec<_> = ranking.iter().map(|&site| model.outlays(firm)[site]).collect();
        let mut gain: Vec<_> = ranking.iter().map(|&site| model.gains(firm)[site]).collect();
        let (cheapest, poorest) = (prefixes::<W, _>(&cost), prefixes::<W, _>(&gain));
        let no_better = cost.iter().zip(&gain).map(|(cost, gain)| {
            poorest.1[poorest.0.partition_point(|other| other <= gain)]
                - cheapest.1[cheapest.0.partition_point(|other| other < cost)]
        });
        let no_better = no_better.collect();
        let mut by_cost: Vec<_> = (0..cost.len()).collect();
        let mut by_rate = by_cost.clone();
        by_cost.sort_by_key(|&site| cost[site]);
        cost.resize(64 * W, 0);
        gain.resize(64 * W, 0);
        let approx = |(&cost, &gain): (&i64, &i64)| Approx {
            cost: cost as f32,
            gain: gain as f32,
            rate: gain as f32 / (cost as f32).max(0.01),
        };
        let approx: Vec<_> = cost.iter().zip(&gain).map(approx).collect();
        by_rate.sort_by(|&a, &b| approx[b].rate.total_cmp(&approx[a].rate));
        let max_deals = model.max_deals(firm).try_into().unwrap_or(u32::MAX);
        let (funding, reinvest) = (model.income(firm, 0), model.reinvest(firm));
        Tariff { cost, gain, approx, cheapest, by_cost, by_rate, no_better, max_deals, funding, reinvest }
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

    /// The share of its gain that becomes cash, for guesses only.
    pub fn share(&self) -> f32 {
        self.reinvest.0 as f32 / self.reinvest.1 as f32
    }

    /// What the firm adds to its cash at the end of a turn on which it has `gain`.
    #[inline]
    pub fn income_on(&self, gain: i64) -> i64 {
        let (top, bottom) = self.reinvest;
        self.funding + top * if bottom == 1 { gain } else { gain / bottom }
    }
}
