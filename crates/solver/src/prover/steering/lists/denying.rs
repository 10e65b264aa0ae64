//! The search for the prices and the list with which the rival leaves us the least. The prices follow
//! the subgradient: each rises if our best play against them uses more than there is.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{PRICE_ONE, Prices};
use rand::Rng;

use super::order::{on_grid, scheduled, shuffled};
use crate::prover::exact::{Approx, Claim, Denial, LOSER, ListWin, Market, Meter, WINNER};

/// How many prices a stage tries, and how many orders.
const TRIES: (usize, usize) = (16, 4);

/// What a unit of money and a deal are worth on each of our turns, in gain at the horizon.
#[derive(Clone)]
pub(super) struct Rates {
    /// The price of the limit on all that we spend up to each turn.
    money: Vec<f32>,
    deal: Vec<f32>,
    /// The share of our gain that becomes cash.
    share: f32,
}

impl Rates {
    /// What a site is worth on `turn` with the income that it will earn, less its prices.
    pub fn surplus(&self, site: Approx, turn: usize) -> f32 {
        let turn = turn.min(self.deal.len() - 1);
        let flows = self.money[turn..]
            .iter()
            .enumerate()
            .map(|(waited, price)| price * (waited as f32 * self.share * site.gain - site.cost));
        site.gain + flows.sum::<f32>() - self.deal[turn]
    }
}

pub(super) struct Denying<const W: usize> {
    pub best: Option<ListWin<W>>,
    /// The best so far, with their order, and those to try next.
    kept: (Rates, Vec<usize>),
    rates: Rates,
    /// The gain per cost and the gain of a middling site.
    scale: (f32, f32),
    steps: u32,
}

impl<const W: usize> Denying<W> {
    pub fn new(market: &Market<W>, claim: &Claim<W>, turns: usize) -> Denying<W> {
        let open = claim.sites.open;
        let (cost, gain) = open
            .iter()
            .map(|site| market.approx(site))
            .fold((0.01, 0.01), |sum, site| (sum.0 + site.cost, sum.1 + site.gain));
        let (rate, share) = (gain / cost, market.share());
        // These leave a middling site worth the same on every turn.
        let growth = 1.0 + (share * rate).min(1.0);
        let price = |turn: usize| {
            0.7 * rate * if turn == turns { 1.0 } else { (growth - 1.0) * growth.powi((turns - turn - 1) as i32) }
        };
        let rates = Rates { money: (0..=turns).map(price).collect(), deal: vec![0.0; turns + 1], share };
        Denying {
            best: None,
            kept: (rates.clone(), Vec::new()),
            rates,
            scale: (rate, gain / open.len().max(1) as f32),
            steps: 0,
        }
    }

    pub fn rates(&self) -> Rates {
        self.kept.0.clone()
    }

    /// Tries some prices and orders with tables of about `cells`.
    pub fn improve(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        cells: u64,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Option<()> {
        let coarse = cells.min(1 << 20);
        let mut least = i64::MAX;
        if self.steps < 12 * TRIES.0 as u32 {
            if self.steps > 0 {
                least = self.run(market, claim, &self.kept.clone(), coarse, meter)?.win.gain();
            }
            for _ in 0..TRIES.0 {
                let plan = (self.rates.clone(), self.order(market, claim, &self.rates, 0.5));
                let denial = self.run(market, claim, &plan, coarse, meter)?;
                self.follow(market, claim, &denial.bought);
                if denial.win.gain() < least {
                    (least, self.kept) = (denial.win.gain(), plan);
                }
            }
        }
        least = self.run(market, claim, &self.kept.clone(), cells, meter)?.win.gain();
        for attempt in 0..TRIES.1 {
            let (rates, order) = &self.kept;
            let order =
                if attempt == 0 { self.order(market, claim, rates, random.random()) } else { shuffled(order, random) };
            let plan = (rates.clone(), order);
            let gain = self.run(market, claim, &plan, cells, meter)?.win.gain();
            if gain <= least {
                (least, self.kept) = (gain, plan);
            }
        }
        Some(())
    }

    /// The rival wants what is worth most to us: for its cost, or with more `bulk` for the deal.
    fn order(&self, market: &Market<W>, claim: &Claim<W>, rates: &Rates, bulk: f32) -> Vec<usize> {
        scheduled(market, claim, claim.money.turns, |site, turn| {
            let surplus =
                (turn..rates.deal.len()).map(|turn| rates.surplus(market.approx(site), turn)).fold(f32::MIN, f32::max);
            surplus / (market.tariff(Firm::Rival).approx(site).cost + 0.01).powf(1.0 - bulk)
        })
    }

    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        (rates, order): &(Rates, Vec<usize>),
        cells: u64,
        meter: &mut Meter,
    ) -> Option<Denial<W>> {
        let (turns, tariff) = (claim.money.turns.max(1), market.tariff(Firm::Rival));
        let room = cells / (turns * (market.deal_counts(claim, order.len()).0 * order.len().max(1)) as u64);
        let gain = claim.money.gain[WINNER] + (market.ceiling(claim, WINNER) - claim.money.gain[WINNER]) / 4;
        // With too little room for a grid, the prices alone give a bound.
        let list = on_grid(
            market,
            claim,
            if room < 2 { &[] } else { order },
            gain,
            if turns > 1 { 3 * room.isqrt() } else { room },
        );
        let added = if turns > 1 { (tariff.income_on(gain) - market.income(claim, WINNER)) / list.step } else { 0 };
        let incomes = (room / list.cash_cells).clamp(1, added as u64 + 1);
        let price = |(money, deal): (&f32, &f32)| ((money * PRICE_ONE as f32) as u32, (*deal as i64).min(MAX_UNITS));
        let prices =
            Prices::new(rates.money.iter().zip(&rates.deal).map(price).collect(), skips(market, claim, rates), incomes);
        let denial = market.deny(claim, &list, &prices, meter)?;
        self.best = [self.best.take(), Some(denial.win.clone())].into_iter().flatten().min_by_key(ListWin::gain);
        Some(denial)
    }

    /// Takes a step along the subgradient.
    fn follow(&mut self, market: &Market<W>, claim: &Claim<W>, bought: &[(usize, i64, usize)]) {
        let (Rates { money, deal, share }, stride) =
            (&mut self.rates, 0.25 / (1.0 + self.steps as f32 / 6.0).powf(0.8));
        let (income, turns) = (market.income(claim, LOSER) as f32, money.len());
        let all = claim.money.pool as f32 + turns as f32 * income + self.scale.1 / self.scale.0;
        for turn in 0..turns {
            let spent = |&(site, worth, when): &(usize, i64, usize)| {
                market.approx(site).cost - (turn - when) as f32 * *share * worth as f32
            };
            let spent: f32 = bought.iter().filter(|bought| bought.2 <= turn).map(spent).sum();
            let excess = (spent - (claim.money.pool as f32 + turn as f32 * income).max(0.0)) / all;
            let weight = if turn + 1 == turns { 1.0 } else { 0.3 };
            money[turn] = (money[turn] + stride * weight * self.scale.0 * excess.clamp(-1.0, 1.0)).max(0.0);
            let most = if turn == 0 { claim.money.deals } else { market.max_deals } as f32;
            let excess = (bought.iter().filter(|bought| bought.2 == turn).count() as f32 - most)
                / (most.max(1.0) * turns as f32);
            deal[turn] = (deal[turn] + stride * self.scale.1 * excess.clamp(-1.0, 1.0)).max(0.0);
        }
        self.steps += 1;
    }
}

/// For each bonus, how many of its best sites to give no share: as many as leave us the least surplus.
fn skips<const W: usize>(market: &Market<W>, claim: &Claim<W>, rates: &Rates) -> Vec<u64> {
    let mut skips = vec![0; market.scenario_bonuses];
    for bonus in &market.bonuses {
        let lacks = bonus.lacks(Firm::Us, claim.sites.owned[LOSER], claim.sites.open).unwrap_or(1);
        let surpluses: Vec<_> = (bonus.sites & claim.sites.open)
            .iter()
            .map(|site| rates.surplus(market.approx(site), usize::MAX))
            .collect();
        let added = |&skip: &usize| {
            let share = bonus.gain() as f32 / (lacks - skip) as f32;
            surpluses.iter().skip(skip).map(|surplus| (surplus + share).max(0.0) - surplus.max(0.0)).sum::<f32>() as i64
        };
        skips[bonus.index] = (0..lacks.min(8)).min_by_key(added).unwrap_or(0) as u64;
    }
    skips
}
