//! The search for the opening, the list and the toll with which the winner reaches the most.

use std::ops::Range;

use landgrab_game::MAX_UNITS;
use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_MEMORY, MOST_LIST_TURNS, Toll};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Size;
use super::opening::Opening;
use super::order::{Draft, put_on_grid, scheduled, shuffled};
use super::rates::Rates;
use crate::prover::bits::Bits;
use crate::prover::exact::{Claim, LOSER, ListWin, Market, Meter, Reach, WINNER};

/// How fine a table may be.
#[derive(Clone, Copy)]
struct Detail {
    /// The steps of cash for a typical site, and the points of toll for one.
    per_site: f32,
    per_toll: u64,
    window: usize,
    /// The window narrows until there are this many steps of cash times points of toll.
    least_room: u64,
    is_guess: bool,
}

/// To compare plans, and at last.
const COARSE: Detail = Detail { per_site: 16.0, per_toll: 3, window: 3, least_room: 3000, is_guess: true };
const FINE: Detail = Detail { per_site: 96.0, per_toll: 12, window: 6, least_room: 100_000, is_guess: false };

#[derive(Clone)]
struct Plan<const W: usize> {
    /// Present if the winner is to move.
    opening: Option<Opening<W>>,
    draft: Draft<W>,
    /// The share of the loser's toll that is for its deals, and not for its money.
    for_deals: f32,
}

#[derive(Default)]
pub(super) struct Reaching<const W: usize> {
    pub best: Option<ListWin<W>>,
    plan: Option<Plan<W>>,
    /// The gain that the plan is thought to reach, on the coarse grid.
    pub aim: i64,
    /// By how much less it reached on the fine one.
    shortfall: Option<i64>,
    stages: u32,
    /// That of the plan, on the fine grid.
    for_deals: f32,
    most_cells: u64,
}

impl<const W: usize> Reaching<W> {
    pub fn improve(
        &mut self,
        market: &Market<W>,
        (claim, is_to_move): (&Claim<W>, bool),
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
        let mut kept = self.plan.take().unwrap_or_else(|| {
            let (start, bulk) = (claim.money.gain[WINNER], if tariff.max_deals < u32::MAX { 0.5 } else { 0.0 });
            self.aim = start + (market.ceiling(claim, WINNER) - start) / 4;
            let opening = is_to_move.then(|| Opening::new(market, claim, random, meter));
            Plan { opening, draft: Draft { order: schedule(bulk), counted: Bits::EMPTY }, for_deals: 0.5 }
        });
        (self.plan, self.stages, self.most_cells) = (Some(kept.clone()), self.stages + 1, size.memory);
        let (coarse, end) = ((2 * size.search, COARSE), meter.cells + size.all / 3);
        let (mut aim, mut surplus) = (self.aim, 0);
        for _ in 0..4 {
            aim = moved(claim, aim, surplus);
            surplus = self.run(market, claim, &kept, aim, coarse, meter)?;
            self.aim = moved(claim, aim, surplus);
            if surplus.abs() < aim / 64 {
                break;
            }
        }
        let bonuses = market.live_bonuses(claim, WINNER);
        while meter.cells < end && !(meter.is_stopped)() {
            let mut plan = kept.clone();
            match (random.random_range(0..12 + self.stages), &kept.opening, bonuses.choose(random)) {
                (0, ..) if market.tariff(claim.firm(LOSER)).max_deals < u32::MAX => {
                    plan.for_deals = (plan.for_deals + random.random_range(-0.6..0.6)).clamp(0.0, 1.0);
                }
                (1, ..) => plan.draft.order = schedule(random.random_range(-0.3..1.2)),
                (..10, Some(opening), _) => plan.opening = Some(opening.changed(market, claim, random, meter)),
                (..14, _, Some(&(bonus, lacks))) if lacks < (bonus.sites & claim.sites.open).len() || lacks == 1 => {
                    plan.draft.count(bonus.sites, random.random_range(lacks - 1..=lacks + 2));
                }
                _ => plan.draft.order = shuffled(&plan.draft.order, random),
            }
            meter.cells += size.search / 16;
            if let Some(found) = self.run(market, claim, &plan, aim, coarse, meter).filter(|&found| found >= surplus) {
                (kept, surplus) = (plan, found);
            }
        }
        self.plan = Some(kept.clone());
        // An exact table reaches less than a guess does, by about as much as last time.
        let guess = moved(claim, aim, surplus);
        aim = self.best.as_ref().map_or(0, ListWin::gain).max(guess - self.shortfall.unwrap_or(guess / 8));
        // A coarse grid favours the toll on deals, so the fine one has its own choice.
        let is_capped = market.tariff(claim.firm(LOSER)).max_deals < u32::MAX;
        let (fine, mut plan) = ((size.last >> u8::from(is_capped), FINE), Plan { for_deals: self.for_deals, ..kept });
        surplus = self.run(market, claim, &plan, aim, fine, meter)?;
        aim = moved(claim, aim, surplus) + surplus.max(0) / 3;
        self.shortfall = Some(guess - aim);
        plan.for_deals = if surplus < 0 { plan.for_deals } else { random.random_range(0.0..1.0) };
        if (is_capped || !(0..=aim / 64).contains(&surplus)) && self.run(market, claim, &plan, aim, fine, meter)? >= 0 {
            self.for_deals = plan.for_deals;
        }
        Some(())
    }

    /// By how much `plan` passes the aim.
    fn run(
        &mut self,
        market: &Market<W>,
        claim: &Claim<W>,
        plan: &Plan<W>,
        aim: i64,
        (cells, detail): (u64, Detail),
        meter: &mut Meter,
    ) -> Option<i64> {
        let start = Opening::start(plan.opening.as_ref(), market, claim)?;
        let (claim, mut list) = (start.claim(), plan.draft.list(market, start.claim(), WINNER, |_| false));
        let spending: Vec<_> = market
            .ceilings(claim, &mut Default::default())
            .take(claim.money.turns.clamp(1, MOST_LIST_TURNS) as usize)
            .collect();
        let (places, turns) = (places(market, claim, &list, &spending, self.aim), spending.len() as u64);
        let counts = market.deal_counts(claim, list.sites.len()).0 as u64;
        // A turn's rows grow in step with its number, and each state has about half its window to ask for.
        let rows: u64 = places.iter().zip(1..).map(|(places, turn)| places.len() as u64 * turn).sum();
        let room = |window: usize| {
            let states = (1 << (window - 1)) * if market.terms.is_none() { 1 } else { 2 };
            let by_time = cells * turns * 2 / (rows.max(1) * states * (counts * (window as u64 + 3) + 6));
            let by_memory = self.most_cells.min(MOST_LIST_MEMORY / 4) / (4 * states * counts * turns);
            by_time.min(by_memory).clamp(4, MOST_LIST_CELLS / (2 * counts * turns) + 4)
        };
        let window = (2..=detail.window).rfind(|&window| room(window) * counts >= detail.least_room).unwrap_or(1);
        let room = room(window);
        list.window = window;
        let typical = put_on_grid(market, claim, &mut list, self.aim, (2 * room.isqrt(), detail.per_site));
        let money = spending.last()?.0;
        let deals = u64::from(market.deals_by(claim, turns - 1)).clamp(1, claim.sites.open.len() as u64 + 1);
        let rows = (room / list.cash_cells).clamp(1, detail.per_toll * deals.min((money / typical) as u64 + 1));
        let is_capped = market.tariff(claim.firm(LOSER)).max_deals < u32::MAX && rows >= deals;
        let per_deal = if is_capped { (plan.for_deals * (rows / deals) as f32).round() as u64 } else { 0 };
        let toll = match rows - per_deal * deals {
            for_money if for_money < deals && is_capped => Toll::new(MAX_UNITS, 1),
            for_money => Toll::new((money / for_money as i64).min(MAX_UNITS - 1) + 1, per_deal as u32),
        };
        // With no cap on its deals, the winner seldom ends a turn with much cash.
        let kept = if counts == 1 { (typical / list.step * 3 / 2 + 2) as usize } else { usize::MAX };
        let least_aim = aim.max(claim.money.gain[WINNER] + 1);
        let (surplus, win) = market.reach(
            &start,
            &Reach { list, toll, places, kept, is_guess: detail.is_guess },
            least_aim,
            self.most_cells,
            meter,
        )?;
        self.best = [win, self.best.take()].into_iter().flatten().max_by_key(ListWin::gain);
        Some(surplus + least_aim - aim)
    }
}

/// For each turn, the places in `list` at which the winner is likely to be, if its gain rises steadily to `aim`. It is
/// slowest if the loser, whose `spending` is so bounded, has none of those sites.
fn places<const W: usize>(
    market: &Market<W>,
    claim: &Claim<W>,
    list: &List,
    spending: &[(i64, i64)],
    aim: i64,
) -> Vec<Range<usize>> {
    let (tariff, start) = (market.tariff(claim.sites.winner), claim.money.gain[WINNER] as f32);
    let reached = |money: f32, deals: f32| {
        let costs = list.sites.iter().scan(0.0, |sum, &site| {
            *sum += tariff.approx(site).cost;
            Some(*sum)
        });
        (costs.take_while(|&cost| cost <= money).count() as f32).min(deals)
    };
    let (mut money, mut least) = (claim.money.cash as f32, 0.0);
    let places = |(turn, &(theirs, _)): (usize, &(i64, i64))| {
        let deals = [(turn + 1) as f32 * tariff.max_deals as f32, market.deals_by(claim, turn as u64) as f32];
        let most = reached(money + theirs as f32, deals[0] + deals[1]);
        let range = (0.7 * least) as usize..(1.2 * most) as usize + 10;
        least = reached(money, deals[0]);
        let gain = start + (aim as f32 - start) * (turn + 1) as f32 / spending.len() as f32;
        money += tariff.income_on(gain.clamp(0.0, MAX_UNITS as f32) as i64) as f32;
        range.start..range.end.min(list.sites.len())
    };
    spending.iter().enumerate().map(places).collect()
}

/// A better guess at the gain that a plan reaches, if it passes `aim` by `surplus`. Gain at the start
/// earns income too, so a shortfall costs more than itself.
fn moved<const W: usize>(claim: &Claim<W>, aim: i64, surplus: i64) -> i64 {
    aim.saturating_add(surplus)
        .saturating_add(surplus.min(0) / 4 * 3)
        .clamp(claim.money.gain[WINNER] + 1, MAX_UNITS + 1)
}
