//! The search for the bundle that the winner buys before it starts down a list. There its own bonuses, the loser's
//! that it blocks and the last of its cash all count in full.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::prover::bits::Bits;
use crate::prover::exact::{Claim, GainBound, LOSER, Market, Meter, Start, WINNER};

/// Each change is the best of this many tries, divided by the size of the bundle.
const TRIES: usize = 48;
/// Looking at a site takes about as long as this many cells of a table.
const CELLS_PER_LOOK: u64 = 128;

/// A bundle, with the taste that chose it.
#[derive(Clone)]
pub(super) struct Opening<const W: usize> {
    bundle: Bits<W>,
    /// What cash is worth, as a share of the middle gain per cost,
    thrift: f32,
    /// and what the winner's bonuses and the loser's are, as shares of their gain.
    build: f32,
    block: f32,
}

impl<const W: usize> Opening<W> {
    /// The winner of `claim` must be to move.
    pub fn new(market: &Market<W>, claim: &Claim<W>, random: &mut impl Rng, meter: &mut Meter) -> Opening<W> {
        Opening { bundle: Bits::EMPTY, thrift: 0.7, build: 1.0, block: 0.3 }.refilled(market, claim, 0.0, random, meter)
    }

    /// The claim that follows `opening`, unless it ends the game. With none it is `claim` itself.
    pub fn start(opening: Option<&Opening<W>>, market: &Market<W>, claim: &Claim<W>) -> Option<Start<W>> {
        let Some(opening) = opening else { return Some(Start::at(claim)) };
        Start::after(&market.buy(claim, opening.bundle, &GainBound::nothing(claim)))
    }

    /// One with a few other sites, or with another taste.
    pub fn changed(
        &self,
        market: &Market<W>,
        claim: &Claim<W>,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Opening<W> {
        let mut other = self.clone();
        if random.random_bool(0.3) {
            let mut nudge = |by: f32| random.random_range(-by..by);
            other.thrift = (self.thrift + nudge(0.25)).clamp(0.0, 1.5);
            (other.build, other.block) = ((self.build + nudge(0.5)).max(0.0), (self.block + nudge(0.4)).max(0.0));
            other.bundle = Bits::EMPTY;
        }
        let dropped = random.random_range(1..=3);
        other.bundle = other.bundle - other.bundle.iter().choose_multiple(random, dropped).into_iter().collect();
        other.refilled(market, claim, random.random_range(0.0..0.25), random, meter)
    }

    /// The best of some greedy completions, in each of which what sites pay is off by up to the share `noise`.
    fn refilled(
        self,
        market: &Market<W>,
        claim: &Claim<W>,
        noise: f32,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Opening<W> {
        let (firm, Claim { sites, money }) = (claim.sites.winner, claim);
        let (tariff, affordable) = (market.tariff(firm), market.affordable(claim));
        let middle = tariff.by_rate.iter().filter(|&&site| sites.open.contains(site)).nth(sites.open.len() / 2);
        let thrift = self.thrift * middle.map_or(0.0, |&site| tariff.approx(site).rate.min(1e9));
        let errors: Vec<_> = market.ranking.iter().map(|_| 1.0 + noise * random.random_range(-1.0..1.0)).collect();
        // What `site` adds to `bundle`. With `hopes`, a bonus that the cash could complete counts in part.
        let worth = |bundle: Bits<W>, site: usize, cash: i64, hopes: f32| {
            let (owned, open) = (sites.owned[WINNER] | bundle, sites.open - bundle);
            let bonuses = market.bonuses_of(site).map(|bonus| {
                let part = match bonus.lacks(firm, owned, open) {
                    Some(1) => 1.0,
                    Some(lacks) if lacks as i64 <= cash / tariff.cost(site).max(1) => hopes / lacks as f32,
                    _ => 0.0,
                };
                let threat = bonus.lacks(firm.other(), sites.owned[LOSER], open);
                let blocks = threat == Some((bonus.sites & open).len());
                self.build * part * bonus.pays(firm) as f32
                    + if blocks { self.block * bonus.pays(firm.other()) as f32 } else { 0.0 }
            });
            tariff.approx(site).gain * errors[site] + bonuses.sum::<f32>() - thrift * tariff.approx(site).cost
        };
        let (mut best, mut tries) = ((f32::MIN, self.bundle), 0);
        while tries < TRIES {
            let (mut bundle, mut cash, mut score) = (self.bundle, money.cash - tariff.price(self.bundle), 0.0);
            let (bulk, hopes, jitter) =
                (random.random::<f32>().powi(2), random.random_range(0.0..1.3), random.random_range(0.0..0.2));
            let allowed = |bundle: Bits<W>, site: usize, rest: Bits<W>| {
                market.still_allowed(firm, sites.owned[WINNER], bundle, site, rest)
            };
            let mut rest =
                bundle.iter().fold(affordable - bundle, |rest, site| allowed(bundle, site, rest)) & tariff.within(cash);
            let weight = |site: usize| {
                (1.0 + jitter * random.random_range(-1.0..1.0)) / (tariff.approx(site).cost + 0.01).powf(1.0 - bulk)
            };
            let weights: Vec<_> = (0..market.ranking.len()).map(weight).collect();
            loop {
                meter.cells += CELLS_PER_LOOK * (rest.len() + weights.len() / 8) as u64;
                let merits = rest.iter().map(|site| (site, worth(bundle, site, cash, hopes) * weights[site]));
                let Some((site, _)) = merits.filter(|&(_, merit)| merit > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
                else {
                    break;
                };
                (score, tries) = (score + worth(bundle, site, cash, 0.0), tries + 1);
                (bundle, cash) = (bundle.with(site), cash - tariff.cost(site));
                rest = allowed(bundle, site, rest - bundle) & tariff.within(cash);
            }
            (best, tries) = (if score > best.0 { (score, bundle) } else { best }, tries + 1);
        }
        Opening { bundle: best.1, ..self }
    }
}
