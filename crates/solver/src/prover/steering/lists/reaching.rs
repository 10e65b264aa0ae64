//! The search for the list and the toll with which the winner reaches the most.

use landgrab_game::MAX_UNITS;
use landgrab_proof::format::{MOST_LIST_TURNS, Toll};
use rand::Rng;

use super::denying::Rates;
use super::order::{on_grid, scheduled, shuffled};
use crate::prover::exact::{Claim, LOSER, ListWin, Market, Meter, WINNER};

/// How many other plans a stage tries.
const TRIES: usize = 6;

#[derive(Clone, Default)]
struct Plan {
    order: Vec<usize>,
    /// The share of the loser's toll that is for its deals, and not for its money.
    for_deals: f32,
}

#[derive(Default)]
pub(super) struct Reaching<const W: usize> {
    pub best: Option<ListWin<W>>,
    plan: Plan,
    /// The gain that the plan is thought to reach.
    aim: i64,
    stages: u32,
}

impl<const W: usize> Reaching<W> {
    /// Tries some plans with tables of about `cells`.
    pub fn improve(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        rates: &Rates,
        cells: u64,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) {
        let (turns, tariff) = (claim.money.turns.clamp(1, MOST_LIST_TURNS), market.tariff(claim.sites.winner));
        let schedule = |bulk: f32| {
            scheduled(market, claim, turns, |site, turn| {
                let approx = tariff.approx(site);
                rates.surplus(approx, turn) / (approx.cost + 0.01).powf(1.0 - bulk)
            })
        };
        if self.stages == 0 {
            let start = claim.money.gain[WINNER];
            self.plan = Plan { order: schedule(0.5), for_deals: 0.5 };
            self.aim = start + (market.ceiling(claim, WINNER) - start) / 4;
        }
        self.stages += 1;
        let mut surplus = 0;
        for _ in 0..if self.stages == 1 { 4 } else { 2 } {
            self.aim = (self.aim + surplus + surplus / 4).max(claim.money.gain[WINNER] + 1);
            let Some(found) = self.run(market, claim, &self.plan.clone(), cells, meter) else { return };
            surplus = found;
        }
        for attempt in 0..TRIES {
            let mut plan = self.plan.clone();
            match attempt {
                0 => plan.for_deals = (plan.for_deals + random.random_range(-0.6..0.6)).clamp(0.0, 1.0),
                1 | 2 if self.stages < 12 => plan.order = schedule(random.random_range(0.0..1.2)),
                _ => plan.order = shuffled(&plan.order, random),
            }
            if let Some(found) = self.run(market, claim, &plan, cells, meter).filter(|&found| found >= surplus) {
                (self.plan, surplus) = (plan, found);
            }
        }
        // Gain at the start earns income too, so a shortfall costs more than itself.
        self.aim = (self.aim + surplus + surplus.min(0) * 3 / 4).max(claim.money.gain[WINNER] + 1);
        self.run(market, claim, &self.plan.clone(), cells, meter);
    }

    /// By how much `plan` passes the aim.
    fn run(&mut self, market: &Market<W>, claim: &Claim<W>, plan: &Plan, cells: u64, meter: &mut Meter) -> Option<i64> {
        let (turns, counts) =
            (claim.money.turns.clamp(1, MOST_LIST_TURNS), market.deal_counts(claim, plan.order.len()).0);
        // A turn has about half the rows of the last.
        let room = (2 * cells / ((turns + 1) * (counts * plan.order.len().max(1)) as u64)).max(4);
        let list = on_grid(market, claim, &plan.order, self.aim, 2 * room.isqrt());
        let money = market.ceilings(claim, &mut Default::default()).nth(turns as usize - 1)?.0;
        let deals = u64::from(market.deals_by(claim, turns - 1));
        let rows = (room / list.cash_cells).min(16 * deals.min(claim.sites.open.len() as u64) + 16) as f32;
        let is_capped = market.tariff(claim.firm(LOSER)).max_deals < u32::MAX;
        let per_deal = if is_capped { (plan.for_deals * rows / deals.max(1) as f32).round() } else { 0.0 };
        let for_money = rows - per_deal * deals as f32;
        let toll = match plan.for_deals > 0.95 || for_money < 1.0 {
            true if is_capped => Toll::new(MAX_UNITS, 1),
            _ => Toll::new(((money as f32 / for_money) as i64).clamp(0, MAX_UNITS - 1) + 1, per_deal as u32),
        };
        if is_capped && toll.per_deal > 0 && deals > 4 * rows as u64 + 64 {
            return None;
        }
        let (surplus, win) = market.reach(claim, (&list, turns, &toll), self.aim, meter)?;
        self.best = [win, self.best.take()].into_iter().flatten().max_by_key(ListWin::gain);
        Some(surplus)
    }
}
