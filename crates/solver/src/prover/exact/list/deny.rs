//! The rival goes down a list to keep us short. We may have any site, but pay prices for money and deals.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{List, MOST_LIST_TURNS, PRICE_ONE, Prices, Step};
use num_integer::Integer;

use super::{ListWin, Meter, OVERHEAD, steps};
use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER, WINNER};
use crate::prover::exact::market::Market;

/// The rival's win, with our best play against it.
pub(crate) struct Denial<const W: usize> {
    pub win: ListWin<W>,
    /// Each site that we get, its gain with its shares of bonuses, and the turn on which we buy it.
    pub bought: Vec<(usize, i64, usize)>,
}

/// For each of our turns: the most that a site is worth, less its prices, if we buy it by then, and the turn to do so.
type Values = Vec<Option<(i128, usize)>>;

impl<const W: usize> Market<W> {
    /// Our gain from each site with its `shares` of our live bonuses, and our gain so far with what
    /// the smallest shares leave of each.
    fn worths(&self, claim: &Claim<W>, mut shares: &[i64]) -> Option<(Vec<i64>, i64)> {
        let mut worths: Vec<_> = (0..self.ranking.len()).map(|site| self.gain(site)).collect();
        let (open, mut granted) = (claim.sites.open, claim.money.gain[LOSER]);
        for bonus in &self.bonuses {
            if let Some(lacks) = bonus.lacks(Firm::Us, claim.sites.owned[LOSER], open) {
                let own = shares.split_off(..(bonus.sites & open).len())?;
                let mut own: Vec<_> = own.iter().map(|&share| share.clamp(0, bonus.gain())).collect();
                (bonus.sites & open).iter().zip(&own).for_each(|(site, share)| worths[site] += share);
                own.sort_unstable();
                granted += own[..lacks].iter().fold(bonus.gain(), |left, share| (left - share).max(0));
            }
        }
        shares.is_empty().then_some((worths, granted))
    }

    /// The most gain that we can have at the horizon, if the rival is the winner of `claim`.
    /// `None` if the game does not apply, or was stopped.
    pub fn deny(&self, claim: &Claim<W>, list: &List, prices: &Prices, meter: &mut Meter) -> Option<Denial<W>> {
        let (Claim { sites, money }, (counts, deal)) = (claim, self.deal_counts(claim, list.sites.len()));
        let (turns, incomes, cells) = (money.turns as usize, prices.income_cells as usize, list.cash_cells as usize);
        if sites.winner != Firm::Rival
            || self.endings.horizon().is_none()
            || money.turns > MOST_LIST_TURNS
            || prices.turns.len() != turns + 1
            || !self.may_pass(claim, money.turns)
            || !self.is_playable(claim, list, [turns + 1, incomes, counts])
        {
            return None;
        }
        meter.count(OVERHEAD * self.ranking.len())?;
        let up = |fine: i128| Integer::div_ceil(&fine, &PRICE_ONE.into());
        let (worths, granted) = self.worths(claim, &prices.shares)?;
        let earned =
            |gain: i64| Integer::div_ceil(&(i128::from(self.reinvest.0) * i128::from(gain)), &self.reinvest.1.into());
        let mut bound = i128::from(granted);
        for (turn, &(price, deals)) in prices.turns.iter().enumerate() {
            let funds = i128::from(money.pool) + turn as i128 * (i128::from(self.income_on(0)) + earned(granted));
            let count = (if turn == 0 { money.deals } else { self.max_deals } as usize).min(sites.open.len());
            bound += up(i128::from(price) * funds.max(0)) + i128::from(deals) * count as i128;
        }
        let reachable: Vec<_> = (0..=money.turns).map(|turn| self.reachable(claim, turn)).collect();
        let values_of = |site: usize| -> Values {
            let income = earned(worths[site]);
            let by_then = |best: &mut Option<(i128, usize)>, turn: usize| {
                let flows = prices.turns[turn..].iter().zip(0..);
                let flows = flows
                    .map(|(&(price, _), waited)| i128::from(price) * (waited * income - i128::from(self.cost(site))));
                let value = i128::from(worths[site]) + up(flows.sum()) - i128::from(prices.turns[turn].1);
                *best = reachable[turn].contains(site).then_some((value, turn)).max(*best);
                Some(*best)
            };
            (0..=turns).scan(None, by_then).collect()
        };
        let values: Vec<_> = (0..worths.len())
            .map(|site| if sites.open.contains(site) { values_of(site) } else { vec![None; turns + 1] })
            .collect();
        let unopposed = |site: usize| values[site][turns].map_or(0, |(value, _)| value.max(0));
        let all: i128 = sites.open.iter().map(unopposed).sum();
        // What is denied is counted in grains that fit 30 bits, rounded down.
        let grain = (all >> 29) + 1;
        let in_grains = |amount: i128| (amount / grain).min(1 << 30) as i32;
        // The rival's cost and added income, and what it denies us if it gets the site and if we have it.
        let (tariff, block) = (self.tariff(Firm::Rival), counts * cells);
        let item = |site: usize, turn: usize| {
            let more = steps(list, tariff.income_on(tariff.gain(site)) - tariff.income_on(0));
            let refused = in_grains(values[site][turn].map_or(i128::MAX, |(value, _)| unopposed(site) - value));
            (steps(list, tariff.cost(site) + list.step - 1), more, in_grains(unopposed(site)), refused)
        };
        let offered: Vec<_> = (0..money.turns).map(|turn| self.offered(claim, WINNER, turn)).collect();
        let income = steps(list, self.income(claim, WINNER));

        // The most that the rival can deny us from each place on, by turn, added income, deals left and cash.
        let at = |turn: usize, added: usize| (turn * incomes + added.min(incomes - 1)) * block;
        let mut layers = vec![vec![0i32; turns * incomes * block]];
        let mut ended = vec![0; cells];
        for &site in list.sites.iter().rev() {
            let past = layers.last()?;
            let mut denied = past.clone();
            meter.count(2 * denied.len())?;
            for (turn, added) in (0..turns).rev().flat_map(|turn| (0..incomes).map(move |added| (turn, added))) {
                let (cost, more, got, refused) = item(site, turn);
                for left in (deal..counts).filter(|_| offered[turn].contains(site) && cost < cells) {
                    let row = &mut denied[at(turn, added) + left * cells..][cost..cells];
                    for (cell, bought) in row.iter_mut().zip(&past[at(turn, added + more) + (left - deal) * cells..]) {
                        *cell = (*cell).max((got + bought).min(refused + *cell));
                    }
                }
                if turn + 1 < turns {
                    let next = &denied[at(turn + 1, added) + block - cells..][(income + added).min(cells - 1)..cells];
                    ended.fill(next[next.len() - 1]);
                    ended[..next.len()].copy_from_slice(next);
                    for row in denied[at(turn, added)..][..block].chunks_exact_mut(cells) {
                        row.iter_mut().zip(&ended).for_each(|(cell, &ended)| *cell = (*cell).max(ended));
                    }
                }
            }
            layers.push(denied);
        }

        // Both firms' best play.
        let (mut turn, mut added, mut left, mut cash) = (0, 0, counts - 1, steps(list, money.cash).min(cells - 1));
        let denied = layers.last()?.get(left * cells + cash).map_or(0, |&denied| i128::from(denied) * grain);
        let (mut bundle, mut asked, mut bought) = (Bits::EMPTY, Bits::<W>::EMPTY, Vec::new());
        for (&site, pair) in list.sites.iter().zip(layers.windows(2).rev()) {
            while turn < turns {
                let (here, (cost, more, got, refused)) = (at(turn, added) + left * cells + cash, item(site, turn));
                let (past, best) = (pair[0][here], pair[1][here]);
                let may_buy = offered[turn].contains(site) && left >= deal && cash >= cost;
                let gets = may_buy.then(|| got + pair[0][at(turn, added + more) + (left - deal) * cells + cash - cost]);
                match (gets, values[site][turn]) {
                    _ if past == best => break,
                    (Some(gets), _) if gets.min(refused + past) < best => {}
                    (Some(gets), Some((_, when))) if gets > best => {
                        bought.push((site, worths[site], when));
                        asked.insert(site);
                        break;
                    }
                    (Some(_), _) => {
                        bundle = if turn == 0 { bundle.with(site) } else { bundle };
                        (added, left, cash) = ((added + more).min(incomes - 1), left - deal, cash - cost);
                        asked.insert(site);
                        break;
                    }
                    (None, _) => {}
                }
                (turn, left, cash) = (turn + 1, counts - 1, (cash + income + added).min(cells - 1));
            }
        }
        let wanted = (sites.open - asked).iter().filter(|&site| unopposed(site) > 0);
        bought.extend(wanted.filter_map(|site| Some((site, worths[site], values[site][turns]?.1))));
        let gain = (bound + all - denied).clamp(money.gain[LOSER].into(), MAX_UNITS.into()) as i64;
        Some(Denial { win: ListWin { gain, bundle, step: Some(Step::Deny(list.clone(), prices.clone())) }, bought })
    }
}
