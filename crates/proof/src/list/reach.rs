//! Lemma "list": the winner reaches its target down a list, and the loser pays a toll for each site that it has.

use landgrab_game::{Firm, MAX_UNITS};

use super::states::{Ask, States};
use super::{deal_counts, steps};
use crate::claim::Claim;
use crate::format::{List, MOST_LIST_CELLS, MOST_LIST_TURNS, Toll};
use crate::market::{LOSER, Market, WINNER};
use crate::shares::ceilings;

/// Whether the winner reaches its target within `turns`.
pub fn reaches(market: &Market, claim: &Claim, list: &List, turns: u64, toll: &Toll) -> bool {
    let is_in_time = market.winner == Firm::Rival || !market.has_horizon || turns <= claim.turns;
    let is_sane = (1..=MOST_LIST_TURNS).contains(&turns) && toll.step > 0 && list.cash_cells <= MOST_LIST_CELLS;
    let pay: Vec<_> = market.live(claim, WINNER).iter().map(|(bonus, _)| bonus.gain[WINNER]).collect();
    let Some(states) = (is_sane && is_in_time && market.may_pass(claim, turns - 1))
        .then(|| States::new(market, claim, WINNER, list, &pay))
        .flatten()
    else {
        return false;
    };
    let weigh = |money: i128, deals: u64| {
        let deals = i128::from(deals.min(claim.open.len() as u64));
        (money / i128::from(toll.step) + deals * i128::from(toll.per_deal)).min(MOST_LIST_CELLS.into()) as usize
    };
    let ceilings: Vec<_> = ceilings(market, claim).take(turns as usize).collect();
    let allowed: Vec<_> =
        ceilings.iter().zip(0..).map(|(&(money, _), t)| weigh(money, market.deals_by(claim, t))).collect();
    let reachable: Vec<_> = (0..turns).map(|turn| market.reachable(claim, turn)).collect();
    let (turns, (counts, deal)) = (turns as usize, deal_counts(market, list));
    let (tolls, cells) = (allowed[turns - 1] + 1, list.cash_cells as usize);
    if ceilings[turns - 1].1 >= claim.target[LOSER] || claim.target[WINNER] > MAX_UNITS.into() {
        return false;
    }
    let (target, fitting) = (claim.target[WINNER] as i64, market.fitting(claim, list.sites.iter().copied()));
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

    // The least gain that wins from a state, by turn, toll paid, deals left and cash.
    let row = |turn: usize, paid: usize, left: usize| ((turn * tolls + paid) * counts + left) * cells;
    let fill = |asks: &[Ask], tables: &[Vec<i64>]| {
        let mut least = tables[asks[0].missed].clone();
        for (turn, paid) in (0..turns).rev().flat_map(|turn| (0..=allowed[turn]).map(move |paid| (turn, paid))) {
            let may_ask =
                |ask: &&Ask| fitting.contains(ask.site) && market.is_offered(claim, WINNER, turn as u64, ask.site);
            for &Ask { site, got, missed, earned, .. } in asks.iter().filter(may_ask) {
                let (cost, gain) =
                    (steps(list, market.cost[WINNER][site], true), (market.gain[WINNER][site] + earned) as i64);
                let tolled = Some(paid + weigh(market.cost[LOSER][site], 1)).filter(|&sum| sum <= allowed[turn]);
                let tolled = tolled.filter(|_| reachable[turn].contains(site));
                for left in deal..counts {
                    let bought = &tables[got][row(turn, paid, left - deal)..][..cells];
                    let gone = tolled.map(|paid| &tables[missed][row(turn, paid, left)..][..cells]);
                    for (cash, cell) in least[row(turn, paid, left)..][..cells].iter_mut().enumerate().skip(cost) {
                        *cell = gone.map_or(0, |gone| gone[cash]).max(bought[cash - cost] - gain).min(*cell);
                    }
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
        least
    };
    states.solve([turns, tolls, counts, cells].map(|size| size as u64), target, fill).is_some_and(|least| {
        claim.gain[WINNER] >= least[row(0, 0, counts - 1) + steps(list, claim.cash.into(), false).min(cells - 1)]
    })
}
