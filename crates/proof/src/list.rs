//! Lemmas "list" and "prices": games in which the winner goes once down a list of sites, and asks for
//! some. The loser may answer that it has the site.

use landgrab_game::Firm;

use crate::claim::Claim;
use crate::format::{List, MOST_LIST_CELLS, MOST_LIST_TURNS, MOST_LIST_WORK, PRICE_ONE, Prices, Toll};
use crate::market::{LOSER, Market, WINNER};
use crate::shares::ceilings;

/// How many counts of the winner's deals in a turn are told apart, and what a purchase takes off the count.
fn deal_counts(market: &Market, list: &List) -> (usize, usize) {
    let most = market.max_deals[WINNER];
    if most < list.sites.len() as u64 { (most as usize + 1, 1) } else { (1, 0) }
}

/// Whether a table of these sizes is within the limits, and the winner may buy any part of the list.
fn is_playable(market: &Market, claim: &Claim, list: &List, sizes: [u64; 3]) -> bool {
    let cells = sizes.into_iter().fold(list.cash_cells, u64::saturating_mul);
    (1..=MOST_LIST_CELLS).contains(&cells)
        && cells * list.sites.len() as u64 <= MOST_LIST_WORK
        && list.step > 0
        && market.fit_together(claim, list.sites.iter().copied())
}

/// An amount in the steps of `list`, rounded up or down.
fn steps(list: &List, amount: i128, is_up: bool) -> usize {
    let step = i128::from(list.step);
    ((amount + if is_up { step - 1 } else { 0 }) / step).min(list.cash_cells.into()) as usize
}

/// Whether the winner reaches its target within `turns`, if the loser pays `toll` for each site that it has.
pub fn reaches(market: &Market, claim: &Claim, list: &List, turns: u64, toll: &Toll) -> bool {
    let is_in_time = market.winner == Firm::Rival || !market.has_horizon || turns <= claim.turns;
    if !(1..=MOST_LIST_TURNS).contains(&turns) || !is_in_time || !market.may_pass(claim, turns - 1) || toll.step < 1 {
        return false;
    }
    let weigh = |money: i128, deals: u64| {
        let deals = i128::from(deals.min(claim.open.len() as u64));
        (money / i128::from(toll.step) + deals * i128::from(toll.per_deal)).min(MOST_LIST_CELLS.into()) as usize
    };
    let ceilings: Vec<_> = ceilings(market, claim).take(turns as usize).collect();
    let allowed: Vec<_> =
        ceilings.iter().zip(0..).map(|(&(money, _), t)| weigh(money, market.deals_by(claim, t))).collect();
    let reachable: Vec<_> = (0..turns).map(|turn| market.reachable(claim, turn)).collect();
    let (turns, (counts, deal)) = (turns as usize, deal_counts(market, list));
    let (tolls, cells, target) = (allowed[turns - 1] + 1, list.cash_cells as usize, claim.target[WINNER] as i64);
    if ceilings[turns - 1].1 >= claim.target[LOSER]
        || !is_playable(market, claim, list, [turns as u64, tolls as u64, counts as u64])
    {
        return false;
    }
    // The least gain whose income is at least so many steps.
    let earning = |steps: usize| {
        let (short, (top, bottom)) =
            (steps as i128 * i128::from(list.step) - market.income(WINNER, 0), market.reinvest(WINNER));
        match (short, top) {
            (..=0, _) => 0,
            (_, 0) => target,
            _ => ((short + top - 1) / top).saturating_mul(bottom).min(target.into()) as i64,
        }
    };
    let earning: Vec<_> = (0..cells).map(earning).collect();

    // The least gain that wins from here in the list, by turn, toll paid, deals left and cash.
    let mut least = vec![target; turns * tolls * counts * cells];
    let row = |turn: usize, paid: usize, left: usize| ((turn * tolls + paid) * counts + left) * cells;
    for &site in list.sites.iter().rev() {
        let (cost, gain) = (steps(list, market.cost[WINNER][site], true), market.gain[WINNER][site] as i64);
        let weight = weigh(market.cost[LOSER][site], 1);
        for (turn, paid) in (0..turns).rev().flat_map(|turn| (0..=allowed[turn]).map(move |paid| (turn, paid))) {
            let may_be_gone = reachable[turn].contains(site) && paid + weight <= allowed[turn];
            for left in (deal..counts).rev().filter(|_| market.is_offered(claim, WINNER, turn as u64, site)) {
                for cash in (cost..cells).rev() {
                    let gone = if may_be_gone { least[row(turn, paid + weight, left) + cash] } else { 0 };
                    let asked = gone.max(least[row(turn, paid, left - deal) + cash - cost] - gain);
                    let cell = &mut least[row(turn, paid, left) + cash];
                    *cell = asked.min(*cell);
                }
            }
            // Or the turn ends. With more cash, less income is needed to make the best of the next.
            let mut earned = cells;
            for cash in (0..cells).filter(|_| turn + 1 < turns) {
                let next = &least[row(turn + 1, paid, counts - 1) + cash..][..cells - cash];
                earned = earned.min(next.len() - 1);
                while earned > 0 && next[earned - 1] <= earning[earned] {
                    earned -= 1;
                }
                let ended = next[earned].max(earning[earned]);
                for cell in (0..counts).map(|left| row(turn, paid, left) + cash) {
                    least[cell] = least[cell].min(ended);
                }
            }
        }
    }
    claim.gain[WINNER] >= least[row(0, 0, counts - 1) + steps(list, claim.cash.into(), false).min(cells - 1)]
}

/// Our gain from each site with its `shares` of our live bonuses, and our gain so far with what the
/// smallest shares leave of each.
fn worths(market: &Market, claim: &Claim, mut shares: &[i64]) -> Option<(Vec<i128>, i128)> {
    let (mut worth, mut granted) = (market.gain[LOSER].clone(), i128::from(claim.gain[LOSER]));
    for bonus in &market.bonuses {
        if let Some(lacks) = bonus.lacks(LOSER, &claim.owned[LOSER], &claim.open) {
            let mut own = Vec::new();
            for site in bonus.sites.iter().filter(|&site| claim.open.contains(site)) {
                let share = bonus.gain[LOSER].min((*shares.split_off_first()?).into());
                worth[site] += share;
                own.push(share);
            }
            own.sort();
            granted += (bonus.gain[LOSER] - own[..lacks].iter().sum::<i128>()).max(0);
        }
    }
    shares.is_empty().then_some((worth, granted))
}

/// Whether the rival keeps us short of the target until the horizon, if our money and deals have `prices`.
pub fn denies(market: &Market, claim: &Claim, list: &List, prices: &Prices) -> bool {
    let (counts, deal) = deal_counts(market, list);
    if market.winner != Firm::Rival
        || !market.has_horizon
        || claim.turns > MOST_LIST_TURNS
        || prices.turns.len() as u64 != claim.turns + 1
        || !market.may_pass(claim, claim.turns)
        || !is_playable(market, claim, list, [claim.turns + 1, prices.income_cells, counts as u64])
    {
        return false;
    }
    let (turns, one) = (claim.turns as usize, i128::from(PRICE_ONE));
    let reachable: Vec<_> = (0..=claim.turns).map(|turn| market.reachable(claim, turn)).collect();
    let Some((worth, granted)) = worths(market, claim, &prices.shares) else { return false };
    let (top, bottom) = market.reinvest(LOSER);
    let earned = |gain: i128| (top * gain + bottom - 1) / bottom;
    let mut bound = granted;
    let up = |fine: i128| (fine + one - 1).div_euclid(one);
    for (turn, &(money, deals)) in prices.turns.iter().enumerate() {
        let funds = i128::from(claim.pool) + turn as i128 * (market.income(LOSER, 0) + earned(granted));
        let count = if turn == 0 { claim.deals } else { market.max_deals[LOSER] }.min(claim.open.len() as u64);
        bound += up(i128::from(money) * funds.max(0)) + i128::from(deals) * i128::from(count);
    }
    // What a site is worth to us, less its prices, if we buy it by each of our turns.
    let values = |site: usize| -> Vec<Option<i128>> {
        let income = earned(worth[site]);
        let value = |turn: usize| {
            let flows = prices.turns[turn..].iter().zip(0..);
            let flows =
                flows.map(|(&(money, _), waited)| i128::from(money) * (waited * income - market.cost[LOSER][site]));
            reachable[turn].contains(site).then(|| worth[site] + up(flows.sum()) - i128::from(prices.turns[turn].1))
        };
        (0..=turns).map(|turn| (0..=turn).filter_map(value).max()).collect()
    };
    let unopposed = |values: &[Option<i128>]| values[turns].unwrap_or(0).max(0);
    bound += claim.open.iter().map(|site| unopposed(&values(site))).sum::<i128>();

    // The most that the rival can take off the bound from here in the list, by turn, added income, deals left and cash.
    let (incomes, cells) = (prices.income_cells as usize, list.cash_cells as usize);
    let mut denied = vec![0; (turns + 1) * incomes * counts * cells];
    let row =
        |turn: usize, added: usize, left: usize| ((turn * incomes + added.min(incomes - 1)) * counts + left) * cells;
    let income = steps(list, market.income(WINNER, claim.gain[WINNER].into()), false);
    for &site in list.sites.iter().rev() {
        let (values, cost) = (values(site), steps(list, market.cost[WINNER][site], true));
        let more = steps(list, market.income(WINNER, market.gain[WINNER][site]) - market.income(WINNER, 0), false);
        let all = unopposed(&values);
        for (turn, added) in (0..turns).rev().flat_map(|turn| (0..incomes).map(move |added| (turn, added))) {
            let is_offered = market.is_offered(claim, WINNER, turn as u64, site);
            for (left, cash) in (0..counts).rev().flat_map(|left| (0..cells).rev().map(move |cash| (left, cash))) {
                let here = row(turn, added, left) + cash;
                let mut best = denied[row(turn + 1, added, counts - 1) + (cash + income + added).min(cells - 1)];
                if is_offered && left >= deal && cash >= cost {
                    let bought = all + denied[row(turn, added + more, left - deal) + cash - cost];
                    best = best.max(values[turn].map_or(bought, |value| bought.min(all - value + denied[here])));
                }
                denied[here] = denied[here].max(best);
            }
        }
    }
    bound - denied[row(0, 0, counts - 1) + steps(list, claim.cash.into(), false).min(cells - 1)] < claim.target[LOSER]
}
