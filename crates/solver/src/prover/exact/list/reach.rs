//! The winner goes down a list to reach its target. The loser pays a toll for each site that it has.

use landgrab_game::Firm;
use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_TURNS, Step, Toll};
use num_integer::Integer;

use super::{ListWin, Meter, OVERHEAD, steps};
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, WINNER};
use crate::prover::exact::gain_bound::Items;
use crate::prover::exact::market::Market;

/// Gains are counted in grains, so that the gain still needed is at most this many.
const MOST_GRAINS: i64 = 30_000;

impl<const W: usize> Market<W> {
    /// By how much gain the winner passes `aim` within `turns`, and its win if that is not negative.
    /// `None` if the game does not apply, or was stopped.
    pub fn reach(
        &self,
        claim: &Claim<W>,
        (list, turns, toll): (&List, u64, &Toll),
        aim: i64,
        meter: &mut Meter,
    ) -> Option<(i64, Option<ListWin<W>>)> {
        let (firm, start) = (claim.sites.winner, claim.money.gain[WINNER]);
        let is_in_time = firm == Firm::Rival || self.endings.horizon().is_none() || turns <= claim.money.turns;
        if !(1..=MOST_LIST_TURNS).contains(&turns)
            || !is_in_time
            || !self.may_pass(claim, turns - 1)
            || toll.step < 1
            || aim <= start
        {
            return None;
        }
        let weigh = |money: i64, deals: u32| {
            let deals = u64::from(deals).min(claim.sites.open.len() as u64);
            ((money / toll.step) as u64 + deals * u64::from(toll.per_deal)).min(MOST_LIST_CELLS) as usize
        };
        let ceilings: Vec<_> = self.ceilings(claim, &mut Items::default()).take(turns as usize).collect();
        let allowed: Vec<_> =
            ceilings.iter().zip(0..).map(|(&(money, _), t)| weigh(money, self.deals_by(claim, t))).collect();
        let sets: Vec<_> =
            (0..turns).map(|turn| (self.offered(claim, WINNER, turn), self.reachable(claim, turn))).collect();
        let (last, (counts, deal), cells) =
            (turns as usize - 1, self.deal_counts(claim, list.sites.len()), list.cash_cells as usize);
        if ceilings[last].1 >= self.endings.target(firm.other())
            || !self.is_playable(claim, list, [last + 1, allowed[last] + 1, counts])
        {
            return None;
        }
        meter.count(OVERHEAD * self.ranking.len())?;
        let (tariff, other) = (self.tariff(firm), self.tariff(firm.other()));
        let common = list.sites.iter().fold(0, |common: i64, &site| common.gcd(&tariff.gain(site))).max(1);
        let grain = common * Integer::div_ceil(&Integer::div_ceil(&(aim - start), &common), &MOST_GRAINS);
        let in_grains =
            |gain: i128| Integer::div_ceil(&gain, &grain.into()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let needed = in_grains((aim - start).into());
        // The least gain, above that at the start, whose income is at least so many steps.
        let earning = |steps: usize| {
            let short = steps as i128 * i128::from(list.step) - i128::from(tariff.income_on(0));
            match tariff.reinvest {
                (0, _) => {
                    if short > 0 {
                        i16::MAX
                    } else {
                        i16::MIN
                    }
                }
                (top, bottom) => {
                    let gain = Integer::div_ceil(&short, &top.into()).clamp(-1 << 62, 1 << 62) * i128::from(bottom);
                    in_grains(gain - i128::from(start))
                }
            }
        };
        let earning: Vec<_> = (0..cells).map(earning).collect();
        let item = |site: usize| {
            (steps(list, tariff.cost(site) + list.step - 1), (tariff.gain(site) / grain).min(i16::MAX.into()) as i16)
        };

        // For each turn, the least added gain that wins from here in the list, by toll paid, deals left and cash.
        let block = counts * cells;
        let mut least: Vec<_> = allowed.iter().map(|most| vec![needed; (most + 1) * block]).collect();
        let (mut before, mut ended) = (vec![0; block], vec![needed; cells]);
        // For each place, on the first turn with no toll paid: the table past it, and the row for ending the turn.
        let mut trail = Vec::new();
        for &site in list.sites.iter().rev() {
            let ((cost, gain), weight) = (item(site), weigh(other.cost(site), 1));
            let past = least[0][..block].to_vec();
            for (turn, &(offered, reachable)) in sets.iter().enumerate().rev() {
                let (now, later) = least[turn..].split_first_mut()?;
                meter.count(now.len())?;
                for paid in 0..=allowed[turn] {
                    let (here, further) = now[paid * block..].split_at_mut(block);
                    let may_be_gone = reachable.contains(site) && paid + weight <= allowed[turn];
                    if offered.contains(site) && cost < cells && !(may_be_gone && weight == 0) {
                        before.copy_from_slice(here);
                        for left in deal..counts {
                            let (row, bought) =
                                (left * cells + cost..(left + 1) * cells, &before[(left - deal) * cells..]);
                            let asked = here[row.clone()].iter_mut().zip(bought);
                            if may_be_gone {
                                for ((cell, bought), &gone) in asked.zip(&further[(weight - 1) * block..][row]) {
                                    *cell = (*cell).min(bought.saturating_sub(gain).max(gone));
                                }
                            } else {
                                asked.for_each(|(cell, bought)| *cell = (*cell).min(bought.saturating_sub(gain)));
                            }
                        }
                    }
                    if let Some(next) = later.first() {
                        end_turn(&next[(paid + 1) * block - cells..][..cells], &earning, &mut ended);
                        for row in here.chunks_exact_mut(cells) {
                            row.iter_mut().zip(&ended).for_each(|(cell, &ended)| *cell = (*cell).min(ended));
                        }
                    }
                }
            }
            if let Some(next) = least.get(1) {
                end_turn(&next[block - cells..block], &earning, &mut ended);
            }
            trail.push((past, ended.clone()));
        }
        let (mut cash, mut left) = (steps(list, claim.money.cash).min(cells - 1), counts - 1);
        let mut gain = least[0][left * cells + cash];
        let surplus = -i64::from(gain) * grain;
        if surplus < 0 {
            return Some((surplus, None));
        }
        // With more gain at the start it earns no less, so the same purchases pass the aim by as much.
        let mut bundle = Bits::EMPTY;
        for (&site, (past, ended)) in
            list.sites.iter().zip(trail.iter().rev()).filter(|_| claim.sites.hideable.is_empty())
        {
            if ended[cash] <= gain {
                break;
            } else if past[left * cells + cash] > gain {
                bundle.insert(site);
                (cash, left, gain) = (cash - item(site).0, left - deal, gain.saturating_add(item(site).1));
            }
        }
        let step = Some(Step::Reach(list.clone(), turns, *toll));
        Some((surplus, Some(ListWin { gain: start + i64::from(needed) * grain + surplus, bundle, step })))
    }
}

/// For each cash, the least gain that wins by ending the turn: it must earn some steps, and do with them.
fn end_turn(next: &[i16], earning: &[i16], ended: &mut [i16]) {
    let mut earned = next.len();
    for (cash, ended) in ended.iter_mut().enumerate() {
        let next = &next[cash..];
        earned = earned.min(next.len() - 1);
        while earned > 0 && next[earned - 1] <= earning[earned] {
            earned -= 1;
        }
        *ended = next[earned].max(earning[earned]);
    }
}
