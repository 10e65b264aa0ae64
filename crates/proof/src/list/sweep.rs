//! Lemma "sweep": the winner buys every free site down a list. Without deal terms, what it has spent follows from its
//! place and from what the loser has spent before that, so those two are all that a state has.

use std::collections::BTreeMap;

use landgrab_game::{Firm, MAX_UNITS};

use super::worths;
use crate::claim::Claim;
use crate::format::{MOST_SHARE_SETS, MOST_SWEEP, Sweep};
use crate::market::{LOSER, Market, WINNER};

/// At one place, by the loser's toll: the least gain of the winner's sites, and the most worth of the loser's.
type Row = BTreeMap<i128, (i128, i128)>;

fn merge(row: &mut Row, toll: i128, (gain, worth): (i128, i128)) {
    row.entry(toll).and_modify(|known| *known = (known.0.min(gain), known.1.max(worth))).or_insert((gain, worth));
}

/// The states that can arise, with the loser's gain bounded by one set of shares.
struct Table {
    /// The states in which the winner waits, by place.
    rows: Vec<Row>,
    /// The loser's gain with the rests of its bonuses, and each site's gain with its shares.
    granted: i128,
    worth: Vec<i128>,
    /// Each place with its site, the best for the loser first.
    by_rate: Vec<(usize, usize)>,
}

impl Table {
    fn new(market: &Market, claim: &Claim, sites: &[usize], shares: &[i64]) -> Option<Table> {
        let ((worth, rests), cost) = (worths(market, claim, shares)?, &market.cost[LOSER]);
        let mut by_rate: Vec<_> = sites.iter().copied().enumerate().collect();
        by_rate.sort_by(|&(_, a), &(_, b)| {
            (cost[a] > 0).cmp(&(cost[b] > 0)).then((worth[b] * cost[a]).cmp(&(worth[a] * cost[b])))
        });
        let mut rows = vec![Row::new(); sites.len() + 1];
        rows[0].insert(0, (0, 0));
        Some(Table { rows, granted: i128::from(claim.gain[LOSER]) + rests.iter().sum::<i128>(), worth, by_rate })
    }

    /// The most gain of a loser that has spent `money` in all, if a toll is in this `step`.
    fn most_gain(&self, market: &Market, money: i128, step: i128) -> i128 {
        let (mut most, cost, worth) = (0, &market.cost[LOSER], &self.worth);
        for (place, row) in self.rows.iter().enumerate() {
            let mut rest = self.by_rate.iter().filter(|&&(at, _)| at >= place).map(|&(_, site)| site).peekable();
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
        self.granted + most
    }

    /// The winner's turn, once the firms have had `money`.
    fn advance(&mut self, market: &Market, sweep: &Sweep, money: [i128; 2], may_be_gone: impl Fn(usize) -> bool) {
        let (mut price, cost, step) = (0, &market.cost[LOSER], i128::from(sweep.step));
        for (place, &site) in sweep.sites.iter().enumerate() {
            price += cost[site];
            // It asks for the site if the loser's toll shows that its own sites leave it enough.
            let asking = self.rows[place].split_off(&(price - money[WINNER] + step - 1).div_euclid(step));
            let (may_be_gone, worth) = (may_be_gone(site), self.worth[site]);
            let gone = asking.iter().map(|(toll, &(gain, held))| (toll + cost[site] / step, (gain, held + worth)));
            let gone = gone.filter(|(toll, _)| may_be_gone && toll * step <= money[LOSER]);
            let bought = asking.iter().map(|(&toll, &(gain, held))| (toll, (gain + market.gain[WINNER][site], held)));
            bought.chain(gone).for_each(|(toll, state)| merge(&mut self.rows[place + 1], toll, state));
        }
    }
}

/// Whether `sweep` is shown to win every position of `claim`.
pub fn sweeps(market: &Market, claim: &Claim, sweep: &Sweep) -> bool {
    let (sites, step, total) = (&sweep.sites, i128::from(sweep.step), market.price(LOSER, &claim.open));
    let shared = market.live(claim, LOSER).into_iter().flat_map(|(bonus, _)| bonus.sites.iter());
    let sets = sweep.sets_of_shares(shared.filter(|&site| claim.open.contains(site)).count());
    let is_sane = step > 0 && (total / step + 1) * (sets.len() * sites.len()) as i128 <= MOST_SWEEP.1.into();
    let is_whole = is_sane
        && sets.len() <= MOST_SHARE_SETS
        && sites.len() == claim.open.len()
        && claim.open == sites.iter().copied().collect();
    let tables = || sets.iter().map(|shares| Table::new(market, claim, sites, shares)).collect::<Option<Vec<_>>>();
    let Some(mut tables) = is_whole.then(tables).flatten() else { return false };
    let is_rival = market.winner == Firm::Rival;

    // All the money that each firm has had.
    let mut money = [claim.cash.into(), i128::from(claim.pool).clamp(0, total)];
    for turn in 0..=MOST_SWEEP.0 {
        let most_gain =
            |money| tables.iter().map(|table| table.most_gain(market, money, step)).fold(i128::MAX, i128::min);
        let bound = most_gain(money[LOSER]);
        let is_short = bound < claim.target[LOSER];
        if !(is_short || is_rival) || !market.may_pass(claim, turn) {
            return false;
        }
        let is_sold_out = tables[0].rows[..sites.len()].iter().all(Row::is_empty);
        let is_for_good = is_rival && market.max_passes.is_none() && most_gain(total) < claim.target[LOSER];
        if is_sold_out || is_for_good || market.has_horizon && turn == claim.turns {
            return is_rival && (is_short || is_for_good);
        }
        for table in &mut tables {
            table.advance(market, sweep, money, |site| turn > 0 || market.may_hide(claim, site));
        }
        let least = tables[0].rows.iter().flat_map(Row::values).map(|&(gain, _)| gain).min().unwrap_or(0);
        let secured = i128::from(claim.gain[WINNER]) + least;
        if is_short && secured >= claim.target[WINNER] {
            return true;
        }
        money[WINNER] = (money[WINNER] + market.income(WINNER, secured)).min(MAX_UNITS.into());
        money[LOSER] = (money[LOSER] + market.income(LOSER, bound)).min(total);
    }
    false
}
