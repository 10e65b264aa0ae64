//! Prices for our money, deals and bonuses, in floats, and how they are improved.

use std::ops::Range;

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{MOST_LIST_TURNS, PRICE_ONE, Prices};
use rand::Rng;
use rand::seq::IndexedMutRandom;

use crate::prover::bits::Bits;
use crate::prover::exact::{Approx, Claim, Denial, LOSER, Market};

/// The steps of a descent, and the length of the first as a share of a price's scale.
const STEPS: u32 = 200;
const STRIDE: f32 = 0.2;

/// A live bonus of ours, with a share for each of its open sites.
#[derive(Clone)]
struct Shared {
    gain: f32,
    lacks: usize,
    shares: Vec<(usize, f32)>,
}

/// All are in gain at the horizon.
#[derive(Clone)]
pub(super) struct Rates {
    /// For each of our turns, the price of the limit on all that we have spent by then, and of a deal.
    money: Vec<f32>,
    deal: Vec<f32>,
    bonuses: Vec<Shared>,
    /// The price of a place in each cap.
    caps: Vec<f32>,
    /// The share of our gain that becomes cash.
    reinvest: f32,
    /// A middling site.
    scale: Approx,
}

impl Rates {
    /// A first guess, which leaves a middling site worth the same on every turn. The rival is the winner of `claim`.
    pub fn new<const W: usize>(market: &Market<W>, claim: &Claim<W>) -> Rates {
        let (open, last) = (claim.sites.open, claim.money.turns.min(MOST_LIST_TURNS) as i32);
        let mean = |amount: fn(Approx) -> f32| {
            open.iter().map(|site| amount(market.approx(site))).sum::<f32>() / open.len() as f32 + 0.01
        };
        let (cost, gain) = (mean(|site| site.cost), mean(|site| site.gain));
        let (scale, reinvest) = (Approx { cost, gain, rate: gain / cost }, market.share());
        let growth = (reinvest * scale.rate).min(1.0);
        let price = |turn: i32| {
            0.5 * scale.rate * if turn == last { 1.0 } else { growth * (1.0 + growth).powi(last - turn - 1) }
        };
        let shared = market.bonuses.iter().filter_map(|bonus| {
            let (gain, lacks) = (bonus.gain() as f32, bonus.lacks(Firm::Us, claim.sites.owned[LOSER], open)?);
            Some(Shared {
                gain,
                lacks,
                shares: (bonus.sites & open).iter().map(|site| (site, 0.5 * gain / lacks as f32)).collect(),
            })
        });
        Rates {
            money: (0..=last).map(price).collect(),
            deal: vec![0.0; last as usize + 1],
            bonuses: shared.collect(),
            caps: rooms(market, claim).map(|_| 0.0).collect(),
            reinvest,
            scale,
        }
    }

    /// Our turns, the hidden one among them.
    pub fn turns(&self) -> usize {
        self.deal.len()
    }

    /// What a site is worth on `turn` with the income that it will earn, less its prices.
    pub fn surplus(&self, site: Approx, turn: usize) -> f32 {
        let turn = turn.min(self.turns() - 1);
        let flow = |(waited, price): (usize, &f32)| price * (waited as f32 * self.reinvest * site.gain - site.cost);
        site.gain + self.money[turn..].iter().enumerate().map(flow).sum::<f32>() - self.deal[turn]
    }

    /// The most of that on any of these `turns`.
    pub fn best_surplus(&self, site: Approx, turns: Range<usize>) -> f32 {
        turns.map(|turn| self.surplus(site, turn)).fold(f32::MIN, f32::max)
    }

    pub fn shares_by_site(&self, sites: usize) -> Vec<f32> {
        let mut sums = vec![0.0; sites];
        self.bonuses.iter().flat_map(|bonus| &bonus.shares).for_each(|&(site, share)| sums[site] += share);
        sums
    }

    /// As a certificate has them.
    pub fn prices(&self, income_cells: u64) -> Prices {
        let whole = |amount: f32| (amount.round() as i64).clamp(0, MAX_UNITS);
        let turns =
            self.money.iter().zip(&self.deal).map(|(money, &deal)| ((money * PRICE_ONE as f32) as u32, whole(deal)));
        let shares = self.bonuses.iter().flat_map(|bonus| &bonus.shares).map(|&(_, share)| whole(share));
        let mut prices = Prices::new(turns.collect(), shares.collect(), income_cells);
        prices.caps = self.caps.iter().map(|&price| whole(price)).collect();
        prices
    }

    /// Changes a few of them at random.
    pub fn shake(&mut self, random: &mut impl Rng) {
        if let Some(bonus) = self.bonuses.choose_mut(random).filter(|_| random.random_bool(0.7)) {
            let (all, one) = (random.random_range(0..2) as f32, random.random_range(0..bonus.shares.len()));
            let rise = random.random_range(-0.5..0.5) * bonus.gain / bonus.lacks as f32;
            for (index, (_, share)) in bonus.shares.iter_mut().enumerate() {
                *share = (*share + if index == one { rise } else { all * rise }).clamp(0.0, bonus.gain);
            }
            return;
        }
        if let Some(price) = self.caps.choose_mut(random).filter(|_| random.random_bool(0.3)) {
            *price = (*price + random.random_range(-0.05..0.05) * self.scale.gain).max(0.0);
            return;
        }
        // Money and deals stand in for each other, so their prices are best moved together.
        let turn = random.random_range(0..self.turns());
        let rise = (random.random_range(-0.03..0.03) * self.scale.rate).max(-self.money[turn]);
        let (first, more) = (random.random_range(0..=turn), random.random_range(-0.02..0.02) * self.scale.gain);
        self.money[turn] += rise;
        for (index, deal) in self.deal[..=turn].iter_mut().enumerate() {
            *deal = (*deal - rise * self.scale.cost + if index < first { 0.0 } else { more }).max(0.0);
        }
    }
}

/// Our room in each cap.
fn rooms<const W: usize>(market: &Market<W>, claim: &Claim<W>) -> impl Iterator<Item = usize> {
    market.terms.iter().flat_map(|terms| terms.rooms(Firm::Us, claim.sites.owned[LOSER], claim.sites.open))
}

/// Follows the subgradient: a price rises if our best play against it uses more than there is. The
/// steps are scaled as in Adam.
pub(super) struct Descent {
    rates: Rates,
    steps: u32,
    /// For each price of a turn, running means of its subgradient and of the square of that.
    means: Vec<[f32; 2]>,
}

impl Descent {
    pub fn new(rates: &Rates) -> Descent {
        Descent { rates: rates.clone(), steps: 0, means: vec![[0.0; 2]; 2 * rates.turns()] }
    }

    /// The rates to try next, until the descent is over.
    pub fn rates(&self) -> Option<&Rates> {
        (self.steps < STEPS).then_some(&self.rates)
    }

    /// Takes a step, given both firms' best play against those rates, in which the `counted` sites were tracked.
    pub fn follow<const W: usize>(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        Denial { bought, sold, .. }: &Denial<W>,
        counted: Bits<W>,
    ) {
        let stride = STRIDE * (1.0 - self.steps as f32 / STEPS as f32).powi(2);
        if self.rates().is_none() {
            return;
        }
        self.steps += 1;
        let Rates { money, deal, bonuses, caps, reinvest, scale } = &mut self.rates;
        let mut step = |price: usize, slope: f32| {
            let [mean, square] = &mut self.means[price];
            (*mean, *square) = (0.7 * *mean + 0.3 * slope, 0.9 * *square + 0.1 * slope * slope);
            stride * *mean / (square.sqrt() + 1e-3)
        };
        let (income, turns) = (market.income(claim, LOSER) as f32, money.len());
        for turn in 0..turns {
            let net = |&(site, worth, when): &(usize, i64, usize)| {
                market.approx(site).cost - (turn - when) as f32 * *reinvest * worth as f32
            };
            let spent: f32 = bought.iter().filter(|bought| bought.2 <= turn).map(net).sum();
            let excess = (spent - (claim.money.pool as f32 + turn as f32 * income).max(0.0)) / scale.cost;
            money[turn] = (money[turn]
                + if turn + 1 == turns { 1.0 } else { 0.3 } * scale.rate * step(2 * turn, excess))
            .max(0.0);
            let most = if turn == 0 { claim.money.deals } else { market.max_deals };
            let excess = bought.iter().filter(|bought| bought.2 == turn).count() as f32 - most as f32;
            deal[turn] = (deal[turn] + 0.5 * scale.gain * step(2 * turn + 1, excess)).max(0.0);
        }
        let mut is_ours = vec![false; market.ranking.len()];
        bought.iter().for_each(|bought| is_ours[bought.0] = true);
        let mut excess: Vec<_> = rooms(market, claim).map(|room| -(room as f32)).collect();
        if let Some(terms) = &market.terms {
            bought.iter().flat_map(|bought| terms.caps_of(bought.0)).for_each(|&cap| excess[cap] += 1.0);
        }
        caps.iter_mut()
            .zip(excess)
            .for_each(|(price, excess)| *price = (*price + 0.1 * stride * scale.gain * excess).max(0.0));
        for Shared { gain, lacks, shares } in bonuses {
            // What its smallest shares leave of a bonus is granted, unless its track shows that it is blocked.
            let is_left = |&&(site, _): &&(usize, f32)| !(counted & *sold).contains(site);
            let is_blocked = shares.iter().filter(is_left).count() < *lacks;
            let mut rising: Vec<_> = (0..shares.len()).collect();
            rising.sort_by(|&a, &b| shares[a].1.total_cmp(&shares[b].1));
            let is_granted = !is_blocked && rising[..*lacks].iter().map(|&index| shares[index].1).sum::<f32>() < *gain;
            for (place, index) in rising.into_iter().enumerate() {
                let (site, share) = &mut shares[index];
                let slope = f32::from(u8::from(is_granted && place < *lacks)) - f32::from(u8::from(is_ours[*site]));
                *share = (*share + stride * *gain * 0.25 * slope).clamp(0.0, *gain);
            }
        }
    }
}
