//! The search for the prices and the list with which the rival leaves us the least.

use landgrab_game::Firm;
use rand::Rng;

use super::Size;
use super::order::{on_grid, scheduled, shuffled};
use super::rates::{Descent, Rates};
use crate::prover::exact::{Claim, Denial, ListWin, Market, Meter, WINNER};

/// The steps of cash for a typical site: to compare plans, and at last.
const PER_SITE: (f32, f32) = (8.0, 64.0);

type Plan = (Rates, Vec<usize>);

pub(super) struct Denying<const W: usize> {
    pub best: Option<ListWin<W>>,
    kept: Plan,
    descent: Descent,
}

impl<const W: usize> Denying<W> {
    pub fn new(market: &Market<W>, claim: &Claim<W>) -> Denying<W> {
        let rates = Rates::new(market, claim);
        Denying { best: None, descent: Descent::new(&rates), kept: (rates, Vec::new()) }
    }

    pub fn rates(&self) -> &Rates {
        &self.kept.0
    }

    /// Follows the subgradient while that lasts, and then tries random changes to the best plan.
    pub fn improve(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        size: Size,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Option<()> {
        let (coarse, end) = ((size.search, PER_SITE.0), meter.cells + size.all);
        let mut least = self.run(market, claim, &self.kept.clone(), coarse, meter)?.win.gain();
        while meter.cells < end {
            let (mut rates, mut order) = self.kept.clone();
            match (self.descent.rates(), random.random_range(0..32)) {
                (Some(next), _) => (rates, order) = (next.clone(), wanted(market, claim, next, 0.5)),
                (None, 0) => order = wanted(market, claim, &rates, random.random()),
                (None, 1..20) => rates.shake(random),
                (None, _) => order = shuffled(&order, random),
            }
            let plan = (rates, order);
            let denial = self.run(market, claim, &plan, coarse, meter)?;
            self.descent.follow(market, claim, &denial.bought);
            if denial.win.gain() <= least {
                (least, self.kept) = (denial.win.gain(), plan);
            }
        }
        self.run(market, claim, &self.kept.clone(), (size.last / 2, PER_SITE.1), meter).map(drop)
    }

    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        (rates, order): &Plan,
        (cells, per_site): (u64, f32),
        meter: &mut Meter,
    ) -> Option<Denial<W>> {
        let (turns, tariff, start) = (claim.money.turns.max(1), market.tariff(Firm::Rival), claim.money.gain[WINNER]);
        let room = cells / turns.saturating_mul((market.deal_counts(claim, order.len()).0 * order.len().max(1)) as u64);
        let gain = start + (market.ceiling(claim, WINNER) - start) / 4;
        // With too little room for a grid, the prices alone give a bound.
        let order = if room < 2 { &[][..] } else { order };
        let list = on_grid(market, claim, order, gain, (if turns > 1 { 3 * room.isqrt() } else { room }, per_site));
        let added = if turns > 1 { (tariff.income_on(gain) - tariff.income_on(start)) / list.step } else { 0 };
        let incomes = (room / list.cash_cells).clamp(1, added as u64 + 1);
        let denial = market.deny(claim, &list, &rates.prices(incomes), meter)?;
        self.best = [self.best.take(), Some(denial.win.clone())].into_iter().flatten().min_by_key(ListWin::gain);
        Some(denial)
    }
}

/// The rival wants what is worth most to us: for its cost, or with more `bulk` for the deal.
fn wanted<const W: usize>(market: &Market<W>, claim: &Claim<W>, rates: &Rates, bulk: f32) -> Vec<usize> {
    let shares = rates.shares_by_site(market.ranking.len());
    scheduled(market, claim, rates.turns() as u64 - 1, |site, turn| {
        let mut approx = market.approx(site);
        approx.gain += shares[site];
        let surplus = (turn..rates.turns()).map(|turn| rates.surplus(approx, turn)).fold(f32::MIN, f32::max);
        surplus / (market.tariff(Firm::Rival).approx(site).cost + 0.01).powf(1.0 - bulk)
    })
}
