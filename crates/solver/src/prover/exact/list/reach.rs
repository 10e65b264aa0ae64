//! The winner goes down a list to reach its target. The loser pays a toll for each site that it has.

use std::ops::Range;

use landgrab_game::Firm;
use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_TURNS, Step, Toll};
use multiversion::multiversion;
use num_integer::Integer;

use super::states::{Ask, CELLS_PER_ASK, States};
use super::{ListWin, MOST_GRAINS, Meter, OVERHEAD, Start, steps};
use crate::amounts::common_step;
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, WINNER};
use crate::prover::exact::gain_bound::Items;
use crate::prover::exact::market::Market;

/// Ending a turn takes about as long as this many questions.
const ASKS_PER_END: usize = 12;

/// A game down a list. `places` and `kept` only save work: they take options from the winner, which the checker leaves it.
pub(crate) struct Reach {
    pub list: List,
    pub toll: Toll,
    /// For each turn, the places at which the winner may be.
    pub places: Vec<Range<usize>>,
    /// The most steps of cash that it keeps when a turn ends.
    pub kept: usize,
    /// Whether its amounts are rounded to the nearest step. That compares plans fairly on a coarse grid, and proves nothing.
    pub is_guess: bool,
}

/// For each turn, the least added gain that wins from a state, by toll paid, deals left and cash. A turn with no
/// cells is one in which the winner has given up.
type Table = Vec<Vec<i16>>;

impl<const W: usize> Market<W> {
    /// By how much gain the winner passes `aim`, and its win if that is not negative. `None` if the game does not apply,
    /// was stopped, or needs more than `most_cells` at once. Only a start after an opening gives a bundle.
    pub fn reach(
        &self,
        start: &Start<W>,
        game: &Reach,
        aim: i64,
        most_cells: u64,
        meter: &mut Meter,
    ) -> Option<(i64, Option<ListWin<W>>)> {
        let (claim, Reach { list, toll, places, kept, is_guess }) = (start.claim(), game);
        let (firm, gain, turns) = (claim.sites.winner, claim.money.gain[WINNER], places.len() as u64);
        let is_in_time = firm == Firm::Rival || self.endings.horizon().is_none() || turns <= claim.money.turns;
        let is_sane = (1..=MOST_LIST_TURNS).contains(&turns) && toll.step > 0 && aim > gain;
        (is_sane && is_in_time && self.may_pass(claim, turns - 1)).then_some(())?;
        let nearest = |step: i64| if *is_guess { step / 2 } else { 0 };
        let weigh = |money: i64, deals: u32| {
            let deals = u64::from(deals).min(claim.sites.open.len() as u64);
            (((money + nearest(toll.step)) / toll.step) as u64 + deals * u64::from(toll.per_deal)).min(MOST_LIST_CELLS)
                as usize
        };
        let ceilings: Vec<_> = self.ceilings(claim, &mut Items::default()).take(places.len()).collect();
        let allowed: Vec<_> =
            ceilings.iter().zip(0..).map(|(&(money, _), t)| weigh(money, self.deals_by(claim, t))).collect();
        let pay: Vec<_> = self.live_bonuses(claim, WINNER).iter().map(|(bonus, _)| bonus.pays(firm)).collect();
        let (states, fitting) = (States::new(self, claim, WINNER, list, &pay)?, self.fitting(claim, &list.sites));
        let sets: Vec<_> =
            (0..turns).map(|turn| (self.offered(claim, WINNER, turn) & fitting, self.reachable(claim, turn))).collect();
        let (last, (counts, deal), cells) =
            (places.len() - 1, self.deal_counts(claim, list.sites.len()), list.cash_cells as usize);
        let block = counts.checked_mul(cells)?;
        meter.count(OVERHEAD * self.ranking.len() + CELLS_PER_ASK * states.asks())?;
        if ceilings[last].1 >= self.endings.target(firm.other())
            || !states.allow([last + 1, allowed[last] + 1, counts, cells])
            || (states.width() * block * allowed.iter().map(|most| most + 1).sum::<usize>()) as u64 > most_cells
        {
            return None;
        }
        let (tariff, other) = (self.tariff(firm), self.tariff(firm.other()));
        let asks = states.0.iter().flat_map(|state| &state.asks);
        let common = common_step(asks.map(|ask| tariff.gain(ask.site) + ask.earned));
        let grain = common * Integer::div_ceil(&Integer::div_ceil(&(aim - gain), &common), &MOST_GRAINS);
        let needed = Integer::div_ceil(&(aim - gain), &grain) as i16;
        let earning = self.earning(claim, list, grain, nearest(list.step));
        // The loser cannot have paid for more than has been asked for.
        let tolls = list.sites.iter().scan(0, |sum, &site| {
            *sum += weigh(other.cost(site), 1);
            Some(*sum)
        });
        let tolls: Vec<_> = tolls.collect();

        let (mut tables, mut spare) = (vec![Table::new(); states.0.len() + 1], Vec::<Vec<i16>>::new());
        let (given_up, mut ended) = (vec![needed; block], vec![needed; cells]);
        for (index, state) in states.0.iter().enumerate().rev() {
            let mut table = vec![Vec::new(); places.len()];
            let most_paid = tolls[(state.place + list.window).min(tolls.len()) - 1];
            for turn in (0..=last).rev().filter(|&turn| places[turn].contains(&state.place)) {
                let rows_of = |state: usize, paid: usize| {
                    let rows = tables[state].get(turn).and_then(|rows| rows.get(paid * block..(paid + 1) * block));
                    rows.unwrap_or(&given_up)
                };
                let (mut least, (offered, reachable)) = (spare.pop().unwrap_or_default(), sets[turn]);
                let question = |&Ask { site, got, missed, earned, .. }: &Ask| {
                    let (cost, gain) = (
                        steps(list, tariff.cost(site) + list.step - 1 - nearest(list.step)),
                        (tariff.gain(site) + earned) / grain,
                    );
                    let weight = reachable.contains(site).then(|| weigh(other.cost(site), 1));
                    (offered.contains(site) && cost < cells).then_some((
                        got,
                        missed,
                        cost,
                        gain.min(i16::MAX.into()) as i16,
                        weight,
                    ))
                };
                let questions: Vec<_> = state.asks.iter().filter_map(question).collect();
                least.clear();
                for paid in 0..=allowed[turn].min(most_paid) {
                    least.extend_from_slice(rows_of(state.asks[0].missed, paid));
                    let here = &mut least[paid * block..];
                    for &(got, missed, cost, gain, weight) in &questions {
                        let gone = weight
                            .filter(|weight| paid + weight <= allowed[turn])
                            .map(|weight| rows_of(missed, paid + weight));
                        ask(
                            &mut here[deal * cells..],
                            rows_of(got, paid),
                            gone.map(|rows| &rows[deal * cells..]),
                            (cells, cost, gain),
                        );
                    }
                    if let Some(next) =
                        table.get(turn + 1).and_then(|next| next.get((paid + 1) * block - cells..(paid + 1) * block))
                    {
                        end_turn(next, &earning, *kept, &mut ended);
                        lower(here, &ended);
                    }
                }
                let ends = if turn < last { least.len() / block * cells.min(*kept) * ASKS_PER_END } else { 0 };
                meter.count(least.len() * (1 + questions.len()) + ends)?;
                table[turn] = least;
            }
            tables[index] = table;
            let unneeded = state.last_to_need.iter().flat_map(|&later| std::mem::take(&mut tables[later]));
            spare.extend(unneeded.filter(|rows| !rows.is_empty()));
        }
        let cell = block - cells + steps(list, claim.money.cash + nearest(list.step)).min(cells - 1);
        // With more gain at the start it earns no less, so the same purchases pass the aim by as much.
        let surplus = -i64::from(tables[0].first().and_then(|rows| rows.get(cell)).copied().unwrap_or(needed)) * grain;
        let reached = gain + i64::from(needed) * grain + surplus;
        Some((
            reached - aim,
            (surplus >= 0 && !is_guess)
                .then(|| start.won(reached, Bits::EMPTY, Step::Reach(list.clone(), turns, *toll))),
        ))
    }

    /// For each count of steps, the least gain above the winner's whose income is at least that less `leeway`, in grains.
    fn earning(&self, claim: &Claim<W>, list: &List, grain: i64, leeway: i64) -> Vec<i16> {
        let tariff = self.tariff(claim.sites.winner);
        let earning = |steps: u64| {
            let short = i128::from(steps) * i128::from(list.step) - i128::from(tariff.income_on(0) + leeway);
            let gain = match tariff.reinvest {
                (0, _) => {
                    if short > 0 {
                        1 << 100
                    } else {
                        -1 << 100
                    }
                }
                (top, bottom) => Integer::div_ceil(&short, &top.into()).clamp(-1 << 62, 1 << 62) * i128::from(bottom),
            };
            let more = gain - i128::from(claim.money.gain[WINNER]);
            Integer::div_ceil(&more, &grain.into()).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        (0..list.cash_cells).map(earning).collect()
    }
}

/// Lets each row of `least` ask for a site. It then has the row of `bought`, unless the loser prefers that of `gone`.
#[multiversion(targets("x86_64+avx2"))]
fn ask(least: &mut [i16], bought: &[i16], gone: Option<&[i16]>, (cells, cost, gain): (usize, usize, i16)) {
    for (index, (row, bought)) in least.chunks_exact_mut(cells).zip(bought.chunks_exact(cells)).enumerate() {
        let asked = row[cost..].iter_mut().zip(bought);
        match gone {
            Some(gone) => asked.zip(&gone[index * cells + cost..]).for_each(|((cell, bought), &gone)| {
                *cell = (*cell).min(bought.saturating_sub(gain).max(gone));
            }),
            None => asked.for_each(|(cell, bought)| *cell = (*cell).min(bought.saturating_sub(gain))),
        }
    }
}

/// Lowers each row of `least` to `other`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn lower(least: &mut [i16], other: &[i16]) {
    for row in least.chunks_exact_mut(other.len()) {
        row.iter_mut().zip(other).for_each(|(cell, &other)| *cell = (*cell).min(other));
    }
}

/// For each cash, the least gain that wins by ending the turn: it must earn some steps, and do with them. Cash past
/// `kept` is lost.
fn end_turn(next: &[i16], earning: &[i16], kept: usize, ended: &mut [i16]) {
    // The walk below need not start past where the income alone needs more than the next turn does with no cash.
    let (mut earned, mut least) = (earning.partition_point(|&gain| gain <= next[0]), i16::MAX);
    let (counted, rest) = ended.split_at_mut(kept.clamp(1, next.len()));
    for (cash, ended) in counted.iter_mut().enumerate() {
        let next = &next[cash..];
        earned = earned.min(next.len() - 1);
        while earned > 0 && next[earned - 1] <= earning[earned] {
            earned -= 1;
        }
        least = least.min(next[earned].max(earning[earned]));
        *ended = least;
    }
    rest.fill(least);
}
