//! The search for the list and the toll with which the winner reaches the most.

use landgrab_game::MAX_UNITS;
use landgrab_proof::format::{MOST_LIST_TURNS, Toll};
use rand::Rng;

use super::Size;
use super::order::{on_grid, scheduled, shuffled};
use super::rates::Rates;
use crate::prover::exact::{Claim, LOSER, ListWin, Market, Meter, WINNER};

/// The steps of cash for a typical site, and the points of toll for one: to compare plans, and at last.
const COARSE: (f32, u64) = (10.0, 3);
const FINE: (f32, u64) = (96.0, 12);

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
    /// That of the plan, on the fine grid.
    for_deals: f32,
}

impl<const W: usize> Reaching<W> {
    pub fn improve(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        rates: &Rates,
        size: Size,
        random: &mut impl Rng,
        meter: &mut Meter,
    ) -> Option<()> {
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
        let (coarse, end) = ((size.search, COARSE), meter.cells + size.all);
        let (mut aim, mut surplus) = (self.aim, 0);
        for _ in 0..if self.stages == 1 { 4 } else { 1 } {
            aim = moved(claim, aim, surplus);
            surplus = self.run(market, claim, &self.plan.clone(), aim, coarse, meter)?;
        }
        self.aim = moved(claim, aim, surplus);
        while meter.cells < end {
            let mut plan = self.plan.clone();
            match random.random_range(0..2 + self.stages * self.stages / 8) {
                0 => plan.for_deals = (plan.for_deals + random.random_range(-0.6..0.6)).clamp(0.0, 1.0),
                1 => plan.order = schedule(random.random_range(0.0..1.2)),
                _ => plan.order = shuffled(&plan.order, random),
            }
            let found = self.run(market, claim, &plan, aim, coarse, meter)?;
            if found >= surplus {
                (self.plan, surplus) = (plan, found);
            }
        }
        let best = self.best.as_ref().map_or(0, ListWin::gain);
        aim = best.max(moved(claim, aim, surplus));
        // A coarse grid favours the toll on deals, so the fine one has its own choice.
        let (fine, mut found) = ((size.last / 2, FINE), Vec::new());
        for for_deals in [self.for_deals, random.random_range(0.0..1.0)] {
            found.push((
                self.run(market, claim, &Plan { for_deals, ..self.plan.clone() }, aim, fine, meter)?,
                for_deals,
            ));
        }
        (surplus, self.for_deals) = found.into_iter().max_by_key(|&(surplus, _)| surplus)?;
        if surplus < 0 {
            self.run(
                market,
                claim,
                &Plan { for_deals: self.for_deals, ..self.plan.clone() },
                moved(claim, aim, surplus),
                fine,
                meter,
            );
        }
        Some(())
    }

    /// By how much `plan` passes the aim.
    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        plan: &Plan,
        aim: i64,
        (cells, (per_site, per_toll)): (u64, (f32, u64)),
        meter: &mut Meter,
    ) -> Option<i64> {
        let (turns, counts) =
            (claim.money.turns.clamp(1, MOST_LIST_TURNS), market.deal_counts(claim, plan.order.len()).0);
        // A turn has about half the rows of the last.
        let room = (2 * cells / ((turns + 1) * (counts * plan.order.len().max(1)) as u64)).max(4);
        let list = on_grid(market, claim, &plan.order, self.aim, (2 * room.isqrt(), per_site));
        let money = market.ceilings(claim, &mut Default::default()).nth(turns as usize - 1)?.0;
        let deals = u64::from(market.deals_by(claim, turns - 1)).clamp(1, claim.sites.open.len() as u64 + 1);
        let rows = (room / list.cash_cells).clamp(1, per_toll * deals);
        let is_capped = market.tariff(claim.firm(LOSER)).max_deals < u32::MAX && rows >= deals;
        let per_deal = if is_capped { (plan.for_deals * (rows / deals) as f32).round() as u64 } else { 0 };
        let toll = match rows - per_deal * deals {
            for_money if for_money < deals && is_capped => Toll::new(MAX_UNITS, 1),
            for_money => Toll::new((money / for_money as i64).min(MAX_UNITS - 1) + 1, per_deal as u32),
        };
        let (surplus, win) = market.reach(claim, (&list, turns, &toll), aim, meter)?;
        self.best = [win, self.best.take()].into_iter().flatten().max_by_key(ListWin::gain);
        Some(surplus)
    }
}

/// A better guess at the gain that a plan reaches, if it passes `aim` by `surplus`. Gain at the start
/// earns income too, so a shortfall costs more than itself.
fn moved<const W: usize>(claim: &Claim<W>, aim: i64, surplus: i64) -> i64 {
    aim.saturating_add(surplus)
        .saturating_add(surplus.min(0) / 4 * 3)
        .clamp(claim.money.gain[WINNER] + 1, MAX_UNITS + 1)
}
