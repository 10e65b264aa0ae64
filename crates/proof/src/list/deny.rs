//! Lemma "prices": the rival goes down a list to keep us short. We may have any site, but pay prices for money, deals
//! and room in caps.

use landgrab_game::{Firm, MAX_UNITS, SiteSet};

use super::states::{Ask, States};
use super::{deal_counts, steps, worths};
use crate::claim::Claim;
use crate::format::{List, MOST_LIST_TURNS, PRICE_ONE, Prices};
use crate::market::{LOSER, Market, WINNER};

/// Whether the rival keeps us short of the target until the horizon.
pub fn denies(market: &Market, claim: &Claim, list: &List, prices: &Prices) -> bool {
    let applies = market.winner == Firm::Rival
        && market.has_horizon
        && claim.turns <= MOST_LIST_TURNS
        && prices.turns.len() as u64 == claim.turns + 1
        && market.may_pass(claim, claim.turns);
    applies && most_gain(market, claim, list, prices).is_some_and(|gain| gain < claim.target[LOSER])
}

fn up(fine: i128) -> i128 {
    -(-fine).div_euclid(PRICE_ONE.into())
}

/// What sites are worth to us at some prices.
struct Pricing<'a> {
    market: &'a Market<'a>,
    prices: &'a Prices,
    worth: Vec<i128>,
    /// The sites that we may buy on each turn.
    reachable: Vec<SiteSet>,
}

impl Pricing<'_> {
    fn earned(&self, gain: i128) -> i128 {
        let (top, bottom) = self.market.reinvest(LOSER);
        (top * gain + bottom - 1) / bottom
    }

    /// What a gain is worth from `turn` on with the income that it earns, less the price of its cost.
    fn net(&self, gain: i128, cost: i128, turn: usize) -> i128 {
        let flows = self.prices.turns[turn..].iter().zip(0..);
        gain + up(flows.map(|(&(money, _), waited)| i128::from(money) * (waited * self.earned(gain) - cost)).sum())
    }

    /// The most that a site is worth, less its prices, if we buy it by our turn `last` and it earns this bonus. Unless
    /// it is the last of its track, the bonus may have been earned from the start.
    fn value(&self, site: usize, (bonus, is_last): (i128, bool), last: usize) -> Option<i128> {
        let caps = self.market.caps_of(site).iter().filter_map(|&cap| self.prices.caps.get(cap));
        let room: i128 = caps.map(|&price| i128::from(price)).sum();
        let on = |turn: usize| {
            let own = self.net(self.worth[site], self.market.cost[LOSER][site], turn);
            own + self.net(bonus, 0, if is_last { turn } else { 0 }) - i128::from(self.prices.turns[turn].1) - room
        };
        (0..=last).filter(|&turn| self.reachable[turn].contains(site)).map(on).max()
    }

    /// Our `gain`, with what all our money, deals and room are worth.
    fn granted(&self, claim: &Claim, gain: i128) -> i128 {
        let (market, mut sum) = (self.market, gain);
        for (turn, &(money, deals)) in self.prices.turns.iter().enumerate() {
            let funds = i128::from(claim.pool) + turn as i128 * (market.income(LOSER, 0) + self.earned(gain));
            let count = if turn == 0 { claim.deals } else { market.max_deals[LOSER] }.min(claim.open.len() as u64);
            sum += up(i128::from(money) * funds.max(0)) + i128::from(deals) * i128::from(count);
        }
        let rooms = market.caps.iter().map(|cap| cap.room(LOSER, &claim.owned[LOSER], &claim.open));
        sum + rooms.zip(&self.prices.caps).map(|(room, &price)| room as i128 * i128::from(price)).sum::<i128>()
    }
}

/// For each place of the list: the first turn on which the rival may ask there, and if the site comes again, the least
/// that it then counts for as ours.
fn repeats(list: &List, pricing: &Pricing) -> Option<Vec<(usize, Option<i128>)>> {
    let (mut places, mut releases) = (vec![(0, None); list.sites.len()], pricing.prices.releases.iter());
    let mut firsts = vec![None; pricing.worth.len()];
    for (place, &site) in list.sites.iter().enumerate() {
        let first = *firsts[site].get_or_insert(place);
        if first < place {
            let release = usize::try_from(*releases.next()?).ok().filter(|&turn| turn < pricing.reachable.len())?;
            let later = pricing.value(site, (0, true), release).filter(|_| places[first].1.is_none())?;
            (places[first].1, places[place].0) = (Some(later), release);
        }
    }
    Some(places)
}

fn most_gain(market: &Market, claim: &Claim, list: &List, prices: &Prices) -> Option<i128> {
    let (turns, (worth, rests)) = (prices.turns.len() - 1, worths(market, claim, &prices.shares)?);
    let reachable = (0..=claim.turns).map(|turn| market.reachable(claim, turn)).collect();
    let (pricing, states) =
        (Pricing { market, prices, worth, reachable }, States::new(market, claim, LOSER, list, &rests)?);
    let (repeats, fitting) = (repeats(list, &pricing)?, market.fitting(claim, list.sites.iter().copied()));
    let tracked: i128 = list.tracks.iter().map(|track| rests[track.bonus]).sum();
    let unlisted = claim.open.iter().filter(|site| !list.sites.contains(site));
    let bound = pricing.granted(claim, i128::from(claim.gain[LOSER]) + rests.iter().sum::<i128>() - tracked)
        + unlisted.map(|site| pricing.value(site, (0, true), turns).unwrap_or(0).max(0)).sum::<i128>();

    // What a question adds if the rival buys the site, if we have it by a turn, and if the rival skips it. The rival cannot
    // know whether we will buy a site that it skips, so a track counts it as ours either way.
    let sold = |ask: &Ask| -repeats[ask.place].1.unwrap_or(0);
    let gone = |ask: &Ask, turn: usize| Some(pricing.value(ask.site, (ask.earned, ask.is_last), turn)? + sold(ask));
    let skipped = |ask: &Ask| match (repeats[ask.place].1, pricing.net(ask.earned, 0, 0)) {
        (Some(_), bonus) => Some(bonus),
        (None, bonus) => gone(ask, turns).map(|value| value.max(if ask.is_last { 0 } else { bonus })),
    };
    // They are counted in grains, rounded up, so that every sum fits a cell.
    let sizes = states.0.iter().flatten().flat_map(|ask| [Some(sold(ask).abs()), gone(ask, turns), skipped(ask)]);
    let grain = sizes.flatten().fold(0, i128::max) * list.sites.len() as i128 / i128::from(MAX_UNITS) + 1;
    let in_grains = |value: i128| (-(-value).div_euclid(grain)).max((-2 * MAX_UNITS).into()) as i64;

    // The most that the sites from a state on can add, by turn, added income, deals left and cash.
    let (incomes, (counts, deal), cells) =
        (prices.income_cells as usize, deal_counts(market, list), list.cash_cells as usize);
    let row =
        |turn: usize, added: usize, left: usize| ((turn * incomes + added.min(incomes - 1)) * counts + left) * cells;
    let income_step = i128::from(prices.income_step.unwrap_or(list.step));
    let fill = |asks: &[Ask], tables: &[Vec<i64>]| {
        let ask @ &Ask { place, site, .. } = &asks[0];
        let (got, missed, cost) = (&tables[ask.got], &tables[ask.missed], steps(list, market.cost[WINNER][site], true));
        let more = (market.income(WINNER, market.gain[WINNER][site]) - market.income(WINNER, 0)) / income_step;
        let (sold, skipped) = (in_grains(sold(ask)), skipped(ask).map(in_grains));
        let mut least: Vec<_> =
            skipped.map_or_else(|| missed.clone(), |value| got.iter().map(|rest| value + rest).collect());
        for turn in (0..turns).rev() {
            let may_ask = turn >= repeats[place].0
                && fitting.contains(site)
                && market.is_offered(claim, WINNER, turn as u64, site);
            let gone = gone(ask, turn).map(in_grains);
            for (added, left) in (0..incomes).flat_map(|added| (0..counts).map(move |left| (added, left))) {
                let here = row(turn, added, left);
                if may_ask && left >= deal {
                    let bought = &missed[row(turn, added + more.min(incomes as i128) as usize, left - deal)..];
                    for (cell, bought) in (here + cost..here + cells).zip(bought) {
                        least[cell] =
                            least[cell].min(gone.map_or(i64::MIN, |value| value + got[cell]).max(sold + bought));
                    }
                }
                let income = market.income(WINNER, claim.gain[WINNER].into()) + added as i128 * income_step;
                let (next, income) = (row(turn + 1, added, counts - 1), steps(list, income, false));
                for cash in (0..cells).filter(|_| turn + 1 < turns) {
                    least[here + cash] = least[here + cash].min(least[next + (cash + income).min(cells - 1)]);
                }
            }
        }
        least
    };
    let least = states.solve([turns.max(1) as u64, prices.income_cells, counts as u64, list.cash_cells], 0, fill)?;
    Some(
        bound + grain * i128::from(least[row(0, 0, counts - 1) + steps(list, claim.cash.into(), false).min(cells - 1)]),
    )
}
