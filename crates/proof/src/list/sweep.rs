//! Lemma "sweep": the winner buys every free site down a list. Without deal terms, what it has spent follows from its
//! place and from what the loser has spent before that, so those two are all that a state has.

use std::collections::BTreeMap;

use landgrab_game::{Firm, MAX_UNITS};

use super::worths;
use crate::claim::Claim;
use crate::format::{MOST_SWEEP, Sweep};
use crate::market::{LOSER, Market, WINNER};

/// At one place, by the loser's toll: the least gain of the winner's sites, and the most worth of the loser's.
type Row = BTreeMap<i128, (i128, i128)>;

fn merge(row: &mut Row, toll: i128, (gain, worth): (i128, i128)) {
    row.entry(toll).and_modify(|known| *known = (known.0.min(gain), known.1.max(worth))).or_insert((gain, worth));
}

/// Whether `sweep` is shown to win every position of `claim`.
pub fn sweeps(market: &Market, claim: &Claim, sweep: &Sweep) -> bool {
    let (sites, cost, step) = (&sweep.sites, &market.cost[LOSER], i128::from(sweep.step));
    let total = market.price(LOSER, &claim.open);
    let is_sane = step > 0 && (total / step + 1) * sites.len() as i128 <= MOST_SWEEP.1.into();
    let is_whole = is_sane && sites.len() == claim.open.len() && claim.open == sites.iter().copied().collect();
    let Some((worth, rests)) = worths(market, claim, &sweep.shares).filter(|_| is_whole) else { return false };
    let granted = i128::from(claim.gain[LOSER]) + rests.iter().sum::<i128>();
    let mut by_rate: Vec<_> = sites.iter().copied().enumerate().collect();
    by_rate.sort_by(|&(_, a), &(_, b)| {
        (cost[a] > 0).cmp(&(cost[b] > 0)).then((worth[b] * cost[a]).cmp(&(worth[a] * cost[b])))
    });
    // The most gain of a loser that has spent `money` in all, if the winner is in one of these states.
    let most_gain = |rows: &[Row], money: i128| {
        let mut most = 0;
        for (place, row) in rows.iter().enumerate() {
            let mut rest = by_rate.iter().filter(|&&(at, _)| at >= place).map(|&(_, site)| site).peekable();
            let (mut spent, mut bought) = (0, 0);
            for (toll, (_, held)) in row.iter().rev() {
                let left = money - toll * step;
                while let Some(site) = rest.next_if(|&site| spent + cost[site] <= left) {
                    (spent, bought) = (spent + cost[site], bought + worth[site]);
                }
                most =
                    most.max(held + bought + rest.peek().map_or(0, |&site| worth[site] * (left - spent) / cost[site]));
            }
        }
        granted + most
    };

    // The states in which the winner waits, by place, and all the money that each firm has had.
    let (mut rows, is_rival) = (vec![Row::new(); sites.len() + 1], market.winner == Firm::Rival);
    rows[0].insert(0, (0, 0));
    let mut money = [claim.cash.into(), i128::from(claim.pool).clamp(0, total)];
    for turn in 0..=MOST_SWEEP.0 {
        let bound = most_gain(&rows, money[LOSER]);
        let is_short = bound < claim.target[LOSER];
        if !(is_short || is_rival) || !market.may_pass(claim, turn) {
            return false;
        }
        let is_sold_out = rows[..sites.len()].iter().all(Row::is_empty);
        let is_for_good = is_rival && market.max_passes.is_none() && most_gain(&rows, total) < claim.target[LOSER];
        if is_sold_out || is_for_good || market.has_horizon && turn == claim.turns {
            return is_rival && (is_short || is_for_good);
        }
        let mut price = 0;
        for (place, &site) in sites.iter().enumerate() {
            price += cost[site];
            // It asks for the site if the loser's toll shows that its own sites leave it enough.
            let asking = rows[place].split_off(&(price - money[WINNER] + step - 1).div_euclid(step));
            let may_be_gone = turn > 0 || market.may_hide(claim, site);
            let gone =
                asking.iter().map(|(toll, &(gain, held))| (toll + cost[site] / step, (gain, held + worth[site])));
            let gone = gone.filter(|(toll, _)| may_be_gone && toll * step <= money[LOSER]);
            let bought = asking.iter().map(|(&toll, &(gain, held))| (toll, (gain + market.gain[WINNER][site], held)));
            bought.chain(gone).for_each(|(toll, state)| merge(&mut rows[place + 1], toll, state));
        }
        let least = rows.iter().flat_map(Row::values).map(|&(gain, _)| gain).min().unwrap_or(0);
        let secured = i128::from(claim.gain[WINNER]) + least;
        if is_short && secured >= claim.target[WINNER] {
            return true;
        }
        money[WINNER] = (money[WINNER] + market.income(WINNER, secured)).min(MAX_UNITS.into());
        money[LOSER] = (money[LOSER] + market.income(LOSER, bound)).min(total);
    }
    false
}
