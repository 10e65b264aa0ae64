//! Lemma "race": the winner buys in the order of the ranking, and the loser cannot keep up.

use landgrab_game::Firm;

use crate::format::Claim;
use crate::hope::{Item, items};
use crate::market::{Bonus, LOSER, Market, WINNER};

/// The most turns of the winner that the argument looks ahead.
const MOST_TURNS: u64 = 1024;
/// Gains are summed in this many parts of a unit, so that rounding costs little.
const FINE: i128 = 16;

/// The running cost and gain of a list of items.
struct Curve(Vec<(i128, i128)>);

impl Curve {
    fn new(items: &[Item]) -> Curve {
        let mut sums: Vec<(i128, i128)> = vec![(0, 0)];
        items.iter().enumerate().for_each(|(i, item)| sums.push((sums[i].0 + item.cost, sums[i].1 + item.gain)));
        Curve(sums)
    }

    /// The gain of the list's first `money`, in fine parts and rounded down.
    fn at(&self, money: i128) -> i128 {
        let next: usize = self.0.partition_point(|&(cost, _)| cost <= money);
        let (cost, gain) = self.0[next - 1];
        let part = |&(end, top): &(i128, i128)| FINE * (top - gain) * (money - cost) / (end - cost);
        FINE * gain + self.0.get(next).map_or(0, part)
    }

    /// The least that the winner has spent once it has had `money`, if the loser took `taken`.
    /// It has either stopped at a site that it cannot afford, or reached the end of the list.
    fn least_spent(&self, money: i128, taken: i128) -> i128 {
        let stops = self.0.windows(2).filter(|pair| pair[1].0 > money);
        let spent = stops.map(|pair| (money - (pair[1].0 - pair[0].0) + 1).max(pair[0].0 - taken));
        spent.fold(self.0[self.0.len() - 1].0 - taken, i128::min)
    }
}

pub fn holds(market: &Market, claim: &Claim) -> bool {
    let live: Vec<&Bonus> = market.bonuses.iter().filter(|b| b.is_live(&claim.owned[LOSER], &claim.open)).collect();
    let prices: Vec<i128> = live.iter().map(|bonus| market.price(&bonus.missing(&claim.owned[LOSER]))).collect();
    let bonuses = |money: i128| -> i128 {
        live.iter().zip(&prices).filter(|&(_, &price)| price <= money).map(|(bonus, _)| bonus.gain).sum()
    };
    let plain: Curve = Curve::new(&items(market, &claim.open, &[]));
    let lumped: Curve = Curve::new(&items(market, &claim.open, &live));
    let (total, gain) = (market.price(&claim.open), claim.gain.map(i128::from));
    let (is_rival, pool) = (market.winner == Firm::Rival, i128::from(claim.pool).max(0));

    // Whether the winner can always afford the dearest site before it has passed too often.
    let never_forfeits: bool = market.max_passes.is_none_or(|most| {
        let dearest: i128 = claim.open.iter().map(|site| market.cost[site]).max().unwrap_or(0);
        let income: i128 = gain[WINNER] + market.funding[WINNER];
        claim.passes[WINNER] <= most
            && i128::from(claim.cash) + i128::from(most - claim.passes[WINNER]) * income >= dearest
            && (i128::from(most) + 1) * income >= dearest
    });
    if is_rival && never_forfeits && gain[LOSER] + plain.at(total) / FINE + bonuses(total) < market.target[LOSER] {
        return true;
    }

    // All the money that each firm has had; the least that the winner and the most that the loser has spent.
    let mut money: [i128; 2] = [claim.cash.into(), pool];
    let (mut spent, mut taken) = (0, pool.min(market.price(&market.hideable(claim))));
    // What the sites that each has bought pay: the least for the winner, the most for the loser.
    let mut bought: [i128; 2] = [0, plain.at(taken) + 1];
    for turn in 0..MOST_TURNS {
        let room: i128 = taken.min(total - spent);
        let hope: i128 = gain[LOSER] + (bought[LOSER] / FINE + bonuses(room)).min(lumped.at(room) / FINE);
        let may_forfeit: bool = market.max_passes.is_some_and(|most| claim.passes[WINNER].saturating_add(turn) > most);
        if hope >= market.target[LOSER] || (may_forfeit && !never_forfeits) {
            return false;
        }
        if market.has_horizon && turn == claim.turns {
            return is_rival;
        }
        if is_rival && never_forfeits && taken + spent >= total {
            return true;
        }
        let now: i128 = plain.least_spent(money[WINNER], taken);
        if now > spent {
            bought[WINNER] += (plain.at(now + taken) - plain.at(spent + taken) - 1).max(0);
            spent = now;
        }
        let secured: i128 = gain[WINNER] + (bought[WINNER] + FINE - 1) / FINE;
        if secured >= market.target[WINNER] {
            return true;
        }
        money[WINNER] += secured + market.funding[WINNER];
        money[LOSER] += hope + market.funding[LOSER];
        bought[LOSER] += plain.at(money[LOSER] + spent) + 1 - plain.at(taken + spent);
        taken = money[LOSER];
    }
    false
}
