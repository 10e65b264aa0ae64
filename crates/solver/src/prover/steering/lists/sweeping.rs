//! The search for the opening, the order and the shares with which a sweep does best.

use landgrab_game::Firm;
use landgrab_proof::format::{MOST_SWEEP, Sweep};
use num_integer::Integer;
use rand::Rng;

use super::Size;
use super::opening::Opening;
use crate::amounts::common_step;
use crate::prover::exact::{Claim, LOSER, ListWin, Market, Meter};

/// A sweep takes about this many cells for each site and each step of the loser's money.
const CELLS_PER_STATE: u64 = 3;
/// The levels of the sharings at first, for each winner. The loser's early income is best bounded by shares on the sites that
/// it will not yet want, and its last gain by even shares. Only a ceiling needs both.
const LEVELS: [&[f32]; 2] = [&[0.5], &[1.0, 0.1]];

/// A way to share out the loser's bonuses among their sites.
#[derive(Clone, Copy)]
struct Sharing {
    /// How much of a bonus goes to level the rates of its worst sites. The rest goes by cost, and by rate to the power of `tilt`.
    level: f32,
    tilt: f32,
}

#[derive(Clone)]
struct Plan<const W: usize> {
    /// Present if we are the winner, and to move.
    opening: Option<Opening<W>>,
    /// Each gives a set of shares.
    sharings: Vec<Sharing>,
    /// The order is by gain with this part of the last shares, over the cost to a power that is 1 more than `thrift`,
    spite: f32,
    thrift: f32,
    /// and by a factor of each site's own.
    factors: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Sweeping<const W: usize> {
    pub best: Option<ListWin<W>>,
    plan: Option<Plan<W>>,
    /// Whether more cells would have given its last table a finer grid.
    pub could_be_finer: bool,
}

impl<const W: usize> Sweeping<W> {
    pub fn improve(
        &mut self,
        market: &Market<W>,
        (claim, is_to_move): (&Claim<W>, bool),
        size: Size,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Option<()> {
        let mut kept = self.plan.clone().unwrap_or_else(|| Plan {
            opening: (is_to_move && claim.sites.winner == Firm::Us).then(|| Opening::new(market, claim, random, meter)),
            sharings: LEVELS[claim.sites.winner.index()].iter().map(|&level| Sharing { level, tilt: 0.0 }).collect(),
            spite: if claim.sites.winner == Firm::Us { 0.3 } else { 0.8 },
            thrift: 0.0,
            factors: vec![1.0; market.ranking.len()],
        });
        let (end, mut merit) = (meter.cells + size.all, self.run(market, claim, &kept, size.search, meter));
        while meter.cells < end && !(meter.is_stopped)() {
            let mut plan = kept.clone();
            let sharing = &mut plan.sharings[random.random_range(0..kept.sharings.len())];
            match (random.random_range(0..16), &kept.opening) {
                (0, _) => sharing.level = (sharing.level + random.random_range(-0.3..0.3)).clamp(0.0, 1.0),
                (1, _) => sharing.tilt += random.random_range(-2.0..2.0),
                (2, _) => plan.spite = (plan.spite + random.random_range(-0.3..0.3)).max(0.0),
                (3, _) => plan.thrift += random.random_range(-0.05..0.05),
                (4..12, Some(opening)) => plan.opening = Some(opening.changed(market, claim, random, meter)),
                _ => {
                    for _ in 0..plan.factors.len().div_ceil(64) {
                        plan.factors[random.random_range(0..kept.factors.len())] *=
                            random.random_range(-0.2f32..0.2).exp();
                    }
                }
            }
            meter.cells += size.search / 16;
            let found = self.run(market, claim, &plan, size.search, meter);
            if found >= merit {
                (kept, merit) = (plan, found);
            }
        }
        self.run(market, claim, &kept, size.last, meter);
        self.plan = Some(kept);
        Some(())
    }

    /// How good `plan` is for the winner, in about so many `cells`.
    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        plan: &Plan<W>,
        cells: u64,
        meter: &mut Meter,
    ) -> Option<i64> {
        let start = Opening::start(plan.opening.as_ref(), market, claim)?;
        let (claim, mut added, mut shares) = (start.claim(), vec![0.0; market.ranking.len()], Vec::new());
        let bonuses = market.live_bonuses(claim, LOSER);
        for sharing in &plan.sharings {
            added.fill(0.0);
            for (bonus, _) in &bonuses {
                let sites: Vec<_> = (bonus.sites & claim.sites.open).iter().collect();
                // The running sum is rounded, so that no rest is left to be granted from the start.
                let mut sum = 0.0f64;
                for (&site, share) in sites.iter().zip(sharing.shares(market, &sites, bonus.gain() as f32)) {
                    added[site] += share;
                    shares.push((sum + f64::from(share)).round() as i64 - sum.round() as i64);
                    sum += f64::from(share);
                }
            }
        }
        let key = |site: usize| {
            let approx = market.approx(site);
            plan.factors[site] * (approx.gain + plan.spite * added[site]) / (approx.cost + 0.01).powf(1.0 + plan.thrift)
        };
        let mut sites: Vec<_> = claim.sites.open.iter().map(|site| (key(site), site)).collect();
        sites.sort_by(|a, b| b.0.total_cmp(&a.0));
        let common = common_step(claim.sites.open.iter().map(|site| market.cost(site)));
        // With no live bonus there are no shares, and so one table.
        let tables = if bonuses.is_empty() { 1 } else { plan.sharings.len() };
        let steps = ((cells / CELLS_PER_STATE).min(MOST_SWEEP.1 / 2) / (tables * sites.len()) as u64).max(1);
        let step = Integer::next_multiple_of(&(market.price(claim.sites.open) / steps as i64 + 1), &common);
        self.could_be_finer = step > common && cells / CELLS_PER_STATE < MOST_SWEEP.1 / 2;
        let win = market.sweep(
            &start,
            &Sweep::new(sites.into_iter().map(|(_, site)| site).collect(), step, shares),
            meter,
        )?;
        let merit = |win: &ListWin<W>| if claim.sites.winner == Firm::Us { win.gain() } else { -win.gain() };
        let found = merit(&win);
        self.best = [Some(win), self.best.take()].into_iter().flatten().max_by_key(merit);
        Some(found)
    }
}

impl Sharing {
    /// The shares of a bonus of this `gain` among its missing `sites`, which are in the order of their ranks.
    fn shares<const W: usize>(&self, market: &Market<W>, sites: &[usize], gain: f32) -> Vec<f32> {
        let sites: Vec<_> = sites.iter().map(|&site| market.approx(site)).collect();
        let mut lump = (0.01, self.level * gain);
        for site in sites.iter().rev() {
            lump = if site.rate * lump.0 < lump.1 { (lump.0 + site.cost, lump.1 + site.gain) } else { lump };
        }
        let weights: Vec<_> = sites
            .iter()
            .map(|site| {
                (site.cost + 0.01) * (site.rate / sites[0].rate.max(1e-9)).max(0.1).powf(self.tilt.clamp(-12.0, 12.0))
            })
            .collect();
        let per_weight = (1.0 - self.level) * gain / weights.iter().sum::<f32>();
        sites
            .iter()
            .zip(weights)
            .map(|(site, weight)| (site.cost * lump.1 / lump.0 - site.gain).max(0.0) + per_weight * weight)
            .collect()
    }
}
